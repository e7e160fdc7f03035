"""Turns what a machine has done into frames for the page. `protocol.js` describes their fields."""

from __future__ import annotations

from typing import Any

import iskra
from diskpack.bridge.session import Session
from diskpack.narrow import is_narrow
from diskpack.subtitles import Subtitles
from iskra import Failure, Message, Program, View

Frame = dict[str, object]

# More rows than a screenful at once are noise to a listener.
MOST_SPOKEN = 24


class Framer:
    """Remembers what the page already has, so that output is sent once and silence is free."""

    def __init__(self, session: Session, gloss: dict[str, dict[str, str]]) -> None:
        self._session = session
        self._machine = session.machine
        self._gloss = gloss
        self._glossed: str | None = None
        self._subtitles: Subtitles | None = None
        self._english: dict[str, str] = {}
        self._shown: object = None
        self._beeps = self._machine.screen.beeps
        self._plotted = 0
        self._picture: bytes | None = None
        self._spoken = ""  # as much of the unfinished row as has been spoken

    def insist(self) -> None:
        """Make the next frame come even if nothing changes: the page awaits one after a control."""
        self._shown = None

    def take(self) -> Frame | None:
        session, machine = self._session, self._machine
        screen, state = machine.screen, session.state
        cursor = (screen.row, screen.column, screen.cursor_visible)
        drawn = (session.drawn, machine.plotter.changes)
        writes = (machine.disk.changes, machine.removable.changes)
        showing = (state, drawn, cursor, screen.beeps, writes, session.replay.active)
        printer = machine.printer.take()
        if showing == self._shown and not printer:
            return None
        self._shown = showing
        view, finished = machine.view(), machine.transcript.take()
        drives = {} if session.is_borrowed else session.drives
        beeped, self._beeps = screen.beeps > self._beeps, screen.beeps
        return {
            **self._look(view),
            "state": state,
            "finished": [row.text for row in finished],
            "unfinished": machine.transcript.current.text,
            "spoken": self._speech([row.printed for row in finished]),
            "printer": printer,
            "drawings": self._drawings(view.picture),
            "beeped": beeped,
            "written": {letter: drive.take_written() for letter, drive in drives.items()},
            "halted": self._halted(),
            "failure": session.failure and _described(session.failure),
            "atRun": session.at_run,
            "replaying": session.replay.active,
            "borrowed": session.is_borrowed,
            "seed": str(machine.seed),
        }

    def still(self) -> Frame:
        """The screen alone, for the page to show on a later visit."""
        machine, view = self._machine, self._machine.view()
        line = machine.open_line if self._session.state == "input" else None
        return {**self._look(view), "line": line, "picture": _packed(machine.picture, view.picture)}

    def _look(self, view: View) -> Frame:
        self._follow_program()
        self._english = {row: self._translate(row) for row in view.rows}
        return {
            "rows": list(view.rows),
            "inverse": list(view.inverse),
            "cursor": {"row": view.row, "column": view.column, "visible": view.cursor_visible},
            "subtitles": [self._english[row] for row in view.rows],
            "narrow": is_narrow(view.picture),
            "program": self._machine.program_name,
            "origin": self._session.origin.describe(),
        }

    def _follow_program(self) -> None:
        """Change gloss when one program chains into another. Typed changes keep the last one."""
        name = self._session.origin.program
        if name is not None and name != self._glossed:
            self._glossed = name
            self._subtitles = Subtitles(self._gloss[name]) if name in self._gloss else None
            self._english = {}

    def _translate(self, row: str) -> str:
        if row in self._english:
            return self._english[row]
        return (self._subtitles.translate(row) or "") if self._subtitles and row else ""

    def _speech(self, finished: list[str]) -> list[tuple[str, str]]:
        """What was printed since the last frame, with its English, and without the echo."""
        printed = [*finished, self._machine.transcript.current.printed]
        if self._session.state == "running":
            printed[-1] = "" if finished else self._spoken  # half a row can wait for its end
        already, self._spoken = self._spoken, printed[-1]
        printed[0] = printed[0].removeprefix(already)
        texts = [text.strip() for text in printed if text.strip()]
        return [(text, self._translate(text)) for text in texts[-MOST_SPOKEN:]]

    def _drawings(self, picture: bytes | None) -> dict[str, object]:
        machine = self._machine
        changed = []
        if picture != self._picture:
            changed.append(("picture", machine.picture, picture))
        if machine.plotter.changes != self._plotted:
            changed.append(("plotter", machine.plotter, machine.plotter.bits()))
        self._picture, self._plotted = picture, machine.plotter.changes
        return {name: _packed(sheet, bits) for name, sheet, bits in changed}

    def _halted(self) -> dict[str, object] | None:
        machine, number = self._machine, self._machine.line
        if number is None:
            return None
        line = Program(tuple(each for each in machine.program.lines if each.number == number))
        text = iskra.list_program(line).rstrip("\n")
        return {
            "line": number,
            "text": text,
            "named": [span.value for span in iskra.highlight(text) if span.kind == "variable"],
            "variables": machine.variables(),
            "isOnF": self._session.origin.is_on_f,
        }


def _described(failure: Failure) -> dict[str, object]:
    meaning = failure.meaning and Message.as_data(failure.meaning)
    return {"code": failure.code, "meaning": meaning, "message": Message.as_data(failure.message)}


def _packed(sheet: Any, bits: bytes | None) -> object:
    return bits and {"bits": bits, "width": sheet.width, "height": sheet.height}
