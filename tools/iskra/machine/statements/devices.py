"""Choosing devices, and talking to them in raw bytes."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING

from iskra.machine.behaviour import does
from iskra.machine.faults import RefusedError
from iskra.machine.keyboard import Key
from iskra.machine.numbers import within
from iskra.machine.output import KEYBOARD, PRINTER, SCREEN, Channel, absent_device
from iskra.machine.screen import COLUMNS
from iskra.machine.status import Status, Task
from iskra.machine.strings import Field, String

if TYPE_CHECKING:
    from iskra.machine.core import Core

_TAPE = 0x1B
_PAUSES_PER_SECOND = 6


@does("SELECT", per="selection")
def select(
    core: Core,
    selection: str,
    address: int = 0,
    width: int = COLUMNS,
    digit: int = 0,
    drive: str = "F",
) -> None:
    """PLOT and TAPE are accepted: what is refused is the statement that uses them."""
    output = core.output
    match selection:
        case "R" | "D" | "G":
            core.angles.unit = selection
        case "P":
            output.pause_per_line = digit / _PAUSES_PER_SECOND
        case "PRINT":
            output.printing = Channel(output, address, width)
        case "LIST":
            output.listing = Channel(output, address, width)
        case "CO" if address in (SCREEN, PRINTER):
            output.dialogue = Channel(output, address, width)
        case "DISK" | "#":
            slot = core.drives.slots[within(digit, 0, len(core.drives.slots) - 1)]
            slot.address, slot.drive = address, drive
        case "CO":
            raise absent_device(address)
        case "CI" | "INPUT" if address != KEYBOARD:
            raise absent_device(address)


@does("DATA SAVE BT")
def send(core: Core, string: String, address: int = _TAPE, slot: Decimal | None = None) -> None:
    address = address if slot is None else core.drives.slot({"slot": slot}).address
    if address not in (SCREEN, PRINTER):
        raise RefusedError(f"DATA SAVE BT: {absent_device(address)}")
    Channel(core.output, address, width=0).text(string)


@does("DATA LOAD BT")
def receive(core: Core, field: Field, address: int = _TAPE, slot: Decimal | None = None) -> Task:
    """From the keyboard it takes keys, unechoed, until CR/LF or until the field is full."""
    address = address if slot is None else core.drives.slot({"slot": slot}).address
    if address != KEYBOARD:
        raise RefusedError(f"DATA LOAD BT: {absent_device(address)}")
    for place in range(len(field)):
        while not core.keys:
            yield Status.KEY
        field[place] = core.keys.popleft()
        if field[place] == Key.RETURN:
            break
