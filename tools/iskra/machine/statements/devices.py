"""Choosing devices, and talking to them in raw bytes."""

from decimal import Decimal

from iskra.machine.devices.channel import TextDevice, absent_device
from iskra.machine.devices.keyboard import Key, Keyboard
from iskra.machine.devices.screen import COLUMNS
from iskra.machine.devices.sheets import Plotter, Sheet
from iskra.machine.devices.table import TAPE_WIDTH
from iskra.machine.state.state import Progress, State
from iskra.machine.state.status import Status
from iskra.machine.statements.behaviour import does
from iskra.machine.values.numbers import within
from iskra.machine.values.strings import Field, String

_PAUSES_PER_SECOND = 6
_PLOTTED_AT_ONCE = 16  # bytes, each of which may be a large letter


@does("SELECT", per="selection")
def select(
    state: State,
    selection: str,
    address: int = 0,
    width: int | None = None,
    digit: int = 0,
    drive: str = "F",
) -> None:
    """PLOT and TAPE take any device: what is refused is the statement that uses it."""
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
            devices.selected[selection] = devices.channel(
                address, COLUMNS if width is None else width
            )
        case "PLOT":
            devices.graphics.address = address
        case "TAPE":
            devices.tape_address = address
            devices.tape_width = TAPE_WIDTH if width is None else width
        case "DISK" | "#":
            slot = devices.drives.slots[within(digit, 0, len(devices.drives.slots) - 1)]
            slot.address, slot.drive = address, drive
        case "CI" | "INPUT" if not isinstance(device, Keyboard):
            raise absent_device(address)


@does("DATA SAVE BT")
def send(
    state: State,
    progress: Progress,
    string: String,
    address: int | None = None,
    slot: Decimal | None = None,
) -> None:
    address = _raw_address(state, address, slot)
    if not isinstance(device := state.devices.by_address.get(address), TextDevice | Sheet):
        raise absent_device(address, "DATA SAVE BT")
    channel = state.devices.channel(address, width=0)
    while isinstance(device, Plotter) and len(string) - progress.done > _PLOTTED_AT_ONCE:
        channel.text(string[progress.done : progress.done + _PLOTTED_AT_ONCE])
        progress.done += _PLOTTED_AT_ONCE
        state.yield_if_spent()
    channel.text(string[progress.done :])


@does("DATA LOAD BT")
def receive(
    state: State,
    progress: Progress,
    field: Field,
    address: int | None = None,
    slot: Decimal | None = None,
) -> None:
    address = _raw_address(state, address, slot)
    device = state.devices.by_address.get(address)
    if isinstance(device, Plotter):
        from iskra.machine.devices.drawing.codes import report

        field[:] = report(device, len(field))
    elif isinstance(device, Keyboard):
        _take_keys(state, progress, field, device)
    else:
        raise absent_device(address, "DATA LOAD BT")


def _raw_address(state: State, address: int | None, slot: Decimal | None) -> int:
    named = state.devices.named(address, slot)
    return state.devices.tape_address if named is None else named


def _take_keys(state: State, progress: Progress, field: Field, keys: Keyboard) -> None:
    """Unechoed, until CR/LF or until the field is full."""
    key = None
    while progress.done < len(field) and key != Key.RETURN:
        if not keys:
            state.wait(Status.KEY)
        field[progress.done] = key = keys.popleft()
        progress.done += 1
