"""Where else in the site each program is, exactly or nearly.

What is said of one program has a fixed limit. Programs with the same listing form a ring, and so
do the versions of a family. Each names those that follow it, so links lead to them all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from diskpack.common.cache import Cache
from diskpack.packs.model import Pack, PackedProgram
from diskpack.packs.similarity import MOST_NEAR, Version, find_similarities

Item = TypeVar("Item")

_MOST_SAME = 8


class Copy(NamedTuple):
    pack: Pack
    program: PackedProgram


@dataclass(frozen=True)
class CopiesOf:
    same: list[Copy]
    more_same: int
    near: list[tuple[Copy, int]]
    """For each near version, a program (on the same disk if possible) and how many more have it."""
    more_related: int
    """How many other programs are in its family."""
    next_related: Copy | None


class Copies:
    def __init__(self, packs: Sequence[Pack], cache: Cache) -> None:
        by_listing: dict[str, list[Copy]] = {}
        for pack in packs:
            for program in pack.published:
                if program.listing and program.listing.listed:
                    by_listing.setdefault(program.listing.listed, []).append(Copy(pack, program))
        self._groups = list(by_listing.values())
        self._places = {
            (copy.pack.id, copy.program.name): (version, place)
            for version, group in enumerate(self._groups)
            for place, copy in enumerate(group)
        }
        self._on_disk = {
            (version, copy.pack.id): copy
            for version, group in enumerate(self._groups)
            for copy in group
        }
        versions = [
            Version(text, all(copy.program.is_fragment for copy in group))
            for text, group in by_listing.items()
        ]
        similarities = cache.call(find_similarities, versions)
        self._nearest = similarities.nearest
        self._families = {
            version: (family, place, programs)
            for family in similarities.families
            for programs in [sum(len(self._groups[each]) for each in family)]
            for place, version in enumerate(family)
        }

    def of(self, pack: Pack, program: PackedProgram) -> CopiesOf | None:
        """None if there is nothing to say."""
        if (pack.id, program.name) not in self._places:
            return None
        version, place = self._places[pack.id, program.name]
        group, nearest = self._groups[version], self._nearest[version]
        same = _following(group, place, _MOST_SAME)
        if not (same or nearest):
            return None
        family, place, programs = self._families.get(version, ([version], 0, len(group)))
        unnamed = (each for each in _following(family, place, MOST_NEAR + 1) if each not in nearest)
        return CopiesOf(
            same=same,
            more_same=len(group) - 1 - len(same),
            near=[
                (
                    self._on_disk.get((each, pack.id), self._groups[each][0]),
                    len(self._groups[each]) - 1,
                )
                for each in nearest
            ],
            more_related=programs - sum(len(self._groups[each]) for each in (version, *nearest)),
            next_related=next((self._groups[each][0] for each in unnamed), None),
        )


def _following(ring: Sequence[Item], place: int, most: int) -> list[Item]:
    return [ring[(place + step) % len(ring)] for step in range(1, min(most + 1, len(ring)))]
