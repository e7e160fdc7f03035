"""A picture buffer: a header and records, which live in a string array and nowhere else.

Programs patch those bytes, so every statement reads them afresh, and checks them.
"""

import struct
from collections.abc import Iterable, Iterator
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from math import floor
from typing import NamedTuple

from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import ONE, ZERO
from iskra.machine.values.strings import Field
from iskra.messages import Message

HEADER_SIZE = 43
MOVE, LINE, LABEL = 0x80, 0x81, 0x82
VISIBLE = 0x04  # a move with this bit is a dot
FARTHEST = 0x7FFF

POINT = struct.Struct(">Bhh")  # the code, x and y
_LABEL = struct.Struct(">BBhhBbb")  # the code, the length after it, dx, dy, size, gx and gy
_LONGEST_LABEL = 256 - _LABEL.size
_LETTER_WIDTH = 5
_HEAD = struct.Struct("<Hhh")  # the bytes in use, and the current point
_UNITS = slice(6, 38)

# The machine's 13 digits, with room for any product of its numbers.
WIDE = Context(prec=13, rounding=ROUND_HALF_UP, Emin=-9999, Emax=9999)
# A little more, since a scale such as 450/21.6 leaves a true half just short in its last digit.
_HALF = Decimal("0.50000001")


class Units(NamedTuple):
    """The dots in one of the user's units, and where the user's zero lies."""

    sx: Decimal = ONE
    sy: Decimal = ONE
    ox: Decimal = ZERO
    oy: Decimal = ZERO


class Record(NamedTuple):
    """It lies from `start` to `end`. A label's `x` and `y` are how far it moves the point."""

    start: int
    end: int
    kind: int
    visible: bool
    x: int
    y: int


class Buffer:
    """The header, as it is when a statement begins."""

    __slots__ = ("field", "used", "x", "y")

    def __init__(self, field: Field) -> None:
        self.field = field
        if len(field) < HEADER_SIZE:
            raise _not_opened()
        self.used, self.x, self.y = _HEAD.unpack_from(field)
        if not HEADER_SIZE <= self.used <= len(field):
            raise _not_opened()

    @classmethod
    def opened(cls, field: Field) -> "Buffer":
        """A new header. The old records stay, and a program may bring them back."""
        if len(field) < HEADER_SIZE:
            raise _full()
        field[:HEADER_SIZE] = _HEAD.pack(HEADER_SIZE, 0, 0).ljust(HEADER_SIZE, b"\0")
        buffer = cls(field)
        buffer.units = Units()
        return buffer

    def check_opened(self) -> None:
        """The spaces of a large new array pass for a count, but not for units."""
        _read_units(self.field[_UNITS].tobytes())

    @property
    def units(self) -> Units:
        return _read_units(self.field[_UNITS].tobytes())

    @units.setter
    def units(self, units: Units) -> None:
        self.field[_UNITS] = b"".join(map(_number_bytes, units))

    def write(self, start: int, records: bytes, x: int, y: int) -> None:
        """Make these the last records, and (x, y) the current point."""
        end = start + len(records)
        if end > len(self.field) or end > 0xFFFF:
            raise _full()
        self.field[start:end] = records
        _HEAD.pack_into(self.field, 0, end, x, y)
        self.used, self.x, self.y = end, x, y

    def add_label(self, text: bytes, size: int, gx: int, gy: int) -> None:
        """A text that is too long for one record takes several."""
        records, x, y = b"", self.x, self.y
        for first in range(0, len(text), _LONGEST_LABEL):
            part = text[first : first + _LONGEST_LABEL]
            dx, dy = clamped(len(part) * (_LETTER_WIDTH * size + gx)), len(part) * gy
            length = _LABEL.size - 1 + len(part)
            records += _LABEL.pack(LABEL | VISIBLE, length, dx, dy, size, gx, gy) + part
            x, y = clamped(x + dx), clamped(y + dy)
        self.write(self.used, records, x, y)

    def records(self, start: int = HEADER_SIZE) -> Iterator[Record]:
        field = self.field
        while start < self.used:
            code, end = field[start], start + POINT.size
            kind = code & ~VISIBLE
            if kind not in (MOVE, LINE, LABEL) or end > self.used:
                raise _damaged(start)
            if kind == LABEL:
                end = start + 1 + field[start + 1]
                if not start + _LABEL.size <= end <= self.used:
                    raise _damaged(start)
                x, y = _LABEL.unpack_from(field, start)[2:4]
            else:
                _, x, y = POINT.unpack_from(field, start)
            yield Record(start, end, kind, code != kind, x, y)
            start = end

    def lettering(self, label: Record) -> tuple[bytes, int, int, int]:
        """Its text, size, gx and gy."""
        size, gx, gy = _LABEL.unpack_from(self.field, label.start)[4:]
        return bytes(self.field[label.start + _LABEL.size : label.end]), size, gx, gy


def last_point(records: Iterable[Record], x: int = 0, y: int = 0) -> tuple[int, int]:
    for record in records:
        x, y = (x + record.x, y + record.y) if record.kind == LABEL else (record.x, record.y)
    return clamped(x), clamped(y)


def nearest(dots: Decimal) -> int:
    """A half goes upward."""
    return floor(WIDE.add(dots, _HALF))


def clamped(coordinate: int) -> int:
    return max(-FARTHEST, min(coordinate, FARTHEST))


def _number_bytes(number: Decimal) -> bytes:
    """The real layout is unknown. Ours is a byte of exponent, and 13 digits in binary."""
    exponent = number.adjusted() if number else 0
    digits = int(number.scaleb(12 - exponent, WIDE))
    return exponent.to_bytes(signed=True) + digits.to_bytes(7, signed=True)


@lru_cache(maxsize=16)
def _read_units(data: bytes) -> Units:
    numbers = []
    for exponent, packed in struct.iter_unpack("b7s", data):
        if abs(digits := int.from_bytes(packed, signed=True)) >= 10**13 or abs(exponent) > 99:
            raise _not_opened()
        numbers.append(Decimal(digits).scaleb(exponent - 12, WIDE).normalize(WIDE))
    return Units(*numbers)


def _not_opened() -> BasicError:
    return BasicError(Code.RANGE, Message("the array has no picture's header, which $OPEN writes"))


def _damaged(offset: int) -> BasicError:
    return BasicError(
        Code.RANGE,
        Message("the picture has a damaged record at byte %(number)s", number=offset + 1),
    )


def _full() -> BasicError:
    return BasicError(Code.OUT_OF_MEMORY, Message("the picture's array is full"))
