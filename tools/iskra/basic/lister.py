"""Lists a program as the machine does, in text that assembles back to the same program."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from iskra.basic.atoms import atoms
from iskra.basic.charset import spell
from iskra.basic.tree import (
    Line,
    LineNumber,
    Mark,
    Number,
    Program,
    Setting,
    Statement,
    Text,
    Variable,
)

if TYPE_CHECKING:
    from iskra.basic.tree import Atom


def list_program(program: Program) -> str:
    return "".join(list_line(line) + "\n" for line in program.lines)


def list_line(line: Line, *, tight: bool = False) -> str:
    return f"{line.number}{'' if tight else ' '}{list_statements(line.statements, tight=tight)}"


def list_statements(statements: Iterable[Statement], *, tight: bool = False) -> str:
    """With `tight`, keywords lose their spaces, for a line that would not fit otherwise."""
    return ":".join(
        (each.form.spelling if tight and "unchecked" not in each else each.form.listed)
        + "".join(map(spell_atom, atoms(each)))
        for each in statements
    )


def spell_atom(atom: Atom) -> str:
    match atom:
        case Mark() | Number():
            return atom.text
        case Variable():
            return atom.name
        case LineNumber():
            return str(atom.number)
        case Setting("hex", value):
            return f"{value:02X}"
        case Setting("hex_digit", value):
            return f"{value:X}"
        case Setting("character", value):
            return chr(value)
        case Setting():
            return str(atom.value)
    return _text(atom)


def _text(text: Text) -> str:
    if text.style == "hex":
        return f"HEX({text.data.hex().upper()})"
    if text.style == "tokens":
        return spell(text.data, escaping=text.data)
    if text.style in ('"', "'"):
        return text.style + spell(text.data, escaping=text.style.encode()) + text.style
    if text.style == "unchecked":
        spelt = _unchecked(text.data)
    else:
        spelt = spell(text.data, escaping=b":" if text.style == "remark" else b"")
    # Editors drop a space at the end of a line, and so does the reader of sources.
    return spelt[:-1] + "{20}" if spelt.endswith(" ") else spelt


def _unchecked(data: bytes) -> str:
    """Operands with no grammar run to the next colon outside quotes, so none may end them early."""
    pieces = data.split(b'"')
    if len(pieces) % 2:
        spelt = '"'.join(spell(each, b"" if n % 2 else b":") for n, each in enumerate(pieces))
    else:
        spelt = spell(data, escaping=b'":')
    return spell(data[:1], data[:1]) + spelt[1:] if spelt[:1] in (" ", "=") else spelt
