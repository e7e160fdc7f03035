"""Plays a game of the classics pack from a built image, holding it to the pack's house rules."""

from functools import cache
from pathlib import Path

from iskra import Disk, Status, read_source
from tests.support.machine import start_from

CLASSICS = Path(__file__).parents[2] / "disks" / "classics"
WIDE_GAMES = ("LIFE", "STARTREK")
PHONE_COLUMNS = 48

YES_ANSWERS = ("1", "y", "D", "Д", "да", " yes")
NO_ANSWERS = ("0", "n", "Н", "нет", "NO")
SILLY_ANSWERS = (
    "",
    " ",
    "?",
    "ABC",
    "ЩЩЩ",
    "-1",
    "1.5",
    "1E99",
    "9E99 9E99",
    "1E-99",
    "99999999999999999999",
    ",",
    "1,2,3,4,5,6,7",
    '"',
    "1 2",
    "-",
    ".",
    "HEX(03)",
    "X" * 60,
    "{7}",
)


@cache
def image_of(*names):
    disk = Disk.blank()
    for name in names:
        path = CLASSICS / f"{name.lower()}.bas"
        source = read_source(path.read_bytes(), path.name)
        assert not source.notices, "the pack's games are in legal BASIC 02"
        assert not source.missing_jumps
        disk.save(name, source.program)
    return bytes(disk)


class Game:
    """`text` is what the last answer brought, with each run of spaces as one."""

    def __init__(self, name, seed=0, *, beside=()):
        self.name = name
        self.script, turn = start_from(Disk(image_of(name, *beside)), name, seed=seed)
        self._take(turn)

    def answer(self, *answers):
        for answer in answers:
            assert not self.turn.over, "the program has ended"
            self._take(self.script.answer(str(answer)))
        return self.text

    def _take(self, turn):
        self.turn, self.screen, self.over = turn, turn.screen, turn.over
        self.rows = [" ".join(row.split()) for row in turn.rows]
        self.text = "\n".join(self.rows)
        assert turn.status is not Status.FAILED, self.script.machine.failure
        assert "^ERR" not in self.text
        if self.script.machine.program_name not in WIDE_GAMES:
            assert [row for row in turn.rows if len(row) > PHONE_COLUMNS] == []
        if turn.status is not Status.POLLING:  # an animation redraws itself on purpose
            shown = " ".join(" ".join(turn.screen).split())
            assert [row for row in self.rows if row not in shown] == [], "text went by unread"
