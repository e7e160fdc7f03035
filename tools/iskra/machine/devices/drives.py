"""The four drives, and the eight slots through which a program holds files open."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from typing import TypedDict

from iskra.disk.geometry import MOST_SECTORS, SECTOR_SIZE, SECTORS
from iskra.disk.image import Disk, File, NameTakenError, NoRoomError, NoSuchFileError
from iskra.errors import DiskError, IskraError
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import within
from iskra.machine.values.saved import Entry, Saved, packed
from iskra.messages import Message

FLOPPIES, HARD_DISKS = 0x18, 0x1C
SLOTS = 8
LETTERS = ("F", "R")
DRIVES = ("18F", "18R", "1CF", "1CR")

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
            raise BasicError(Code.NO_FILE, Message("no file is open in this slot"))
        return self.disk

    def save(self, disks: list[Disk]) -> Entry:
        return {
            "address": self.address,
            "drive": self.drive,
            "disk": self.disk and disks.index(self.disk),
            "first": self.first,
            "current": self.current,
            "last": self.last,
        }

    def restore(self, saved: Saved, disks: list[Disk]) -> None:
        self.address, self.drive = saved["address"].whole(0, 255), saved["drive"].choice(LETTERS)
        self.disk = disks[saved["disk"].whole(0, len(disks) - 1)] if saved["disk"] else None
        end = self.disk.size - 1 if self.disk else 0
        self.first = saved["first"].whole(0, end)
        self.last = saved["last"].whole(self.first, end)
        self.current = saved["current"].whole(self.first, self.last + 1)


class Drives:
    """`disks` has the disk in each drive that is not empty, under a name such as 1CF."""

    def __init__(self, disks: Mapping[str, Disk]) -> None:
        self.disks: dict[str, Disk] = {}
        self.reset()
        for name, disk in disks.items():
            self.insert(name, disk)

    def insert(self, name: str, disk: Disk) -> None:
        if name not in DRIVES:
            raise IskraError(
                Message(
                    "there is no drive %(name)s; the drives are %(drives)s",
                    name=name,
                    drives=", ".join(DRIVES),
                )
            )
        self.disks[name] = disk
        for slot in self.slots:
            if not any(slot.disk is each for each in self.disks.values()):
                slot.close()

    def reset(self) -> None:
        self.slots = [Slot() for _ in range(SLOTS)]
        self.met_end = False

    def slot(self, where: Where) -> Slot:
        return self.slots[within(where.get("slot", 0), 0, SLOTS - 1)]

    def letter(self, where: Where) -> str:
        return self.slot(where).drive if where["drive"] == "T" else where["drive"]

    def disk(self, where: Where) -> Disk:
        address = where.get("address", self.slot(where).address)
        if (name := f"{address:02X}{self.letter(where)}") not in self.disks:
            raise BasicError(Code.DEVICE, Message("there is no disk in drive %(name)s", name=name))
        return self.disks[name]

    def save(self) -> Entry:
        disks = list(dict.fromkeys(self.disks.values()))  # one disk may be in two drives
        return {
            "disks": [
                {
                    "image": packed(_without_empty_end(bytes(disk))),
                    "size": disk.size,
                    "changes": disk.changes,
                }
                for disk in disks
            ],
            "drives": {name: disks.index(disk) for name, disk in self.disks.items()},
            "slots": [slot.save(disks) for slot in self.slots],
            "met_end": self.met_end,
        }

    def restore(self, saved: Saved) -> None:
        disks = []
        for each in saved["disks"].each():
            sectors = each["size"].whole(SECTORS, MOST_SECTORS) if each["size"] else SECTORS
            size = sectors * SECTOR_SIZE
            disks.append(Disk(each["image"].data(0, size).ljust(size, b"\0")))
            disks[-1].changes = each["changes"].whole()
        for name in DRIVES:
            if (place := saved["drives"][name]) or name in self.disks:
                self.disks[name] = disks[place.whole(0, len(disks) - 1)]
        saved["slots"].check(len(slots := saved["slots"].each()) == SLOTS)
        for slot, each in zip(self.slots, slots, strict=True):
            slot.restore(each, disks)
        self.met_end = saved["met_end"].flag()


def _without_empty_end(image: bytes) -> bytes:
    """To the nearest 4 KB, which is many times quicker than `rstrip`."""
    empty, end = bytes(4096), len(image)
    while image.endswith(empty, 0, end):
        end -= len(empty)
    return image[:end]


@contextmanager
def disk_errors() -> Iterator[None]:
    """Give a disk's refusals the machine's codes."""
    try:
        yield
    except DiskError as error:
        raise BasicError(_CODES.get(type(error), Code.DEVICE), error.message) from None


def live_file(disk: Disk, name: bytes, file_type: str) -> File:
    file = disk.find(name)
    if file.scratched or file.type != file_type:
        if file_type == "data":
            message = Message("%(name)s is not a live data file", name=file.name)
        else:
            message = Message("%(name)s is not a live program file", name=file.name)
        raise BasicError(Code.NO_FILE, message)
    return file
