"""The `:` prompt, and what the machine says when a program stops."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from iskra.basic import charset
from iskra.basic.analysis import text_value
from iskra.basic.lister import list_statements
from iskra.basic.parser import parse_line, unreadable
from iskra.basic.tree import Line, Statement, Text
from iskra.machine.faults import BasicError, Code, Failure
from iskra.machine.keyboard import SPECIAL_KEYS, Key, LineEditor
from iskra.machine.output import SCREEN, Channel
from iskra.machine.screen import COLUMNS, CONTROLS
from iskra.machine.status import Status, Task

if TYPE_CHECKING:
    from iskra.machine.core import Core

BANNER = b"READY BASIC 02 05.10.84"


def say(core: Core, text: bytes) -> None:
    """A line of the machine's own, on the screen and wherever else SELECT CO sends it."""
    Channel(core.output, SCREEN).line(text)
    if core.output.dialogue.address != SCREEN:
        core.output.dialogue.line(text)
    core.output.pause_owed = 0.0


def shown(text: str) -> bytes:
    """A listing's text for the screen, where its control codes must not act."""
    return CONTROLS.sub(b" ", charset.to_bytes(text))


def point_at(core: Core, column: int, code: str) -> None:
    message = f"^ERR {code}".encode()
    say(core, b" " * (column % COLUMNS) + message)


def greet(core: Core, typed: tuple[Statement, ...] = ()) -> Task:
    core.output.screen.reset()
    say(core, BANNER)
    yield from prompt(core, typed)


def conclude(core: Core, status: Status) -> Task:
    core.at_prompt, core.stepping = True, False
    yield status
    yield from prompt(core)


def fail(core: Core, failure: Failure) -> Task:
    core.failure = failure
    head = "" if failure.line is None else f"{failure.line} "
    if not core.at_prompt:
        say(core, shown(head + list_statements(core.layout.rest_of_line(core.address))))
    if failure.code:
        point_at(core, len(head), failure.code)
    else:
        say(core, b" " * len(head) + b"^" + charset.keystrokes(failure.message))
    if failure.code == Code.OUT_OF_MEMORY.digits and not core.at_prompt:
        core.forget_run()  # or a full stack would fail every typed FOR and GOSUB too
    elif failure.line is not None:
        core.halted_at = None if failure.code == Code.PROGRAM_TOO_LARGE.digits else core.address
    yield from conclude(core, Status.FAILED)


def halt(core: Core, address: int) -> Task:
    if core.layout.numbers[address] is not None or core.stepping:
        core.halted_at = address
    yield from prompt(core)


def resume(core: Core, *, one_step: bool = False) -> Task:
    if core.halted_at is None:
        raise BasicError(Code.NO_LINE, "there is nothing to continue")
    address = core.address = core.next_address = core.halted_at
    core.at_prompt, core.halted_at, core.stepping = False, None, one_step
    Channel(core.output, SCREEN).fresh_line()
    if one_step:
        if (number := core.layout.numbers[address]) is not None:
            say(core, shown(f"{number} {list_statements([core.layout.statements[address]])}"))
        core.compiler.expect_underflow(address)
        core.next_address = core.compiler.unit(address, single=True)()
    yield from ()


def still_typed(core: Core) -> tuple[Statement, ...]:
    """The rest of the typed line that is running, which a change of the program would lose."""
    in_program = core.layout.numbers[core.address] is not None
    return () if in_program else tuple(core.layout.rest_of_line(core.address + 1))


def prompt(core: Core, typed: tuple[Statement, ...] = ()) -> Task:
    """Run what is already `typed`, or else take lines until one of them has something to run."""
    core.at_prompt, core.stepping = True, False
    screen = core.output.screen
    while not typed:
        Channel(core.output, SCREEN).fresh_line()
        screen.control(0x05)
        screen.put(b":")
        entry = yield from LineEditor(screen).read(
            core.keys, Status.READY, lambda key: special_key(core, key, None)
        )
        text = charset.spell(entry)
        if text.replace(" ", "") == "CONTINUE":
            yield from resume(core)
            return
        typed = _take_line(core, text)
    core.address = core.next_address = core.layout.add_typed(typed)
    # LIST and SAVE must work even when the program's own variables do not fit.
    with suppress(BasicError):
        core.allot()
    core.memory.allot(core.layout.typed_variables)
    core.memory.common |= core.layout.typed_variables.common
    core.at_prompt = False


def special_key(core: Core, key: int, restarting: int | None) -> None:
    """Type the key's text, or call its subroutine, which returns to `restarting` or the prompt."""
    address = core.layout.labels.get(key)
    if address is None or "target" in core.layout.statements[address]:
        raise BasicError(Code.UNDEFINED, f"special key {key} has no DEFFN'{key}")
    if texts := core.layout.statements[address].each("literal", Text):
        codes = b"".join(map(text_value, texts)).replace(b"\r", bytes([Key.RETURN]))
        core.keys.extendleft(code for code in codes[::-1] if code >= SPECIAL_KEYS)
        return
    core.output.screen.enter(b"")
    core.allot()
    core.call(address, core.layout.add_typed(()) if restarting is None else restarting)
    core.at_prompt = False
    core.start_over()


def _take_line(core: Core, text: str) -> tuple[Statement, ...]:
    """Store or delete a numbered line. Gives the statements of an unnumbered one."""
    line = parse_line(text)
    statements = line.statements
    if line.error:
        point_at(core, 1 + line.error.offset, Code.SYNTAX.digits)
        statements = () if line.number is None else (unreadable(text),)
    if line.number is None:
        return statements
    core.edit(remove=[line.number], add=[Line(line.number, statements)] if statements else [])
    return ()
