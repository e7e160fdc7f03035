"""What can be found without running, and that a run does meet it."""

import pytest
from hypothesis import given

from iskra import Disk, check_program, check_source, parse_source, shown_strings_of
from iskra.machine.statements import standins
from tests.support.games import CLASSICS
from tests.support.generated import programs
from tests.support.machine import printed, start

NO_GIO, NO_ASMB = (
    f"this emulator cannot run {keyword}: it has no substitute for this routine"
    for keyword in ("$GIO", "ASMB")
)
FINDINGS = [
    ("GOSUB'5", "ERR 08, there is no DEFFN'5"),
    ("A=FNZ(1)", "ERR 08, there is no DEFFN Z"),
    ("PRINTUSING 10,1", "ERR 11, line 10 is not a % image"),
    ("DIM Q(3):Q(5)=1", "ERR 18, the subscript 5 is outside Q(3)"),
    ("PRINT A$(1,2*6)", "ERR 18, the subscript 12 is outside A$(10,10)"),
    ("DIM Q(3):MAT PRINT Q:Q(5)=1", "ERR 18, the subscript 5 is outside Q(3)"),
    ("MAT A=ZER(2,2):A(0,1)=1", "ERR 18, the subscript 0 is outside A(10,10)"),
    ("GOSUB'1(1,2):DEFFN'1(A)", "ERR 12, the arguments do not match those of DEFFN'1"),
    ("A=FNA(1):DEFFN A(X)=FNA(X)", "ERR 02, FNA calls functions without end"),
    ("DIM A(7999),B(7999)", "ERR 02, there is no room for B() in the memory's 65,536 bytes"),
    ("FOR I=1 TO 1:NEXT J", "ERR 26, there is no FOR J"),
    ("RETURN", "ERR 25, there is no GOSUB to return from"),
    ("READ A", "ERR 27, there is no DATA to read"),
    ("READ A$:DATA 1", "ERR 43, no DATA has a string to read"),
    ("PRINT STR(A$,10,8)", "ERR 18, STR( reaches outside its string"),
    ("A=B/(1-1)", "ERR 03, division by zero"),
    ("A=B+SQR(-1)", "ERR 03, maths error"),
    ("A%=8000", "ERR 03, an integer is from -7999 to 7999"),
    ("BIN(A$)=256", "ERR 18, 256 is not from 0 to 255"),
    ("DSKIP #8,1", "ERR 18, 8 is not from 0 to 7"),
    ("CONVERT 1 TO A$,(+)", "ERR 12, a format is written like +###.##^^^^"),
    ("MAT A=A*B", "ERR 12, the result cannot also be on the right"),
    ("RESTORE 0", "ERR 18, 0 is not from 1 to 9999"),
    ('MAT SEARCH A$,="A" TO B$ STEP 0', "ERR 18, a search cannot step by 0"),
    ("SCRATCH DISK F LS=0,END=99", "ERR 18, 0 is not from 1 to 255"),
    ("DIM A$(2):MAT REDIM A$(2)254", "ERR 18, 254 is not from 1 to 253"),
    ("DIM A(2,2):MAT REDIM A(3,2)", "ERR 18, the new shape does not fit the array's storage"),
    ("DIM A(2,2):MAT A=ZER(4)", "ERR 18, an array keeps its number of dimensions"),
    ("CONVERT 100 TO A$,(##)", "ERR 18, the number does not fit the format"),
    ("PACK(##)A$ FROM B$", "ERR 43, PACK takes numbers"),
    ("MAT SORT A$ TO B$,C$", "ERR 12, this statement takes an array there"),
    ("REWIND", "this emulator cannot run REWIND"),
    ("$GIO 'HEX(0102),A$", NO_GIO),
    ("$GIO /34,(HEX(0102),A$)", NO_GIO),
    ("A$=HEX(0102):PRINT A$:$GIO 'A$,B$", NO_GIO),
    ("A$=HEX(01):LET B$,A$=HEX(02):$GIO 'STR(A$,1,1)", NO_GIO),
    ("A$=HEX(0200007C0102):ASMB A$*:ASMB ,76000,B", NO_ASMB),
    ("DIM A$(2)3:A$(1)=HEX(020000):STR(A$(),4)=HEX(7C0102):ASMB A$()*", NO_ASMB),
]


@pytest.mark.parametrize(("statements", "message"), FINDINGS, ids=[each for each, _ in FINDINGS])
def test_a_finding_is_the_error_that_a_run_meets(statements, message):
    source = f"10 {statements}"
    assert [each.message for each in check_program(parse_source(source).program)] == [message]
    code = start(source)[0].machine.failure.code
    assert message.startswith(f"ERR {code}" if code else "this emulator")


