"""STARTREK, flown by test captains. `Bridge` checks every report and gauge against the model."""

import random
from decimal import Decimal
from functools import partial
from itertools import product

import pytest

from tests.games import startrek_model as rules
from tests.games.startrek_bridge import ABOUT_A_DEVICE, ANOTHER, ORDER, WORDING, Bridge
from tests.games.startrek_model import GRID, bearing, path, steps_between
from tests.support.games import SILLY_ANSWERS, Game


def fight(bridge):
    ship = bridge.ship
    for target in ship.klingons:
        course = bearing(ship.sector, target)
        track = set(path(ship.sector, course, steps_between(ship.sector, target)))
        is_clear = not track & {*ship.suns, ship.base}
        if is_clear and ship.torpedoes and ship.works(rules.TUBES) and ship.energy > 2:
            return bridge.torpedo(course)
    if ship.works(rules.PHASERS) and ship.energy > 200:
        needed = 100 * sum(map(ship.distance, ship.klingons))
        return bridge.phasers(min(int(needed), ship.energy - 100))
    return fly(bridge, ship.sector, (4, 4) if ship.sector != (4, 4) else (1, 1), Decimal(".2"))


def fly(bridge, start, end, warp):
    """Head for a place, or sidestep if something is in the way."""
    ship = bridge.ship
    course = bearing(start, end)
    if not ship.works(rules.ENGINES):
        warp = Decimal(".2")
    obstacles = ship.suns | set(ship.klingons) | {ship.base}
    if obstacles & set(path(ship.sector, course, round(8 * warp))):
        free = [n for n in range(1, 9) if next(path(ship.sector, n, 1)) in set(GRID) - obstacles]
        course, warp = free[ship.energy % len(free)], Decimal(".1")
    bridge.move(course, warp)


