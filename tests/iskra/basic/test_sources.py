"""Sources as people really save and type them give the same program as a clean file."""

import unicodedata

import pytest

from iskra import (
    EncodingError,
    highlight,
    lines_with_code,
    list_program,
    parse_source,
    printable,
    read_source,
    strings_of,
)
from tests.support.machine import printed

CLEAN = '10 REM ИГРА\n20 FOR I=1 TO 9:PRINT "НОВЫЙ ХОД";A$\n30 NEXT I\n'
PROGRAM = parse_source(CLEAN).program


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_needs_no_name(encoding, mark):
    source = read_source((mark + CLEAN).encode(encoding), "a.bas")
    assert (source.program, source.notices) == (PROGRAM, ())


@pytest.mark.parametrize("encoding", ["koi8-r", "cp1251", "cp866"])
@pytest.mark.parametrize("words", ["МЕНЮ", "ДА", "Привет, мир", "компьютер"])
def test_a_code_page_is_never_guessed(words, encoding):
    text = f'10 REM\r\n20 PRINT "{words}"\r\n30 PRINT "ЭТО ДРУГАЯ СТРОКА"'
    with pytest.raises(EncodingError) as refusal:
        read_source(text.encode(encoding), "a.bas")
    assert str(refusal.value).startswith("a.bas:2:11: byte ")
    assert (
        f'--encoding {encoding:8} 20 PRINT "{words}"'
        in refusal.value.rows()[1:][["koi8-r", "cp1251", "cp866"].index(encoding)]
    )
    assert strings_of(read_source(text.encode(encoding), "a.bas", encoding).program)[0][1] == words


def test_the_machines_own_line_ends_are_line_ends():
    data = ("5 REM\n" + CLEAN).encode("koi8-r").replace(b"\n", b"\x85")
    assert read_source(data, "a", "KOI8_R").program.lines[1:] == PROGRAM.lines
    with pytest.raises(EncodingError) as refusal:
        read_source(data, "a")
    assert refusal.value.readings["koi8-r"] == "10 REM ИГРА"


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", " \t\n", "\u2028")),
        CLEAN.rstrip(),
        CLEAN + "\x1a",
        CLEAN + "\0" * 100,
        "\n\f\n  " + CLEAN,
        CLEAN.replace("\n", "\n\ufeff"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("0 ", "0\t"),
        CLEAN.replace("FOR I=1 TO 9:PRINT ", "FORI=1TO9:PRINT"),
        CLEAN.replace("FOR I", "F O R  I"),
        CLEAN.replace("FOR I=1 TO", "for i=1 To").replace("A$", "a$").replace("REM", "rem"),
        CLEAN.replace('"Н', "“Н").replace('Д"', "Д”"),
        CLEAN.replace('"Н', "«Н").replace('Д"', "Д»"),
        CLEAN.replace("$", "¤"),
        CLEAN.replace("10 ", "0010 ").replace("=1", "=01"),
        CLEAN.replace("NEXT I", "NEXT I:"),
        "\n".join(CLEAN.splitlines()[::-1]),
        unicodedata.normalize("NFD", CLEAN),
    ],
    ids=lambda text: "",
)
def test_what_editors_leave_behind_changes_nothing(text):
    assert read_source(text.encode(), "a.bas").program == PROGRAM


def test_keywords_inside_strings_and_remarks_stay_text():
    source = parse_source('10 REM goto 99 it\'s "\n20 PRINT "goto 99:rem «x»"')
    assert (
        list_program(source.program) == '10 REM goto 99 it\'s "\n20 PRINT "goto 99:rem {22}x{22}"\n'
    )
    assert source.missing_jumps == ()


def test_every_byte_survives_a_listing():
    every = "".join(f"{{{code:02X}}}" for code in range(256))
    text = f'10 A$="{every[:512]}"\n20 REM{every[512:]}{{3A}}{{20}}'
    program = parse_source(text).program
    assert parse_source(list_program(program)).program == program


@pytest.mark.parametrize("operands", ["A{3A}B", '"A:B"', "A{22}", "{20}A", "{3D}A", '"{22}{3A}"'])
def test_operands_with_no_grammar_survive_a_listing(operands):
    program = parse_source(f'10 REWIND {operands}:PRINT "X"').program
    assert len(program.lines[0].statements) == 2
    assert parse_source(list_program(program)).program == program


def test_the_slot_dialect_becomes_legal_basic():
    text = "10 V0=7:V01=2:V50(500)=V01\n20 IF V50(500)=2 GOTO 40\n30 STOP\n40 PRINT V0;V01"
    source = parse_source(text, "a.bas")
    assert list_program(source.program).splitlines()[:2] == [
        "10 V0=7:V1=2:DIM V2(1024):V2(500)=V1",
        "20 IF V2(500)=2THEN40",
    ]
    assert source.notices == (
        "a.bas: slot dialect converted to BASIC 02; `iskra xref` gives the new names",
    )
    assert printed(text) == "7 2"


def test_highlighting_is_the_parsers_reading():
    spans = highlight("10 IFA$='Я'ORLEN(B$)>1THEN20:REM GOTO 5")
    assert [span[:3] for span in spans if span.kind not in ("text", "operator")] == [
        ("label", "10", 10),
        ("keyword", "IF", None),
        ("variable", "A$", "A$"),
        ("string", "'Я'", "я"),
        ("keyword", "OR", None),
        ("function", "LEN", None),
        ("variable", "B$", "B$"),
        ("number", "1", None),
        ("keyword", "THEN", None),
        ("jump", "20", 20),
        ("comment", "REM", None),
        ("comment", " GOTO 5", " GOTO 5"),
    ]


def test_strings_and_lines_with_code():
    program = parse_source('10 REM "A"\n20 % Б #\n30 DATA "В"\n40 PRINT "$";HEX(41)').program
    assert strings_of(program) == [(20, " Б #"), (30, "В"), (40, "¤")]
    assert lines_with_code(program) == {40}


def test_any_text_can_be_made_printable():
    assert printable('Café "Ёж"\n— 世') == "CAFE 'ЕЖ' - ?"


@pytest.mark.parametrize(
    ("line", "count"),
    [("%## = ##:P%=1:GOSUB 10", 3), ("%A:B ##:END", 2), ("%TIME: ##:##", 1), ("%A:REMARKS:", 1)],
)
def test_a_colon_ends_an_image_only_where_statements_follow(line, count):
    assert len(parse_source(f"10 {line}").program.lines[0].statements) == count
