"""Compiles a program a stretch at a time, when that stretch is first reached, and runs it.

A unit is a function that is entered at an address, runs until control leaves its stretch, and
returns the next address. Any address that is no label of a stretch has a unit of one statement.

Arriving is a step, and takes an item of the clock's fuel; where control arrives by no jump, the
clock refunds it. A unit that finds no fuel sets the state's address, and returns None.
So does the unit at a breakpoint, whatever the fuel. Generated code never tests for one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from decimal import DecimalException, Subnormal
from functools import lru_cache
from types import TracebackType
from typing import TYPE_CHECKING, Any

from iskra.basic.analysis import nodes
from iskra.basic.tree import Element
from iskra.machine.compile.builder import FILE_NAME, Built, Scope
from iskra.machine.compile.expressions import Expressions
from iskra.machine.compile.plan import Plan, Stretch
from iskra.machine.compile.writer import Unforeseen, UnitWriter
from iskra.machine.state.layout import Layout
from iskra.machine.state.memory import is_python_name
from iskra.machine.state.state import State
from iskra.machine.values import strings
from iskra.machine.values.faults import BasicError, Code, RefusedError
from iskra.messages import Message

if TYPE_CHECKING:
    from iskra.basic.tree import Node

Unit = Callable[[int], int | None]

# Generated code leaves these checks to Python.
_PYTHON_ERRORS = (DecimalException, KeyError, IndexError, NameError)


@lru_cache(maxsize=16)
def _shared(
    layout: Layout, tracing: bool, breakpoints: frozenset[int]
) -> tuple[Plan, dict[str, Built]]:
    """A restart, an undo or the next playthrough runs the same program again."""
    return Plan(layout, breakpoints), {}


class Compiler:
    """The code of one layout and its breakpoints. It depends on nothing else in the state."""

    def __init__(self, state: State, breakpoint_lines: Iterable[int] = ()) -> None:
        self.state = state
        self.layout = state.layout
        addresses = map(self.layout.code_from, breakpoint_lines)
        self.breakpoints = frozenset(each for each in addresses if each is not None)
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
        self._tracing = traced is not None
        self._plan, self._built = _shared(self.layout.original, self._tracing, self.breakpoints)
        self._values: dict[Node, Callable[[], Any]] = {}
        self._units: dict[int, Unit] = dict.fromkeys(self.breakpoints, self._end_slice)
        self._single_steps: dict[int, Unit] = {}
        self._addresses: dict[Unit, dict[int, int]] = {}

    def run(self, *, stepping: bool) -> bool:
        """Run from the state's address, or just that statement. False if the slice has ended."""
        state, clock, units = self.state, self.state.devices.clock, self._units
        alone = stepping or clock.left < 2  # a stretch may need two items to get anywhere
        alone |= state.address in self.breakpoints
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
                    raise self._explained(error) from None
                alone = True  # it starts again, in the slower way that serves every case
                clock.wind(max(clock.left, 1))
            else:
                clock.spend(1)  # the jump that led here
                if address is not None:
                    state.address = address
                return address is not None

    def evaluate(self, node: Node) -> Any:
        """The value of an expression that is no operand of the running statement."""
        if node not in self._values:
            scope = Scope(f"value{len(self._values)}")
            name = scope.function(f"lambda: {Expressions(scope, self.layout).value(node)}")
            self._values[node] = Built(name, scope, {}).install(self.namespace)
        try:
            return self._values[node]()
        except _PYTHON_ERRORS as error:
            raise _in_machine_terms(error) from None

    def _end_slice(self, address: int) -> None:
        self.state.address = address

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
        built = self._built.get(prefix)
        if built is None:
            expressions = Expressions(Scope(prefix), self.layout)
            built = UnitWriter(expressions, stretch, plan, self._tracing).write()
            if stretch.labels[0] <= self.layout.end:  # a typed line is one machine's own
                self._built[prefix] = built
        unit: Unit = built.install(self.namespace)
        self._addresses[unit] = built.addresses
        return unit

    def _explained(self, error: Exception) -> Exception:
        """For a subscript, names the statement's arrays that it does not fit."""
        translated = _in_machine_terms(error)
        if not (isinstance(error, KeyError) and isinstance(translated, BasicError)):
            return translated
        named = nodes(self.layout.statements[self.state.address])
        arrays = dict.fromkeys(node.array for node in named if isinstance(node, Element))
        return BasicError(Code.RANGE, self.state.memory.misfit(error.args[0], arrays))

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
        return BasicError(Code.RANGE, Message("subscript out of range"))
    if isinstance(error, IndexError):
        return strings.outside()
    if isinstance(error, NameError) and is_python_name(error.name or ""):
        return BasicError(Code.OUT_OF_MEMORY, Message("there is no room for the variables"))
    return error
