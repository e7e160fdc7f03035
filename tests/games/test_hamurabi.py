"""HAMURABI against a model of its rules, in exact fractions."""

import random
from fractions import Fraction

import pytest

from tests.support.games import SILLY_ANSWERS, Game
from tests.support.machine import draws

BUY, SELL, FEED, SOW = "КУПИТЬ АКРОВ", "ПРОДАТЬ АКРОВ", "РАЗДАТЬ БУШЕЛЕЙ", "ЗАСЕЯТЬ АКРОВ"
AGAIN = "ПРАВИТЬ СНОВА (1-ДА, 0-НЕТ)?"
ENDINGS = {
    "superb": "ВЕЛИКОЕ ЦАРСТВОВАНИЕ",
    "passable": "СНОСНОЕ ЦАРСТВОВАНИЕ",
    "tyrant": "НЕНАВИСТНОГО ТИРАНА",
    "ruin": "ГОРОД РАЗОРЕН.\nВАС СВЕРГЛИ",
    "famine": "ТАКОГО НЕ ПРОЩАЮТ.\nВАС СВЕРГЛИ",
}
# The answers that lead to each question of the first year.
QUESTIONS = {BUY: (), SELL: (0,), FEED: (0, 0), SOW: (0, 0, 2000)}


class City:
    def __init__(self, chance):
        self.chance = chance
        self.people, self.acres, self.store = 100, 1000, 2800
        self.starved, self.arrived, self.rats, self.harvest, self.plague = 0, 5, 200, 3, 0
        self.hunger = []

    def roll(self, sides):
        return int(next(self.chance) * sides) + 1

    @property
    def most_sown(self):
        return min(self.acres, 10 * self.people - 1, 2 * self.store + 1)

    def pass_year(self, food, sown):
        """False if the ruler is impeached on the spot."""
        self.store -= sown // 2
        self.rats = {2: self.store // 2, 4: self.store // 4}.get(self.roll(5), 0)
        self.harvest = self.roll(5)
        self.store += self.harvest * sown - self.rats
        self.arrived = self.roll(5) * (20 * self.acres + self.store) // (100 * self.people) + 1
        self.starved = max(0, self.people - food // 20)
        self.hunger.append(Fraction(100 * self.starved, self.people))
        if self.hunger[-1] > 45:
            return False
        living = self.people - self.starved + self.arrived
        self.people = living // 2 if next(self.chance) * 5 < 1 else living
        self.plague = living - self.people
        return True

    def report(self):
        return (
            f"ПОЛОВИНА ГОРОДА: {self.plague}\n" * bool(self.plague)
            + f"УМЕРЛО С ГОЛОДУ {self.starved} ЖИТЕЛЕЙ {self.people}\n"
            + f"ПРИШЛО В ГОРОД {self.arrived} ЗЕМЛИ, АКРОВ {self.acres}\n"
            + f"СЪЕЛИ КРЫСЫ {self.rats} ЗЕРНА, БУШЕЛЕЙ {self.store}\n"
            + f"УРОЖАЙ С АКРА {self.harvest}\n"
        )

    def verdict(self):
        hunger, land = sum(self.hunger) / 10, Fraction(self.acres, self.people)
        for name, most, least in (("ruin", 33, 7), ("tyrant", 10, 9), ("passable", 3, 10)):
            if hunger > most:
                return name, "hunger"
            if land < least:
                return name, "land"
        return "superb", None


def ruler(fed=1, last_acres_a_head=None):
    """Feeds this share of the people, selling land if need be, and sows all that he can."""

    def order(city, question, most):
        food = 20 * round(fed * city.people)
        spare = (city.store - food - min(city.acres, 10 * city.people) // 2) // city.price
        if last_acres_a_head and len(city.hunger) == 9:
            spare = min(spare, int(last_acres_a_head * city.people) - city.acres)
        return max(0, min(most, {BUY: spare, SELL: -spare, FEED: food, SOW: most}[question]))

    return order


def reign(game, chance, order):
    """Play the program and the model together, comparing every figure. Gives the ending."""
    city = City(chance)

    def ask(question, most):
        assert game.rows[-1] == f"{question} ОТ 0 ДО {most} ?"
        amount = order(city, question, most)
        game.answer(amount)
        return amount

    for year in range(1, 11):
        city.price = 16 + city.roll(10)
        assert f"ГОД {year} ИЗ 10\n" in game.text
        assert city.report() in game.text
        assert ("ЧУМА" in game.text) == bool(city.plague)
        assert f"ЦЕНА АКРА {city.price} НУЖНО НА ЕДУ {20 * city.people}\n" in game.text
        bought = ask(BUY, city.store // city.price) or -ask(SELL, city.acres - 1)
        city.acres += bought
        city.store -= bought * city.price
        food = ask(FEED, city.store)
        city.store -= food
        if not city.pass_year(food, ask(SOW, city.most_sown)):
            assert f"УМЕРЛО ОТ ГОЛОДА: {city.starved} ИЗ {city.people}\n" in game.text
            ending = "famine", "hunger"
            break
    else:
        assert city.report() in game.text
        hunger = int(sum(city.hunger) * 10 + Fraction(1, 2)) / 100
        land = 100 * city.acres // city.people / 100
        assert f"% {hunger:.2f}\nАКРОВ НА ЖИТЕЛЯ {land:.2f}\n" in game.text
        ending = city.verdict()
    if ending[0] == "passable":
        assert f"В ГОРОДЕ: {int(next(chance) * 8 * city.people / 10)}\n" in game.text
    assert [name for name, text in ENDINGS.items() if text in game.text] == [ending[0]]
    assert game.rows[-1] == AGAIN
    return ending


def test_rulers_reach_every_ending_for_every_reason():
    rulers = [ruler(fed) for fed in (1, 0.95, 0.85, 0.62, 0.5)]
    rulers += [ruler(1, acres) for acres in (9.8, 8.5, 6)]
    endings = {
        reign(Game("HAMURABI", seed), draws(seed), rulers[seed % len(rulers)]) for seed in range(80)
    }
    verdicts = {
        (name, why) for name in ("passable", "tyrant", "ruin") for why in ("hunger", "land")
    }
    assert endings == verdicts | {("superb", None), ("famine", "hunger")}


@pytest.mark.parametrize("seed", range(15))
def test_erratic_reigns_follow_the_model_one_after_another(seed):
    whim, game, chance = random.Random(seed), Game("HAMURABI", seed), draws(seed)

    def order(city, question, most):
        if question == FEED:
            return min(most, whim.randint(11 * city.people, 25 * city.people))
        return whim.choice([0, most // 20, most // 20, whim.randint(0, most), most])

    for _ in range(3):
        reign(game, chance, order)
        game.answer(1)


@pytest.mark.parametrize(("food", "text"), [(1100, "С ГОЛОДУ 45 "), (1099, "46 ИЗ 100")])
def test_impeachment_takes_more_than_45_percent(food, text):
    assert text in Game("HAMURABI").answer(0, 0, food, 0)


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ((165,), "НА СТОЛЬКО ЗЕМЛИ НЕ ХВАТИТ ЗЕРНА."),
        ((0, 1000), "ХОТЯ БЫ ОДИН АКР ДОЛЖЕН ОСТАТЬСЯ."),
        ((0, 0, 2801), "СТОЛЬКО ЗЕРНА В АМБАРАХ НЕТ."),
        ((0, 100, 2000, 901), "СТОЛЬКО ЗЕМЛИ У ГОРОДА НЕТ."),
        ((0, 0, 2000, 1000), "НЕ ХВАТИТ РАБОЧИХ РУК."),
        ((0, 0, 2700, 202), "НЕ ХВАТИТ ЗЕРНА НА СЕМЕНА."),
    ],
)
def test_an_impossible_order_is_explained_and_asked_again(orders, reason):
    game = Game("HAMURABI")
    game.answer(*orders[:-1])
    question = game.rows[-1]
    assert game.answer(orders[-1]) == f"{reason}\n{question}"


@pytest.mark.parametrize("question", QUESTIONS)
def test_silly_answers_change_nothing_but_a_negative_one_abdicates(question):
    game = Game("HAMURABI")
    game.answer(*QUESTIONS[question])
    asked = game.rows[-1]
    assert asked.startswith(question)
    for answer in SILLY_ANSWERS:
        if answer != "-1":
            game.answer(answer)
            assert game.rows[1:] == [asked]
    assert game.answer(-1).strip() == f"ВЫ ОТРЕКЛИСЬ ОТ ПРЕСТОЛА.\n\n{AGAIN}"


@pytest.mark.parametrize(("yes", "no"), [("1", "0"), ("y", "n"), ("D", "Н"), ("Д", "НЕТ")])
def test_another_reign_is_offered(yes, no):
    game = Game("HAMURABI")
    game.answer(-1)
    for answer in SILLY_ANSWERS:
        assert game.answer(answer) == AGAIN
    assert "ГОД 1 ИЗ 10" in game.answer(yes)
    assert game.answer(-1, no) == "ПРОЩАЙТЕ, ГОСУДАРЬ!"
    assert game.over
