"""The machine as its drivers see it: the terminal, a playthrough and the browser."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from decimal import localcontext

from iskra.basic import charset
from iskra.basic.tree import Program
from iskra.disk.image import Disk
from iskra.machine import prompt
from iskra.machine.devices.keyboard import Key
from iskra.machine.devices.screen import View
from iskra.machine.devices.table import Devices
from iskra.machine.runner import Runner
from iskra.machine.state.state import Mode, State
from iskra.machine.state.status import Status
from iskra.machine.values.faults import Failure
from iskra.machine.values.numbers import CONTEXT


class Machine:
    """An Iskra-226 that never blocks: `advance` runs one slice, and says why it stopped.

    `disk` is drive F and `removable` drive R; each is a blank catalogued disk unless given.
    `drives` puts disks in any of "18F", "18R", "1CF" and "1CR"; the last two are otherwise empty.
    With `trace`, `lines_run` collects the lines that each program reaches.
    """

    def __init__(
        self,
        disk: Disk | None = None,
        *,
        removable: Disk | None = None,
        drives: Mapping[str, Disk] | None = None,
        seed: int | None = None,
        trace: bool = False,
        clock: Callable[[], float] | None = None,
    ) -> None:
        floppies = {"18F": disk or Disk.blank(), "18R": removable or Disk.blank()}
        devices = Devices({**floppies, **(drives or {})})
        self._state = State(devices, int.from_bytes(os.urandom(4)) if seed is None else seed)
        self._state.lines_run = {} if trace else None
        self.clock = clock
        self._runner = Runner(self._state)
        self.screen = devices.screen
        self.transcript = devices.screen.transcript
        self.printer = devices.printer
        self.picture = devices.graphics.picture
        self.plotter = devices.graphics.plotter

    def snapshot(self) -> bytes:
        """The whole machine with its disks, for `restore`."""
        # Imported late, since a first screen needs neither these nor `json`.
        from iskra.machine import snapshot
        from iskra.machine.state import saving

        return snapshot.write(saving.save(self._state))

    @classmethod
    def restore(cls, data: bytes) -> Machine:
        """A new machine that goes on exactly as the one in the snapshot would."""
        from iskra.machine import snapshot
        from iskra.machine.state import saving

        machine = cls()
        saving.restore(machine._state, snapshot.read(bytes(data)))
        return machine

    def load(self, name: str) -> None:
        """Take a program from drive F, in place of the one in memory."""
        file = self.disk.find(name)
        self.enter(self.disk.read(file))
        self._state.program.note_file(self.disk.stored(file), file.name, file.protected)

    def enter(self, program: Program) -> None:
        """Put a program in memory, in place of the one there."""
        self._state.edit(remove=self._state.program.lines, add=program.lines)
        self._state.program.protected = False
        self.reset()

    def run(self) -> None:
        """RUN."""
        state = self._state
        state.switch(Mode.PROMPTING)
        state.chance.rewind()
        with self._runner.reporting():
            state.start()
            if self.screen.next_column:
                self.screen.new_line()

    def advance(self, steps: int = 2000) -> Status:
        """Run for at most this many steps; a step is a jump, or a lap of a loop."""
        with localcontext(CONTEXT):
            return self._runner.advance(max(steps, 1))

    def type(self, text: str) -> None:
        """Queue the keys that type `text`; a line end is CR/LF."""
        lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        keys = bytes([Key.RETURN]).join(map(charset.keystrokes, lines))
        self._state.devices.keyboard.extend(keys)

    def press(self, key: int) -> None:
        """Queue a `Key`, or a special key from 0 to 31."""
        if not 0 <= key <= 255:
            raise ValueError(f"{key} is not the code of a key")
        self._state.devices.keyboard.append(key)

    def halt(self) -> None:
        """HALT/STEP: stop a program, or run one statement of a stopped one."""
        state = self._state
        if not state.at_prompt:
            state.devices.keyboard.clear()
            prompt.halt(state)
        elif state.halted:
            prompt.resume(state, Mode.STEPPING)

    def resume(self, *, restore_screen: bool = False) -> None:
        """CONTINUE. The screen can be put back as the program left it, with any half-typed line."""
        if self._state.at_prompt:
            with self._runner.reporting():
                prompt.resume(self._state, restore_screen=restore_screen)

    def reset(self) -> None:
        """RESET: stop, and clear the text and the picture. The program and the variables stay."""
        self._state.forget_run()
        self._state.devices.keyboard.clear()
        self._state.switch(Mode.GREETING)

    def set_breakpoints(self, lines: Mapping[str | None, Iterable[int]]) -> None:
        """Halt before these lines, by `program_name`, in place of any that were set before."""
        self._runner.set_breakpoints({name: frozenset(each) for name, each in lines.items()})

    def view(self) -> View:
        """What the screen shows now."""
        return self._state.devices.view()

    def variables(self) -> list[tuple[str, str]]:
        """Each variable's name and value, as text."""
        return self._state.memory.shown()

    @property
    def drives(self) -> dict[str, Disk]:
        """The disk in each drive that is not empty."""
        return self._state.devices.drives.disks

    @property
    def disk(self) -> Disk:
        return self.drives["18F"]

    @property
    def removable(self) -> Disk:
        return self.drives["18R"]

    def insert(self, drive: str, disk: Disk) -> None:
        """Change the disk in a drive. Files that were open on the old one are closed."""
        self._state.devices.drives.insert(drive, disk)

    @property
    def seed(self) -> int:
        return self._state.chance.seed

    @property
    def clock(self) -> Callable[[], float] | None:
        """Gives the timer real seconds. With none, time follows from steps and pauses."""
        return self._state.devices.clock.source

    @clock.setter
    def clock(self, source: Callable[[], float] | None) -> None:
        self._state.devices.clock.source = source

    @property
    def time(self) -> float:
        """The seconds since power-on, as the timer reckons them."""
        return self._state.devices.clock.seconds

    @property
    def timer_reads(self) -> int:
        """A count that grows whenever the program reads the timer."""
        return self._state.devices.clock.reads

    @property
    def stopped(self) -> bool:
        """Whether a STOP holds the program, so that CONTINUE goes on after it."""
        halted = self._state.halted
        return self._state.at_prompt and halted is not None and halted.by_stop

    @property
    def half_typed(self) -> str:
        """The text of the line that is being typed, if one is."""
        editor = self._state.progress and self._state.progress.editor
        return charset.glyphs(editor.line) if editor else ""

    @property
    def open_line(self) -> dict[str, int | str] | None:
        """The line that a program is waiting for, if it is, as data for a driver's own echo."""
        editor = self._state.progress and self._state.progress.editor
        if not editor or self._state.at_prompt:
            return None
        return {
            "place": editor.origin,
            "text": self.half_typed,
            "cursor": editor.cursor,
            "limit": editor.limit,
            "initial": charset.glyphs(editor.initial),
        }

    @property
    def steps(self) -> int:
        """The steps so far. How the run was cut into slices makes no difference to them."""
        return self._state.devices.clock.steps

    @property
    def pause(self) -> float:
        """The seconds to wait after `Status.PAUSED`."""
        return self._state.devices.clock.pause

    @property
    def failure(self) -> Failure | None:
        """The cause of the latest `Status.FAILED`."""
        return self._state.failure

    @property
    def program(self) -> Program:
        return self._state.program.tree

    @property
    def program_name(self) -> str | None:
        """The file that the program came from; None once it is typed in or changed."""
        return self._state.program.name

    @property
    def line(self) -> int | None:
        """The line that CONTINUE would go on from."""
        halted = self._state.halted
        return halted and self._state.layout.numbers[halted.address]

    @property
    def breakpoints(self) -> dict[str | None, frozenset[int]]:
        return dict(self._runner.breakpoints)

    @property
    def lines_run(self) -> dict[str | None, set[int]]:
        return self._state.lines_run or {}
