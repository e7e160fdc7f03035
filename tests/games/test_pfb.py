import random
from functools import partial

import pytest

from tests.games.digits_model import deal, numbers, score, solve
from tests.support.games import SILLY_ANSWERS, Game
from tests.support.machine import draws

DEALS_029 = 1002
NEW_GAME, GIVE_UP = "{0}", "{1}"
AGAIN = "PLAY AGAIN (1-YES, 0-NO)?"
LENGTH, ZERO = "HOW MANY DIGITS (2-6)?", "ALLOW ZERO (1-YES, 0-NO)?"


def table(game):
    """The filled rows, each as its guess and its result."""
    return [" ".join(row.split()[1:]) for row in game.screen[5:21] if "." not in row]


def message(game):
    return game.screen[21]


def question(game):
    return game.screen[22]


def table_row(secret, guess):
    fermis, picos = score(secret, guess)
    return f"{guess} {' '.join(['FERMI'] * fermis + ['PICO'] * picos) or 'BAGELS'}"


def heard(game, guess):
    game.answer(guess)
    return table(game)[-1].count("FERMI"), table(game)[-1].count("PICO")


def game_with(length, lowest, seed=0):
    """A game with these settings, and its secret."""
    game, chance = Game("PFB", seed), draws(seed)
    deal(chance)
    game.answer(NEW_GAME, length, 1 - lowest)
    return game, deal(chance, length, lowest)


def test_it_starts_at_the_first_guess_with_three_digits_and_zero():
    game = Game("PFB")
    assert "3 DIFFERENT DIGITS, 0 TO 9" in game.screen[0]
    assert [row.split() for row in game.screen[5:21]] == [[str(n), "..."] for n in range(1, 17)]
    assert question(game) == "GUESS 1 OF 16?"


def test_weyers_example():
    game = Game("PFB", DEALS_029)
    game.answer("376", "9 1 4", "8-2-0", "0,9,2", "029")
    assert table(game) == [
        "376 BAGELS",
        "914 PICO",
        "820 FERMI PICO",
        "092 FERMI PICO PICO",
        "029 FERMI FERMI FERMI !!!",
    ]
    assert (message(game), question(game)) == ("YOU FOUND IT! THE SECRET WAS 029.", AGAIN)


@pytest.mark.parametrize("lowest", [0, 1])
@pytest.mark.parametrize("length", range(2, 7))
def test_sixteen_wrong_guesses_get_the_models_clues_and_lose(length, lowest):
    every = numbers(length, lowest)
    for seed in range(3):
        game, secret = game_with(length, lowest, seed)
        guesses = [guess for guess in random.Random(seed).sample(every, 17) if guess != secret][:16]
        game.answer(*guesses)
        assert table(game) == [table_row(secret, guess) for guess in guesses]
        assert message(game) == f"NO GUESSES LEFT. THE SECRET WAS {secret}."
        assert question(game) == AGAIN


@pytest.mark.parametrize(("length", "lowest"), [(2, 0), (2, 1), (3, 0), (4, 1), (5, 0), (6, 1)])
def test_a_player_who_sees_only_the_table_wins(length, lowest):
    game, secret = game_with(length, lowest, seed=length)
    assert solve(partial(heard, game), numbers(length, lowest))[-1] == secret
    assert table(game)[-1].endswith("!!!")
    assert message(game).startswith("YOU FOUND IT!")


def test_the_last_row_can_win():
    game = Game("PFB", DEALS_029)
    game.answer(*["376"] * 15, "029")
    assert message(game).startswith("YOU FOUND IT!")


def test_giving_up_shows_the_secret_however_many_games_are_played():
    game, chance = Game("PFB", 5), draws(5)
    for _ in range(100):
        game.answer(GIVE_UP)
        assert message(game) == f"YOU GAVE UP. THE SECRET WAS {deal(chance)}."
        game.answer(1)


def test_settings_last_through_another_game_and_empty_answers():
    game, _ = game_with(5, 1)
    for answers in ([GIVE_UP, 1], [NEW_GAME, "", ""]):
        game.answer("12345", *answers)
        assert "5 DIFFERENT DIGITS, 1 TO 9" in game.screen[0]
        assert (table(game), question(game)) == ([], "GUESS 1 OF 16?")


@pytest.mark.parametrize(
    ("guesses", "reason"),
    [
        (["", "123", "12345"], "A GUESS NEEDS EXACTLY 4 DIGITS."),
        (["12A4", "1.23", "{7}"], "DIGITS ONLY, PLEASE."),
        (["1123", "1231", "1233"], "NO DIGIT MAY BE REPEATED."),
        (["0123", "1230"], "THERE IS NO ZERO IN THIS GAME."),
    ],
)
def test_a_bad_guess_is_explained_and_takes_no_row(guesses, reason):
    game, _ = game_with(4, 1)
    for guess in guesses:
        game.answer(guess)
        assert (table(game), message(game), question(game)) == ([], reason, "GUESS 1 OF 16?")


@pytest.mark.parametrize(
    ("route", "asked"),
    [([], "GUESS 1 OF 16?"), ([GIVE_UP], AGAIN), ([NEW_GAME], LENGTH), ([NEW_GAME, 4], ZERO)],
)
def test_silly_answers_ask_again_and_leave_the_table_in_place(route, asked):
    game = Game("PFB")
    frame = game.screen[:21]
    game.answer(*route)
    for answer in [*SILLY_ANSWERS, "7"]:
        if answer.strip() or NEW_GAME not in route:  # there, an empty answer keeps the setting
            game.answer(answer)
            assert (game.screen[:21], question(game)) == (frame, asked)


@pytest.mark.parametrize(
    ("route", "asked"), [([GIVE_UP], AGAIN), ([NEW_GAME], LENGTH), ([NEW_GAME, 4], ZERO)]
)
def test_both_keys_are_safe_between_games(route, asked):
    game = Game("PFB")
    game.answer(*route, GIVE_UP)
    assert question(game) == asked
    game.answer(NEW_GAME)
    assert question(game) == LENGTH


@pytest.mark.parametrize("yes", ["1", "y", "yes", "D", "Д"])
def test_yes_starts_another_game(yes):
    game = Game("PFB")
    game.answer(GIVE_UP, yes)
    assert question(game) == "GUESS 1 OF 16?"


@pytest.mark.parametrize("no", ["0", "n", "no", "Н"])
def test_no_ends_quietly(no):
    game = Game("PFB")
    assert game.answer(GIVE_UP, no) == "THANKS FOR PLAYING. GOODBYE!"
    assert game.over
