"""Blocks that `iskra` records pass a build as they are."""

import json

import pytest

from iskra import Disk, Row, Unrepeatable, parse_source, record_playthrough
from tests.support.sites import GUESS

AWKWARD = """\
10 DIM K$1:PRINT "> 1":PRINT "= 2":PRINT HEX(606060);HEX(7E7E7E)
20 LINPUT A$:PRINT "<!-- diskpack: source -->":PRINT "=":PRINT ">";A$;RND(1)
30 N=N+1:IF N<4 THEN 20
40 KEYIN K$,60,60
50 GOTO 40
60 PRINT VAL(K$):IF K$<>"Q" THEN 40
70 STOP "WAIT":INPUT B:PRINT "LAST"
"""


def record(source, answers=(), seed=0, **live):
    return record_playthrough(Disk.blank(), parse_source(source).program, seed, answers, **live)


def test_a_block_has_the_seed_the_answers_and_a_few_rows():
    assert record(GUESS, ["3", "7"], 5) == (
        "```playthrough seed=5\n= УГАДАЙТЕ ЧИСЛО\n= ЧИСЛО?\n"
        "> 3\n= НЕТ, НЕ 3\n= ЧИСЛО?\n> 7\n= ВЕРНО\n= END PROGRAM\n```\n"
    )


def test_the_rows_are_those_that_tell_one_turn_from_another():
    source = '10 INPUT A:PRINT "---":PRINT "MENU":PRINT A:PRINT "X":PRINT "Y":PRINT "Z":GOTO 10'
    assert "> 1\n= MENU\n= 1\n= Z\n> 2\n" in record(source, "12")


def test_awkward_answers_and_rows_pass_a_build(site):
    lines = ["", "  и\u0306\t", "```\u2028> x", "{40}"]
    keys = [" ", "", "{3}", "{LEFT}", "~", "ab", "q", "continue", "1"]
    site.pack("demo", {"GUESS": AWKWARD})
    site.game(block := record(AWKWARD, lines + keys, 9))
    figure = site.build().page().select_one(".diskpack-playthrough")
    assert json.loads(figure["data-answers"]) == [
        *("", "  Й{SPACE}", "> X", "40", "{SPACE}", "", "{3}", "{LEFT}", "{}", "AB", "Q"),
        *("CONTINUE", "1"),
    ]
    assert "> {SPACE}\n= 32\n>\n= 133\n> {3}\n= 3\n> {LEFT}\n= 172\n" in block
    assert block.endswith("= LAST\n```\n")


def test_the_disk_is_not_changed():
    disk = Disk.blank()
    disk.save("A", parse_source('10 SAVE DC F"B"').program)
    record_playthrough(disk, "A", 0, [])
    assert [file.name for file in disk.files] == ["A"]


@pytest.mark.parametrize(
    ("source", "answers", "live", "cause"),
    [
        ("10 INPUT A:PRINT 1/A", "0", {}, "cannot hold a failure: line 10"),
        ("10 STOP:PRINT 1", ["RUN"], {}, 'over before the answer "RUN"'),
        ("10 GOTO 10", "", {}, "2,000,000 steps"),
        ("10 INPUT A:GOTO 10", "1" * 1001, {}, "1,000 answers"),
        ("10 INPUT A", ["1\n2"], {}, "more than one line"),
        ("10 END", "", {"seed": -1}, "seed is from 0"),
        ("10 INPUT $A:PRINT A", "", {"transcript": [Row(" 5")]}, '"5".*no real clock'),
        ("10 KEYIN K$,20,20:N=N+1:GOTO 10\n20 PRINT N", "A", {"transcript": [Row(" 7")]}, "hand"),
        ("10 PRINT 1", "", {"transcript": [Row(" 1"), Row(" 2")]}, '"2".*no halt, edit'),
        ("10 PLOT <9,9,D>", "", {"picture": b"\1"}, "another picture"),
    ],
)
def test_a_run_that_cannot_be_repeated_is_refused(source, answers, live, cause):
    with pytest.raises(Unrepeatable, match=cause):
        record(source, answers, **live)


@pytest.mark.parametrize("rows", [[" 1"], [" 1", " 2", ":"], [" 1", " 2", ":LIST", "10 PRINT"]])
def test_a_live_run_may_be_left_early_or_go_on_to_the_prompt(rows):
    assert "= 2" in record("10 PRINT 1:PRINT 2", transcript=map(Row, rows))
