"""The forms of LIST, and the tape's entry in the device table."""

import pytest

from iskra import Disk, Machine, Script, Status, list_program, parse_source
from iskra.basic.lister import list_statements
from iskra.disk.decoder import decode_statements
from tests.support.machine import at_prompt, numbered, start

PROGRAM = (
    "10 DIM N(3),B$4:A=1:A1%=2",
    '20 PRINT "СУММА";A;N(A):GOSUB 100',
    "30 IF A<3THEN20:S=A:PRINTUSING 40,S",
    "40 %## СУММА",
    "100 A0=1:Z$(1)=B$:M%(1)=0:ON AGOTO20,20,500:RETURN ",
)
SHOWN = {int(line.split()[0]): line.replace("$", "¤").rstrip() for line in PROGRAM}
VARIABLES = [
    *("A1% - 0010", "A - 0010 0020 0030 0100", "A0 - 0100", "S - 0030", "B¤ - 0010 0100"),
    *("M%() - 0100", "N() - 0010 0020", "Z¤() - 0100"),
]
REFERENCES = ["0020 - 0030 0100", "0040 - 0030", "0100 - 0020", "0500 - 0100"]
TABLE = [
    *("CI=01 CO=05(80) PRINT=05(80) LIST=05(80) TAPE=08(256)", "PLOT=10"),
    *(f"#{n}-18F" for n in range(8)),
]
LISTINGS = [
    ("LIST {}", list(SHOWN.values())),
    ("LIST {}20", [SHOWN[20]]),
    ("LIST S {}30,", [SHOWN[30], SHOWN[40], SHOWN[100]]),
    ('LIST {}*"СУММА  "', [SHOWN[20], SHOWN[40]]),
    ('LIST S {}*"СУММА"30,100', [SHOWN[40]]),
    ('LIST {}*"100"', [SHOWN[20]]),
    ('Q$="B$":LIST {}*Q$,99', [SHOWN[10]]),
    ('LIST {}*"НЕТ"', []),
    ("LIST V {}", VARIABLES),
    ("LIST V S {}", VARIABLES),
    ("LIST V {}A", VARIABLES[1:2]),
    ("LIST V S {}S", VARIABLES[3:4]),
    ("LIST V {}S,S", VARIABLES[3:4]),
    ("LIST V {}N()", VARIABLES[6:7]),
    ("LIST V {}N", []),
    ("LIST V {}S$", []),
    ("LIST V {}A0,C$", VARIABLES[2:5]),
    ("LIST V {},A", VARIABLES[:2]),
    ("LIST V {}A%(),", VARIABLES[5:]),
    ("LIST $ {}", REFERENCES),
    ("LIST $ S {}40", REFERENCES[1:]),
    ("LIST $ {}21,100", REFERENCES[1:3]),
    ("LIST $ {},40", REFERENCES[:2]),
    ("LIST {}%", TABLE),
]


def rows_after(*typed):
    return [row for row in at_prompt(*typed)[1].rows if row != ":"]


@pytest.mark.parametrize(("command", "rows"), LISTINGS, ids=[each for each, _ in LISTINGS])
def test_each_form_lists_on_the_screen_or_on_the_device_that_it_names(command, rows):
    assert rows_after(*PROGRAM, command.format("")) == rows
    for device in ("/0C,", "#1,", "/P$,"):
        script, turn = at_prompt(*PROGRAM, "SELECT #1 0C:P$=HEX(0C)", command.format(device))
        paper = script.machine.printer.take().replace("#1-0CF", "#1-18F")
        assert ([row.rstrip() for row in paper.splitlines()], turn.rows) == (rows, [":"])


@pytest.mark.parametrize("command", [each for each, _ in LISTINGS])
def test_each_form_survives_a_listing_and_a_disk(command):
    program = parse_source(f"1 {command.format('')}\n2 {command.format('/0C,')}").program
    assert parse_source(list_program(program)).program == program
    disk = Disk.blank()
    disk.save("A", program)
    assert disk.load("A") == program


@pytest.mark.parametrize(
    ("code", "listed"),
    [
        ("2E 03 DC DE 0C", "LIST /0C"),
        ("2E 09 DC DE 05 DE 00 10 DE 00 20", "LIST /05,10,20"),
        ("33 06 DC DE 05 DE 00 10", "LIST S /05,10"),
    ],
)
def test_a_device_is_read_by_analogy_where_no_disk_shows_it(code, listed):
    assert list_statements(decode_statements(bytes.fromhex(code), [])) == listed


