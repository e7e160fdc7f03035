"""Runs the machine off a terminal: answers are the lines of standard input."""

import sys

from iskra.machine.machine import Machine
from iskra.machine.script import Script
from iskra.machine.status import Status


def run(machine: Machine, *, until_over: bool, only_screen: bool) -> Status:
    """The run ends when an answer is due and none is left, or `until_over` with the program."""
    script = Script(machine)
    while True:
        status = machine.advance(20_000)
        rows = machine.transcript.take()
        if not only_screen:
            sys.stdout.writelines(row.text + "\n" for row in rows)
        if until_over and status in (Status.ENDED, Status.FAILED, Status.READY):
            break
        if script.is_due(status):
            sys.stdout.flush()
            if not (answer := sys.stdin.readline()):
                break
            script.give(answer.rstrip("\r\n").lstrip("\ufeff"))
    if only_screen:
        print_screen(machine, status)
    elif machine.transcript.current.text and status is not Status.READY:
        print(machine.transcript.current.text)
    return status


def print_screen(machine: Machine, status: Status) -> None:
    """Without the closing prompt, or the empty rows at the bottom."""
    rows = machine.screen.rows()
    if status is Status.READY:
        rows[machine.screen.row] = rows[machine.screen.row].removeprefix(":")
    if text := "\n".join(rows).rstrip():
        print(text)
