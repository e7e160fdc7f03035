"""Personal data: empties what `withhold` names, and tells of what is left that may hold some."""

from collections.abc import Iterable
from dataclasses import dataclass

import iskra
from diskpack.common.faults import Faults, suggest
from diskpack.common.log import few
from diskpack.common.yamltext import Value

_KINDS = ("scratched", "stray", "spare")
_EMPTY = bytes(iskra.SECTOR_SIZE)
_TELLING_BYTES = 8  # a sector with fewer different bytes may match another by chance


@dataclass(frozen=True)
class Withheld:
    """What was emptied. The counts are of sectors that held something."""

    named: tuple[iskra.File, ...] = ()
    scratched: tuple[iskra.File, ...] = ()
    stray: int = 0
    spare: int = 0
    copies: tuple[int, ...] = ()
    """Sectors that are still published, and are the same as one of a named file's."""

    def __bool__(self) -> bool:
        return bool(self.named or self.scratched or self.stray or self.spare)

    def __contains__(self, file: iskra.File) -> bool:
        # Emptying a program takes its form away, so files are told by name and place.
        files = (*self.named, *self.scratched)
        return any((each.name, each.first) == (file.name, file.first) for each in files)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(file.name for file in self.named))


def withhold(disk: iskra.Disk, items: list[Value]) -> Withheld:
    """Fills with zeros, in place. The index stays, so that the catalogue is still true."""
    if not items:
        return Withheld()
    named = _named_files(disk, items)
    kinds = {item.text() for item in items}
    scratched = [file for file in disk.files if file.scratched and "scratched" in kinds]
    owners = disk.sector_owners()
    stray = {number for number, owner in enumerate(owners) if not owner and "stray" in kinds}
    spare = _spare_sectors(disk) if "spare" in kinds else set()

    # A live file may since have taken over some of a scratched one's space.
    emptied = _sectors_of([*named, *scratched]) - _sectors_in_use(disk)
    emptied |= _sectors_of(file for file in named if not file.scratched)
    held = {n for n in range(disk.index_sectors, disk.size) if disk.sector(n) != _EMPTY}
    private = {disk.sector(number) for number in _sectors_of(named) & emptied}
    for number in (emptied | stray | spare) & held:
        disk.write_sectors(number, [_EMPTY])
    copies = [
        number
        for number in sorted(held)
        if (sector := disk.sector(number)) in private and len(set(sector)) >= _TELLING_BYTES
    ]
    return Withheld(
        named=tuple(named),
        scratched=tuple(file for file in scratched if file not in named),
        stray=len(stray & held),
        spare=len(spare & held - emptied),
        copies=tuple(copies),
    )


def exposed(disk: iskra.Disk, withheld: Withheld) -> list[str]:
    """What a published image still has that its listings do not show."""
    files = [file for file in disk.files if file not in withheld]
    live = [file for file in files if not file.scratched]
    foreign = [file for file in live if disk.is_foreign(file)]
    names = {
        "data files": [file for file in live if file.type == "data" and file not in foreign],
        "files that are not in the machine's format": foreign,
        "scratched files": [file for file in files if file.scratched],
    }
    sectors = {
        "used sectors outside any file": [] if disk.kind == "boot" else disk.stray_sectors(),
        "used spare sectors after a program's end": [
            number for number in sorted(_spare_sectors(disk)) if len(set(disk.sector(number))) > 1
        ],
        "copies of withheld sectors": list(withheld.copies),
    }
    return [
        *(f"{what} ({few([f.name for f in found])})" for what, found in names.items() if found),
        *(f"{what} ({len(at)}, the first at {at[0]})" for what, at in sectors.items() if at),
    ]


def _named_files(disk: iskra.Disk, items: list[Value]) -> list[iskra.File]:
    """Every file of each name, since an older one may lie scratched beside the live one."""
    faults = Faults()
    names = set()
    for item in items:
        with faults.gathering():
            if item.text() not in _KINDS:
                names.add(_name_on_disk(disk, item))
    faults.raise_any()
    return [file for file in disk.files if file.name in names]


def _name_on_disk(disk: iskra.Disk, item: Value) -> str:
    written = item.text()
    known = dict.fromkeys([*(file.name for file in disk.files), *_KINDS])
    if written in known:
        return written
    try:
        return disk.find(written.upper()).name
    except iskra.IskraError:
        message = f"there is no file '{written}' to withhold. {suggest(written, known)}"
        raise item.place.error(message) from None


def _sectors_of(files: Iterable[iskra.File]) -> set[int]:
    return {number for file in files for number in range(file.first, file.last + 1)}


def _sectors_in_use(disk: iskra.Disk) -> set[int]:
    live = [file for file in disk.files if not file.scratched]
    return _sectors_of(file._replace(last=disk.last_in_use(file)) for file in live)


def _spare_sectors(disk: iskra.Disk) -> set[int]:
    return _sectors_of(file for file in disk.files if not file.scratched) - _sectors_in_use(disk)
