"""Between numbers and the bytes of strings."""

from decimal import Decimal

from iskra.machine.state.state import State
from iskra.machine.statements.behaviour import does
from iskra.machine.values.arrays import Array, Target, Value, place_of, places_of, store, values_of
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.formats import NumberFormat
from iskra.machine.values.numbers import ZERO, parse_number, within
from iskra.machine.values.strings import Field, String, assign
from iskra.messages import Message


@does("CONVERT")
def convert(
    state: State,
    string: String = b"",
    target: list[Target] | None = None,
    number: Decimal = ZERO,
    field: Field | None = None,
    number_format: String = b"",
) -> None:
    if target:
        if (parsed := parse_number(bytes(string))) is None:
            raise BasicError(Code.BAD_NUMBER)
        store(place_of(target[0]), parsed)
    elif field is not None:
        if (shown := NumberFormat.of(number_format).show(number, fill="0")) is None:
            raise BasicError(Code.RANGE, Message("the number does not fit the format"))
        assign(field, shown)


@does("BIN(")
def binary(state: State, field: Field, number: Decimal, wide: str = "") -> None:
    size = 2 if wide else 1
    _write(field, within(number, 0, 256**size - 1).to_bytes(size))


@does("PACK(")
def pack(state: State, number_format: String, field: Field, item: list[Value | Array]) -> None:
    layout, packed = NumberFormat.of(number_format), bytearray()
    for value in values_of(item):
        if not isinstance(value, Decimal | int):
            raise BasicError(Code.WRONG_TYPE, Message("PACK takes numbers"))
        packed += layout.pack(Decimal(value))
    state.spend(len(packed))
    _write(field, bytes(packed))


@does("UNPACK(")
def unpack(state: State, number_format: String, field: Field, target: list[Target]) -> None:
    layout = NumberFormat.of(number_format)
    size = layout.packed_size
    for count, place in enumerate(places_of(target), 1):
        if count * size > len(field):
            raise BasicError(Code.RANGE, Message("the string holds too few packed numbers"))
        store(place, layout.unpack(bytes(field[(count - 1) * size : count * size])))
        state.spend(1)


def _write(field: Field, data: bytes) -> None:
    """Overwrite the start of a field, and leave the rest."""
    if len(data) > len(field):
        raise BasicError(
            Code.RANGE, Message("the string is shorter than %(size)s bytes", size=len(data))
        )
    field[: len(data)] = data
