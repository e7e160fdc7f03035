"""$GIO and ASMB, which run code of the real processor. We have none, but know a few routines."""

from collections.abc import Sequence
from decimal import Decimal

from iskra.machine.state.state import State
from iskra.machine.statements.behaviour import does
from iskra.machine.values.arrays import Target
from iskra.machine.values.faults import RefusedError
from iskra.machine.values.strings import Field, String, blank_field
from iskra.messages import Message


@does("$GIO")
def run_code(
    state: State,
    code: String,
    field: Field | None = None,
    native: str = "",
    address: int | None = None,
    slot: Decimal | None = None,
    buffer: Field | None = None,
) -> None:
    from iskra.machine.statements import standins  # few programs need it, or its `hashlib`

    routine = standins.for_gio(code)
    if routine is None:
        raise RefusedError(Message("this emulator cannot run $GIO"))
    routine(state, blank_field(0) if field is None else field)


@does("ASMB", lists=("argument",), places=("argument",))
def assembly(
    state: State, code: Field | None = None, argument: Sequence[Target] = (), unknown: object = None
) -> None:
    from iskra.machine.statements import standins

    if code is not None:
        digest = standins.for_asmb(code)
        if digest is None:
            raise RefusedError(Message("this emulator cannot run ASMB"))
        state.processor.loaded = digest
        return
    found: list[object] = [each() for each in argument]
    entry, *operands = found or [None]
    entries = standins.ASMB.get(state.processor.loaded, {})
    if unknown is not None or not isinstance(entry, Decimal) or entry not in entries:
        raise RefusedError(Message("this emulator cannot run ASMB"))
    entries[int(entry)](state, operands)
