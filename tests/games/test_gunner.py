import random
import re
from itertools import islice, pairwise

import pytest

from iskra import Disk, Status
from tests.games.gunner_model import (
    GROUND_Y,
    GUN_X,
    LENS_REACH,
    LENS_X,
    LENS_Y,
    LENS_YARDS_PER_DOT,
    SHELLS,
    SKY_TOP,
    battles,
    nearest,
)
from tests.support.games import (
    NO_ANSWERS,
    PHONE_COLUMNS,
    SILLY_ANSWERS,
    YES_ANSWERS,
    Game,
    image_of,
)

AGAIN = "СЫГРАЕМ ЕЩЕ (1-ДА, 0-НЕТ)?"
FIRST_SHOT = "ВЫСТРЕЛ 1 ИЗ 5. УГОЛ?"
FLAG_TOP = 17


def begin(seed=0):
    return Game("GUNNER", seed), next(battles(seed))


def row(game, number):
    return " ".join(game.screen[number - 1].split())


def lit(game):
    picture = game.script.machine.picture
    return {
        (x, y) for x in range(picture.width) for y in range(picture.height) if picture.is_lit(x, y)
    }


def is_lit(game, x, y):
    return game.script.machine.picture.is_lit(x, y)


def in_the_sky(dots):
    return {(x, y) for x, y in dots if y <= SKY_TOP}


def won():
    game, battle = begin()
    game.answer(battle.elevations()[0])
    return game


def test_it_is_stored_translated():
    assert Disk(image_of("GUNNER")).find("GUNNER").form == "translated"


@pytest.mark.parametrize("seed", range(6))
def test_misses_get_the_models_reports_and_five_lose(seed):
    game, aim = Game("GUNNER", seed), random.Random(seed)
    for battle in islice(battles(seed), 2):
        assert row(game, 1) == f"АРТИЛЛЕРИСТ ДО ЦЕЛИ {battle.target} ПРЕДЕЛ {battle.reach}"
        misses = [each / 8 for each in range(8, 713) if abs(battle.miss(each / 8)) > 100]
        log = []
        for shot, elevation in enumerate(aim.sample(misses, SHELLS), 1):
            assert row(game, 23) == f"ВЫСТРЕЛ {shot} ИЗ 5. УГОЛ?"
            game.answer(elevation)
            log.append(f"{shot} УГОЛ {elevation:g} {battle.report(elevation)}")
            assert [row(game, number) for number in range(17, 22) if row(game, number)] == log
        flat, steep = (round(elevation, 2) for elevation in battle.elevations())
        assert row(game, 22) == f"ВЫ РАЗБИТЫ! НУЖЕН БЫЛ УГОЛ {flat:g} ИЛИ {steep:g}"
        assert battle.report(flat) == battle.report(steep) == "ПОПАДАНИЕ!"
        game.answer(1)


@pytest.mark.parametrize("steep", [False, True])
@pytest.mark.parametrize(
    ("miss", "report"),
    [(-101, "НЕДОЛЕТ 101"), (-100, "ПОПАДАНИЕ!"), (100, "ПОПАДАНИЕ!"), (101, "ПЕРЕЛЕТ 101")],
)
def test_a_burst_destroys_within_a_hundred_yards(steep, miss, report):
    game, battle = begin()
    game.answer(battle.elevations(miss)[steep])
    assert row(game, 17).endswith(report)
    assert (row(game, 23) == AGAIN) == (abs(miss) == 100)


def test_the_last_shell_can_win_and_a_loss_ends_the_run_of_wins():
    game = Game("GUNNER", 3)
    for battle, (misses, wins) in zip(battles(3), [(4, 1), (0, 2), (5, 0), (1, 1)], strict=False):
        game.answer(*[1] * misses)
        if wins:
            game.answer(battle.elevations()[1])
            assert row(game, 22) == f"ФОРТ РАЗРУШЕН! ПОБЕД ПОДРЯД: {wins}"
        game.answer(1)


@pytest.mark.parametrize("seed", range(12))
def test_the_scale_and_the_rule_of_three_are_enough_to_win(seed):
    game, _ = begin(seed)
    flag = next(x for x in range(60, 336) if is_lit(game, x, GROUND_Y + 14))
    fives = [x for x in range(336) if is_lit(game, x, GROUND_Y - 5)]
    marks = list(zip(fives, range(5, 50, 5), strict=True))
    shots = []
    while row(game, 23) != AGAIN:
        if len(shots) < 2:
            known = next(pair for pair in pairwise(marks) if pair[1][0] >= flag)
            (left, low), (right, high) = known
            elevation = round(low + (high - low) * (flag - left) / (right - left))
            if shots:
                elevation += -1 if shots[0][1] > 0 else 1
        else:
            (a, miss_a), (b, miss_b) = shots[-2:]
            elevation = round(b - miss_b * (b - a) / (miss_b - miss_a), 2)
        game.answer(elevation)
        if report := re.search(r"(НЕДО|ПЕРЕ)ЛЕТ (\d+)", row(game, 17 + len(shots))):
            shots.append((elevation, int(report[2]) * (1 if report[1] == "ПЕРЕ" else -1)))
    assert row(game, 22).startswith("ФОРТ РАЗРУШЕН!")


