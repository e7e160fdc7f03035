"""The two floppy drives, and the eight slots through which a program holds files open."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import TypedDict

from iskra.disk.image import Disk, File, NameTakenError, NoRoomError, NoSuchFileError
from iskra.errors import DiskError
from iskra.machine.faults import BasicError, Code
from iskra.machine.numbers import within

FLOPPIES = 0x18
SLOTS = 8

_CODES = {
    NoSuchFileError: Code.NO_FILE,
    NameTakenError: Code.FILE_EXISTS,
    NoRoomError: Code.FILE_TOO_LARGE,
}


class Where(TypedDict, total=False):
    """The operands that say which disk a statement means."""

    drive: str
    slot: Decimal
    address: int
    dollar: str  # asks to verify, and a write to memory cannot fail to


class Slot:
    def __init__(self) -> None:
        self.address, self.drive = FLOPPIES, "F"
        self.close()

    def open(self, disk: Disk, file: File) -> None:
        self.disk: Disk | None = disk
        self.first = self.current = file.first
        self.last = file.last

    def close(self) -> None:
        self.disk = None
        self.first = self.current = self.last = 0

    @property
    def open_disk(self) -> Disk:
        if self.disk is None:
            raise BasicError(Code.NO_FILE, "no file is open in this slot")
        return self.disk


class Drives:
    def __init__(self, fixed: Disk, removable: Disk) -> None:
        self._disks = {"F": fixed, "R": removable}
        self.reset()

    def reset(self) -> None:
        self.slots = [Slot() for _ in range(SLOTS)]
        self.met_end = False

    def slot(self, where: Where) -> Slot:
        return self.slots[within(where.get("slot", 0), 0, SLOTS - 1)]

    def letter(self, where: Where) -> str:
        return self.slot(where).drive if where["drive"] == "T" else where["drive"]

    def disk(self, where: Where) -> Disk:
        address = where.get("address", self.slot(where).address)
        if address != FLOPPIES:
            raise BasicError(Code.DEVICE, f"there is no disk at address {address:02X}")
        return self._disks[self.letter(where)]


@contextmanager
def disk_errors() -> Iterator[None]:
    """Give a disk's refusals the machine's codes."""
    try:
        yield
    except DiskError as error:
        raise BasicError(_CODES.get(type(error), Code.DEVICE), str(error)) from None


def live_file(disk: Disk, name: bytes, file_type: str) -> File:
    file = disk.find(name)
    if file.scratched or file.type != file_type:
        raise BasicError(Code.NO_FILE, f"{file.name} is not a live {file_type} file")
    return file
