"""A fault names its place and its cause."""

import pytest

from iskra import SourceError, parse_source, read_source


def faults(text):
    with pytest.raises(SourceError) as raised:
        parse_source(text, "a.bas")
    return [str(fault) for fault in raised.value.faults]


@pytest.mark.parametrize(
    ("line", "column", "cause"),
    [
        ("10 РRINT 1", 4, '"Р" is a Cyrillic letter that looks like the Latin "P"'),
        ("10 GOTО 10", 7, 'looks like the Latin "O"'),
        ("10 PRINT ДА", 10, "Cyrillic text goes in quotes"),
        ('10 PRINT "ЁЖ"', 11, 'no character "Ё" (U+0401); use "Е"'),
        ('10 PRINT "A_B"', 12, 'no character "_"'),
        ("10 REM A|B", 9, 'no character "|"'),
        ("10 A=2×3", 7, 'no character "×" (U+00D7); use "*"'),
        ("10 REM NOTE: ТЕКСТ", 14, "a colon ends a remark"),
        ("10 IF A=1 THEN GOTO 10", 16, "leave out GOTO"),
        ("10 IF (A=1 OR B=2) AND C=1 THEN 10", 7, "takes no brackets"),
        ('10 IF POS(A$="X") THEN 10', 19, "a relation"),
        ("10 DATA 1,RED", 4, "needs quotes"),
        ("10 A=1 ' ONE", 8, "a remark starts with REM"),
        ("10 A=2*PI", 8, "write #PI"),
        ('10 PRINT "ABC', 10, "never closed"),
        ("10 IF A=1 THEN 10 ELSE 20", 19, "no ELSE"),
        ("10 IF A=1 THEN PRINT 2", 16, "only a line number can follow THEN"),
        ("10 A$=MID$(B$,1,2)", 7, "no MID$; write STR("),
        ("10 PRINT CHR$(7)", 10, "HEX("),
        ("10 SCORE=1", 4, "SCORE is not a name"),
        ("10 TOTAL=TOTAL+1", 4, "TOTAL is not a name"),
        ("10 MOVES=0", 4, "MOVES is not a name"),
        ("10 DOT=1", 4, "DOT is not a name"),
        ("10 PRINT NAME$", 10, "NAME$ is not a name"),
        ("10 FOR IX=1 TO 2", 8, "IX is not a name"),
        ("10 V100=1", 4, "V100 is not a name"),
        ("10 PRNT 5", 4, "no statement PRNT"),
        ("10 A$=B$+C$", 9, "cannot be joined"),
        ('10 INPUT "N";N', 10, "a comma, not a semicolon"),
        ("10 NEXT", 4, "NEXT takes exactly one variable"),
        ("10 CLS", 4, "HEX(03)"),
        ("10 A=RND", 6, "RND(1)"),
        ("10 A$=1", 7, "needs a string"),
        ("10 A=(1+2", 10, 'needs ")" here, but the line ends'),
        ("10 FOR I=1", 11, 'FOR needs "TO"'),
        ("10 IF A THEN 10", 9, "a relation"),
        ("10 A=12345678901234", 6, "at most 13 digits"),
        ("10 A=1E100", 6, "below 1E100"),
        ("10 A$=HEX(123)", 7, "pairs"),
        ("10 DIM A$254", 10, "from 1 to 253"),
        ("10 DIM A(N)", 9, "each a whole number"),
        ("10 GOTO 10000", 9, "from 0 to 9999"),
        ("10000 END", 1, "from 0 to 9999"),
        ("PRINT 1", 1, "must begin with its number"),
        ("10", 1, "line 10 is empty"),
        ("10 DIM A(3):A(1,2)=0", 8, "A() takes one subscript"),
        ("10 DIM A(3),A(4)", 8, "declared twice"),
        ("10 PLOT {E8}{01}:PRINT {E8}", 9, "never decoded"),
        ("10 A=" + "(" * 33 + "1" + ")" * 33, 39, "nests more than 32"),
        ("10 A=" + "-" * 200 + "1", 39, "nests more than 32"),
        ('10 PRINT "' + "A" * 250 + '"', 254, "the machine takes 253"),
        ("10 A=" + "1" * 5000, 254, "the machine takes 253"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_names_its_cause(line, column, cause):
    (fault,) = faults(line)
    assert fault.startswith(f"a.bas:1:{column}: ")
    assert cause in fault


def test_all_faults_come_at_once_in_the_files_order():
    found = faults('20 PRNT\n\n10 PRINT "A\n20 END\n30 END')
    assert [fault.split(": ")[0] for fault in found] == ["a.bas:1:4", "a.bas:3:10", "a.bas:4:1"]
    assert "line number 20 is used twice; first on line 1" in found[2]


def test_a_jump_to_a_missing_line_is_found_without_running():
    source = parse_source('10 ON A GOTO 10,99\n20 LOAD DC F"X"500,600', "a.bas")
    assert list(map(str, source.missing_jumps)) == ["a.bas:1:17: there is no line 99 to jump to"]


def test_the_203rd_variable_is_refused():
    names = [letter + digit for letter in "ABCDEFGHIJKLMNOPQRSTU" for digit in "0123456789"]
    lines = [f"{number} {name}=1" for number, name in enumerate(names)]
    assert len(parse_source("\n".join(lines[:202])).program.lines) == 202
    assert faults("\n".join(lines)) == [
        "a.bas:203:5: U2 is one variable too many; a program has 202"
    ]


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"", None, "a.bas:1:1: the file has no BASIC lines"),
        (b"10 REM\n" * 80_000, None, "over 512 KB"),
        (b"1\n" * 20_000, None, "at most 10,000 lines"),
        (b'10 REM\n20 PRINT "\xe1"', "utf-8", "a.bas:2:11: byte E1 is not utf-8"),
        ('10 PRINT "ПРИВЕТ'.encode() + b'\xd0"', None, "a.bas:1:17: byte D0 is not UTF-8"),
        (b"10 END", "klingon", "klingon is not a text encoding"),
        (b"10 END", "rot13", "rot13 is not a text encoding"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_read_says_why(data, encoding, cause):
    with pytest.raises(SourceError, match=cause):
        read_source(data, "a.bas", encoding)
