"""The editing of a line on the screen, with the keys."""

from __future__ import annotations

from iskra.machine.devices.keyboard import SPECIAL_KEYS, Key, Keyboard
from iskra.machine.devices.screen import CELLS, Screen
from iskra.machine.values.saved import Entry, Saved, packed

LONGEST_ENTRY = 253
LONGEST_FIELD = 4 * LONGEST_ENTRY  # a whole array may be longer than the screen

_MOVES: dict[int, int] = {Key.FIVE_LEFT: -5, Key.LEFT: -1, Key.RIGHT: 1, Key.FIVE_RIGHT: 5}


class LineEditor:
    """Typing overwrites; INSERT opens a space. RECALL brings back the `initial` text."""

    def __init__(self, origin: int, initial: bytes = b"", limit: int = LONGEST_ENTRY) -> None:
        self.origin = origin
        self.initial = initial
        self.limit = limit
        self.line = bytearray(initial)
        self.cursor = 0
        self._shown = 0

    def show(self, screen: Screen) -> None:
        self.origin = screen.echo(self.origin, bytes(self.line).ljust(self._shown), self.cursor)
        self._shown = len(self.line)

    def take(self, keys: Keyboard, screen: Screen) -> bytes | int | None:
        """Gives the line once it is entered, or a special key; or None when the keys run out."""
        if not keys:
            return None
        while keys and keys[0] >= SPECIAL_KEYS and keys[0] != Key.RETURN:
            self._edit(keys.popleft())
        key = keys.popleft() if keys else None
        if key != Key.RETURN:
            self.show(screen)
            return key
        self.cursor = len(self.line)
        self.show(screen)
        screen.enter(bytes(self.line))
        return bytes(self.line)

    def save(self) -> Entry:
        return {
            "origin": self.origin,
            "initial": packed(self.initial),
            "limit": self.limit,
            "line": packed(self.line),
            "cursor": self.cursor,
        }

    @classmethod
    def restored(cls, saved: Saved) -> LineEditor:
        limit = saved["limit"].whole(1, LONGEST_FIELD)
        editor = cls(saved["origin"].whole(0, CELLS), saved["initial"].data(0, limit), limit)
        editor.line[:] = saved["line"].data(0, limit)
        editor.cursor = saved["cursor"].whole(0, len(editor.line))
        editor._shown = len(editor.line)
        return editor

    def _edit(self, key: int) -> None:
        line, cursor = self.line, self.cursor
        if key in _MOVES:
            cursor += _MOVES[key]
        elif key == Key.BACKSPACE:
            del line[max(cursor - 1, 0) : cursor]
            cursor -= 1
        elif key == Key.DELETE:
            del line[cursor : cursor + 1]
        elif key == Key.INSERT:
            line.insert(cursor, ord(" "))
        elif key == Key.ERASE:
            del line[cursor:]
        elif key in (Key.LINE_ERASE, Key.RECALL):
            line[:], cursor = self.initial * (key == Key.RECALL), 0
        elif not 0x80 <= key < 0xC0:
            line[cursor : cursor + 1] = [key]
            cursor += 1
        del line[self.limit :]
        self.cursor = max(0, min(cursor, len(line)))
