"""Writes the Python source of the statements that are calls: printing, and every behaviour."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from iskra.basic import terms
from iskra.basic.shapes import Mark
from iskra.basic.tree import (
    LineNumber,
    Operand,
    Phrase,
    Setting,
    Statement,
    WholeArray,
    is_string,
    variable_of,
)
from iskra.machine import strings
from iskra.machine.behaviour import Behaviour
from iskra.machine.expressions import Expressions
from iskra.machine.statements import BEHAVIOURS
from iskra.machine.using import print_using

if TYPE_CHECKING:
    from iskra.basic.tree import Node

INLINE = ("PRINT", "HEXPRINT", "PRINTUSING")


def takes_control(keyword: str) -> bool:
    behaviour = BEHAVIOURS.get(keyword)
    return behaviour is not None and (behaviour.takes_control or behaviour.is_task)


def source(expressions: Expressions, statement: Statement, address: int) -> list[str]:
    keyword = statement.form.keyword
    pause = f"if output.pause_owed: core.pause_before({address + 1})"
    if keyword == "PRINTUSING":
        return [_print_using(expressions, statement), pause]
    if keyword in INLINE:
        return [*_printing(expressions, statement), pause]
    behaviour = BEHAVIOURS[keyword]
    calls = [
        expressions.call(behaviour.function, "core", *_arguments(expressions, behaviour, group))
        for group in _groups(statement.operands, behaviour.per)
    ]
    if behaviour.is_task:
        return [f"core.hand_over({address})", f"core.wait_for({', '.join(calls)})"]
    if behaviour.takes_control:
        return [f"core.hand_over({address})", *calls, "core.start_over()"]
    return [*calls, pause]


def _printing(expressions: Expressions, statement: Statement) -> list[str]:
    """One call for each item, so that what comes before a failing item is still printed."""
    in_hex = statement.form.keyword == "HEXPRINT"
    lines = [f"channel = {_channel(statement)}"]
    last = ""
    for role, node in statement.operands:
        if isinstance(node, Phrase) and role in ("tab", "at"):
            lines.append(f"channel.{role}({', '.join(expressions.arguments(node))})")
        elif role == "value" and in_hex:
            lines.append(f"channel.text({expressions.value(node)}.hex().upper().encode())")
        elif role == "value":
            method = "text" if is_string(node) else "number"
            lines.append(f"channel.{method}({expressions.value(node)})")
        elif role != "separator":
            continue
        elif isinstance(node, Mark) and node.text == ",":
            lines.append(
                "channel.new_line()" if in_hex else f"channel.next_zone({last == 'value'})"
            )
        last = role
    return lines + ["channel.new_line()"] * (last not in ("separator", "at"))


def _print_using(expressions: Expressions, statement: Statement) -> str:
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
    return expressions.call(print_using, _channel(statement), image, *items)


def _channel(statement: Statement) -> str:
    address = next((each.value for each in statement.each("address", Setting)), None)
    return f"output.channel({address})"


def _groups(operands: Sequence[Operand], per: str) -> list[list[Operand]]:
    groups: list[list[Operand]] = [] if per else [[]]
    for operand in operands:
        if per and operand.role == per:
            groups.append([])
        if operand.role:
            groups[-1].append(operand)
    return groups


def _arguments(expressions: Expressions, behaviour: Behaviour, group: list[Operand]) -> list[str]:
    by_role: dict[str, list[str]] = {}
    for role, node in group:
        by_role.setdefault(role, []).append(_argument(expressions, role, node))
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
        case _ if role in ("target", "following"):
            return expressions.target(node)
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