def test_a_device_holds_for_one_statement_and_keeps_its_selected_width():
    script, turn = start("10 SELECT LIST 0C(4):LIST /05,20:LIST 20:LIST /0C,20\n20 REM")
    assert (turn.rows, script.machine.printer.take()) == (["20 REM"], "20 R\nEM\n" * 2)


def test_a_program_lists_its_own_references_and_goes_on():
    rows = start(numbered("A=1:GOTO 20|LIST V A,Q():LIST $:PRINT A"))[1].rows
    assert rows == ["A - 0010 0020", "0020 - 0010", " 1"]


def test_list_dollar_leaves_out_calls_by_label_and_range_ends_that_are_no_lines():
    lines = ("10 GOSUB'1:LIST 15,30", "20 DEFFN'1:RETURN", "30 REM")
    assert rows_after(*lines, "LIST $") == ["0030 - 0010"]


def test_naming_a_variable_does_not_make_it():
    assert at_prompt("LIST V Q()")[0].machine.variables() == []


def test_a_long_row_breaks_between_its_numbers():
    lines = [f"{n} A=1" for n in range(1, 5)]
    assert rows_after(*lines, "SELECT LIST 05(18):LIST V") == ["A - 0001 0002 0003", "    0004"]
    assert rows_after(lines[0], "SELECT LIST 05(4):LIST V") == ["A -", "0001"]


@pytest.mark.parametrize("command", ['LIST S *"GOTO"', "LIST V S", "LIST $ S"])
def test_s_waits_after_each_screen_even_across_a_snapshot(command):
    lines = [f"{n} {'ABC'[n // 10]}{n % 10}=1:GOTO {n}" for n in range(30)]
    whole = rows_after(*lines, command.replace(" S", ""))
    script, turn = at_prompt(*lines, command)
    assert (len(whole), turn.rows, turn.status) == (30, whole[:23], Status.KEY)
    assert Script(Machine.restore(script.machine.snapshot())).answer("").rows == [*whole[23:], ":"]


def test_a_protected_program_shows_only_the_device_table():
    loaded = ("10 A=1:GOTO 10", 'SAVE DC F P"A"', "CLEAR", 'LOAD DC F"A"')
    for command in ("LIST /0C", 'LIST *"A"', "LIST V", "LIST $"):
        assert rows_after(*loaded, command)[-1] == "^ERR 44"
    assert rows_after(*loaded, "LIST %") == TABLE


def test_the_device_table_shows_what_is_selected_and_open_until_clear():
    chosen = (
        "SELECT PRINT 0C(132),LIST 05(64),TAPE 1B(99),PLOT 14,#7 1CR",
        'DATA SAVE DC OPEN F#2,(5)"D":DATA SAVE DC #2,1',
    )
    rows = rows_after(*chosen, "LIST %")
    assert rows[:2] == ["CI=01 CO=05(80) PRINT=0C(132) LIST=05(64) TAPE=1B(99)", "PLOT=14"]
    assert (rows[4], rows[9]) == ("#2-18F 00020 00021 00024", "#7-1CR")
    assert rows_after(*chosen, "CLEAR", "LIST %") == TABLE


def test_select_tape_chooses_the_device_for_raw_bytes():
    source = "10 DIM A$2:SELECT TAPE 01:DATA LOAD BT A$:SELECT TAPE 0C:DATA SAVE BT A$"
    script, turn = start(source + ':DATA SAVE BT /05,"Z":PRINT /0C', "XY")
    assert (script.machine.printer.take(), turn.screen[0]) == ("XY\n", "Z")
    failure = start('10 DATA SAVE BT "A"')[0].machine.failure
    assert failure.message == "DATA SAVE BT: this emulator has no device 08 (the tape)"


def test_the_tapes_device_survives_a_snapshot():
    script = Script(Machine.restore(at_prompt("SELECT TAPE 05(9)")[0].machine.snapshot()))
    rows = script.answer('DATA SAVE BT "A":LIST %').rows
    assert (rows[0], rows[1].split()[-1]) == ("A", "TAPE=05(9)")
