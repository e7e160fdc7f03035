"""What the machine says when a program stops, and the lines and keys that it takes."""

from contextlib import suppress

from iskra.basic import charset
from iskra.basic.analysis import text_value
from iskra.basic.lister import list_statements
from iskra.basic.tree import Statement, Text
from iskra.machine.devices.editor import LONGEST_ENTRY, LineEditor
from iskra.machine.devices.keyboard import SPECIAL_KEYS, Key
from iskra.machine.devices.screen import COLUMNS, CONTROLS
from iskra.machine.devices.table import SCREEN
from iskra.machine.state.state import Diverted, Halt, Mode, Progress, State
from iskra.machine.state.status import Status
from iskra.machine.values.faults import BasicError, Code, Failure
from iskra.messages import Message

BANNER = b"READY BASIC 02 05.10.84"


def say(state: State, text: bytes) -> None:
    """A line of the machine's own, on the screen and wherever else SELECT CO sends it."""
    devices = state.devices
    devices.console.line(text)
    if devices.selected["CO"].address != SCREEN:
        devices.selected["CO"].line(text)
    devices.clock.pause_owed = 0.0


def shown(text: str) -> bytes:
    """A listing's text for the screen, where its control codes must not act."""
    return CONTROLS.sub(b" ", charset.to_bytes(text))


def point_at(state: State, column: int, code: str) -> None:
    say(state, b" " * (column % COLUMNS) + f"^ERR {code}".encode())


def greet(state: State) -> None:
    state.devices.screen.reset()
    state.devices.graphics.reset()
    say(state, BANNER)
    state.switch(Mode.PROMPTING)


def fail(state: State, code: Code | None, message: Message) -> None:
    """A refusal has no code."""
    line, still = state.line, state.devices.screen.still()
    state.failure = Failure(line, code and code.digits, message)
    head = "" if line is None else f"{line} "
    if not state.at_prompt:
        say(state, shown(head + list_statements(state.layout.rest_of_line(state.address))))
    if code:
        point_at(state, len(head), code.digits)
    else:
        say(state, b" " * len(head) + b"^" + charset.keystrokes(message))
    if code is Code.OUT_OF_MEMORY and not state.at_prompt:
        state.forget_run()  # or a full stack would fail every typed FOR and GOSUB too
    elif line is not None:
        state.halted = None if code is Code.PROGRAM_TOO_LARGE else Halt(state.address, still)
    state.switch(Mode.FAILED)


def still_typed(state: State) -> tuple[Statement, ...]:
    """The rest of the typed line that is running, which a change of the program would lose."""
    return tuple(state.layout.rest_of_line(state.address + 1)) if state.line is None else ()


def run_typed(state: State, statements: tuple[Statement, ...]) -> None:
    """Go on with these, or with none to the prompt."""
    state.switch(Mode.PROMPTING)
    if not statements:
        return
    start = state.layout.add_typed(statements)
    # LIST and SAVE must work even when the program's own variables do not fit.
    with suppress(BasicError):
        state.allot()
    variables = state.layout.typed_variables(start)
    state.memory.allot(variables)
    state.memory.common |= variables.common
    state.go_to(start)


def open_line(
    state: State, progress: Progress, initial: bytes = b"", limit: int = LONGEST_ENTRY
) -> None:
    screen = state.devices.screen
    progress.editor = LineEditor(screen.place, initial, limit)
    progress.editor.show(screen)


def read_line(state: State, progress: Progress) -> tuple[bytes, int]:
    """Wait until the open line is entered. Gives it, and the column where it began."""
    editor, devices = progress.editor, state.devices
    assert editor
    while not isinstance(taken := editor.take(devices.keyboard, devices.screen), bytes):
        if taken is None:
            state.wait(Status.READY if state.at_prompt else Status.LINE)
        _special_key(state, taken)
    progress.editor = None
    return taken, editor.origin % COLUMNS


def _special_key(state: State, key: int) -> None:
    """Type the key's text, or call its subroutine, after which the input starts again."""
    layout = state.layout
    address = layout.labels.get(key)
    if address is None or "target" in layout.statements[address]:
        raise BasicError(
            Code.UNDEFINED, Message("special key %(key)s has no DEFFN'%(key)s", key=key)
        )
    if texts := layout.statements[address].each("literal", Text):
        codes = b"".join(map(text_value, texts)).replace(b"\r", bytes([Key.RETURN]))
        state.devices.keyboard.extendleft(code for code in codes[::-1] if code >= SPECIAL_KEYS)
        return
    state.devices.screen.enter(b"")
    state.allot()
    state.call(address, layout.add_typed(()) if state.at_prompt else state.address)
    raise Diverted
