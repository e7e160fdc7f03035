"""One line of text becomes statements."""

from collections.abc import Container, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from iskra.basic import charset
from iskra.basic.diagnosis import diagnose
from iskra.basic.grammar import ASSIGN, FORMS, UNREADABLE
from iskra.basic.lister import list_statements
from iskra.basic.scanner import LineError, Scanner, Token
from iskra.basic.tree import Form, Line, Mark, Operand, Statement, Text, Trait
from iskra.messages import Grouped, Message

MAX_LINE = 253
# Spaces and escapes make a source line longer than the machine's, but not without bound.
MAX_SOURCE_LINE = 2000

_COLON = Mark(":", "")
_FORMS_BY_INITIAL: dict[str, list[Form]] = {}
for _form in sorted(FORMS, key=lambda form: -len(form.spelling)):
    _FORMS_BY_INITIAL.setdefault(_form.spelling[:1], []).append(_form)


class ParsedLine(NamedTuple):
    """What was made of a line. With an `error`, the other fields hold what came before it."""

    number: int | None
    statements: tuple[Statement, ...]
    tokens: list[Token]
    error: LineError | None = None
    used_dialect: bool = False  # whether it has any of the slot dialect's spellings, names apart
    key_codes: tuple[str, ...] = ()  # the numbers that its `KEYIN`s set, in the slot dialect


def parse_line(
    text: str, renames: Mapping[str, str] | None = None, lenient: Container[str] = ()
) -> ParsedLine:
    """Parse a line, numbered or not. `renames` switches the slot dialect on.

    A statement whose keyword is in `lenient` keeps operands that do not parse, unchecked.
    """
    if len(text) > MAX_SOURCE_LINE:
        message = Message(
            "this line has %(length)s characters, and the machine takes %(most)s, or "
            "%(max_source_line)s with spaces; split it",
            length=len(text),
            most=MAX_LINE,
            max_source_line=Grouped(MAX_SOURCE_LINE),
        )
        return ParsedLine(None, (), [], LineError(MAX_LINE, message))
    scanner = Scanner(text, renames)
    number, statements, error = None, [], None
    try:
        number = scanner.line_label()
        while scanner.peek():
            if scanner.peek() == "%":
                scanner.image_end = _image_end(scanner)
            if not scanner.take(_COLON):
                statements.append(_statement(scanner, lenient))
        if len(text) > MAX_LINE:
            _check_length(number, statements)
    except LineError as fault:
        error = fault
    dialect = scanner.used_dialect, tuple(scanner.key_codes)
    return ParsedLine(number, tuple(statements), scanner.tokens, error, *dialect)


@lru_cache(maxsize=4096)  # a source is read, and then each of its lines is highlighted
def parse_source_line(text: str) -> ParsedLine:
    """Parse a line in either dialect, leaving its names as they are."""
    return parse_line(text, {})


def unreadable(text: str) -> Statement:
    """What is stored for a numbered line of the machine's own characters that does not parse."""
    data = charset.to_bytes(text.lstrip("0123456789 "))
    return Statement(UNREADABLE, (Operand("unread", Text("rest", data)),))


def as_far_as_readable(line: Line) -> Line:
    """A line with a mistake is stored whole, yet the statements before the mistake do run."""
    if [statement.form for statement in line.statements] != [UNREADABLE]:
        return line
    text = "0 " + charset.spell(line.statements[0].one("unread", Text).data)
    parsed = parse_line(text)
    colons = [token.end for token in parsed.tokens if text[token.start : token.end] == ":"]
    if not (parsed.error and parsed.statements and colons):
        return line
    rest = Operand("unread", Text("rest", charset.to_bytes(text[colons[-1] :].lstrip())))
    return Line(line.number, (*parsed.statements, Statement(UNREADABLE, (rest,))))


def _image_end(scanner: Scanner) -> int:
    """A colon ends a % image only where statements follow, so that other colons stay text."""
    for place in range(scanner.offset(), len(scanner.text)):
        if scanner.text[place] == ":":
            rest, found = Scanner(scanner.text[place:], scanner.renames), []
            with suppress(LineError):
                while rest.peek():
                    if not rest.take(_COLON):
                        found.append(_statement(rest))
                if any(Trait.INERT not in s.form.traits and "unchecked" not in s for s in found):
                    return place
    return len(scanner.text)


def _statement(scanner: Scanner, lenient: Container[str] = ()) -> Statement:
    start = scanner.position
    scanner.furthest, scanner.expected = start, []
    forms = [
        form
        for form in _FORMS_BY_INITIAL.get(scanner.peek(), ())
        if scanner.packed.startswith(form.spelling, start)
    ] or [ASSIGN]
    # No name has two letters, so the longest keyword that fits is the one that was meant.
    for form in forms:
        if form.spelling == forms[0].spelling:
            scanner.position = start
            kind = "comment" if form.keyword == "REM" else "keyword"
            scanner.advance(start + len(form.spelling), kind)
            statement = scanner.phrase(form)
            if statement and scanner.peek() in ("", ":"):
                return statement
            if statement:
                scanner.missed("end")
    error = diagnose(scanner, start, forms[0])
    if forms[0].keyword in lenient:
        scanner.position = start + len(forms[0].spelling)
        if operands := scanner.unchecked():
            return Statement(forms[0], (Operand("unchecked", operands),))
    raise error


def _check_length(number: int | None, statements: list[Statement]) -> None:
    tight = list_statements(statements, tight=True)
    length = len(str(number)) + len(charset.to_bytes(tight))
    if length > MAX_LINE:
        message = Message(
            "this line has %(length)s characters, and the machine takes %(most)s; split it",
            length=length,
            most=MAX_LINE,
        )
        raise LineError(MAX_LINE, message)