def careful_order(bridge):
    """One order from a captain who knows only what the screen has shown."""
    ship = bridge.ship
    here = ship.quadrant
    total = ship.energy + ship.shields
    wanted = min(500, total // 2)
    is_low = total < 1200 or ship.torpedoes < 2
    around = {each: {q for q in GRID if steps_between(q, each) <= 1} for each in GRID}
    if ship.repair_time():
        return bridge.damage()
    if ship.works(rules.SHIELDS) and (ship.shields < wanted - 100 or ship.energy < min(80, wanted)):
        return bridge.shields(wanted)
    if ship.klingons:
        return fight(bridge)
    if ship.base and not ship.docked and (is_low or min(ship.devices) < 0):
        warp = Decimal(steps_between(ship.sector, ship.base) - 1) / 8
        return fly(bridge, ship.sector, ship.base, warp)
    if ship.works(rules.LONG_SENSOR) and around[here] - ship.charted:
        return bridge.long_scan()

    def worth(quadrant):
        known = quadrant in ship.charted
        refuel = known and is_low and quadrant in ship.bases
        return (
            50 * refuel + 7 * known * ship.hostile[quadrant] + len(around[quadrant] - ship.charted)
        )

    goal = max((each for each in GRID if each != here), key=worth)
    return fly(bridge, here, goal, steps_between(here, goal))


def reckless_order(bridge, chance):
    ship = bridge.ship
    course = Decimal(chance.randint(100, 900)) / 100
    target = chance.choice([*ship.klingons, ship.base, None])
    aimed = bearing(ship.sector, target) if target else course
    warp = chance.choice([".1", ".2", ".45", "1", "2.5", "8"][: 6 if ship.works(0) else 2])
    total = ship.energy + ship.shields
    orders = [
        lambda: bridge.move(aimed, warp),
        lambda: bridge.move(course, warp),
        lambda: bridge.torpedo(aimed),
        lambda: bridge.phasers(min(ship.energy, chance.choice([0, 20, 150, 900]))),
        lambda: bridge.shields(chance.choice([total // 4, total // 2, total])),
        lambda: bridge.damage(accept=chance.random() < 0.5),
        lambda: bridge.route(chance.choice([ship.quadrant, *GRID[::9], *GRID[3::7]])),
        *(bridge.short_scan, bridge.long_scan, bridge.chart, bridge.status, bridge.aim),
    ]
    chance.choices(orders, [4, 4, 3, 3, 2, 2, 1, 1, 1, 1, 1, 1])[0]()


def finish(bridge, order):
    for _ in range(500):
        if bridge.ship.outcome:
            return bridge.ship.outcome
        order(bridge)
    raise AssertionError("the mission does not end")


# The first quadrant of this seed has a base, and Klingons to break things.
SKIRMISH = 19707


def dock_under_fire():
    bridge = Bridge(SKIRMISH)
    ship = bridge.ship
    bridge.shields(1000)
    bridge.phasers(10)
    bridge.phasers(150)
    bridge.aim()
    bridge.move(bearing(ship.sector, ship.base), 1)
    assert ship.docked
    return bridge


def peaceful_start():
    bridge = Bridge(3)
    assert not bridge.ship.klingons
    assert not bridge.ship.base
    return bridge


def test_a_careful_captain_wins_many_missions():
    outcomes = [finish(Bridge(seed), careful_order) for seed in range(7)]
    assert outcomes.count("won") >= 4


def test_reckless_captains_meet_every_ordinary_event_and_lose_in_every_way():
    told = set()
    for seed in range(8):
        bridge = Bridge(seed)
        finish(bridge, partial(reckless_order, chance=random.Random(seed)))
        told |= bridge.told
    assert told >= {"destroyed", "late", "adrift"}
    tested_below = {"won", "rating", "resigned", "repaired", "covered", "to base"}
    assert {*WORDING, *ABOUT_A_DEVICE} - told <= tested_below


def test_the_rating_is_the_square_of_kills_a_day():
    bridge = Bridge(27607)
    finish(bridge, careful_order)
    assert "ВАШ РЕЙТИНГ: 1000" in bridge.game.rows
    assert "СБИТО 4 ИЗ 4. ДНЕЙ В ПОЛЕТЕ: 4.0" in bridge.game.rows


def test_a_base_repairs_and_covers_the_ship_until_it_is_torpedoed():
    bridge = dock_under_fire()
    ship = bridge.ship
    bridge.damage(accept=False)
    assert min(ship.devices) < 0
    bridge.damage()
    bridge.phasers(1)
    bridge.torpedo(bearing(ship.sector, ship.base))
    assert bridge.told >= {"to base", "repaired", "covered", "base lost"}
    assert ship.outcome == "destroyed"


def test_an_empty_ship_is_refilled_in_dock_and_adrift_elsewhere():
    bridge = dock_under_fire()
    bridge.damage()
    bridge.phasers(1)
    bridge.phasers(bridge.ship.energy)
    assert (bridge.ship.outcome, bridge.ship.energy) == (None, 3000)

    bridge = Bridge(SKIRMISH)
    bridge.phasers(3000)
    assert bridge.ship.outcome == "adrift"


def test_energy_in_the_shields_is_not_lost():
    bridge = peaceful_start()
    bridge.shields(3000)
    bridge.move(1, 1)
    bridge.torpedo(1)
    assert "no energy" in bridge.told
    assert not bridge.ship.outcome


def test_damaged_engines_give_at_most_warp_point_two():
    bridge = peaceful_start()
    at_the_console(bridge, "W(1)=-3")
    bridge.ship.devices[rules.ENGINES] = -3
    assert "НУЖНО ЧИСЛО ОТ .1 ДО .2" in bridge.game.answer(1, 3, ".3")
    bridge.game.answer("")
    bridge.move(3, ".2")


def test_a_report_too_long_for_the_screen_waits_to_be_read():
    bridge = Bridge(SKIRMISH)
    bridge.shields(1000)
    at_the_console(bridge, "FOR W=1 TO 8:W(W)=-.01:NEXT W")
    bridge.ship.devices = [Decimal("-.01")] * 8
    bridge.move(1, ".1")
    assert "read on" in bridge.told


def at_the_console(bridge, line):
    """Halt, type a line, continue, and have the screen drawn again."""
    script = bridge.game.script
    script.machine.halt()
    script.start()
    script.answer(line)
    script.machine.resume()
    script.start()
    bridge.game.answer(0, "")


def test_the_computers_courses_lead_to_their_targets():
    bridge = peaceful_start()
    for quadrant in GRID:
        bridge.route(quadrant)
    for start, end in product([(1, 1), (4, 5), (8, 2)], GRID):
        if steps := steps_between(start, end):
            *_, last = path(start, bearing(start, end), 8 * steps)
            assert last == tuple(a + 8 * (b - a) for a, b in zip(start, end, strict=True))


def test_a_torpedo_leaves_its_wake_on_the_map_until_the_next_scan():
    bridge = peaceful_start()
    bridge.torpedo(1)
    assert bridge.game.screen[6].startswith("5  . <*> O  O  O  O  O  O ")
    bridge.short_scan()
    assert bridge.game.screen[6].startswith("5  . <*> .  .  .  .  .  . ")


def test_orders_go_by_number_or_by_name():
    by_number, by_name = Game("STARTREK", SKIRMISH), Game("STARTREK", SKIRMISH)
    for number, name in enumerate(["NAV", "SRS", "LRS", "PHA", "TOR", "SHE", "DAM", "COM"], 1):
        assert by_name.answer("", f" {name.lower()}") == by_number.answer("", number)
    assert "СДАТЬ КОМАНДОВАНИЕ" in by_name.answer("", "XXX")


def test_a_decimal_comma_is_a_point():
    with_comma, with_point = Game("STARTREK", 3), Game("STARTREK", 3)
    assert with_comma.answer("", 1, "1,5", "0,4") == with_point.answer("", 1, "1.5", ".4")


@pytest.mark.parametrize("order", ["PHA", "SHE"])
def test_a_thousand_with_a_comma_is_not_taken_for_one(order):
    assert "НУЖНО ЧИСЛО ОТ 0 ДО 3000" in Game("STARTREK", SKIRMISH).answer("", order, "1,000")


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("Y", "N"), ("D", "Н"), ("Д", "НЕТ")])
def test_resigning_then_a_new_mission_then_goodbye(yes, no):
    bridge = peaceful_start()
    assert "ПРИКАЗ ОТМЕНЕН." in bridge.game.answer(9, no)
    bridge.move(3, 1)
    bridge.resign()
    bridge.begin(yes)
    bridge.chart()
    bridge.resign()
    assert bridge.game.answer(no) == "ДО СВИДАНИЯ, КАПИТАН!"
    assert bridge.game.over


@pytest.mark.parametrize(
    "lead", [[], [0], [1], [1, 1], [4], [5], [6], [8], [8, 4], [8, 4, 1]], ids=str
)
def test_a_silly_answer_is_refused_or_obeyed_and_enter_leads_back(lead):
    game = Game("STARTREK", SKIRMISH)
    game.answer("", 6, 2000)
    for answer in (*SILLY_ANSWERS, "99999E99"):
        game.answer(*lead, answer)
        if game.screen[22] != ORDER:
            game.answer("")
        assert game.screen[22] == ORDER, answer
        if lead == [6]:
            game.answer(6, 2000)


def test_a_silly_answer_is_neither_yes_nor_no():
    game = dock_under_fire().game
    for lead, question in [([7], "ЧИНИМ"), ([0, 9], "СДАТЬ КОМАНДОВАНИЕ"), ([1], ANOTHER)]:
        game.answer(*lead)
        for answer in SILLY_ANSWERS:
            game.answer(answer)
            assert game.screen[22].startswith(question), answer
