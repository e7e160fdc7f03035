"""Choosing devices, and talking to them in raw bytes."""

from decimal import Decimal

from iskra.machine.devices.channel import TextDevice, absent_device
from iskra.machine.devices.keyboard import Key, Keyboard
from iskra.machine.devices.screen import COLUMNS
from iskra.machine.state.state import Progress, State
from iskra.machine.state.status import Status
from iskra.machine.statements.behaviour import does
from iskra.machine.values.faults import RefusedError
from iskra.machine.values.numbers import within
from iskra.machine.values.strings import Field, String

_TAPE = 0x1B
_PAUSES_PER_SECOND = 6


@does("SELECT", per="selection")
def select(
    state: State,
    selection: str,
    address: int = 0,
    width: int = COLUMNS,
    digit: int = 0,
    drive: str = "F",
) -> None:
    """PLOT and TAPE are accepted: what is refused is the statement that uses them."""
    devices = state.devices
    device = devices.by_address.get(address)
    match selection:
        case "R" | "D" | "G":
            state.angles.unit = selection
        case "P":
            devices.clock.pause_per_line = digit / _PAUSES_PER_SECOND
        case "CO" if not isinstance(device, TextDevice):
            raise absent_device(address)
        case "PRINT" | "LIST" | "CO":
            devices.selected[selection] = devices.channel(address, width)
        case "DISK" | "#":
            slot = devices.drives.slots[within(digit, 0, len(devices.drives.slots) - 1)]
            slot.address, slot.drive = address, drive
        case "CI" | "INPUT" if not isinstance(device, Keyboard):
            raise absent_device(address)


@does("DATA SAVE BT")
def send(state: State, string: String, address: int = _TAPE, slot: Decimal | None = None) -> None:
    address = address if slot is None else state.devices.drives.slot({"slot": slot}).address
    if not isinstance(state.devices.by_address.get(address), TextDevice):
        raise RefusedError(f"DATA SAVE BT: {absent_device(address)}")
    state.devices.channel(address, width=0).text(string)


@does("DATA LOAD BT")
def receive(
    state: State,
    progress: Progress,
    field: Field,
    address: int = _TAPE,
    slot: Decimal | None = None,
) -> None:
    """From the keyboard it takes keys, unechoed, until CR/LF or until the field is full."""
    address = address if slot is None else state.devices.drives.slot({"slot": slot}).address
    if not isinstance(keys := state.devices.by_address.get(address), Keyboard):
        raise RefusedError(f"DATA LOAD BT: {absent_device(address)}")
    key = None
    while progress.done < len(field) and key != Key.RETURN:
        if not keys:
            state.wait(Status.KEY)
        field[progress.done] = key = keys.popleft()
        progress.done += 1
