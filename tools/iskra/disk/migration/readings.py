"""Finds each number on a disk, and reads it both ways: as release 0.1 did, and truly."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import groupby
from typing import Literal, NamedTuple

from iskra.basic.analysis import nodes
from iskra.basic.grammar import FORMS
from iskra.basic.tree import Number
from iskra.disk import records
from iskra.disk.catalogue import shown_name
from iskra.disk.decoder import ByteReader, Variables, split_statements
from iskra.disk.geometry import SECTOR_SIZE
from iskra.disk.image import Disk, File
from iskra.disk.numerals import decode_former_number, decode_number, encode_number
from iskra.disk.programs import MARKER_SIZE, program_pieces, read_header
from iskra.disk.translated import LINE_HEAD, PIECE, read_stream
from iskra.disk.variables import has_run
from iskra.errors import DiskError
from iskra.messages import Message

_WITH_EXPONENT = 0xE6
_FORMS = {form.verb: form for form in FORMS}


class Reading(NamedTuple):
    """A value is None where the bytes make no sense that way."""

    offset: int  # in the image
    place: int  # the first sector of its record, or its BASIC line
    data: bytes
    former: Decimal | int | None
    true: Decimal | int | None
    mended: bytes  # the true bytes for `former`


class Group(NamedTuple):
    """The numbers of one file, or of neighbouring records in no file."""

    name: str
    kind: Literal["number", "constant"]
    readings: list[Reading]
    is_real: bool = False  # a program that a real machine ran, and then saved
    packs_fields: bool = False

    @property
    def only_former(self) -> bool:
        return any(each.true is None for each in self.readings)

    @property
    def only_true(self) -> bool:
        return any(each.former is None for each in self.readings)


def find_groups(disk: Disk) -> list[Group]:
    owners = disk.sector_owners()
    return [*_programs(disk, owners), *_records(disk, owners)]


def _name(file: File) -> str:
    return Message("%(name)s (scratched)", name=file.name) if file.scratched else file.name


def _records(disk: Disk, owners: list[File | None]) -> Iterator[Group]:
    def holder(number: int) -> File | bool:
        file = owners[number]
        if file and file.form == "slot":
            return False
        return file if file and file.type == "data" else records.is_record(disk.sector(number))

    for file, run in groupby(range(disk.index_sectors, disk.size), holder):
        if file:
            first, *rest = run
            span = (
                Message("sectors %(first)s to %(last)s", first=first, last=rest[-1])
                if rest
                else Message("sector %(first)s", first=first)
            )
            readings = list(_numbers(disk, [first, *rest]))
            yield Group(span if file is True else _name(file), "number", readings)


def _numbers(disk: Disk, sectors: list[int]) -> Iterator[Reading]:
    record = sectors[0]
    for number in sectors:
        if not records.is_record(sector := disk.sector(number)):
            continue
        if sector[0] in (records.WHOLE, records.FIRST):
            record = number
        for start, data, is_string in records.stored_values(sector):
            if is_string:
                continue
            former, true = decode_former_number(data), decode_number(data)
            if (former, true) != (None, None):
                mended = data if former is None else encode_number(former)
                yield Reading(number * SECTOR_SIZE + start, record, data, former, true, mended)


def _programs(disk: Disk, owners: list[File | None]) -> Iterator[Group]:
    """By their headers, since SAVE DA puts a program outside the catalogue."""
    for first in range(disk.index_sectors, disk.size):
        header, file = read_header(disk.sector(first)), owners[first]
        if header and header.form == "translated" and not (file and file.form == "slot"):
            unlisted = Message(
                "%(name)s (sector %(first)s)", name=shown_name(header.name), first=first
            )
            with suppress(DiskError):  # `check_disk` reports damage
                yield _program(
                    _name(file) if file and file.first == first else unlisted,
                    b"".join(program_pieces(disk.sectors(first))[1]),
                    first + 1,
                )


def _program(name: str, stream: bytes, first_sector: int) -> Group:
    variables, _, lines, _ = read_stream(stream)
    readings = []
    packs_fields = False
    for line, start, end in lines:
        packs_fields |= any("kind" in each and "layout" in each for each in line.statements)
        for place, mantissa in _exponents(stream[start + LINE_HEAD : end - 1], variables):
            piece, within = divmod(at := start + LINE_HEAD + place, PIECE)
            offset = (first_sector + piece) * SECTOR_SIZE + MARKER_SIZE + within
            data = stream[at : at + 1]
            former = _exponent(mantissa, int(data.hex())) if data.hex().isdigit() else None
            true = _exponent(mantissa, int.from_bytes(data, signed=True))
            if (former, true) != (None, None):
                mended = data if former is None else bytes([former])
                readings.append(Reading(offset, line.number, data, former, true, mended))
    return Group(name, "constant", readings, has_run(stream), packs_fields)


def _exponent(mantissa: str, exponent: int) -> int | None:
    return exponent if abs(exponent) <= 99 and float(f"{mantissa}E{exponent}") < 1e100 else None


def _exponents(body: bytes, variables: Variables) -> Iterator[tuple[int, str]]:
    """Where each constant of a line has its exponent, and the digits before it."""
    for start, operands, end in split_statements(body):
        form, data = _FORMS.get(body[start : operands - 1]), body[operands:end]
        if form and _WITH_EXPONENT in data:
            reader = _ExponentFinder(data, variables)
            statement = reader.statement(form)
            for node in nodes(statement) if statement else ():
                for number, place in reader.found:
                    if number is node:
                        yield operands + place, number.text.partition("E")[0]


class _ExponentFinder(ByteReader):
    """Reads every exponent as 0, so that none stops it, and notes where each lies."""

    def __init__(self, data: bytes, variables: Variables) -> None:
        super().__init__(data, variables)
        self.found: list[tuple[Number, int]] = []

    def numeral(self) -> Number | None:
        data, start = self.data, self.position
        if self.peek() != _WITH_EXPONENT or start + 1 == len(data):
            return super().numeral()
        place = start + 2 + (data[start + 1] % 16 + 1) // 2
        self.data = data[:place] + bytes(len(data[place:]))
        number, self.data = super().numeral(), data
        if number:
            self.found.append((number, place))
        return number
