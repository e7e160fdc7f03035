import re

from hypothesis import given, settings
from hypothesis import strategies as st

import iskra
from diskpack.site.render.sectormap import BANKS, CELL, Label, Region, regions_of
from iskra.disk.catalogue import DATA, PROGRAM, Entry


def centre(sector):
    track, column = divmod(sector, 13)
    (bank,) = (each for each in BANKS if 0 <= track - each.first_track < each.tracks)
    return bank.x + (column + 0.5) * CELL, bank.y + (track - bank.first_track + 0.5) * CELL


def upright_edges(path):
    x = y = start_y = 0
    for command, numbers in re.findall(r"([MHVvz])([\d ]*)", path):
        if command == "M":
            x, y = map(int, numbers.split())
            start_y = y
        elif command == "H":
            x = int(numbers)
        else:
            to = start_y if command == "z" else int(numbers) + (y if command == "v" else 0)
            yield x, min(y, to), max(y, to)
            y = to


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(0, 1000), st.integers(0, 30) | st.integers(0, 1000))
def test_an_outline_encloses_exactly_its_sectors(first, more):
    last = min(1000, first + more)
    edges = list(upright_edges(Region("program", "A", first, last).outline))

    def is_inside(x, y):
        return sum(edge < x and top < y < bottom for edge, top, bottom in edges) % 2

    assert [n for n in range(1001) if is_inside(*centre(n))] == list(range(first, last + 1))


def test_a_name_is_drawn_only_where_it_fits():
    assert Region("program", "STARTREK", 26, 64).label == Label(*centre(45), is_tight=False)
    assert Region("program", "STARTREK", 26, 30).label == Label(*centre(28), is_tight=True)
    assert Region("program", "STARTREK", 26, 28).label is None


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 5), st.booleans()), max_size=4))
def test_the_map_and_the_explorer_agree_on_who_owns_an_overlapped_sector(files):
    disk = iskra.Disk.blank(index_sectors=1)
    index = disk.sector(0)[:16] + b"".join(
        bytes(Entry(0, 0x10 + scratched, PROGRAM if scratched else DATA, at, at + more, b"A" * 8))
        for at, more, scratched in files
    )
    disk.write_sectors(0, [index.ljust(256, b"\0"), *[b"\x8f\x80" * 128] * 15])

    def kind(sector):
        covering = {scratched for at, more, scratched in files if at <= sector <= at + more}
        return "foreign" if False in covering else "scratched" if covering else "stray"

    expected = ["index", *map(kind, range(1, 16))]
    regions = regions_of(bytes(disk))
    assert [each.kind for each in regions for _ in range(each.first, each.last + 1)][
        :16
    ] == expected
    kinds = {
        "The catalogue's header": "index",
        "Not in the machine's format": "foreign",
        "A program with a damaged header": "scratched",
        "In no file": "stray",
    }
    assert [kinds[sector[0].part] for sector in iskra.explain_disk(disk)[:16]] == expected
