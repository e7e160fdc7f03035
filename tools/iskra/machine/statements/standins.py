"""What the known routines of machine code do, by the SHA-256 of their bytes.

This is the one place where the machine knows particular software. Each effect is deduced from the
BASIC round the routine, and is assumed.
"""

from collections.abc import Callable
from decimal import Decimal
from hashlib import sha256

from iskra.machine.state.state import State
from iskra.machine.values import numbers
from iskra.machine.values.arrays import Cell, NumberArray, store
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.strings import Field, String
from iskra.messages import Message

# Where each of the targets lies in a BAM record, in the order of the call's operands.
_RECORD_FIELDS = (
    *((13, 35), (12, 12), (11, 11), (10, 10), (9, 9), (8, 8)),
    *((6, 7), (5, 5), (4, 4), (4, 5), (2, 3), (1, 1)),
)


def digest(code: String) -> str:
    return sha256(code).hexdigest()


def for_gio(code: String) -> Callable[[State, Field], None] | None:
    return GIO.get(digest(code))


def for_asmb(code: String) -> str | None:
    """The code's key in `ASMB`, "" if it loads nothing, or None if it is unknown."""
    length = int.from_bytes(code[:2], "little")  # it starts with its length and its address
    if not length:
        return ""
    key = digest(code[: 4 + length])
    return key if key in ASMB else None


def _nothing(state: State, field: Field) -> None:
    """It sets a flag of the system's, which this machine does not have."""


def _count_up(state: State, field: Field) -> None:
    field[:256] = bytes(range(256))[: len(field)]


def _swap_pairs(state: State, field: Field) -> None:
    end = len(field) & ~1
    field[0:end:2], field[1:end:2] = bytes(field[1:end:2]), bytes(field[0:end:2])


def _keep(state: State, field: Field) -> None:
    state.processor.spare = bytes(field)


def _fetch(state: State, field: Field) -> None:
    field[:] = state.processor.spare[: len(field)].ljust(len(field), b"\0")


def _outside_processor(state: State, field: Field) -> None:
    raise BasicError(Code.DEVICE, Message("$GIO finds no outside processor"))


def _split_record(state: State, operands: list[object]) -> None:
    match operands:
        case [*targets, memoryview() as field] if len(targets) == len(_RECORD_FIELDS):
            record = bytes(field)
        case _:
            raise _unsuitable()
    for target, (first, last) in zip(targets, _RECORD_FIELDS, strict=True):
        if not isinstance(target, Cell | memoryview):
            raise _unsuitable()
        part = record[first - 1 : last]
        store(target, int.from_bytes(part) if isinstance(target, Cell) else part)


def _copy_row(state: State, operands: list[object]) -> None:
    match operands:
        case [NumberArray() as row, Cell(holder=list(values), key=int(start))]:
            for place, value in zip(row.places(), values[start:], strict=False):
                place.store(value)
        case _:
            raise _unsuitable()


def _add_products(state: State, operands: list[object]) -> None:
    match operands:
        case [
            NumberArray() as sums,
            NumberArray() as terms,
            Cell(value=count) | (Decimal() as count),
        ]:
            size = numbers.within(count, 0, min(sums.rows, sums.columns, len(terms.values)))
        case _:
            raise _unsuitable()
    state.spend(size * size // 4)
    for i in range(size):
        for j in range(i + 1):
            place = sums.cell(i * sums.columns + j)
            place.store(numbers.plus(place.value, numbers.times(terms.values[i], terms.values[j])))


def _unsuitable() -> BasicError:
    return BasicError(
        Code.INVALID, Message("these operands do not suit the routine that ASMB calls")
    )


GIO: dict[str, Callable[[State, Field], None]] = {
    # BAM
    "19c96f2b4f2f706ab6f4f071dd1540aeddf05430ce83398af6496b9ffae4d271": _count_up,
    "d055cfe5f6067e6ff92ea3eaaf7ae3c03790c9d24a3fd9032176cd5b6d15eeb6": _swap_pairs,
    "a794e7912f699ffddf0f070f1f423a04200fd3876c6db145538fe2daa8c6794c": _keep,
    "b009d3b7465710f00b07ce0f6982104af82e9218f43f72f8ff539c23fae74836": _fetch,
    "fbc21ee85244118b8f0f31e789c11a8c8f010a655372f74dbb0adb1f4a6c9d8a": _nothing,
    "e2b74e0a990f0989f9035d0255ecf95bf87335c6de91d8871fd70ac3c3ee34cd": _nothing,
    # SIG1
    "0cbb746dff7829958bbbccb4a4fe750d59ceeef7c0b0da18530fae13b14611fc": _nothing,
    "684993e429cc8efd8c9a21e4a04f97813e7cfefebbb2e270439f87bef8f2474f": _nothing,
    "732e10fb82a5c04b04d5751e3d6b07f422fdad2fd63b13826a393995dd5b4e9a": _outside_processor,
}
# The routines of each loaded code, by their addresses as they are typed.
ASMB: dict[str, dict[int, Callable[[State, list[object]], None]]] = {
    # BAM
    "62edb40fcca6cd77dbab27429a362c8bcf23c5960982c43ded11f16d6cfbf7f6": {76000: _split_record},
    # SIG1
    "ba7f936cb497aa3b689c4b739d4cea5a28e3f7116c52e078e4e48c294430cbf4": {
        76000: _add_products,
        76057: _copy_row,
    },
}
