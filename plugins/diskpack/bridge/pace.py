"""How much of a program to run at a time, and what each slice costs in machine time."""

from __future__ import annotations

from iskra import Status

# An empty KEYIN takes this long at any speed, so that a polling loop leaves the CPU idle.
POLL_SECONDS = 0.005
# A slice should be about this long: Halt is noticed only between slices.
SLICE_SECONDS = 0.002
FIRST_STEPS = 50
MOST_STEPS = 5000


class Pace:
    """A speed, in steps a second. Zero is as fast as the browser can go."""

    def __init__(self, speed: int) -> None:
        self._step_seconds = 1 / speed if speed else 0.0
        self._most = max(1, round(speed * SLICE_SECONDS)) if speed else MOST_STEPS
        self.steps = min(FIRST_STEPS, self._most)

    def charge(self, status: Status, steps: int, took: float) -> float:
        """The machine time of a slice that made `steps` in `took` real seconds."""
        # One step may be an empty NEXT or a screenful of PRINT, so the slice is fitted by trial.
        if took > 2 * SLICE_SECONDS:
            self.steps = max(1, int(self.steps * SLICE_SECONDS / took))
        elif status is Status.RUNNING and took < SLICE_SECONDS / 2:
            self.steps = min(self._most, self.steps * 2)
        return steps * self._step_seconds + (POLL_SECONDS if status is Status.POLLING else 0.0)
