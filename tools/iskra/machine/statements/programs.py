"""Saving programs, and loading them: at the prompt that merges, and in a program it chains."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import TYPE_CHECKING, Unpack

from iskra.basic.tree import Program
from iskra.disk.catalogue import stored_name
from iskra.disk.geometry import SECTORS
from iskra.disk.programs import decode_program, program_pieces, program_sectors
from iskra.machine import dialogue
from iskra.machine.arrays import Target
from iskra.machine.behaviour import does
from iskra.machine.drives import Where, disk_errors, live_file
from iskra.machine.faults import BasicError, Code
from iskra.machine.numbers import ZERO
from iskra.machine.statements.catalogue import create_file, file_name
from iskra.machine.statements.commands import check_unprotected, lines_between
from iskra.machine.statements.datafiles import report_next, sector_number, write_at
from iskra.machine.strings import String

if TYPE_CHECKING:
    from iskra.machine.core import Core

_STEPS_PER_FILE = 1000


@does("SAVE DC")
def save(
    core: Core,
    name: String,
    saved_as: str = "",
    room: Decimal | String = ZERO,
    first: int | None = None,
    through: str = "",
    last: int | None = None,
    **where: Unpack[Where],
) -> None:
    sectors = _sectors(core, file_name(name), saved_as, first, last)
    create_file(core.drives.disk(where), name, sectors, "program", room)


@does("SAVE DA")
def save_at(
    core: Core,
    sector: Decimal | String,
    following: Sequence[Target] = (),
    saved_as: str = "",
    first: int | None = None,
    through: str = "",
    last: int | None = None,
    **where: Unpack[Where],
) -> None:
    name = b"%04d" % sector_number(sector)
    write_at(core, where, sector, following, _sectors(core, name, saved_as, first, last))


def _sectors(
    core: Core, name: bytes, saved_as: str, first: int | None, last: int | None
) -> list[bytes]:
    check_unprotected(core)
    core.spend(_STEPS_PER_FILE)
    program = Program(tuple(lines_between(core, first, last)))
    translate, protect = saved_as in ("T", "G"), saved_as in ("P", "G")
    with disk_errors():
        return program_sectors(stored_name(name), program, translate=translate, protect=protect)


@does("LOAD DC", takes_control=True)
def load(
    core: Core,
    name: String,
    first: int | None = None,
    last: int | None = None,
    start: int | None = None,
    **where: Unpack[Where],
) -> None:
    with _loading():
        disk = core.drives.disk(where)
        file = live_file(disk, file_name(name), "program")
        program = disk.read(file)
    _take(core, program, file.name, file.protected, (first, last, start))


@does("LOAD DA", takes_control=True)
def load_at(
    core: Core,
    sector: Decimal | String,
    following: Sequence[Target] = (),
    first: int | None = None,
    last: int | None = None,
    start: int | None = None,
    **where: Unpack[Where],
) -> None:
    with _loading():
        place = sector_number(sector)
        header, pieces = program_pieces(core.drives.disk(where).sectors(place, SECTORS - 1))
        program = decode_program(header.form, pieces)
    report_next(following, place + len(pieces) + 2)
    _take(core, program, None, header.protected, (first, last, start))


@contextmanager
def _loading() -> Iterator[None]:
    """No program can trap a failure to load another."""
    try:
        with disk_errors():
            yield
    except BasicError as error:
        raise BasicError(error.code, str(error), trappable=False) from None


def _take(
    core: Core,
    program: Program,
    name: str | None,
    protected: bool,
    lines: tuple[int | None, int | None, int | None],
) -> None:
    first, last, start = lines
    chaining = core.layout.numbers[core.address] is not None
    deleted = lines_between(core, first, last) if chaining or (first, last) != (None, None) else []
    removed = {line.number for line in deleted}
    merged = core.lines.keys() - removed | {line.number for line in program.lines}
    # Refused before anything changes, so that the failing statement is still there to show.
    if start is not None and start not in merged:
        raise BasicError(Code.NO_LINE, f"there is no line {start}", trappable=False)
    if chaining and not merged:
        raise BasicError(Code.NO_PROGRAM, "the file has no lines", trappable=False)
    typed = dialogue.still_typed(core)
    core.spend(_STEPS_PER_FILE)
    core.edit(remove=removed)
    core.edit(add=program.lines)
    core.protected |= protected
    core.program_name = name if core.program == program else None
    if not chaining and start is None:
        core.switch_to(dialogue.prompt(core, typed))
    core.start(start if start is not None else first if first in core.lines else None)
