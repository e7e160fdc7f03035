"""Finds what one pack withholds where the site would publish it another way."""

from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path

import iskra
from diskpack.packs.model import Pack
from diskpack.packs.withheld import is_telling, sector_numbers

_SIZE = iskra.SECTOR_SIZE


class Secrets:
    def __init__(self, packs: list[Pack]) -> None:
        self._packs = [pack for pack in packs if pack.withheld]
        self._all: dict[bytes, Pack] = {}
        self._of_files: dict[bytes, Pack] = {}
        for pack in self._packs:
            original, published = iskra.Disk(pack.original), set(pack.disk.sectors(0))
            in_files = sector_numbers([*pack.withheld.files, *pack.withheld.masked])
            for number in pack.withheld.sectors:
                if is_telling(sector := original.sector(number)) and sector not in published:
                    self._all[sector] = pack
                    if number in in_files:
                        self._of_files[sector] = pack
        # One disk's leftovers are often another's programs.
        for pack in packs if self._all else ():
            for sector in pack.disk.sectors(0):
                self._all.pop(sector, None)

    def given_away_by_file(self, path: Path) -> Pack | None:
        """The pack whose original this is, whole, cut short, changed or in part."""
        with path.open("rb") as file:
            start = file.read(iskra.IMAGE_SIZE)
            file.seek(0)
            by_sector = map(self._all.get, iter(partial(file.read, _SIZE), b""))
            return next(filter(None, by_sector), None) or next(self._revealed(start, start), None)

    def check_pack(self, other: Pack) -> None:
        if not (self._packs and other.original):
            return
        programs = sector_numbers(program.file for program in other.programs.values())
        rest = (each for number, each in enumerate(other.disk.sectors(0)) if number not in programs)
        by_sector = filter(None, map(self._of_files.get, rest))
        found = (*by_sector, *self._revealed(other.original, other.image, programs))
        if pack := next((pack for pack in found if pack is not other), None):
            raise other.manifest.contents_place.error(
                f"this would publish some of what the disk '{pack.id}' withholds. Give both the "
                "same 'publish', 'mask' and 'withhold', or remove one of them."
            )

    def _revealed(
        self, data: bytes, published: bytes, programs: Collection[int] = ()
    ) -> Iterator[Pack]:
        """The packs that have `data` as their original, or nearly, and publish less of it.

        The sectors of `programs` are no secret unless a pack withholds that program by its name:
        one copy may have whole what another has cut short.
        """
        stripped = data.rstrip(b"\0")
        for pack in self._packs:
            assert pack.manifest.image is not None
            original = pack.original
            if published == pack.manifest.image.data != pack.image:
                yield pack
            elif original.startswith(stripped) or data.startswith(original.rstrip(b"\0")):
                named = sector_numbers(file for file in pack.withheld.files if file.form)
                private = (n for n in pack.withheld.sectors if n in named or n not in programs)
                starts = (number * _SIZE for number in private)
                places = (at for n in starts for at in range(n, min(n + _SIZE, len(published))))
                if any(0 != published[at] == original[at] != pack.image[at] for at in places):
                    yield pack
