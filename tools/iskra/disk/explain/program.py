"""The meaning of a program's stream, in any form."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING

from iskra.basic import terms
from iskra.basic.atoms import atoms
from iskra.basic.charset import spell
from iskra.basic.grammar import UNREADABLE
from iskra.basic.lister import list_line, spell_atom
from iskra.basic.shapes import RunTime
from iskra.basic.tree import Declaration, LineNumber, Mark, Statement, Text, Variable
from iskra.disk import slottext
from iskra.disk.decoder import Variables, split_statements
from iskra.disk.encoder import UntranslatableError, encode_atom
from iskra.disk.explain.meaning import NOT_DECODED, Kind, Meaning, cut, explain_all, unexplained
from iskra.disk.geometry import word
from iskra.disk.programs import FileForm
from iskra.disk.slotfile import slot_lines
from iskra.disk.textform import NEW_LINE
from iskra.disk.translated import LINE_HEAD, PIECE, read_stream
from iskra.disk.variables import shape_owners
from iskra.errors import DiskError
from iskra.messages import Message, joined

if TYPE_CHECKING:
    from iskra.basic.tree import Atom

    _Spelling = Callable[[Atom], tuple[bytes, "_Token"]]

_Token = tuple[int, Kind, str]
_RUN_TIME = Message("filled at run time")
_END = Message("end")
_TEXT_LINE = re.compile(rb"(\0*)( *\d{1,4}(?!\d)|)([^%b]*)%b" % (NEW_LINE, NEW_LINE))


def explain_pieces(form: FileForm, stream: bytes) -> list[list[Meaning]]:
    meanings = {"text": _text, "translated": _translated, "slot": _slot}[form](stream)
    return cut(explain_all(stream, meanings, Message("After the last line")), PIECE)


def _text(stream: bytes) -> Iterator[Meaning]:
    start = 0
    while match := _TEXT_LINE.match(stream, start):
        gap, digits, text = match.groups()
        part, number = spell(digits + text), int(digits) if digits else None
        yield from unexplained(gap, "")
        yield Meaning(len(digits), "line", _line(number), part, number)
        yield Meaning(len(text), "text", spell(text), part, number)
        yield Meaning(1, "structure", _END, part, number)
        start = match.end()


def _translated(stream: bytes) -> Iterator[Meaning]:
    variables, done, lines, damage = read_stream(stream)
    yield from _tables(stream, variables)
    indexes = {each.variable: n & 0xFF for n, each in enumerate(variables) if each}
    spelling = cache(partial(_spelling, indexes))  # a program has few different atoms
    for line, start, end in lines:
        yield from unexplained(stream[done:start], Message("Before a line"))
        number, body = line.number, stream[start + LINE_HEAD : end - 1]
        tokens: list[_Token] = [(2, "line", _line(number)), _length(len(body) + 1)]
        for statement, (first, middle, last) in zip(
            line.statements, split_statements(body), strict=True
        ):
            tokens += _statement(statement, body[first:last], middle - first, spelling)
        tokens.append((1, "structure", _END))
        part = list_line(line)
        yield from [Meaning(size, kind, label, part, number) for size, kind, label in tokens]
        done = end
    if damage:
        raise DiskError(damage)


def _slot(stream: bytes) -> Iterator[Meaning]:
    for line in slot_lines(stream):
        tokens: list[_Token] = [(2, "line", _line(line.number)), _length(line.size - LINE_HEAD)]
        try:
            part = slottext.line_text(line)
        except DiskError as error:
            part = error.message
            tokens.append((line.size - LINE_HEAD - 1, "raw", NOT_DECODED))
        else:
            for verb, data in line.statements:
                tokens += [(1, "keyword", slottext.KEYWORDS[verb] or "LET"), _length(len(data))]
                tokens += [(n, kind, text.strip()) for n, kind, text in slottext.words(verb, data)]
        tokens.append((1, "structure", _END))
        yield from [Meaning(size, kind, label, part, line.number) for size, kind, label in tokens]


def _tables(stream: bytes, variables: Variables) -> Iterator[Meaning]:
    for label in (
        Message("shapes: %(size)s bytes", size=word(stream, 0)),
        Message("variables: %(size)s bytes", size=word(stream, 2)),
        Message("COM variables: %(size)s bytes", size=word(stream, 4)),
    ):
        yield Meaning(2, "structure", label, Message("The sizes of the variable tables"))
    for owner in shape_owners(stream):
        shape = _sized(None if owner is None else variables[owner])
        yield Meaning(
            8, "variable", shape, Message("The table of shapes: arrays and string lengths")
        )
    for index, declaration in reversed(list(enumerate(variables))):
        label = (
            Message(
                "%(index)s is %(variable)s",
                index=format(index, "02X"),
                variable=declaration.variable,
            )
            if declaration
            else Message("damaged")
        )
        yield Meaning(
            4, "variable", label, Message("The variable table: code names a variable by number")
        )


def _sized(declaration: Declaration | None) -> str:
    if declaration is None:
        return Message("of no variable")
    return declaration.variable.name + declaration.sizes


def _line(number: object) -> Message:
    return Message("line %(number)s", number=number)


@cache
def _length(count: int) -> _Token:
    return 1, "structure", Message("length %(count)s", count=count)


def _statement(statement: Statement, data: bytes, head: int, spelling: _Spelling) -> list[_Token]:
    form = statement.form
    if form is UNREADABLE:
        return [(len(data), "raw", NOT_DECODED)]
    operands = data[head:]
    tokens = _operands(statement, operands, spelling) or [(len(operands), "raw", NOT_DECODED)]
    return [(head - 1, "keyword", form.keyword), _length(len(operands)), *tokens]


def _operands(statement: Statement, data: bytes, spelling: _Spelling) -> list[_Token]:
    """Empty unless the atoms, encoded again, give the very bytes that are on the disk."""
    tokens: list[_Token] = []
    start = 0
    for atom in atoms(statement):
        try:
            code, token = spelling(atom)
        except UntranslatableError:
            return []
        if not (data.startswith(code, start) or isinstance(atom, RunTime | Variable)):
            return []
        start += len(code)
        if code:
            tokens.append(token)
        elif tokens and tokens[-1][1] != "structure":
            # Punctuation that the form leaves out reads best beside what it follows.
            size, kind, label = tokens.pop()
            sign = spell_atom(atom)
            label = joined("", [label, sign]) if isinstance(label, Message) else label + sign
            tokens.append((size, kind, label))
    tokens.append((statement.form.trailer, "structure", _RUN_TIME))
    return tokens if start + statement.form.trailer == len(data) else []


def _spelling(indexes: Mapping[Variable, int], atom: Atom) -> tuple[bytes, _Token]:
    code = b"" if atom is terms.UNPROVEN else encode_atom(atom, indexes)
    return code, (len(code), *_describe(atom))


def _describe(atom: Atom) -> tuple[Kind, str]:
    text = spell_atom(atom).strip()
    match atom:
        case RunTime():
            return "structure", _RUN_TIME
        case Mark() if not text:
            return "structure", Message("whole array") if atom is terms.WHOLE else Message("prefix")
        case Mark():
            return "keyword" if any(map(str.isalpha, text)) else "sign", text
        case Variable():
            return "variable", text
        case LineNumber():
            return "line", _line(text)
        case Text():
            return "text" if atom.style in ("remark", "rest") else "string", text
    return "number", text
