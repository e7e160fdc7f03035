"""`iskra xref` and `iskra search`."""

import json
from pathlib import Path

import pytest

from iskra import SECTOR_SIZE, Disk, Line, Program
from iskra.basic.parser import unreadable
from iskra.cli import main
from tests.support.odd_disks import side, slot_disk, text_sector

SQUARES = """10 DIM A(3):INPUT N:GOSUB'1:PRINTUSING 40,A(1):GOTO 10
20 REM -- КВАДРАТ --
30 DEFFN'1:A(1)=N*N:RETURN
40 %###
"""
TEXT = """ROUTINES
    10
    20  DEFFN'1  КВАДРАТ
        from 10

LINES
    10  jumped to from 10
    30  called from 10
    40  format for 10

VARIABLES
     N  real
        set 10
        read 30
   A()  real array (3)
        declared 10
        set 30
        read 10
"""


def test_xref_is_the_same_for_a_source_and_its_disk(iskra):
    assert iskra("xref sq.bas", sq=SQUARES) == (0, TEXT, "")
    iskra("build sq.bas -o sq.dsk")
    assert iskra("xref sq.dsk sq") == (0, TEXT, "")


def test_xref_as_json(iskra):
    found = json.loads(iskra("xref sq.bas --json", sq=SQUARES)[1])
    assert found["lines"] == {"10": [10], "30": [10]}
    assert found["variables"]["A()"] == {
        "set": [30],
        "read": [10],
        "declared": [10],
        "type": "real",
        "dimensions": [3],
        "length": None,
        "common": False,
    }
    assert [each["title"] for each in found["routines"]] == ["", "КВАДРАТ"]


@pytest.mark.parametrize(
    ("command", "status", "error"),
    [
        ("xref x.dsk", 2, "x.dsk: give the NAME of one of its programs"),
        ("xref x.dsk no", 1, "x.dsk: there is no file NO; the disk has HI"),
        ("xref hi.bas HI", 2, "hi.bas: only a disk image has programs to choose by name"),
        ("xref no.bas", 2, "no.bas: No such file or directory"),
    ],
)
def test_xref_says_what_is_wrong(iskra, command, status, error):
    assert iskra(command) == (status, "", error + "\n")


def test_xref_says_what_it_had_to_leave_out(iskra):
    disk = Disk.blank()
    disk.save("BAD", Program((Line(10, (unreadable("A=1:B=("),)),)))
    Path("bad.dsk").write_bytes(bytes(disk))
    status, out, error = iskra("xref bad.dsk BAD")
    assert (status, error) == (1, "bad.dsk: BAD, line 10: cannot decode a statement\n")
    assert out.endswith("A  real\n        set 10\n")


def test_search_names_the_file_the_program_and_the_line(iskra):
    line = '20 PRINT "ПРИВЕТ, ";A$\n'
    assert iskra("search привет hi.bas x.dsk") == (0, f"hi.bas:2: {line}x.dsk:HI: {line}", "")
    assert iskra("search пока hi.bas x.dsk") == (1, "", "")


@pytest.mark.parametrize(
    ("text", "line", "is_found"),
    [
        ("ещё раз", 'PRINT "ЕЩЕ   РАЗ"', True),
        ("еще\u0308  раз", "REM ЕЩЕ РАЗ", True),
        ("РАСЧЕТ", "REM PACЧET", True),
        ("if n > 6 then 10", "IF N>6THEN10", True),
        ("GOSUB10", "GOSUB 10", True),
        ('print "а б"; a¤', 'PRINT"А Б";A$', True),
        ("итог: 5", "REM ИТОГ{3A} 5", True),
        ("ток", 'PRINT "ЭТО КОД"', False),
        ("это код", "REM ЭТОКОД", False),
        ("A.C", "REM ABC", False),
    ],
)
def test_search_matches_as_a_reader_would(iskra, text, line, is_found):
    iskra("build a.bas -o a.dsk", a=f"10 {line}\n")
    assert [main(["search", text, file]) == 0 for file in ("a.bas", "a.dsk")] == [is_found] * 2


def test_search_says_when_a_disk_has_no_program(iskra):
    Path("new.dsk").write_bytes(bytes(Disk.blank()))
    assert iskra("search A new.dsk") == (1, "", "new.dsk: found no program to search\n")


def test_search_for_text_that_looks_like_an_option(iskra):
    assert iskra("search -- --да a.bas", a="10 REM --ДА\n") == (0, "a.bas:1: 10 REM --ДА\n", "")


def test_search_needs_some_text(iskra, capsys):
    assert main(["search", " ", "hi.bas"]) == 2
    assert capsys.readouterr() == ("", "give some TEXT to search for\n")


def test_search_reads_a_faulty_source_and_shows_its_controls_as_text(iskra):
    found = iskra("search мир a.bas", a='\ufeff10 REM\r\n20 PRINT "МИР\x1b[2J\r\n')
    assert found == (0, 'a.bas:2: 20 PRINT "МИР\\x1b[2J\n', "")


def test_what_cannot_be_read_hides_no_other_match(iskra):
    iskra("build a.bas hi.bas -o two.dsk", a="10 REM ПРИВЕТ\n")
    data = bytearray(Path("two.dsk").read_bytes())
    start = Disk(bytes(data)).find("A").first * SECTOR_SIZE
    data[start : start + 2 * SECTOR_SIZE] = b"\xff" * 2 * SECTOR_SIZE
    Path("two.dsk").write_bytes(data)
    Path("old.bas").write_bytes("10 REM ПРИВЕТ\n".encode("cp866"))

    status, out, errors = iskra("search привет no.bas old.bas two.dsk")
    assert (status, out) == (2, 'two.dsk:HI: 20 PRINT "ПРИВЕТ, ";A$\n')
    assert all(each in errors for each in ("no.bas: No such", "--encoding cp866", "two.dsk: A ("))
    assert iskra("search привет two.dsk")[0] == 1
    assert iskra("search привет old.bas --encoding cp866") == (0, "old.bas:1: 10 REM ПРИВЕТ\n", "")


def test_a_slot_disk_is_read_in_its_own_dialect(iskra):
    Path("s.dsk").write_bytes(bytes(slot_disk(A=["10 36 50 D9 E807", "20 4C 50"])))
    assert iskra("list s.dsk A") == (0, "10 V50=7\n20 PRINT V50\n", "")
    assert iskra("search V50=7 s.dsk") == (0, "s.dsk:A: 10 V50=7\n", "")
    assert iskra("check s.dsk") == (0, "", "")
    assert iskra("xref s.dsk A")[1].endswith("RENAMED\nV50 is V0\n")
    assert "V0 (V50 in the source) = 7" in iskra("run s.dsk A --variables")[2]
    assert "not the machine's own" in iskra("catalog s.dsk")[2]


@pytest.mark.parametrize("command", ["list", "xref", "check", "catalog"])
def test_a_fragment_is_said_to_be_one(iskra, command):
    Path("f.dsk").write_bytes(bytes(side(text_sector("50 GOTO 10", "60 NEXT I"))))
    status, _, err = iskra(f"{command} f.dsk")
    assert (status, "FRAG009 is a fragment: lines 50 to 60" in err) == (0, True)
