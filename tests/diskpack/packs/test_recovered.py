import logging
from pathlib import Path

import pytest

import iskra
from tests.support.corpus import corpus_file
from tests.support.sites import GUESS, GUESS_GLOSS, NEW, RECOVERED, broken_links, words

OLD_DISK = Path(__file__).parents[2] / "released/disk-0.1/numbers.dsk"


def found_image():
    disk = iskra.Disk.blank(index_sectors=5)
    for name in ("../A*", "OLD", "BROKEN"):
        disk.save(name, iskra.parse_source(GUESS).program)
    disk.scratch("OLD")
    disk.create("PUPILS", [b"\x1c\x00\x01".ljust(256, b"\0")], "data", size=30)
    disk.write_sectors(disk.find("BROKEN").first + 1, [bytes(range(256))])
    disk.write_sectors(900, [bytes(range(256))])
    return bytes(disk)


def test_a_recovered_disk_beside_a_new_one(site):
    site.recovered("attic", found_image(), publish="all")
    assert bytes(site.build().disk("disks/attic/attic.dsk")) == found_image()

    page = site.page("disks/attic/sector-005/index.html")
    assert page.h1.text == "../A*"
    assert 'PRINT "ВЕРНО"' in page.select_one("#L80").text
    assert "УГАДАЙТЕ" in page.select_one("[data-screen]").text
    kinds = [region["data-kind"] for region in page.select("g.diskpack-region")]
    assert kinds == ["index", "program", "scratched", "program", "data", "free", "stray", "free"]
    assert page.select("#where-this-disk-comes-from")
    provenance = words(page.select_one(".diskpack-provenance"))
    assert "A. Finder, 2011. Source: A school attic" in provenance
    assert "find." not in provenance

    assert len(site.page("index.html").select(".diskpack-provenance p")) == 2
    assert broken_links(site.output) == []


def test_a_damaged_program_says_so(site):
    site.recovered("attic", found_image())
    first = iskra.Disk(found_image()).find("BROKEN").first
    page = site.build().page(f"disks/attic/sector-{first:03}/index.html")
    assert "BROKEN cannot be listed or run" in words(page.article)
    assert "its sector 2 is neither program nor end" in words(page.article)
    assert not page.select("iskra-machine")


def test_a_program_with_a_blank_name_is_only_on_the_map(site):
    site.recovered("attic", found_image().replace(b"../A*", b"     "))
    page = site.build().page("disks/attic/index.html")
    assert page.select('g[data-kind="program"][data-first="5"]')
    assert [words(card.strong) for card in page.select(".diskpack-card")] == ["BROKEN"]


def test_programs_that_fail_as_they_start_share_one_notice(site):
    sources = {"A": "10 PRINT 1/0\n", "GOOD": GUESS, "B": "10 RETURN\n"}
    site.pack("attic", sources, provenance=RECOVERED)
    (notice,) = [row for row in site.build().logged(logging.INFO).split("\n") if "start" in row]
    assert "the disk 'attic': as A starts, the program failed in line 10: " in notice
    assert notice.endswith("either: B.")


def test_a_written_page_and_a_gloss(site):
    site.write("disks/attic/a.yml", GUESS_GLOSS)
    site.recovered("attic", found_image(), programs=[{"name": "../A*", "gloss": "a.yml"}])
    site.game("```playthrough\n> 7\nВЕРНО\n```", disk="attic", program="../A*")
    assert "Right" in site.build().page().select_one(".diskpack-playthrough").text
    assert site.page("disks/attic/sector-005/index.html").a["href"] == "../../../guess/"


def test_a_blank_side_has_only_a_map(site):
    site.recovered("attic", bytes(iskra.IMAGE_SIZE))
    page = site.build().page("disks/attic/index.html")
    assert "no BASIC program" in page.text
    assert [region["data-kind"] for region in page.select("g.diskpack-region")] == ["free"]


def test_a_file_that_is_no_image_is_refused(site):
    site.recovered("attic", b"PK")
    assert "disks/attic/found.dsk: an image has 256,256 bytes" in site.failure()


@pytest.mark.parametrize(
    ("image", "notice", "page"),
    [
        (
            found_image()[5 * 256 : (iskra.Disk(found_image()).files[0].last + 1) * 256],
            None,
            "sector-020",
        ),
        (found_image()[: 20 * 256], "PUPILS runs past the end", "sector-005"),
        (OLD_DISK.read_bytes(), "iskra migrate", "sector-020"),
    ],
    ids=["a lone program", "cut short", "from release 0.1"],
)
def test_other_kinds_of_image_are_published_whole(site, caplog, image, notice, page):
    caplog.set_level(logging.INFO)
    site.recovered("attic", image)
    assert site.build().disk("disks/attic/attic.dsk").size == 1001
    assert site.page(f"disks/attic/{page}/index.html").select("#L10")
    assert notice is None or notice in caplog.text


def test_old_numbers_are_converted_and_publish_all_still_gives_the_original(site):
    site.recovered("attic", OLD_DISK.read_bytes(), publish="all")
    page = site.build().page("disks/attic/index.html")
    assert bytes(site.disk("disks/attic/attic.dsk")) == OLD_DISK.read_bytes()
    played = site.disk(f"disks/attic/{page.select_one('iskra-machine')['data-image']}")
    assert bytes(played) == bytes(iskra.open_image(OLD_DISK.read_bytes())[0])
    assert "They are converted" in words(page.select_one(".diskpack-provenance"))
    assert len(page.select(".diskpack-download")) == 2

    site.recovered("attic", OLD_DISK.read_bytes())
    notices = site.build().logged(logging.INFO)
    assert ("LIMITS: converted" in notices, "AWKWARD: converted" in notices) == (True, False)
    assert site.disk("disks/attic/attic.dsk").load("LIMITS") == played.load("LIMITS")


def test_a_new_image_gains_its_readme(site):
    disk = iskra.Disk.blank()
    disk.save("A", iskra.parse_source(GUESS).program)
    site.recovered("made", bytes(disk), provenance=NEW)
    assert [file.name for file in site.build().disk("disks/made/made.dsk").files] == ["A", "README"]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), [("bam", 19), ("stipendiya", 4), ("region-snake", 2)])
def test_real_disks(site, name, count):
    image = corpus_file(f"{name}.dsk").read_bytes()
    site.recovered("real", image, publish="all")
    assert bytes(site.build().disk("disks/real/real.dsk")) == image
    pages = [path.read_text("utf-8") for path in site.output.glob("disks/real/*/index.html")]
    pages = [page for page in pages if "diskpack-records" not in page]
    assert len(pages) == count
    assert all('data-line="' in page and "<iskra-machine" in page for page in pages)
