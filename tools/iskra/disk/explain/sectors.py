"""The meaning of the sectors that hold no program text: index, headers, records and ends."""

from collections.abc import Iterator

from iskra.basic.charset import spell
from iskra.disk import catalogue, records
from iskra.disk.explain.meaning import NOT_DECODED, Meaning, unexplained
from iskra.disk.geometry import word
from iskra.disk.programs import Header
from iskra.messages import Message

_MARKERS = {
    records.WHOLE: Message("a whole record"),
    records.FIRST: Message("a record's first sector"),
    records.MIDDLE: Message("a record's middle sector"),
    records.LAST: Message("a record's last sector"),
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
    part, extent = Message("The catalogue's header"), catalogue.read_extent(sector)
    yield Meaning(
        2,
        "number",
        Message("index of %(index_sectors)s sectors", index_sectors=extent.index_sectors),
        part,
    )
    yield Meaning(
        2, "number", Message("first free sector %(first_free)s", first_free=extent.first_free), part
    )
    yield Meaning(2, "number", Message("last sector %(last)s", last=extent.last), part)
    yield Meaning(10, "unused", Message("unused"), part)


def _entry(entry: catalogue.Entry, disk_size: int) -> Iterator[Meaning]:
    name = catalogue.shown_name(entry.name)
    if not entry.makes_sense(disk_size):
        yield Meaning(catalogue.ENTRY_SIZE, "raw", NOT_DECODED, Message("A damaged index entry"))
        return
    part = Message("The index entry of %(name)s", name=name)
    yield Meaning(
        1, "structure", Message("scratched") if entry.scratched else Message("live"), part
    )
    yield Meaning(
        1,
        "keyword",
        Message("program") if entry.type == catalogue.PROGRAM else Message("data"),
        part,
    )
    yield Meaning(2, "number", Message("first sector %(first)s", first=entry.first), part)
    yield Meaning(2, "number", Message("last sector %(last)s", last=entry.last), part)
    yield Meaning(2, "unused", Message("unused"), part)
    yield Meaning(catalogue.NAME_SIZE, "string", name, part)


def _free_entries(data: bytes) -> Iterator[Meaning]:
    label = Message("%(count)s free", count=len(data) // catalogue.ENTRY_SIZE)
    yield Meaning(len(data), "unused", label, Message("Free index entries"))


def header_sector(header: Header) -> Iterator[Meaning]:
    part = Message("The program's header")
    yield Meaning(1, "structure", Message("header"), part)
    yield Meaning(catalogue.NAME_SIZE, "string", catalogue.shown_name(header.name), part)
    form = Message("text form") if header.form == "text" else Message("tokenised form")
    if header.form == "slot":
        form = Message("marked as tokenised, but in the slot assembler's format")
    label = Message("%(form)s, protected", form=form) if header.protected else form
    yield Meaning(1, "keyword", label, part)


def end_sector(sector: bytes) -> Iterator[Meaning]:
    part = Message("The end of the file")
    yield Meaning(1, "structure", Message("end mark"), part)
    yield Meaning(
        2, "number", Message("the file's sector %(number)s", number=word(sector, 1)), part
    )


def record_sector(sector: bytes) -> Iterator[Meaning]:
    if sector[0] not in _MARKERS:
        yield from unexplained(sector, Message("Data that is in no record"))
        return
    part = Message("A data record")
    yield Meaning(1, "structure", _MARKERS[sector[0]], part)
    for value in records.sector_values(sector):
        size = records.stored_size(value)
        if isinstance(value, bytes):
            yield Meaning(size, "string", f'"{spell(value).rstrip()}"', part)
        else:
            # A float holds all 13 digits, and prints without the record's trailing zeros.
            yield Meaning(size, "number", f"{float(value):.13G}", part)
