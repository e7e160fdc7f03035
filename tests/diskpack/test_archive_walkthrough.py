"""The manual's "Publish an archive", run as it is written."""

import shutil
from decimal import Decimal

import iskra
from iskra.basic.charset import to_bytes
from iskra.disk.records import is_record, record_sectors
from tests.support.corpus import corpus_file
from tests.support.planted import Planted
from tests.support.shell import run_manual
from tests.support.sites import Site, broken_links, words


def follow_the_manual(folder, language):
    """Adds the disks that it names to whatever is in the box. Gives the site and the secrets."""
    school = iskra.Disk.blank()
    school.save("PAY", iskra.parse_source('10 PRINT "ЗАРПЛАТА"').program)
    for name, text in {"RATES": "СТАВКА", "PUPILS": "ИВАНОВ"}.items():
        school.create(name, record_sectors([to_bytes(text), Decimal(30)]), "data", size=3)
    planted = Planted()
    planted.secrets["masked"] = "ИВАНОВ"
    for name, disk in {"box/school.dsk": school, "later/attic.dsk": planted}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(bytes(disk))

    run_manual("archive.md", folder, READERS=language)
    site = Site.existing(folder / "archive")
    assert planted.found_in_site(site) == {"program"}
    assert broken_links(site.output) == []
    return site


def cards(site):
    return {
        each["data-disk"]: words(each) for each in site.page("index.html").select("[data-disk]")
    }


def test_a_box_in_russian(tmp_path):
    site = follow_the_manual(tmp_path, "ru")
    assert list(cards(site)) == ["attic", "school"]
    assert "1 программа: PAY" in cards(site)["school"]
    assert sorted(path.read_text("utf-8-sig").strip() for path in site.output.rglob("*.csv")) == [
        '"СТАВКА",30',
        '"ХХХХХХ",30',
    ]
    assert site.page("disks/school/sector-020/index.html").a["href"] == "../../../pay/"


def test_the_whole_corpus(tmp_path):
    shutil.copytree(corpus_file("bam.dsk").parent, tmp_path / "box")
    (tmp_path / "box").chmod(0o700)
    site = follow_the_manual(tmp_path, "en")

    assert len(cards(site)) == 10
    assert "19 programs: BAM, BAM0, BAM00, BAM1, BAM2, …" in cards(site)["bam"]
    assert not any("^ERR" in path.read_text() for path in site.output.rglob("index.html"))
    for path in site.output.glob("disks/*/*.dsk"):
        has_records = any(map(is_record, iskra.Disk(path.read_bytes()).sectors(0)))
        assert has_records == (path.stem == "school"), path
    assert "132" in words(site.page("disks/stipendiya/index.html").select_one("[data-withheld]"))
