"""Opening a picture buffer, setting its units, and adding records to it."""

from decimal import Decimal
from functools import partial

from iskra.machine.devices.drawing import strokes
from iskra.machine.devices.sheets import GAP
from iskra.machine.state.state import Progress, State
from iskra.machine.statements.behaviour import does
from iskra.machine.statements.graphics.showing import clear, field_of, live_sheet, show
from iskra.machine.values.arrays import Reference
from iskra.machine.values.buffer import FARTHEST, LINE, MOVE, POINT, VISIBLE, WIDE, Buffer, nearest
from iskra.machine.values.numbers import free_format, minus, over, within
from iskra.machine.values.strings import String

_BUFFER = ("buffer",)


@does("$OPEN", lists=_BUFFER, arrays=_BUFFER)
def open_(state: State, buffer: list[Reference], hidden: str = "") -> None:
    for each in buffer:
        Buffer.opened(field_of(each))
    if not hidden:
        graphics = state.devices.graphics
        graphics.live = buffer[0].name
        clear(state, graphics.picture)


@does("WINDOW")
def window(state: State, x0: Decimal, x1: Decimal, y0: Decimal, y1: Decimal) -> None:
    left, right, bottom, top = (within(each, -FARTHEST, FARTHEST) for each in (x0, x1, y0, y1))
    state.devices.graphics.window_x, state.devices.graphics.window_y = (left, right), (bottom, top)


@does("FRAME", arrays=_BUFFER)
def frame(
    state: State, buffer: Reference, x0: Decimal, x1: Decimal, y0: Decimal, y1: Decimal
) -> None:
    graphics = state.devices.graphics
    (left, right), (bottom, top) = graphics.window_x, graphics.window_y
    scale(state, buffer, over(right - left, minus(x1, x0)), over(top - bottom, minus(y1, y0)))


@does("SCALE", arrays=_BUFFER)
def scale(state: State, buffer: Reference, x: Decimal, y: Decimal) -> None:
    picture = Buffer(field_of(buffer))
    picture.units = picture.units._replace(sx=x, sy=y)


@does("ORIGIN", arrays=_BUFFER)
def origin(state: State, buffer: Reference, x: Decimal, y: Decimal) -> None:
    picture = Buffer(field_of(buffer))
    picture.units = picture.units._replace(ox=x, oy=y)


@does("LABEL", lists=("value",), arrays=_BUFFER)
def label(
    state: State,
    progress: Progress,
    buffer: Reference,
    value: list[Decimal | String],
    size: Decimal | int = 1,
    gx: Decimal | int = GAP[0],
    gy: Decimal | int = GAP[1],
) -> None:
    picture, sheet = Buffer(field_of(buffer)), live_sheet(state, buffer)
    if not progress.done:
        picture.check_opened()
        text = b"".join(free_format(each) if isinstance(each, Decimal) else each for each in value)
        start, point = picture.used, (picture.x, picture.y)
        picture.add_label(
            text, within(max(size, 1), 1, 255), within(gx, -128, 127), within(gy, -128, 127)
        )
        progress.done = start
        if sheet:
            sheet.x, sheet.y = point
    if sheet:
        show(state, progress, sheet, picture)


def _add_point(
    code: int,
    relative: bool,
    ink: int | None,
    state: State,
    buffer: Reference,
    x: Decimal,
    y: Decimal,
) -> None:
    picture = Buffer(field_of(buffer))
    sx, sy, ox, oy = picture.units
    old_x, old_y = picture.x, picture.y
    if relative:
        new_x, new_y = old_x + nearest(WIDE.multiply(x, sx)), old_y + nearest(WIDE.multiply(y, sy))
    else:
        graphics = state.devices.graphics
        new_x = graphics.window_x[0] + nearest(WIDE.multiply(WIDE.add(x, ox), sx))
        new_y = graphics.window_y[0] + nearest(WIDE.multiply(WIDE.add(y, oy), sy))
    if (distance := max(abs(new_x), abs(new_y))) > FARTHEST:
        # The farthest that a record can hold in that direction.
        new_x, new_y = new_x * FARTHEST // distance, new_y * FARTHEST // distance
    picture.write(picture.used, POINT.pack(code, new_x, new_y), new_x, new_y)
    steps = 2
    if sheet := live_sheet(state, buffer):
        if ink is not None and code & LINE == LINE:
            sheet.x, sheet.y = old_x, old_y
            steps += strokes.line(sheet, new_x, new_y, ink)
        elif ink is not None:
            strokes.dot(sheet, new_x, new_y, ink)
        sheet.x, sheet.y = new_x, new_y
    state.spend(steps)


# The record's code, whether the point is an offset, and what is left on the screen.
_POINTS = {
    "NPLOT": (MOVE, False, None),
    "DNPLOT": (MOVE, True, None),
    "DRAW": (LINE | VISIBLE, False, strokes.LIT),
    "DDRAW": (LINE | VISIBLE, True, strokes.LIT),
    "DOT": (MOVE | VISIBLE, False, strokes.LIT),
    "DDOT": (MOVE | VISIBLE, True, strokes.LIT),
    "NDOT": (MOVE, False, strokes.DARK),
    "NDRAW": (LINE, False, strokes.DARK),
}
for _keyword, _manner in _POINTS.items():
    does(_keyword, arrays=_BUFFER)(partial(_add_point, *_manner))
