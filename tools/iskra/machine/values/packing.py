"""The three layouts of $PACK and $UNPACK: between delimiters, in fields, and as in a record."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from iskra.disk import records
from iskra.disk.geometry import padded
from iskra.errors import DiskError
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import EXACT, free_format, parse_number, rounded
from iskra.messages import Message

Value = records.Value

_SKIP, _FREE, _ASCII, _ZONED, _ZONED_ASCII, _SIGNED, _UNSIGNED, _TEXT = *range(7), 0xA
# The high half of each digit's byte, and the half-bytes that mean plus and minus.
_ZONES = {_ZONED: ("f", "cd"), _ZONED_ASCII: ("5", "ab")}
_IBM_SIGNS = dict(zip("abcdef", "+-+-++", strict=True))


class Layout(ABC):
    """Walks along one buffer, a value at a time. `used` counts the bytes that it has read."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.used = 0

    @abstractmethod
    def pack(self, value: Value) -> bytes:
        """The bytes that come next in the buffer."""

    @abstractmethod
    def unpack(self, *, numeric: bool) -> Value | None:
        """The next value; None if the variable is to keep its own."""

    def _take(self, size: int) -> bytes:
        self.used += size
        if self.used > len(self.data):
            raise _too_few()
        return self.data[self.used - size : self.used]


class Record(Layout):
    def pack(self, value: Value) -> bytes:
        try:
            return records.record_sectors([value])[0][1 : 1 + records.stored_size(value)]
        except DiskError as error:
            raise BasicError(Code.RANGE, error.message) from None

    def unpack(self, *, numeric: bool) -> Value:
        head = self._take(2)
        sector = padded(bytes([records.WHOLE]) + head + self._take(head[1]))
        try:
            return next(records.sector_values(sector))
        except (DiskError, StopIteration):
            raise BasicError(
                Code.BAD_NUMBER, Message("these bytes are not a packed value")
            ) from None


class Delimited(Layout):
    def __init__(self, data: bytes, layout: bytes) -> None:
        super().__init__(data.rstrip(b" "))
        layout = layout.ljust(2)
        self._may_run_out, self._joins_delimiters = layout[0] & 1, layout[0] & 2
        self._delimiter = layout[1:2]

    def pack(self, value: Value) -> bytes:
        return (value if isinstance(value, bytes) else _as_text(value)) + self._delimiter

    def unpack(self, *, numeric: bool) -> Value | None:
        while self._joins_delimiters and self.data.startswith(self._delimiter, self.used):
            self.used += 1
        if self.used == len(self.data):
            if self._may_run_out:
                return None
            raise _too_few()
        end = self.data.find(self._delimiter, self.used)
        text = self._take((len(self.data) if end < 0 else end) - self.used)
        self.used += end >= 0
        if not text:
            return None
        return _from_text(text) if numeric else text


class Fielded(Layout):
    def __init__(self, data: bytes, layout: bytes) -> None:
        super().__init__(data)
        self._fields = _fields(layout)

    def pack(self, value: Value) -> bytes:
        start = self.used
        field = self._next_field(numeric=not isinstance(value, bytes))
        skipped = self.data[start : self.used]
        self._take(field.width)
        if isinstance(value, bytes):
            return skipped + value[: field.width].ljust(field.width)
        return skipped + field.pack(Decimal(value))

    def unpack(self, *, numeric: bool) -> Value:
        field = self._next_field(numeric=numeric)
        data = self._take(field.width)
        return field.unpack(data) if numeric else data

    def _next_field(self, *, numeric: bool) -> "_Field":
        for field in self._fields:
            if field.kind == _SKIP:
                self._take(field.width)
            elif numeric == (field.kind == _TEXT):
                raise BasicError(
                    Code.WRONG_TYPE, Message("the field is not of the variable's type")
                )
            else:
                return field
        raise BasicError(Code.RANGE, Message("the format has too few fields"))


class _Field(NamedTuple):
    kind: int
    decimals: int
    width: int

    def pack(self, number: Decimal) -> bytes:
        if self.kind == _FREE:
            data = _as_text(number).ljust(self.width)
        else:
            scaled = int(number.scaleb(self.decimals, EXACT))
            data = self._encode(str(abs(scaled)), negative=scaled < 0)
        if len(data) > self.width:
            raise BasicError(Code.RANGE, Message("the number does not fit its field"))
        return data

    def unpack(self, data: bytes) -> Decimal:
        if self.kind == _FREE:
            return _from_text(data)
        sign, digits = self._decode(data)
        if sign is None or not digits.isdecimal():
            raise BasicError(Code.BAD_NUMBER, Message("the field holds no number"))
        return rounded(f"{sign}{digits}E-{self.decimals}")

    def _encode(self, digits: str, *, negative: bool) -> bytes:
        if self.kind == _ASCII:
            return ("+-"[negative] + digits.zfill(self.width - 1)).encode()
        if self.kind in _ZONES:
            zone, signs = _ZONES[self.kind]
            *leading, last = list(digits.zfill(self.width))
            return bytes.fromhex("".join(zone + each for each in leading) + signs[negative] + last)
        halves = digits + "cd"[negative] * (self.kind == _SIGNED)
        return bytes.fromhex(halves.zfill(max(2 * self.width, len(halves) + len(halves) % 2)))

    def _decode(self, data: bytes) -> tuple[str | None, str]:
        """The sign, or None if there is something else in its place, and the digits."""
        halves = data.hex()
        if self.kind == _ASCII:
            return {b"+": "+", b" ": "+", b"-": "-"}.get(data[:1]), data[1:].decode("latin-1")
        if self.kind in _ZONES:
            return _IBM_SIGNS.get(halves[-2]), halves[1::2]
        if self.kind == _SIGNED:
            return _IBM_SIGNS.get(halves[-1]), halves[:-1]
        return "+", halves


def _fields(layout: bytes) -> Iterator[_Field]:
    for code, width in zip(layout[::2], layout[1::2], strict=False):
        if code == width == ord(" "):
            return
        field = _Field(*divmod(code, 16), width)
        if _UNSIGNED < field.kind != _TEXT or not (width or field.kind == _SKIP):
            raise BasicError(
                Code.RANGE,
                Message(
                    "%(code)s%(width)s is not the format of a field",
                    code=format(code, "02X"),
                    width=format(width, "02X"),
                ),
            )
        yield field


def _as_text(number: Decimal | int) -> bytes:
    return free_format(Decimal(number)).rstrip()


def _from_text(text: bytes) -> Decimal:
    if (number := parse_number(text)) is None:
        raise BasicError(Code.BAD_NUMBER, Message("the field holds no number"))
    return number


def _too_few() -> BasicError:
    return BasicError(Code.RANGE, Message("the string ends before the list does"))
