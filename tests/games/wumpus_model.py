"""The rules of Hunt the Wumpus. Each action gives the rows that should tell of it."""

from itertools import pairwise

ROOMS = range(1, 21)
EDGES = [
    *pairwise(ROOMS),
    *[(1, 5), (1, 8), (2, 10), (3, 12), (4, 14), (6, 15)],
    *[(7, 17), (9, 18), (11, 19), (13, 20), (16, 20)],
]
TUNNELS = {room: sorted(sum(edge) - room for edge in EDGES if room in edge) for room in ROOMS}
SMELL, DRAUGHT, WINGS = "! ПАХНЕТ ВАМПУСОМ", "! ТЯНЕТ СКВОЗНЯКОМ", "! СЛЫШЕН ШОРОХ КРЫЛЬЕВ"
ENDINGS = {
    "won": "ВАМПУС ПОВЕРЖЕН",
    "stumbled": "ВАМПУС ВАС СЪЕЛ",
    "hunted": "ВАМПУС ВАС СЪЕЛ",
    "fell": "ВЫ УПАЛИ В ЯМУ",
    "shot": "СТРЕЛА ПОПАЛА В ВАС",
    "unarmed": "СТРЕЛЫ КОНЧИЛИСЬ",
}


class Cave:
    def __init__(self, chance):
        self.chance = chance
        self.dig()

    def roll(self, sides):
        return int(next(self.chance) * sides)

    def dig(self):
        self.layout = []
        while len(self.layout) < 6:
            if (room := self.roll(20) + 1) not in self.layout:
                self.layout.append(room)
        self.restart()

    def restart(self):
        self.you, self.wumpus = self.layout[:2]
        self.pits, self.bats = self.layout[2:4], self.layout[4:]
        self.arrows, self.ending = 5, None
        self.bats_met, self.visited = set(), set()
        self.noticed = {SMELL: set(), DRAUGHT: set(), WINGS: set()}
        self.look()

    def signs(self):
        dangers = {SMELL: [self.wumpus], DRAUGHT: self.pits, WINGS: self.bats}
        return [sign for sign, rooms in dangers.items() if set(rooms) & set(TUNNELS[self.you])]

    def look(self):
        self.visited.add(self.you)
        for sign in self.signs():
            self.noticed[sign].add(self.you)

    def wake(self):
        """Whether he ends up in your room."""
        self.wumpus = [*TUNNELS[self.wumpus], self.wumpus][self.roll(4)]
        self.noticed[SMELL].clear()
        return self.wumpus == self.you

    def walk(self, room):
        self.you = room
        told = [f"ВЫ ИДЕТЕ В ЗАЛ {room}"]
        while True:
            if self.you == self.wumpus:
                told.append("ВЫ НАТКНУЛИСЬ НА ВАМПУСА!")
                if self.wake():
                    self.ending = "stumbled"
                    return told
                told.append("СПРОСОНЬЯ ОН УБЕЖАЛ.")
            if self.you in self.pits:
                self.ending = "fell"
            if self.you not in self.bats:
                self.look()
                return told
            self.bats_met.add(self.you)
            self.you = self.roll(20) + 1
            told.append(f"ЛЕТУЧИЕ МЫШИ УНОСЯТ ВАС В ЗАЛ {self.you}")

    def shoot(self, path):
        self.arrows -= 1
        arrow, told = self.you, []
        for room in path:
            if room in TUNNELS[arrow]:
                arrow = room
                told.append(f"СТРЕЛА ЛЕТИТ В ЗАЛ {arrow}")
            else:
                arrow = TUNNELS[arrow][self.roll(3)]
                told.append(f"ХОДА НЕТ, СТРЕЛА СВОРАЧИВАЕТ В ЗАЛ {arrow}")
            if arrow in (self.wumpus, self.you):
                self.ending = "won" if arrow == self.wumpus else "shot"
                return told
        if self.wake():
            self.ending = "hunted"
        elif not self.arrows:
            self.ending = "unarmed"
        self.look()
        return [*told, "МИМО. ВАМПУС ПРОСНУЛСЯ!"]
