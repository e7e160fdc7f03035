"""The exact bytes of the translated form."""

import pytest

from iskra import (
    Disk,
    DiskError,
    Machine,
    Script,
    SourceError,
    check_disk,
    explain_disk,
    list_program,
    parse_source,
)
from iskra.basic.lister import list_statements
from iskra.disk.decoder import decode_statements
from iskra.disk.geometry import padded
from iskra.disk.programs import program_sectors
from iskra.disk.translated import encode_stream, split_lines
from iskra.disk.variables import decode_tables
from tests.support.machine import start_from


def stream(text):
    return encode_stream(parse_source(text).program)


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        ("A=99", "36 04 00 D9 E8 99"),
        ("A=7999", "36 05 00 D9 E7 79 99"),
        ("A=8000", "36 06 00 D9 E5 44 80 00"),
        ("A=.01", "36 05 00 D9 E5 02 01"),
        ("A=0.9", "36 05 00 D9 E5 12 09"),
        ("A=1E6", "36 06 00 D9 E6 11 10 06"),
        ("LET A,B=-C(1)", "35 08 00 01 D9 E9 02 E8 01 D0"),
        ("A=LEN(B$)+ARCTAN(#PI)", "36 08 00 D9 ED 01 EA FE F1 D0"),
        ("A$=STR(B$,67,2)", "36 0A 00 D9 E1 01 E8 67 DE E8 02 D0"),
        ("A=VAL(B$,2)*POS(B$=20)", "36 0C 00 D9 EF 01 DE DB DF EC 01 D9 DE 20"),
        ("REM X", "56 02 20 58"),
        ("IF A<>1 THEN 20", "24 07 00 D5 E8 01 D3 00 20"),
        ("ON A GOSUB 10,20", "26 06 00 CC 00 10 00 20"),
        ("FOR T=A TO B STEP C", "57 06 00 01 D1 02 D2 03"),
        ('INPUT "P",A,B', "41 05 E3 01 50 00 01"),
        ('LINPUT "P",-A$', "06 24 05 E3 01 50 E9 00"),
        ("PRINT /05,'A';AT(1,2)", "4C 0E DC DE 05 DE E4 01 41 DD D5 E8 01 DE E8 02"),
        ("PRINTUSING 470,I", "28 05 E7 04 70 DE 00"),
        ("DATA 31,334", "29 07 E8 31 E7 03 34 00 00"),
        ("RESTORE 1,4850", "51 05 E8 01 DE 48 50"),
        ("DEFFN'5(A,B)", "27 07 05 00 00 00 00 00 01"),
        ('DEFFN\'5"A"', "3A 08 05 00 00 00 00 E3 01 41"),
        ("DEFFN H(X)=FNG(X)", "5A 08 48 00 00 00 F0 47 00 D0"),
        ("CONVERT E TO A$,(##)", "47 07 00 D1 01 E3 02 23 23"),
        ("ROTATE C(A$,4)", "4D 07 D4 EB 00 DE E8 04 D0"),
        ("$TRAN(A$,B$)R", "06 0C 06 00 DE 01 D0 DE 00"),
        ("MAT A=B+C", "06 01 08 E0 00 D9 E0 01 EA E0 02"),
        ("SELECT PRINT0C(130),#1 18R", "54 0A 07 0C EB 00 82 DE 00 01 18 01"),
        ('LOAD DC F"S1"1,9999', "7D 0A 00 E3 02 53 31 00 01 DE 99 99"),
        ("SAVE DC F T$", "80 02 00 00"),
        ("SAVE DC F$T T$", "80 04 00 D6 D2 00"),
        ("SCRATCH DISK R LS=5,END=1000", "82 0B 01 06 D9 E8 05 DE D7 D9 E7 10 00"),
        ("LIST /05,9402", "2E 06 DC DE 05 DE 94 02"),
        ("DSKIP 5S", "7A 03 E8 05 05"),
        ("$GIO /34,(HEX(01),A$)", "40 08 DC DE 34 DE E2 01 01 00"),
        ("ASMB Z$*", "06 25 02 00 DF"),
        ("A=9E99", "36 06 00 D9 E6 11 90 63"),
        ("A=1E-5", "36 06 00 D9 E6 11 10 FB"),
        ('STOP "T"#', "42 04 E3 01 54 DB"),
        ("PRINT /10", "4C 03 DC DE 10"),
        ("PRINT #1", "4C 03 DB E8 01"),
        ("PRINT /B1$,1", "4C 05 DC 00 DE E8 01"),
        ("CONVERT E TO A$,(B$)", "47 04 00 D1 01 02"),
        ("UNPACK(P$)A$ TO B,C", "5D 06 00 01 D1 02 DE 03"),
        ("INPUT $A", "41 02 D6 00"),
        ("TRACE OFF", "38 00"),
        ("BOOL B(A$,0F)", "45 04 0B 00 DE 0F"),
        ("$TRAN(A$,B$)DE", "06 0C 05 00 DE 01 D0 DE"),
        ("$TRAN(A$,B$)0FR", "06 0C 07 00 DE 01 D0 0F DE 00"),
        ("MAT SEARCH A$,#B$,C$ TO D$", "06 0A 08 00 DE DB 01 DE 02 D1 03"),
        ("SELECT PLOT10(7999)", "54 05 08 10 EB 1F 3F"),
        ("SAVE DC F P A$", "80 03 00 D3 00"),
        ('DEFFN\'1"A";"B"', "3A 0B 01 00 00 00 00 E3 01 41 E3 01 42"),
        ("MAT A=(2)*B", "06 01 0A E0 00 D9 EB E8 02 D0 DF E0 01"),
        ("MAT A=INV(B),D", "06 01 0A E0 00 D9 ED EB E0 01 D0 DE 02"),
        ("MAT A=ZER(2)", "06 01 08 E0 00 D9 EF EB E8 02 D0"),
        ("MAT PRINT /0C,A;B,", "06 05 0A DC DE 0C DE E0 00 DD E0 01 DE"),
        ("$PACK (D=S$)A$ FROM B,C()", "06 0D 0A EB 01 D9 00 D0 01 CA 02 E0 03"),
        ("$UNPACK A$()<1,2>,N TO B", "06 0E 0D E0 00 D7 E8 01 DE E8 02 D4 DE 01 D1 02"),
        ("MAT CONVERT A() TO B$()", "06 07 05 E0 00 D1 E0 01"),
        (
            "MAT MOVE A$()(P,N),L$(I),V TO B$(J)",
            "06 09 11 E0 00 EB 01 DE 02 D0 DE 03 04 D0 DE 05 D1 06 07 D0",
        ),
        ("VERIFY F(A,B)", "83 04 00 00 DE 01"),
        ("VERIFY R/1C,(A,B)", "83 08 01 DC DE 1C DE 00 DE 01"),
        ("COPY F(A,B) TO R#1,(C)", "6D 0B 00 00 DE 01 D1 01 DB E8 01 DE 02"),
        ("MOVE F A$ TO R(2)", "7E 08 00 00 D1 01 EB E8 02 D0"),
        ("MOVE END T#1,=A", "7F 07 02 DB E8 01 DE D9 00"),
        ("$GIO 'HEX(01),A$", "40 05 D5 E2 01 01 00"),
        ("$GIO '(HEX(01),A$)", "40 05 D5 E2 01 01 00"),
        ("PLOT 2<,9,D>,<1,,U$>", "06 00 11 E8 02 D7 DE E8 09 DE E6 D4 DE D7 E8 01 DE DE 00 D4"),
        ("$OPEN ,A$(),B$()", "06 0F 06 DE E0 00 DE E0 01"),
        ('LABEL A$()2,,,"X"', "06 1E 0A E0 00 E8 02 DE DE DE E3 01 58"),
        ("$LET A$()=0", "06 22 04 E0 00 D9 E9"),
        ("$LET A$()=B$(1,)+A$()", "06 22 0B E0 00 D9 01 E8 01 DE D0 EA E0 00"),
        ("$COPY /14,A$(),X,Y", "06 1F 0A DC DE 14 DE E0 00 DE 01 DE 02"),
        ("DRAW A$(),X,Y", "06 15 06 E0 00 DE 01 DE 02"),
    ],
)
def test_a_statements_bytes(statement, code):
    data = stream(f"1234 {statement}")
    body = bytes.fromhex(code)
    assert data[decode_tables(data)[1] :] == b"\x12\x34" + bytes([len(body) + 1]) + body + b"\xfe"


