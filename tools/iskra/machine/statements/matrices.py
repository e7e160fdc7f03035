"""The MAT statements that treat an array as a matrix."""

from collections.abc import Callable, Sequence
from decimal import Context, Decimal, localcontext
from functools import reduce
from itertools import islice
from math import prod
from typing import NotRequired, TypedDict

from iskra.machine.state.state import Progress, State
from iskra.machine.statements.behaviour import does
from iskra.machine.statements.control import Evaluate, read_into
from iskra.machine.statements.inputs import Answers
from iskra.machine.values import numbers
from iskra.machine.values.arrays import (
    Array,
    NumberArray,
    StringArray,
    Target,
    place_of,
    store,
    values_of,
)
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import ONE, ZERO, within
from iskra.messages import Message

Shape = tuple[int, ...]

_WIDE = Context(prec=40, Emin=-99999, Emax=99999)
_NEGLIGIBLE = Decimal("1E-30")


@does("MAT REDIM", per="matrix", lists=("size",))
def redimension(
    state: State, matrix: Array, size: Sequence[Decimal] = (), length: Decimal | None = None
) -> None:
    shape = tuple(map(int, size)) or matrix.dimensions
    if isinstance(matrix, StringArray):
        matrix.reshape(shape, 0 if length is None else within(length, 1, 253))
    elif length is None:
        matrix.reshape(shape)
    else:
        raise BasicError(Code.INVALID, Message("only strings have a length"))


@does("MAT READ", per="matrix", lists=("size",), evaluates=True)
def read(
    state: State,
    evaluate: Evaluate,
    matrix: Array,
    size: Sequence[Decimal] = (),
    length: Decimal | None = None,
) -> None:
    redimension(state, matrix, size, length)
    state.spend(prod(matrix.dimensions))
    read_into(state, evaluate, matrix.places())


class _Part(TypedDict):
    matrix: Array
    separator: NotRequired[str]
    size: NotRequired[list[Callable[[], Decimal]]]
    length: NotRequired[Callable[[], Decimal]]


@does("MAT INPUT", per="matrix", lists=("size",), deferred=("size", "length"))
def input_(state: State, progress: Progress, parts: list[_Part]) -> None:
    for part in parts[progress.part :]:
        if progress.editor is None:
            size = [each() for each in part.get("size", ())]
            redimension(state, part["matrix"], size, part["length"]() if "length" in part else None)
            state.keep_draws()
        answers = Answers(state, progress)
        for place in part["matrix"].places(progress.done):
            if not answers.fill(place):
                return
            progress.done += 1
        progress.part, progress.done = progress.part + 1, 0


@does("MAT PRINT", per="matrix")
def print_(
    state: State,
    progress: Progress,
    parts: list[_Part],
    address: int | None = None,
    slot: Decimal | None = None,
) -> None:
    devices = state.devices
    channel = devices.printing(
        address if slot is None else devices.drives.slot({"slot": slot}).address
    )
    for part in parts[progress.part :]:
        matrix = part["matrix"]
        for value in islice(values_of([matrix]), progress.done, None):
            state.spend(1)
            if isinstance(value, Decimal | int):
                channel.number(Decimal(value))
            else:
                channel.text(value)
            progress.done += 1
            if progress.done % (matrix.columns or 1) == 0:
                channel.new_line()
                state.pause_if_owed()
            elif part.get("separator", ",") == ",":
                channel.next_zone(after_item=True)
        progress.part, progress.done = progress.part + 1, 0


