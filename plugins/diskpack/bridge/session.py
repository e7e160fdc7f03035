"""Drives one machine in real time, without ever holding the worker for long."""

from __future__ import annotations

from time import monotonic
from typing import Any

import iskra
from diskpack.bridge.answers import Answers
from diskpack.bridge.drive import Drive, image_or_blank
from diskpack.bridge.history import History, Moment
from diskpack.bridge.origin import Origin
from diskpack.bridge.pace import Pace
from diskpack.bridge.replay import TIMED_STEPS, Replay
from iskra import Disk, Failure, Key, Machine, Message, Status

# The worker reads its messages between bursts.
BURST_SECONDS = 0.008
# Machine time is slept off in naps of about this length, since each waking has a cost of its own.
NAP_SECONDS = 0.05
FRAME_SECONDS = 1 / 60
# The page's name for each status that only the reader can end.
WAITING = {Status.LINE: "input", Status.KEY: "key", Status.READY: "ready"}
# Where a stored moment has each drive's generation.
_GENERATION_KEYS = {"F": "era", "R": "removable_era"}


class Session:
    """The machine with its clock. The methods after `work` are the page's controls."""

    def __init__(self, launch: dict[str, Any]) -> None:
        """`protocol.js` describes a launch."""
        moment, mark = launch.get("moment") or {}, launch.get("mark") or {}
        lent, marks = launch["disks"], {"F": mark, "R": mark.get("removable")}
        images = {each: image_or_blank((lent[each] or {}).get("image", b"")) for each in lent}
        machine = Machine.restore(moment["snapshot"]) if moment else _started(images, launch)
        self.machine = machine
        machine.set_breakpoints(launch.get("breakpoints") or {})
        self.drives = {
            each: Drive(machine, f"18{each}", image, (lent[each] or {}).get("version"), marks[each])
            for each, image in images.items()
        }
        self.is_borrowed = bool(moment.get("borrowed") or launch.get("borrowed"))
        self.has_newer_disk = False
        generations = moment if launch.get("undoing") else {}
        for letter, drive in self.drives.items():
            if not lent[letter]:
                drive.share_with_f()
            elif moment and not self.is_borrowed:
                self.has_newer_disk |= drive.go_back(generations.get(_GENERATION_KEYS[letter]))
        self.origin = Origin(machine, moment.get("program"))
        self.history = History(self._capture, list(moment.get("answers", ())))
        self.replay = Replay(self.machine, launch.get("answers"), self.history)
        self._answers = Answers(self.machine, self.history.begin_answer, self._answered)
        self._pace = Pace(launch.get("speed", 0))
        self._status = Status.RUNNING
        self._resume_at = 0.0
        self.failure: Failure | None = None  # until the reader's next move
        self._has_failed: bool = moment.get("failed", False)
        self._is_chosen: bool = moment.get("chosen", False)
        self._prompted_with: list[str | None] = []  # the program's name, after a typed line
        if moment and launch.get("continuing") and self._can_resume:
            self.resume()

    @property
    def state(self) -> str:
        """The player's `data-state`."""
        is_busy = (self.replay.active and not self.replay.is_held) or self._answers.has_keys
        return "running" if is_busy else WAITING.get(self._status, "running")

    @property
    def mark(self) -> dict[str, object]:
        return {**self.drives["F"].mark, "removable": self.drives["R"].mark}

    @property
    def drawn(self) -> int:
        """A count that grows whenever the text or the picture changes."""
        return self.machine.screen.changes + self.machine.picture.changes

    @property
    def at_run(self) -> str | None:
        """The control that the Run button stands for, or "start" for a new game."""
        if self._status is not Status.READY:
            return None
        if self._can_resume:
            return "resume"
        return "run" if self.origin.is_retyped or self._is_chosen else "start"

    @property
    def _can_resume(self) -> bool:
        # To go on after an error would only meet it again.
        return self.machine.stopped or (self.machine.line is not None and not self._has_failed)

    def work(self) -> float | None:
        """Run one burst. Give the seconds until the next, or None to wait for the reader."""
        began = monotonic()
        if began >= self._resume_at:
            self.replay.type_if_due()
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
            status = self._advance(most)
            if self._give_keys(status):
                status = self._advance(most)  # at once, so that the next frame has the echo
            if beat := self.replay.notice(status):
                return beat
            if status is Status.PAUSED:
                return owed + machine.pause
            if self.state != "running":
                return None
            before, now = now, monotonic()
            owed += self._pace.charge(status, machine.steps - steps, now - before)
            if recorded and machine.timer_reads != reads:
                return max(owed, machine.time - time)  # the time that the program has waited out
            if status is Status.POLLING and self.drawn != drawn:
                return max(owed, FRAME_SECONDS)  # an animation: let each picture be seen
        return owed

    def _advance(self, steps: int) -> Status:
        machine, drawn = self.machine, self.drawn
        status = self._status = machine.advance(steps)
        if status is Status.HALTED:
            self._meet_breakpoint()
        if status is not Status.READY:
            self.failure = machine.failure if status is Status.FAILED else None
        if status is Status.FAILED and machine.failure and machine.failure.line is not None:
            self._has_failed = True
        elif machine.line is None:
            self._has_failed = False
        after_prompt_line = status is Status.READY and bool(self._prompted_with)
        if after_prompt_line:
            self._is_chosen |= self._prompted_with.pop() != machine.program_name
        if status in WAITING and self.drawn != drawn:
            self.history.outdate()  # Undo should go back to the question itself
        self.origin.follow(after_prompt_line=after_prompt_line)
        return status

    def _meet_breakpoint(self) -> None:
        if self.origin.is_on_f:
            self._answers.set_aside()
            self.replay.is_held = self.replay.is_followed
        else:
            self.machine.resume(restore_screen=True)  # it was set in another program of this name

    def _give_keys(self, status: Status) -> bool:
        """Whether a machine that had asked for keys has got some."""
        if status in (Status.ENDED, Status.FAILED):
            return False
        return self._answers.give(status) and (status in WAITING or status is Status.POLLING)

    def _answered(self, answer: str | None) -> None:
        self.failure = None
        self._prompted_with = [self.machine.program_name] if answer is None else []
        goes_on = self.machine.stopped and self.machine.half_typed.replace(" ", "") == "CONTINUE"
        self.history.end_answer("CONTINUE" if goes_on else answer)

    def _capture(self) -> Moment:
        return {
            "snapshot": self.machine.snapshot(),
            **{key: self.drives[letter].generation for letter, key in _GENERATION_KEYS.items()},
            "answers": list(self.history.answers),
            "program": self.origin.program,
            "failed": self._has_failed,
            "chosen": self._is_chosen,
            "borrowed": self.is_borrowed,
        }

    def type(self, text: str) -> None:
        self._take_keyboard()
        for key in text.replace("\r\n", "\n").replace("\r", "\n"):
            self._answers.add(key)

    def press(self, key: int | str) -> None:
        """Press a special key by its number, or an editing key by its name."""
        self._take_keyboard()
        self._answers.add(Key[key] if isinstance(key, str) else key)

    def take_over(self) -> None:
        self._take_keyboard()

    def halt(self) -> None:
        if self._status is Status.READY:
            self.take_over()
        else:
            self.step()

    def step(self) -> None:
        """HALT/STEP."""
        self._interrupt()
        self.machine.halt()

    def resume(self) -> None:
        if self.machine.stopped:
            self.history.add("CONTINUE")
        if self._status is Status.READY:
            if not self.replay.is_held:
                self.replay.cancel()
            self.replay.is_held = False
            self._answers.resume()
            self.history.outdate()
            self._resume_at = 0.0
        self.machine.resume(restore_screen=True)

    def reset(self) -> None:
        self.failure = None
        self._interrupt()
        self.history.add(None)
        self.machine.reset()

    def run(self) -> None:
        self._interrupt()
        self.history.add(None)
        self.machine.run()

    def insert(self, letter: str, lent: dict[str, Any] | None) -> None:
        if self.is_borrowed:
            return
        if lent:
            self.drives[letter].insert(image_or_blank(lent["image"]), lent["version"])
        else:
            self.drives[letter].share_with_f()
        self.history.outdate()

    def speed(self, speed: int) -> None:
        self._pace = Pace(speed)

    def breakpoints(self, lines: dict[str | None, list[int]]) -> None:
        self.machine.set_breakpoints(lines)

    def in_memory(self) -> dict[str, object]:
        return self.origin.in_memory()

    def playthrough(self, image: bytes, program: str, removable: bytes = b"") -> str:
        """The game so far as a block for the page of `program`, on its published disk."""
        answers = [answer for answer in self.history.answers if answer is not None]
        if len(answers) < len(self.history.answers):
            raise iskra.IskraError(
                Message(
                    "a playthrough cannot repeat what was done at the prompt. Use Undo to remove it"
                )
            )
        disk, drives = Disk(bytes(image)), {"18R": Disk(image_or_blank(removable))}
        return iskra.record_playthrough(disk, program, self.machine.seed, answers, drives=drives)

    def _take_keyboard(self) -> None:
        # A key ends a replay and a nap between polls, but not a pause that the program asked for.
        if self.replay.active or self.replay.is_held or self._status is Status.POLLING:
            self.replay.cancel()
            self._resume_at = 0.0

    def _interrupt(self) -> None:
        self.replay.cancel()
        self._answers.drop()
        self.history.outdate()
        self._resume_at = 0.0


def _started(images: dict[str, bytes], launch: dict[str, Any]) -> Machine:
    seed = launch.get("seed")
    drives = {f"18{letter}": Disk(image) for letter, image in images.items()}
    machine = Machine(drives["18F"], removable=drives["18R"], seed=int(seed) if seed else None)
    if launch.get("program"):
        machine.load(launch["program"])
        machine.run()
    elif launch.get("source") is not None:
        machine.enter(iskra.parse_source(launch["source"]).program)
        machine.run()
    return machine
