"""PLOT, which draws straight on a device."""

from decimal import Decimal
from typing import Any

from iskra.machine.devices.drawing import font, strokes
from iskra.machine.devices.sheets import Sheet
from iskra.machine.state.state import Progress, State
from iskra.machine.statements.behaviour import does
from iskra.machine.statements.graphics.showing import sheet_at
from iskra.machine.values.strings import String

_MOST_LETTERS = 1 << 30  # of one group: hours of work, and all that a snapshot can count


@does("PLOT", per="group")
def plot(
    state: State,
    progress: Progress,
    parts: list[dict[str, Any]],
    address: int | None = None,
    slot: Decimal | None = None,
) -> None:
    sheet = sheet_at(state, "PLOT", address, slot)
    for part in parts[progress.part :]:
        _group(state, progress, sheet, **part)
        progress.part, progress.done = progress.part + 1, 0


def _group(
    state: State,
    progress: Progress,
    sheet: Sheet,
    count: Decimal | int = 1,
    x: Decimal | int = 0,
    y: Decimal | int = 0,
    action: str = "U",
    text: String = b"",
) -> None:
    """A move or a line that is repeated is one longer move or line, with the same dots."""
    count, dx, dy = int(count), int(x), int(y)
    if count < 1:
        return
    if text:
        _letters(state, progress, sheet, text, count, dx, dy)
    elif action == "D":
        state.spend(strokes.line(sheet, sheet.x + count * dx, sheet.y + count * dy))
    elif action == "U":
        sheet.x, sheet.y = sheet.x + count * dx, sheet.y + count * dy
    elif action == "R":
        sheet.x = sheet.y = 0
    elif action == "S":
        sheet.gap = (dx, dy)
    else:
        sheet.size = max(dx, 1)
    if action in "UDR":
        sheet.pen_down = action == "D"


def _letters(
    state: State, progress: Progress, sheet: Sheet, text: String, count: int, dx: int, dy: int
) -> None:
    total = min(count * len(text), _MOST_LETTERS)
    while progress.done < total:
        place = progress.done % len(text)
        across, up = sheet.gap if place else (dx, dy)
        x, y = sheet.x + across, sheet.y + up
        state.spend(strokes.letter(sheet, text[place], x, y, sheet.size))
        sheet.x, sheet.y = x + font.WIDTH * sheet.size, y
        progress.done += 1
        if progress.done < total:
            state.yield_if_spent()
