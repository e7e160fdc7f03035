"""WUMPUS against a model of its rules."""

import random
import re
from itertools import pairwise

import pytest

from tests.games.wumpus_model import DRAUGHT, EDGES, ENDINGS, ROOMS, SMELL, TUNNELS, WINGS, Cave
from tests.support.games import SILLY_ANSWERS, Game
from tests.support.machine import draws

MOVE, AIM = "КУДА ИДТИ (0-СТРЕЛЯТЬ)?", "ПУТЬ СТРЕЛЫ?"
AGAIN, SAME = "ЕЩЕ ОДНА ОХОТА (1-ДА, 0-НЕТ)?", "В ТОЙ ЖЕ ПЕЩЕРЕ (1-ДА, 0-НЕТ)?"
NOTES = {SMELL: "ЗАПАХ", DRAUGHT: "СКВОЗНЯК", WINGS: "ШОРОХ"}


def enter(seed):
    game = Game("WUMPUS", seed)
    game.answer("")
    return game, Cave(draws(seed))


def spaced(rooms):
    return " ".join(map(str, rooms))


def compare(game, cave, told):
    """Hold the whole screen against the model."""
    _title, *rows = filter(None, game.rows)
    assert rows[: len(told)] == told
    rows = rows[len(told) :]
    if cave.ending:
        assert {text for text in ENDINGS.values() if text in game.text} == {ENDINGS[cave.ending]}
        assert rows[-1] == AGAIN
        return

    def marked(mark):
        return {int(room) for room in re.findall(rf"\{mark}(\d+)", "".join(rows[:5]))}

    assert marked("[") == {cave.you}
    assert marked("(") == cave.visited - {cave.you}
    assert marked("*") == cave.bats_met
    notes = [
        f"{NOTES[sign]} БЫЛ В ЗАЛАХ: {spaced(sorted(rooms - {cave.you}))}"
        for sign, rooms in cave.noticed.items()
        if rooms - {cave.you}
    ]
    here = f"ВЫ В ЗАЛЕ {cave.you} ХОДЫ: {spaced(TUNNELS[cave.you])} СТРЕЛ: {cave.arrows}"
    assert rows[5:] == [*notes, here, *cave.signs(), MOVE]


def hunt(game, cave, choose):
    """Play the program and the model together. `choose` gives a room, or an arrow's path."""
    compare(game, cave, ["ВЫ СПУСТИЛИСЬ В ПЕЩЕРУ."])
    while not cave.ending:
        choice = choose(cave)
        if isinstance(choice, list):
            game.answer(0, spaced(choice))
            compare(game, cave, cave.shoot(choice))
        else:
            game.answer(choice)
            compare(game, cave, cave.walk(choice))
    return cave.ending


def reckless(seed):
    whim = random.Random(seed)
    eagerness = whim.choice([0.05, 0.3, 0.9])

    def choose(cave):
        if whim.random() > eagerness:
            return whim.choice(TUNNELS[cave.you])
        path = [None, cave.you]
        for _ in range(whim.randint(1, 5)):
            rooms = TUNNELS[path[-1]] if whim.random() < 0.8 else ROOMS
            path.append(whim.choice([room for room in rooms if room != path[-2]]))
        return path[2:]

    return choose


def sniper(cave):
    """Knows where the Wumpus is. No two rooms are more than five tunnels apart."""
    paths = [[cave.you]]
    while paths[0][-1] != cave.wumpus:
        path = paths.pop(0)
        paths += [[*path, room] for room in TUNNELS[path[-1]] if room not in path]
    return paths[0][1:]


def test_reckless_hunters_meet_every_ending_in_old_caves_and_new():
    endings = set()
    for seed in range(50):
        game, cave = enter(seed)
        choose = reckless(seed)
        for same in (1, 0, 1):
            endings.add(hunt(game, cave, choose))
            game.answer(1, same)
            (cave.restart if same else cave.dig)()
    assert endings == set(ENDINGS)