@does("MAT", lists=("source", "size"))
def assign(
    state: State,
    matrix: Array,
    operation: str = "",
    source: Sequence[Array] = (),
    size: Sequence[Decimal] = (),
    factor: Decimal = ONE,
    target: Sequence[Target] = (),
) -> None:
    result, *sources = map(_numeric, (matrix, *source))
    if operation in ("*", "TRN(") and result in sources:
        raise BasicError(Code.INVALID, Message("the result cannot also be on the right"))
    state.spend(len(result.values) * (result.rows if operation in ("*", "INV(") else 1) // 4)
    if not sources:
        redimension(state, result, size)
        shape, values = result.dimensions, _constant(operation, result)
    elif operation == "*":
        shape, values = _product(*sources)
    elif operation == "TRN(":
        shape, values = _transpose(sources[0])
    elif operation == "INV(":
        shape, (values, determinant) = sources[0].dimensions, _inverse(sources[0])
        for each in target:
            store(place_of(each), numbers.rounded(determinant))
    else:
        shape, values = sources[0].dimensions, _elementwise(operation, factor, sources)
    values = list(map(numbers.integer, values)) if result.is_integer else values
    # A vector and a matrix of one column are the same shape, whichever the result was declared as.
    if len(shape) != len(result.dimensions) and shape[1:] in ((), (1,)):
        shape = (shape[0], 1)[: len(result.dimensions)]
    result.reshape(shape)
    result.values = values


def _numeric(array: Array) -> NumberArray:
    if not isinstance(array, NumberArray):
        raise BasicError(Code.INVALID, Message("matrix arithmetic takes arrays of numbers"))
    return array


def _rows(array: NumberArray) -> list[list[Decimal]]:
    width = array.columns or 1
    return [array.values[start : start + width] for start in range(0, len(array.values), width)]


def _agree(condition: bool) -> None:
    if not condition:
        raise BasicError(Code.RANGE, Message("the matrices' shapes do not suit this operation"))


def _constant(operation: str, array: NumberArray) -> list[Decimal]:
    if operation != "IDN":
        return [ONE if operation == "CON" else ZERO] * len(array.values)
    _agree(array.rows == array.columns)
    return [ZERO if place % (array.rows + 1) else ONE for place in range(len(array.values))]


def _elementwise(operation: str, factor: Decimal, sources: list[NumberArray]) -> list[Decimal]:
    if len(sources) == 1:
        return [numbers.times(factor, value) for value in sources[0].values]
    left, right = sources
    _agree(left.dimensions == right.dimensions)
    return list(map(numbers.plus if operation == "+" else numbers.minus, left.values, right.values))


def _product(left: NumberArray, right: NumberArray) -> tuple[Shape, list[Decimal]]:
    _agree((left.columns or 1) == right.rows)
    columns = list(zip(*_rows(right), strict=True))
    return (left.rows, len(columns)), [
        reduce(numbers.plus, map(numbers.times, row, column))
        for row in _rows(left)
        for column in columns
    ]


def _transpose(array: NumberArray) -> tuple[Shape, list[Decimal]]:
    values = [value for column in zip(*_rows(array), strict=True) for value in column]
    return (array.columns or 1, array.rows), values


def _inverse(array: NumberArray) -> tuple[list[Decimal], Decimal]:
    """Gauss-Jordan elimination with spare digits, so that only the results are rounded."""
    size = array.rows
    _agree(size == array.columns)
    rows = [row + [Decimal(n == k) for k in range(size)] for n, row in enumerate(_rows(array))]
    determinant = ONE
    with localcontext(_WIDE):
        for column in range(size):
            _, best = max((abs(rows[n][column]), -n) for n in range(column, size))
            if not (pivot := rows[-best][column]):
                raise BasicError(Code.MATHS, Message("the matrix is singular"))
            determinant *= pivot if -best == column else -pivot
            leading = [value / pivot for value in rows[-best]]
            rows[-best] = rows[column]
            rows = [_reduced(row, leading, row[column]) for row in rows]
            rows[column] = leading
    return [numbers.rounded(value) for row in rows for value in row[size:]], determinant


def _reduced(row: list[Decimal], leading: list[Decimal], multiple: Decimal) -> list[Decimal]:
    """What is left when a difference cancels is only rounding, and counts as 0."""
    differences = (value - multiple * lead for value, lead in zip(row, leading, strict=True))
    return [
        ZERO if abs(difference) < abs(value) * _NEGLIGIBLE else difference
        for value, difference in zip(row, differences, strict=True)
    ]
