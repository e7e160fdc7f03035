"""Compiles a program a stretch at a time, when that stretch is first reached, and runs it.

A unit is a function that runs from one address until control leaves its stretch, and returns the
next address. Arriving at a unit is a step, and takes an item of the clock's fuel; with none left,
the unit returns None at once. Where control arrives by no jump, the clock refunds that step.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from decimal import DecimalException, Subnormal
from types import TracebackType
from typing import TYPE_CHECKING, Any

from iskra.machine.compile.builder import FILE_NAME, Scope
from iskra.machine.compile.expressions import Expressions
from iskra.machine.compile.writer import Style, UnitWriter
from iskra.machine.state.memory import is_python_name
from iskra.machine.state.state import Mode, State
from iskra.machine.values.faults import BasicError, Code, RefusedError, bad_subscript

if TYPE_CHECKING:
    from iskra.basic.tree import Node

Unit = Callable[[], int | None]

# Generated code leaves these checks to Python.
_PYTHON_ERRORS = (DecimalException, IndexError, NameError)


class _Units(dict[int, Unit]):
    """By the address where each begins; one that is missing is compiled."""

    def __init__(self, write: Callable[[int], tuple[Unit, dict[int, int]]]) -> None:
        self._write = write
        self.addresses: dict[int, dict[int, int]] = {}

    def __missing__(self, entry: int) -> Unit:
        self[entry], self.addresses[entry] = self._write(entry)
        return self[entry]


class Compiler:
    """The compiled code of one layout. It depends on nothing else in the state."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.layout = state.layout
        self.namespace = state.memory.namespace
        devices, stack, traced = state.devices, state.stack, state.lines_run
        self.namespace.update(
            state=state,
            devices=devices,
            clock=devices.clock,
            stack=stack,
            frames=stack.frames,
            evaluate=self.evaluate,
            traced=None if traced is None else traced.setdefault(state.program.name, set()),
        )
        self._expressions = Expressions(
            Scope(self.namespace), self.layout, state.angles, state.chance
        )
        self._underflowing: set[int] = set()
        self._style = Style.PLAIN
        self._units = self._compiling(Style.PLAIN)
        self._single_steps = self._compiling(Style.SINGLE)

    def run(self) -> bool:
        """Run from the state's address. False if the slice is used up, with more to do."""
        state, clock = self.state, self.state.devices.clock
        self.namespace["fuel"] = clock.fuel
        stepping = state.mode is Mode.STEPPING
        while True:
            units = self._single_steps if stepping else self._units
            address = state.address
            clock.refund()
            try:
                while (following := units[address]()) is not None:
                    address = following
                    if stepping:
                        break
            except (BasicError, RefusedError, *_PYTHON_ERRORS) as error:
                self._locate(error, units.addresses.get(address, {}))
                if not (isinstance(error, Subnormal) and _raised_by_program(error)):
                    raise _in_machine_terms(error) from None
                # It starts again, compiled in the slower way that gives 0 for an underflow.
                self._underflowing.add(state.address)
                self._units.clear()
            else:
                break
        state.address = address
        clock.spend(1)  # the jump that led here
        if following is None and not stepping and self._style is Style.PLAIN:
            # A whole slice went on computing, so larger units will repay their longer compiling.
            self._style, self._units = Style.HOT, self._compiling(Style.HOT)
        return following is not None

    def evaluate(self, node: Node) -> Any:
        """The value of an expression that is no operand of the running statement."""
        self._expressions.flushing = True
        source = self._expressions.value(node)
        if source in self.namespace:
            return self.namespace[source]
        try:
            return self._expressions.scope.function(f"lambda: {source}")()
        except _PYTHON_ERRORS as error:
            raise _in_machine_terms(error) from None

    def _compiling(self, style: Style) -> _Units:
        return _Units(
            lambda entry: UnitWriter(self._expressions, entry, style, self._underflowing).write()
        )

    def _locate(self, error: Exception, addresses: dict[int, int]) -> None:
        """Find the statement that raised by its Python line, which costs nothing until one does."""
        if self.layout is not self.state.layout:
            return  # the statement has replaced the program
        for call in _calls(error):
            if _is_generated(call):
                self.state.address = addresses[call.tb_lineno]
                return


def _calls(error: Exception) -> Iterator[TracebackType]:
    """From the outermost. Importing `traceback` for this would slow the browser's start."""
    call = error.__traceback__
    while call:
        yield call
        call = call.tb_next


def _is_generated(call: TracebackType) -> bool:
    return call.tb_frame.f_code.co_filename == FILE_NAME


def _raised_by_program(error: Exception) -> bool:
    return _is_generated([*_calls(error)][-1])


def _in_machine_terms(error: Exception) -> Exception:
    """What any function of ours raises is left as it is, so that no bug passes for a program's."""
    if not _raised_by_program(error):
        return error
    if isinstance(error, DecimalException):
        return BasicError(Code.MATHS)
    if isinstance(error, IndexError):
        return bad_subscript()
    if isinstance(error, NameError) and is_python_name(error.name or ""):
        return BasicError(Code.OUT_OF_MEMORY, "there is no room for the variables")
    return error
