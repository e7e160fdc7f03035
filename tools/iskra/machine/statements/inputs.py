"""Statements that read the keyboard."""

from __future__ import annotations

import re
from collections.abc import Generator, Iterable
from decimal import Decimal
from typing import TYPE_CHECKING

from iskra.basic.charset import LOWER_CASE
from iskra.machine import dialogue
from iskra.machine.arrays import Cell, Place, Target, place_of, store
from iskra.machine.behaviour import does
from iskra.machine.faults import Code, RefusedError
from iskra.machine.keyboard import LONGEST_ENTRY, SPECIAL_KEYS, LineEditor
from iskra.machine.numbers import MAX_INTEGER, parse_number
from iskra.machine.output import SCREEN, Channel
from iskra.machine.status import Asking, Status, Task
from iskra.machine.strings import Field, assign

if TYPE_CHECKING:
    from iskra.machine.core import Core

_VALUE = re.compile(
    rb""" *(?:"(?P<quoted>[^"]*)" *|'(?P<lower>[^']*)' *|HEX\((?P<hex>(?:[0-9A-F]{2})+)\) *"""
    rb"""|(?P<bare>[^,]*))(?:,|\Z)"""
)


@does("INPUT")
def input_(core: Core, target: list[Target], prompt: bytes = b"", dollar: str = "") -> Task:
    if dollar:
        raise RefusedError("this emulator cannot run INPUT $")
    yield from ask_for(core, map(place_of, target), prompt)


def ask_for(core: Core, places: Iterable[Place], prompt: bytes = b"") -> Asking:
    """Fill places from typed values."""
    entry, start, column = b"", 0, 0
    for place in places:
        while True:
            if start >= len(entry):
                Channel(core.output, SCREEN).text(prompt + b"? ")
                prompt, start, column = b"", 0, core.output.screen.next_column
                entry = yield from _read_line(core)
                if not (entry.strip() if isinstance(place, Cell) else entry):
                    return True
            found = _VALUE.match(entry, start)
            assert found  # the last alternative takes anything
            if (value := _value(found, place)) is not None:
                store(place, value)
                start = found.end()
                break
            dialogue.point_at(core, column + start, Code.BAD_INPUT.digits)
            start = len(entry)
    return False


def _value(found: re.Match[bytes], place: Place) -> Decimal | bytes | None:
    if isinstance(place, Cell):
        number = parse_number(found["bare"] or b"")
        return None if number and place.is_integer and abs(int(number)) > MAX_INTEGER else number
    if found["hex"]:
        return bytes.fromhex(found["hex"].decode())
    return found["quoted"] or found["bare"] or (found["lower"] or b"").translate(LOWER_CASE)


def _read_line(
    core: Core, initial: bytes = b"", limit: int = LONGEST_ENTRY
) -> Generator[Status, None, bytes]:
    core.output.pause_owed = 0.0
    return LineEditor(core.output.screen, initial, limit).read(
        core.keys, Status.LINE, lambda key: dialogue.special_key(core, key, core.address)
    )


@does("LINPUT")
def linput(core: Core, field: Field, prompt: bytes = b"", unmarked: str = "") -> Task:
    Channel(core.output, SCREEN).text(prompt + (b"" if unmarked else b"*"))
    edited = field[: 4 * LONGEST_ENTRY]  # a whole array may be longer than the screen
    assign(edited, (yield from _read_line(core, bytes(edited).rstrip(b" "), len(edited))))


@does("KEYIN")
def keyin(core: Core, field: Field, ordinary: int, special: int) -> Task:
    if not core.keys:
        yield Status.KEY if core.layout.leads_straight_back(core.address) else Status.POLLING
    if core.keys:
        field[0] = key = core.keys.popleft()
        core.next_address = core.layout.address(special if key < SPECIAL_KEYS else ordinary)
