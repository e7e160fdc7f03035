"""What a pack does not allow must be in no file that a build writes, and the pages must say so."""

import hashlib
import json
import shutil

import pytest

import iskra
from tests.support.planted import NEEDS, Planted
from tests.support.sites import NEW, broken_links, words

SCHOOL = Planted()


@pytest.fixture
def theme():
    """A real theme and its search write files of their own, and those are searched too."""
    return "material"


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "kind"), [(1, "recovered"), (2, "unknown"), (3, "recovered")])
def test_by_default_nothing_planted_is_left_even_from_an_earlier_build(site, seed, kind):
    planted = Planted(seed)
    told = {"provenance": {"kind": kind}} if kind == "unknown" else {}
    site.recovered("school", bytes(planted), publish="all", **told)
    assert planted.found_in_site(site.build(strict=False)) == set(NEEDS)
    assert bytes(site.disk("disks/school/school.dsk")) == bytes(planted)

    site.recovered("school", bytes(planted), **told)
    assert planted.found_in_site(site.build(strict=False, dirty=seed == 3)) == {"program"}
    assert (site.root / "disks/school/found.dsk").read_bytes() == bytes(planted)


def test_a_pack_that_is_taken_away_leaves_nothing_in_the_cache(site):
    site.recovered("school", bytes(SCHOOL), publish="all")
    site.build()
    shutil.rmtree(site.root / "disks/school")
    assert SCHOOL.found_in_site(site.build()) == set()


def test_the_build_and_every_part_of_the_page_say_what_is_withheld(site):
    site.recovered("school", bytes(SCHOOL), withhold=["list"])
    assert SCHOOL.found_in_site(site.build()) == set()
    notice = [each.getMessage() for each in site.log if "diskpack:" in each.getMessage()][-1]
    assert "disks/school/found.dsk: files " in notice
    assert "stray sectors (1)" in notice
    assert "'publish: all'" in notice
    assert broken_links(site.output) == []

    page = site.page("disks/school/index.html")
    items = [words(each).partition(": ") for each in page.select(".diskpack-withheld li")]
    assert [(what, set(names.split(", ")) - {""}) for what, _, names in items] == [
        ("the contents of these files", {"132", "TEXT", "HEADLESS", "LIST"}),
        ("what cannot be read of these damaged programs", {"BROKEN", "TORN"}),
        ("scratched files", {"132", "OLD", "GONE"}),
        ("1 sector outside any file", set()),
        ("older contents in the spare bytes of 2 sectors", set()),
    ]
    assert "byte for byte" not in words(page.select_one(".diskpack-provenance"))
    assert "The original is not published" in words(page.select_one(".diskpack-original"))
    assert [each.text for each in page.select(".diskpack-checksum span")] == [
        hashlib.sha256(bytes(each)).hexdigest()
        for each in (site.disk("disks/school/school.dsk"), SCHOOL)
    ]
    on_map = {region.get("data-name") for region in page.select("g[data-withheld]")}
    assert on_map == {"132", "TEXT", "HEADLESS", "LIST", "OLD", "GONE", None}
    assert "withheld" in words(page.select_one(".diskpack-legend"))
    assert "132" in words(page.select_one("iskra-machine [data-withheld]"))

    meanings = json.loads((site.output / "disks/school/meanings.json").read_bytes())
    data = SCHOOL.disk.find("132")
    for sector in (data.first, data.first + 1, data.last, *SCHOOL.disk.stray_sectors()):
        parts = [meanings["texts"][part] for _, _, _, part, _ in meanings["sectors"][sector]]
        assert all(part.startswith("Withheld") for part in parts)


def test_a_masked_file_is_shown_working(site):
    site.recovered("school", bytes(SCHOOL), mask=["132"])
    assert SCHOOL.found_in_site(site.build()) == {"program"}
    page = site.page("disks/school/index.html")
    assert "ХХХХХХХХ 1987" in words(page.select_one("[data-screen]"))
    assert "withheld from the text in: 132" in words(page.select_one("iskra-machine"))
    assert "data, masked" in words(page.select_one(".diskpack-catalogue"))


def test_a_new_image_is_whole_unless_its_pack_says_otherwise(site):
    site.recovered("school", bytes(SCHOOL), provenance=NEW)
    assert SCHOOL.found_in_site(site.build()) == set(NEEDS)
    site.recovered("school", bytes(SCHOOL), provenance=NEW, withhold=["stray"])
    assert SCHOOL.found_in_site(site.build()) == set(NEEDS) - {"stray"}


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"withhold": ["123"]}, "there is no file '123' to withhold"),
        ({"withhold": ["scratch"]}, "Did you mean 'scratched'?"),
        ({"withhold": [""]}, "there is no file '' to withhold"),
        ({"withhold": "132"}, "'withhold' must be a list"),
        ({"publish": ["123"]}, "there is no file '123' to publish"),
        ({"publish": True}, "'publish' must be a list"),
        ({"mask": ["stray"]}, "there is no file 'stray' to mask"),
        ({"mask": ["LIST"]}, "LIST is no live file of records"),
        ({"mask": ["TEXT"]}, "TEXT is no live file of records"),
    ],
)
def test_a_rule_that_fits_nothing_is_a_fault(site, rule, message):
    site.recovered("school", bytes(SCHOOL), **rule)
    assert message in site.failure()


@pytest.mark.parametrize("key", ["publish", "mask", "withhold"])
def test_sources_have_no_such_rules(site, key):
    site.pack("more", {"A": "10 END\n"}, **{key: ["A"]})
    assert f"'{key}' is for parts of an 'image'" in site.failure()


def test_no_copy_of_the_original_is_published_from_the_docs(site):
    image, start = bytes(SCHOOL), SCHOOL.disk.find("132").first * 256
    copies = {
        "whole.img": image,
        "short.dsk": image[: start + 12],
        "changed.dsk": b"\xff" + image[1:],
        "one file.bin": image[start : start + 256],
    }
    site.recovered("school", image)
    published = bytes(site.build().disk("disks/school/school.dsk"))
    for name, data in (copies | {"fine.dsk": published, "empty.bin": b""}).items():
        site.write(f"docs/files/{name}", data)
    faults = site.failure().split("\n\n")
    assert sorted(fault.partition(": this would publish")[0] for fault in faults) == [
        f"docs/files/{name}" for name in sorted(copies)
    ]


@pytest.mark.parametrize("size", [iskra.IMAGE_SIZE, SCHOOL.disk.find("132").first * 256 + 12])
@pytest.mark.parametrize("fields", [{"publish": "all"}, {"provenance": NEW}, {"publish": ["132"]}])
def test_nor_from_another_pack(site, size, fields):
    site.recovered("school", bytes(SCHOOL))
    site.recovered("again", bytes(SCHOOL)[:size], **fields)
    assert "would publish some of what the disk 'school' withholds" in site.failure()


def test_copies_and_relatives_that_publish_no_more_are_no_fault(site):
    other = iskra.Disk.blank()
    other.save("GONE", SCHOOL.disk.load("GONE"))
    site.recovered("school", bytes(SCHOOL))
    site.recovered("again", bytes(SCHOOL)[: 199 * 256])
    site.recovered("in a program", bytes(SCHOOL)[: (SCHOOL.disk.files[0].first + 1) * 256 + 60])
    site.recovered("other", bytes(other))
    assert SCHOOL.found_in_site(site.build()) == {"program", "scratched program"}
