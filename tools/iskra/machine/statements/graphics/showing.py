"""What the drawing statements share: finding the sheet, and drawing a buffer a slice at a time."""

from decimal import Decimal

from iskra.machine.devices.channel import absent_device
from iskra.machine.devices.drawing import font, strokes
from iskra.machine.devices.drawing.codes import STEPS_TO_CLEAR
from iskra.machine.devices.sheets import Sheet
from iskra.machine.state.state import Progress, State
from iskra.machine.values.arrays import Reference, StringArray
from iskra.machine.values.buffer import HEADER_SIZE, LABEL, LINE, Buffer
from iskra.machine.values.strings import Field


def field_of(reference: Reference) -> Field:
    assert isinstance(reference.array, StringArray)  # the grammar allows no other
    return reference.array.field


def sheet_at(state: State, keyword: str, address: int | None, slot: Decimal | None) -> Sheet:
    """The one that a statement names, or else that of SELECT PLOT, shown again if it was hidden."""
    devices = state.devices
    if slot is not None:
        address = devices.drives.slot({"slot": slot}).address
    elif address is None:
        address = devices.graphics.address
    if not isinstance(sheet := devices.by_address.get(address), Sheet):
        raise absent_device(address, keyword)
    sheet.hide(False)
    return sheet


def live_sheet(state: State, reference: Reference) -> Sheet | None:
    """The screen, if this is the live buffer."""
    graphics = state.devices.graphics
    if reference.name != graphics.live:
        return None
    graphics.picture.hide(False)
    return graphics.picture


def clear(state: State, sheet: Sheet) -> None:
    sheet.clear()
    state.spend(STEPS_TO_CLEAR)


def show(
    state: State, progress: Progress, sheet: Sheet, buffer: Buffer, dx: int = 0, dy: int = 0
) -> None:
    """Draw the records from offset `progress.done` on, starting where the pen is."""
    for record in buffer.records(max(progress.done, HEADER_SIZE)):
        x, y, steps = record.x + dx, record.y + dy, 2
        if record.kind == LABEL:
            x, y = sheet.x + record.x, sheet.y + record.y
            if record.visible:
                steps += _label(sheet, *buffer.lettering(record))
        elif record.visible and record.kind == LINE:
            steps += strokes.line(sheet, x, y)
        elif record.visible:
            strokes.dot(sheet, x, y)
        sheet.x, sheet.y = x, y
        state.spend(steps)
        progress.done = record.end
        if record.end < buffer.used:
            state.yield_if_spent()


def _label(sheet: Sheet, text: bytes, size: int, gx: int, gy: int) -> int:
    pitch = font.WIDTH * size + gx
    return sum(
        strokes.letter(sheet, code, sheet.x + place * pitch, sheet.y + place * gy, size)
        for place, code in enumerate(text)
    )
