"""The records of a data file: values packed into sectors, none split between two."""

from collections.abc import Iterable, Iterator
from decimal import ROUND_HALF_UP, Context, Decimal

from iskra.disk.geometry import SECTOR_SIZE, padded, word
from iskra.errors import DiskError

WHOLE, FIRST, MIDDLE, LAST = 0x8B, 0x02, 0x8F, 0x03

Value = Decimal | int | bytes

_NUMBER, _STRING = 0x00, 0x40
_WIDE = Context(prec=30, rounding=ROUND_HALF_UP)
_DECIMALS = 10  # the mantissa is ddd.dddddddddd, and the exponent counts thousands
_LARGEST = 10**11 - 1  # under the last exponent, rounding up from this would give 1E100


def record_sectors(values: Iterable[Value]) -> list[bytes]:
    bodies = [b""]
    for data in map(_encode, values):
        if 1 + len(data) > SECTOR_SIZE:
            raise DiskError("a string of more than 253 bytes does not fit a sector")
        if 1 + len(bodies[-1]) + len(data) > SECTOR_SIZE:
            bodies.append(b"")
        bodies[-1] += data
    markers = [FIRST, *[MIDDLE] * (len(bodies) - 2), LAST] if bodies[1:] else [WHOLE]
    return [padded(bytes([mark]) + body) for mark, body in zip(markers, bodies, strict=True)]


def sector_values(sector: bytes) -> Iterator[Value]:
    if sector[0] not in (WHOLE, FIRST, MIDDLE, LAST):
        raise DiskError("the sector holds no record")
    start = 1
    while start + 1 < SECTOR_SIZE and any(sector[start : start + 2]):
        kind, size = sector[start : start + 2]
        data = sector[start + 2 : start + 2 + size]
        if len(data) < size or (kind != _STRING and (kind, size) not in ((0, 8), (0, 2))):
            raise DiskError("the record is damaged")
        yield data if kind == _STRING else _decode_number(data)
        start += 2 + size


def stored_size(value: Value) -> int:
    return len(_encode(value))


def _encode(value: Value) -> bytes:
    if isinstance(value, bytes):
        return bytes([_STRING, len(value) & 0xFF]) + value
    if isinstance(value, int):
        # No disk shows an integer. Its size is known, and its limit of 7999 suggests this.
        return bytes([_NUMBER, 2]) + (int(str(abs(value)), 16) | (value < 0) << 15).to_bytes(2)
    exponent = value.adjusted() // 3 if value else 0
    scaled = value.copy_abs().scaleb(_DECIMALS - 3 * exponent, _WIDE)
    rounded = int(scaled.to_integral_value(context=_WIDE))
    digits = f"{min(rounded, _LARGEST) if exponent == 33 else rounded:013}"
    tail = f"{exponent & 0xFF:02X}{digits[12]}{int(value < 0)}"
    return bytes([_NUMBER, 8]) + bytes.fromhex(digits[:12] + tail)


def _decode_number(data: bytes) -> Decimal | int:
    nibbles = data.hex()
    digits = f"{word(data) & 0x7FFF:x}" if len(data) == 2 else nibbles[:12] + nibbles[14]
    if not digits.isdigit():
        raise DiskError("a number in the record is damaged")
    if len(data) == 2:
        return -int(digits) if data[0] & 0x80 else int(digits)
    exponent = 3 * int.from_bytes(data[6:7], signed=True) - _DECIMALS
    number = Decimal(f"{'-' * (data[7] & 1)}{digits}E{exponent}")
    if number and abs(number.adjusted()) > 99:
        raise DiskError("a number in the record is damaged")
    return number
