"""Arrays, and the places that a statement can store a value in."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import ZERO, integer
from iskra.machine.values.strings import Field, String, assign, blank_field
from iskra.messages import Message


class Cell:
    """Where one number is kept: an entry of the variables' namespace, or of an array's list."""

    __slots__ = ("holder", "is_integer", "key")

    def __init__(self, holder: Any, key: str | int, is_integer: bool) -> None:
        self.holder = holder
        self.key = key
        self.is_integer = is_integer

    @property
    def value(self) -> Decimal:
        number: Decimal = self.holder[self.key]
        return number

    def store(self, number: Decimal | int) -> None:
        self.holder[self.key] = integer(Decimal(number)) if self.is_integer else Decimal(number)


@lru_cache(maxsize=64)
def _offsets(count: int, stride: int = 1) -> dict[int, int]:
    return dict(enumerate(range(0, count * stride, stride), 1))


class _Array:
    """The offset of A(i) is `offsets[i]`, and that of A(i,j) `row_offsets[i] + column_offsets[j]`.

    A table is the quickest way to check a subscript, and with it how many the array takes.
    """

    __slots__ = ("column_offsets", "columns", "dimensions", "offsets", "row_offsets", "rows")

    def _shape(self, dimensions: Sequence[int]) -> None:
        self.dimensions = tuple(dimensions)
        self.rows = dimensions[0]
        self.columns = dimensions[1] if len(dimensions) == 2 else 0
        self.offsets = _offsets(0 if self.columns else self.rows)
        self.row_offsets = _offsets(self.rows, self.columns) if self.columns else _offsets(0)
        self.column_offsets = _offsets(self.columns)

    def _check_shape(self, dimensions: Sequence[int], capacity: int) -> None:
        if len(dimensions) != len(self.dimensions):
            raise BasicError(Code.RANGE, Message("an array keeps its number of dimensions"))
        if min(dimensions) < 1 or prod(dimensions) > capacity:
            raise BasicError(Code.RANGE, Message("the new shape does not fit the array's storage"))


class NumberArray(_Array):
    """`values` has just the current shape's length; a smaller shape leaves some `spare`."""

    __slots__ = ("is_integer", "spare", "values")

    def __init__(self, dimensions: Sequence[int], is_integer: bool) -> None:
        self._shape(dimensions)
        self.is_integer = is_integer
        self.values = [ZERO] * prod(dimensions)
        self.spare: list[Decimal] = []

    def reshape(self, dimensions: Sequence[int]) -> None:
        stored = self.values + self.spare
        self._check_shape(dimensions, len(stored))
        self._shape(dimensions)
        self.values, self.spare = stored[: prod(dimensions)], stored[prod(dimensions) :]

    def cell(self, offset: int) -> Cell:
        return Cell(self.values, offset, self.is_integer)

    def places(self, first: int = 0) -> Iterator[Cell]:
        return map(self.cell, range(first, len(self.values)))


class StringArray(_Array):
    __slots__ = ("field", "storage", "width")

    def __init__(self, dimensions: Sequence[int], width: int) -> None:
        self._shape(dimensions)
        self.width = width
        self.field = self.storage = blank_field(prod(dimensions) * width)

    def reshape(self, dimensions: Sequence[int], width: int = 0) -> None:
        width = width or self.width
        self._check_shape(dimensions, len(self.storage) // width)
        self._shape(dimensions)
        self.width = width
        self.field = self.storage[: prod(dimensions) * width]

    def element(self, offset: int) -> Field:
        start = offset * self.width
        return self.field[start : start + self.width]

    def places(self, first: int = 0) -> Iterator[Field]:
        return map(self.element, range(first, len(self.field) // self.width))


Array = NumberArray | StringArray
Place = Cell | Field
# A target is found only when its turn comes, since in READ N,A(N) the first changes the second.
Target = Callable[[], Place | Array]
# The value of an integer variable is an `int` here, because a disk stores it differently.
Value = Decimal | int | String


class Reference(NamedTuple):
    """An array that is named whole, or from one of its elements on. `name` is as in `A$`."""

    name: str
    array: Array
    offset: int = 0


def place_of(target: Target) -> Place:
    """The one place that a target names; a whole array of strings is one field."""
    found = target()
    assert not isinstance(found, NumberArray)  # the grammar allows none where this is called
    return found.field if isinstance(found, StringArray) else found


def places_of(targets: Sequence[Target]) -> Iterator[Place]:
    """Every place, an array's element by element."""
    for target in targets:
        found = target()
        yield from found.places() if isinstance(found, NumberArray | StringArray) else (found,)


def values_of(items: Sequence[Value | Array]) -> Iterator[Value]:
    for item in items:
        if isinstance(item, NumberArray):
            yield from map(int, item.values) if item.is_integer else item.values
        elif isinstance(item, StringArray):
            yield from item.places()
        else:
            yield item


def store(place: Place, value: Value) -> None:
    if isinstance(place, Cell) and isinstance(value, Decimal | int):
        place.store(value)
    elif isinstance(place, memoryview) and isinstance(value, bytes | memoryview):
        assign(place, value)
    else:
        raise BasicError(Code.WRONG_TYPE)
