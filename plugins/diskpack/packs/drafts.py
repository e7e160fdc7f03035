"""Changes a gloss or notes file by whole lines, and keeps all else that its author wrote."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from diskpack.common.faults import PublishError
from diskpack.common.yamltext import Value, exact_encoding, read_yaml
from diskpack.packs.folder import Companion

# Blank lines, and what people and editors close a file with.
_AFTER_THE_ENTRIES = re.compile(r"(---|\.\.\.)?\s*\x1a?")


@dataclass(frozen=True)
class Update:
    data: bytes
    summary: str


class Draft:
    """Rows count from 0, and keep their numbers whatever is inserted."""

    def __init__(self, file: Companion, stale_comment: str) -> None:
        data = file.data or b""
        self.document = read_yaml(data, file.name)
        self.margin = next((indent_of(key) for key, _ in self.document.pairs()), "")
        self._encoding = exact_encoding(data)
        text = data.decode(self._encoding)
        self._mark = "\ufeff" * text.startswith("\ufeff")
        text = text.removeprefix(self._mark)
        self.rows = [] if text.strip() == "{}" else text.splitlines(keepends=True)
        self._line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"
        self._stale_comment = stale_comment
        self._inserted: dict[int, list[str]] = defaultdict(list)

    def end_of_entries(self, row: int | None = None) -> int:
        """Where to add to the entries that stand above this row, or else to the last ones."""
        end = len(self.rows) if row is None else row
        while end and _AFTER_THE_ENTRIES.fullmatch(self.rows[end - 1]):
            end -= 1
        return end

    def insert(self, row: int, lines: Iterable[str], indent: str = "") -> None:
        self._inserted[row] += [(indent + line).rstrip() + self._line_end for line in lines]

    def mark_stale(self, key: Value) -> None:
        self.insert(key.place.line - 1, [self._stale_comment], indent_of(key))

    def data(self) -> bytes:
        """The new file, if it still says all that the old one did."""
        if any(self._inserted.values()):
            self._check_no_braces()
        rows: list[str] = []
        for number, row in enumerate([*self.rows, ""]):
            if inserted := self._inserted.get(number):
                if rows and not rows[-1].endswith(("\n", "\r")):
                    rows[-1] += self._line_end
                rows += inserted
            if row.strip() != self._stale_comment:
                rows.append(row)
        data = "".join([self._mark, *rows]).encode(self._encoding)
        old = set(_entries(self.document))
        try:
            if old.issubset(_entries(read_yaml(data, self.document.file))):
                return data
        except PublishError:
            pass  # Its place would be in a text that the author never saw.
        raise self.document.place.error("write this as one 'key: value' a line.")

    def _check_no_braces(self) -> None:
        for mapping in (self.document, *(value for _, value in self.document.pairs())):
            row = "".join(self.rows[mapping.place.line - 1 : mapping.place.line])
            if mapping.is_flow and row[mapping.place.column - 1 :].startswith("{"):
                raise mapping.place.error("write this as one 'key: value' a line, with no braces.")


def indent_of(key: Value) -> str:
    return " " * (key.place.column - 1)


def _entries(mapping: Value, *path: str) -> Iterator[tuple[str, ...]]:
    for key, value in mapping.pairs():
        if not value.is_text:
            yield from _entries(value, *path, key.text())
        elif value.text():
            yield (*path, key.text(), value.text())
