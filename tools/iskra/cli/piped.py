"""Runs the machine off a terminal: answers are the lines of standard input."""

import select
import sys

from iskra.cli.files import report
from iskra.cli.session import Session
from iskra.machine.machine import Machine
from iskra.machine.script import Script
from iskra.machine.state.status import Status

_SLICE = 5000
_UNDECODED = "\N{REPLACEMENT CHARACTER}"


def run(session: Session, *, until_over: bool, only_screen: bool, attended: bool) -> Status:
    """The run ends when an answer is due and none is left, or `until_over` with the program."""
    machine = session.machine
    script = Script(machine)
    asked = ""
    while True:
        status, rows = session.advance(_SLICE)
        session.tell()
        if asked and rows:
            rows, asked = rows[rows[0].printed == asked :], ""
        if not only_screen:
            sys.stdout.writelines(row.text + "\n" for row in rows)
        over = until_over and status in (Status.ENDED, Status.FAILED, Status.READY)
        if over and not is_held(machine):
            break
        if script.is_due(status) or over:
            if not _has_input():
                session.flush()
                session.tell()
            if over and attended:
                report(["the answer CONTINUE goes on, and any other ends the run"])
            # Whoever types needs to see the question first, and their terminal does the echo.
            if attended:
                sys.stdout.write(asked := machine.transcript.current.printed)
            sys.stdout.flush()
            if not (answer := sys.stdin.readline()):
                break
            text = answer.rstrip("\r\n").lstrip("\ufeff")
            if over and not script.goes_on(text):
                break
            if _UNDECODED in answer:
                report(["an answer is not in UTF-8, so some of its characters are left out"])
            script.give(text)
            if session.recorder:
                session.recorder.answered(text)
    if only_screen:
        print_screen(machine, status)
    elif asked and asked == machine.transcript.current.printed:
        print()
    elif machine.transcript.current.text and status is not Status.READY:
        print(machine.transcript.current.text)
    return status


def _has_input() -> bool:
    try:
        return bool(select.select([sys.stdin], [], [], 0)[0])
    except OSError:  # Windows can ask this only of a socket
        return False


def is_held(machine: Machine) -> bool:
    """Whether a STOP holds a program that has more to do."""
    return machine.stopped and machine.line is not None


def print_screen(machine: Machine, status: Status) -> None:
    """Without the closing prompt, or the empty rows at the bottom."""
    view = machine.view()
    rows = list(view.rows)
    if status is Status.READY:
        rows[view.row] = rows[view.row].removeprefix(":")
    if text := "\n".join(rows).rstrip():
        print(text)
