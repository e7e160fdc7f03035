"""The commands of the dialogue, which a program may also use."""

from collections.abc import Iterable
from typing import NoReturn

from iskra.basic.scanner import MAX_LINE_NUMBER
from iskra.basic.tree import Line, LineNumber, Operand, Statement
from iskra.machine.state.state import Diverted, Mode, State
from iskra.machine.statements import dialogue
from iskra.machine.statements.behaviour import does
from iskra.machine.values.faults import BasicError, Code
from iskra.messages import Message


def check_unprotected(state: State) -> None:
    if state.program.protected:
        raise BasicError(Code.PROTECTED)


@does("RUN")
def run(state: State, jump: int | None = None) -> None:
    state.chance.rewind()
    state.start(jump, keep_values=jump is not None)
    raise Diverted


@does("CLEAR")
def clear(
    state: State,
    what: str = "",
    first: int | None = None,
    through: str = "",
    last: int | None = None,
) -> None:
    if what == "P":
        _rewrite(state, remove=[line.number for line in state.program.between(first, last)])
    state.memory.erase(lambda variable: what != "N" or variable not in state.memory.common)
    if what:
        state.halted = None
        state.allot()
        for start in state.typed_lines():
            state.memory.allot(state.layout.typed_variables(start))
        return
    typed = dialogue.still_typed(state)
    state.edit(remove=state.program.lines)
    state.devices.reset()
    state.angles.unit, state.tracing = "R", False
    dialogue.greet(state)
    dialogue.run_typed(state, typed)
    raise Diverted


@does("RENUMBER")
def renumber(state: State, first: int = 0, new: int | None = None, step: int = 10) -> None:
    lines = state.program.tree.lines
    if not lines:
        raise BasicError(Code.NO_PROGRAM)
    start = step if new is None else new
    moved = {
        old.number: start + n * step for n, old in enumerate(state.program.between(first, None))
    }
    numbers = [moved.get(line.number, line.number) for line in lines]
    if numbers != sorted(set(numbers)) or numbers[-1] > MAX_LINE_NUMBER:
        raise BasicError(
            Code.RANGE, Message("the new numbers would pass 9999, or put lines out of order")
        )
    renumbered = [
        Line(number, tuple(_following(moved, statement) for statement in line.statements))
        for number, line in zip(numbers, lines, strict=True)
    ]
    _rewrite(state, remove=state.program.lines, add=renumbered)


def _rewrite(state: State, remove: Iterable[int], add: Iterable[Line] = ()) -> NoReturn:
    """A program that changes itself ends there; a typed line goes on."""
    typed = dialogue.still_typed(state)
    state.edit(remove=remove, add=add)
    if typed:
        dialogue.run_typed(state, typed)
    else:
        state.switch(Mode.ENDED)
    raise Diverted


def _following(moved: dict[int, int], statement: Statement) -> Statement:
    operands = (
        Operand(role, LineNumber(moved.get(value.number, value.number), is_jump=True))
        if isinstance(value, LineNumber) and value.is_jump
        else Operand(role, value)
        for role, value in statement.operands
    )
    return Statement(statement.form, tuple(operands))
