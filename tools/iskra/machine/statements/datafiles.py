"""Data on a disk: records in catalogued files, records at a sector address, and raw sectors."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Unpack

from iskra.disk import records
from iskra.disk.geometry import END_MARK, MOST_SECTORS, SECTOR_SIZE, end_sector, padded, word
from iskra.disk.image import Disk
from iskra.machine.devices.drives import Slot, Where, disk_errors, live_file
from iskra.machine.state.state import State
from iskra.machine.statements.behaviour import does
from iskra.machine.statements.catalogue import create_file, file_name
from iskra.machine.values.arrays import (
    Array,
    Cell,
    Target,
    Value,
    place_of,
    places_of,
    store,
    values_of,
)
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import within
from iskra.machine.values.strings import Field, String
from iskra.messages import Message

_STEPS_PER_SECTOR = 20
_CONTINUES = (records.MIDDLE, records.LAST)


def sector_number(disk: Disk, sector: Decimal | String) -> int:
    """A string gives its address as two binary bytes."""
    number = sector if isinstance(sector, Decimal) else word(bytes(sector[:2]))
    return within(number, 0, disk.size - 1)


def report_next(target: Sequence[Target], sector: int) -> None:
    for place in map(place_of, target):
        if isinstance(place, Cell):
            place.store(sector)
        else:
            place[:2] = (sector % MOST_SECTORS).to_bytes(2)[: len(place)]


@does("DATA SAVE DC OPEN")
def create(state: State, room: Decimal | String, name: String, **where: Unpack[Where]) -> None:
    disk = state.devices.drives.disk(where)
    if isinstance(room, Decimal):
        within(room, 1, 65535)
    file = create_file(disk, name, [], "data", room)
    disk.write_sectors(file.last, [end_sector(1)])
    state.devices.drives.slot(where).open(disk, file)


@does("DATA LOAD DC OPEN")
def open_(state: State, name: String, **where: Unpack[Where]) -> None:
    disk = state.devices.drives.disk(where)
    with disk_errors():
        state.devices.drives.slot(where).open(disk, live_file(disk, file_name(name), "data"))


@does("DATA SAVE DC CLOSE")
def close_(state: State, all: str = "", **where: Unpack[Where]) -> None:
    for slot in state.devices.drives.slots if all else [state.devices.drives.slot(where)]:
        slot.close()


@does("DATA SAVE DC")
def save(
    state: State,
    item: Sequence[Value | Array] = (),
    end: str = "",
    close: str = "",
    **where: Unpack[Where],
) -> None:
    slot = state.devices.drives.slot(where)
    if close:
        slot.close()
        return
    disk, position = slot.open_disk, slot.current - slot.first + 1
    sectors = [] if end else _record(state, item)
    if slot.current + len(sectors) > slot.last:
        raise BasicError(Code.FILE_TOO_LARGE, Message("the file is full"))
    if end:
        # In a full file these are one sector: the count looks like an end mark, and serves as it.
        disk.write_sectors(slot.current, [end_sector(position)])
        disk.write_sectors(slot.last, [end_sector(position + 1)])
    else:
        disk.write_sectors(slot.current, sectors)
        slot.current += len(sectors)


@does("DATA LOAD DC")
def load(state: State, target: list[Target], **where: Unpack[Where]) -> None:
    slot = state.devices.drives.slot(where)
    slot.current = _read(state, slot.open_disk, slot.current, slot.last, target)


@does("DATA SAVE DA")
def save_at(
    state: State,
    sector: Decimal | String,
    following: Sequence[Target] = (),
    item: Sequence[Value | Array] = (),
    end: str = "",
    **where: Unpack[Where],
) -> None:
    write_at(state, where, sector, following, [end_sector(1)] if end else _record(state, item))


@does("DATA LOAD DA")
def load_at(
    state: State,
    sector: Decimal | String,
    target: list[Target],
    following: Sequence[Target] = (),
    **where: Unpack[Where],
) -> None:
    disk = state.devices.drives.disk(where)
    report_next(following, _read(state, disk, sector_number(disk, sector), disk.size - 1, target))


@does("DATA SAVE BA")
def save_raw(
    state: State,
    sector: Decimal | String,
    string: String,
    following: Sequence[Target] = (),
    **where: Unpack[Where],
) -> None:
    write_at(state, where, sector, following, [padded(bytes(string[:SECTOR_SIZE]))])


@does("DATA LOAD BA")
def load_raw(
    state: State,
    sector: Decimal | String,
    field: Field,
    following: Sequence[Target] = (),
    **where: Unpack[Where],
) -> None:
    disk = state.devices.drives.disk(where)
    number = sector_number(disk, sector)
    field[:SECTOR_SIZE] = disk.sector(number)[: len(field)]
    report_next(following, number + 1)


@does("DSKIP")
def skip(
    state: State, count: Decimal | int = 0, sectors: str = "", end: str = "", **where: Unpack[Where]
) -> None:
    slot = state.devices.drives.slot(where)
    stop = max(_end_of_data(slot), slot.current)
    if end:
        slot.current = _end_of_data(slot)
    elif sectors:
        slot.current = min(slot.current + within(count, 0, 65535), slot.last)
    else:
        _pass_records(slot, within(count, 0, 65535), range(slot.current + 1, stop + 1))


@does("DBACKSPACE")
def backspace(
    state: State, count: Decimal | int = 0, sectors: str = "", end: str = "", **where: Unpack[Where]
) -> None:
    slot = state.devices.drives.slot(where)
    distance = MOST_SECTORS if end else within(count, 0, 65535)
    if sectors:
        slot.current = max(slot.current - distance, slot.first)
    else:
        _pass_records(slot, distance, range(slot.current - 1, slot.first - 1, -1))


def _end_of_data(slot: Slot) -> int:
    used = word(slot.open_disk.sector(slot.last), 1)
    return min(slot.first + used - 2, slot.last) if used >= 2 else slot.last


def _pass_records(slot: Slot, count: int, path: range) -> None:
    disk = slot.open_disk
    for number in path:
        if count:
            slot.current = number
            count -= disk.sector(number)[0] not in _CONTINUES


def _record(state: State, items: Sequence[Value | Array]) -> list[bytes]:
    values = (each if isinstance(each, Decimal | int) else bytes(each) for each in values_of(items))
    with disk_errors():
        sectors = records.record_sectors(values)
    state.spend(_STEPS_PER_SECTOR * len(sectors))
    return sectors


def write_at(
    state: State,
    where: Where,
    sector: Decimal | String,
    following: Sequence[Target],
    sectors: list[bytes],
) -> None:
    disk = state.devices.drives.disk(where)
    first = sector_number(disk, sector)
    with disk_errors():
        disk.write_sectors(first, sectors)
    report_next(following, first + len(sectors))


def _read(state: State, disk: Disk, first: int, last: int, targets: list[Target]) -> int:
    """Fill the targets, from as many records as it takes. Gives the next record's sector."""
    number = first

    def values() -> Iterator[records.Value]:
        nonlocal number
        while number <= last and disk.sector(number)[0] != END_MARK:
            state.spend(_STEPS_PER_SECTOR)
            number += 1
            yield from records.sector_values(disk.sector(number - 1))
        state.devices.drives.met_end = True

    state.devices.drives.met_end = False
    with disk_errors():
        for place, value in zip(places_of(targets), values(), strict=False):
            store(place, value)
    while number <= last and number > first and disk.sector(number)[0] in _CONTINUES:
        number += 1
    return number