def test_the_variable_tables_keep_names_and_sizes():
    assert stream("10 COM Z1:DIM K(9),B1$5")[:34] == bytes.fromhex(
        "0010 0008 0004  0000 0008 0000 0B00  0000 2D08 0900 1000  0C00AF10 05009F5F  00009ED0"
    )


def test_an_array_without_dim_has_ten_elements_a_side():
    declared = decode_tables(stream("10 A(1)=B%(1,2)"))[0]
    assert [each.dimensions for each in declared] == [(10,), (10, 10)]


def test_a_link_that_ends_in_three_is_an_array_that_is_only_used_whole():
    program = parse_source('10 DIM B(2,3):INIT("Z")Q$():PRINT LEN(Q$())').program
    usual, whole = bytes.fromhex("0D00 AF8F"), bytes.fromhex("0B00 AF8F")
    header, body, end = program_sectors(b"WHOLE   ", program)
    assert body.count(usual) == 1
    disk = Disk.blank()
    file = disk.create("WHOLE", [header, body.replace(usual, whole), end], "program")
    assert disk.load("WHOLE") == program
    assert check_disk(disk).faults == []
    assert start_from(disk, "WHOLE")[1].rows[0] == " 160"
    labels = [each.label for each in explain_disk(disk)[file.first + 1] if each.kind == "variable"]
    assert labels[:4] == ["Q$(10)", "B(2,3)", "01 is Q$()", "00 is B()"]


