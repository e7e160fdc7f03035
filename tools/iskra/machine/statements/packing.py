"""$PACK and $UNPACK: a list of values into one string, and back."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING

from iskra.machine.state.state import State
from iskra.machine.statements.behaviour import does
from iskra.machine.values.arrays import (
    Array,
    Cell,
    Target,
    Value,
    place_of,
    places_of,
    store,
    values_of,
)
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.strings import Field, String, substring
from iskra.messages import Message

if TYPE_CHECKING:
    from iskra.machine.values.packing import Layout

_STEPS_PER_VALUE = 4


@does("$PACK", places=("count",))
def pack(
    state: State,
    field: Field,
    item: list[Value | Array],
    kind: str = "",
    layout: String = b"",
    start: Decimal | None = None,
    length: Decimal | int = 0,
    count: Target | None = None,
) -> None:
    buffer = field if start is None else substring(field, int(start), int(length))
    packer, packed = _layout(kind, layout, buffer), bytearray()
    for value in values_of(item):
        state.spend(_STEPS_PER_VALUE)
        packed += packer.pack(value if isinstance(value, Decimal | int) else bytes(value))
    if len(packed) > len(buffer) and kind != "D":
        raise BasicError(
            Code.RANGE, Message("the string is shorter than %(size)s bytes", size=len(packed))
        )
    buffer[: len(packed)] = packed[: len(buffer)]
    if count:
        store(place_of(count), min(len(packed), len(buffer)))


@does("$UNPACK", places=("count",))
def unpack(
    state: State,
    field: Field,
    target: list[Target],
    kind: str = "",
    layout: String = b"",
    start: Decimal | None = None,
    length: Decimal | int = 0,
    count: Target | None = None,
) -> None:
    buffer = field if start is None else substring(field, int(start), int(length))
    packer = _layout(kind, layout, buffer)
    for place in places_of(target):
        state.spend(_STEPS_PER_VALUE)
        if (value := packer.unpack(numeric=isinstance(place, Cell))) is not None:
            store(place, value)
    if count:
        store(place_of(count), packer.used)


def _layout(kind: str, layout: String, buffer: Field) -> Layout:
    # Imported late, so that a program that packs nothing starts without it.
    from iskra.machine.values.packing import Delimited, Fielded, Record

    if not kind:
        return Record(bytes(buffer))
    return (Delimited if kind == "D" else Fielded)(bytes(buffer), bytes(layout))
