"""Hands the reader's keys to the machine one answer at a time, so that each can be taken back."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from iskra import Key, Machine, Status

SPECIAL_KEYS = range(32)
_WANTS_LINE = (Status.LINE, Status.READY)
_WANTS_KEY = (Status.KEY, Status.POLLING)


class Answers:
    """An answer is a line with its CR/LF, a special key, or one key that KEYIN reads."""

    def __init__(
        self, machine: Machine, began: Callable[[], None], ended: Callable[[str | None], None]
    ) -> None:
        """`ended` gets the answer as a playthrough writes it, or None for a line at the prompt."""
        self._machine = machine
        self._began, self._ended = began, ended
        self._keys: deque[str | int] = deque()
        self._unasked: str | int | None = None  # a key that was given to a busy program
        self._is_pasting = False
        self.is_begun = False
        self._aside: tuple[list[str | int], str | int | None, bool] | None = None

    @property
    def has_keys(self) -> bool:
        return bool(self._keys)

    def add(self, key: str | int) -> None:
        self._aside = None
        self._keys.append(key)

    def drop(self) -> None:
        """HALT and RESET empty the keyboard."""
        self._keys.clear()
        self._unasked = self._aside = None
        self.is_begun = self._is_pasting = False

    def set_aside(self) -> None:
        """Keys typed ahead of a breakpoint must not reach the prompt, where `10` deletes a line."""
        aside = list(self._keys), self._unasked, self.is_begun
        self.drop()
        self._aside = aside

    def resume(self) -> None:
        """Drop what is being typed at the prompt, and take back what was set aside."""
        keys, unasked, is_begun = self._aside or ([], None, False)
        self.drop()
        self._keys.extend(keys)
        self._unasked, self.is_begun = unasked, is_begun

    def give(self, status: Status) -> bool:
        """Give what a machine with this status can take. Say whether there was anything."""
        if status in _WANTS_KEY and self._unasked is not None:
            self._end(self._unasked, status)
        if status in _WANTS_LINE and self._unasked is not None:
            key, self._unasked = self._unasked, None
            if _ends_line(key):
                self._end(key, Status.LINE)
        if not self._keys or self._unasked is not None:
            return False
        if not (self.is_begun or (self._is_pasting and status is Status.READY)):
            self._began()
        self.is_begun = True
        key = self._keys[0]
        if status in _WANTS_LINE and not _ends_line(key):
            while self._keys and not _ends_line(self._keys[0]):
                self._press(self._keys.popleft())
            return True
        self._press(self._keys.popleft())
        if status in _WANTS_LINE or status in _WANTS_KEY:
            self._end(key, status)
        else:
            self._unasked = key  # a program may look for a key once, and never ask again
        return True

    def _press(self, key: str | int) -> None:
        if isinstance(key, str):
            self._machine.type(key)
        else:
            self._machine.press(key)

    def _end(self, key: str | int, status: Status) -> None:
        self._unasked, self.is_begun = None, False
        # A program that is pasted at the prompt is one step to undo.
        self._is_pasting = status is Status.READY and bool(self._keys)
        if status is Status.READY:
            self._ended(None)
        elif key in SPECIAL_KEYS:
            self._ended(f"{{{key}}}")
        elif status is Status.LINE:
            self._ended(self._machine.half_typed)
        else:
            self._ended(key.strip("\n") if isinstance(key, str) else f"{{{Key(key).name}}}")


def _ends_line(key: str | int) -> bool:
    return key in ("\n", Key.RETURN) or key in SPECIAL_KEYS
