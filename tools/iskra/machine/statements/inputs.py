"""Statements that read the keyboard."""

import re
from decimal import Decimal

from iskra.basic.charset import LOWER_CASE
from iskra.machine.devices.editor import LONGEST_ENTRY, LONGEST_FIELD
from iskra.machine.devices.keyboard import SPECIAL_KEYS
from iskra.machine.state.state import Diverted, Mode, Progress, State
from iskra.machine.state.status import Status
from iskra.machine.statements import dialogue
from iskra.machine.statements.behaviour import does
from iskra.machine.values.arrays import Cell, Place, Target, place_of, store
from iskra.machine.values.faults import Code
from iskra.machine.values.numbers import MAX_INTEGER, parse_number
from iskra.machine.values.strings import Field, assign

_VALUE = re.compile(
    rb""" *(?:"(?P<quoted>[^"]*)" *|'(?P<lower>[^']*)' *|HEX\((?P<hex>(?:[0-9A-F]{2})+)\) *"""
    rb"""|(?P<bare>[^,]*))(?:,|\Z)"""
)


class Answers:
    """Fills places from typed values. It waits only when the last line is used up."""

    def __init__(self, state: State, progress: Progress, prompt: bytes = b"") -> None:
        self._state, self._progress, self._prompt = state, progress, prompt
        self._entry, self._start, self._column = b"", 0, 0

    def fill(self, place: Place) -> bool:
        """False if an empty entry cuts the statement short."""
        while True:
            if self._start >= len(self._entry):
                self._entry, self._column = _ask(self._state, self._progress, self._prompt + b"? ")
                self._prompt, self._start = b"", 0
                if not (self._entry.strip() if isinstance(place, Cell) else self._entry):
                    return False
            found = _VALUE.match(self._entry, self._start)
            assert found  # the last alternative takes anything
            if (value := _value(found, place)) is not None:
                store(place, value)
                self._start = found.end()
                return True
            dialogue.point_at(self._state, self._column + self._start, Code.BAD_INPUT.digits)
            self._start = len(self._entry)


@does("INPUT")
def input_(state: State, progress: Progress, target: list[Target], prompt: bytes = b"") -> None:
    answers = Answers(state, progress, prompt)
    while progress.part < len(target) and answers.fill(place_of(target[progress.part])):
        progress.part += 1
        state.keep_draws()


def _value(found: re.Match[bytes], place: Place) -> Decimal | bytes | None:
    if isinstance(place, Cell):
        number = parse_number(found["bare"] or b"")
        return None if number and place.is_integer and abs(int(number)) > MAX_INTEGER else number
    if found["hex"]:
        return bytes.fromhex(found["hex"].decode())
    return found["quoted"] or found["bare"] or (found["lower"] or b"").translate(LOWER_CASE)


def _ask(
    state: State,
    progress: Progress,
    prompt: bytes,
    initial: bytes = b"",
    limit: int = LONGEST_ENTRY,
) -> tuple[bytes, int]:
    if progress.editor is None:
        state.devices.console.text(prompt)
        state.devices.clock.pause_owed = 0.0
        dialogue.open_line(state, progress, initial, limit)
    return dialogue.read_line(state, progress)


@does("LINPUT")
def linput(
    state: State, progress: Progress, field: Field, prompt: bytes = b"", unmarked: str = ""
) -> None:
    edited, prompt = field[:LONGEST_FIELD], prompt + (b"" if unmarked else b"*")
    entry, _ = _ask(state, progress, prompt, bytes(edited).rstrip(b" "), len(edited))
    assign(edited, entry)


@does("KEYIN")
def keyin(state: State, progress: Progress, field: Field, ordinary: int, special: int) -> None:
    if keys := state.devices.keyboard:
        field[0] = key = keys.popleft()
        state.go_to(state.layout.address(special if key < SPECIAL_KEYS else ordinary))
        raise Diverted
    if state.mode is Mode.RUNNING and state.layout.leads_straight_back(state.address):
        state.wait(Status.KEY)
    if not progress.done:  # the driver gets one chance to give a key
        progress.done = 1
        state.wait(Status.POLLING)
