"""The moments of a game that the page keeps: the present, and the one before each answer."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from typing import Any

Moment = dict[str, Any]
"""`protocol.js` describes its fields."""

# The page keeps no more than this either.
MOST_MOMENTS = 128


class History:
    def __init__(self, capture: Callable[[], Moment], answers: list[str | None]) -> None:
        """`answers` has None for each thing that was done at the prompt."""
        self.answers = answers
        self._capture = capture
        self._latest: Moment | None = None
        self._before: Moment | None = None
        self._past: deque[Moment] = deque(maxlen=MOST_MOMENTS)

    def take(self, *, is_replaying: bool) -> tuple[Moment, list[Moment]]:
        """The present, and the moments before the answers that were given since the last call.

        A replay's are held back, since they count only if the reader goes on with its game.
        """
        self._latest = self._capture()
        if is_replaying:
            return self._latest, []
        past = list(self._past)
        self.forget_past()
        return self._latest, past

    def forget_past(self) -> None:
        self._past.clear()

    def outdate(self) -> None:
        """The latest moment is no longer the one that the next answer should go back to."""
        self._latest = None

    def begin_answer(self) -> None:
        # The page has nearly always asked for this moment already, so the echo need not wait.
        self._before = self._latest or self._capture()

    def end_answer(self, answer: str | None) -> None:
        if self._before:
            self._past.append(self._before)
        self.answers.append(answer)
        self._before = self._latest = None

    def add(self, answer: str | None) -> None:
        """An answer that a button gives."""
        self.begin_answer()
        self.end_answer(answer)
