"""Stopping, error traps, common variables and DATA."""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from itertools import takewhile
from typing import Any, NoReturn

from iskra.basic.tree import Variable
from iskra.machine.state.memory import FRAME_SIZE
from iskra.machine.state.state import Diverted, Halt, Mode, State
from iskra.machine.statements import dialogue
from iskra.machine.statements.behaviour import does
from iskra.machine.values.arrays import Place, Target, Value, place_of, store
from iskra.machine.values.faults import BasicError, Code, RefusedError
from iskra.machine.values.numbers import within
from iskra.messages import Message

# Gives the value of a node of the tree.
Evaluate = Callable[[Any], Value]


@does("STOP")
def stop(state: State, text: bytes = b"", numbered: str = "") -> None:
    line = state.line
    number = str(line).encode() if numbered and line is not None else b""
    if line is not None:
        state.halted = Halt(state.address + 1, state.devices.screen.still(), by_stop=True)
    dialogue.say(state, b" ".join(filter(None, (b"STOP", text, number))))
    state.switch(Mode.ENDED)
    raise Diverted


@does("END")
def end(state: State) -> None:
    free = state.memory.free - FRAME_SIZE * len(state.stack.open_frames)
    dialogue.say(state, b"END PROGRAM")
    dialogue.say(state, b"FREE SPACE-%05d" % max(free, 0))
    state.halted = None
    state.switch(Mode.ENDED)
    raise Diverted


def finish(state: State, address: int) -> NoReturn:
    """Control has run off the end of the program, or of a typed line."""
    if address == state.layout.end and state.program.lines:
        state.halted = None
        state.switch(Mode.ENDED)
    else:
        state.switch(Mode.PROMPTING)
    raise Diverted


def meet_unreadable(state: State, address: int) -> NoReturn:
    line = state.layout.numbers[address]
    if line is None or state.program.is_mistake(line):
        raise BasicError(Code.INVALID, Message("this statement cannot be read"))
    raise RefusedError(Message("this emulator cannot decode this line"))


def continue_from(state: State, address: int) -> NoReturn:
    """A typed GOTO only sets where CONTINUE goes on."""
    state.halted = Halt(
        address, state.halted.still if state.halted else state.devices.screen.still()
    )
    state.switch(Mode.PROMPTING)
    raise Diverted


@does("RETURN CLEAR")
def return_clear(state: State, all: str = "") -> None:
    if all:
        state.stack.clear()
    else:
        state.stack.find_call()
        state.stack.frames.pop()


@does("ON ERROR")
def on_error(state: State, target: Sequence[Target] = (), how: str = "", jump: int = 0) -> None:
    state.trap = state.address if target else None
    state.trap_depth = len(state.stack.frames) - 1


@does("COM CLEAR")
def com_clear(state: State, variable: Variable | None = None) -> None:
    earlier = takewhile(lambda each: each != variable, state.memory.declarations)
    state.memory.common = set(earlier) if variable else set()


@does("READ", evaluates=True)
def read(state: State, evaluate: Evaluate, target: list[Target]) -> None:
    read_into(state, evaluate, map(place_of, target))


def read_into(state: State, evaluate: Evaluate, places: Iterable[Place]) -> None:
    for place in places:
        if state.data_position >= len(state.layout.data):
            raise BasicError(Code.OUT_OF_DATA)
        _, datum = state.layout.data[state.data_position]
        store(place, evaluate(datum))
        state.data_position += 1


@does("RESTORE")
def restore(state: State, number: Decimal | int = 1, jump: int | None = None) -> None:
    skipped = 0
    if jump is not None:
        state.layout.address(jump)
        skipped = sum(line < jump for line, _ in state.layout.data)
    state.data_position = skipped + within(number, 1, 9999) - 1
