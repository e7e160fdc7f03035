import random
import re
from decimal import ROUND_HALF_UP, Context

import pytest

from tests.support.games import NO_ANSWERS, SILLY_ANSWERS, YES_ANSWERS, Game
from tests.support.machine import draws

THIRTEEN_DIGITS = Context(prec=13, rounding=ROUND_HALF_UP)
AGAIN = "СЫГРАЕМ ЕЩЕ (1-ДА, 0-НЕТ)?"
SIDES = [1, 2, 3, 7, 8, 9, 10, 11, 15, 16, 100, 1023, 1024, 8000, 2**29 - 1, 10**9]
# By the sign of the burst's offset from the submarine: east, then north.
BEARINGS = {
    (0, 0): "",
    (0, 1): "СЕВЕРНЕЕ",
    (0, -1): "ЮЖНЕЕ",
    (1, 0): "ВОСТОЧНЕЕ",
    (-1, 0): "ЗАПАДНЕЕ",
    (1, 1): "СЕВЕРО-ВОСТОЧНЕЕ",
    (-1, 1): "СЕВЕРО-ЗАПАДНЕЕ",
    (1, -1): "ЮГО-ВОСТОЧНЕЕ",
    (-1, -1): "ЮГО-ЗАПАДНЕЕ",
}
DEPTHS = {1: "СЛИШКОМ ГЛУБОКО", 0: "ГЛУБИНА ВЕРНА", -1: "СЛИШКОМ МЕЛКО"}


def hide(chance, side):
    return [int(THIRTEEN_DIGITS.multiply(side, next(chance))) for _ in range(3)]


def signs(shot, submarine):
    return [(a > b) - (a < b) for a, b in zip(shot, submarine, strict=True)]


def sonar(shot, submarine):
    east, north, down = signs(shot, submarine)
    bearing = BEARINGS[east, north]
    return f"СОНАР: {bearing and f'{bearing} ЦЕЛИ, '}{DEPTHS[down]}"


def still_open(side, shots, submarine):
    """For each axis, the values that would have given every report so far."""
    return [
        [
            value
            for value in range(side)
            if all(signs([s[axis]], [value]) == signs([s[axis]], [submarine[axis]]) for s in shots)
        ]
        for axis in range(3)
    ]


def hunt(side, seed=0):
    game = Game("DEPTH", seed)
    game.answer(side)
    return game, hide(draws(seed), side)


def drop(game, shot):
    return game.answer(" ".join(map(str, shot)))


def question(game):
    return game.screen[22]


def marked(game, side, sign):
    """The map's (x, y) cells and the gauge's cells that hold a sign."""
    cells = min(side, 10)
    rows = [row.ljust(48) for row in game.screen[3 : 3 + cells]]
    return (
        {
            (x, y)
            for y, row in enumerate(rows[::-1])
            for x in range(cells)
            if row[4 + 3 * x] == sign
        },
        {z for z, row in enumerate(rows) if row[41] == sign},
    )


