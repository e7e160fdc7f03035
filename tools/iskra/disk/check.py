"""Finds what is wrong with a disk, without running anything."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from iskra.basic.analysis import missing_jumps, unread_statements
from iskra.basic.grammar import UNREADABLE
from iskra.basic.tree import Program
from iskra.disk.catalogue import home_sector, shown_name
from iskra.disk.geometry import SECTOR_SIZE
from iskra.disk.image import Disk, File
from iskra.errors import DiskError


class DiskReport(NamedTuple):
    faults: list[str]
    missing_jumps: list[str]


def check_disk(disk: Disk) -> DiskReport:
    """Each file is checked by itself, so that a damaged one does not hide the rest."""
    from iskra.disk.migration import former_files  # late, since a first screen does not need it

    files = disk.files
    report = DiskReport([*former_files(disk), *_index_faults(disk), *_overlaps(files)], [])
    for file in files:
        if file.type == "program" and not file.scratched:
            try:
                program = disk.read(file)
            except DiskError as error:
                report.faults.append(error.message)
            else:
                report.faults.extend(unread_lines(file.name, program))
                report.missing_jumps.extend(jump_faults(file, program))
    return report


def unread_lines(name: str, program: Program) -> list[str]:
    return [
        f"{name}, line {number}: cannot decode "
        + ("a statement" if each.form is UNREADABLE else f"the operands of {each.form.keyword}")
        for number, each in unread_statements(program)
    ]


def jump_faults(file: File, program: Program) -> list[str]:
    """A fragment has none, since the lines that it lacks may be among those that were lost."""
    if file.form == "fragment":
        return []
    return [
        f"{file.name}, line {number}: there is no line {target} to jump to"
        for number, target in dict.fromkeys(missing_jumps(program))
    ]


def _index_faults(disk: Disk) -> Iterator[str]:
    if not disk.index_sectors:
        return
    size, first_free, last = disk.extent
    if not size <= first_free <= last < disk.size:
        yield f"sector 0: the first free sector, {first_free}, or the last, {last}, is impossible"
    # The slot assembler puts every entry in sector 0.
    is_slot_disk = any(file.form == "slot" for file in disk.files)
    for entry in disk.entries:
        name, sector = shown_name(entry.name), entry.offset // SECTOR_SIZE
        if not entry.makes_sense(disk.size):
            yield f"{name}: its entry in index sector {sector} is damaged"
            continue
        home = home_sector(entry.name, size)
        if sector != home and not (is_slot_disk and sector == 0):
            yield f"{name}: its entry is misplaced, in index sector {sector} instead of {home}"
        if entry.first < size:
            yield f"{name}: it starts at sector {entry.first}, and so overlaps the index"
        if entry.last > last or first_free <= entry.last < last:
            yield f"{name}: it ends at sector {entry.last}, past what the catalogue has given out"
    for name, count in Counter(file.name for file in disk.files if not file.scratched).items():
        if count > 1:
            yield f"{name}: {count} files have this name"


def _overlaps(files: list[File]) -> Iterator[str]:
    furthest = None
    for file in files:
        if furthest and file.first <= furthest.last:
            shared = f"{file.first} to {min(file.last, furthest.last)}"
            yield f"{file.name}: it overlaps {furthest.name} in sectors {shared}"
        if furthest is None or file.last > furthest.last:
            furthest = file
