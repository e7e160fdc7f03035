"""A whole data file, for people and spreadsheets to read."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from decimal import Context, Decimal
from typing import NamedTuple

from iskra.basic.charset import spell
from iskra.disk.geometry import END_MARK
from iskra.disk.image import Disk, File
from iskra.disk.records import FIRST, LAST, MIDDLE, stored_number, stored_values
from iskra.errors import DiskError
from iskra.messages import Message

Cell = Decimal | str | None

_DIGITS = 13
_EXACT = Context(prec=_DIGITS)
# Control codes are spelt as escapes, so only spaces can hide a formula's sign.
_FORMULA = re.compile(r"[ ']*[=+@-]")
# A spreadsheet whose locale separates cells with semicolons would start a formula there.
_SEMICOLON_BEFORE_FORMULA = re.compile(r';(?=[ "]*[=+@-])')


class Record(NamedTuple):
    sector: int
    """Its first."""
    values: list[Cell]
    """A string is spelt as in a listing, without trailing spaces. A damaged number is None."""
    faults: list[Message]


def read_records(disk: Disk, file: File) -> list[Record]:
    """All that can be read up to the end mark. Sectors that were never written are passed over."""
    if file.type != "data":
        raise DiskError(Message("%(name)s is a program, not a data file", name=file.name))
    return [_record(sectors) for sectors in _sectors_by_record(disk, file)]


def records_csv(records: Iterable[Record]) -> bytes:
    """With a byte order mark, without which Excel does not read UTF-8."""
    text = io.StringIO()
    rows = (map(_never_a_formula, record.values) for record in records)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _sectors_by_record(disk: Disk, file: File) -> list[dict[int, bytes]]:
    groups: list[dict[int, bytes]] = []
    is_open = False
    for number, sector in enumerate(disk.sectors(file.first, file.last), file.first):
        if sector[0] == END_MARK:
            break
        if is_open and sector[0] in (MIDDLE, LAST):
            groups[-1][number] = sector
        elif sector.strip(sector[:1]):
            groups.append({number: sector})
        else:
            is_open = False
            continue
        is_open = sector[0] in (FIRST, MIDDLE)
    return groups


def _record(sectors: dict[int, bytes]) -> Record:
    first, last = min(sectors), max(sectors)
    values: list[Cell] = []
    causes: list[tuple[int, Message]] = []
    if sectors[first][0] in (MIDDLE, LAST):
        causes.append((first, Message("the record's start is missing")))
    for number, sector in sectors.items():
        for found in _cells(sector):
            if isinstance(found, DiskError):
                causes.append((number, found.message))
            else:
                values.append(found)
    if sectors[last][0] in (FIRST, MIDDLE):
        causes.append((last, Message("the record's end is missing")))
    faults = [
        Message("sector %(sector)s: %(cause)s", sector=number, cause=cause)
        for number, cause in dict.fromkeys(causes)
    ]
    return Record(first, values, faults)


def _cells(sector: bytes) -> Iterator[Cell | DiskError]:
    """A damaged number keeps its column. After a damaged length, no more values can be found."""
    try:
        for _, data, is_string in stored_values(sector):
            try:
                yield spell(data.rstrip(b" ")) if is_string else _shortest(stored_number(data))
            except DiskError as error:
                yield from (None, error)
    except DiskError as error:
        yield error


def _shortest(number: Decimal | int) -> Decimal:
    """The same number, such that it prints as 1500 and not as 1500.000000000 or 1.5E+3."""
    short = _EXACT.normalize(number)
    return Decimal(f"{short:f}") if 0 <= short.adjusted() < _DIGITS else short


def _never_a_formula(value: Cell) -> Cell:
    if not isinstance(value, str):
        return value
    return "'" * bool(_FORMULA.match(value)) + _SEMICOLON_BEFORE_FORMULA.sub("{3B}", value)
