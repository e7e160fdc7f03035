"""Compiles a program to Python, a stretch at a time, when that stretch is first reached.

A unit is a function that runs from one address until control leaves its stretch, and returns the
next address. Forward jumps inside it are `if` blocks; a jump back to its start, and an innermost
FOR, are Python loops. Each unit and each lap takes an item from `fuel`, which bounds a slice.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FunctionType
from typing import TYPE_CHECKING

from iskra.machine.expressions import Expressions
from iskra.machine.layout import Layout
from iskra.machine.writer import UnitWriter

if TYPE_CHECKING:
    from iskra.machine.core import Core

Unit = Callable[[], int]

_LONGEST_STRETCH = 40


@lru_cache(maxsize=2048)  # a restart, or the next playthrough, compiles the same units again
def _compiled(source: str) -> CodeType:
    module = compile(source, "<BASIC>", "exec")
    return next(constant for constant in module.co_consts if isinstance(constant, CodeType))


class Compiler:
    def __init__(self, core: Core, layout: Layout) -> None:
        self.core = core
        self.layout = layout
        self.expressions = Expressions(core.memory.namespace, layout, core.angles, core.chance)
        self.units: dict[int, Unit] = {}
        self.underflowing: set[int] = set()
        self.is_hot = False
        self._addresses: dict[int, tuple[CodeType, list[int]]] = {}

    def unit(self, entry: int, *, single: bool = False) -> Unit:
        """With `single`, a unit of just one statement, which is not kept."""
        end = min(entry + (1 if single else _LONGEST_STRETCH), len(self.layout.statements))
        writer = UnitWriter(self, entry, laps=not single)
        source, addresses = writer.write(end)
        # The copy makes the code this unit's own: two equal sources may cover different addresses.
        code = _compiled(source).replace()
        self._addresses[id(code)] = code, addresses
        unit: Unit = FunctionType(code, self.expressions.namespace)
        if not single:
            self.units[entry] = unit
        return unit

    def failing_address(self, error: Exception) -> int | None:
        """The statement that raised, from the Python line: this costs nothing until one does."""
        traceback = error.__traceback__
        while traceback:
            if known := self._addresses.get(id(traceback.tb_frame.f_code)):
                return known[1][traceback.tb_lineno - 1]
            traceback = traceback.tb_next
        return None

    def heat(self) -> None:
        """A whole slice went on computing, so larger units will repay their longer compiling."""
        if not self.is_hot:
            self.is_hot = True
            self.units.clear()

    def expect_underflow(self, address: int) -> None:
        """Compile this statement from now on in the slower way that gives 0 for an underflow."""
        self.underflowing.add(address)
        self.units.clear()
