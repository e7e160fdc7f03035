import re

from hypothesis import given, settings
from hypothesis import strategies as st

from diskpack.render.sectormap import BANKS, CELL, Region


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
    assert Region("program", "STARTREK", 26, 64).label_at == centre(45)
    assert Region("program", "STARTREK", 26, 28).label_at is None