@pytest.mark.parametrize(("length", "second"), [(238, 250), (239, 254), (241, 254), (242, 254)])
def test_a_line_does_not_start_in_the_last_three_bytes_of_a_sector(length, second):
    data = stream(f"1 REM{'X' * length}\n2 END")
    assert [first for _, first, _ in split_lines(data, 6)] == [6, second]


@pytest.mark.parametrize(
    "statement",
    [
        "LIST 10",
        "LIST /0C",
        "LIST S /05,10",
        'LIST *"A"',
        "LIST %",
        "LIST V",
        "LIST $",
        "SELECT INPUT01",
        "REWIND",
        "PRINT AT(1,2),3",
        "A=" + "+".join("1" * 100),
    ],
    ids=lambda text: text[:20],
)
def test_no_bytes_are_invented(statement):
    program, disk = parse_source(f"10 {statement}").program, Disk.blank()
    assert disk.save("A", program).form == "text"
    assert disk.load("A") == program


def test_the_text_form_is_the_listing_and_no_line_crosses_a_sector():
    remark = "X" * 200
    text = f"10 RUN 20\n20 REM{remark}\n30 REM{remark}\n40 REM{remark}Я\n"
    disk = Disk.blank()
    assert disk.save("A", parse_source(text).program).sectors == 5
    assert [sector.rstrip(b"\0") for sector in disk.sectors(20, 24)] == [
        b"\x01A        ",
        b"\x02\x8010 RUN 20\x8520 REM" + remark.encode() + b"\x85",
        b"\x8f\x8030 REM" + remark.encode() + b"\x85",
        b"\x03\x8040 REM" + remark.encode() + b"\xf1\x85",
        b"\x1c\x00\x05",
    ]
    assert list_program(disk.load("A")) == text


def test_what_neither_form_can_hold_is_refused():
    with pytest.raises(DiskError, match="cannot hold line 20"):
        Disk.blank().save("A", parse_source('10 RUN 20\n20 PRINT "{85}"').program)


@pytest.mark.parametrize(
    ("code", "listed"),
    [
        ("5D 07 E3 01 23 00 D1 01 02", "UNPACK(#)A$TOB,C"),
        ("06 0D 0A EB 02 D9 00 D0 00 CA 01 DE 02", "$PACK (F=A$)A$FROMB,C"),
    ],
)
def test_what_the_first_release_wrote_for_a_list_still_reads(code, listed):
    variables = decode_tables(stream("10 A$=A$:B=C"))[0]
    assert list_statements(decode_statements(bytes.fromhex(code), variables)) == listed


def test_operands_that_the_first_release_took_unchecked_are_read_from_a_disk_but_not_a_source():
    text = "10 PRINT 1:PRINT 2:DRAW A$(),1:PRINT 3"
    with pytest.raises(SourceError, match='1:31: DRAW needs "," here'):
        parse_source(text)
    disk = Disk.blank()
    sectors = program_sectors(b"OLD     ", parse_source("10 END").program, translate=False)
    sectors[1] = padded(sectors[1][:2] + text.encode() + b"\x85")
    disk.create("OLD", sectors, "program")
    assert list_program(disk.load("OLD")) == f"{text}\n"
    machine = Machine(disk)
    machine.load("OLD")
    machine.run()
    assert Script(machine).start().rows[:2] == [" 1", " 2"]
    failure = Machine.restore(machine.snapshot()).failure
    assert str(failure) == "line 10: this emulator cannot run DRAW with these operands"
