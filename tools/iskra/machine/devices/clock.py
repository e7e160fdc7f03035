"""The machine's measure of time: the steps that it has made, and the pauses that it asks for."""

from collections import deque
from collections.abc import Iterator
from itertools import islice, repeat
from operator import length_hint

from iskra.machine.values.saved import Entry, Saved


class Clock:
    """Compiled code takes one item of `fuel` for each step, which is the cheapest way to count."""

    def __init__(self) -> None:
        self.fuel: Iterator[bool] = iter(())
        self._steps_when_empty = 0
        self.pause_per_line = 0.0
        self.pause_owed = 0.0
        self.pause = 0.0  # the latest that the driver was asked for

    @property
    def left(self) -> int:
        return length_hint(self.fuel)

    @property
    def steps(self) -> int:
        return self._steps_when_empty - self.left

    def wind(self, steps: int) -> None:
        """Begin a slice of so many steps."""
        self._steps_when_empty = self.steps + steps
        self.fuel = repeat(True, steps)

    def spend(self, steps: int) -> None:
        """Count these in full, even if the slice has fewer left."""
        self._steps_when_empty += max(steps - self.left, 0)
        deque(islice(self.fuel, steps), maxlen=0)

    def refund(self, items: int = 1) -> None:
        """So many of the items taken stand for no step."""
        self._steps_when_empty -= items

    def save(self) -> Entry:
        return {
            "steps": self.steps,
            "pause_per_line": self.pause_per_line,
            "pause_owed": self.pause_owed,
            "pause": self.pause,
        }

    def restore(self, saved: Saved) -> None:
        self._steps_when_empty = saved["steps"].whole()
        self.pause_per_line = saved["pause_per_line"].seconds()
        self.pause_owed, self.pause = saved["pause_owed"].seconds(), saved["pause"].seconds()
