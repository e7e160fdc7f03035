"""The slot assembler's disks, and fragments."""

import pytest

from iskra import parse_source
from iskra.disk.records import record_sectors
from tests.support.odd_disks import HELLO, side, slot_disk, text_sector
from tests.support.sites import NEW, RECOVERED, broken_links, words

PROGRAMS = {"GAME": [*HELLO, "30 36 50 D9 E801"], "CHAT": ["10 36 01 D9 E30141"]}


@pytest.mark.parametrize(
    ("header", "provenance"), [(False, RECOVERED), (True, RECOVERED), (False, NEW)]
)
def test_a_slot_disk_is_published_byte_for_byte_and_its_pages_say_what_it_is(
    site, header, provenance
):
    disk = slot_disk(header=header, **PROGRAMS)
    disk.write_sectors(0, [b"\0\4\0\x30" + disk.sector(0)[4:]])  # with room for a README
    site.recovered("hobby", bytes(disk), provenance=provenance)
    assert bytes(site.build().disk("disks/hobby/hobby.dsk")) == bytes(disk)
    page = site.page("disks/hobby/sector-020/index.html")
    assert "HI" in page.select_one("[data-screen]").text
    assert "V50" in page.select_one("#L30").text
    assert "On the disk" not in words(page.select_one(".diskpack-renames"))
    for each in (page, site.page("disks/hobby/index.html")):
        assert "no real Iskra-226 would load" in words(each.select_one(".diskpack-provenance"))
    assert broken_links(site.output) == []


def test_the_rest_of_a_slot_disk_stays_private(site):
    disk = slot_disk(**PROGRAMS, OTHER=["10 56 " + b"IVANOV".hex()])
    disk.create("PUPILS", [b"\x02\x00\x02\x0e\x00\x40\x06IVANOV".ljust(256, b"\0")], "data")
    disk.write_sectors(500, [disk.sector(22)])
    site.recovered("hobby", bytes(disk), withhold=["OTHER"])
    published = site.build().disk("disks/hobby/hobby.dsk")
    assert b"IVANOV" not in bytes(published)
    assert published.load("GAME") == disk.load("GAME")


def headless():
    lines = text_sector("50 GOTO 10", "60 GOSUB 20", tail=b"IVANOV")
    disk = side(lines, text_sector("1 IVANOV"), *record_sectors([b"IVANOV"]))
    disk.replace("WHOLE", parse_source("10 END").program)
    return disk


def test_a_fragment_is_listed_and_explained_but_not_run(site):
    site.recovered("side", bytes(headless()))
    assert b"IVANOV" not in bytes(site.build().disk("disks/side/side.dsk"))
    page = site.page("disks/side/sector-009/index.html")
    assert "GOSUB" in page.select_one("#L60").text
    assert "This is a fragment: lines 50 to 60" in words(page)
    assert not page.select("iskra-machine")
    assert "fragment" in words(site.page("disks/side/index.html").select_one(".diskpack-cards"))
    assert broken_links(site.output) == []


@pytest.mark.parametrize(
    ("rules", "names"),
    [
        ({"withhold": ["FRAG009"]}, ["WHOLE"]),
        ({"withhold": ["stray"]}, ["WHOLE"]),
        ({"withhold": ["WHOLE"]}, []),
        ({"withhold": ["WHOLE"], "publish": ["FRAG009"]}, ["FRAG009"]),
    ],
)
def test_a_fragment_is_withheld_with_whatever_it_may_be_part_of(site, rules, names):
    site.recovered("side", bytes(headless()), **rules)
    assert [file.name for file in site.build().disk("disks/side/side.dsk").files] == names
