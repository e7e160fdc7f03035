"""The records of a data file: values packed into sectors, none split between two."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

from iskra.disk.geometry import SECTOR_SIZE, padded
from iskra.disk.numerals import FORMER_FORM, decode_former_number, decode_number, encode_number
from iskra.errors import DiskError
from iskra.messages import Message

WHOLE, FIRST, MIDDLE, LAST = 0x8B, 0x02, 0x8F, 0x03

Value = Decimal | int | bytes

_NUMBER, _STRING = 0x00, 0x40


def record_sectors(values: Iterable[Value]) -> list[bytes]:
    bodies = [b""]
    for data in map(_encode, values):
        if 1 + len(data) > SECTOR_SIZE:
            raise DiskError(Message("a string of more than 253 bytes does not fit a sector"))
        if 1 + len(bodies[-1]) + len(data) > SECTOR_SIZE:
            bodies.append(b"")
        bodies[-1] += data
    markers = [FIRST, *[MIDDLE] * (len(bodies) - 2), LAST] if bodies[1:] else [WHOLE]
    return [padded(bytes([mark]) + body) for mark, body in zip(markers, bodies, strict=True)]


def sector_values(sector: bytes) -> Iterator[Value]:
    for _, data, is_string in stored_values(sector):
        yield data if is_string else stored_number(data)


def stored_number(data: bytes) -> Decimal | int:
    if (number := decode_number(data)) is not None:
        return number
    if decode_former_number(data) is None:
        raise DiskError(Message("a number in the record is damaged"))
    raise DiskError(
        Message("the record's numbers make sense only %(former_form)s", former_form=FORMER_FORM)
    )


def stored_values(sector: bytes) -> Iterator[tuple[int, bytes, bool]]:
    """Where each value's bytes start, the bytes, and whether they are a string."""
    if sector[0] not in (WHOLE, FIRST, MIDDLE, LAST):
        raise DiskError(Message("the sector holds no record"))
    start = 1
    while start + 1 < SECTOR_SIZE and any(sector[start : start + 2]):
        kind, size = sector[start : start + 2]
        data = sector[start + 2 : start + 2 + size]
        if len(data) < size or (kind != _STRING and (kind, size) not in ((0, 8), (0, 2))):
            raise DiskError(Message("the record is damaged"))
        yield start + 2, data, kind == _STRING
        start += 2 + size


def is_record(sector: bytes) -> bool:
    try:
        return bool(list(stored_values(sector)))
    except DiskError:
        return False


def size_in_use(sector: bytes) -> int:
    """Where a record's sector has its last value end."""
    return max(start + len(data) for start, data, _ in stored_values(sector))


def stored_size(value: Value) -> int:
    return len(_encode(value))


def _encode(value: Value) -> bytes:
    kind, data = (_STRING, value) if isinstance(value, bytes) else (_NUMBER, encode_number(value))
    return bytes([kind, len(data) & 0xFF]) + data