def halve(game, side):
    """Aim at the middle of what is left, knowing only what the sonar says."""
    low, high = [0] * 3, [side - 1] * 3
    while question(game) != AGAIN:
        shot = [(a + b) // 2 for a, b in zip(low, high, strict=True)]
        drop(game, shot)
        report = game.screen[16]
        for axis, (over, under) in enumerate(
            [("ВОСТОЧ", "ЗАПАД"), ("СЕВЕР", "ЮГО|ЮЖ"), ("ГЛУБОКО", "МЕЛКО")]
        ):
            if re.search(over, report):
                high[axis] = shot[axis] - 1
            elif re.search(under, report):
                low[axis] = shot[axis] + 1
            else:
                low[axis] = high[axis] = shot[axis]
    return shot


@pytest.mark.parametrize("side", SIDES)
def test_halving_always_wins(side):
    game, chance = Game("DEPTH", side), draws(side)
    for _ in range(2):
        game.answer(side)
        assert question(game) == f"БОМБА 1 ИЗ {side.bit_length()} (X Y Z)?"
        assert halve(game, side) == hide(chance, side)
        assert "ПОДЛОДКА ПОТОПЛЕНА" in game.text
        game.answer(1)


@pytest.mark.parametrize("side", [2, 3, 4, 5, 8, 10, 11, 37, 100])
def test_misses_get_the_models_reports_and_chart_and_lose(side):
    def cell(value):
        return value * min(side, 10) // side

    for seed in range(5):
        (game, submarine), aim, shots = hunt(side, seed), random.Random(seed), []
        while len(shots) < side.bit_length():
            if shots:
                xs, ys, zs = still_open(side, shots, submarine)
                ranges = re.findall(r"ОТ (\d+) ДО (\d+)", game.text)
                assert ranges == [(str(axis[0]), str(axis[-1])) for axis in (xs, ys, zs)]
                x, y, z = map(cell, shots[-1])
                assert marked(game, side, "*") == ({(x, y)}, {z})
                assert marked(game, side, "#") == (
                    {(cell(a), cell(b)) for a in xs for b in ys} - {(x, y)},
                    set(map(cell, zs)) - {z},
                )
            shot = submarine
            while shot == submarine:  # often right on an axis, to bring out every report
                shot = [aim.choice([value, aim.randrange(side)]) for value in submarine]
            drop(game, shot)
            shots.append(shot)
            assert game.screen[16] == sonar(shot, submarine)
        assert "БОМБЫ КОНЧИЛИСЬ" in game.text
        assert game.rows[-2:] == ["X {} Y {} Z {}".format(*submarine), AGAIN]
        x, y, z = map(cell, submarine)
        assert marked(game, side, "@") == ({(x, y)}, {z})


def test_the_last_charge_can_win():
    game, submarine = hunt(10)
    for _ in range(3):
        drop(game, [(submarine[0] + 1) % 10, 0, 0])
    assert "ИЗРАСХОДОВАНО БОМБ: 4 ИЗ 4" in drop(game, submarine)


@pytest.mark.parametrize("spelling", ["{} {} {}", "{},{},{}", "  {},  {} , {} ", "0{} 0{} 0{}"])
def test_spaces_or_commas_part_the_numbers(spelling):
    game, submarine = hunt(10)
    assert "ПРЯМОЕ ПОПАДАНИЕ" in game.answer(spelling.format(*submarine))


def test_a_bad_side_is_explained():
    game = Game("DEPTH")
    for answer in [*SILLY_ANSWERS, "0", "1000000001", "9" * 40]:
        assert game.answer(answer) == "НУЖНО ЦЕЛОЕ ЧИСЛО ОТ 1 ДО МИЛЛИАРДА.\nСТОРОНА КУБА?"


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        ([*SILLY_ANSWERS, "-1 2 3", "1 2 3.5", "1 2 3 4", "1 2 X"], "НУЖНЫ ТРИ ЦЕЛЫХ ЧИСЛА"),
        (["10 0 0", "0 10 0", "0 0 10", "0 0 " + "9" * 40], "ЭТО ВНЕ КУБА. ЧИСЛА - ОТ 0 ДО 9"),
    ],
)
def test_a_bad_order_is_explained_and_costs_no_charge(answers, reason):
    game, _ = hunt(10)
    chart = game.screen[:21]
    for answer in answers:
        assert reason in game.answer(answer)
        assert (game.screen[:21], question(game)) == (chart, "БОМБА 1 ИЗ 4 (X Y Z)?")


def won():
    game, submarine = hunt(1)
    drop(game, submarine)
    return game


def test_a_silly_answer_to_the_offer_asks_again():
    game = won()
    for answer in SILLY_ANSWERS:
        assert game.answer(answer) == AGAIN


@pytest.mark.parametrize("yes", YES_ANSWERS)
def test_yes_starts_another_game(yes):
    assert won().answer(yes).endswith("СТОРОНА КУБА?")


@pytest.mark.parametrize("no", NO_ANSWERS)
def test_no_ends_quietly(no):
    game = won()
    assert game.answer(no) == "ОТБОЙ ТРЕВОГИ. ДО СВИДАНИЯ!"
    assert game.over