def test_the_scale_has_a_tick_where_each_degree_lands():
    game, battle = begin()
    ticks = {x for x in range(560) if is_lit(game, x, GROUND_Y - 3)}
    assert ticks == {battle.column(battle.flight(each)) for each in [*range(1, 39), 40, 45]}


@pytest.mark.parametrize("seed", range(3))
def test_the_last_flight_is_a_line_and_earlier_ones_stay_as_dots(seed):
    game, battle = begin(seed)
    scenery, paths = lit(game), []
    for elevation in (44, 58, 80, 3):
        game.answer(elevation)
        paths.append(battle.path(elevation))
        dots = lit(game)
        assert all(in_the_sky(path) <= dots for path in paths)
        if elevation == 44:
            for (left, a), (right, b) in pairwise(paths[0]):
                heights = range(min(a, b), max(a, b) + 1)
                assert all(any((x, y) in dots for y in heights) for x in range(left, right))
    # Between two dots of the first flight, near its summit, the line has gone.
    (left, y), (right, _) = paths[0][29:31]
    gap = {(x, y + dy) for x in range(left + 1, right) for dy in (-1, 0, 1)} - scenery
    assert gap
    assert not gap & dots


def test_a_flight_is_drawn_from_the_gun_onward_and_takes_seconds():
    game, battle = begin()
    machine, path = game.script.machine, set(battle.path(50)[5:]) - lit(game)
    machine.type("50\n")
    shown, in_flight = set(), []
    while machine.advance(100) is not Status.LINE:
        count = sum(machine.picture.is_lit(*dot) for dot in path)
        assert all(machine.picture.is_lit(*dot) for dot in sorted(path)[:count])
        shown.add(count)
        if 0 < count < len(path):
            in_flight.append(machine.steps)
    # With no clock given, a step is a tick of the timer.
    assert 1 < (in_flight[-1] - in_flight[0]) / 2000 < 3
    assert len(shown) > 20


@pytest.mark.parametrize("miss", [-LENS_REACH, -230, 150, LENS_REACH])
def test_the_binoculars_mark_a_near_miss_and_keep_it(miss):
    game, battle = begin()
    mark = (LENS_X + nearest(miss / LENS_YARDS_PER_DOT), LENS_Y + 10)
    assert not is_lit(game, *mark)
    for elevation in (battle.elevations(miss)[0], 1):
        game.answer(elevation)
        assert is_lit(game, *mark)


def test_a_hit_fells_the_fort_and_a_loss_the_gun():
    def standing(game):
        flag = (battle.column(battle.target) + 5, GROUND_Y + FLAG_TOP - 1)
        return is_lit(game, *flag), is_lit(game, GUN_X - 15, GROUND_Y + 2)

    game, battle = begin()
    assert standing(game) == (True, True)
    assert standing(won()) == (False, True)
    game.answer(*[1] * SHELLS)
    assert standing(game) == (True, False)


@pytest.mark.parametrize("seed", range(3))
def test_the_picture_keeps_to_a_phones_width_and_off_the_text(seed):
    game, battle = begin(seed)
    # The fullest picture: near misses, which have labels, then the fort's answer.
    near = [battle.elevations(miss)[1] for miss in (-LENS_REACH, LENS_REACH)]
    for elevation in (89, 45, *near, 70):
        game.answer(elevation)
        assert game.screen[1:16] == [""] * 15
        assert all(x < 7 * PHONE_COLUMNS and 88 <= y < 238 for x, y in lit(game))


@pytest.mark.parametrize("spelling", ["62.5", "62,5", " 62.50 ", "+62.5", "62.500000001"])
def test_an_elevation_may_be_spelled_in_several_ways(spelling):
    game, battle = begin()
    game.answer(spelling)
    assert row(game, 17) == f"1 УГОЛ 62.5 {battle.report(62.5)}"


def test_a_bad_elevation_is_explained_and_costs_no_shell():
    game, _ = begin()
    before = game.screen[:21], lit(game)
    for answer in [*SILLY_ANSWERS, "0", ".99", "89.01", "90", "4.5.6", "1E1", "45-", "+"]:
        if answer != "1.5":
            assert game.answer(answer) == f"НУЖЕН УГОЛ ОТ 1 ДО 89, НАПРИМЕР 62.5\n{FIRST_SHOT}"
    assert (game.screen[:21], lit(game)) == before


def test_a_silly_answer_to_the_offer_asks_again():
    game = won()
    for answer in SILLY_ANSWERS:
        assert game.answer(answer) == AGAIN


@pytest.mark.parametrize("yes", YES_ANSWERS)
def test_yes_starts_another_game(yes):
    assert won().answer(yes).endswith(FIRST_SHOT)


@pytest.mark.parametrize("no", NO_ANSWERS)
def test_no_ends_quietly_and_takes_the_picture_away(no):
    game = won()
    assert game.answer(no) == "ОТБОЙ. ДО СВИДАНИЯ!"
    assert game.over
    assert game.script.machine.view().picture is None
