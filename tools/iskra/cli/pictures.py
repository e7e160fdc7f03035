"""Keeps what a run drew, on the screen and on the plotter's sheet, or says how to."""

from pathlib import Path

from iskra.cli.files import report, save
from iskra.machine.devices.drawing.png import bits_png, view_png
from iskra.machine.machine import Machine

_INK, _PAPER = (0, 0, 0), (255, 255, 255)


def keep_pictures(machine: Machine, screen: Path | None, plotter: Path | None) -> None:
    view, sheet = machine.view(), machine.plotter
    if screen:
        save(screen, view_png(view))
    elif view.picture:
        report(["the screen has a picture, which --picture X.png would keep"])
    elif machine.picture.changes:
        report(["the screen had a picture; --picture X.png keeps it if the run ends at that point"])
    if plotter:
        save(plotter, bits_png(sheet.bits(), sheet.width, sheet.height, lit=_INK, dark=_PAPER))
    elif sheet.bits():
        report(["the plotter drew on its sheet, which --plotter X.png would keep"])
