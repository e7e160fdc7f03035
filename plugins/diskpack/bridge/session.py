"""Drives one machine in real time, without ever holding the worker for long."""

from __future__ import annotations

from time import monotonic

from diskpack.bridge.pace import Pace
from diskpack.bridge.replay import TIMED_STEPS, Replay
from iskra import Key, Machine, Status, list_program

# The worker reads its messages between bursts.
BURST_SECONDS = 0.008
# Machine time is slept off in naps of about this length, since each waking has a cost of its own.
NAP_SECONDS = 0.05
FRAME_SECONDS = 1 / 60
# The page's name for each status that only the reader can end.
WAITING = {Status.LINE: "input", Status.KEY: "key", Status.READY: "ready"}


class Session:
    """The machine with its clock. The methods after `work` are the page's controls."""

    def __init__(self, machine: Machine, speed: int, answers: list[str] | None) -> None:
        """With `answers`, even none, it replays a playthrough."""
        self.machine = machine
        self.replay = Replay(machine, answers)
        self._pace = Pace(speed)
        self._status = Status.RUNNING
        self._resume_at = 0.0

    @property
    def state(self) -> str:
        """The player's `data-state`."""
        return "running" if self.replay.active else WAITING.get(self._status, "running")

    @property
    def drawn(self) -> int:
        """A count that grows whenever the text or the picture changes."""
        return self.machine.screen.changes + self.machine.picture.changes

    def work(self) -> float | None:
        """Run one burst. Give the seconds until the next, or None to wait for the reader."""
        began = monotonic()
        if began >= self._resume_at:
            self.replay.answer_if_due()
            rest = self._burst(began)
            if rest is None:
                return None
            self._resume_at = began + rest
        return max(0.0, self._resume_at - monotonic())

    def _burst(self, began: float) -> float | None:
        machine = self.machine
        drawn = self.drawn
        owed, now = 0.0, began
        while owed < NAP_SECONDS and now - began < BURST_SECONDS:
            steps, reads, time = machine.steps, machine.timer_reads, machine.time
            recorded = self.replay.is_followed
            most = min(self._pace.steps, TIMED_STEPS) if recorded else self._pace.steps
            status = self._status = machine.advance(most)
            if self.replay.notice(status):
                return self.replay.beat
            if status is Status.PAUSED:
                return owed + machine.pause
            if status in WAITING and not self.replay.active:
                return None
            before, now = now, monotonic()
            owed += self._pace.charge(status, machine.steps - steps, now - before)
            if recorded and machine.timer_reads != reads:
                return max(owed, machine.time - time)  # the time that the program has waited out
            if status is Status.POLLING and self.drawn != drawn:
                return max(owed, FRAME_SECONDS)  # an animation: let each picture be seen
        return owed

    def type(self, text: str) -> None:
        self._take_keyboard()
        self.machine.type(text)

    def press(self, key: int | str) -> None:
        """Press a special key by its number, or an editing key by its name."""
        self._take_keyboard()
        self.machine.press(Key[key] if isinstance(key, str) else key)

    def halt(self) -> None:
        self._interrupt()
        self.machine.halt()

    def resume(self) -> None:
        self.machine.resume()

    def reset(self) -> None:
        self._interrupt()
        self.machine.reset()

    def run(self) -> None:
        self._interrupt()
        self.machine.run()

    def speed(self, speed: int) -> None:
        self._pace = Pace(speed)

    def listing(self) -> str:
        return list_program(self.machine.program)

    def _take_keyboard(self) -> None:
        # A key ends a replay and a nap between polls, but not a pause that the program asked for.
        if self.replay.active or self._status is Status.POLLING:
            self._interrupt()

    def _interrupt(self) -> None:
        self.replay.cancel()
        self._resume_at = 0.0
