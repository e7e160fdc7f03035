"""The commands of the dialogue, which a program may also use."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NoReturn

from iskra.basic.lister import list_line
from iskra.basic.scanner import MAX_LINE_NUMBER
from iskra.basic.tree import Line, LineNumber, Operand, Statement
from iskra.machine import dialogue
from iskra.machine.behaviour import does
from iskra.machine.faults import BasicError, Code
from iskra.machine.keyboard import Key
from iskra.machine.screen import ROWS
from iskra.machine.status import Status, Task

if TYPE_CHECKING:
    from iskra.machine.core import Core


def lines_between(core: Core, first: int | None, last: int | None) -> list[Line]:
    """A missing end is open."""
    highest = MAX_LINE_NUMBER if last is None else last
    return [line for line in core.program.lines if (first or 0) <= line.number <= highest]


def check_unprotected(core: Core) -> None:
    if core.protected:
        raise BasicError(Code.PROTECTED)


@does("RUN", takes_control=True)
def run(core: Core, jump: int | None = None) -> None:
    core.chance.rewind()
    core.start(jump, keep_values=jump is not None)


@does("LIST")
def list_(core: Core, first: int | None = None, through: str = "", last: int | None = None) -> Task:
    for text in _listing(core, first, through, last):
        core.output.listing.line(text)
        yield from core.pausing()


@does("LIST S")
def list_by_screens(
    core: Core, first: int | None = None, through: str = "", last: int | None = None
) -> Task:
    for count, text in enumerate(_listing(core, first, through, last)):
        if count and count % (ROWS - 1) == 0:
            while not core.keys or core.keys.popleft() != Key.RETURN:
                if not core.keys:
                    yield Status.KEY
        core.output.listing.line(text)
        yield from core.pausing()


def _listing(core: Core, first: int | None, through: str, last: int | None) -> list[bytes]:
    check_unprotected(core)
    lines = lines_between(core, first, last if through else first)
    core.spend(10 * len(lines))
    return [dialogue.shown(list_line(line)) for line in lines]


@does("CLEAR", takes_control=True)
def clear(
    core: Core, what: str = "", first: int | None = None, through: str = "", last: int | None = None
) -> None:
    if what == "P":
        _rewrite(core, remove=[line.number for line in lines_between(core, first, last)])
    core.memory.erase(lambda variable: what != "N" or variable not in core.memory.common)
    if what:
        core.halted_at = None
        core.allot()
        core.memory.allot(core.layout.typed_variables)
        return
    typed = dialogue.still_typed(core)
    core.edit(remove=core.lines)
    core.output.reset()
    core.drives.reset()
    core.angles.unit = "R"
    core.switch_to(dialogue.greet(core, typed))


@does("RENUMBER", takes_control=True)
def renumber(core: Core, first: int = 0, new: int | None = None, step: int = 10) -> None:
    lines = core.program.lines
    if not lines:
        raise BasicError(Code.NO_PROGRAM)
    start = step if new is None else new
    moved = {old.number: start + n * step for n, old in enumerate(lines_between(core, first, None))}
    numbers = [moved.get(line.number, line.number) for line in lines]
    if numbers != sorted(set(numbers)) or numbers[-1] > MAX_LINE_NUMBER:
        raise BasicError(Code.RANGE, "the new numbers would pass 9999, or put lines out of order")
    renumbered = [
        Line(number, tuple(_following(moved, statement) for statement in line.statements))
        for number, line in zip(numbers, lines, strict=True)
    ]
    _rewrite(core, remove=core.lines, add=renumbered)


def _rewrite(core: Core, remove: Iterable[int], add: Iterable[Line] = ()) -> NoReturn:
    """A program that changes itself ends there; a typed line goes on."""
    typed = dialogue.still_typed(core)
    core.edit(remove=remove, add=add)
    core.switch_to(dialogue.prompt(core, typed) if typed else dialogue.conclude(core, Status.ENDED))


def _following(moved: dict[int, int], statement: Statement) -> Statement:
    operands = (
        Operand(role, LineNumber(moved.get(value.number, value.number), is_jump=True))
        if isinstance(value, LineNumber) and value.is_jump
        else Operand(role, value)
        for role, value in statement.operands
    )
    return Statement(statement.form, tuple(operands))
