"""A disk that release 0.1 built and wrote to opens whole, and no other disk is changed."""

from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from iskra import Disk, check_disk, list_program, migrate, open_image, parse_source
from iskra.disk.records import record_sectors, sector_values
from tests.support.corpus import corpus_disk
from tests.support.machine import start_from

SAMPLE = Path(__file__).with_name("disk-0.1")


def old_disk():
    return Disk((SAMPLE / "numbers.dsk").read_bytes())


def source(name):
    return parse_source((SAMPLE / f"{name.lower()}.bas").read_text(encoding="utf-8")).program


def rebuilt():
    disk = Disk.blank()
    for name in ("WRITE", "LIMITS"):
        disk.save(name, source(name))
    return disk


def values(disk, sector):
    return list(sector_values(disk.sector(sector)))


@pytest.mark.parametrize("original", [None, rebuilt()], ids=["alone", "published again"])
def test_it_becomes_what_this_release_writes(original):
    disk, notices = migrate(old_disk(), original)
    today = rebuilt()
    start_from(today, "WRITE")
    assert list(disk.sectors(27)) == list(today.sectors(27))
    assert values(disk, 27)[:4] == [4093, 11, b"TEXT", Decimal("-13.5")]
    for name in ("WRITE", "LIMITS"):
        assert list_program(disk.load(name)) == list_program(source(name))
    named = {notice.split(":")[0] for notice in notices}
    assert named == {"WRITE", "LIMITS", "AWKWARD", "ROUND", "GONE (scratched)", "sector 900"}
    assert check_disk(disk).faults == []


def test_a_second_run_changes_nothing():
    once, _ = migrate(old_disk())
    again, notices = migrate(once)
    assert (bytes(again), notices) == (bytes(once), [])


def test_the_check_and_the_run_name_the_command():
    faults = [each for each in check_disk(old_disk()).faults if "iskra migrate" in each]
    assert {"LIMITS", "AWKWARD", "sector 900"} <= {each.split(":")[0] for each in faults}
    script, _ = start_from(old_disk(), "LIMITS")
    assert "line 40" in str(script.machine.failure)
    assert "iskra migrate" in str(script.machine.failure)


def test_what_reads_either_way_is_left_and_named_unless_all_is_asked_for():
    disk = Disk.blank()
    disk.write_sectors(500, [old_disk().sector(36)])
    left, (notice,) = migrate(disk)
    assert bytes(left) == bytes(disk)
    assert "could not decide" in notice
    assert "2000 by release 0.1, or else 20" in notice
    assert values(migrate(disk, everything=True)[0], 500) == [2000]
    assert values(migrate(disk, Disk.blank())[0], 500) == [2000]


def test_a_lone_number_is_judged_by_its_plainer_reading():
    disk = Disk.blank()
    disk.write_sectors(500, [old_disk().sector(39)])
    disk.write_sectors(600, record_sectors([Decimal("123.456")]))
    mended, _ = migrate(disk)
    assert values(mended, 500) == values(mended, 600) == [Decimal("123.456")]


def test_a_published_number_that_was_read_and_saved_again_keeps_its_bytes():
    published, disk = Disk.blank(), Disk.blank()
    published.write_sectors(500, record_sectors([Decimal(4093), Decimal(1)]))
    former_eleven = bytes.fromhex("0008 0110 0000 0000 0000")
    disk.write_sectors(500, [(published.sector(500)[:11] + former_eleven).ljust(256, b"\0")])
    assert values(migrate(disk, published)[0], 500) == [4093, 11]


@pytest.mark.parametrize("name", ["bam", "stipendiya", "region-snake", "managem-sig"])
@pytest.mark.parametrize("is_published", [False, True])
def test_on_a_real_disk_only_what_we_wrote_is_mended(name, is_published):
    real, disk = corpus_disk(f"{name}.dsk"), corpus_disk(f"{name}.dsk")
    original = real if is_published else None
    assert bytes(migrate(real, original)[0]) == bytes(real)
    for sector in (680, 668, 900):  # on managem-sig, next to real records
        disk.write_sectors(sector if name == "managem-sig" else 990, [old_disk().sector(27)])
    mended, _ = migrate(disk, original)
    for number in range(disk.size):
        if disk.sector(number) == real.sector(number):
            assert mended.sector(number) == real.sector(number)
        else:
            assert values(mended, number)[:2] == [4093, 11]


def test_opening_converts_what_is_sure():
    disk, notices = open_image(bytes(old_disk()))
    assert values(disk, 27)[:4] == [4093, 11, b"TEXT", Decimal("-13.5")]
    assert list_program(disk.load("LIMITS")) == list_program(source("LIMITS"))
    assert all("iskra migrate" in notice for notice in notices)


def test_opening_shows_both_readings_of_what_is_only_likely():
    disk = Disk.blank()
    disk.write_sectors(500, [old_disk().sector(39)])
    opened, (notice,) = open_image(bytes(disk))
    assert bytes(opened) == bytes(disk)
    (true,) = values(disk, 500)
    assert f"123.456 by release 0.1, or else {true.normalize()}. If it did, run `iskra mi" in notice


numbers = st.builds(
    lambda n, e: Decimal(n).scaleb(e), st.integers(-(10**7), 10**7), st.integers(-9, 9)
)


@given(st.lists(st.lists(numbers | st.integers(-7999, 7999), min_size=1, max_size=30), max_size=4))
@example([[Decimal(f"{digit}.001") for digit in range(1, 10)] + [Decimal("1.002")]])
@example([[1 + Decimal(digit).scaleb(-6) for digit in range(1, 10)]])
def test_opening_changes_no_disk_that_we_write_now(records):
    disk = Disk.blank()
    disk.save("A", parse_source("10 PRINT 1E16;1E32;1E48;1E64;1E80;1E96").program)
    disk.create(
        "B", [sector for each in records for sector in record_sectors(each)], "data", size=1
    )
    assert bytes(open_image(bytes(disk))[0]) == bytes(disk)


@pytest.mark.parametrize("name", ["bam", "stipendiya", "region-snake", "managem-sig", "headless"])
def test_opening_changes_no_real_disk(name):
    image = bytes(corpus_disk(f"{name}.dsk"))
    disk, notices = open_image(image)
    assert (bytes(disk), notices) == (image, [])


def test_a_record_that_a_later_release_added_is_not_taken_for_certain():
    disk = Disk.blank()
    disk.create("D", [old_disk().sector(27), *record_sectors([Decimal(15)])], "data")
    opened, notices = open_image(bytes(disk))
    assert (values(opened, 20)[0], values(opened, 21)) == (4093, [15])
    assert "1500 by release 0.1, or else 15" in notices[-1]


def test_an_exponent_that_is_no_plainer_either_way_gets_no_notice():
    disk = Disk.blank()
    disk.save("A", parse_source("10 PRINT 6.02E23;1E18;5.97E24").program)
    assert open_image(bytes(disk))[1] == []
