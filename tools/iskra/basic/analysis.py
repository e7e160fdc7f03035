"""Facts about a program that can be had without running it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from iskra.basic import charset
from iskra.basic.tree import (
    Declaration,
    Element,
    LineNumber,
    Operation,
    Phrase,
    Program,
    Statement,
    Text,
    Trait,
    Variable,
    WholeArray,
)

if TYPE_CHECKING:
    from iskra.basic.tree import Node

UNDECLARED_SIZE = 10


def nodes(root: Node) -> list[Node]:
    """Every node of a statement or an expression, in source order, each before its own parts."""
    found: list[Node] = []
    _gather(root, found)
    return found


def _gather(node: Node, found: list[Node]) -> None:
    found.append(node)
    if type(node) is Phrase:
        for _, operand in node.operands:
            _gather(operand, found)
    elif type(node) is Operation:
        if node.left:
            _gather(node.left, found)
        _gather(node.right, found)
    elif type(node) is Element:
        found.append(node.array)
        for subscript in node.subscripts:
            _gather(subscript, found)
    elif type(node) is WholeArray or type(node) is Declaration:
        found.append(node[0])


def variables_of(program: Program) -> dict[Variable, Declaration]:
    """Every variable in order of first appearance, with its declared or its implied size."""
    seen: dict[Variable, None] = {}
    declared: dict[Variable, Declaration] = {}
    ranks: dict[Variable, int] = {}
    matrices: list[Variable] = []
    for _, statement in program.statements():
        for node in nodes(statement):
            if type(node) is Variable:
                seen[node] = None
            elif type(node) is Element:
                ranks.setdefault(node.array, len(node.subscripts))
            elif type(node) is Declaration:
                declared.setdefault(node.variable, node)
        if "matrix" in statement:
            matrices += statement.each("matrix", Variable) + statement.each("source", Variable)
            for matrix, rank in _resized(statement):
                ranks.setdefault(matrix, rank)
    for matrix in matrices:  # an array that only whole-matrix statements name is a matrix
        ranks.setdefault(matrix, 2)
    return {
        variable: declared.get(variable) or undeclared(variable, ranks.get(variable, 1))
        for variable in seen
    }


def undeclared(variable: Variable, rank: int = 1) -> Declaration:
    return Declaration(variable, (UNDECLARED_SIZE,) * rank if variable.is_array else ())


def _resized(statement: Statement) -> list[tuple[Variable, int]]:
    """The arrays that a MAT statement gives a new shape, each with its number of sizes."""
    ranks: dict[Variable, int] = {}
    for role, value in statement.operands:
        if role == "matrix" and isinstance(value, Variable):
            matrix = value
            ranks[matrix] = 0
        elif role == "size":
            ranks[matrix] += 1
    return [(matrix, rank) for matrix, rank in ranks.items() if rank]


def declared_variables(program: Program) -> set[Variable]:
    """Those that a DIM or a COM names."""
    return {
        declaration.variable
        for _, statement in program.statements()
        if Trait.DECLARES in statement.form.traits
        for declaration in statement.each("declaration", Declaration)
    }


def common_variables(program: Program) -> list[Variable]:
    return [
        declaration.variable
        for _, statement in program.statements()
        if statement.form.keyword == "COM"
        for declaration in statement.each("declaration", Declaration)
    ]


def jumps_of(statement: Statement) -> list[int]:
    return [
        value.number
        for _, value in statement.operands
        if isinstance(value, LineNumber) and value.is_jump
    ]


def missing_jumps(program: Program) -> list[tuple[int, int]]:
    """Each (line, target) whose target is not in the program."""
    numbers = {line.number for line in program.lines}
    return [
        (number, target)
        for number, statement in program.statements()
        for target in jumps_of(statement)
        if target not in numbers
    ]


def unread_statements(program: Program) -> list[tuple[int, Statement]]:
    """The statements of a disk's program that could not be decoded or parsed, with their lines."""
    return [(number, each) for number, each in program.statements() if "unread" in each]


def text_value(text: Text) -> bytes:
    """The bytes of a string constant when it is used."""
    return text.data.translate(charset.LOWER_CASE) if text.style == "'" else text.data


def strings_of(program: Program) -> list[tuple[int, str]]:
    """Each quoted string and print image as the screen shows it, with the number of its line."""
    return [(number, _glyphs(text)) for number, text in _texts(program)]


def shown_strings_of(program: Program) -> list[tuple[int, str]]:
    """Those of `strings_of` that can reach the screen: not one that is only compared or sought."""
    hidden = {
        id(node)
        for _, statement in program.statements()
        for part in nodes(statement)
        for node in _tested(part)
    }
    return [(number, _glyphs(text)) for number, text in _texts(program) if id(text) not in hidden]


def remarks_of(program: Program) -> list[tuple[int, str]]:
    """Each remark's text as the screen shows it, with the number of its line."""
    return [
        (number, _glyphs(text))
        for number, statement in program.statements()
        for text in statement.each("remark", Text)
    ]


def _tested(node: Node) -> list[Node | None]:
    if isinstance(node, Operation):  # only a relation takes strings
        return [node.left, node.right]
    if isinstance(node, Phrase) and "relation" in node:
        return [operand for _, operand in node.operands]
    return []


def _texts(program: Program) -> Iterator[tuple[int, Text]]:
    for number, statement in program.statements():
        if "unread" not in statement:
            for node in nodes(statement):
                if isinstance(node, Text) and node.style in ('"', "'", "rest"):
                    yield number, node


def _glyphs(text: Text) -> str:
    return charset.glyphs(text_value(text))


def lines_with_code(program: Program) -> frozenset[int]:
    """The lines that do something when they are reached."""
    return frozenset(
        number for number, each in program.statements() if Trait.INERT not in each.form.traits
    )
