"""Gives each order to both STARTREK and its model, and holds the screen to what the model says."""

from math import ceil, floor

from tests.games import startrek_model as rules
from tests.games.startrek_model import GRID, Mission, bearing, steps_between
from tests.support.games import PHONE_COLUMNS, Game
from tests.support.machine import draws

DEVICES = (
    *("ДВИГАТЕЛИ", "БЛИЖНИЙ ЛОКАТОР", "ДАЛЬНИЙ ЛОКАТОР", "ФАЗЕРЫ"),
    *("ТОРПЕДНЫЙ АППАРАТ", "ДИАГНОСТИКА", "ГЕНЕРАТОР ЩИТОВ", "КОМПЬЮТЕР"),
)
ABOUT_A_DEVICE = {
    "mended": "СНОВА В СТРОЮ",
    "improved": "МЕХАНИКИ ПЕРЕБРАЛИ УЗЕЛ",
    "fault": "МЕЛКАЯ НЕПОЛАДКА",
    "broken": "АВАРИЯ",
    "out": "НЕИСПРАВНОСТЬ",
}
WORDING = {
    "briefing": "ВРАЖЕСКИХ КОРАБЛЕЙ: {}. ДНЕЙ НА ЗАДАНИЕ: {}.",
    "bases": "НАШИХ БАЗ В ГАЛАКТИКЕ: {}",
    "advice": "ДЛЯ НАЧАЛА: 6 - ПОДНЯТЬ ЩИТЫ, 3 - ОСМОТРЕТЬСЯ.",
    "quadrant": "МЫ В КВАДРАНТЕ {}:{}.",
    "sector": "МЫ В СЕКТОРЕ {}:{}.",
    "alert": "ТРЕВОГА! ЗДЕСЬ КЛИНГОНЫ.",
    "low shields": "ЩИТЫ СЛАБЫ. СНАЧАЛА ПОДНИМИТЕ ИХ: ПРИКАЗ 6.",
    "docked": "СТЫКОВКА. ЗАПАСЫ ПОПОЛНЕНЫ, ЩИТЫ СНЯТЫ.",
    "no energy": "НЕ ХВАТАЕТ ЭНЕРГИИ. НУЖНО: {}",
    "edge": "КРАЙ ГАЛАКТИКИ. ДАЛЬШЕ ПУТИ НЕТ.",
    "blocked": "ПО КУРСУ ПРЕПЯТСТВИЕ. СТОП, МАШИНА!",
    "covered": "БАЗА ПРИКРЫВАЕТ НАС ОТ ОГНЯ.",
    "struck": "КЛИНГОН {}:{} БЬЕТ ПО ЩИТАМ С СИЛОЙ {}",
    "nobody": "В ЭТОМ КВАДРАНТЕ КЛИНГОНОВ НЕТ.",
    "void": "КЛИНГОН {}:{} ОТРАЗИЛ СЛАБЫЙ ЗАЛП.",
    "hurt": "КЛИНГОН {}:{} ПОТЕРЯЛ {}, ОСТАЛОСЬ {}",
    "killed": "КЛИНГОН {}:{} УНИЧТОЖЕН!",
    "no torpedoes": "ТОРПЕДЫ КОНЧИЛИСЬ. ИХ ДАДУТ НА БАЗЕ.",
    "track": "ТОРПЕДА ПОШЛА:{}",
    "miss": "МИМО.",
    "star": "ТОРПЕДА СГОРЕЛА В ЗВЕЗДЕ.",
    "base lost": "ВЫ ВЗОРВАЛИ СВОЮ БАЗУ! ШТАБ ЭТО ЗАПОМНИТ.",
    "shields": "ЕСТЬ! ТЕПЕРЬ В ЩИТАХ {}",
    "working": "{} В ПОРЯДКЕ",
    "mending": "{} ДНЕЙ РЕМОНТА: {:.1f}",
    "offer": "БАЗА БЕРЕТСЯ ПОЧИНИТЬ ВСЕ ЗА {} ДНЯ.",
    "repaired": "РЕМОНТ ОКОНЧЕН. ВСЕ ИСПРАВНО.",
    "cancelled": "ПРИКАЗ ОТМЕНЕН.",
    "signs": "<*> МЫ +K+ КЛИНГОН >!< БАЗА * ЗВЕЗДА",
    "range": "КЛИНГОН {}:{}, ДАЛЬНОСТЬ {:.1f}",
    "base": "БАЗА В СЕКТОРЕ {}:{}",
    "digits": "ТРИ ЦИФРЫ: КЛИНГОНЫ, БАЗЫ, ЗВЕЗДЫ.",
    "chart": "{}",
    "deadline": "КРАЙНИЙ СРОК - ЗВЕЗДНАЯ ДАТА {}",
    "aim": "НА КЛИНГОНА {}:{} КУРС {}",
    "to base": "К БАЗЕ {}:{} КУРС {}, ВАРП {:.2f}",
    "route": "В КВАДРАНТ {}:{} КУРС {}, ВАРП {}",
    "here": "МЫ УЖЕ ЗДЕСЬ.",
    "won": "ПОБЕДА! ГАЛАКТИКА СВОБОДНА, КАПИТАН.",
    "rating": "ВАШ РЕЙТИНГ: {}",
    "destroyed": "ЩИТЫ ПРОБИТЫ. КОРАБЛЬ ПОГИБ.",
    "late": "ВРЕМЯ ВЫШЛО. КЛИНГОНЫ НАЧАЛИ ВТОРЖЕНИЕ.",
    "adrift": "ЭНЕРГИИ НА ХОД НЕТ. ВЫ В ВЕЧНОМ ДРЕЙФЕ.",
    "resigned": "ОТСТАВКА ПРИНЯТА. МОСТИК ОПУСТЕЛ.",
    "tally": "СБИТО {} ИЗ {}. ДНЕЙ В ПОЛЕТЕ: {:.1f}",
}
ORDER, ANOTHER, READ_ON = (
    "ПРИКАЗ (0-9)?",
    "НОВЫЙ ПОЛЕТ (1-ДА, 0-НЕТ)?",
    "ЧИТАЕМ ДАЛЬШЕ (НАЖМИТЕ ВВОД)?",
)


