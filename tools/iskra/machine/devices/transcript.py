"""A record of what reached the screen, row by row, that scrolling and clearing do not erase."""

from collections import deque
from typing import NamedTuple

from iskra.basic.charset import glyphs
from iskra.machine.values.saved import Entry, Saved

_MOST_KEPT = 100_000


class Row(NamedTuple):
    """What a program printed on a row, and what was then typed there."""

    printed: str
    typed: str = ""

    @property
    def text(self) -> str:
        return (self.printed + self.typed).rstrip()


class Transcript:
    def __init__(self) -> None:
        self._finished: deque[Row] = deque(maxlen=_MOST_KEPT)
        self.unfinished = bytearray()

    @property
    def current(self) -> Row:
        """The row that the cursor is still on."""
        return Row(glyphs(self.unfinished))

    def take(self) -> list[Row]:
        """The rows finished since the last call."""
        rows = list(self._finished)
        self._finished.clear()
        return rows

    def put(self, column: int, data: bytes) -> None:
        if column > len(self.unfinished):
            self.unfinished = self.unfinished.ljust(column)
        self.unfinished[column : column + len(data)] = data

    def end_row(self, typed: bytes = b"") -> None:
        self._finished.append(Row(glyphs(self.unfinished), glyphs(typed)))
        self.unfinished.clear()

    def leave_row(self, keeping: int = 0) -> None:
        """The cursor jumps. The row goes on only if nothing lies past column `keeping`."""
        if self.unfinished[keeping:].strip():
            self.end_row()
        del self.unfinished[keeping:]

    def save(self) -> Entry:
        return {"finished": [row._asdict() for row in self._finished]}

    def restore(self, saved: Saved) -> None:
        rows = saved["finished"].each()
        self._finished.extend(Row(row["printed"].text(), row["typed"].text()) for row in rows)
