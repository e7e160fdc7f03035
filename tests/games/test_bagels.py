import random
from functools import partial

import pytest

from tests.games.digits_model import deal, numbers, score, solve
from tests.support.games import NO_ANSWERS, SILLY_ANSWERS, YES_ANSWERS, Game
from tests.support.machine import draws

DEALS_907 = 375
AGAIN = "СЫГРАЕМ ЕЩЕ (1-ДА, 0-НЕТ)?"


def clue(secret, guess):
    fermis, picos = score(secret, guess)
    return " ".join(["ПИКО"] * picos + ["ФЕРМИ"] * fermis) or "БАГЕЛЬ"


def heard(game, guess):
    game.answer(guess)
    return game.rows[0].count("ФЕРМИ"), game.rows[0].count("ПИКО")


def won():
    game = Game("BAGELS", DEALS_907)
    game.answer("907")
    return game


def test_it_shows_three_rules_and_asks_for_the_first_guess():
    game = Game("BAGELS")
    rules = [row.split(" - ")[0] for row in game.rows if " - " in row]
    assert rules == ["ФЕРМИ", "ПИКО", "БАГЕЛЬ"]
    assert game.rows[-1] == "ПОПЫТКА 1 ИЗ 12?"


@pytest.mark.parametrize("seed", range(20))
def test_twelve_wrong_guesses_get_the_models_clues_and_lose(seed):
    game, secret = Game("BAGELS", seed), deal(draws(seed))
    wrong = [number for number in numbers() if number != secret]
    for count, guess in enumerate(random.Random(seed).sample(wrong, 12), 1):
        assert game.rows[-1] == f"ПОПЫТКА {count} ИЗ 12?"
        game.answer(guess)
        assert game.rows[0] == clue(secret, guess)
    assert game.rows[-3:] == [
        f"ПОПЫТКИ КОНЧИЛИСЬ. БЫЛО ЗАГАДАНО: {'-'.join(secret)}",
        "ПОБЕД: 0 ПОРАЖЕНИЙ: 1",
        AGAIN,
    ]


def test_a_player_who_sees_only_the_clues_wins_game_after_game():
    game, chance = Game("BAGELS", 7), draws(7)
    for wins in range(1, 41):
        assert solve(partial(heard, game), numbers())[-1] == deal(chance)
        assert f"ПОБЕД: {wins} ПОРАЖЕНИЙ: 0" in game.rows
        game.answer(1)


def test_the_lowest_number_that_fits_finds_any_secret_within_nine_guesses():
    every = numbers()
    assert len(every) == 720
    assert max(len(solve(partial(score, secret), every)) for secret in every) == 9


def test_the_twelfth_guess_can_win_and_the_other_eleven_are_still_in_view():
    game = Game("BAGELS", DEALS_907)
    game.answer(*["123"] * 11)
    assert "ПОПЫТКА 1 ИЗ 12? 123" in game.screen
    assert "ВЫ УГАДАЛИ!" in game.answer("907")


@pytest.mark.parametrize("guess", ["907", "9 0 7", "9-0-7", "9,0,7", "  9 - 0 - 7 "])
def test_a_guess_may_be_spelt_several_ways(guess):
    assert "ВЫ УГАДАЛИ! БЫЛО ЗАГАДАНО: 9-0-7" in Game("BAGELS", DEALS_907).answer(guess)


@pytest.mark.parametrize(
    ("guesses", "reason"),
    [
        (["", "90", "9071", "---"], "РОВНО ТРИ ЦИФРЫ"),
        (["9O7", "9.7", "+97", "1E2", "9:7", "9/7"], "ТОЛЬКО ЦИФРЫ"),
        (["997", "979", "977", "000"], "НЕ ДОЛЖНЫ ПОВТОРЯТЬСЯ"),
        (SILLY_ANSWERS, "ЦИФРЫ"),
    ],
)
def test_a_bad_guess_is_explained_and_costs_nothing(guesses, reason):
    game = Game("BAGELS")
    game.answer("123")
    for guess in guesses:
        assert reason in game.answer(guess)
        assert game.rows[-1] == "ПОПЫТКА 2 ИЗ 12?"


def test_a_silly_answer_to_the_offer_asks_again():
    game = won()
    for answer in SILLY_ANSWERS:
        assert game.answer(answer) == AGAIN


@pytest.mark.parametrize("yes", YES_ANSWERS)
def test_yes_starts_another_game(yes):
    assert won().answer(yes).endswith("ПОПЫТКА 1 ИЗ 12?")


@pytest.mark.parametrize("no", NO_ANSWERS)
def test_no_ends_quietly(no):
    game = won()
    assert game.answer(no) == "СПАСИБО ЗА ИГРУ. ДО СВИДАНИЯ!"
    assert game.over
