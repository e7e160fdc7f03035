"""Sorting: numbers into keys, keys into a list of locators, and elements moved by that list."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from math import prod

from iskra.machine.state.state import State
from iskra.machine.statements.behaviour import does
from iskra.machine.values.arrays import Cell, NumberArray, Reference, StringArray, store
from iskra.machine.values.faults import BasicError, Code, RefusedError
from iskra.machine.values.strings import assign, substring
from iskra.messages import Message

_NO_MORE = bytes(2)
_NINES_COMPLEMENT = str.maketrans("0123456789", "9876543210")


@does("MAT CONVERT", arrays=("source", "result"), lists=("size",))
def convert(
    state: State, source: Reference, result: Reference, size: Sequence[Decimal] = ()
) -> None:
    if size:
        raise RefusedError(
            Message("this emulator cannot run MAT CONVERT with brackets after its result")
        )
    assert isinstance(source.array, NumberArray)  # the grammar allows nothing else
    numbers, keys = source.array.values, _strings(result)
    if prod(keys.dimensions) < len(numbers):
        raise BasicError(
            Code.RANGE,
            Message(
                "%(name)s() has fewer than %(count)s elements", name=result.name, count=len(numbers)
            ),
        )
    state.spend(2 * len(numbers))
    for key, number in zip(keys.places(), numbers, strict=False):
        assign(key, _sort_key(number))


def _sort_key(number: Decimal) -> bytes:
    """Eight bytes that sort as the number does."""
    if not number:
        return b"\x80".ljust(8, b"\0")
    negative, small = number < 0, number.adjusted() < 0
    exponent = f"{abs(number.adjusted()):02}"
    digits = "".join(map(str, number.as_tuple().digits)).ljust(13, "0")[:13]
    return bytes.fromhex(
        ("01" if negative else "98")[small]
        + (exponent.translate(_NINES_COMPLEMENT) if negative != small else exponent)
        + (digits.translate(_NINES_COMPLEMENT) if negative else digits)
    )


@does("MAT SORT", arrays=("source", "work", "locators"))
def sort(state: State, source: Reference, work: Reference, locators: Reference) -> None:
    keys = list(map(bytes, _strings(source).places()))
    for each in (work, locators):
        if len(_strings(each).field) < 2 * len(keys):
            raise BasicError(
                Code.RANGE,
                Message(
                    "%(name)s() has no room for %(count)s locators", name=each.name, count=len(keys)
                ),
            )
    state.spend(len(keys))
    order = sorted(range(len(keys)), key=keys.__getitem__)
    field = _strings(locators).field
    listed = b"".join((offset + 1).to_bytes(2) for offset in order) + _NO_MORE
    field[: len(listed)] = listed[: len(field)]


@does("MAT MOVE", arrays=("source", "locators", "result"), places=("count",))
def move(
    state: State,
    source: Reference,
    locators: Reference,
    result: Reference,
    start: Decimal | None = None,
    length: Decimal | int = 0,
    count: Callable[[], Cell | Decimal] | None = None,
) -> None:
    table, array = _strings(locators), source.array
    listed = table.field[locators.offset * table.width :]
    most, limit = len(listed) // 2, count() if count else None
    if limit is not None:
        most = min(most, int(limit.value if isinstance(limit, Cell) else limit))
    moved = 0
    for place in result.array.places(result.offset):
        if moved >= most or (locator := listed[2 * moved : 2 * moved + 2]) == _NO_MORE:
            break
        if (offset := int.from_bytes(locator) - 1) >= prod(array.dimensions):
            raise BasicError(
                Code.RANGE,
                Message(
                    "%(name)s() has no element %(number)s", name=source.name, number=offset + 1
                ),
            )
        if start is not None:
            store(place, substring(_strings(source).element(offset), int(start), int(length)))
        else:
            store(
                place,
                array.values[offset] if isinstance(array, NumberArray) else array.element(offset),
            )
        moved += 1
    state.spend(moved)
    if isinstance(limit, Cell):
        limit.store(moved)


def _strings(reference: Reference) -> StringArray:
    if not isinstance(reference.array, StringArray):
        raise BasicError(
            Code.INVALID, Message("%(name)s() is not an array of strings", name=reference.name)
        )
    return reference.array
