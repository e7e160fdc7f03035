"""`--record`: notes what a run is given and what it shows, to write it as a playthrough."""

from contextlib import suppress

from iskra.basic import charset
from iskra.basic.tree import Program
from iskra.machine.devices.editor import LineEditor
from iskra.machine.devices.keyboard import SPECIAL_KEYS, Key, Keyboard
from iskra.machine.devices.screen import Screen
from iskra.machine.devices.transcript import Row
from iskra.machine.machine import Machine
from iskra.machine.recording import Unrepeatable, copies_of, record_playthrough, started
from iskra.machine.script import Script, Stalled
from iskra.machine.state.status import Status


class Recorder:
    """Make it before the machine first advances. A pipe gives it answers, and a terminal keys."""

    def __init__(self, machine: Machine, program: str | Program) -> None:
        self._machine = machine
        self._program = program
        self._drives = copies_of(machine.drives)
        self._answers: list[str] = []
        self._keys = Keyboard()
        self._rows: list[Row] = []
        self._is_settled = False
        self._is_halted = False
        self._went_on = False

    def saw(self, status: Status, rows: list[Row]) -> None:
        if not self._is_halted:
            self._rows += rows[: Script.MOST_ROWS - len(self._rows)]
            self._is_settled = status in (Status.LINE, Status.KEY, Status.ENDED)

    def answered(self, answer: str) -> None:
        if len(self._answers) <= Script.MOST_ANSWERS:
            self._answers.append(answer)

    def pressed(self, keys: bytes) -> None:
        self._went_on |= self._is_halted
        self._keys.extend(keys)

    def resumed(self) -> None:
        if self._machine.stopped:
            self.pressed(b"CONTINUE" + bytes([Key.RETURN]))
        self._went_on |= self._is_halted

    def halted(self) -> None:
        """A run that is halted and then left is recorded as far as the halt."""
        self._is_halted, self._is_settled = True, False

    def block(self) -> str:
        if self._went_on:
            raise Unrepeatable("it went on after a halt or a reset, which a playthrough cannot do")
        machine = self._machine
        is_whole = not self._is_halted and len(self._rows) < Script.MOST_ROWS
        return record_playthrough(
            self._drives["18F"],
            self._program,
            machine.seed,
            self._answers or self._answers_of_keys(),
            drives=self._drives,
            transcript=self._rows + [machine.transcript.current] * is_whole,
            picture=machine.picture.bits() if self._is_settled else None,
        )

    def _answers_of_keys(self) -> list[str]:
        """Keys may be typed ahead, so only a run can tell which make a line and which are alone."""
        answers: list[str] = []
        if not self._keys:
            return answers
        script = Script(started(self._program, self._machine.seed, self._drives))
        keys = Keyboard(self._keys)
        with suppress(Stalled):  # the recording will meet it again
            turn = script.start()
            while keys and len(answers) <= Script.MOST_ANSWERS:
                if turn.over and (script.machine.line is None or not script.machine.stopped):
                    break
                is_key = turn.status in (Status.KEY, Status.POLLING)
                taken = keys.popleft() if is_key else LineEditor(0).take(keys, Screen())
                if taken is None:
                    break
                answers.append(charset.spell(taken) if isinstance(taken, bytes) else _named(taken))
                turn = script.answer(answers[-1])
        return answers


def _named(key: int) -> str:
    if key < SPECIAL_KEYS:
        return f"{{{key}}}"
    if key == Key.RETURN:
        return ""
    return f"{{{Key(key).name}}}" if key in list(Key) else charset.spell(bytes([key]))
