"""Statements that work on the bits and bytes of a string, in place."""

from decimal import Decimal

from iskra.machine.state.state import State
from iskra.machine.statements.behaviour import does
from iskra.machine.values.numbers import within
from iskra.machine.values.strings import Field, String, assign, assign_bytewise, first_byte

# An operand is a string, or one byte written in hex.
Bytes = String | int


@does("INIT", lists=("field",))
def init(state: State, operand: Bytes, field: list[Field]) -> None:
    filling = bytes([first_byte(operand)])
    for each in field:
        each[:] = filling * len(each)


@does("BOOL")
def boolean(state: State, table: int, field: Field, operand: Bytes) -> None:
    _combine(table, field, operand)


@does("AND(")
def and_(state: State, field: Field, operand: Bytes) -> None:
    _combine(0x8, field, operand)


@does("OR(")
def or_(state: State, field: Field, operand: Bytes) -> None:
    _combine(0xE, field, operand)


@does("XOR(")
def xor(state: State, field: Field, operand: Bytes) -> None:
    _combine(0x6, field, operand)


def _combine(truth_table: int, field: Field, operand: Bytes) -> None:
    other = bytes([operand]) * len(field) if isinstance(operand, int) else operand[: len(field)]
    size = len(other)
    left, right = int.from_bytes(field[:size]), int.from_bytes(other)
    cases = (~left & ~right, ~left & right, left & ~right, left & right)
    _set(field[:size], sum(case for bit, case in enumerate(cases) if truth_table >> bit & 1))


@does("ADD")
def add(state: State, field: Field, operand: Bytes) -> None:
    size = len(field)
    other = bytes([operand]) * size if isinstance(operand, int) else operand[-size:]
    left, right = int.from_bytes(field), int.from_bytes(other)
    # With each byte's top bit set aside, no carry can cross into the next byte.
    tops = int.from_bytes(b"\x80" * size)
    _set(field, (left & ~tops) + (right & ~tops) ^ (left ^ right) & tops)


@does("ADD C")
def add_with_carry(state: State, field: Field, operand: Bytes) -> None:
    other = operand if isinstance(operand, int) else int.from_bytes(operand)
    _set(field, int.from_bytes(field) + other)


@does("ROTATE")
def rotate(state: State, field: Field, number: Decimal, carry: str = "") -> None:
    bits = 8 * len(field) if carry else 8
    left = within(number, -8, 8) % bits
    if carry:
        whole = int.from_bytes(field)
        _set(field, whole << left | whole >> bits - left)
    else:
        table = bytes((byte << left | byte >> 8 - left) & 0xFF for byte in range(256))
        field[:] = bytes(field).translate(table)


def _set(field: Field, number: int) -> None:
    field[:] = (number & (1 << 8 * len(field)) - 1).to_bytes(len(field))


@does("$TRAN(")
def translate(state: State, field: Field, table: String, mask: int = 0xFF, pairs: str = "") -> None:
    given = bytes(table)
    if pairs:
        changes: dict[int, int] = {}
        for new, old in zip(given[::2], given[1::2], strict=False):
            if new == old == ord(" "):
                break
            changes.setdefault(old, new)
        codes = bytes(changes.get(code, code) for code in range(256))
    else:
        codes = given[:256] + bytes(range(len(given), 256))
    if mask != 0xFF:
        codes = bytes(codes[code & mask] for code in range(256))
    field[:] = bytes(field).translate(codes)


@does("MAT COPY")
def copy(
    state: State, source: Field, field: Field, read_back: str = "", write_back: str = ""
) -> None:
    reading, writing = source[:: -1 if read_back else 1], field[:: -1 if write_back else 1]
    if source.obj is field.obj:
        state.spend(len(field) // 8)
        assign_bytewise(writing, reading)
    else:
        assign(writing, reading)
