"""Makes the published image, by copying what the rules allow onto a blank one.

Nothing is ever erased from a copy of the original, so what we failed to think of stays out.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import iskra
from diskpack.packs.rules import Rules
from diskpack.packs.withheld import Withheld, is_telling, sector_numbers

_EMPTY = bytes(iskra.SECTOR_SIZE)


@dataclass(frozen=True)
class Publication:
    image: bytes
    withheld: Withheld
    damage: dict[int, str]
    """Why a program of the original cannot be read, by its first sector."""
    number_notices: list[str]
    is_converted: bool
    """Whether numbers of release 0.1 were mended."""
    data_files: list[iskra.File]
    """Those that the rules allow, whole or masked."""


def publish(original: bytes, rules: Rules) -> Publication:
    """The result is cached, so no part of it may quote what is withheld."""
    disk = iskra.Disk(original)
    copier = _Copier(disk, rules)
    image = original if rules.allows_everything else copier.image()
    withheld = Withheld() if rules.allows_everything else copier.lacking_from(iskra.Disk(image))
    converted, notices = iskra.convert_numbers(iskra.Disk(image), disk)
    damage = {file.first: cause for file, cause in copier.damage.items()}
    mended = bytes(converted)
    return Publication(mended, withheld, damage, notices, mended != image, copier.data_files())


class _Copier:
    def __init__(self, disk: iskra.Disk, rules: Rules) -> None:
        self._disk, self._rules = disk, rules
        self._excerpts = iskra.Excerpts(disk)
        self._files = disk.files
        self._owners = disk.sector_owners()
        self._index_sectors = disk.index_sectors
        self._live = [file for file in self._files if not file.scratched]
        programs = [file for file in self._live if file.type == "program"]
        self.damage = {file: cause for file in programs if (cause := damage_of(disk, file))}
        # A slot assembler's file is whole even if we refuse it, or it would not be recognised.
        self._sound = {file for file in programs if file not in self.damage or file.form == "slot"}
        self._live_names = {file.name for file in self._live}
        # A fragment lies in no real file, and may be a piece or a copy of a withheld program.
        whole = (file.name for file in programs if file.form != "fragment")
        self._withholds_fragments = not {"stray", *whole}.isdisjoint(rules.withhold)
        self._shown = set(filter(self._is_shown, self._files))
        self._hidden = [file for file in self._live if file not in self._shown]
        self._hidden_sectors = sector_numbers(self._hidden)

    def image(self) -> bytes:
        """Files overlap only on a damaged disk. Each step here wins over those before it."""
        excerpts, rules = self._excerpts, self._rules
        sectors: dict[int, bytes] = {}
        for file in self._hidden:
            sectors |= excerpts.emptied(file) if not self._is_masked(file) else {}
        sectors |= {n: sector for n, sector in excerpts.index().items() if sector != _EMPTY}

        forbidden = sector_numbers(file for file in self._live if file.name in rules.withhold)
        for file in self._hidden:
            if self._is_masked(file):
                sectors |= _without(excerpts.masked(file), forbidden)
            elif file in self.damage:
                sectors |= _without(excerpts.readable(file), forbidden)
        for file in self._live:
            if file in self._shown:
                barred = forbidden if file in self._sound else self._hidden_sectors
                sectors |= _without(excerpts.contents(file), barred)
        sectors |= self._leftovers()
        return b"".join(sectors.get(number, _EMPTY) for number in range(self._disk.size))

    def lacking_from(self, published: iskra.Disk) -> Withheld:
        changed, sectors = set(), {}
        pairs = zip(self._disk.sectors(0), published.sectors(0), strict=True)
        for number, (old, new) in enumerate(pairs):
            if old != new:
                changed.add(number)
                if old.strip(old[:1]):  # one byte all over is only how the disk was formatted
                    sectors[number] = next(at for at, byte in enumerate(old) if byte != new[at])

        def lacking(files: Iterable[iskra.File], numbers: set[int]) -> tuple[iskra.File, ...]:
            return tuple(file for file in files if sector_numbers([file]) & numbers)

        masked = lacking(filter(self._is_masked, self._hidden), changed)
        damaged = lacking(filter(self._is_cut_short, self._hidden), set(sectors))
        whole = [f for f in self._hidden if not (self._is_masked(f) or self._is_cut_short(f))]
        scratched = [file for file in self._files if file.scratched and file not in self._shown]
        rest = set(sectors) - self._hidden_sectors
        kinds = Counter(self._kind(number) for number in rest - sector_numbers(scratched))
        return Withheld(
            files=lacking(whole, changed),
            masked=masked,
            damaged=damaged,
            scratched=lacking(scratched, rest),
            stray=kinds["stray"] * (not self._rules.allows("stray")),
            spare=kinds["spare"] * (not self._rules.allows("spare")),
            copies=sum(count for kind, count in kinds.items() if self._rules.allows(kind)),
            sectors=sectors,
        )

    def data_files(self) -> list[iskra.File]:
        masked = set(filter(self._is_masked, self._hidden))
        allowed = self._shown | masked
        return [file for file in self._files if file.type == "data" and file in allowed]

    def _is_shown(self, file: iskra.File) -> bool:
        rules = self._rules
        if file.name in rules.withhold:
            return False
        if file.form == "fragment" and self._withholds_fragments:
            return file.name in rules.publish
        if not file.scratched:
            return rules.allows(file.name) or file in self._sound
        if file.name in self._live_names:
            # The name means the live file, and an older version is no less private than that.
            return rules.allows("scratched") and file.name not in rules.mask
        is_named = file.name in rules.publish and "scratched" not in rules.withhold
        return is_named or rules.allows("scratched")

    def _is_masked(self, file: iskra.File) -> bool:
        is_asked_for = file.name in self._rules.mask and file.name not in self._rules.withhold
        return is_asked_for and file.type == "data"

    def _is_cut_short(self, file: iskra.File) -> bool:
        return file in self.damage and bool(file.form) and file.name not in self._rules.withhold

    def _kind(self, number: int) -> str:
        return "spare" if self._owners[number] or number < self._index_sectors else "stray"

    def _leftovers(self) -> dict[int, bytes]:
        """Scratched files, and stray and spare bytes, unless they give a hidden file away."""
        disk, excerpts = self._disk, self._excerpts
        sectors: dict[int, bytes] = {}
        for file in self._shown:
            if file.scratched:
                contents = excerpts.contents(file).items()
                sectors |= {n: sector for n, sector in contents if self._owners[n] == file}
        for number in range(disk.size):
            if self._rules.allows(self._kind(number)):
                sectors[number] = disk.sector(number)

        in_use = {number for file in self._live for number in excerpts.contents(file)}
        hidden = self._hidden_sectors
        barred = hidden | (
            sector_numbers(file for file in self._files if file not in self._shown) - in_use
        )
        private = set(filter(is_telling, map(disk.sector, hidden)))
        return {
            number: sector
            for number, sector in sectors.items()
            if number not in barred and disk.sector(number) not in private
        }


def damage_of(disk: iskra.Disk, file: iskra.File) -> str:
    try:
        disk.read(file)
    except iskra.DiskError as error:
        return error.message
    return ""


def _without(sectors: dict[int, bytes], barred: set[int]) -> dict[int, bytes]:
    return {number: sector for number, sector in sectors.items() if number not in barred}
