"""Runs the machine as a full screen in a terminal."""

import curses
import locale
import time
from contextlib import suppress

from iskra.basic.charset import keystrokes
from iskra.cli.piped import is_held, print_screen
from iskra.cli.session import Session
from iskra.machine.devices.keyboard import SPECIAL_KEYS, Key
from iskra.machine.devices.screen import ROWS
from iskra.machine.state.status import Status

_HELP = "^C halt/step   ^G continue   ^R reset   ^D quit   F1-F12 special keys 0-11"
_HELP_AT_A_STOP = "The program has stopped:   ^G continue   ^D quit"
_HELP_WITH_A_PICTURE = "There is a picture: run with --picture X.png, and ^D saves it   ^G continue"
_HALT, _QUIT, _CONTINUE, _RESET = "\x03", "\x04", "\x07", "\x12"
_KEYS: dict[int | str, int] = {
    **{curses.KEY_F1 + key: key for key in range(SPECIAL_KEYS)},
    **dict.fromkeys((curses.KEY_BACKSPACE, "\x7f", "\x08"), Key.BACKSPACE),
    **dict.fromkeys((curses.KEY_ENTER, "\n", "\r"), Key.RETURN),
    curses.KEY_DC: Key.DELETE,
    curses.KEY_IC: Key.INSERT,
    curses.KEY_LEFT: Key.LEFT,
    curses.KEY_RIGHT: Key.RIGHT,
    curses.KEY_UP: Key.UP,
    curses.KEY_DOWN: Key.DOWN,
    "\x0b": Key.ERASE,
    "\x15": Key.LINE_ERASE,
}
_SLICE, _FRAME_SECONDS = 100, 0.02
_FOR_EVER = -1
_MILLISECONDS_TO_WAIT = {
    Status.POLLING: 5,
    **dict.fromkeys((Status.LINE, Status.KEY, Status.READY), _FOR_EVER),
}


def prepare() -> str:
    """Make the terminal ready. Gives the reason if it cannot be the machine's screen."""
    try:
        curses.setupterm()
    except curses.error:
        return "TERM names no known terminal"
    if not curses.tigetstr("cup"):
        return "this terminal cannot move its cursor"
    # In a locale without Cyrillic, such as C, curses would draw blanks for it.
    for name in ("", "C.UTF-8", "en_US.UTF-8"):
        with suppress(locale.Error, LookupError, UnicodeError):
            locale.setlocale(locale.LC_CTYPE, name)
            "Ж".encode(locale.getencoding())
            return ""
    return "the locale has no Cyrillic"


def run(session: Session, *, until_over: bool) -> Status:
    """When it is over, the last screen is left in the terminal."""
    status = curses.wrapper(lambda window: _Terminal(window, session).run(until_over))
    print_screen(session.machine, status)
    return status


def _codes(key: int | str) -> bytes:
    if key in _KEYS:
        return bytes([_KEYS[key]])
    return keystrokes(key) if isinstance(key, str) else b""


class _Terminal:
    def __init__(self, window: curses.window, session: Session) -> None:
        self.window = window
        self.machine = session.machine
        self.session = session
        self.beeps = 0
        self.paused_until = 0.0
        curses.raw()

    def run(self, until_over: bool) -> Status:
        while True:
            status = self._advance()
            if until_over and status in (Status.ENDED, Status.FAILED) and not is_held(self.machine):
                return status
            wait = _MILLISECONDS_TO_WAIT.get(status, 0)
            if wait == _FOR_EVER:
                self.session.flush()
            self._draw()
            if status is Status.PAUSED:
                self.paused_until = time.monotonic() + self.machine.pause
            for key in self._keys(wait):
                if key == _QUIT:
                    return status
                # Whoever takes the controls wants the prompt when the program is over.
                until_over &= key not in (_HALT, _RESET)
                self._press(key)

    def _advance(self) -> Status:
        """Run until the next redraw. Slices are short, since one step may be slow."""
        redraw = time.monotonic() + _FRAME_SECONDS
        while True:
            status, _ = self.session.advance(_SLICE)
            if status is not Status.RUNNING or time.monotonic() >= redraw:
                return status

    def _keys(self, milliseconds: int) -> list[int | str]:
        """The keys typed so far, after waiting for the first, and for the end of a pause."""
        keys: list[int | str] = []
        while not {_HALT, _QUIT, _RESET}.intersection(keys):
            pause = max(0, round(1000 * (self.paused_until - time.monotonic())))
            timeout = pause or (0 if keys else milliseconds)
            self.window.timeout(timeout)
            try:
                keys.append(self.window.get_wch())
            except curses.error:
                # A wait without end fails only when the terminal has gone.
                keys += [_QUIT] * (timeout == _FOR_EVER)
                break
        self.paused_until = 0.0
        return keys

    def _press(self, key: int | str) -> None:
        machine, recorder = self.machine, self.session.recorder
        if key in (_HALT, _RESET):
            if recorder:
                recorder.halted()
            (machine.halt if key == _HALT else machine.reset)()
        elif key == _CONTINUE:
            if recorder:
                recorder.resumed()
            machine.resume()
        elif codes := _codes(key):
            if recorder:
                recorder.pressed(codes)
            for code in codes:
                machine.press(code)

    def _draw(self) -> None:
        view, window, beeps = self.machine.view(), self.window, self.machine.screen.beeps
        height, width = window.getmaxyx()
        top = max(0, view.row + 1 - height)  # a short terminal follows the cursor
        keys = _HELP_AT_A_STOP if is_held(self.machine) else _HELP
        footer = _HELP_WITH_A_PICTURE if view.picture else keys
        if notices := self.session.notices:
            footer = notices[-1]
        window.erase()
        for row, text in enumerate([*view.rows, footer][top : top + height]):
            # curses reports writing the bottom right cell as an error, having done it.
            with suppress(curses.error):
                window.addnstr(row, 0, text, width, curses.A_DIM if row + top == ROWS else 0)
        for row, start, end in view.inverse:
            with suppress(curses.error):
                window.chgat(row - top, start, end - start, curses.A_REVERSE)
        with suppress(curses.error):
            window.move(view.row - top, min(view.column, width - 1))
            curses.curs_set(view.cursor_visible)
        if beeps > self.beeps:
            self.beeps = beeps
            curses.beep()
        window.refresh()
