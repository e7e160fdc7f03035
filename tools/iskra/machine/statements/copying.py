"""Statements that go over a whole disk, or from one disk to another."""

from decimal import Decimal
from typing import Unpack

from iskra.basic import charset
from iskra.disk.image import Disk, File
from iskra.machine.devices.drives import Where, disk_errors
from iskra.machine.state.state import State
from iskra.machine.statements.behaviour import does
from iskra.machine.statements.catalogue import catalogued, create_file, file_name, sectors_used
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import ZERO, within
from iskra.machine.values.strings import String
from iskra.messages import Message

_STEPS_PER_FILE = 200


@does("VERIFY")
def verify(
    state: State, first: Decimal | int = 0, last: Decimal | None = None, **where: Unpack[Where]
) -> None:
    """An image has no bad sectors, so only the range can be wrong."""
    size = state.devices.drives.disk(where).size
    if last is not None:
        within(last, within(first, 0, size - 2) + 1, size - 1)


@does("COPY")
def copy(
    state: State,
    to_drive: str,
    to_slot: Decimal = ZERO,
    to_address: int | None = None,
    first: Decimal | int = 0,
    last: Decimal | None = None,
    sector: Decimal | None = None,
    **where: Unpack[Where],
) -> None:
    source = state.devices.drives.disk(where)
    result = _other_disk(state, to_drive, to_slot, to_address)
    start = within(first, 0, source.size - 1)
    end = source.size - 1 if last is None else within(last, start, source.size - 1)
    place = start if sector is None else within(sector, 0, result.size - 1)
    if place + end - start >= result.size:
        raise BasicError(
            Code.RANGE,
            Message(
                "%(count)s sectors do not fit from sector %(first)s",
                count=end - start + 1,
                first=place,
            ),
        )
    state.spend(end - start + 1)
    result.write_sectors(place, list(source.sectors(start, end)))


@does("MOVE")
def move(
    state: State,
    to_drive: str,
    to_slot: Decimal = ZERO,
    to_address: int | None = None,
    name: String | None = None,
    room: Decimal | String | None = None,
    **where: Unpack[Where],
) -> None:
    source = catalogued(state.devices.drives.disk(where))
    result = catalogued(_other_disk(state, to_drive, to_slot, to_address))
    if name is not None:
        with disk_errors():
            file = source.find(file_name(name))
        if file.scratched:
            raise BasicError(Code.NO_FILE, Message("%(name)s is scratched", name=file.name))
        _move_file(state, source, file, result, room)
    elif room is not None:
        raise BasicError(Code.INVALID, Message("only a file that is named can be given room"))
    else:
        draft = Disk(bytes(result))  # so that a refusal part of the way changes nothing
        for file in source.files:
            if not file.scratched:
                _move_file(state, source, file, draft, None)
        result.write_sectors(0, list(draft.sectors(0, draft.size - 1)))


def _move_file(
    state: State, source: Disk, file: File, result: Disk, room: Decimal | String | None
) -> None:
    # A data file goes whole, since it may hold raw sectors that its count leaves out.
    size = file.sectors if room is None or file.type == "data" else sectors_used(source, file)
    state.spend(_STEPS_PER_FILE + size)
    with disk_errors():
        sectors = list(source.sectors(file.first, file.first + size - 1))
    name = charset.to_bytes(file.name)
    new = create_file(result, name, sectors, file.type, ZERO if room is None else room)
    if file.type == "data":
        result.write_sectors(new.last, sectors[-1:])  # the count belongs in the last sector


def _other_disk(state: State, drive: str, slot: Decimal, address: int | None) -> Disk:
    where = Where(drive=drive, slot=slot)
    if address is not None:
        where["address"] = address
    return state.devices.drives.disk(where)
