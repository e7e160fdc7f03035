"""The printer, whose paper is kept as text."""

from collections import deque

from iskra.basic.charset import glyphs
from iskra.machine.values.saved import Entry, Saved

_MOST_LINES = 20_000
_LONGEST_LINE = 1000


class Printer:
    def __init__(self) -> None:
        self.next_column = 0
        self._paper: deque[str] = deque(maxlen=_MOST_LINES)
        self._unfinished = ""
        self._returned = False  # the carriage is back at the start of a line that has text

    def take(self) -> str:
        """What was printed since the last call."""
        text, self._unfinished = self.take_lines() + self._unfinished, ""
        return text

    def take_lines(self) -> str:
        """The same, but a line that is not finished stays."""
        text = "".join(self._paper)
        self._paper.clear()
        return text

    def put(self, characters: bytes) -> None:
        if self._returned:
            self.new_line()  # text cannot show overprinting
        self._unfinished += glyphs(characters)
        self.next_column += len(characters)
        if self.next_column >= _LONGEST_LINE:
            self.new_line()

    def new_line(self) -> None:
        self._paper.append(self._unfinished.rstrip(" ") + "\n")
        self._unfinished = ""
        self.next_column, self._returned = 0, False

    def control(self, code: int) -> None:
        has_text = self._returned or self.next_column > 0
        if code == 0x0D:
            self.next_column, self._returned = 0, has_text
        elif code in (0x0A, 0x85) or (code == 0x0C and has_text):
            self.new_line()
        if code == 0x0C:
            self._paper.append("\f")

    def save(self) -> Entry:
        return {
            "column": self.next_column,
            "paper": list(self._paper),
            "unfinished": self._unfinished,
            "returned": self._returned,
        }

    def restore(self, saved: Saved) -> None:
        self.next_column = saved["column"].whole(0, _LONGEST_LINE)
        self._paper.extend(line.text() for line in saved["paper"].each())
        self._unfinished, self._returned = saved["unfinished"].text(), saved["returned"].flag()
