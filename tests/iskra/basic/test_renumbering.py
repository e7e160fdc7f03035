"""New numbers, and nothing else."""

import re

import pytest
from hypothesis import given

from iskra import IskraError, SourceError, parse_source, renumber
from tests.support.generated import programs

UNTIDY = (
    '\ufeff  1 rem 1 И\u0306ОД 2:go to 3\r\n\r\n3\tON A GOSUB 1 , 0 7: PRINT "GOTO 3";3\r\n'
    "7 %3 ##\r\n2 IF V50=1 GOTO 7:PRINTUSING 7,1:RESTORE 3,2:KEYIN A$,1,2\x1a"
)
RENUMBERED = (
    '\ufeff  10 rem 1 И\u0306ОД 2:go to 30\r\n\r\n30\tON A GOSUB 10 , 40: PRINT "GOTO 3";3\r\n'
    "40 %3 ##\r\n20 IF V50=1 GOTO 40:PRINTUSING 40,1:RESTORE 3,20:KEYIN A$,10,20\x1a"
)


def renumbered(text, **options):
    return renumber(text.encode(), "a.bas", **options).data.decode()


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_only_the_numbers_change(codec):
    result = renumber(UNTIDY.encode(codec), "a.bas")
    assert (result.data, result.moved) == (RENUMBERED.encode(codec), {1: 10, 2: 20, 3: 30, 7: 40})


@pytest.mark.parametrize(
    ("codec", "end"), [("koi8-r", b"\x85"), ("cp1251", b"\r"), ("cp866", b"\n")]
)
def test_an_old_encoding_and_its_line_ends_stay(codec, end):
    text = '{0} PRINT "ПРИВЕТ, КАК ВАС ЗОВУТ"|{1} GOTO {0}|'
    old, new = (text.format(*n).encode(codec).replace(b"|", end) for n in ((1, 2), (100, 105)))
    assert renumber(old, "a.bas", 100, 5, codec).data == new


def test_a_range_goes_on_covering_the_same_lines():
    text = "5 LIST 6,8:LIST 7:SAVE A$0,9999:CLEAR P9,9\n7 RENUMBER 7,7,7\n"
    assert (
        renumbered(text)
        == "10 LIST 20,20:LIST 20:SAVE A$10,9999:CLEAR P21,20\n20 RENUMBER 20,7,7\n"
    )


def test_another_programs_lines_are_left_and_named():
    result = renumber(b'1 LOAD DC F"B"2,9,1\n2 REM', "a.bas")
    assert result.data == b'10 LOAD DC F"B"20,9,1\n20 REM'
    assert "a.bas:1: LOAD DC brings in lines" in result.notices[0]


def test_each_use_of_a_failed_lines_number_is_named():
    text = (
        '1 ON ERROR E$,L$ GOTO 3\n2 PRINT 1/0\n3 IF L$="0002" THEN 1\n'
        '4 IF E$="0002" OR "0001"<STR(L$,1,4) THEN 1\n5 IF L$=A$ THEN 1\n6 CONVERT L$ TO N\n'
    )
    has = "L$ has ON ERROR's line number"
    assert renumber(text.encode(), "a.bas").notices == (
        f'a.bas:3: {has}, and is compared with "0002"; change that to "0020"',
        f'a.bas:4: {has}, and is compared with "0001"; change that to "0010"',
        f"a.bas:5: {has}, and is compared here; check that the comparison still holds",
        f"a.bas:6: {has}; check what is done with it",
    )
    assert renumber(text.encode(), "a.bas", 1, 1).notices == ()


def test_a_jump_to_a_missing_line_never_gains_one():
    assert renumbered("1 GOTO 99") == "10 GOTO 99"
    with pytest.raises(SourceError, match=r"a\.bas:1:8: there is no line 20"):
        renumbered("1 GOTO 20\n2 REM")


@pytest.mark.parametrize("options", [{"start": 9995}, {"step": 0}, {"start": -1}])
def test_numbers_that_cannot_be_are_refused(options):
    with pytest.raises(IskraError, match=r"a\.bas: its 2 lines cannot be numbered"):
        renumbered("1 REM\n2 REM", **options)


@given(programs)
def test_any_program_changes_only_in_its_digits_and_keeps_its_jumps(text):
    try:
        new = renumbered(text, start=101, step=1)
    except SourceError:  # a line has grown too long
        return
    assert re.sub(r"\d", "", new) == re.sub(r"\d", "", text)
    assert len(parse_source(new).missing_jumps) == len(parse_source(text).missing_jumps)
