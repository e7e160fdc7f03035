"""The printer, whose paper is kept as text."""

from collections import deque

from iskra.basic.charset import glyphs

_MOST_LINES = 20_000
_LONGEST_LINE = 1000


class Printer:
    def __init__(self) -> None:
        self.next_column = 0
        self._paper: deque[str] = deque(maxlen=_MOST_LINES)
        self._unfinished = ""

    def take(self) -> str:
        """What was printed since the last call."""
        text = "".join(self._paper) + self._unfinished
        self._paper.clear()
        self._unfinished = ""
        return text

    def put(self, characters: bytes) -> None:
        self._unfinished += glyphs(characters)
        self.next_column += len(characters)
        if self.next_column >= _LONGEST_LINE:
            self.new_line()

    def new_line(self) -> None:
        self._paper.append(self._unfinished.rstrip(" ") + "\n")
        self._unfinished = ""
        self.next_column = 0

    def control(self, code: int) -> None:
        if code in (0x0A, 0x85) or (code in (0x0C, 0x0D) and self.next_column):
            self.new_line()
        if code == 0x0C:
            self._paper.append("\f")
