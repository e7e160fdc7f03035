"""Types a playthrough into the live machine, slowly enough to follow."""

from __future__ import annotations

from collections import deque
from time import monotonic

from iskra import Machine, Script, Status

LONGEST_BEAT = 0.6
# A long playthrough is typed faster, so that its beats come to no more than this.
ALL_BEATS = 30.0
# Without a real clock the timer counts steps. A slice of this many is about one frame of its time.
TIMED_STEPS = 32


class Replay:
    """Gives each answer at the point where the build's own check gave it.

    The build's machine had no real clock, so this one gets it only when the recorded run is over.
    """

    def __init__(self, machine: Machine, answers: list[str] | None) -> None:
        self._machine = machine
        self._script = Script(machine)
        self._answers = deque(answers or ())
        self._due = False
        self.beat = min(LONGEST_BEAT, ALL_BEATS / max(1, len(self._answers)))
        if answers is None:
            self.cancel()

    @property
    def active(self) -> bool:
        return bool(self._answers)

    @property
    def is_followed(self) -> bool:
        """Whether the run is still the recorded one, as it is for a while after the last answer."""
        return self._machine.clock is None

    def notice(self, status: Status) -> bool:
        """Whether the slice that ended with `status` has made the next answer due."""
        due = self._script.is_due(status)
        if status in (Status.ENDED, Status.FAILED):
            if not (self.active and self._script.goes_on(self._answers[0])):
                self.cancel()
        elif due and not self.active:
            self.cancel()
        self._due = due and self.active
        return self._due

    def answer_if_due(self) -> None:
        if self._due and self._answers:
            self._script.give(self._answers.popleft())
        self._due = False

    def cancel(self) -> None:
        self._answers.clear()
        if self.is_followed:
            self._machine.clock = monotonic
