"""Compiles a program a stretch at a time, when that stretch is first reached, and runs it.

A unit is a function that is entered at an address, runs until control leaves its stretch, and
returns the next address. Any address that is no label of a stretch has a unit of one statement.

Arriving is a step, and takes an item of the clock's fuel; where control arrives by no jump, the
clock refunds it. A unit that finds no fuel sets the state's address, and returns None.
"""

from __future__ import annotations

from collections.abc import Iterator
from decimal import DecimalException, Subnormal
from types import TracebackType
from typing import TYPE_CHECKING, Any

from iskra.machine.compile.builder import FILE_NAME, Scope
from iskra.machine.compile.expressions import Expressions
from iskra.machine.compile.plan import Plan, Stretch, plan_of
from iskra.machine.compile.writer import Unforeseen, Unit, UnitWriter
from iskra.machine.state.memory import is_python_name
from iskra.machine.state.state import Mode, State
from iskra.machine.values import strings
from iskra.machine.values.faults import BasicError, Code, RefusedError

if TYPE_CHECKING:
    from iskra.basic.tree import Node

# Generated code leaves these checks to Python.
_PYTHON_ERRORS = (DecimalException, KeyError, IndexError, NameError)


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
            string_offsets=strings.OFFSETS,
            evaluate=self.evaluate,
            traced=None if traced is None else traced.setdefault(state.program.name, set()),
        )
        self._plan = plan_of(self.layout.original)
        self._evaluator = self._expressions("value")
        self._units: dict[int, Unit] = {}
        self._single_steps: dict[int, Unit] = {}
        self._addresses: dict[Unit, dict[int, int]] = {}

    def run(self) -> bool:
        """Run from the state's address. False if the slice is used up, with more to do."""
        state, clock, units = self.state, self.state.devices.clock, self._units
        alone = stepping = state.mode is Mode.STEPPING
        while True:
            unit = self._single_step(state.address) if alone else self._unit(state.address)
            self.namespace["fuel"] = clock.fuel
            clock.refund()
            try:
                address = unit(state.address)
                while address is not None and not stepping:
                    unit = units.get(address) or self._unit(address)
                    address = unit(address)
            except (BasicError, RefusedError, Unforeseen, *_PYTHON_ERRORS) as error:
                self._locate(error, self._addresses[unit])
                if not (isinstance(error, Subnormal | Unforeseen) and _raised_by_program(error)):
                    raise _in_machine_terms(error) from None
                alone = True  # it starts again, in the slower way that serves every case
                clock.wind(max(clock.left, 1))
            else:
                clock.spend(1)  # the jump that led here
                if address is not None:
                    state.address = address
                return address is not None

    def evaluate(self, node: Node) -> Any:
        """The value of an expression that is no operand of the running statement."""
        source = self._evaluator.value(node)
        if source in self.namespace:
            return self.namespace[source]
        try:
            return self._evaluator.scope.function(f"lambda: {source}")()
        except _PYTHON_ERRORS as error:
            raise _in_machine_terms(error) from None

    def _unit(self, address: int) -> Unit:
        if address not in self._units:
            if stretch := self._plan.stretch(address):
                unit = self._write(stretch, f"k{stretch.labels[0]}", self._plan)
                self._units.update(dict.fromkeys(stretch.labels, unit))
            else:
                self._units[address] = self._single_step(address)
        return self._units[address]

    def _single_step(self, address: int) -> Unit:
        if address not in self._single_steps:
            stretch = Stretch((address,), address + 1)
            self._single_steps[address] = self._write(stretch, f"s{address}", None)
        return self._single_steps[address]

    def _write(self, stretch: Stretch, prefix: str, plan: Plan | None) -> Unit:
        tracing = self.state.lines_run is not None
        unit, addresses = UnitWriter(self._expressions(prefix), stretch, plan, tracing).write()
        self._addresses[unit] = addresses
        return unit

    def _expressions(self, prefix: str) -> Expressions:
        state = self.state
        return Expressions(Scope(self.namespace, prefix), self.layout, state.angles, state.chance)

    def _locate(self, error: Exception, addresses: dict[int, int]) -> None:
        """Find the statement that raised by its Python line, which costs nothing until one does."""
        call = next(filter(_is_generated, _calls(error)), None)
        # The statement may have replaced the program.
        if call and self.layout is self.state.layout:
            self.state.address = addresses[call.tb_lineno]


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
    if isinstance(error, KeyError):
        return BasicError(Code.RANGE, "subscript out of range")
    if isinstance(error, IndexError):
        return strings.outside()
    if isinstance(error, NameError) and is_python_name(error.name or ""):
        return BasicError(Code.OUT_OF_MEMORY, "there is no room for the variables")
    return error
