"""The text screen: 24 rows of 80 cells, and its control codes."""

import re
from typing import NamedTuple

from iskra.basic.charset import glyphs
from iskra.machine.devices.transcript import Transcript
from iskra.machine.values.saved import Entry, Saved, packed

ROWS, COLUMNS = 24, 80
NEW_LINE = 0x85
# Splits output into runs of characters and single control codes, in turn.
CONTROLS = re.compile(rb"([\x00-\x1f\x85])")

CELLS = ROWS * COLUMNS
_MARKED = re.compile(b"\x01+")


class View(NamedTuple):
    """All that a person sees at one moment.

    `inverse` is as `Screen.inverse` gives it, and `picture` as `Sheet.bits` does.
    """

    rows: tuple[str, ...]
    inverse: tuple[tuple[int, int, int], ...]
    row: int
    column: int
    cursor_visible: bool
    picture: bytes | None = None


class Screen:
    """After a character in the last column the cursor waits there; the next one wraps."""

    def __init__(self) -> None:
        self.transcript = Transcript()
        self.row = 0
        self.next_column = 0  # may be one past the last
        self.cursor_visible = True
        self.beeps = 0
        self.changes = 0
        self._cells = bytearray(b" " * CELLS)
        self._inverted = bytearray(CELLS)
        self._inverting = False

    @property
    def column(self) -> int:
        return min(self.next_column, COLUMNS - 1)

    def rows(self) -> list[str]:
        text = glyphs(self._cells)
        return [text[start : start + COLUMNS].rstrip() for start in range(0, CELLS, COLUMNS)]

    def inverse(self) -> list[tuple[int, int, int]]:
        """Each run of inverse cells: its row, its first column, and the column after it."""
        if 1 not in self._inverted:
            return []
        return [
            (row, *run.span())
            for row in range(ROWS)
            for run in _MARKED.finditer(self._inverted[row * COLUMNS : (row + 1) * COLUMNS])
        ]

    def put(self, characters: bytes) -> None:
        """Show characters, none of them a control code."""
        while characters:
            if self.next_column == COLUMNS:
                self.new_line()
            room = COLUMNS - self.next_column
            fitting, characters = characters[:room], characters[room:]
            self.transcript.put(self.next_column, fitting)
            self._paint(self.row * COLUMNS + self.next_column, fitting, self._inverting)
            self.next_column += len(fitting)

    def new_line(self) -> None:
        self.transcript.end_row()
        self.next_column = 0
        self._down()

    def control(self, code: int) -> None:
        self.changes += 1
        match code:
            case 0x01:
                self.move(0, 0)
            case 0x03:
                self.transcript.leave_row()
                self.move(0, 0, CELLS)
            case 0x05 | 0x06:
                self.cursor_visible = code == 0x05
            case 0x07:
                self.beeps += 1
            case 0x08:
                self.next_column = (self.next_column - 1) % COLUMNS
            case 0x09:
                self.next_column = (self.next_column + 1) % COLUMNS
            case 0x0A:
                self.transcript.end_row()
                self._down()
            case 0x0C:
                self.move(max(self.row - 1, 0), self.next_column)
            case 0x0D:
                self.move(self.row, 0)
            case 0x11 | 0x12:
                self._inverting = code == 0x12
            case 0x85:
                self.new_line()

    def move(self, row: int, column: int, blanks: int = 0) -> None:
        """Put the cursor somewhere, and blank that many cells from there."""
        self.transcript.leave_row(column if row == self.row else 0)
        self.row, self.next_column = row, column
        start = row * COLUMNS + column
        self._paint(start, b" " * min(blanks, CELLS - start), inverted=False)

    def reset(self) -> None:
        for code in (0x11, 0x05, 0x03):
            self.control(code)

    @property
    def place(self) -> int:
        """The cursor's cell, counted from the top left."""
        return self.row * COLUMNS + self.next_column

    def echo(self, place: int, line: bytes, cursor: int) -> int:
        """Show a line that is being edited, and give its place after any scrolling.

        The transcript gets it only when it is entered.
        """
        self.row = ROWS - 1
        while place + max(len(line), cursor + 1) > CELLS:
            self._down()
            place -= COLUMNS
        self._paint(place, line, self._inverting)
        self.row, self.next_column = divmod(place + cursor, COLUMNS)
        return place

    def enter(self, line: bytes) -> None:
        self.transcript.end_row(typed=line)
        if self.next_column or not line:
            self._down()
        self.next_column = 0

    def still(self) -> Entry:
        """What it shows, for `put_back`."""
        return {
            "cells": packed(self._cells),
            "inverted": packed(self._inverted),
            "inverting": self._inverting,
            "row": self.row,
            "column": self.next_column,
            "cursor_visible": self.cursor_visible,
            "unfinished": packed(self.transcript.unfinished),
        }

    def put_back(self, still: Saved) -> None:
        self._cells[:] = still["cells"].data(CELLS, CELLS)
        self._inverted[:] = still["inverted"].data(CELLS, CELLS)
        self._inverting = still["inverting"].flag()
        self.row = still["row"].whole(0, ROWS - 1)
        self.next_column = still["column"].whole(0, COLUMNS)
        self.cursor_visible = still["cursor_visible"].flag()
        self.transcript.unfinished[:] = still["unfinished"].data()
        self.changes += 1

    def save(self) -> Entry:
        counts = {"beeps": self.beeps, "changes": self.changes}
        return self.still() | counts | {"transcript": self.transcript.save()}

    def restore(self, saved: Saved) -> None:
        self.put_back(saved)
        self.beeps, self.changes = saved["beeps"].whole(), saved["changes"].whole()
        self.transcript.restore(saved["transcript"])

    def _paint(self, start: int, characters: bytes, inverted: bool) -> None:
        end = start + len(characters)
        self._cells[start:end] = characters
        self._inverted[start:end] = (b"\1" if inverted else b"\0") * len(characters)
        self.changes += 1

    def _down(self) -> None:
        self.changes += 1
        if self.row < ROWS - 1:
            self.row += 1
        else:
            self._cells[:] = self._cells[COLUMNS:] + b" " * COLUMNS
            self._inverted[:] = self._inverted[COLUMNS:] + bytes(COLUMNS)
