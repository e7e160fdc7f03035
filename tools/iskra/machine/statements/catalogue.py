"""Statements that keep a disk's catalogue."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, Unpack

from iskra.basic import charset
from iskra.disk.catalogue import Extent
from iskra.disk.geometry import END_MARK, word
from iskra.disk.image import Disk, File, NoRoomError, NoSuchFileError
from iskra.machine.devices.drives import Where, disk_errors
from iskra.machine.state.state import Progress, State
from iskra.machine.statements.behaviour import does
from iskra.machine.statements.printing import list_rows
from iskra.machine.values.arrays import Target, place_of, store
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import within
from iskra.machine.values.strings import String
from iskra.messages import Message

_MACHINE_INDEX_SECTORS = 24


def file_name(name: String) -> bytes:
    return bytes(name[:8])


def create_file(
    disk: Disk,
    name: String,
    sectors: Sequence[bytes],
    file_type: Literal["program", "data"],
    room: Decimal | String,
) -> File:
    """`room` is a number of sectors beyond those given, or the scratched file to take over."""
    with disk_errors():
        if isinstance(room, Decimal):
            size = len(sectors) + within(room, 0, 65535)
            return disk.create(file_name(name), sectors, file_type, size=size)
        if not (old := disk.find(file_name(room))).scratched:
            raise BasicError(Code.FILE_EXISTS, Message("%(name)s is not scratched", name=old.name))
        try:
            return disk.create(file_name(name), sectors, file_type, reusing=file_name(room))
        except NoRoomError as error:
            raise BasicError(Code.OLD_FILE_TOO_SMALL, error.message) from None


def sectors_used(disk: Disk, file: File) -> int:
    """A data file keeps this count in its last sector; a program ends at its first end sector."""
    if file.type == "data":
        return word(disk.sector(file.last), 1)
    marks = [sector[0] for sector in disk.sectors(file.first, file.last)]
    return marks.index(END_MARK) + 1 if END_MARK in marks else file.sectors


def catalogued(disk: Disk) -> Disk:
    if not disk.index_sectors:
        raise BasicError(Code.DEVICE, Message("the disk has no catalogue"))
    return disk


def _current_end(disk: Disk) -> int:
    """The last sector that is taken."""
    return max([disk.extent.first_free - 1, *(file.last for file in disk.files)])


@does("SCRATCH DISK")
def scratch_disk(
    state: State,
    end: str,
    last: Decimal,
    index: Decimal | int = _MACHINE_INDEX_SECTORS,
    **where: Unpack[Where],
) -> None:
    disk, size = state.devices.drives.disk(where), within(index, 1, 255)
    disk.new_catalogue(size, within(last, size, disk.size - 1))


@does("MOVE END")
def move_end(state: State, last: Decimal, **where: Unpack[Where]) -> None:
    disk = catalogued(state.devices.drives.disk(where))
    size, taken = disk.index_sectors, _current_end(disk)
    end = within(last, max(taken, size), disk.size - 1)
    header = bytes(Extent(size, min(taken + 1, end), end))
    disk.write_sectors(0, [header + disk.sector(0)[len(header) :]])


@does("SCRATCH", lists=("name",))
def scratch(state: State, name: list[String], **where: Unpack[Where]) -> None:
    with disk_errors():
        for each in name:
            state.devices.drives.disk(where).scratch(file_name(each))


@does("LIMITS")
def limits(
    state: State, target: list[Target], name: String | None = None, **where: Unpack[Where]
) -> None:
    slot = state.devices.drives.slot(where)
    values = (slot.first, slot.last, slot.current, 2 * bool(slot.disk))
    if name is not None:
        disk = state.devices.drives.disk(where)
        with disk_errors():
            try:
                file = disk.find(file_name(name))
            except NoSuchFileError:
                if len(target) < 4:
                    raise
                values = (0, 0, 0, 0)
            else:
                slot.open(disk, file)
                kind = 1 + (file.type == "data") + 2 * file.scratched
                values = (file.first, file.last, sectors_used(disk, file), kind)
    for each, value in zip(target, values, strict=False):
        store(place_of(each), value)


@does("LIST DC")
def list_catalogue(
    state: State, progress: Progress, name: String = b"", **where: Unpack[Where]
) -> None:
    disk = catalogued(state.devices.drives.disk(where))
    size, _, last = disk.extent
    rows = [
        b"FIXED CATALOG" if state.devices.drives.letter(where) == "F" else b"REMOVABLE CATALOG",
        b"INDEX SECTORS = %05d" % size,
        b"END CAT.AREA = %05d" % last,
        b"CURRENT END = %05d" % _current_end(disk),
        b"",
        b"NAME     TYPE START   END  USED",
    ]
    for file in disk.files:
        stored = charset.to_bytes(file.name)
        if stored.startswith(bytes(name).rstrip(b" ")):
            kind = b"S" * file.scratched + (b"P" if file.type == "program" else b"D")
            figures = (file.first, file.last, sectors_used(disk, file))
            rows.append(b"%-8s  %2s  %05d  %05d  %05d" % (stored, kind, *figures))
    list_rows(state, progress, state.devices.selected["LIST"], rows[progress.done :])
