"""Gives a source's lines new numbers, and changes nothing else in its bytes."""

import codecs
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from iskra.basic.analysis import nodes
from iskra.basic.parser import parse_source_line
from iskra.basic.scanner import MAX_LINE_NUMBER
from iskra.basic.source import Source, read_source
from iskra.basic.textfile import encoding_of
from iskra.basic.tree import Operation, Statement, Text, Trait, variable_of
from iskra.basic.uses import line_numbers
from iskra.errors import IskraError, SourceError

_DIGIT = re.compile("[0-9]")


class Renumbered(NamedTuple):
    """`moved` gives each line's new number by its old one."""

    data: bytes
    text: str
    moved: dict[int, int]
    notices: tuple[str, ...]


def renumber(
    data: bytes, file: str, start: int = 10, step: int = 10, encoding: str | None = None
) -> Renumbered:
    source = read_source(data, file, encoding)
    moved = {line.number: start + n * step for n, line in enumerate(source.program.lines)}
    if start < 0 or step < 1 or max(moved.values()) > MAX_LINE_NUMBER:
        raise IskraError(
            f"{file}: its {len(moved)} lines cannot be numbered from {start} in steps of {step}; "
            f"numbers rise, from 0 to {MAX_LINE_NUMBER}"
        )
    codec = _exact_codec(data, encoding_of(data, encoding))
    old = data.decode(codec)
    if old.encode(codec) != data:
        raise IskraError(f"{file}: its bytes would not stay the same in {codec}; save it as UTF-8")
    # Reading a source tidies much, but keeps each digit, so the n-th is the same in both.
    digits = [found.start() for found in _DIGIT.finditer(old)]
    pieces: list[str] = []
    done = 0
    for first, last, number in _changes(source, moved):
        pieces += (old[done : digits[first]], str(number))
        done = digits[last] + 1
    new = "".join([*pieces, old[done:]]).encode(codec)
    result = read_source(new, file, encoding)  # longer numbers can make a line too long
    if len(result.missing_jumps) < len(source.missing_jumps):
        raise SourceError(
            jump._replace(message=f"{jump.message}, and the new numbers could give it one")
            for jump in source.missing_jumps
        )
    notices = (
        *map(str, result.missing_jumps),
        *_overlay_notices(source),
        *_error_line_notices(source, moved),
    )
    return Renumbered(new, result.text, moved, notices)


def _exact_codec(data: bytes, encoding: str) -> str:
    """One that keeps the byte order, and treats its mark as a character."""
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return name + ("-le" if data.startswith(codecs.BOM_UTF16_LE) else "-be")
    return name


def _changes(source: Source, moved: dict[int, int]) -> Iterator[tuple[int, int, int]]:
    """Each number that changes: which digits of the file are its first and last, and its value."""
    before = 0
    for row in source.text.split("\n"):
        line = parse_source_line(row)
        references = (
            _following(statement, role, number, moved) if use else number
            for statement in line.statements
            for number, role, use in line_numbers(statement)
        )
        for token in line.tokens:
            if token.kind in ("label", "jump", "bound") and isinstance(token.value, int):
                number = moved[token.value] if token.kind == "label" else next(references)
                if number != token.value:
                    first, end = (len(_DIGIT.findall(row, 0, each)) for each in token[:2])
                    yield before + first, before + end - 1, number
        before += len(_DIGIT.findall(row))


def _following(statement: Statement, role: str, number: int, moved: dict[int, int]) -> int:
    """The ends of a range need not be lines, and go on covering the same ones."""
    if number in moved or role not in ("first", "last") or _loads(statement):
        return moved.get(number, number)
    old = list(moved)
    if role == "first":
        place = bisect_left(old, number)
        return moved[old[place]] if place < len(old) else max(number, moved[old[-1]] + 1)
    place = bisect_right(old, number)
    if place == len(old):
        return max(number, moved[old[-1]])
    return moved[old[place - 1]] if place else min(number, max(moved[old[0]] - 1, 0))


def _loads(statement: Statement) -> bool:
    return (Trait.JUMPS | Trait.DISK) in statement.form.traits and "jump" not in statement


def _overlay_notices(source: Source) -> Iterator[str]:
    for number, statement in source.program.statements():
        if line_numbers(statement) and (_loads(statement) or statement.form.keyword == "LOAD"):
            yield (
                f"{source.file}:{source.rows[number]}: {statement.form.keyword} brings in lines "
                "from elsewhere, which keep their numbers; check that they still fit"
            )


def _error_line_notices(source: Source, moved: dict[int, int]) -> Iterator[str]:
    """ON ERROR gives a failed line's number as text, so a program may hold one as text too."""
    if all(old == new for old, new in moved.items()):
        return
    statements = list(source.program.statements())
    holders = {
        variable_of(target)
        for _, statement in statements
        if statement.form.keyword == "ON ERROR"
        for target in statement.all("target")[1:]
    }
    for number, statement in statements:
        place = f"{source.file}:{source.rows[number]}"
        for node in nodes(statement):
            if not (isinstance(node, Operation) and node.left):
                continue
            for side, other in ((node.left, node.right), (node.right, node.left)):
                if (holder := variable_of(side)) in holders:
                    text = other.data if isinstance(other, Text) else b""
                    if advice := _advice_on(text, moved):
                        yield f"{place}: {holder} has ON ERROR's line number, and {advice}"
        is_conversion = statement.form.keyword == "CONVERT"
        if is_conversion and (holder := variable_of(statement.operands[0].value)) in holders:
            yield f"{place}: {holder} has ON ERROR's line number; check what is done with it"


def _advice_on(compared: bytes, moved: dict[int, int]) -> str | None:
    if not (len(compared) == 4 and compared.isdigit() and int(compared) in moved):
        return "is compared here; check that the comparison still holds"
    old, new = int(compared), moved[int(compared)]
    return None if old == new else f'is compared with "{old:04}"; change that to "{new:04}"'
