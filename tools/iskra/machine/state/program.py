"""The program in memory."""

from collections.abc import Iterable
from functools import lru_cache
from typing import cast, get_args

from iskra.basic.grammar import FORMS, UNREADABLE
from iskra.basic.lister import list_statements
from iskra.basic.parser import parse_source_line, unreadable
from iskra.basic.scanner import MAX_LINE_NUMBER
from iskra.basic.tree import Line, Operand, Program, Statement, Text, TextStyle
from iskra.disk.programs import FileForm, Stored, decode_program
from iskra.errors import DiskError
from iskra.machine.state.layout import Layout
from iskra.machine.values.saved import Entry, Saved, packed

_BY_VERB = {(form.verb or b"").hex(): form for form in (*FORMS, UNREADABLE)}
_UNREAD_STYLES: dict[str, TextStyle] = {"tokens": "tokens", "rest": "rest"}


class ProgramMemory:
    """`name` is that of the file which it came from, for as long as it is just that file."""

    def __init__(self) -> None:
        self.lines: dict[int, Line] = {}
        self.name: str | None = None
        self.protected = False
        self._mistakes: set[bytes] = set()
        self._stored: Stored | None = None
        self._layout: Layout | None = None
        self._listing: str | None = None

    @property
    def tree(self) -> Program:
        return Program(tuple(line for _, line in sorted(self.lines.items())))

    @property
    def layout(self) -> Layout:
        if self._layout is None:
            stored = self._stored
            self._layout = _file_layout(stored).own_copy() if stored else Layout(self.tree)
        return self._layout

    def between(self, first: int | None, last: int | None) -> list[Line]:
        """A missing end is open."""
        highest = MAX_LINE_NUMBER if last is None else last
        return [self.lines[n] for n in sorted(self.lines) if (first or 0) <= n <= highest]

    def edit(self, remove: Iterable[int], add: Iterable[Line]) -> None:
        for number in list(remove):
            self.lines.pop(number, None)
        self.lines.update((line.number, line) for line in add)
        self.protected &= bool(self.lines)
        self.name = self._stored = self._layout = self._listing = None

    def note_mistake(self, line: Statement) -> Statement:
        """This line was found wrong as it was entered. One from a file may be a gap of ours."""
        self._mistakes.add(line.one("unread", Text).data)
        return line

    def is_mistake(self, number: int) -> bool:
        unread = self.lines[number].statements[0].each("unread", Text)
        return any(text.data in self._mistakes for text in unread)

    def note_file(self, stored: Stored, name: str | None, protected: bool) -> None:
        """This file has just been merged in."""
        self.protected |= protected
        if self.tree == decode_program(*stored):
            self.name, self._stored = name, stored

    def save(self) -> Entry:
        """A file's own bytes, or else a listing: any later release can read both."""
        entry: Entry = {"name": self.name, "protected": self.protected}
        entry["mistakes"] = sorted(map(packed, self._mistakes))
        if self._stored:
            form, pieces = self._stored
            return entry | {"form": form, "pieces": list(map(packed, pieces))}
        if self._listing is None:
            lines = self.tree.lines
            self._listing = "\n".join(f"{n.number} {spell_line(n.statements)}" for n in lines)
        return entry | {"listing": self._listing}

    def restore(self, saved: Saved) -> None:
        self.name = saved["name"].text() if saved["name"] else None
        self.protected = saved["protected"].flag()
        if saved["mistakes"]:
            self._mistakes = {each.data() for each in saved["mistakes"].each()}
        try:
            if saved["form"]:
                form = cast(FileForm, saved["form"].choice(get_args(FileForm)))
                pieces = tuple(piece.data() for piece in saved["pieces"].each())
                stored: Stored = (form, pieces)
                program, self._stored = decode_program(*stored), stored
            else:
                self._listing = saved["listing"].text()
                program, layout = _read_listing(self._listing)
                self._layout = layout.own_copy()
        except (DiskError, ValueError):
            raise saved.damage() from None
        self.lines = {line.number: line for line in program.lines}


def spell_line(statements: Iterable[Statement]) -> str:
    """As listed, but with tabs between, and with the bytes of what could not be read."""
    return "\t".join(map(_spell_statement, statements))


def read_line(text: str) -> tuple[Statement, ...]:
    """What `spell_line` wrote. Raises `ValueError`."""
    return tuple(map(_read_statement, filter(None, text.split("\t"))))


def _spell_statement(statement: Statement) -> str:
    for unread in statement.each("unread", Text):
        return f"?{(statement.form.verb or b'').hex()} {unread.style} {unread.data.hex()}"
    return list_statements([statement])


def _read_statement(text: str) -> Statement:
    if not text.startswith("?"):
        return next(iter(parse_source_line(text).statements), None) or unreadable(text)
    verb, style, data = text[1:].split(" ")
    if verb not in _BY_VERB or style not in _UNREAD_STYLES:
        raise ValueError(text)
    unread = Text(_UNREAD_STYLES[style], bytes.fromhex(data))
    return Statement(_BY_VERB[verb], (Operand("unread", unread),))


# A restart, a chain, an undo or the next playthrough lays the same program out again.
@lru_cache(maxsize=16)
def _file_layout(stored: Stored) -> Layout:
    return Layout(decode_program(*stored))


@lru_cache(maxsize=4)
def _read_listing(listing: str) -> tuple[Program, Layout]:
    rows = (row.partition(" ") for row in listing.split("\n") if row)
    lines = {int(number): read_line(text) for number, _, text in rows}
    program = Program(tuple(Line(*line) for line in sorted(lines.items())))
    return program, Layout(program)
