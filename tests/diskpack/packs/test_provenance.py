"""Pages say of a disk only what is so."""

import logging
import random

import pytest

import iskra
from tests.support.sites import GUESS, NEW, RECOVERED, broken_links, words

UNKNOWN = {"kind": "unknown"}


def with_a_game():
    disk = iskra.Disk.blank()
    disk.save("A", iskra.parse_source(GUESS).program)
    return disk


def full():
    disk = with_a_game()
    disk.create("REST", [], "data", size=1000 - disk.files[0].last)
    return bytes(disk)


def block(site, disk):
    return words(site.page(f"disks/{disk}/index.html").select_one(".diskpack-provenance"))


def test_an_unknown_year_is_not_shown(site):
    told = RECOVERED | {"year": "unknown", "written": "A <class> of 1988"}
    site.recovered("attic", bytes(with_a_game()), provenance=told)
    site.pack("more", {"A": GUESS}, provenance=NEW | {"year": "unknown"})
    site.build()
    assert "Recovered by A. Finder. Written: A <class> of 1988 Source:" in block(site, "attic")
    assert "were written by A. Writer." in block(site, "more")
    assert "were written by" in words(site.page("disks/more/a/index.html").article)
    home = words(site.page("index.html").select_one(".diskpack-provenance"))
    assert "was recovered by A. Finder. Source" in home
    assert "it was written by A. Writer." in home


def test_an_unknown_origin_is_a_warning_and_claims_nothing(site):
    site.recovered("attic", bytes(with_a_game()), provenance=UNKNOWN)
    site.pack("more", {"A": GUESS}, provenance=UNKNOWN | {"by": "Someone", "year": 2026})
    assert site.build(strict=False).logged(logging.WARNING).count("origin is not stated") == 2
    for disk in ("attic", "more"):
        assert block(site, disk).startswith("The origin of this disk is not stated")
        assert not any(word in block(site, disk).lower() for word in ("find", "recover", "2026"))
    assert [file.name for file in site.disk("disks/more/more.dsk").files] == ["A"]
    home = words(site.page("index.html").select_one(".diskpack-provenance"))
    assert "The origin of The attic pack is not stated." in home


def test_a_placeholder_is_a_warning(site):
    told = RECOVERED | {"by": "a person not named yet", "source": "Not recorded yet"}
    site.recovered("attic", bytes(with_a_game()), provenance=told)
    assert "placeholder for 'by' and 'source'" in site.build(strict=False).logged(logging.WARNING)


@pytest.mark.parametrize(
    ("image", "fields", "has_notice"),
    [
        (full(), {}, True),
        (bytes(20 * 256) + bytes(with_a_game())[20 * 256 :], {}, True),
        (bytes(with_a_game()), {"readme": False}, False),
    ],
    ids=["full", "no catalogue", "readme: false"],
)
def test_a_new_image_with_no_readme_is_published_as_it_is(site, image, fields, has_notice):
    site.recovered("made", image, provenance=NEW, **fields)
    assert bytes(site.build().disk("disks/made/made.dsk")) == image
    assert ("published with no README" in site.logged(logging.INFO)) == has_notice
    assert "not a find" in block(site, "made")
    assert "README" not in block(site, "made")


def test_sources_keep_their_readme(site):
    site.pack("more", {"A": GUESS}, readme=False)
    assert "only an 'image' can go without a README" in site.failure()


def test_an_image_made_whole_is_not_called_byte_for_byte(site):
    site.recovered("attic", bytes(with_a_game())[: 40 * 256])
    assert "less than a whole image" in block(site.build(), "attic")
    assert len(site.page("disks/attic/index.html").select(".diskpack-checksum")) == 2


def test_a_boot_side(site):
    start = bytes.fromhex("069009900790") + b"BASIC 02  01.02.84"
    site.recovered("boot", start + random.Random(0).randbytes(iskra.IMAGE_SIZE - len(start)))
    page = words(site.build().page("disks/boot/index.html").article)
    assert "This is a boot side" in page
    assert "BASIC 02 01.02.84" in page
    assert "1,001 sectors outside any file" in page


def test_a_file_in_another_format_is_not_called_data(site):
    disk = with_a_game()
    disk.create("TEXT", [b"Plain text of another system. ".ljust(256)], "data")
    disk.create("EMPTY", [], "data", size=3)
    disk.create("CODE", [bytes(range(255, -1, -1))], "program")
    site.recovered("attic", bytes(disk), publish="all")
    rows = site.build().page("disks/attic/index.html").select(".diskpack-catalogue tbody tr")
    foreign = "not in the machine's format"
    assert [words(row.td) for row in rows] == ["tokenised", foreign, "data", foreign]
    regions = site.page("disks/attic/index.html").select('g[data-kind="foreign"]')
    assert [region["data-name"] for region in regions] == ["TEXT", "CODE"]


def test_many_packs_end_a_page_in_one_paragraph(site):
    for number in range(12):
        image = bytes(with_a_game() if number < 9 else iskra.IMAGE_SIZE)
        site.recovered(f"side{number}", image, provenance=RECOVERED if number else UNKNOWN)
    note = site.build(strict=False).page("index.html").select_one(".diskpack-provenance")
    (paragraph,) = note.select("p")
    assert (
        "8 disks on this site hold recovered programs. 3 recovered disks have no program to show. "
        "1 disk on this site is new, and not a find. The origin of 1 disk is not stated."
    ) in words(paragraph)
    assert len(note.select("details:not([open]) a[href]")) == 13
    assert broken_links(site.output) == []


def test_a_long_run_of_notices_is_cut_short(site):
    disk = with_a_game()
    for number in range(30):
        disk.create(f"BAD{number}", [bytes(range(256))], "program")
    site.recovered("attic", bytes(disk))
    notices = site.build().logged(logging.INFO)
    assert "and 27 more notices; `iskra check` lists them" in notices
    assert "BAD29" not in notices