@pytest.mark.parametrize(
    "statements",
    [
        "DIM A(2,6):MAT REDIM A(6,2):A(6,1)=1",
        'GOSUB\'5:NEXT J:LOAD DC F"PART"100,200',
        "DEFFN'1:RETURN",
        "ON ERROR C$,L$ THEN 10:RETURN",
        "SELECT D:A=TAN(#PI/2)+1/RND(1)",
        "GOTO 99:PRINTUSING 99",
        "A$=HEX(0000):ASMB A$*",
        "A$=HEX(01):INPUT A$:$GIO 'A$",
        "A$=HEX(01):A$=B$:$GIO 'A$",
        "A$=HEX(01):STR(A$,I)=HEX(02):$GIO 'A$",
        "A$=HEX(01):$GIO 'STR(A$,RND(1)+1)",
        "A$=HEX(01):$GIO 'A$,A$",
        "A$(1)=HEX(01):MAT REDIM A$(2)1:$GIO 'A$()",
        "COM A$:A$=HEX(01):$GIO 'A$",
        'DIM A$2:A$=HEX(01):$GIO \'A$:LOAD DC F"PART"100,200',
        "$GIO 'A$",
    ],
)
def test_what_may_be_right_is_no_finding(statements):
    assert check_program(parse_source(f"10 {statements}").program) == []


@pytest.mark.parametrize(
    ("statements", "is_known"),
    [
        ("$GIO 'HEX(0102)", True),
        ("DIM A$2:A$=HEX(0102):$GIO 'A$", True),
        ("DIM A$3:A$=HEX(0102):$GIO 'A$", False),
        ("DIM A$3:A$=HEX(0102):$GIO 'STR(A$,1,2)", True),
        ("DIM A$2:A$=HEX(09):A$=HEX(0102):$GIO 'A$:A$=HEX(08)", True),
        ("DIM A$(2)1:A$(2)=HEX(02):A$(1)=HEX(01):$GIO 'A$()", True),
        ("A$=HEX(0100007C05FF):ASMB A$*", True),
        ("A$=HEX(0200007C05FF):ASMB A$*", False),
    ],
)
def test_the_check_and_a_run_know_the_same_routines(statements, is_known, monkeypatch):
    monkeypatch.setitem(standins.GIO, standins.digest(b"\1\2"), lambda state, field: None)
    monkeypatch.setitem(standins.ASMB, standins.digest(bytes.fromhex("0100007C05")), {})
    source = f"10 {statements}"
    assert (check_program(parse_source(source).program) == []) is is_known
    assert (start(source)[0].machine.failure is None) is is_known


def test_a_finding_has_its_place_in_the_file():
    faults = check_source(parse_source('\n20 V01(1)=1: PRINT ":" : GOSUB\'5\n10 NEXT I', "a.bas"))
    assert [str(fault)[:19] for fault in faults] == ["a.bas:3:4: ERR 26, ", "a.bas:2:26: ERR 08,"]


def test_our_games_have_no_findings():
    sources = [parse_source(path.read_text("utf-8"), path.name) for path in CLASSICS.glob("*.bas")]
    assert sources
    assert [fault for source in sources for fault in check_source(source)] == []


@given(programs)
def test_any_program_can_be_checked(text):
    source = parse_source(text)
    assert all(text.split("\n")[fault.line - 1] == fault.text for fault in check_source(source))


def test_a_subscript_names_its_array_and_the_slot_dialects_limit_with_the_cure():
    message = start("10 V01(2000)=1")[0].machine.failure.message
    assert message.startswith("subscript out of range: 2000 is outside V0(1024); the slot dialect")
    assert printed("5 DIM V01(2000)\n10 V01(2000)=1:PRINT V01(2000)") == "1"


def test_a_string_that_is_only_compared_is_not_shown():
    text = '10 IF A$="Д" OR "Н"<A$ THEN 10:PRINT "Д";POS(A$="Я"):MAT SEARCH A$,="Ю" TO B$:A$="Э"'
    assert shown_strings_of(parse_source(text).program) == [(10, "Д"), (10, "Э")]


def test_a_letter_and_its_accent_are_one_letter_in_an_answer_and_in_a_name():
    assert printed("10 INPUT A$:PRINT A$", "и\u0306") == "? Й Й"
    assert Disk.blank().save("И\u0306", parse_source("10 END").program).name == "Й"
