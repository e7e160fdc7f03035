"""Between numbers and the bytes of strings."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING

from iskra.machine.arrays import Array, Target, Value, place_of, places_of, store, values_of
from iskra.machine.behaviour import does
from iskra.machine.faults import BasicError, Code
from iskra.machine.numbers import ZERO, parse_number, within
from iskra.machine.pictures import Picture
from iskra.machine.strings import Field, String, assign

if TYPE_CHECKING:
    from iskra.machine.core import Core


@does("CONVERT")
def convert(
    core: Core,
    string: String = b"",
    target: list[Target] | None = None,
    number: Decimal = ZERO,
    field: Field | None = None,
    picture: bytes = b"",
) -> None:
    if target:
        if (parsed := parse_number(bytes(string))) is None:
            raise BasicError(Code.BAD_NUMBER)
        store(place_of(target[0]), parsed)
    elif field is not None:
        if (shown := Picture.of(picture).show(number, fill="0")) is None:
            raise BasicError(Code.RANGE, "the number does not fit the picture")
        assign(field, shown)


@does("BIN(")
def binary(core: Core, field: Field, number: Decimal, wide: str = "") -> None:
    size = 2 if wide else 1
    _write(field, within(number, 0, 256**size - 1).to_bytes(size))


@does("PACK(")
def pack(core: Core, picture: bytes, field: Field, item: list[Value | Array]) -> None:
    layout, packed = Picture.of(picture), bytearray()
    for value in values_of(item):
        if not isinstance(value, Decimal | int):
            raise BasicError(Code.WRONG_TYPE, "PACK takes numbers")
        packed += layout.pack(Decimal(value))
    core.spend(len(packed))
    _write(field, bytes(packed))


@does("UNPACK(")
def unpack(core: Core, picture: bytes, field: Field, target: list[Target]) -> None:
    layout = Picture.of(picture)
    size = layout.packed_size
    for count, place in enumerate(places_of(target), 1):
        if count * size > len(field):
            raise BasicError(Code.RANGE, "the string holds too few packed numbers")
        store(place, layout.unpack(bytes(field[(count - 1) * size : count * size])))
        core.spend(1)


def _write(field: Field, data: bytes) -> None:
    """Overwrite the start of a field, and leave the rest."""
    if len(data) > len(field):
        raise BasicError(Code.RANGE, f"the string is shorter than {len(data)} bytes")
    field[: len(data)] = data
