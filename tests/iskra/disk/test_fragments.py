"""Programs in text form whose header was overwritten."""

import pytest

from iskra import Disk, Excerpts, check_disk, explain_disk, parse_source
from iskra.disk.geometry import end_sector, padded
from iskra.disk.records import record_sectors
from tests.support.corpus import corpus_disk
from tests.support.odd_disks import side, text_sector


def found(disk):
    return [(file.name, file.first, file.last) for file in disk.files]


def test_a_run_of_rising_lines_is_one_fragment():
    disk = side(
        text_sector("50 GOTO 10", "60 ?!"),
        text_sector("70 END", marker=b"\x03\x80"),
        end_sector(9),
        text_sector("80 END"),
        text_sector("20 END"),
        text_sector("30 END", marker=b"\x02\x80"),
    )
    runs = [("FRAG009", 9, 11), ("FRAG012", 12, 12), ("FRAG013", 13, 13), ("FRAG014", 14, 14)]
    assert found(disk) == runs
    assert disk.listing(disk.files[0]) == "50 GOTO 10\n60 ?!\n70 END \n"
    assert check_disk(disk) == (["FRAG009, line 60: cannot decode a statement"], [])
    assert {each.line for each in explain_disk(disk)[9]} == {None, 50, 60}


@pytest.mark.parametrize(
    "sector",
    [
        text_sector("1 IVANOV", "2 PETROV"),
        text_sector("1 END", "2 IVANOV", "3 PETROV"),
        text_sector("1234", "2345"),
        text_sector("20 END", "10 END"),
        text_sector("10 END", marker=b"\x8b\x80"),
        text_sector(),
        *record_sectors([b"10 PRINT A\x85" * 20] * 3),
    ],
)
def test_other_sectors_are_no_fragment(sector):
    assert side(sector).files == []


def test_older_bytes_after_the_lines_are_left_out():
    disk = side(text_sector("10 END", tail=b"2 IVANOV"), padded(b"\x1c\0\3PETROV"))
    assert disk.listing(disk.files[0]) == "10 END \n"
    assert Excerpts(disk).contents(disk.files[0]) == {9: text_sector("10 END"), 10: end_sector(3)}


def test_a_catalogued_disk_has_none():
    disk = Disk.blank()
    disk.write_sectors(50, [text_sector("10 END")])
    assert disk.files == []


def test_the_headless_program_lists_from_line_675_to_its_end():
    disk = corpus_disk("headless.dsk")
    assert found(disk) == [("FRAG009", 9, 202)]
    program = disk.load("FRAG009")
    assert (program.lines[0].number, program.lines[-1].number) == (675, 9905)
    assert len(program.lines) == b"".join(disk.sectors(9, 201)).count(0x85)
    assert parse_source(disk.listing(disk.files[0])).program == program
    assert [file.name for file in corpus_disk("managem-sig.dsk").files] == ["MANAGEM", "SIG1"]
