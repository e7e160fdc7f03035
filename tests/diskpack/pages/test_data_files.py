"""The pages of data files."""

from decimal import Decimal

import pytest

import iskra
from iskra.basic.charset import to_bytes
from iskra.cli import main
from iskra.disk.geometry import end_sector, padded
from iskra.disk.records import record_sectors
from tests.support.sites import BARE_THEME, NEW, Site, broken_links, words

FILES = {
    "RATES": record_sectors([to_bytes("<B>СТАВКА{07}"), Decimal("-1.5"), b"=1"]),
    "PUPILS": record_sectors([to_bytes("ИВАНОВ 5"), 30]),
    "WAGES": record_sectors([b"SECRET"]),
    "UNUSED": [end_sector(1), end_sector(2)],
    "EMPTY": [end_sector(1)],
    "OLD": record_sectors([b"FORMER"]),
    "TORN": [*record_sectors([1]), padded(b"\x8b\x40\x01B\x00\x05")],
    "ALIEN": [padded(b"JUNK")],
    "LONG": [*record_sectors(range(120)), *record_sectors([7]) * 150],
}


def image(files):
    disk = iskra.Disk.blank()
    disk.save("PAY", iskra.parse_source("10 END").program)
    for name, sectors in files.items():
        disk.create(name, sectors, "data")
    return disk


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site, disk = Site(tmp_path_factory.mktemp("data"), BARE_THEME), image(FILES)
    disk.scratch("OLD")
    published = ["RATES", "EMPTY", "OLD", "TORN", "ALIEN", "LONG"]
    site.recovered("school", bytes(disk), publish=published, mask=["PUPILS"])
    site.recovered("fresh", bytes(image({"SCORES": record_sectors([9])})), provenance=NEW)
    return site.build(strict=False)


def slug(site, name):
    return f"sector-{site.disk('disks/school/school.dsk').find(name).first:03}"


def page(site, name):
    return site.page(f"disks/school/{slug(site, name)}/index.html")


def rows(element):
    found = element.select(".diskpack-record-table tbody tr")
    return [[cell.text for cell in row.select("th, td")] for row in found]


def test_a_page_has_the_records_and_the_map_but_no_player(site):
    rates = page(site, "RATES")
    assert rows(rates) == [["1", "<B>СТАВКА{07}", "-1.5", "=1"]]
    assert rates.select_one("g[data-current]")["data-name"] == "RATES"
    assert rates.select_one(".diskpack-facts a").text == "The school pack"
    assert "A. Finder" in words(rates.select_one(".diskpack-provenance"))
    assert not rates.select("iskra-machine, [data-masked], [data-damage]")
    assert broken_links(site.output) == []


def test_the_download_is_the_output_of_the_command(site, capsysbinary):
    main(["records", str(site.root / "disks/school/found.dsk"), "RATES", "--csv"])
    link = page(site, "RATES").select_one("[download='RATES.csv']")
    folder = site.output / "disks/school" / slug(site, "RATES")
    assert (folder / link["href"]).read_bytes() == capsysbinary.readouterr().out


def test_nothing_withheld_or_masked_appears(site):
    pupils = page(site, "PUPILS")
    assert rows(pupils) == [["1", "ХХХХХХ 0", "30"]]
    assert pupils.select("[data-masked]")
    for name in ("WAGES", "UNUSED", "ALIEN"):
        assert not list(site.output.glob(f"disks/school/**/{slug(site, name)}*"))
    for path in site.output.rglob("*"):
        if path.suffix in (".html", ".csv", ".json"):
            assert not any(secret in path.read_text("utf-8") for secret in ("SECRET", "ИВАНОВ"))


def test_search_has_the_name_but_not_the_records(site):
    assert "RATES · The school pack" in site.search_text()
    assert "СТАВКА" not in site.search_text()


def test_the_disk_lists_and_counts_them(site):
    disk = site.page("disks/school/index.html")
    assert [words(each) for each in disk.select(".diskpack-data-files li")] == [
        "EMPTY: 0 records",
        "LONG: 151 records",
        "OLD: 1 record, scratched",
        "PUPILS: 1 record, masked",
        "RATES: 1 record",
        "TORN: 2 records",
    ]
    assert disk.select_one("g[data-name=RATES] a")["xlink:href"] == f"{slug(site, 'RATES')}/"
    cards = site.page("disks/index.html")
    assert "6 data files: EMPTY, LONG" in words(cards.select_one("[data-disk=school]"))
    assert "1 data file: SCORES" in words(cards.select_one("[data-disk=fresh]"))


def test_empty_scratched_and_damaged_files_say_so(site):
    assert words(page(site, "EMPTY").select_one(".diskpack-records")) == "This file has no records."
    assert "was scratched" in words(page(site, "OLD").select_one(".diskpack-records"))
    torn = page(site, "TORN")
    assert rows(torn) == [["1", "1"], ["2", "B"]]
    assert (
        words(torn.select_one("[data-damage] li")) == "Record 2, sector 31: the record is damaged"
    )


def test_long_files_are_folded_and_long_records_wrapped(site):
    first, second = page(site, "LONG").select(".diskpack-records details")
    assert (first.summary.text, first.has_attr("open")) == ("Records 1–99", True)
    assert (second.summary.text, second.has_attr("open")) == ("Records 100–151", False)
    assert rows(first)[1] == ["1 (+64)", *map(str, range(64, 120))]
    assert len(rows(first) + rows(second)) == 152
