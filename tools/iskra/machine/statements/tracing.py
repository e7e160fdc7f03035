"""TRACE: a line on the screen for each assignment and each jump."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from decimal import Decimal

from iskra.basic.tree import Statement, Trait, Variable, variable_of
from iskra.machine.state.state import Diverted, State
from iskra.machine.statements import dialogue
from iskra.machine.statements.behaviour import does
from iskra.machine.statements.control import Evaluate
from iskra.machine.values.arrays import Value
from iskra.machine.values.faults import BasicError
from iskra.machine.values.numbers import cut, free_format


@does("TRACE")
def trace(state: State) -> None:
    state.tracing = True
    state.go_to(state.address + 1)
    raise Diverted


@does("TRACE OFF")
def trace_off(state: State) -> None:
    state.tracing = False


def run_traced(state: State, run_one: Callable[[], bool], evaluate: Evaluate) -> bool:
    """Run one statement and tell what it did. False if the slice is used up before it."""
    statement, steps = state.layout.statements[state.address], state.devices.clock.steps
    value = None
    if statement.form.keyword in ("assignment", "LET") and "value" in statement:
        # Beforehand, since the statement may change what its value depends on.
        drawn = state.chance.drawn
        with suppress(BasicError):  # which the statement will raise itself
            found = evaluate(statement["value"])
            value = bytes(found) if isinstance(found, memoryview) else found
        state.chance.drawn = drawn
    if not run_one():
        return False
    jumped = state.devices.clock.steps > steps
    for line in _report(state, statement, value, jumped, evaluate):
        dialogue.say(state, line)
    return True


def _report(
    state: State, statement: Statement, value: Value | None, jumped: bool, evaluate: Evaluate
) -> Iterator[bytes]:
    if value is not None:
        for variable in filter(None, map(variable_of, statement.all("target"))):
            yield _assignment(variable, value)
    elif statement.form.traits & (Trait.OPENS | Trait.CLOSES) and "scalar" in statement:
        counter = statement.one("scalar", Variable)
        if Trait.OPENS in statement.form.traits:
            yield _assignment(counter, evaluate(counter))
        else:
            lap = _assignment(counter, evaluate(counter))
            yield b"NEXT " + (lap if jumped else f"END {counter}".encode())
    elif jumped and Trait.JUMPS in statement.form.traits and state.line is not None:
        yield f"TRANSFER TO {state.line}".encode()


def _assignment(variable: Variable, value: Value) -> bytes:
    if isinstance(value, Decimal):
        value = free_format(cut(value) if variable.is_integer else value)
    return f"{variable}=".encode() + bytes(value).rstrip(b" ")
