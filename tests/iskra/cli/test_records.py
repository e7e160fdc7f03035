"""`iskra records`."""

import csv
import shutil
from decimal import Decimal
from pathlib import Path

import pytest

from iskra import Disk
from iskra.basic.charset import to_bytes
from iskra.disk.geometry import end_sector, padded
from iskra.disk.records import record_sectors

LONG = record_sectors([b"A" * 200, b"B" * 200, b"C" * 200])


def write(*sectors):
    disk = Disk.blank()
    disk.create("DATA", sectors, "data", size=12)
    Path("d.dsk").write_bytes(bytes(disk))


def test_ragged_records_are_aligned_and_stop_at_the_end_mark(iskra):
    write(
        *record_sectors([to_bytes("ИВАНОВ    "), Decimal(1500), -7]),
        *record_sectors([b"\x1b[\r", Decimal("-.5")]),
        end_sector(3),
        *record_sectors([b"OLD"]),
    )
    assert iskra("records d.dsk data") == (0, "ИВАНОВ     1500  -7\n{1B}[{0D}  -0.5\n", "")


def test_numbers_are_exact(iskra):
    numbers = "0,0.1,1000000000000,9999999999999,-1.234567890123,1E+13,1.234567890123E-99"
    write(*record_sectors(map(Decimal, numbers.split(","))))
    assert iskra("records d.dsk DATA --csv") == (0, f"\ufeff{numbers}\r\n", "")


@pytest.mark.parametrize(
    ("stored", "cell"),
    [
        *((text, f"'{text}") for text in ("=1+1", "+7", "-7", "@A", "  =1", "'=1")),
        ("{09}=1", "{09}=1"),
        ("{0D}=1", "{0D}=1"),
        ("A;=1;B", "A{3B}=1;B"),
        ('Я,"Б"-1', 'Я,"Б"-1'),
    ],
)
def test_a_string_is_never_a_formula(iskra, stored, cell):
    write(*record_sectors([to_bytes(stored), -7]))
    rows = iskra("records d.dsk DATA --csv")[1].removeprefix("\ufeff").splitlines()
    assert list(csv.reader(rows, quoting=csv.QUOTE_NONNUMERIC)) == [[cell, -7]]


def test_a_record_of_several_sectors_is_one_row(iskra):
    write(*LONG, *record_sectors([1]))
    assert iskra("records d.dsk DATA")[1].split() == ["A" * 200, "B" * 200, "C" * 200, "1"]
    assert iskra("records d.dsk DATA")[1].count("\n") == 2


def test_damage_is_placed_and_the_rest_is_shown(iskra):
    bad_number = padded(b"\x8b\x00\x08" + b"\xff" * 8 + b"\x40\x01A")
    bad_length = padded(b"\x8b\x40\x01B\x00\x05")
    write(bad_number, bad_length, LONG[0], padded(b"JUNK"), LONG[2], *record_sectors([5]))
    status, out, errors = iskra("records d.dsk DATA --csv")
    assert status == 1
    assert out.splitlines() == ['\ufeff"","A"', '"B"', f'"{"A" * 200}"', "", f'"{"C" * 200}"', "5"]
    assert errors.replace("d.dsk: DATA, ", "").splitlines() == [
        "record 1, sector 20: a number in the record is damaged",
        "record 2, sector 21: the record is damaged",
        "record 3, sector 22: the record's end is missing",
        "record 4, sector 23: the sector holds no record",
        "record 5, sector 24: the record's start is missing",
    ]


def test_files_with_no_records(iskra):
    write(end_sector(1))
    assert iskra("records d.dsk DATA") == (0, "", "d.dsk: DATA has no records\n")
    assert iskra("records x.dsk HI") == (1, "", "x.dsk: HI is a program, not a data file\n")
    write(padded(b"JUNK"))
    status, out, errors = iskra("records d.dsk DATA --csv")
    assert (status, out) == (1, "")
    assert "not in the machine's format" in errors


def test_numbers_of_the_first_release_read_as_after_migration(iskra):
    shutil.copy(Path(__file__).parents[2] / "released/disk-0.1/numbers.dsk", "old.dsk")
    iskra("migrate old.dsk -o new.dsk --all")
    name = next(file.name for file in Disk(Path("old.dsk").read_bytes()).files if not file.form)
    status, out, notices = iskra(f"records old.dsk {name}")
    assert (status, out, "") == iskra(f"records new.dsk {name}")
    assert "release 0.1" in notices
