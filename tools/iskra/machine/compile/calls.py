"""Writes the Python source of the statements that are calls: printing, and every behaviour."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from iskra.basic import terms
from iskra.basic.tree import (
    Form,
    LineNumber,
    Mark,
    Operand,
    Phrase,
    Setting,
    Statement,
    Trait,
    WholeArray,
    is_string,
    variable_of,
)
from iskra.machine.compile.builder import Builder
from iskra.machine.compile.expressions import Expressions
from iskra.machine.statements import behaviour_of
from iskra.machine.statements.behaviour import Behaviour
from iskra.machine.statements.printing import print_using
from iskra.machine.values import strings

if TYPE_CHECKING:
    from iskra.basic.tree import Node


def is_call(form: Form) -> bool:
    return form.keyword in _PRINTING or behaviour_of(form) is not None


def write(code: Builder, expressions: Expressions, statement: Statement) -> None:
    _PRINTING.get(statement.form.keyword, _behaviour)(code, expressions, statement)
    code.add(f"if clock.pause_owed: state.pause_before({code.address + 1})")


def _behaviour(code: Builder, expressions: Expressions, statement: Statement) -> None:
    behaviour, traits = behaviour_of(statement.form), statement.form.traits
    assert behaviour
    common, *parts = (
        _arguments(expressions, behaviour, group)
        for group in _groups(statement.operands, behaviour.per)
    )
    common += ["evaluate=evaluate"] * behaviour.evaluates
    if Trait.WAITS in traits:
        listed = ", ".join(f"dict({', '.join(part)})" for part in parts)
        common += [f"parts=[{listed}]"] * bool(parts)
        code.add(
            f"progress = state.begin({code.address})",
            code.scope.call(behaviour.function, "state", "progress", *common),
            "state.progress = None",
        )
        return
    code.add(f"state.address = {code.address}")
    if parts and common:
        code.add(f"common = dict({', '.join(common)})")  # so that they are evaluated once
        common = ["**common"]
    code.add(
        *(code.scope.call(behaviour.function, "state", *part, *common) for part in parts or [[]])
    )


def _print(code: Builder, expressions: Expressions, statement: Statement) -> None:
    """One call for each item, so that what comes before a failing item is still printed."""
    in_hex = statement.form.keyword == "HEXPRINT"
    code.add(f"channel = {_channel(expressions, statement)}")
    last = ""
    for role, node in statement.operands:
        if isinstance(node, Phrase) and role in ("tab", "at"):
            code.add(f"channel.{role}({', '.join(expressions.arguments(node))})")
        elif role == "value" and in_hex:
            code.add(f"channel.text({expressions.value(node)}.hex().upper().encode())")
        elif role == "value":
            method = "text" if is_string(node) else "number"
            code.add(f"channel.{method}({expressions.value(node)})")
        elif role != "separator":
            continue
        elif isinstance(node, Mark) and node.text == ",":
            code.add("channel.new_line()" if in_hex else f"channel.next_zone({last == 'value'})")
        last = role
    if last not in ("separator", "at"):
        code.add("channel.new_line()")


def _print_using(code: Builder, expressions: Expressions, statement: Statement) -> None:
    if "jump" in statement:
        line = statement.one("jump", LineNumber).number
        image = expressions.constant(expressions.layout.image(line))
    else:
        image = expressions.value(statement["image"])
    items = [
        _argument(expressions, role, node)
        for role, node in statement.operands
        if role in ("separator", "value")
    ]
    code.add(expressions.call(print_using, _channel(expressions, statement), image, *items))


_PRINTING: dict[str, Callable[[Builder, Expressions, Statement], None]] = {
    "PRINT": _print,
    "HEXPRINT": _print,
    "PRINTUSING": _print_using,
}


def _channel(expressions: Expressions, statement: Statement) -> str:
    if slot := statement.get("slot"):
        return (
            f"devices.printing(devices.drives.slot(dict(slot={expressions.value(slot)})).address)"
        )
    address = statement.get("address")
    return f"devices.printing({_argument(expressions, 'address', address) if address else ''})"


def _groups(operands: Sequence[Operand], per: str) -> list[list[Operand]]:
    groups: list[list[Operand]] = [[]]
    for operand in operands:
        if per and operand.role == per:
            groups.append([])
        if operand.role and not (isinstance(operand.value, Mark) and not operand.value.text):
            groups[-1].append(operand)
    return groups


def _arguments(expressions: Expressions, behaviour: Behaviour, group: list[Operand]) -> list[str]:
    by_role: dict[str, list[str]] = {}
    for role, node in group:
        if role in behaviour.arrays:
            source = expressions.reference(node)
        elif role in behaviour.places:
            source = (
                expressions.target(node)
                if variable_of(node)
                else f"lambda: {expressions.value(node)}"
            )
        else:
            source = _argument(expressions, role, node)
        by_role.setdefault(role, []).append("lambda: " * (role in behaviour.deferred) + source)
    return [
        f"{role}=[{', '.join(sources)}]" if role in behaviour.lists else f"{role}={sources[0]}"
        for role, sources in by_role.items()
    ]


def _argument(expressions: Expressions, role: str, node: Node) -> str:
    variable = variable_of(node)
    match node:
        case Mark():
            return expressions.constant(node.text)
        case LineNumber():
            return str(node.number)
        case Setting():
            return str(node.value)
        case _ if role.endswith("address"):
            return expressions.call(strings.first_byte, expressions.value(node))
        case _ if role == "variable":
            return expressions.constant(variable)
        case WholeArray(array) if role == "item":
            return expressions.value(array)
        case _ if role == "item" and variable and variable.is_integer:
            return f"int({expressions.value(node)})"
        # What is searched for loses its trailing spaces, unless STR( says how long it is.
        case Phrase(terms.SUBSTRING) if role == "sought":
            return expressions.value(node)
        case _ if role == "sought" and variable:
            return expressions.call(strings.trimmed, expressions.value(node))
    return expressions.value(node)
