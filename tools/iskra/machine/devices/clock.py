"""The machine's measure of time: its steps, the pauses that it asks for, and its timer."""

from collections.abc import Callable, Iterator
from itertools import islice, repeat
from operator import length_hint

from iskra.machine.values.saved import Entry, Saved

_TICKS_PER_SECOND = 2000
_TIMER_START = 1 << 31


class Clock:
    """Compiled code takes one item of `fuel` for each step, which is the cheapest way to count."""

    def __init__(self) -> None:
        self.fuel: Iterator[bool] = iter(())
        self._steps_when_empty = 0
        self.pause_per_line = 0.0
        self.pause_owed = 0.0
        self.pause = 0.0  # the latest that the driver was asked for
        self.reads = 0  # for drivers alone, so it is not saved
        self._source: Callable[[], float] | None = None
        self._ticks_besides = 0  # those that are not in `_reading`

    @property
    def left(self) -> int:
        return length_hint(self.fuel)

    @property
    def steps(self) -> int:
        return self._steps_when_empty - length_hint(self.fuel)

    @property
    def timer(self) -> int:
        """What INPUT $ reads. It counts down."""
        return _TIMER_START - self._ticks_besides - self._reading()

    @property
    def seconds(self) -> float:
        return (_TIMER_START - self.timer) / _TICKS_PER_SECOND

    @property
    def source(self) -> Callable[[], float] | None:
        """Gives seconds. Without one, each step takes a tick, and each pause its own length."""
        return self._source

    @source.setter
    def source(self, source: Callable[[], float] | None) -> None:
        self._ticks_besides += self._reading()
        self._source = source
        self._ticks_besides -= self._reading()

    def _reading(self) -> int:
        return round(self._source() * _TICKS_PER_SECOND) if self._source else self.steps

    def start_pause(self) -> None:
        self.pause, self.pause_owed = self.pause_owed, 0.0
        if self._source is None:
            self._ticks_besides += round(self.pause * _TICKS_PER_SECOND)

    def wind(self, steps: int) -> None:
        """Begin a slice of so many steps."""
        self._steps_when_empty = self.steps + steps
        self.fuel = repeat(True, steps)

    def spend(self, steps: int) -> None:
        """Count these in full, even if the slice has fewer left."""
        if (lacking := steps - length_hint(self.fuel)) > 0:
            self._steps_when_empty += lacking
        next(islice(self.fuel, steps, steps), None)

    def refund(self, items: int = 1) -> None:
        """So many of the items taken stand for no step."""
        self._steps_when_empty -= items

    def save(self) -> Entry:
        return {
            "steps": self.steps,
            "ticks": _TIMER_START - self.timer,
            "pause_per_line": self.pause_per_line,
            "pause_owed": self.pause_owed,
            "pause": self.pause,
        }

    def restore(self, saved: Saved) -> None:
        self._steps_when_empty = saved["steps"].whole()
        self.pause_per_line = saved["pause_per_line"].seconds()
        self.pause_owed, self.pause = saved["pause_owed"].seconds(), saved["pause"].seconds()
        self._ticks_besides = saved["ticks"].whole() - self.steps if saved["ticks"] else 0
