"""The keys, and the editing of a line with them."""

from collections import deque
from collections.abc import Callable, Generator
from enum import IntEnum

from iskra.machine.screen import Screen
from iskra.machine.status import Status

SPECIAL_KEYS = 32
LONGEST_ENTRY = 253


class Key(IntEnum):
    """The keys that type no character. Special keys are just their numbers, 0 to 31."""

    RETURN = 0x85
    BACKSPACE = 0x89
    RECALL = 0x9B
    INSERT = 0x9C
    DELETE = 0x9D
    ERASE = 0x9E
    LINE_ERASE = 0x9F
    UP = 0xAA
    FIVE_LEFT = 0xAB
    LEFT = 0xAC
    RIGHT = 0xAD
    FIVE_RIGHT = 0xAE
    DOWN = 0xAF


_MOVES: dict[int, int] = {Key.FIVE_LEFT: -5, Key.LEFT: -1, Key.RIGHT: 1, Key.FIVE_RIGHT: 5}


class LineEditor:
    """Typing overwrites; INSERT opens a space. RECALL brings back the `initial` text."""

    def __init__(self, screen: Screen, initial: bytes = b"", limit: int = LONGEST_ENTRY) -> None:
        self.screen = screen
        self.initial = initial
        self.limit = limit
        self.line = bytearray(initial)
        self.cursor = 0
        self._origin = screen.place
        self._shown = 0

    def read(
        self, keys: deque[int], waiting: Status, on_special: Callable[[int], None]
    ) -> Generator[Status, None, bytes]:
        self._show()
        while True:
            if not keys:
                self._show()
                while not keys:
                    yield waiting
            key = keys.popleft()
            if key == Key.RETURN:
                return self._enter()
            if key < SPECIAL_KEYS:
                self._show()
                on_special(key)
            else:
                self._edit(key)

    def _enter(self) -> bytes:
        self.cursor = len(self.line)
        self._show()
        self.screen.enter(bytes(self.line))
        return bytes(self.line)

    def _show(self) -> None:
        self.screen.echo(self._origin, bytes(self.line).ljust(self._shown), self.cursor)
        self._shown = len(self.line)

    def _edit(self, key: int) -> None:
        line, cursor = self.line, self.cursor
        if key in _MOVES:
            cursor += _MOVES[key]
        elif key == Key.BACKSPACE:
            del line[max(cursor - 1, 0) : cursor]
            cursor -= 1
        elif key == Key.DELETE:
            del line[cursor : cursor + 1]
        elif key == Key.INSERT:
            line.insert(cursor, ord(" "))
        elif key == Key.ERASE:
            del line[cursor:]
        elif key in (Key.LINE_ERASE, Key.RECALL):
            line[:], cursor = self.initial * (key == Key.RECALL), 0
        elif not 0x80 <= key < 0xC0:
            line[cursor : cursor + 1] = [key]
            cursor += 1
        del line[self.limit :]
        self.cursor = max(0, min(cursor, len(line)))