@pytest.mark.parametrize("seed", range(10))
def test_one_true_arrow_wins(seed):
    game, cave = enter(seed)
    assert hunt(game, cave, sniper) == "won"
    assert "ОСТАЛОСЬ СТРЕЛ: 4" in game.text


def test_the_last_arrow_can_win():
    game, cave = enter(0)

    def choose(cave):
        harmless = next(room for room in TUNNELS[cave.you] if room != cave.wumpus)
        return sniper(cave) if cave.arrows == 1 else [harmless]

    assert hunt(game, cave, choose) == "won"
    assert "ОСТАЛОСЬ СТРЕЛ: 0" in game.text


def test_the_map_draws_exactly_the_thirty_tunnels():
    game, _ = enter(0)
    top = next(number for number, row in enumerate(game.screen) if "<-" in row)
    picture = game.screen[top : top + 5]
    rings = [{m.end() - 1: int(m[0]) for m in re.finditer(r"\d+", row)} for row in picture[::2]]
    drawn = [edge for ring in rings for edge in pairwise([*ring.values(), ring[min(ring)]])]
    for (above, below), row in zip(pairwise(rings), picture[1::2], strict=True):
        drawn += [(above[m.start()], below[m.start()]) for m in re.finditer("!", row)]
    assert sorted(tuple(sorted(edge)) for edge in drawn) == sorted(EDGES)


@pytest.mark.parametrize("separator", [" ", ",", ", ", "-"])
def test_ways_to_write_a_path(separator):
    game, cave = enter(0)
    path = [10, 11, 12, 13, 14]
    game.answer(0, separator.join(map(str, path)))
    compare(game, cave, cave.shoot(path))


def test_a_bad_path_is_explained_and_costs_no_arrow():
    game, cave = enter(0)
    near = TUNNELS[cave.you][0]
    game.answer(0)
    for path, reason in {
        "1 2 1": "НЕ ПОВЕРНЕТ НАЗАД",
        f"{near} {cave.you}": "НЕ ПОВЕРНЕТ НАЗАД",
        "1 21": "ОТ 1 ДО 20",
        "0 1": "ОТ 1 ДО 20",
        "10 11 12 13 14 15": "ДО ПЯТИ ЗАЛОВ",
    }.items():
        assert reason in game.answer(path)
        assert game.rows[-1] == AIM
    assert game.answer(0) == MOVE
    game.answer(near)
    compare(game, cave, cave.walk(near))


@pytest.mark.parametrize("answer", SILLY_ANSWERS)
def test_a_silly_answer_at_every_question(answer):
    game, cave = Game("WUMPUS"), Cave(draws(0))
    game.answer(answer)
    compare(game, cave, ["ВЫ СПУСТИЛИСЬ В ПЕЩЕРУ."])
    assert game.answer(answer).endswith(f"ТОЛЬКО В ЗАЛЫ: {spaced(TUNNELS[cave.you])}\n{MOVE}")
    game.answer(0)
    if answer != "1 2":  # a fair path for an arrow
        assert game.answer(answer).endswith(AIM)
    assert "ОСТАЛОСЬ СТРЕЛ: 4" in game.answer(spaced(sniper(cave)))
    assert game.answer(answer) == AGAIN
    assert game.answer(1, answer) == SAME


def test_a_room_with_no_tunnel_to_it_is_refused():
    game, cave = enter(0)
    for room in set(range(1, 22)) - set(TUNNELS[cave.you]):
        assert game.answer(room).startswith("ОТСЮДА ХОДЫ ТОЛЬКО В ЗАЛЫ")


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("y", "n"), ("D", "Н"), ("Д", "НЕТ")])
def test_another_hunt_is_offered(yes, no):
    game, cave = enter(0)
    first, shot = game.screen, spaced(sniper(cave))
    game.answer(0, shot, yes, yes)
    assert game.screen == first
    assert game.answer(0, shot, no) == "ДО СЛЕДУЮЩЕЙ ОХОТЫ!"
    assert game.over
