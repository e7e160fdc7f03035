"""The slot assembler's disks, and fragments."""

import pytest

from tests.support.sites import NEW, RECOVERED, broken_links, words
from tests.support.slots import HELLO, slot_disk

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
