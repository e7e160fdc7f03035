"""The statements that take a picture buffer whole: copying, joining and moving it.

Each does its work on the first call, and sets `progress.part`. Later calls only go on drawing.
"""

from collections.abc import Callable
from decimal import Decimal, localcontext

from iskra.machine.devices.sheets import HEIGHT, WIDTH, Plotter
from iskra.machine.state.state import Progress, State
from iskra.machine.statements.behaviour import does
from iskra.machine.statements.graphics.showing import clear, field_of, live_sheet, sheet_at, show
from iskra.machine.values.arrays import Reference
from iskra.machine.values.buffer import (
    HEADER_SIZE,
    LABEL,
    POINT,
    WIDE,
    Buffer,
    clamped,
    last_point,
    nearest,
)
from iskra.machine.values.faults import BasicError, Code, RefusedError
from iskra.messages import Message

_BUFFER = ("buffer",)

# From a point's offset from the centre to its new one, in dots.
Change = Callable[[Decimal, Decimal], tuple[Decimal, Decimal]]


@does("$COPY", arrays=_BUFFER)
def copy(
    state: State,
    progress: Progress,
    buffer: Reference,
    x: Decimal | int = 0,
    y: Decimal | int = 0,
    address: int | None = None,
    slot: Decimal | None = None,
) -> None:
    sheet, picture = sheet_at(state, "$COPY", address, slot), Buffer(field_of(buffer))
    if not progress.part:
        if not isinstance(sheet, Plotter):
            clear(state, sheet)
        sheet.x, sheet.y, progress.part = int(x), int(y), 1
    show(state, progress, sheet, picture, int(x), int(y))


@does("$LET", lists=_BUFFER, arrays=("result", "buffer"))
def let(
    state: State,
    progress: Progress,
    result: Reference,
    buffer: list[Reference] | None = None,
    zero: str = "",
    unknown: Decimal | None = None,
) -> None:
    if unknown is not None:
        raise RefusedError(
            Message("this emulator cannot run $LET on a part of an array, as in B$(1,)")
        )
    if not progress.part:
        _join(state, result, [Buffer(field_of(each)) for each in buffer or ()])
    _redraw(state, progress, result)


@does("$MOVE", arrays=_BUFFER)
def move(state: State, progress: Progress, buffer: Reference, x: Decimal, y: Decimal) -> None:
    if not progress.part:
        picture = Buffer(field_of(buffer))
        units = picture.units
        dx, dy = nearest(WIDE.multiply(x, units.sx)), nearest(WIDE.multiply(y, units.sy))
        _rewrite(state, picture, lambda across, up: (across + dx, up + dy))
    _redraw(state, progress, buffer)


@does("STRETCH", arrays=_BUFFER)
def stretch(
    state: State,
    progress: Progress,
    buffer: Reference,
    x: Decimal,
    y: Decimal,
    kx: Decimal,
    ky: Decimal,
) -> None:
    if not progress.part:
        _rewrite_about(state, buffer, x, y, lambda across, up: (across * kx, up * ky))
    _redraw(state, progress, buffer)


@does("TURN", arrays=_BUFFER)
def turn(
    state: State, progress: Progress, buffer: Reference, x: Decimal, y: Decimal, angle: Decimal
) -> None:
    if not progress.part:
        sin, cos = state.angles.sin(angle), state.angles.cos(angle)
        _rewrite_about(state, buffer, x, y, lambda u, v: (u * cos - v * sin, u * sin + v * cos))
    _redraw(state, progress, buffer)


def _join(state: State, result: Reference, sources: list[Buffer]) -> None:
    """An array that was never opened takes the first source's units. An error changes nothing."""
    joined = Buffer.opened(memoryview(bytearray(field_of(result))))
    try:
        joined.units = Buffer(field_of(result)).units
    except BasicError:
        if sources:
            joined.units = sources[0].units
    for source in sources:
        point = last_point(source.records(), joined.x, joined.y)
        joined.write(joined.used, bytes(source.field[HEADER_SIZE : source.used]), *point)
    field_of(result)[:] = joined.field
    state.spend(10 + joined.used // POINT.size)


def _rewrite_about(state: State, buffer: Reference, x: Decimal, y: Decimal, change: Change) -> None:
    picture, graphics = Buffer(field_of(buffer)), state.devices.graphics
    sx, sy, ox, oy = picture.units

    def moved(old_x: int, old_y: int) -> tuple[int, int]:
        across, up = change(old_x - centre_x, old_y - centre_y)
        return nearest(centre_x + across), nearest(centre_y + up)

    with localcontext(WIDE):
        centre_x = graphics.window_x[0] + (x + ox) * sx
        centre_y = graphics.window_y[0] + (y + oy) * sy
        _rewrite(state, picture, moved)


def _rewrite(state: State, picture: Buffer, moved: Callable[[int, int], tuple[int, int]]) -> None:
    """An error changes nothing."""
    data = bytearray(picture.field[: picture.used])
    state.spend(10 + 4 * picture.used // POINT.size)
    dx = dy = 0
    for start, _, kind, _, old_x, old_y in picture.records():
        if kind != LABEL:
            x, y = map(clamped, moved(old_x, old_y))
            if _on_screen(old_x, old_y) and not _on_screen(x, y):
                raise BasicError(
                    Code.RANGE, Message("a point of the picture would leave the screen")
                )
            POINT.pack_into(data, start, data[start], x, y)
            dx, dy = x - old_x, y - old_y
    point = clamped(picture.x + dx), clamped(picture.y + dy)  # it goes with the last record
    picture.write(HEADER_SIZE, bytes(data[HEADER_SIZE:]), *point)


def _on_screen(x: int, y: int) -> bool:
    return 0 <= x < WIDTH and 0 <= y < HEIGHT


def _redraw(state: State, progress: Progress, buffer: Reference) -> None:
    if sheet := live_sheet(state, buffer):
        if not progress.part:
            clear(state, sheet)
        progress.part = 1
        show(state, progress, sheet, Buffer(field_of(buffer)))
