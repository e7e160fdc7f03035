"""Finds the programs on a side that has no catalogue."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from iskra.disk.catalogue import shown_name
from iskra.disk.fragments import fragments
from iskra.disk.geometry import END_MARK
from iskra.disk.programs import FoundForm, identify, read_header


class Found(NamedTuple):
    name: str
    form: FoundForm
    first: int
    last: int
    protected: bool = False


def search(sectors: Sequence[bytes]) -> list[Found]:
    """In disk order."""
    found = list(_by_headers(sectors))
    taken = {number for each in found for number in range(each.first, each.last + 1)}
    rest = {number: sector for number, sector in enumerate(sectors) if number not in taken}
    found += [Found(name, "fragment", first, last) for name, first, last in fragments(rest)]
    return sorted(found, key=lambda each: each.first)


def _by_headers(sectors: Sequence[bytes]) -> Iterator[Found]:
    starts = bytes(sector[0] for sector in sectors)
    for first, sector in enumerate(sectors[:-1]):
        header = read_header(sector)
        if header and header.name.strip() and starts[first + 1] in (0x02, 0x03):
            last = first + 1
            while last + 1 < len(sectors) and starts[last + 1] in (0x02, 0x8F, 0x03):
                last += 1
            last += starts[last + 1 : last + 2] == bytes([END_MARK])
            form = (identify(sectors[first : last + 1]) or header).form
            yield Found(shown_name(header.name), form, first, last, header.protected)
