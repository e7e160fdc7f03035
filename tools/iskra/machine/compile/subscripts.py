"""Spares a run of assignments and tests from converting the same subscript twice."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from iskra.basic.tree import Element, Number, Operation, Variable

if TYPE_CHECKING:
    from iskra.basic.tree import Node


class Subscripts:
    """Knows, at each point of a unit's source, which subscripts are already in Python locals."""

    def __init__(self) -> None:
        self._names: dict[Node, str] = {}
        self._known: set[Node] = set()
        self._noted: set[Node] | None = None

    def known(self, node: Node) -> str | None:
        return self._names[node] if self._noted is not None and node in self._known else None

    def source(self, subscript: Node, conversion: str) -> str:
        if self._noted is None or _depends_on(subscript) is None:
            return conversion
        name = self._names.setdefault(subscript, f"subscript{len(self._names)}")
        if subscript in self._known:
            return name
        self._noted.add(subscript)
        return f"({name} := {conversion})"

    @contextmanager
    def statement(self, assigning: Node | None = None) -> Iterator[None]:
        """Around a statement that evaluates all of its source, and changes only `assigning`."""
        noted: set[Node] = set()
        self._noted = noted
        try:
            yield
        finally:
            self._noted = None
        self._known = {
            each for each in self._known | noted if assigning not in (_depends_on(each) or ())
        }

    @contextmanager
    def branch(self) -> Iterator[None]:
        """Around source that may be skipped."""
        before = self._known
        yield
        self._known = before & self._known

    def forget(self) -> None:
        self._known = set()


def _depends_on(node: Node) -> list[Node] | None:
    """An element stands for its offset, which depends only on its subscripts."""
    parts = [_inputs(each) for each in (node.subscripts if isinstance(node, Element) else (node,))]
    return None if None in parts else [variable for part in parts for variable in part or ()]


def _inputs(node: Node | None) -> list[Node] | None:
    """The variables in a subscript, or None if it is more than arithmetic on plain variables."""
    if isinstance(node, Operation):
        left, right = _inputs(node.left), _inputs(node.right)
        return None if left is None or right is None else left + right
    if isinstance(node, Variable):
        return [node]
    return [] if node is None or isinstance(node, Number) else None
