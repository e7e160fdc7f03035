"""The index of a catalogued disk: its header, its entries, and where a name belongs."""

import struct
from collections.abc import Iterator
from functools import reduce
from operator import xor
from typing import NamedTuple

from iskra.basic import charset
from iskra.disk.geometry import SECTOR_SIZE
from iskra.errors import DiskError
from iskra.messages import Message

ENTRY_SIZE = 16
NAME_SIZE = 8
LIVE, SCRATCHED_BIT = 0x10, 0x01
PROGRAM, DATA = 0x80, 0x00

_ENTRY = struct.Struct(">BBHH2x8s")
_HEADER = struct.Struct(">3H")


class Extent(NamedTuple):
    """The three numbers that sector 0 starts with."""

    index_sectors: int
    first_free: int
    last: int

    def __bytes__(self) -> bytes:
        return _HEADER.pack(*self)


class Entry(NamedTuple):
    offset: int  # in the image
    status: int
    type: int
    first: int
    last: int
    name: bytes

    @property
    def scratched(self) -> bool:
        return bool(self.status & SCRATCHED_BIT)

    def makes_sense(self, disk_size: int) -> bool:
        return (
            self.status in (0x10, 0x11, 0x21)
            and self.type in (PROGRAM, DATA)
            and self.first <= self.last < disk_size
        )

    def __bytes__(self) -> bytes:
        return _ENTRY.pack(*self[1:])


def read_extent(image: bytes | bytearray) -> Extent:
    return Extent(*_HEADER.unpack_from(image))


def read_entries(image: bytes | bytearray, index_sectors: int) -> Iterator[Entry]:
    """Every entry that is not free, whether or not it makes sense."""
    for offset in range(ENTRY_SIZE, index_sectors * SECTOR_SIZE, ENTRY_SIZE):
        if image[offset]:
            yield read_entry(image, offset)


def read_entry(data: bytes | bytearray, offset: int) -> Entry:
    return Entry(offset, *_ENTRY.unpack_from(data, offset))


def home_sector(name: bytes, index_sectors: int) -> int:
    """The index sector that the machine looks in for this name."""
    return sum(divmod(reduce(xor, name) * 3, 256)) % index_sectors


def free_slot(image: bytes | bytearray, name: bytes, index_sectors: int) -> int | None:
    start = home_sector(name, index_sectors) * SECTOR_SIZE
    slots = range(start or ENTRY_SIZE, start + SECTOR_SIZE, ENTRY_SIZE)
    return next((offset for offset in slots if not image[offset]), None)


def stored_name(name: str | bytes) -> bytes:
    """A file's name as the disk keeps it."""
    name = charset.composed(name) if isinstance(name, str) else name
    try:
        data = (charset.to_bytes(name) if isinstance(name, str) else name).rstrip(b" ")
    except charset.MissingCharacterError as error:
        lacking = str(name)[error.offset]
        raise DiskError(
            Message(
                'the name %(name)s has a character that the machine lacks: "%(lacking)s"',
                name=name,
                lacking=lacking,
            )
        ) from None
    if not 1 <= len(data) <= NAME_SIZE:
        spelt = charset.spell(data)
        raise DiskError(
            Message(
                'the name "%(name)s" has %(length)s characters; a name has 1 to %(name_size)s',
                name=spelt,
                length=len(data),
                name_size=NAME_SIZE,
            )
        )
    return data.ljust(NAME_SIZE)


def shown_name(name: bytes) -> str:
    return charset.spell(name.rstrip(b" "))
