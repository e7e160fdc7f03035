"""The bytes that a string can hold, in a program that only assigns literals to it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from iskra.basic import terms
from iskra.basic.analysis import nodes, text_value
from iskra.basic.grammar import ASSIGNMENT
from iskra.basic.tree import Phrase, Statement, Text, Variable, WholeArray, variable_of
from iskra.basic.uses import Names
from iskra.machine.compile.compiler import Compiler
from iskra.machine.values import strings
from iskra.machine.values.faults import BasicError

if TYPE_CHECKING:
    from iskra.basic.tree import Node


class Constants:
    """It makes the assignments in `compiler`'s memory, so that they cut and pad as in a run."""

    def __init__(self, statements: Iterable[Statement], compiler: Compiler) -> None:
        self._evaluate = compiler.evaluate
        self._literals: defaultdict[Variable | None, list[tuple[Node, bytes]]] = defaultdict(list)
        self._computed: set[Variable] = set()
        self._values: dict[Node, list[bytes]] = {}
        for statement in statements:
            value, targets = statement.get("value"), statement.all("target")
            is_literal = statement.form.shape is ASSIGNMENT and all(map(_is_fixed, targets))
            if is_literal and type(value) is Text:
                for target in targets:
                    self._literals[variable_of(target)].append((target, text_value(value)))
            else:
                uses = Names(statement).variables
                self._computed.update(each for each, use in uses if use in ("set", "update"))

    def values(self, field: Node) -> list[bytes]:
        """What it holds after each assignment, in the program's order. Empty if a run must tell."""
        variable = variable_of(field)
        if variable is None or variable in self._computed or not _is_fixed(field):
            return []
        if field not in self._values:
            try:
                self._values[field] = self._replay(variable, field)
            except BasicError:
                return []  # a place outside the variable is a finding of its own
        return self._values[field]

    def _replay(self, variable: Variable, field: Node) -> list[bytes]:
        strings.assign(self._evaluate(WholeArray(variable) if variable.is_array else variable), b"")
        values = []
        for target, literal in self._literals[variable]:
            strings.assign(self._evaluate(target), literal)
            values.append(bytes(self._evaluate(field)))
        return values


def _is_fixed(field: Node) -> bool:
    """Whether its subscripts and positions have no variable and no function in them."""
    parts = nodes(field)
    functions = (each.form for each in parts if type(each) is Phrase)
    return sum(type(each) is Variable for each in parts) == 1 and all(
        form is terms.SUBSTRING for form in functions
    )
