import itertools
import json

import pytest

from diskpack.common import limits
from diskpack.site.playthroughs import record
from tests.support.sites import GUESS, GUESS_GLOSS, words

KEYS = '10 DIM K$1\n20 PRINT "PRESS"\n30 KEYIN K$,50,50\n40 GOTO 30\n50 PRINT "GOT";VAL(K$)\n'


def play(site, body, options="", source=None, **front_matter):
    if source:
        site.pack("demo", {"GUESS": source})
    site.game(f"```playthrough {options}\n{body}\n```\n", **front_matter)
    return site


def rows(figure):
    return [words(row) for row in figure.select(".diskpack-transcript > div")]


def test_the_page_has_the_real_transcript_in_both_languages(site):
    site.pack("demo", {"GUESS": GUESS}, {"GUESS": GUESS_GLOSS})
    play(site, "УГАДАЙТЕ\nЧИСЛО\n> 3\n= НЕТ, НЕ   3\n\n>7\nВЕР\nНО", 'seed=5 title="A win"')
    figure = site.build().page().select_one(".diskpack-playthrough")
    assert rows(figure)[:5] == [
        "УГАДАЙТЕ ЧИСЛО Guess the number",
        "ЧИСЛО? 3 Number?",
        "НЕТ, НЕ 3 No, not 3",
        "ЧИСЛО? 7 Number?",
        "ВЕРНО Right",
    ]
    assert [typed.text for typed in figure.select(".diskpack-typed")] == ["3", "7"]
    assert (figure["data-seed"], json.loads(figure["data-answers"])) == ("5", ["3", "7"])
    assert words(figure.figcaption) == "A win seed 5, 2 answers"
    assert not figure.select("details")


def test_a_mismatch_shows_the_place_the_text_and_the_screen(site):
    assert play(site, "> 3\nВЕРНО").failure() == (
        'docs/guess.md:7:1: playthrough: expected "ВЕРНО" after the answer "3". The screen was:\n'
        "    | УГАДАЙТЕ ЧИСЛО\n    | ЧИСЛО? 3\n    | НЕТ,   НЕ 3\n    | ЧИСЛО?"
    )


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("> 3\nУГАДАЙТЕ", 'expected "УГАДАЙТЕ" after'),
        ("ВЕРНО\n> 7", 'expected "ВЕРНО" at the start'),
        ("> 007\n007", 'expected "007"'),
        ("> 3\n3\nНЕТ", 'expected "НЕТ"'),
        ("> 3\nНЕТ\nНЕТ", '8:1: playthrough: expected "НЕТ"'),
        ("> 3\n= НЕТ", 'expected a row of only "НЕТ"'),
        ("> 7\n> 8", "7:1: playthrough: the program ended before this answer"),
    ],
    ids=["earlier", "later", "echo", "order", "twice", "part of a row", "answer left over"],
)
def test_text_counts_only_in_its_turn(site, body, message):
    assert message in play(site, body).failure()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("10 INPUT A\n20 GOTO 20\n", '6:1: playthrough: after the answer "0", '),
        ('10 INPUT A\n20 PRINT "A":GOTO 20\n', '6:1: playthrough: after the answer "0", '),
        ("10 INPUT A\n20 PRINT 1/A\n", "the program failed in line 20"),
    ],
)
def test_a_program_that_never_asks_again_fails(site, source, message):
    assert message in play(site, "> 0", source=source).failure()


def test_the_seed_decides_chance(site):
    site.pack("demo", {"GUESS": "10 PRINT RND(1)\n"})
    site.game("".join(f"```playthrough {seed}\n```\n" for seed in ("", "seed=0", "seed=1")))
    default, zero, one = map(rows, site.build().page().select(".diskpack-playthrough"))
    assert default == zero != one


def test_a_key_without_echo_shows_its_label(site):
    play(site, "> {1}\nGOT 1", source=KEYS, keys={1: "Give up"})
    assert rows(site.build().page())[:3] == ["PRESS", "Give up", "GOT 1"]


def test_a_long_transcript_folds_all_but_its_ending(site):
    figure = play(site, "> 3\n" * 20 + "> 7").build().page().select_one(".diskpack-playthrough")
    assert len(figure.select(".diskpack-typed")) == 21
    assert "НЕТ" in figure.details.text
    assert "ВЕРНО" in figure.select(".diskpack-transcript")[-1].text
    assert "ВЕРНО" not in figure.details.text


def test_show_screen_gives_the_last_screen(site):
    play(site, "", "show=screen", '10 PRINT "GONE":PRINT HEX(03);AT(2,3);"HERE"\n')
    still = site.build().page().select_one(".diskpack-still > div").text
    assert still.startswith("\n  HERE")
    assert "GONE" not in still


def test_a_program_can_load_another_from_the_pack(site):
    site.pack("demo", {"GUESS": '10 LOAD DC F"HELLO"\n', "HELLO": '10 PRINT "HELLO"\n'})
    assert rows(play(site, "HELLO").build().page()) == ["HELLO"]


@pytest.mark.parametrize(
    ("options", "body", "message"),
    [
        ("sead=1", "", "unknown playthrough option 'sead'. Did you mean 'seed'?"),
        ("seed=-1", "", "the seed must be a whole number"),
        ("seed 1", "", "write the option as seed=VALUE"),
        ('title="A', "", "unclosed quote"),
        ("show=scren", "", "Did you mean 'screen'?"),
        ("", "> 1\n" * (limits.PLAYTHROUGH_ANSWERS + 1), "at most 1,000 answers"),
        ("", "A\n" * limits.PLAYTHROUGH_LINES, "at most 5,000 lines"),
    ],
    ids=lambda value: value[:12],
)
def test_a_wrong_block_is_explained(site, options, body, message):
    failure = play(site, body, options).failure()
    assert failure.startswith("docs/guess.md:5:1: ")
    assert message in failure


def test_a_flood_of_rows_is_refused(site):
    play(site, "> 1\n" * 30, source="10 INPUT A:FOR I=1 TO 1000:PRINT I:NEXT I:GOTO 10\n")
    assert "over the limit of 20,000 rows" in site.failure()


def test_a_run_of_many_slow_turns_is_refused(site):
    play(site, "> 1\n" * 900, source="10 INPUT A:FOR I=1 TO 1000000:NEXT I:GOTO 10\n")
    assert "over the limit of 5,000,000 steps" in site.failure()


def test_a_run_of_few_but_costly_steps_is_refused(site, monkeypatch):
    monkeypatch.setattr(record, "process_time", itertools.count().__next__)
    failure = play(site, "> 1\n" * 30).failure()
    assert "10:1: playthrough: " in failure
    assert "over the limit of 5 seconds" in failure


def test_a_misspelt_block_is_not_passed_over(site):
    site.game("```playthough\n> 1\n```")
    assert "5:1: 'playthough' is never played" in site.failure()


def test_an_unclosed_block_is_not_passed_over(site):
    site.game("```playthrough\n> 1\n")
    assert "no closing fence" in site.failure()
