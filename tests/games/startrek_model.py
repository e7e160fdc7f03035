"""The rules of Super Star Trek, apart from the BASIC. Places are (row, column), from 1."""

from decimal import ROUND_HALF_UP, Decimal
from itertools import product
from math import ceil, floor

ENGINES, SHORT_SENSOR, LONG_SENSOR, PHASERS, TUBES, DAMAGE_CONTROL, SHIELDS, COMPUTER = range(8)
GRID = list(product(range(1, 9), repeat=2))
COMPASS = [(0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1)]
HALF, TENTH = Decimal(".5"), Decimal(".1")


def path(start, course, length):
    """The sectors along a course."""
    whole, part = divmod(Decimal(course) - 1, 1)
    first, second = COMPASS[int(whole) % 8], COMPASS[(int(whole) + 1) % 8]
    step = [a + part * (b - a) for a, b in zip(first, second, strict=True)]
    for n in range(1, length + 1):
        yield floor(start[0] + n * step[0] + HALF), floor(start[1] + n * step[1] + HALF)


def steps_between(start, end):
    return max(abs(start[0] - end[0]), abs(start[1] - end[1]))


def bearing(start, end):
    """The course from one place to another, found on the compass's square."""
    steps = steps_between(start, end)
    down, across = (Decimal(b - a) / steps for a, b in zip(start, end, strict=True))
    for number, (a, b) in enumerate(zip(COMPASS, COMPASS[1:] + COMPASS[:1], strict=True), 1):
        part = (down - a[0]) * (b[0] - a[0]) + (across - a[1]) * (b[1] - a[1])
        on_this_side = down == a[0] if a[0] == b[0] else across == a[1]
        if on_this_side and 0 <= part < 1:
            return (number + part).quantize(Decimal(".01"), ROUND_HALF_UP)
    raise AssertionError("every direction has a course")


