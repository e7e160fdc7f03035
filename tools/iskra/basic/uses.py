"""What one statement does with the variables and the lines that it names, by the grammar."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from iskra.basic import terms
from iskra.basic.tree import (
    Declaration,
    Element,
    LineNumber,
    LineUse,
    Mark,
    Operation,
    Phrase,
    Setting,
    Statement,
    Trait,
    Use,
    Variable,
    WholeArray,
)

if TYPE_CHECKING:
    from iskra.basic.tree import Node


class Names:
    """The global variables of a statement, each with its use, and the functions that it calls."""

    def __init__(self, statement: Statement) -> None:
        self.variables: list[tuple[Variable, Use]] = []
        self.functions: list[str] = []
        self._parameter = parameter_of(statement)
        uses = statement.form.uses
        for role, node in statement.operands:
            if role in uses:
                self._visit(node, uses[role])

    def _visit(self, node: Node, use: Use) -> None:
        """Subscripts, the positions in `STR(` and the parts of an expression are only read."""
        if type(node) is Variable:
            if node != self._parameter:
                self.variables.append((node, use))
        elif type(node) is Operation:
            if node.left:
                self._visit(node.left, "read")
            self._visit(node.right, "read")
        elif type(node) is Element:
            self.variables.append((node.array, use))
            for subscript in node.subscripts:
                self._visit(subscript, "read")
        elif type(node) is Phrase:
            if node.form is terms.USER_FUNCTION:
                self.functions.append(function_name(node))
            for role, operand in node.operands:
                is_passed_on = role == "field" and node.form is terms.SUBSTRING
                self._visit(operand, use if is_passed_on else "read")
        elif type(node) is WholeArray or type(node) is Declaration:
            self.variables.append((node[0], use))


def parameter_of(statement: Statement) -> Node | None:
    """The variable that is local to a `DEFFN`."""
    if "parameter" not in statement.form.uses.values():
        return None
    uses = statement.form.uses
    return next((node for role, node in statement.operands if uses.get(role) == "parameter"), None)


def function_name(phrase: Phrase) -> str:
    """The `X` of `FNX(` or of `DEFFN X`."""
    return chr(phrase.one("name", Setting).value)


def called_label(statement: Statement) -> int | None:
    """The `n` of `GOSUB'n`."""
    label = statement.get("label") if Trait.OPENS in statement.form.traits else None
    return label.value if isinstance(label, Setting) else None


def line_numbers(statement: Statement) -> list[tuple[int, str, LineUse | None]]:
    """Each line number, its role, and its use: None if it refers to no line of this program."""
    return [
        (node.number, role, _line_use(statement, role))
        for role, node in statement.operands
        if type(node) is LineNumber
    ]


def _line_use(statement: Statement, role: str) -> LineUse | None:
    # Control comes back after ON ... GOSUB, and after ON ERROR's GOSUB or THEN.
    if any(how.text != "GOTO" for how in statement.each("how", Mark)):
        return "call"
    use = statement.form.uses[role]
    return None if use == "foreign" else cast(LineUse, use)


def calls_subroutine(statement: Statement) -> bool:
    """Whether a `RETURN` can come back to it."""
    return called_label(statement) is not None or any(
        use == "call" for _, _, use in line_numbers(statement)
    )