def squeeze(row):
    return " ".join(row.split())


def worded(kind, *values):
    if kind in ABOUT_A_DEVICE:
        return f"{ABOUT_A_DEVICE[kind]}: {DEVICES[values[0]]}"
    return WORDING[kind].format(*values)


def panel_of(ship):
    signs = dict.fromkeys(ship.suns, "*") | dict.fromkeys(ship.klingons, "+K+")
    signs |= {ship.base: ">!<"}
    if not ship.works(rules.SHORT_SENSOR):
        signs = dict.fromkeys(GRID, "?")
    signs[ship.sector] = "<*>"
    condition = "КРАСНЫЙ" if ship.klingons else "ЖЕЛТЫЙ" if ship.energy < 300 else "ЗЕЛЕНЫЙ"
    gauges = (
        f"ОСТАЛОСЬ ДНЕЙ {ship.days - ship.elapsed:.1f}",
        f"РЕЖИМ {'СТЫКОВКА' if ship.docked else condition}",
        "КВАДРАНТ {}:{}".format(*ship.quadrant),
        "СЕКТОР {}:{}".format(*ship.sector),
        f"ЭНЕРГИЯ {ship.energy}",
        f"ЩИТЫ {ship.shields}",
        f"ТОРПЕДЫ {ship.torpedoes}",
        f"КЛИНГОНЫ {ship.remaining}",
    )
    rows = [f"   1  2  3  4  5  6  7  8 ДАТА {ship.first_date + ship.elapsed:.1f}"]
    for row, gauge in enumerate(gauges, 1):
        sectors = "".join(signs.get((row, column), ".").center(3) for column in range(1, 9))
        rows.append(f"{row} {sectors}{gauge}")
    return rows


