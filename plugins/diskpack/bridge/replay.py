"""Types a playthrough into the live machine, slowly enough to follow."""

from __future__ import annotations

from collections import deque
from time import monotonic

from diskpack.bridge.history import History
from iskra import Key, Machine, Script, Status

# In seconds: to look at a screen, to read each new row of it, and the most for both.
LOOK, READ_ROW, LONGEST_LOOK = 0.7, 0.2, 3.0
KEYSTROKE, BEFORE_RETURN = 0.09, 0.4
# A playthrough with more answers than this is hurried, so as to take no longer.
UNHURRIED_ANSWERS = 25
# Without a real clock the timer counts steps. A slice of this many is about one frame of its time.
TIMED_STEPS = 32


class Replay:
    """Gives each answer at the point where the build's own check gave it.

    The build's machine had no real clock, so this one gets it only when the recorded run is over.
    """

    def __init__(self, machine: Machine, answers: list[str] | None, history: History) -> None:
        self._machine = machine
        self._script = Script(machine)
        self._answers = deque(answers or ())
        self._history = history
        self._haste = max(1.0, len(self._answers) / UNHURRIED_ANSWERS)
        self._due: Status | None = None
        self._typed = 0  # of the next answer's characters
        self._read: set[str] = set()
        self.is_held = False  # by a breakpoint, until Continue
        if answers is None:
            self.cancel()

    @property
    def active(self) -> bool:
        return bool(self._answers)

    @property
    def is_followed(self) -> bool:
        """Whether the run is still the recorded one, as it is for a while after the last answer."""
        return self._machine.clock is None

    def notice(self, status: Status) -> float | None:
        """If the slice that ended with `status` has made a key due, the seconds to wait for it."""
        if self.is_held:
            return None
        due = self._script.is_due(status)
        if status in (Status.ENDED, Status.FAILED):
            if not (self.active and self._script.goes_on(self._answers[0])):
                if self.is_followed:
                    self._history.forget_past()  # Undo then brings back the game before the replay
                self.cancel()
        elif due and not self.active:
            self.cancel()
        self._due = status if due and self.active else None
        return self._beat() / self._haste if self._due else None

    def type_if_due(self) -> None:
        due, self._due = self._due, None
        if not (due and self._answers):
            return
        answer = self._answers[0]
        if not self._typed:
            self._history.outdate()
            self._history.begin_answer()
        is_line = due in (Status.LINE, Status.READY) and not answer.lstrip().startswith("{")
        if is_line and self._typed < len(answer):
            self._machine.type(answer[self._typed])
            self._typed += 1
        else:
            self._script.give(answer[self._typed :])
            self._typed = 0
            self._history.end_answer(self._answers.popleft())

    def cancel(self) -> None:
        """Whoever takes over finds the line empty."""
        self._history.outdate()
        for _ in range(self._typed):
            self._machine.press(Key.BACKSPACE)
        self._typed, self.is_held = 0, False
        self._answers.clear()
        if self.is_followed:
            self._machine.clock = monotonic

    def _beat(self) -> float:
        if self._typed:
            return KEYSTROKE if self._typed < len(self._answers[0]) else BEFORE_RETURN
        read, self._read = self._read, set(self._machine.screen.rows())
        return min(LONGEST_LOOK, LOOK + READ_ROW * len(self._read - read))
