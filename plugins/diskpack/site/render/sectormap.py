"""The geometry of the sector map.

A track is a row of 13 cells, and the tracks stand in three banks side by side. So a file reads
like a run of text, and is wide enough to carry its name.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import iskra
from diskpack.common.words import _, language
from diskpack.packs.withheld import Withheld

CELL = 12
_BANK_TRACKS = 26
# Axis and gap make whole cells, so that one grid pattern fits all three banks.
_AXIS = 18
_BANK_GAP = 6
_MARGIN = 2
_LETTER = 6.2
_LARGE_LETTER = 9
"""A letter's width where the map is small, and `map.css` makes its type larger."""
_ROW = iskra.SECTORS_PER_TRACK
_BANK_WIDTH = _AXIS + _ROW * CELL + _BANK_GAP


@dataclass(frozen=True)
class Bank:
    first_track: int
    tracks: int
    x: int
    y: int = _MARGIN
    width: int = _ROW * CELL


@dataclass(frozen=True)
class Label:
    x: float
    y: float
    is_tight: bool
    """Whether it would not fit in the larger type."""


@dataclass(frozen=True)
class Region:
    kind: str
    """index, program, data, foreign, scratched, stray or free."""
    name: str
    first: int
    last: int
    file: iskra.File | None = None
    is_withheld: bool = False

    @property
    def look(self) -> str:
        """Its entry in the legend."""
        return "withheld" if self.is_withheld else self.kind

    @property
    def outline(self) -> str:
        return "".join(_outline(first, last) for first, last in self._runs(_BANK_TRACKS * _ROW))

    @property
    def label(self) -> Label | None:
        """In the middle of the widest row nearest the region's middle, if the name fits there."""
        middle = self.first + self.last
        first, last = max(
            self._runs(_ROW), key=lambda run: (run[1] - run[0], -abs(sum(run) - middle))
        )
        width = (last - first + 1) * CELL
        x, y = _corner(first)
        letter = (width - 2) / max(len(self.name), 1)
        is_tight = letter < _LARGE_LETTER
        return Label(x + width / 2, y + CELL / 2, is_tight) if letter >= _LETTER else None

    def _runs(self, size: int) -> Iterator[tuple[int, int]]:
        """The region, cut at each multiple of `size`."""
        for start in range(self.first - self.first % size, self.last + 1, size):
            yield max(start, self.first), min(start + size - 1, self.last)


BANKS = [
    Bank(track, min(_BANK_TRACKS, iskra.TRACKS - track), _AXIS + number * _BANK_WIDTH)
    for number, track in enumerate(range(0, iskra.TRACKS, _BANK_TRACKS))
]
WIDTH = len(BANKS) * _BANK_WIDTH - _BANK_GAP + _MARGIN
HEIGHT = _BANK_TRACKS * CELL + 2 * _MARGIN


def regions_of(image: bytes, withheld: Withheld | None = None) -> list[Region]:
    """Every sector of the disk, in runs."""
    return _regions(image, withheld or Withheld(), language())


@lru_cache(maxsize=16)  # each of a pack's pages draws the same map
def _regions(image: bytes, withheld: Withheld, _language: str) -> list[Region]:
    names = {"index": _("index"), "stray": _("no file"), "free": _("free")}
    names["withheld"] = _("withheld")
    disk = iskra.Disk(image)
    owners = disk.sector_owners()
    kind_of = {file: _kind(disk, file) for file in disk.files}
    kinds = [kind_of[file] if file else "free" for file in owners]
    for sector in disk.stray_sectors():
        kinds[sector] = "stray"
    for sector in withheld.sectors:
        if not owners[sector]:
            kinds[sector] = "withheld"
    kinds[: disk.index_sectors] = ["index"] * disk.index_sectors

    regions = []
    first = 0
    for (kind, owner), run in groupby(zip(kinds, owners, strict=True)):
        count = len(list(run))
        name = owner.name if owner else names[kind]
        is_withheld = withheld.hides(owner) if owner else kind == "withheld"
        kind = "stray" if kind == "withheld" else kind
        regions.append(Region(kind, name, first, first + count - 1, owner, is_withheld))
        first += count
    return regions


def _kind(disk: iskra.Disk, file: iskra.File) -> str:
    return "scratched" if file.scratched else "foreign" if disk.is_foreign(file) else file.type


def _corner(sector: int) -> tuple[int, int]:
    track, column = divmod(sector, _ROW)
    bank, row = divmod(track, _BANK_TRACKS)
    return BANKS[bank].x + column * CELL, _MARGIN + row * CELL


def _outline(first: int, last: int) -> str:
    """An SVG path around a run within one bank, shaped like a selection of text."""
    (start, top), (end, last_top) = _corner(first), _corner(last)
    end += CELL
    left = start - first % _ROW * CELL
    right = left + _ROW * CELL
    if last_top == top:
        return f"M{start} {top}H{end}v{CELL}H{start}z"
    if last_top == top + CELL and end <= start:
        return f"M{start} {top}H{right}v{CELL}H{start}zM{left} {last_top}H{end}v{CELL}H{left}z"
    return f"M{start} {top}H{right}V{last_top}H{end}v{CELL}H{left}V{top + CELL}H{start}z"
