"""LUNAR against a model of Storer's rules, in floating point."""

import random
import re
from dataclasses import dataclass, replace
from math import sqrt

import pytest

from tests.support.games import SILLY_ANSWERS, Game

G, Z, DRY_MASS = 0.001, 1.8, 16_500
VERDICTS = {
    1: "БЕЗУПРЕЧНО",
    10: "ХОРОШАЯ ПОСАДКА",
    22: "ЖЕСТКАЯ ПОСАДКА",
    40: "КОРАБЛЬ ПОВРЕЖДЕН",
    60: "КИСЛОРОДА ОСТАЛОСЬ НА 5 ЧАСОВ",
    float("inf"): "НИКТО НЕ ВЫЖИЛ",
}
REFUSAL = "НУЖЕН 0 ИЛИ ЧИСЛО ОТ 8 ДО 200"
AGAIN = "ЕЩЕ ОДИН ПОЛЕТ (1-ДА, 0-НЕТ)?"
FREE_FALL = [0] * 12


@dataclass(frozen=True)
class Craft:
    time: float = 0
    height: float = 120
    speed: float = 1
    fuel: float = 16_000
    down: bool = False

    @property
    def mph(self):
        return 3600 * self.speed

    def after(self, rate, t):
        q = rate * t / (DRY_MASS + self.fuel)
        braked = Z * sum(q**n / n for n in range(1, 6))
        lifted = Z * t * sum(q**n / (n * (n + 1)) for n in range(1, 6))
        height = self.height - self.speed * t - G * t * t / 2 + lifted
        return Craft(self.time + t, height, self.speed + G * t - braked, self.fuel - rate * t)

    def turn(self, rate):
        length = min(10, self.fuel / rate) if rate else 10
        end = self.after(rate, length)
        # Unlike the program, the model looks for the ground by creeping up on it.
        if end.height <= 0 or end.speed < 0 < self.speed:
            t = 0
            for step in (length / 10**n for n in range(2, 9)):
                while t + step <= length * (1 + 1e-12) and self.after(rate, t + step).height > 0:
                    t += step
            if t < length - 1e-6:
                return replace(self.after(rate, t), down=True)
        if end.fuel > 1e-6:
            return end
        impact = sqrt(end.speed**2 + 2 * G * end.height)
        return Craft(end.time + (impact - end.speed) / G, 0, impact, 0, down=True)


def pilot(mph):
    """Coasts for 70 seconds, then each turn picks the steady rate that lands at this speed."""

    def too_fast(craft, rate):
        while not craft.down and craft.speed > 0:
            craft = craft.turn(rate)
        return craft.down and craft.fuel > 0 and craft.mph > mph

    def choose(craft):
        if craft.time < 70:
            return 0
        low, high = 8, 200
        for _ in range(22):
            middle = (low + high) / 2
            low, high = (middle, high) if too_fast(craft, middle) else (low, middle)
        return int(low * 10_000) / 10_000

    return choose


def figure(game, label):
    return float(re.search(rf"{label} ([\d.]+)", game.text)[1])


def fly(game, choose):
    """Fly the program and the model together, comparing every figure. Gives the landed craft."""
    craft = Craft()
    while not craft.down:
        row = re.match(r"(\d+) (\d+) (\d+) (-? ?[\d.]+) (\d+) !", game.rows[-1])
        time, miles, feet, mph, fuel = (float(each.replace(" ", "")) for each in row.groups())
        assert time == craft.time
        assert feet < 5280
        assert miles * 5280 + feet == pytest.approx(craft.height * 5280, abs=0.501)
        assert mph == pytest.approx(craft.mph, abs=0.0051)
        assert fuel == pytest.approx(craft.fuel, abs=0.501)
        assert any(row.startswith("ВРЕМЯ") for row in game.screen), "the heading has scrolled away"
        rate = choose(craft)
        game.answer(rate)
        craft = craft.turn(rate)
    assert figure(game, "КАСАНИЕ, СЕКУНДА") == pytest.approx(craft.time, abs=0.006)
    assert figure(game, "МИЛЬ В ЧАС") == pytest.approx(craft.mph, abs=0.006)
    assert figure(game, "ТОПЛИВА, ФУНТОВ") == pytest.approx(craft.fuel, abs=0.01)
    assert ("ТОПЛИВО КОНЧИЛОСЬ" in game.text) == (craft.fuel == 0)
    verdict = next(text for limit, text in VERDICTS.items() if craft.mph < limit)
    assert [text for text in VERDICTS.values() if text in game.text] == [verdict]
    if craft.mph >= 60:
        assert figure(game, "КРАТЕРА, ФУТОВ:") == pytest.approx(0.2778 * craft.mph, abs=0.501)
    assert game.rows[-1] == AGAIN
    return craft


