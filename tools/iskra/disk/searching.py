"""Finds the programs on a side that has no catalogue."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from iskra.disk.catalogue import shown_name
from iskra.disk.geometry import END_MARK
from iskra.disk.programs import FileForm, identify, read_header


class Found(NamedTuple):
    name: str
    form: FileForm
    first: int
    last: int
    protected: bool = False


def search(sectors: Sequence[bytes]) -> Iterator[Found]:
    """By their headers."""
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
