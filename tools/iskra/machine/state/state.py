"""The machine's state: its parts, where it is in the program, and what it waits for."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple, NoReturn

from iskra.basic.scanner import MEMORY
from iskra.basic.tree import Line
from iskra.machine.devices.editor import LineEditor
from iskra.machine.devices.table import Devices
from iskra.machine.state.layout import Layout
from iskra.machine.state.memory import Memory
from iskra.machine.state.processor import Processor
from iskra.machine.state.program import ProgramMemory
from iskra.machine.state.stack import Frame, Stack
from iskra.machine.state.status import Status
from iskra.machine.values.angles import Angles
from iskra.machine.values.chance import Chance
from iskra.machine.values.faults import BasicError, Code, Failure
from iskra.machine.values.saved import Entry


class Mode(Enum):
    """What `advance` does next."""

    RUNNING = "running"
    STEPPING = "stepping"  # runs one statement, and halts
    GREETING = "greeting"  # shows the banner, and then the prompt
    ENDED = "ended"  # reports this once, and then shows the prompt
    FAILED = "failed"  # likewise
    PROMPTING = "prompting"


class Progress:
    """How far a waiting statement has come. It is called again, and goes on from here."""

    def __init__(self, part: int = 0, done: int = 0, editor: LineEditor | None = None) -> None:
        self.part = part  # its targets, matrices or screenfuls that are finished
        self.done = done  # the elements, rows or bytes that are finished
        self.editor = editor  # the line that is being typed


class Halt(NamedTuple):
    """Where CONTINUE goes on, and the screen as the program left it."""

    address: int
    still: Entry
    progress: Progress | None = None
    by_stop: bool = False
    typed_ahead: bytes = b""  # keys that were meant for the program, and not for the prompt


class Waiting(Exception):
    """Leaves compiled code, because the driver must act before the program can go on."""

    def __init__(self, status: Status) -> None:
        self.status = status


class Diverted(Exception):
    """Leaves compiled code, because a statement has set the address or the mode itself."""


class State:
    def __init__(self, devices: Devices, seed: int) -> None:
        self.devices = devices
        self.program = ProgramMemory()
        self.memory = Memory()
        self.stack = Stack()
        self.processor = Processor()
        self.angles = Angles()
        self.chance = Chance(seed)

        self.mode = Mode.GREETING
        self.address = 0  # of the statement that is under way, or else of the next
        self.progress: Progress | None = None
        self.halted: Halt | None = None
        self.is_leaving_halt = False  # so a breakpoint lets the next statement run; not saved
        self.trap: int | None = None  # the address of the ON ERROR that is in force
        self.trap_depth = 0  # how many loops and calls were open there
        self.data_position = 0
        self.tracing = False
        self.failure: Failure | None = None
        self.lines_run: dict[str | None, set[int]] | None = None
        self._drawn = self.chance.drawn

    @property
    def layout(self) -> Layout:
        return self.program.layout

    @property
    def at_prompt(self) -> bool:
        return self.mode not in (Mode.RUNNING, Mode.STEPPING)

    @property
    def line(self) -> int | None:
        """The number of the line that is running; None for a typed one."""
        return None if self.at_prompt else self.layout.numbers[self.address]

    def switch(self, mode: Mode) -> None:
        self.mode, self.progress = mode, None

    def go_to(self, address: int) -> None:
        self.address, self.progress = address, None
        if self.at_prompt:
            self.mode = Mode.RUNNING

    def call(self, address: int, returning_to: int) -> None:
        self.stack.make_room(self.memory.deepest)
        self.stack.frames.append(Frame(returns_to=returning_to))
        self.go_to(address)

    def spend(self, steps: int) -> None:
        """Count a long statement as that many steps, so that a slice stays short."""
        self.devices.clock.spend(steps)

    def edit(self, *, remove: Iterable[int] = (), add: Iterable[Line] = ()) -> None:
        """Change the program, which makes every address stale."""
        self.program.edit(remove, add)
        self.address = 0
        self.forget_run()

    def forget_run(self) -> None:
        self.stack.clear()
        self.halted = self.trap = None
        self.is_leaving_halt = False

    def allot(self) -> None:
        """Make room for the program and for each variable that it names."""
        if self.layout.size > MEMORY:
            raise BasicError(Code.PROGRAM_TOO_LARGE)
        self.memory.program_size = self.layout.size
        self.memory.allot(self.layout.variables)

    def start(self, line: int | None = None, *, keep_values: bool = False) -> None:
        """Begin a run, at the first line or at `line`."""
        if not self.program.lines:
            raise BasicError(Code.NO_PROGRAM)
        self.address = 0 if line is None else self.layout.address(line)
        self.forget_run()
        self.data_position = 0
        if not keep_values:
            self.memory.erase_ordinary()
        self.allot()
        self.memory.common |= self.layout.variables.common
        self.go_to(self.address)

    def typed_lines(self) -> list[int]:
        """Where each typed line starts that control may still reach."""
        addresses = [frame.address for frame in self.stack.open_frames]
        addresses += [self.address] * (not self.at_prompt)
        addresses += [self.halted.address] if self.halted else []
        addresses += [] if self.trap is None else [self.trap]
        starts = set(map(self.layout.typed_start, addresses))
        return sorted(start for start in starts if start is not None)

    # A statement that waits is left, and is called again, with its operands evaluated again.

    def begin(self, address: int) -> Progress:
        self.address, self.progress = address, self.progress or Progress()
        self.keep_draws()
        return self.progress

    def keep_draws(self) -> None:
        """The operands evaluated so far will be passed over when the statement is called again."""
        self._drawn = self.chance.drawn

    def wait(self, status: Status) -> NoReturn:
        self.chance.drawn = self._drawn  # so that RND gives its operands the same values again
        raise Waiting(status)

    def yield_if_spent(self) -> None:
        """End the slice here if it is used up."""
        if not self.devices.clock.left:
            self.wait(Status.RUNNING)

    def pause_if_owed(self) -> None:
        """Wait for as long as SELECT P asks after the lines just printed, if it does."""
        clock = self.devices.clock
        if clock.pause_owed:
            clock.start_pause()
            self.wait(Status.PAUSED)

    def pause_before(self, address: int) -> None:
        self.go_to(address)
        self.keep_draws()
        self.pause_if_owed()
