"""Gunner's rules, and where its picture puts things, written apart from the BASIC."""

import math
from dataclasses import dataclass
from itertools import islice

from tests.support.machine import draws

SHELLS = 5
BURST_RADIUS = 100
DRAWS_FOR_SCENERY = 23

GUN_X, GROUND_Y, REACH_DOTS, SKY_TOP = 20, 113, 290, 235
AXLE_HEIGHT = 5
LENS_X, LENS_Y, LENS_YARDS_PER_DOT, LENS_REACH = 282, 195, 10, 500


def nearest(value):
    return int(math.copysign(math.floor(abs(value) + 0.5), value))


@dataclass(frozen=True)
class Battle:
    reach: int
    target: int

    def flight(self, elevation):
        return nearest(self.reach * math.sin(math.radians(2 * elevation)))

    def miss(self, elevation):
        return self.flight(elevation) - self.target

    def report(self, elevation):
        miss = self.miss(elevation)
        if abs(miss) <= BURST_RADIUS:
            return "ПОПАДАНИЕ!"
        return f"{'ПЕРЕЛЕТ' if miss > 0 else 'НЕДОЛЕТ'} {abs(miss)}"

    def elevations(self, miss=0):
        """The flat one and the steep one that land so far beyond the target."""
        flat = math.degrees(math.asin((self.target + miss) / self.reach)) / 2
        return round(flat, 5), round(90 - flat, 5)

    def column(self, yards):
        return GUN_X + nearest(REACH_DOTS * yards / self.reach)

    def path(self, elevation):
        """The shell's dot at each sixtieth of its flight, from the axle to the ground."""
        length = self.column(self.flight(elevation)) - GUN_X
        summit = REACH_DOTS / 2 * math.sin(math.radians(elevation)) ** 2
        return [
            (
                nearest(GUN_X + length * part),
                nearest(GROUND_Y + AXLE_HEIGHT * (1 - part) + 4 * summit * part * (1 - part)),
            )
            for part in (step / 60 for step in range(1, 61))
        ]


def battles(seed):
    chance = draws(seed)
    while True:
        for_reach, for_target, *_ = map(float, islice(chance, 2 + DRAWS_FOR_SCENERY))
        reach = 20_000 + int(40_001 * for_reach)
        yield Battle(reach, int(reach * (0.25 + 0.7 * for_target)))
