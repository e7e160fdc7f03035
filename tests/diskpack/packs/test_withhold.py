"""What `withhold` names must be in no file that a build writes."""

import base64
import gzip
import hashlib
import html
import json
import logging
import zlib
from decimal import Decimal

import pytest

import iskra
from iskra.basic.charset import to_bytes
from iskra.disk.geometry import end_sector
from iskra.disk.records import record_sectors
from tests.support.sites import NEW, broken_links, words

SECRETS = {
    "named": "ИВАНОВА МАРИЯ",
    "past the end mark": "ПЕТРОВ СЕМЕН",
    "program": "СИДОРОВ ОЛЕГ",
    "scratched": "КУЗНЕЦОВА АННА",
    "stray": "ОРЛОВ ГЛЕБ",
    "spare": "ЗАЙЦЕВА ВЕРА",
}
EVERYTHING = ["132", "list", "scratched", "stray", "spare"]
SHOW = '10 DIM A$20:DATA LOAD DC OPEN F"132":DATA LOAD DC A$:PRINT A$\n'


def record(secret):
    return record_sectors([to_bytes(SECRETS[secret]), Decimal(1987)])


def school():
    disk = iskra.Disk.blank()
    disk.save("SHOW", iskra.parse_source(SHOW).program)
    disk.create("132", [*record("named"), end_sector(2), *record("past the end mark")], "data")
    disk.save("LIST", iskra.parse_source(f'10 PRINT "{SECRETS["program"]}"').program)
    disk.create("OLD", record("scratched"), "data")
    disk.scratch("OLD")
    show = disk.find("SHOW")
    disk.create("ROOMY", [*disk.sectors(show.first, show.last), *record("spare")], "program")
    disk.write_sectors(900, record("stray"))
    return disk


def spellings(text):
    raw = [to_bytes(text), *(text.encode(each) for each in ("utf-8", "cp1251", "utf-16-le"))]
    escaped = [
        json.dumps(text)[1:-1].encode(),
        html.escape(text).encode("ascii", "xmlcharrefreplace"),
    ]
    coded = [base64.b64encode(each[start:])[:12] for each in raw for start in range(3)]
    return [*raw, *escaped, *coded, to_bytes(text).hex().encode()]


def found_in(site):
    """The secrets in the built site and in the cache."""
    contents = []
    for path in filter(lambda path: path.is_file(), site.output.rglob("*")):
        if "pyodide" not in path.as_posix().removeprefix(site.output.as_posix()):
            data = path.read_bytes()
            contents.append(gzip.decompress(data) if path.suffix == ".gz" else data)
    cache = (site.root / ".cache/plugin/diskpack/results").read_bytes()
    contents.append(zlib.decompress(cache.split(b"\n", 1)[1]))
    return {
        name
        for name, secret in SECRETS.items()
        if any(each in data for each in spellings(secret) for data in contents)
    }


def test_nothing_withheld_is_left_even_from_an_earlier_build(site):
    original = bytes(school())
    site.recovered("school", original)
    assert found_in(site.build()) == set(SECRETS)
    site.recovered("school", original, withhold=EVERYTHING)
    assert found_in(site.build()) == set()

    assert (site.root / "disks/school/found.dsk").read_bytes() == original
    published = site.disk("disks/school/school.dsk")
    assert published.entries == school().entries
    assert published.load("ROOMY") == published.load("SHOW") == school().load("SHOW")
    assert "personal data" not in site.logged(logging.INFO)
    assert "LIST" not in site.logged(logging.INFO)
    assert broken_links(site.output) == []

    page = site.page("disks/school/index.html")
    assert [words(each) for each in page.select(".diskpack-withheld li")] == [
        "files, by name: 132, LIST",
        "scratched files: OLD",
        "1 sector outside any file",
        "1 spare sector after a program's end",
    ]
    assert "apart from what is withheld" in words(page.select_one(".diskpack-provenance"))
    assert [each.text for each in page.select(".diskpack-checksum span")] == [
        hashlib.sha256(each).hexdigest() for each in (bytes(published), original)
    ]


def test_only_what_is_named_goes_and_the_last_notice_names_the_rest(site):
    site.recovered("school", bytes(school()), withhold=["132"])
    assert found_in(site.build()) == {"program", "scratched", "stray", "spare"}
    notice = [each.getMessage() for each in site.log if "diskpack:" in each.getMessage()][-1]
    assert "withhold: [" in notice
    assert "scratched files (OLD); used sectors outside any file (1, the first at 900)" in notice
    assert "132" not in notice


def test_a_copy_elsewhere_is_pointed_out(site):
    disk = school()
    disk.write_sectors(950, record("named"))
    site.recovered("school", bytes(disk), withhold=["132"])
    assert "copies of withheld sectors (1, the first at 950)" in site.build().logged(logging.INFO)


def test_a_scratched_file_goes_from_under_a_live_one_which_stays(site):
    disk = school()
    roomy, old = disk.find("ROOMY"), next(each for each in disk.entries if each.scratched)
    image = bytes(disk).replace(bytes(old), bytes(old._replace(last=roomy.last)))
    site.recovered("school", image, withhold=["scratched"])
    assert not found_in(site.build()) & {"scratched", "spare"}
    assert site.disk("disks/school/school.dsk").load("ROOMY") == disk.load("ROOMY")


def test_a_side_with_no_catalogue(site):
    disk = school()
    disk.write_sectors(0, [bytes(256)] * 20)
    site.recovered("school", bytes(disk), withhold=["LIST", "stray"])
    assert found_in(site.build()) == set()


def test_a_new_image_is_emptied_too(site):
    site.recovered("school", bytes(school()), withhold=EVERYTHING, provenance=NEW)
    assert found_in(site.build()) == set()


@pytest.mark.parametrize(
    ("withhold", "message"),
    [
        (["123"], "there is no file '123' to withhold"),
        (["scratch"], "Did you mean 'scratched'?"),
        ([""], "there is no file '' to withhold"),
        ("132", "'withhold' must be a list"),
    ],
)
def test_a_name_that_matches_nothing_is_a_fault(site, withhold, message):
    site.recovered("school", bytes(school()), withhold=withhold)
    assert message in site.failure()


def test_sources_cannot_be_withheld(site):
    site.pack("more", {"A": "10 END\n"}, withhold=["A"])
    assert "'withhold' empties parts of an 'image'" in site.failure()


def test_the_original_is_not_published_another_way(site):
    site.recovered("school", bytes(school()), withhold=["132"])
    site.recovered("again", bytes(school()), withhold=["stray"])
    site.write("docs/files/side.img", bytes(school()))
    assert "one would publish what the other withholds" in site.failure()
    site.recovered("again", bytes(school()), withhold=["132"])
    assert "docs/files/side.img: this would be published whole" in site.failure()


def test_a_dirty_build_warns_of_what_it_keeps(site):
    site.recovered("school", bytes(school()), withhold=["LIST"])
    assert "now withheld" in site.build(strict=False, dirty=True).logged(logging.WARNING)
