"""Turns what a machine has done into frames for the page. `protocol.js` describes their fields."""

from __future__ import annotations

from diskpack.bridge.session import Session
from diskpack.narrow import is_narrow
from diskpack.subtitles import Subtitles

Frame = dict[str, object]

# More rows than a screenful at once are noise to a listener.
MOST_SPOKEN = 24


class Framer:
    """Remembers what the page already has, so that output is sent once and silence is free."""

    def __init__(self, session: Session, gloss: dict[str, dict[str, str]]) -> None:
        self._session = session
        self._machine = session.machine
        self._disk = session.machine.disk
        self._gloss = gloss
        self._glossed: str | None = None
        self._subtitles: Subtitles | None = None
        self._english: dict[str, str] = {}
        self._shown: object = None
        self._beeps = self._machine.screen.beeps
        self._disk_changes = self._disk.changes
        self._plotted = 0
        self._picture: bytes | None = None
        self._spoken = ""  # as much of the unfinished row as has been spoken

    def insist(self) -> None:
        """Make the next frame come even if nothing changes: the page awaits one after a control."""
        self._shown = None

    def take(self) -> Frame | None:
        machine, screen, state = self._machine, self._machine.screen, self._session.state
        cursor = (screen.row, screen.column, screen.cursor_visible)
        drawn = (self._session.drawn, machine.plotter.changes)
        showing = (state, drawn, cursor, screen.beeps, self._disk.changes)
        printer = machine.printer.take()
        if showing == self._shown and not printer:
            return None
        self._shown = showing
        self._follow_program()
        view, finished = machine.view(), machine.transcript.take()
        rows = list(view.rows)
        self._english = {row: self._translate(row) for row in rows}
        beeped, self._beeps = screen.beeps > self._beeps, screen.beeps
        return {
            "state": state,
            "rows": rows,
            "inverse": list(view.inverse),
            "cursor": {"row": view.row, "column": view.column, "visible": view.cursor_visible},
            "subtitles": [self._english[row] for row in rows],
            "finished": [row.text for row in finished],
            "unfinished": machine.transcript.current.text,
            "spoken": self._speech([row.printed for row in finished]),
            "printer": printer,
            "drawings": self._drawings(view.picture),
            "narrow": is_narrow(view.picture),
            "beeped": beeped,
            "image": self._written_image(),
            "program": machine.program_name,
            "retyped": machine.program_name is None and bool(machine.program.lines),
            "halted": self._halted(),
            "stopped": machine.stopped,
            "seed": str(machine.seed),
        }

    def _follow_program(self) -> None:
        """Change gloss when one program chains into another. Typed changes keep the last one."""
        name = self._machine.program_name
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
        return {
            name: bits and {"bits": bits, "width": sheet.width, "height": sheet.height}
            for name, sheet, bits in changed
        }

    def _written_image(self) -> bytes | None:
        if self._disk.changes == self._disk_changes:
            return None
        self._disk_changes = self._disk.changes
        return bytes(self._disk)

    def _halted(self) -> dict[str, object] | None:
        line = self._machine.line
        return None if line is None else {"line": line, "variables": self._machine.variables()}
