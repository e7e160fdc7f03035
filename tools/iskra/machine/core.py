"""The state of a running machine, and the loop that drives its compiled code."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from decimal import Subnormal
from itertools import islice
from typing import NoReturn

from iskra.basic.tree import Line, Program
from iskra.disk.image import Disk
from iskra.machine import dialogue
from iskra.machine.angles import Angles
from iskra.machine.arrays import place_of, store
from iskra.machine.chance import Chance
from iskra.machine.compiler import Compiler
from iskra.machine.drives import Drives
from iskra.machine.faults import BasicError, Code, Failure, RefusedError, Trap
from iskra.machine.layout import Layout
from iskra.machine.memory import MEMORY, Memory, is_python_name
from iskra.machine.output import Output
from iskra.machine.stack import Stack, call_frame, overflow
from iskra.machine.status import Asking, Status, Task


class _Interrupt(Exception):
    """Leaves compiled code, after `task` or `next_address` has been set."""


class Core:
    def __init__(self, fixed: Disk, removable: Disk, seed: int, trace: bool) -> None:
        self.output = Output()
        self.keys: deque[int] = deque()
        self.drives = Drives(fixed, removable)
        self.memory = Memory()
        self.stack = Stack()
        self.angles = Angles()
        self.chance = Chance(seed)

        self.lines: dict[int, Line] = {}
        self.program_name: str | None = None
        self.protected = False
        self._compiler: Compiler | None = None
        self.lines_run: dict[str | None, set[int]] | None = {} if trace else None
        self.traced: set[int] | None = None

        self.address = 0  # of the statement that last handed control over
        self.next_address = 0
        self.halted_at: int | None = None  # where CONTINUE goes on
        self.data_position = 0
        self.trap: Trap | None = None
        self.stepping = False
        self.at_prompt = False
        self.failure: Failure | None = None
        self.pause = 0.0
        self.task: Task | None = None
        self._fuel: Iterator[None] = iter(())
        self.memory.namespace.update(core=self, output=self.output, frames=self.stack.frames)

    @property
    def program(self) -> Program:
        return Program(tuple(line for _, line in sorted(self.lines.items())))

    @property
    def compiler(self) -> Compiler:
        if self._compiler is None:
            self._compiler = Compiler(self, Layout(self.program))
            if self.lines_run is not None:
                self.traced = self.lines_run.setdefault(self.program_name, set())
        return self._compiler

    @property
    def layout(self) -> Layout:
        return self.compiler.layout

    def edit(self, *, remove: Iterable[int] = (), add: Iterable[Line] = ()) -> None:
        """Change the program, which makes every address stale."""
        for number in list(remove):
            self.lines.pop(number, None)
        self.lines.update((line.number, line) for line in add)
        self.protected &= bool(self.lines)
        self.program_name = self._compiler = None
        self.forget_run()

    def forget_run(self) -> None:
        self.stack.clear()
        self.halted_at = self.trap = None

    def allot(self) -> None:
        """Make room for the program and for each variable that it names."""
        if self.layout.size > MEMORY:
            raise BasicError(Code.PROGRAM_TOO_LARGE)
        self.memory.program_size = self.layout.size
        self.memory.allot(self.layout.variables)

    def start(self, line: int | None = None, *, keep_values: bool = False) -> None:
        """Begin a run, at the first line or at `line`."""
        if not self.lines:
            raise BasicError(Code.NO_PROGRAM)
        address = 0 if line is None else self.layout.address(line)
        self.forget_run()
        self.data_position = 0
        self.address = self.next_address = address
        if not keep_values:
            self.memory.erase_ordinary()
        self.allot()
        self.memory.common |= self.layout.variables.common

    def call(self, address: int, returning_to: int) -> None:
        if len(self.stack.frames) > self.memory.namespace["deepest"]:
            overflow()
        self.stack.frames.append(call_frame(returning_to))
        self.next_address = address

    def spend(self, steps: int) -> None:
        """Count a long statement as that many steps, so that a slice stays short."""
        deque(islice(self._fuel, steps), maxlen=0)

    # Compiled code calls these to give control up.

    def hand_over(self, address: int) -> None:
        self.address, self.next_address = address, address + 1

    def start_over(self) -> NoReturn:
        self.switch_to(None)

    def wait_for(self, *tasks: Task | Asking) -> NoReturn:
        self.switch_to(_in_turn(tasks))

    def pause_before(self, address: int) -> NoReturn:
        self.address = self.next_address = address
        self.switch_to(self.pausing())

    def finish(self, address: int) -> NoReturn:
        ends_program = address == 0 or self.layout.numbers[address - 1] is not None
        if ends_program and self.lines:
            self.halted_at = None
            self.switch_to(dialogue.conclude(self, Status.ENDED))
        self.switch_to(dialogue.prompt(self))

    def continue_from(self, address: int) -> NoReturn:
        self.halted_at = address
        self.switch_to(dialogue.prompt(self))

    def switch_to(self, task: Task | None) -> NoReturn:
        self.task = task
        raise _Interrupt

    def pausing(self) -> Task:
        """Wait for as long as SELECT P asks after the lines just printed, if it does."""
        if self.output.pause_owed:
            self.pause, self.output.pause_owed = self.output.pause_owed, 0.0
            yield Status.PAUSED

    def advance(self, fuel: Iterator[None]) -> Status:
        self._fuel = self.output.fuel = self.memory.namespace["fuel"] = fuel
        while True:
            try:
                if self.task and (status := next(self.task, None)):
                    return status
                self.task = None
                if self.stepping:
                    self.task = dialogue.halt(self, self.next_address)
                    continue
                self._run(fuel)
                return Status.RUNNING
            except _Interrupt:
                pass
            except (BasicError, RefusedError, ArithmeticError, IndexError, NameError) as error:
                self._recover(error)

    def _run(self, fuel: Iterator[None]) -> None:
        compiler, address = self.compiler, self.next_address
        units = compiler.units
        for _ in fuel:
            try:
                unit = units[address]
            except KeyError:
                unit = compiler.unit(address)
            address = unit()
        self.address = self.next_address = address
        compiler.heat()

    def _recover(self, error: Exception) -> None:
        if not self.at_prompt and (raised_at := self.compiler.failing_address(error)) is not None:
            self.address = raised_at
        self.task = None
        if isinstance(error, Subnormal):
            self.compiler.expect_underflow(self.address)
            self.next_address = self.address
            return
        error = _in_machine_terms(error)
        line = None if self.at_prompt else self.layout.numbers[self.address]
        if isinstance(error, BasicError) and error.trappable and self.trap and line is not None:
            self.task = self._spring(self.trap, error.code, line)
        else:
            code = error.code.digits if isinstance(error, BasicError) else None
            self.task = dialogue.fail(self, Failure(line, code, str(error)))

    def _spring(self, trap: Trap, code: Code, line: int) -> Task:
        self.trap = None  # a fault of the trap's own is reported, not trapped
        for target, text in zip(trap.targets, (code.digits, f"{line:04}"), strict=True):
            store(place_of(target), text.encode())
        handler = self.layout.address(trap.line)
        if trap.how == "GOTO":
            self.stack.clear()
            self.next_address = handler
        else:
            self.call(handler, self.address + (trap.how == "THEN"))
        self.trap = trap
        yield from ()


def _in_machine_terms(error: Exception) -> Exception:
    """Compiled code leaves these checks to Python."""
    if isinstance(error, ArithmeticError):
        return BasicError(Code.MATHS)
    if isinstance(error, IndexError):
        return BasicError(Code.RANGE, "subscript out of range")
    if isinstance(error, NameError):
        if not is_python_name(error.name or ""):
            raise error
        return BasicError(Code.OUT_OF_MEMORY, "there is no room for the variables")
    return error


def _in_turn(tasks: Iterable[Task | Asking]) -> Task:
    for task in tasks:
        if (yield from task):
            break
