"""The rule for near copies, and the cost and completeness of the search in large archives."""

import sys
from types import SimpleNamespace

import pytest

from diskpack.common.cache import Cache
from diskpack.packs.copies import Copies
from diskpack.packs.similarity import Version, find_similarities


def rows(word, first, count):
    return "".join(f'{n} PRINT "{word}, AND SOME MORE"\n' for n in range(first, first + count))


BODY = rows("BODY", 100, 20)
TINY = "10 REM \n20 PRINT \n30 PRINT \n40 NEXT I\n50 RETURN \n60 END \n"
BANNER = f"10 REM {'*' * 120}\n20 END \n"


@pytest.mark.parametrize(
    ("one", "other", "is_fragment", "is_near"),
    [
        (BODY + rows("A", 200, 10), BODY + rows("B", 200, 10), False, True),
        (BODY + rows("A", 200, 10), BODY + rows("B", 200, 11), False, False),
        (BODY, rows("A", 1, 90) + BODY, False, False),
        (BODY, rows("A", 1, 90) + BODY, True, True),
        (BODY + rows("B", 200, 11), rows("A", 1, 90) + BODY, True, False),
        (BODY, rows("BODY", 500, 20), False, False),
        (TINY + "70 A=1\n", TINY + "70 B=2\n", False, False),
        (BANNER + "70 A=1\n", BANNER + "70 B=2\n", False, False),
    ],
    ids=["enough", "too few", "part", "fragment", "other fragment", "moved", "tiny", "banner"],
)
def test_the_rule(one, other, is_fragment, is_near):
    found = find_similarities([Version(one, is_fragment), Version(other)])
    assert found.nearest == ([[1], [0]] if is_near else [[], []])


ARCHIVES = {
    "same": lambda n: BODY,
    "versions": lambda n: BODY + rows(n, 200, 1),
    "clusters": lambda n: BODY + rows(n // 10, 200, 5) + rows(n, 300, 1),
    "interleaved": lambda n: BODY + rows(n % 4, 200, 5) + rows(n // 2, 300, 1),
    "drifting": lambda n: rows("BODY", 1 + n, 20),
    "boilerplate": lambda n: BODY + rows(n, 200, 15),
}


def survey(texts):
    """For each disk, which holds one of the texts, the disks that it links to and its counts."""
    packs = []
    for number, text in enumerate(texts):
        listing = SimpleNamespace(listed=text)
        program = SimpleNamespace(name="A", listing=listing, is_fragment=False)
        packs.append(SimpleNamespace(id=number, published=[program]))
    copies = Copies(packs, Cache())
    return [copies.of(pack, pack.published[0]) for pack in packs]


def linked(found):
    named = [*found.same, *(copy for copy, _ in found.near), found.next_related]
    return [copy.pack.id for copy in named if copy]


def lines_run(function, *arguments):
    count, earlier = 0, sys.gettrace()

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        function(*arguments)
    finally:
        sys.settrace(earlier)
    return count


@pytest.mark.parametrize("shape", ARCHIVES)
def test_ten_times_the_archive_is_about_ten_times_the_work(shape):
    small, large = (lines_run(survey, [*map(ARCHIVES[shape], range(n))]) for n in (40, 400))
    assert large / small < 13


@pytest.mark.parametrize("shape", [each for each in ARCHIVES if each != "boilerplate"])
def test_a_page_names_a_few_and_counts_the_rest_and_links_lead_to_all(shape):
    pages = survey(map(ARCHIVES[shape], range(400)))
    for page in pages:
        assert len(linked(page)) <= 14
        near = sum(1 + others for _, others in page.near)
        assert len(page.same) + page.more_same + near + page.more_related == 399
    for start in (0, 217, 399):
        reached = [start]
        for number in reached:
            reached += set(linked(pages[number])).difference(reached)
        assert len(reached) == 400


def test_a_copy_is_found_among_hundreds_that_share_only_boilerplate():
    texts = [*map(ARCHIVES["boilerplate"], range(400))]
    pages = survey([*texts, texts[123] + "900 END \n"])
    assert {n: linked(page) for n, page in enumerate(pages) if page} == {123: [400], 400: [123]}
