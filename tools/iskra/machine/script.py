"""Drives a machine from a list of answers, with nobody at the keyboard and no time for pauses."""

import re
from time import process_time
from typing import NamedTuple

from iskra.errors import IskraError
from iskra.machine.devices.keyboard import SPECIAL_KEYS, Key
from iskra.machine.devices.transcript import Row
from iskra.machine.machine import Machine
from iskra.machine.state.status import Status
from iskra.messages import Grouped, Message

POLLS_BEFORE_AN_ANSWER = 20
SPACE = "{SPACE}"  # for the end of an answer, where a block would lose a real one

_KEY = re.compile(r"\s*\{(?:([0-9]{1,2})|([A-Z_]+))\}\s*")
_SLICE = 5000


def key_of(answer: str) -> int | None:
    """The key that an answer such as `{3}` or `{LEFT}` stands for."""
    if not (found := _KEY.fullmatch(answer)):
        return None
    if found[2]:
        return Key.__members__.get(found[2])
    return int(found[1]) if int(found[1]) < SPECIAL_KEYS else None


class Stalled(IskraError):
    """A program neither ended nor asked for an answer."""


class Turn(NamedTuple):
    """What followed one answer. `rows` is what the program printed, without the echo."""

    answer: str | None
    rows: list[str]
    screen: list[str]
    status: Status

    @property
    def over(self) -> bool:
        return self.status in (Status.ENDED, Status.FAILED)


class Script:
    """`start` and `answer` do the advancing. A driver with a loop uses `is_due` and `give`."""

    # The limits of a playthrough, for the recorder and a site's build alike.
    MOST_SEED = 2**32 - 1
    MOST_ANSWERS = 1000
    MOST_STEPS = 5_000_000
    MOST_ROWS = 20_000

    def __init__(self, machine: Machine, patience: int = 2_000_000, seconds: float = 8) -> None:
        """A turn stalls after `patience` steps or, since some steps are slow, after `seconds`."""
        self.machine = machine
        self.patience = patience
        self.seconds = seconds
        self._rows: list[Row] = []
        self._status: Status | None = None
        self._polls = 0

    @property
    def transcript(self) -> list[Row]:
        """Every row so far, with the echo."""
        current = self.machine.transcript.current
        return self._rows + [current] * bool(current.text)

    def is_due(self, status: Status) -> bool:
        """Whether the machine wants an answer now. Call it after every `advance`."""
        self._status = status
        self._polls += status is Status.POLLING
        waiting = status in (Status.LINE, Status.KEY, Status.READY)
        return waiting or (status is Status.POLLING and self._polls >= POLLS_BEFORE_AN_ANSWER)

    def give(self, answer: str) -> None:
        """Queue an answer: a line, or keys for KEYIN, or one key in braces."""
        self._polls = 0
        answer = answer.replace(SPACE, " ")
        if (key := key_of(answer)) is not None:
            self.machine.press(key)
        elif answer and self._status in (Status.POLLING, Status.KEY):
            self.machine.type(answer)
        else:
            self.machine.type(answer + "\n")

    def goes_on(self, answer: str) -> bool:
        """Whether the run lasts to take this answer: it is not over, or CONTINUE follows a STOP."""
        if self._status not in (Status.ENDED, Status.FAILED):
            return True
        return self.machine.stopped and answer.replace(" ", "").upper() == "CONTINUE"

    def start(self) -> Turn:
        return self._turn(None)

    def answer(self, text: str) -> Turn:
        """After a program is over, the answer is typed at the prompt."""
        if self._status in (None, Status.ENDED, Status.FAILED):
            self._turn(None)
        self.give(text)
        return self._turn(text)

    def _passed_limit(self, last_step: int, deadline: float, rows: int) -> str:
        if self.machine.steps > last_step:
            return Message(
                "the limit is %(steps)s steps between two answers", steps=Grouped(self.patience)
            )
        if rows > self.MOST_ROWS:
            return Message(
                "the limit is %(most)s rows between two answers", most=Grouped(self.MOST_ROWS)
            )
        if process_time() > deadline:
            return Message(
                "the limit is %(seconds)s seconds between two answers",
                seconds=format(self.seconds, "g"),
            )
        return ""

    def _turn(self, answer: str | None) -> Turn:
        machine, first = self.machine, len(self._rows)
        already = machine.transcript.current.printed
        last_step, deadline = machine.steps + self.patience, process_time() + self.seconds
        while True:
            status = machine.advance(_SLICE)
            self._rows += machine.transcript.take()
            if self.is_due(status) or status in (Status.ENDED, Status.FAILED):
                break
            if limit := self._passed_limit(last_step, deadline, len(self._rows) - first):
                raise Stalled(
                    Message(
                        "the program runs on and on without asking for an answer: %(limit)s",
                        limit=limit,
                    )
                )
        rows = [row.printed for row in self.transcript[first:]]
        if rows and rows[0].startswith(already):
            rows[0] = rows[0][len(already) :]
            # All that is left of a prompt's row is the echo.
            if not rows[0].strip() and (already or self.transcript[first].typed):
                del rows[0]
        return Turn(answer, [row.rstrip() for row in rows], machine.screen.rows(), status)
