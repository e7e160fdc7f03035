"""Statements become the bytes of the translated form."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from iskra.basic.atoms import atoms
from iskra.basic.tree import Line, LineNumber, Mark, Number, Setting, Statement, Text, Variable

if TYPE_CHECKING:
    from iskra.basic.tree import Atom

LINE_END = 0xFE
TEXT_TOKENS = {"hex": 0xE2, '"': 0xE3, "number_format": 0xE3, "'": 0xE4}


class UntranslatableError(Exception):
    """No disk shows the bytes for this, and none are invented."""


def encode_line(line: Line, indexes: Mapping[Variable, int]) -> bytes:
    body = b"".join(encode_statement(statement, indexes) for statement in line.statements)
    return _bcd(line.number, 4) + _counted(body + bytes([LINE_END]))


def encode_statement(statement: Statement, indexes: Mapping[Variable, int]) -> bytes:
    form = statement.form
    if form.verb is None:
        raise UntranslatableError
    operands = b"".join([encode_atom(atom, indexes) for atom in atoms(statement)])
    return form.verb + _counted(operands + bytes(form.trailer))


def encode_atom(atom: Atom, indexes: Mapping[Variable, int]) -> bytes:
    match atom:
        case Mark(code=bytes(code)):
            return code
        case Variable():
            return bytes([indexes[atom]])
        case Number():
            return _number(atom.text)
        case LineNumber():
            return _bcd(atom.number, 4)
        case Setting(style, value):
            return value.to_bytes(2 if style == "word" else 1)
        case Text("remark" | "rest", data):
            return data
        case Text(style, data) if style in TEXT_TOKENS:
            return bytes([TEXT_TOKENS[style]]) + _counted(data)
    raise UntranslatableError


def _number(text: str) -> bytes:
    if text.isdigit() and int(text) < 8000:
        return b"\xe8" + _bcd(int(text), 2) if int(text) < 100 else b"\xe7" + _bcd(int(text), 4)
    mantissa, _, exponent = text.partition("E")
    whole, _, fraction = mantissa.partition(".")
    digits = whole + fraction
    body = bytes([len(whole) << 4 | len(digits)]) + bytes.fromhex(digits + "0" * (len(digits) % 2))
    return b"\xe6" + body + int(exponent).to_bytes(signed=True) if exponent else b"\xe5" + body


def _bcd(number: int, digits: int) -> bytes:
    return bytes.fromhex(f"{number:0{digits}}")


def _counted(data: bytes) -> bytes:
    if len(data) > 255:
        raise UntranslatableError
    return bytes([len(data)]) + data
