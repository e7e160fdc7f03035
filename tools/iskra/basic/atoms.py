"""Flattens a tree into its atoms, in the order that both the listing and the disk keep them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from iskra.basic import terms
from iskra.basic.tree import Declaration, Element, Mark, Operation, Phrase, Statement, WholeArray

if TYPE_CHECKING:
    from iskra.basic.tree import Atom, Node


def atoms(statement: Statement) -> list[Atom]:
    """The atoms that follow the statement's keyword."""
    found: list[Atom] = []
    for operand in statement.operands:
        _flatten(operand.value, found)
    return found


def _flatten(node: Node, found: list[Atom]) -> None:
    match node:
        case Operation(operator, left, right):
            if left:
                _flatten(left, found)
            found.append(operator)
            _flatten(right, found)
        case Phrase(form):
            found.append(Mark(form.listed, (form.verb or b"").hex()))
            found += atoms(node)
        case Element(array, subscripts):
            found += (array, terms.open_)
            for subscript in subscripts:
                _flatten(subscript, found)
                found.append(terms.COMMA)
            found[-1] = terms.CLOSE
        case WholeArray(array):
            found += (terms.WHOLE, array, terms.NO_SUBSCRIPTS)
        case Declaration(variable):
            # On the disk, sizes are in the variable table instead.
            found += (variable, Mark(node.sizes, ""))
        case _:
            found.append(node)