class Bridge:
    """`told` has each kind of event that has been checked."""

    def __init__(self, seed):
        self.game, self.chance, self.told = Game("STARTREK", seed), draws(seed), set()
        self.begin("")

    @property
    def prompt(self):
        return self.game.screen[22]

    def begin(self, answer="1"):
        ship = self.ship = Mission(self.chance)
        ship.events[:0] = [("briefing", ship.fleet, ship.days), ("bases", len(ship.bases))]
        ship.events.insert(2, ("advice",))
        self._check(answer)

    def move(self, course, warp):
        self.ship.move(course, warp)
        self._check(1, course, warp)

    def short_scan(self):
        ship = self.ship
        if self._can_use(rules.SHORT_SENSOR, 2):
            ship.tell("signs")
            for place in ship.klingons:
                ship.tell("range", *place, floor(10 * ship.distance(place)) / 10)
            if ship.base:
                ship.tell("base", *ship.base)
            self._check(2)

    def long_scan(self):
        if self._can_use(rules.LONG_SENSOR, 3):
            self.ship.scan()
            self._chart(reach=1)
            self._check(3)

    def phasers(self, amount):
        if not self._can_use(rules.PHASERS, 4):
            return
        if not self.ship.klingons:
            self._check(4, told=["nobody"])
        elif not amount:
            self._check(4, 0, told=["cancelled"])
        else:
            self.ship.fire_phasers(amount)
            self._check(4, amount)

    def torpedo(self, course):
        if not self._can_use(rules.TUBES, 5):
            return
        if not self.ship.torpedoes:
            self._check(5, told=["no torpedoes"])
        elif self.ship.energy < 2:
            self._check(5, told=["no energy", 2])
        else:
            self.ship.fire_torpedo(course)
            self._check(5, course)

    def shields(self, amount):
        if self._can_use(rules.SHIELDS, 6):
            self.ship.set_shields(amount)
            self._check(6, amount)

    def damage(self, *, accept=True):
        ship = self.ship
        if ship.works(rules.DAMAGE_CONTROL):
            for name, state in zip(DEVICES, ship.devices, strict=True):
                ship.tell("mending" if state < 0 else "working", name, ceil(-10 * state) / 10)
        else:
            ship.tell("out", rules.DAMAGE_CONTROL)
        if not ship.repair_time():
            self._check(7)
            return
        ship.tell("offer", ship.repair_time())
        self._check_report(7)
        if accept:
            ship.repair()
        self._check(int(accept), told=None if accept else ["cancelled"])

    def chart(self):
        if self._can_use(rules.COMPUTER, 8):
            self._chart(reach=7)
            self._check(8, 1)

    def status(self):
        if self._can_use(rules.COMPUTER, 8):
            self._tally()
            self.ship.tell("deadline", self.ship.first_date + self.ship.days)
            self._check(8, 2, told=["bases", len(self.ship.bases)])

    def aim(self):
        ship = self.ship
        if self._can_use(rules.COMPUTER, 8):
            if not ship.klingons:
                ship.tell("nobody")
            for place in ship.klingons:
                ship.tell("aim", *place, bearing(ship.sector, place))
            if ship.base and not ship.docked:
                warp = floor(12.5 * (steps_between(ship.sector, ship.base) - 1)) / 100
                ship.tell("to base", *ship.base, bearing(ship.sector, ship.base), warp)
            self._check(8, 3)

    def route(self, to):
        here = self.ship.quadrant
        if self._can_use(rules.COMPUTER, 8):
            warp = steps_between(here, to)
            told = ["route", *to, bearing(here, to), warp] if warp else ["here"]
            self._check(8, 4, *to, told=told)

    def resign(self):
        self.ship.outcome = "resigned"
        self._check(9, 1)

    def _can_use(self, device, order):
        works = self.ship.works(device)
        if not works:
            self._check(order, told=["out", device])
        return works

    def _tally(self):
        ship = self.ship
        ship.tell("tally", ship.fleet - ship.remaining, ship.fleet, ship.elapsed)

    def _chart(self, reach):
        ship = self.ship
        rows, columns = ([n for n in range(1, 9) if abs(n - at) <= reach] for at in ship.quadrant)
        ship.tell("digits")
        ship.tell("chart", " ".join(map(str, columns)))
        codes = {each: ship.code(each) for each in ship.charted}
        codes[ship.quadrant] = f"({codes[ship.quadrant]})"
        for row in rows:
            ship.tell("chart", " ".join([str(row), *(codes.get((row, c), "...") for c in columns)]))

    def _check(self, *answers, told=None):
        ship = self.ship
        if told:
            ship.tell(*told)
        ship.end_turn()
        if ship.outcome:
            ship.tell(ship.outcome)
            if ship.outcome == "won":
                ship.tell("rating", ship.rating)
            self._tally()
        self._check_report(*answers)
        # A torpedo's wake is drawn on empty sectors.
        panel = [row[:26].replace("O", ".") + squeeze(row[26:]) for row in self.game.screen[1:10]]
        assert panel == panel_of(ship), "\n".join([f"after {answers}", *panel, *panel_of(ship)])
        assert max(map(len, self.game.screen)) <= PHONE_COLUMNS
        assert self.prompt == (ANOTHER if ship.outcome else ORDER)

    def _check_report(self, *answers):
        self.game.answer(*answers)
        report = self.game.screen[12:22]
        while self.prompt == READ_ON:
            self.told.add("read on")
            self.game.answer("")
            report += self.game.screen[12:22]
        events, self.ship.events = self.ship.events, []
        found, expected = [squeeze(row) for row in report if row], [worded(*e) for e in events]
        assert found == expected, f"after {answers}: {found} is not {expected}"
        self.told.update(kind for kind, *_ in events)
