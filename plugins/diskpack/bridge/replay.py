"""Types a playthrough into the live machine, slowly enough to follow."""

from __future__ import annotations

from collections import deque

from iskra import Machine, Script, Status

LONGEST_BEAT = 0.6
# A long playthrough is typed faster, so that its beats come to no more than this.
ALL_BEATS = 30.0


class Replay:
    """Gives each answer at the point where the build's own check gave it."""

    def __init__(self, machine: Machine, answers: list[str]) -> None:
        self._script = Script(machine)
        self._answers = deque(answers)
        self._due = False
        self.beat = min(LONGEST_BEAT, ALL_BEATS / max(1, len(answers)))

    @property
    def active(self) -> bool:
        return bool(self._answers)

    def notice(self, status: Status) -> bool:
        """Whether the slice that ended with `status` has made the next answer due."""
        if status in (Status.ENDED, Status.FAILED):
            self.cancel()
        self._due = self.active and self._script.is_due(status)
        return self._due

    def answer_if_due(self) -> None:
        if self._due and self._answers:
            self._script.give(self._answers.popleft())
        self._due = False

    def cancel(self) -> None:
        self._answers.clear()
