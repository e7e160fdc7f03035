"""The machine as its drivers see it: the terminal, a playthrough and the browser."""

import os
from decimal import localcontext
from itertools import repeat
from operator import length_hint

from iskra.basic import charset
from iskra.basic.tree import Program
from iskra.disk.image import Disk
from iskra.machine import dialogue
from iskra.machine.core import Core
from iskra.machine.faults import Failure
from iskra.machine.keyboard import Key
from iskra.machine.numbers import CONTEXT
from iskra.machine.status import Status, Task


class Machine:
    """An Iskra-226 that never blocks: `advance` runs one slice, and says why it stopped.

    `disk` is drive F and `removable` drive R; each is a blank catalogued disk unless given. With
    `trace`, `lines_run` collects the lines that each program reaches.
    """

    def __init__(
        self,
        disk: Disk | None = None,
        *,
        removable: Disk | None = None,
        seed: int | None = None,
        trace: bool = False,
    ) -> None:
        self.disk = disk or Disk.blank()
        self.removable = removable or Disk.blank()
        self.seed = int.from_bytes(os.urandom(4)) if seed is None else seed
        self.steps = 0
        self._core = Core(self.disk, self.removable, self.seed, trace)
        self.screen = self._core.output.screen
        self.transcript = self.screen.transcript
        self.printer = self._core.output.printer
        self.reset()

    def load(self, name: str) -> None:
        """Take a program from drive F, in place of the one in memory."""
        file = self.disk.find(name)
        self.enter(self.disk.read(file))
        self._core.program_name, self._core.protected = file.name, file.protected

    def enter(self, program: Program) -> None:
        """Put a program in memory, in place of the one there."""
        self._core.edit(remove=self._core.lines, add=program.lines)
        self._core.protected = False
        self.reset()

    def run(self) -> None:
        """RUN."""
        self._core.task = self._running()

    def advance(self, steps: int = 2000) -> Status:
        """Run for at most this many steps; a step is a jump, or a lap of a loop."""
        allowed = max(steps, 1) + 1  # entering a unit takes one, and its first lap another
        fuel = repeat(None, allowed)
        with localcontext(CONTEXT):
            status = self._core.advance(fuel)
        self.steps += allowed - length_hint(fuel)
        return status

    def type(self, text: str) -> None:
        """Queue the keys that type `text`; a line end is CR/LF."""
        lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        self._core.keys.extend(bytes([Key.RETURN]).join(map(charset.keystrokes, lines)))

    def press(self, key: int) -> None:
        """Queue a `Key`, or a special key from 0 to 31."""
        if not 0 <= key <= 255:
            raise ValueError(f"{key} is not the code of a key")
        self._core.keys.append(key)

    def halt(self) -> None:
        """HALT/STEP: stop a program, or run one statement of a stopped one."""
        core = self._core
        if not core.at_prompt:
            core.keys.clear()
            core.task = dialogue.halt(core, core.address if core.task else core.next_address)
        elif core.halted_at is not None:
            core.task = dialogue.resume(core, one_step=True)

    def resume(self) -> None:
        """CONTINUE."""
        if self._core.at_prompt:
            self._core.task = dialogue.resume(self._core)

    def reset(self) -> None:
        """RESET: stop, and clear the screen. The program and the variables stay."""
        core = self._core
        core.forget_run()
        core.keys.clear()
        core.at_prompt, core.task = True, dialogue.greet(core)

    @property
    def pause(self) -> float:
        """The seconds to wait after `Status.PAUSED`."""
        return self._core.pause

    @property
    def failure(self) -> Failure | None:
        """The cause of the latest `Status.FAILED`."""
        return self._core.failure

    @property
    def program(self) -> Program:
        return self._core.program

    @property
    def program_name(self) -> str | None:
        """The file that the program came from; None once it is typed in or changed."""
        return self._core.program_name

    @property
    def line(self) -> int | None:
        """The line that CONTINUE would go on from."""
        address = self._core.halted_at
        return None if address is None else self._core.layout.numbers[address]

    @property
    def lines_run(self) -> dict[str | None, set[int]]:
        return self._core.lines_run or {}

    def variables(self) -> list[tuple[str, str]]:
        """Each variable's name and value, as text."""
        return self._core.memory.shown()

    def _running(self) -> Task:
        self._core.at_prompt, self._core.stepping = True, False
        self._core.chance.rewind()
        self._core.start()
        self._core.at_prompt = False
        if self.screen.next_column:
            self.screen.new_line()
        yield from ()