class Mission:
    """Each order is a method. `events` gathers what the captain should be told."""

    def __init__(self, chance):
        self.draw = lambda: next(chance)
        self.events, self.outcome = [], None
        self.hostile, self.bases, self.stars = {}, set(), {}
        while not any(self.hostile.values()):
            self.bases.clear()
            for quadrant in GRID:
                draw = self.draw()
                self.hostile[quadrant] = sum(draw > Decimal(p) for p in (".8", ".95", ".98"))
                if self.draw() > Decimal(".96"):
                    self.bases.add(quadrant)
                self.stars[quadrant] = self.roll(8)
        self.bases = self.bases or {self.anywhere()}
        self.fleet = self.remaining
        self.first_date, self.days, self.elapsed = 1900 + 100 * self.roll(20), 24 + self.roll(10), 0
        if self.fleet > self.days:
            self.days = self.fleet + 1
        self.quadrant, self.sector = self.anywhere(), self.anywhere()
        self.energy, self.torpedoes, self.shields = 3000, 10, 0
        self.devices, self.charted = [0] * 8, set()
        self._enter()
        self._dock()

    @property
    def remaining(self):
        return sum(self.hostile.values())

    @property
    def rating(self):
        return floor(1000 * (Decimal(self.fleet) / (self.elapsed or TENTH)) ** 2)

    def roll(self, sides):
        return 1 + int(sides * self.draw())

    def anywhere(self):
        return self.roll(8), self.roll(8)

    def works(self, device):
        return self.devices[device] >= 0

    def code(self, quadrant):
        return f"{self.hostile[quadrant]}{quadrant in self.bases:d}{self.stars[quadrant]}"

    def distance(self, place):
        return Decimal(sum((a - b) ** 2 for a, b in zip(place, self.sector, strict=True))).sqrt()

    def tell(self, *event):
        self.events.append(event)

    def move(self, course, warp):
        warp = Decimal(warp)
        length = floor(8 * warp + HALF)
        if not self._spend(length + 10):
            return
        for place, strength in list(self.klingons.items()):
            del self.klingons[place]
            self.klingons[self._free()] = strength
        self._take_fire()
        if self.outcome:
            return
        self._mend(min(warp, 1))
        origin = self.quadrant
        start = [8 * (q - 1) + s for q, s in zip(origin, self.sector, strict=True)]
        for place in path(start, course, length):
            quadrant, sector = (
                tuple((n - 1) // 8 + 1 for n in place),
                tuple((n - 1) % 8 + 1 for n in place),
            )
            if quadrant not in self.stars or (quadrant == origin and self._holds(sector)):
                self.tell("blocked" if quadrant == origin else "edge")
                break
            self.quadrant, self.sector = quadrant, sector
        if self.quadrant == origin:
            self.tell("sector", *self.sector)
            self.elapsed += min(1, floor(10 * warp) * TENTH)
        else:
            self.elapsed += 1
            self._enter()
        self._dock()

    def scan(self):
        self.charted |= {each for each in GRID if steps_between(each, self.quadrant) <= 1}

    def fire_phasers(self, amount):
        self.energy -= amount
        share = amount // len(self.klingons)
        for place, strength in list(self.klingons.items()):
            hit = floor((2 + self.draw()) * share / self.distance(place))
            if hit <= Decimal(".15") * strength:
                self.tell("void", *place)
            elif hit >= strength:
                self._kill(place)
            else:
                self.klingons[place] -= hit
                self.tell("hurt", *place, hit, ceil(strength - hit))
        self._take_fire()

    def fire_torpedo(self, course):
        self.energy -= 2
        self.torpedoes -= 1
        track = []
        for place in path(self.sector, course, 7):
            if place not in self.stars:
                break
            track.append(place)
            if self._holds(place):
                break
        end = track[-1] if track else None
        self.tell("track", "".join(f" {row}:{column}" for row, column in track))
        if end in self.klingons:
            self._kill(end)
        elif end and end == self.base:
            self.bases.remove(self.quadrant)
            self.base, self.docked = None, False
            self.tell("base lost")
        else:
            self.tell("star" if end in self.suns else "miss")
        self._take_fire()

    def set_shields(self, amount):
        self.energy, self.shields = self.energy + self.shields - amount, amount
        self.tell("shields", amount)

    def repair_time(self):
        """What the base asks, or None if it has nothing to offer."""
        broken = sum(state < 0 for state in self.devices)
        if not (broken and self.docked):
            return None
        time = broken * TENTH + self.delay
        return ((time if time < 1 else 9 * TENTH) + TENTH).quantize(TENTH, ROUND_HALF_UP)

    def repair(self):
        self.elapsed += self.repair_time()
        self.devices = [max(state, 0) for state in self.devices]
        self.tell("repaired")

    def end_turn(self):
        within_reach = self.energy + self.shields * self.works(SHIELDS)
        if not self.outcome and self.elapsed >= self.days:
            self.outcome, self.elapsed = "late", self.days
        elif not self.outcome and within_reach < 11 and not self._dock():
            self.outcome = "adrift"

    def _holds(self, place):
        return place in self.klingons or place in self.suns or place == self.base

    def _free(self):
        while (place := self.anywhere()) == self.sector or self._holds(place):
            pass
        return place

    def _spend(self, energy):
        if energy > self.energy:
            self.tell("no energy", energy)
            return False
        self.energy -= energy
        return True

    def _enter(self):
        self.charted.add(self.quadrant)
        self.delay = self.draw() / 2
        self.klingons, self.suns, self.base = {}, set(), None
        for _ in range(self.hostile[self.quadrant]):
            place = self._free()
            self.klingons[place] = 100 + 200 * self.draw()
        if self.quadrant in self.bases:
            self.base = self._free()
        for _ in range(self.stars[self.quadrant]):
            self.suns.add(self._free())
        self.tell("quadrant", *self.quadrant)
        if self.klingons:
            self.tell("alert")
            if self.shields <= 200:
                self.tell("low shields")

    def _dock(self):
        self.docked = bool(self.base) and steps_between(self.base, self.sector) == 1
        if self.docked:
            self.energy, self.torpedoes, self.shields = 3000, 10, 0
            self.tell("docked")
        return self.docked

    def _kill(self, place):
        del self.klingons[place]
        self.hostile[self.quadrant] -= 1
        self.tell("killed", *place)
        if not self.remaining:
            self.outcome = "won"

    def _take_fire(self):
        if self.docked and self.klingons:
            self.tell("covered")
            return
        for place, strength in self.klingons.items():
            hit = floor((2 + self.draw()) * strength / self.distance(place))
            self.klingons[place] /= 3 + self.draw()
            if not hit:
                continue
            self.tell("struck", *place, hit)
            self.shields = max(self.shields - hit, 0)
            if not self.shields:
                self.outcome = "destroyed"
                return
            if hit >= 20 and 50 * hit > self.shields and self.draw() < Decimal(".6"):
                self._harm(self.roll(8) - 1, Decimal(hit) / self.shields + self.draw() / 2)

    def _harm(self, device, amount):
        self.devices[device] -= amount
        self.tell("fault" if self.works(device) else "broken", device)

    def _mend(self, amount):
        for device, state in enumerate(self.devices):
            if state < 0:
                self.devices[device] = min(state + amount, 0)
                if self.works(device):
                    self.tell("mended", device)
        if self.draw() < Decimal(".2"):
            device = self.roll(8) - 1
            if self.draw() < Decimal(".6"):
                self._harm(device, 1 + 5 * self.draw())
            else:
                self.devices[device] += 1 + 3 * self.draw()
                self.tell("improved", device)
