"""What a published image lacks of its original. It says where, and never what stood there."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import iskra

_TELLING_BYTES = 8


@dataclass(frozen=True)
class Withheld:
    """The files are as the original has them, and the counts are of sectors."""

    files: tuple[iskra.File, ...] = ()
    masked: tuple[iskra.File, ...] = ()
    damaged: tuple[iskra.File, ...] = ()
    """Programs that are published only as far as they can be read."""
    scratched: tuple[iskra.File, ...] = ()
    stray: int = 0
    spare: int = 0
    copies: int = 0
    """Stray or spare sectors that were allowed, but repeat or overlap a withheld file."""
    sectors: dict[int, int] = field(default_factory=dict, hash=False)
    """For each sector that lacks something, the first byte that differs."""

    def __bool__(self) -> bool:
        return bool(self.files or self.sectors)

    def hides(self, file: iskra.File) -> bool:
        return _is_among(file, (*self.files, *self.scratched))

    def masks(self, file: iskra.File) -> bool:
        return _is_among(file, self.masked)


def sector_numbers(files: Iterable[iskra.File]) -> set[int]:
    return {number for file in files for number in range(file.first, file.last + 1)}


def is_telling(sector: bytes) -> bool:
    """A sector with few different bytes may match another by chance."""
    return len(set(sector)) >= _TELLING_BYTES


def _is_among(file: iskra.File, files: tuple[iskra.File, ...]) -> bool:
    # A withheld program has lost its form, so files are told by name and place.
    return any((each.name, each.first) == (file.name, file.first) for each in files)
