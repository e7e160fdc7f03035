"""Saving programs, and loading them: at the prompt that merges, and in a program it chains."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import NoReturn, Unpack

from iskra.basic.tree import Program
from iskra.disk.catalogue import stored_name
from iskra.disk.programs import Stored, decode_program, program_pieces, program_sectors
from iskra.machine.devices.drives import Where, disk_errors, live_file
from iskra.machine.state.state import Diverted, State
from iskra.machine.statements import dialogue
from iskra.machine.statements.behaviour import does
from iskra.machine.statements.catalogue import create_file, file_name
from iskra.machine.statements.commands import check_unprotected
from iskra.machine.statements.datafiles import report_next, sector_number, write_at
from iskra.machine.values.arrays import Target
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import ZERO
from iskra.machine.values.strings import String
from iskra.messages import Message

_STEPS_PER_FILE = 1000


@does("SAVE DC")
def save(
    state: State,
    name: String,
    saved_as: str = "",
    room: Decimal | String = ZERO,
    first: int | None = None,
    through: str = "",
    last: int | None = None,
    **where: Unpack[Where],
) -> None:
    sectors = _sectors(state, file_name(name), saved_as, first, last)
    create_file(state.devices.drives.disk(where), name, sectors, "program", room)


@does("SAVE DA")
def save_at(
    state: State,
    sector: Decimal | String,
    following: Sequence[Target] = (),
    saved_as: str = "",
    first: int | None = None,
    through: str = "",
    last: int | None = None,
    **where: Unpack[Where],
) -> None:
    name = b"%04d" % sector_number(state.devices.drives.disk(where), sector)
    write_at(state, where, sector, following, _sectors(state, name, saved_as, first, last))


def _sectors(
    state: State, name: bytes, saved_as: str, first: int | None, last: int | None
) -> list[bytes]:
    check_unprotected(state)
    state.spend(_STEPS_PER_FILE)
    program = Program(tuple(state.program.between(first, last)))
    translate, protect = saved_as in ("T", "G"), saved_as in ("P", "G")
    with disk_errors():
        return program_sectors(stored_name(name), program, translate=translate, protect=protect)


@does("LOAD DC")
def load(
    state: State,
    name: String,
    first: int | None = None,
    last: int | None = None,
    start: int | None = None,
    **where: Unpack[Where],
) -> None:
    with _loading():
        disk = state.devices.drives.disk(where)
        file = live_file(disk, file_name(name), "program")
        stored = disk.stored(file)
    _take(state, stored, file.name, file.protected, (first, last, start))


@does("LOAD DA")
def load_at(
    state: State,
    sector: Decimal | String,
    following: Sequence[Target] = (),
    first: int | None = None,
    last: int | None = None,
    start: int | None = None,
    **where: Unpack[Where],
) -> None:
    with _loading():
        disk = state.devices.drives.disk(where)
        place = sector_number(disk, sector)
        header, pieces = program_pieces(disk.sectors(place))
        decode_program(header.form, pieces)  # damage must be found before anything changes
    report_next(following, place + len(pieces) + 2)
    _take(state, (header.form, pieces), None, header.protected, (first, last, start))


@contextmanager
def _loading() -> Iterator[None]:
    """No program can trap a failure to load another."""
    try:
        with disk_errors():
            yield
    except BasicError as error:
        raise BasicError(error.code, error.message, trappable=False) from None


def _take(
    state: State,
    stored: Stored,
    name: str | None,
    protected: bool,
    lines: tuple[int | None, int | None, int | None],
) -> NoReturn:
    first, last, start = lines
    program, chaining = decode_program(*stored), state.line is not None
    deleted = (
        state.program.between(first, last) if chaining or (first, last) != (None, None) else []
    )
    removed = {line.number for line in deleted}
    merged = state.program.lines.keys() - removed | {line.number for line in program.lines}
    # Refused before anything changes, so that the failing statement is still there to show.
    if start is not None and start not in merged:
        raise BasicError(
            Code.NO_LINE, Message("there is no line %(start)s", start=start), trappable=False
        )
    if chaining and not merged:
        raise BasicError(Code.NO_PROGRAM, Message("the file has no lines"), trappable=False)
    typed = dialogue.still_typed(state)
    state.spend(_STEPS_PER_FILE)
    state.edit(remove=removed)  # apart, since protection ends with the last line of a program
    state.edit(add=program.lines)
    state.program.note_file(stored, name, protected)
    if chaining or start is not None:
        state.start(start if start is not None else first if first in merged else None)
    else:
        dialogue.run_typed(state, typed)
    raise Diverted
