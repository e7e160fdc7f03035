"""The loop that runs a state for one slice, and what it does about a program's errors."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from iskra.basic.tree import LineNumber, Mark
from iskra.machine import prompt
from iskra.machine.compile.compiler import Compiler
from iskra.machine.state.state import Diverted, Mode, State, Waiting
from iskra.machine.state.status import Status
from iskra.machine.statements import dialogue
from iskra.machine.statements.tracing import run_traced
from iskra.machine.values.arrays import store
from iskra.machine.values.faults import BasicError, Code, RefusedError


class Runner:
    """It keeps nothing between slices but compiled code and the breakpoints."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._compiler: Compiler | None = None
        self.breakpoints: Mapping[str | None, frozenset[int]] = {}

    def set_breakpoints(self, lines: Mapping[str | None, frozenset[int]]) -> None:
        self.breakpoints, self._compiler = lines, None

    @property
    def compiler(self) -> Compiler:
        if self._compiler is None or self._compiler.layout is not self.state.layout:
            self._compiler = Compiler(self.state, self.breakpoints.get(self.state.program.name, ()))
        return self._compiler

    def advance(self, steps: int) -> Status:
        state = self.state
        state.devices.clock.wind(steps)
        while True:
            stepping = state.mode is Mode.STEPPING
            try:
                status = self._turn()
            except Waiting as waiting:
                status = waiting.status
            except Diverted:
                status = None
                state.spend(0 if state.at_prompt else 1)  # a jump
            except (BasicError, RefusedError) as error:
                status = None
                self._recover(error)
            unfinished = state.progress or status is Status.RUNNING
            if stepping and state.mode is Mode.STEPPING and not unfinished:
                prompt.halt(state)
            if status:
                return status

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Around a control that is used between slices: `advance` will report its failure."""
        try:
            yield
        except BasicError as error:
            dialogue.fail(self.state, error.code, error.message)

    def _turn(self) -> Status | None:
        state = self.state
        match state.mode:
            case Mode.RUNNING if self.breakpoints and self._has_reached_breakpoint():
                prompt.halt_at_breakpoint(state)
                return Status.HALTED
            case Mode.RUNNING | Mode.STEPPING as mode:
                if state.is_leaving_halt and state.devices.clock.left:
                    state.is_leaving_halt = False
                if state.tracing:
                    run_one = partial(self.compiler.run, stepping=True)
                    goes_on = run_traced(state, run_one, self.compiler.evaluate)
                else:
                    goes_on = self.compiler.run(stepping=mode is Mode.STEPPING)
                return None if goes_on or self._has_reached_breakpoint() else Status.RUNNING
            case Mode.GREETING:
                dialogue.greet(state)
            case Mode.ENDED | Mode.FAILED as ending:
                state.switch(Mode.PROMPTING)
                return Status[ending.name]
            case Mode.PROMPTING:
                prompt.take_line(state)
        return None

    def _has_reached_breakpoint(self) -> bool:
        """A statement that has waited, or that the program was halted at, was reached earlier."""
        state = self.state
        is_new = state.mode is Mode.RUNNING and not (state.progress or state.is_leaving_halt)
        return is_new and state.address in self.compiler.breakpoints

    def _recover(self, error: BasicError | RefusedError) -> None:
        state = self.state
        state.progress = None
        if isinstance(error, RefusedError):
            dialogue.fail(state, None, error.message)
        elif error.trappable and state.trap is not None and state.line is not None:
            try:
                self._spring(state.trap, error.code, state.line)
            except BasicError as own:  # a fault of the trap's own is reported, and ends the trap
                state.trap = None
                dialogue.fail(state, own.code, own.message)
        else:
            dialogue.fail(state, error.code, error.message)

    def _spring(self, trap: int, code: Code, line: int) -> None:
        state = self.state
        statement, texts = state.layout.statements[trap], (code.digits, f"{line:04}")
        for target, text in zip(statement.all("target"), texts, strict=True):
            store(self.compiler.evaluate(target), text.encode())
        handler = state.layout.address(statement.one("jump", LineNumber).number)
        how = statement.one("how", Mark).text
        if how == "GOTO":
            # The manual has all of them lost, but real handlers go on to RETURN and NEXT.
            state.stack.clear(keeping=state.trap_depth)
            state.go_to(handler)
        else:
            state.call(handler, state.address + (how == "THEN"))
        state.spend(1)
