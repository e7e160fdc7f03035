"""The meaning of the sectors that hold no program text: index, headers, records and ends."""

from collections.abc import Iterator

from iskra.basic.charset import spell
from iskra.disk import catalogue, records
from iskra.disk.explain.meaning import Meaning, unexplained
from iskra.disk.geometry import word
from iskra.disk.programs import Header

_MARKERS = {
    records.WHOLE: "a whole record",
    records.FIRST: "a record's first sector",
    records.MIDDLE: "a record's middle sector",
    records.LAST: "a record's last sector",
}


def index_sector(sector: bytes, number: int, disk_size: int) -> Iterator[Meaning]:
    size = catalogue.ENTRY_SIZE
    done = 0
    if number == 0:
        yield from _index_header(sector)
        done = size
    for start in range(done, len(sector), size):
        if sector[start]:
            yield from _free_entries(sector[done:start])
            yield from _entry(catalogue.read_entry(sector, start), disk_size)
            done = start + size
    yield from _free_entries(sector[done:])


def _index_header(sector: bytes) -> Iterator[Meaning]:
    part, extent = "The catalogue's header", catalogue.read_extent(sector)
    yield Meaning(2, "number", f"index of {extent.index_sectors} sectors", part)
    yield Meaning(2, "number", f"first free sector {extent.first_free}", part)
    yield Meaning(2, "number", f"last sector {extent.last}", part)
    yield Meaning(10, "unused", "unused", part)


def _entry(entry: catalogue.Entry, disk_size: int) -> Iterator[Meaning]:
    name = catalogue.shown_name(entry.name)
    if not entry.makes_sense(disk_size):
        yield Meaning(catalogue.ENTRY_SIZE, "raw", "not decoded", "A damaged index entry")
        return
    part = f"The index entry of {name}"
    yield Meaning(1, "structure", "scratched" if entry.scratched else "live", part)
    yield Meaning(1, "keyword", "program" if entry.type == catalogue.PROGRAM else "data", part)
    yield Meaning(2, "number", f"first sector {entry.first}", part)
    yield Meaning(2, "number", f"last sector {entry.last}", part)
    yield Meaning(2, "unused", "unused", part)
    yield Meaning(catalogue.NAME_SIZE, "string", name, part)


def _free_entries(data: bytes) -> Iterator[Meaning]:
    label = f"{len(data) // catalogue.ENTRY_SIZE} free"
    yield Meaning(len(data), "unused", label, "Free index entries")


def header_sector(header: Header) -> Iterator[Meaning]:
    part = "The program's header"
    yield Meaning(1, "structure", "header", part)
    yield Meaning(catalogue.NAME_SIZE, "string", catalogue.shown_name(header.name), part)
    yield Meaning(1, "keyword", f"{header.form} form{', protected' * header.protected}", part)


def end_sector(sector: bytes) -> Iterator[Meaning]:
    part = "The end of the file"
    yield Meaning(1, "structure", "end mark", part)
    yield Meaning(2, "number", f"the file's sector {word(sector, 1)}", part)


def record_sector(sector: bytes) -> Iterator[Meaning]:
    if sector[0] not in _MARKERS:
        yield from unexplained(sector, "Data that is in no record")
        return
    part = "A data record"
    yield Meaning(1, "structure", _MARKERS[sector[0]], part)
    for value in records.sector_values(sector):
        size = records.stored_size(value)
        if isinstance(value, bytes):
            yield Meaning(size, "string", f'"{spell(value).rstrip()}"', part)
        else:
            # A float holds all 13 digits, and prints without the record's trailing zeros.
            yield Meaning(size, "number", f"{float(value):.13G}", part)
