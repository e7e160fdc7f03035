"""Stopping, error traps, common variables and DATA."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import takewhile
from typing import TYPE_CHECKING

from iskra.basic.tree import Variable
from iskra.machine import dialogue
from iskra.machine.arrays import Place, Target, place_of, store
from iskra.machine.behaviour import does
from iskra.machine.faults import BasicError, Code, Trap
from iskra.machine.memory import FRAME_SIZE
from iskra.machine.numbers import within
from iskra.machine.status import Status, Task

if TYPE_CHECKING:
    from iskra.machine.core import Core


@does("STOP")
def stop(core: Core, text: bytes = b"", numbered: str = "") -> Task:
    line = core.layout.numbers[core.address]
    number = str(line).encode() if numbered and line is not None else b""
    dialogue.say(core, b" ".join(filter(None, (b"STOP", text, number))))
    if line is not None:
        core.halted_at = core.next_address
    yield from dialogue.conclude(core, Status.ENDED)


@does("END")
def end(core: Core) -> Task:
    free = core.memory.free - FRAME_SIZE * (len(core.stack.frames) - 1)
    dialogue.say(core, b"END PROGRAM")
    dialogue.say(core, b"FREE SPACE-%05d" % max(free, 0))
    core.halted_at = None
    yield from dialogue.conclude(core, Status.ENDED)


@does("RETURN CLEAR")
def return_clear(core: Core, all: str = "") -> None:
    if all:
        core.stack.clear()
    else:
        core.stack.leave_subroutine()


@does("ON ERROR")
def on_error(core: Core, target: Sequence[Target] = (), how: str = "", jump: int = 0) -> None:
    core.trap = Trap(target, how, jump) if target else None


@does("COM CLEAR")
def com_clear(core: Core, variable: Variable | None = None) -> None:
    earlier = takewhile(lambda each: each != variable, core.memory.declarations)
    core.memory.common = set(earlier) if variable else set()


@does("READ")
def read(core: Core, target: list[Target]) -> None:
    read_into(core, map(place_of, target))


def read_into(core: Core, places: Iterable[Place]) -> None:
    for place in places:
        if core.data_position >= len(core.layout.data):
            raise BasicError(Code.OUT_OF_DATA)
        _, datum = core.layout.data[core.data_position]
        store(place, core.compiler.expressions.evaluate(datum))
        core.data_position += 1


@does("RESTORE")
def restore(core: Core, number: Decimal | int = 1, jump: int | None = None) -> None:
    skipped = 0
    if jump is not None:
        core.layout.address(jump)
        skipped = sum(line < jump for line, _ in core.layout.data)
    core.data_position = skipped + within(number, 1, 9999) - 1
