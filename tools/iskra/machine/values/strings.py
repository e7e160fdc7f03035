"""Strings are fields of bytes. A variable is a `memoryview`, so that STR( can be a slice of it."""

import operator
from collections.abc import Callable
from decimal import Decimal

from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import NUMBER, ZERO
from iskra.messages import Message

Field = memoryview
String = bytes | memoryview

_LONGEST_FIELD = 65536

RELATIONS: dict[str, Callable[..., bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def outside() -> BasicError:
    return BasicError(Code.RANGE, Message("STR( reaches outside its string"))


class _Offsets(dict[int, int]):
    def __missing__(self, place: int) -> int:
        if not 0 < place <= _LONGEST_FIELD:
            raise outside()
        return self.setdefault(place, place - 1)


# From a place in a string to its offset. Python would count a negative one from the end.
OFFSETS = _Offsets()


def blank_field(size: int) -> Field:
    return memoryview(bytearray(b" " * size))


def assign(field: Field, value: String) -> None:
    size = len(field)
    field[:] = bytes(value[:size]).ljust(size)


def assign_bytewise(field: Field, value: String) -> None:
    """Assign as the machine does, from the left, so that an overlap propagates."""
    for place in range(min(len(field), len(value))):
        field[place] = value[place]
    assign(field[len(value) :], b"")


def substring(field: Field, start: int, length: int | None = None) -> Field:
    first = start - 1
    end = len(field) if length is None else first + length
    if not 0 <= first < end <= len(field):
        raise outside()
    return field[first:end]


def order(left: String, right: String) -> int:
    """Negative, zero or positive, as `left` sorts before, with or after `right`."""
    first, second = bytes(left).ljust(len(right)), bytes(right).ljust(len(left))
    return (first > second) - (first < second)


def first_byte(operand: String | int) -> int:
    return operand if isinstance(operand, int) else bytes(operand[:1]).ljust(1)[0]


def trimmed(value: String) -> bytes:
    """Without its trailing spaces; a string of spaces keeps one."""
    return bytes(value).rstrip(b" ") or b" "


def length(value: String) -> Decimal:
    return Decimal(len(trimmed(value)))


def numeric_length(value: String) -> Decimal:
    found = NUMBER.match(value)
    return Decimal(found.end()) if found else ZERO


def byte_value(value: String, size: int) -> Decimal:
    return Decimal(int.from_bytes(bytes(value[:size]).ljust(size)))


def position(value: String, relation: str, operand: String | int) -> Decimal:
    wanted, holds = first_byte(operand), RELATIONS[relation]
    if relation == "=":
        return Decimal(bytes(value).find(wanted) + 1)
    return Decimal(next((place for place, byte in enumerate(value, 1) if holds(byte, wanted)), 0))
