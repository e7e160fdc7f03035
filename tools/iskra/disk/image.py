"""A disk image in memory, and the files on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from iskra.basic.charset import glyphs
from iskra.basic.tree import Program
from iskra.disk import catalogue, records
from iskra.disk.catalogue import Entry, Extent, shown_name, stored_name
from iskra.disk.geometry import END_MARK, IMAGE_SIZE, MOST_SECTORS, SECTOR_SIZE, SECTORS
from iskra.disk.programs import (
    MARKER_SIZE,
    MARKERS,
    FoundForm,
    Stored,
    decode_program,
    identify,
    list_stored,
    program_sectors,
    stored_program,
)
from iskra.errors import DiskError
from iskra.messages import Grouped, Message

DEFAULT_INDEX_SECTORS = 20
_BOOT_SIGNATURE = bytes.fromhex("06 90 09 90 07 90")
BOOT_HEAD_SIZE = len(_BOOT_SIGNATURE) + 18  # with the label

Kind = Literal["catalogued", "uncatalogued", "boot", "blank"]


class NoSuchFileError(DiskError):
    pass


class NameTakenError(DiskError):
    pass


class NoRoomError(DiskError):
    pass


class File(NamedTuple):
    """`form` is None for a data file, and for a program whose header is damaged."""

    name: str
    type: Literal["program", "data"]
    form: FoundForm | None
    first: int
    last: int
    scratched: bool = False
    protected: bool = False

    @property
    def sectors(self) -> int:
        return self.last - self.first + 1


def _room_for(size: int, free: set[int], preferred: int, name: str) -> int:
    """The first of `size` free sectors in a row: the preferred one, or else the lowest."""
    run, runs = 0, {}
    for number in sorted(free, reverse=True):
        runs[number] = run = run + 1 if number + 1 in free else 1
    for first in (preferred, *sorted(free)):
        if runs.get(first, 0) >= size:
            return first
    raise _disk_full(name, size, max(runs.values(), default=0))


def _disk_full(name: str, size: int, free: int) -> NoRoomError:
    return NoRoomError(
        Message(
            "the disk is full: %(name)s needs %(size)s sectors, and %(free)s are free",
            name=name,
            size=size,
            free=free,
        )
    )


def wrong_size(size: int) -> Message:
    return Message(
        "an image has %(image_size)s bytes, and this has %(size)s",
        image_size=Grouped(IMAGE_SIZE),
        size=Grouped(size),
    )


class Disk:
    """One side of a floppy, or a hard disk. `size` counts sectors, and `changes` writes."""

    def __init__(self, data: bytes) -> None:
        self.size, odd_bytes = divmod(len(data), SECTOR_SIZE)
        if self.size > MOST_SECTORS:
            raise DiskError(
                Message(
                    "an image has at most %(most)s sectors, and this has more",
                    most=Grouped(MOST_SECTORS),
                )
            )
        if odd_bytes or self.size < SECTORS:
            cause = wrong_size(len(data))
            if len(data) > IMAGE_SIZE:
                cause = Message(
                    "%(cause)s; a hard disk's may have more, but in whole sectors", cause=cause
                )
            raise DiskError(cause)
        self._data = bytearray(data)
        self.changes = 0

    @classmethod
    def blank(cls, index_sectors: int = DEFAULT_INDEX_SECTORS) -> Disk:
        """A disk with an empty catalogue."""
        disk = cls(bytes(IMAGE_SIZE))
        disk.new_catalogue(index_sectors, disk.size - 1)
        return disk

    def __bytes__(self) -> bytes:
        return bytes(self._data)

    def sector(self, number: int) -> bytes:
        if not 0 <= number < self.size:
            raise DiskError(
                Message(
                    "there is no sector %(number)s; they run from 0 to %(last)s",
                    number=number,
                    last=self.size - 1,
                )
            )
        return bytes(self._data[number * SECTOR_SIZE : (number + 1) * SECTOR_SIZE])

    def sectors(self, first: int, last: int | None = None) -> Iterator[bytes]:
        return map(self.sector, range(first, self.size if last is None else last + 1))

    def write_sectors(self, first: int, sectors: Sequence[bytes]) -> None:
        if first < 0 or first + len(sectors) > self.size:
            raise DiskError(
                Message(
                    "%(count)s sectors do not fit from sector %(first)s",
                    count=len(sectors),
                    first=first,
                )
            )
        self._write(first * SECTOR_SIZE, b"".join(sectors))

    @property
    def kind(self) -> Kind:
        if self.index_sectors:
            return "catalogued"
        if self._data.startswith(_BOOT_SIGNATURE):
            return "boot"
        return "blank" if self._data.count(0) == len(self._data) else "uncatalogued"

    @property
    def boot_label(self) -> str:
        """The name and date that a boot side gives its interpreter."""
        label = self.sector(0)[len(_BOOT_SIGNATURE) : BOOT_HEAD_SIZE]
        return glyphs(label.strip(b"\0")).strip() if self.kind == "boot" else ""

    @property
    def index_sectors(self) -> int:
        """The size of the index; 0 on a side with no catalogue."""
        size, first_free, last = self.extent
        if not 1 <= size <= 255:
            return 0
        if size <= last < self.size and size <= first_free <= self.size:
            return size
        # The header is damaged, or this is no header: the entries decide.
        senses = [
            entry.makes_sense(self.size) for entry in catalogue.read_entries(self._data, size)
        ]
        return size if 2 * sum(senses) > len(senses) else 0

    @property
    def extent(self) -> Extent:
        return catalogue.read_extent(self._data)

    @property
    def entries(self) -> list[Entry]:
        return list(catalogue.read_entries(self._data, self.index_sectors))

    @property
    def files(self) -> list[File]:
        """In disk order. With no catalogue, these are the programs and fragments that are found."""
        if self.kind == "uncatalogued":
            from iskra.disk.searching import search  # late, since most disks have a catalogue

            found = search(list(self.sectors(0)))
            return [File(type="program", **each._asdict()) for each in found]
        files = [self._file(entry) for entry in self.entries if entry.makes_sense(self.size)]
        return sorted(files, key=lambda file: file.first)

    def sector_owners(self) -> list[File | None]:
        """The file that each sector belongs to; None in the index, and outside every file.

        Where they overlap, the index hides a file, a live file hides a scratched one, and of two
        alike the one that starts later hides the other.
        """
        owners: list[File | None] = [None] * self.size
        for file in sorted(self.files, key=lambda file: not file.scratched):
            owners[file.first : file.last + 1] = [file] * file.sectors
        index_sectors = self.index_sectors
        return [None] * index_sectors + owners[index_sectors:]

    def stray_sectors(self) -> list[int]:
        """The sectors that hold something, yet belong to neither the index nor a file."""
        owners = self.sector_owners()
        return [
            number
            for number in range(self.index_sectors, self.size)
            if owners[number] is None and (data := self.sector(number)).strip(data[:1])
        ]

    def last_in_use(self, file: File) -> int:
        """A program's end sector, after which its sectors are spare. Any other file's last."""
        numbers = range(file.first, file.last) if file.form else ()
        return next((number for number in numbers if self.sector(number)[0] == END_MARK), file.last)

    def is_foreign(self, file: File) -> bool:
        """Whether a file holds something, but is neither a program nor records."""
        if file.form:
            return False
        used = [each for each in self.sectors(file.first, file.last) if each.strip(each[:1])]
        if file.type == "program":  # with no header; the rest tells a damaged one from a stranger
            return bool(used) and not any(each[:MARKER_SIZE] in MARKERS for each in used)
        contents = [each for each in used if each[0] != END_MARK]
        return bool(contents) and not any(map(records.is_record, contents))

    def find(self, name: str | bytes) -> File:
        """The file of that name: a live one if there is one, or else a scratched one."""
        wanted = shown_name(stored_name(name))
        files = self.files
        if matches := [file for file in files if file.name == wanted]:
            return min(matches, key=lambda file: file.scratched)
        names = ", ".join(file.name for file in files if not file.scratched) or Message("no files")
        raise NoSuchFileError(
            Message(
                "there is no file %(wanted)s; the disk has %(names)s", wanted=wanted, names=names
            )
        )

    def load(self, name: str | bytes) -> Program:
        return self.read(self.find(name))

    def read(self, file: File) -> Program:
        return decode_program(*self.stored(file))

    def listing(self, file: File) -> str:
        """A program's text. The slot assembler's programs list in their own dialect."""
        return list_stored(*self.stored(file))

    def stored(self, file: File) -> Stored:
        """A program as the file holds it, once it is known to decode."""
        if file.type != "program":
            raise DiskError(Message("%(name)s is a data file, not a program", name=file.name))
        try:
            return stored_program(file.form, self.sectors(file.first, file.last))
        except DiskError as error:
            raise DiskError(
                Message(
                    "%(name)s (sector %(sector)s): %(cause)s",
                    name=file.name,
                    sector=file.first,
                    cause=error.message,
                )
            ) from None

    def save(self, name: str, program: Program) -> File:
        """Add a program after the last file: translated if it can be, or else as text."""
        return self.create(name, program_sectors(stored_name(name), program), "program")

    def replace(self, name: str, program: Program) -> File:
        """Save a program in place of any file of that name, or else wherever there is room.

        Sectors that it leaves are emptied, for later use. It writes over no other file, scratched
        or not, and no stray data.
        """
        stored = stored_name(name)
        sectors = program_sectors(stored, program)
        if self.kind == "uncatalogued":
            return self._replace_by_header(shown_name(stored), sectors)
        if not self.index_sectors:
            raise DiskError(Message("the disk has no catalogue to save into"))
        index_sectors, top, limit = self.extent
        old = self._entry(stored)
        own = range(old.first, old.last + 1) if old else range(0)
        free = self._free_sectors(old)
        if len(sectors) <= len(own) and free.issuperset(own):
            return self.create(name, sectors, "program", reusing=name)
        first = _room_for(len(sectors), free, own.start if old else top, shown_name(stored))
        last = first + len(sectors) - 1
        entry = Entry(
            self._slot(stored, old), catalogue.LIVE, catalogue.PROGRAM, first, last, stored
        )
        if old:
            self._write(old.offset, bytes(8))
        for number in free.intersection(own):
            self.write_sectors(number, [bytes(SECTOR_SIZE)])
        top = max(top, last + 1)
        while top - 1 > last and top - 1 in own and top - 1 in free:
            top -= 1
        self._write(0, bytes(Extent(index_sectors, min(top, limit), limit)))
        self._write(entry.offset, bytes(entry))
        self.write_sectors(first, sectors)
        return self._file(entry)

    def create(
        self,
        name: str | bytes,
        sectors: Sequence[bytes],
        file_type: Literal["program", "data"],
        *,
        size: int = 0,
        reusing: str | bytes | None = None,
    ) -> File:
        """Catalogue a file of `size` sectors or more, and write `sectors` at its start.

        With `reusing`, it takes over that file's place. A refusal leaves the disk as it was.
        """
        stored, size = stored_name(name), max(size, len(sectors))
        index_sectors, first, limit = self.extent
        if not self.index_sectors:
            raise DiskError(Message("the disk has no catalogue to save into"))
        old = None if reusing is None else self._entry(reusing)
        if self._entry(stored) not in (None, old):
            raise NameTakenError(
                Message("the disk already has a file %(name)s", name=shown_name(stored))
            )
        if old:
            first, limit = old.first, old.last
        else:
            # The header's count stops at the last sector, and a damaged one may fall short.
            first = max([first, *(file.last + 1 for file in self.files)])
        if size > (room := max(0, min(limit + 1, self.size) - first)):
            raise _disk_full(shown_name(stored), size, room)
        last = limit if old else first + size - 1
        kind = catalogue.PROGRAM if file_type == "program" else catalogue.DATA
        entry = Entry(self._slot(stored, old), catalogue.LIVE, kind, first, last, stored)
        if old:
            self._write(old.offset, bytes(8))
        else:
            self._write(0, bytes(Extent(index_sectors, min(last + 1, limit), limit)))
        self._write(entry.offset, bytes(entry))
        self.write_sectors(first, sectors)
        return self._file(entry)

    def scratch(self, name: str | bytes) -> None:
        """Mark a file as deleted. It keeps its space."""
        entry = self._entry(name)
        if entry is None:
            raise NoSuchFileError(
                Message("there is no file %(name)s", name=shown_name(stored_name(name)))
            )
        self._write(entry.offset, bytes([entry.status | catalogue.SCRATCHED_BIT]))

    def new_catalogue(self, index_sectors: int, last: int) -> None:
        end = self.size - 1
        if not 1 <= index_sectors <= 255 or not index_sectors <= last <= end:
            raise DiskError(
                Message("an index has 1 to 255 sectors, and a catalogue ends by %(end)s", end=end)
            )
        header = bytes(Extent(index_sectors, index_sectors, last))
        self._write(0, header.ljust(index_sectors * SECTOR_SIZE, b"\0"))

    def _replace_by_header(self, name: str, sectors: list[bytes]) -> File:
        old = next((file for file in self.files if file.name == name), None)
        own = range(old.first, old.last + 1) if old else range(0)
        unowned = {number for number, owner in enumerate(self.sector_owners()) if not owner}
        free = unowned.difference(self.stray_sectors()).union(own)
        first = _room_for(len(sectors), free, own.start, name)
        self.write_sectors(own.start, [bytes(SECTOR_SIZE)] * len(own))
        self.write_sectors(first, sectors)
        return next(file for file in self.files if file.first == first)

    def _write(self, offset: int, data: bytes) -> None:
        self._data[offset : offset + len(data)] = data
        self.changes += 1

    def _free_sectors(self, leaving: Entry | None) -> set[int]:
        """The sectors of the catalogue's area that would hold nothing once that file had gone."""
        end = max(self.extent.last, leaving.last if leaving else 0)
        free = set(range(self.index_sectors, min(end + 1, self.size)))
        for entry in self.entries:
            if entry != leaving and entry.makes_sense(self.size):
                free.difference_update(range(entry.first, entry.last + 1))
        return free.difference(self.stray_sectors())

    def _entry(self, name: str | bytes) -> Entry | None:
        stored = stored_name(name)
        matches = [
            entry for entry in self.entries if entry.name == stored and entry.makes_sense(self.size)
        ]
        return min(matches, key=lambda entry: entry.scratched, default=None)

    def _slot(self, name: bytes, old: Entry | None) -> int:
        home = catalogue.home_sector(name, self.index_sectors)
        if old and old.offset // SECTOR_SIZE == home:
            return old.offset
        offset = catalogue.free_slot(self._data, name, self.index_sectors)
        if offset is None:
            raise NoRoomError(
                Message(
                    "the index is full: %(name)s belongs in its sector %(home)s, which holds "
                    "%(count)s entries and has none free; give the file another name",
                    name=shown_name(name),
                    home=home,
                    count=SECTOR_SIZE // catalogue.ENTRY_SIZE,
                )
            )
        return offset

    def _file(self, entry: Entry) -> File:
        name = shown_name(entry.name)
        header = identify(self.sectors(entry.first, entry.last))
        form, protected = (header.form, header.protected) if header else (None, False)
        if entry.type == catalogue.DATA and form != "slot":
            return File(name, "data", None, entry.first, entry.last, entry.scratched)
        return File(name, "program", form, entry.first, entry.last, entry.scratched, protected)