def test_storers_check_of_a_burn():
    assert Game("LUNAR").answer(*[0] * 7, 170).startswith("80 37 1474 3539.86 14300")


def test_storers_check_of_a_free_fall():
    text = Game("LUNAR").answer(*FREE_FALL)
    assert "КАСАНИЕ, СЕКУНДА 113.55\nСКОРОСТЬ, МИЛЬ В ЧАС 4008.79" in text


@pytest.mark.parametrize("seed", range(40))
def test_any_flight_follows_the_model(seed):
    chance = random.Random(seed)
    coast, least = chance.choice([0, 50, 60, 70]), chance.choice([8, 100, 180])

    def choose(craft):
        return 0 if craft.time < coast else round(chance.uniform(least, 200), seed % 3)

    fly(Game("LUNAR"), choose)


@pytest.mark.parametrize("mph", [0.8, 1.2, 9.9, 10.1, 21.9, 22.1, 39.9, 40.1, 59.9, 60.1])
def test_a_pilot_earns_the_verdict_on_each_side_of_each_limit(mph):
    assert fly(Game("LUNAR"), pilot(mph)).mph == pytest.approx(mph, abs=0.19 if mph < 2 else 0.05)


def test_contact_counts_though_the_craft_would_rise_again_within_the_step():
    rates = [0] * 7 + [164.3] + [200] * 7
    before = Craft()
    for rate in rates[:-1]:
        before = before.turn(rate)
    assert before.after(200, min(10, before.fuel / 200)).height > 0
    assert fly(Game("LUNAR"), lambda craft: rates[int(craft.time) // 10]).time < 150


def test_a_long_flight_keeps_its_heading_in_view():
    assert fly(Game("LUNAR"), lambda craft: 200 if craft.speed > 0.2 else 8).time > 250


def test_the_tanks_may_run_dry_exactly_at_the_end_of_a_step():
    game = Game("LUNAR")
    fly(game, lambda craft: 200)
    assert "ТОПЛИВО КОНЧИЛОСЬ, СЕКУНДА 80.00" in game.text


@pytest.mark.parametrize("rate", ["8.5", "8,5", " 8.5", "+8.50"])
def test_ways_to_write_a_rate(rate):
    assert " 15915 !" in Game("LUNAR").answer(rate)


def test_a_bad_rate_is_refused_and_costs_no_time():
    game = Game("LUNAR")
    for answer in (*SILLY_ANSWERS, 7.99, 200.01):
        assert game.answer(answer) == f"{REFUSAL} ?"
    assert game.answer(0).splitlines()[-1].startswith("10 109 5016 3636.00 16000")


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("y", "n"), ("D", "Н"), ("Д", "НЕТ")])
def test_another_flight_is_offered(yes, no):
    game = Game("LUNAR")
    first = game.screen
    game.answer(*[200] * 8)
    for answer in SILLY_ANSWERS:
        assert game.answer(answer) == AGAIN
    game.answer(yes)
    assert game.screen == first
    assert game.answer(*FREE_FALL, no) == "КОНЕЦ СВЯЗИ. ДО СВИДАНИЯ!"
    assert game.over
