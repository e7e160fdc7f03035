"""The bytes that the graphics screen and the plotter obey, and a channel that sends them."""

import re
import struct
from decimal import Decimal

from iskra.machine.devices.channel import Channel
from iskra.machine.devices.drawing import font, strokes
from iskra.machine.devices.sheets import REPORT_SIZE, STEPS_PER_DOT, Plotter, Sheet
from iskra.machine.values.numbers import free_format
from iskra.machine.values.strings import String

STEPS_TO_CLEAR = 10

_MOVES = {
    0x08: (-1, 0),
    0x09: (1, 0),
    0x0A: (0, -1),
    0x0C: (0, 1),
    0x02: (-1, -1),
    0x03: (1, -1),
    0x04: (-1, 1),
    0x05: (1, 1),
}
_INVERSE = bytes.maketrans(b"\0\1", b"\1\0")
_STEPS_TO_INVERT = 100

_PLOTTER_COMMAND = re.compile(rb"\x1b\x00.{6}|\x1b[\x01\x02].|\x1b[^\x00-\x02]|[^\x1b]", re.DOTALL)
_DISTANCES = struct.Struct(">HBHB")  # each is a size and a sign
_MINUS = 0x80
_STEPS_PER_LETTER_SIZE = 2.4


class SheetChannel(Channel):
    """Bytes go as they are, with no lines or zones. The end of a line is the code 0D."""

    def text(self, data: String) -> None:
        sheet = self._device
        assert isinstance(sheet, Sheet)
        if isinstance(sheet, Plotter):
            self._clock.spend(_send_to_plotter(sheet, bytes(data)))
        else:
            self._clock.spend(_send_to_display(sheet, bytes(data)))

    def number(self, number: Decimal) -> None:
        self.text(free_format(number))

    def new_line(self) -> None:
        self.text(b"\r")

    def fresh_line(self) -> None:
        pass

    def next_zone(self, after_item: bool) -> None:
        pass

    def tab(self, column: Decimal | int) -> None:
        pass

    def at(self, row: Decimal, column: Decimal, blanks: Decimal | int = 0) -> None:
        pass


def report(plotter: Plotter, count: int) -> bytes:
    """The next bytes of the pen's position in steps, which is told over and over."""
    x, y = _in_steps(plotter)
    whole = _DISTANCES.pack(
        min(abs(x), 0xFFFF), _MINUS * (x < 0), min(abs(y), 0xFFFF), _MINUS * (y < 0)
    )
    first, plotter.reported = plotter.reported, (plotter.reported + count) % REPORT_SIZE
    return (whole * (count // REPORT_SIZE + 2))[first : first + count]


def _send_to_display(sheet: Sheet, data: bytes) -> int:
    """The whole raster is cleared and inverted once at most, however long the string."""
    if (hiding := data.rfind(0x0E)) != (showing := data.rfind(0x0F)):
        sheet.hide(hiding > showing)
    _, clears, codes = data.rpartition(b"\r")
    if clears:
        sheet.clear()
        sheet.pen_down = True
    ink = strokes.LIT
    for code in codes:
        if move := _MOVES.get(code):
            sheet.x, sheet.y = sheet.x + move[0], sheet.y + move[1]
        elif code in (0x06, 0x0B):
            sheet.pen_down = code == 0x06
        elif code == 0x01:
            sheet.x, sheet.y, sheet.pen_down = 0, 0, True
        elif code == 0xFF:
            ink ^= 1  # to be put right, with all the other dots, at the end
        if sheet.pen_down and (move or code == 0x06):
            strokes.dot(sheet, sheet.x, sheet.y, ink)
    if inverts := ink != strokes.LIT:
        dots = sheet.dots_to_change()
        dots[:] = dots.translate(_INVERSE)
    return 1 + len(codes) // 2 + STEPS_TO_CLEAR * len(clears) + _STEPS_TO_INVERT * inverts


def _send_to_plotter(plotter: Plotter, data: bytes) -> int:
    data, place, steps = plotter.unfinished + data, 0, 1
    while command := _PLOTTER_COMMAND.match(data, place):
        steps += _obey(plotter, command[0])
        place = command.end()
    plotter.unfinished, plotter.reported = data[place:], 0
    return steps


def _obey(plotter: Plotter, command: bytes) -> int:
    match list(command):
        case [0x13]:
            plotter.reset()
        case [0x11 | 0x0D]:
            plotter.pen_down = False
        case [0x12]:
            plotter.pen_down = True
            strokes.dot(plotter, plotter.x, plotter.y)
        case [0x1B, 0x00, *_]:
            return _move(plotter, *_DISTANCES.unpack(command[2:]))
        case [0x1B, 0x01, size]:
            plotter.size = max(round(size * _STEPS_PER_LETTER_SIZE / STEPS_PER_DOT), 1)
        case [code] if code >= 0x20:
            steps = strokes.letter(plotter, code, plotter.x, plotter.y, plotter.size)
            plotter.x += font.WIDTH * plotter.size  # programs send the gap as a move
            return steps
    return 1


def _move(plotter: Plotter, dx: int, x_sign: int, dy: int, y_sign: int) -> int:
    x, y = _in_steps(plotter)
    x, spare_x = _in_dots(x + (-dx if x_sign & _MINUS else dx))
    y, spare_y = _in_dots(y + (-dy if y_sign & _MINUS else dy))
    plotter.spare_steps = (spare_x, spare_y)
    if plotter.pen_down:
        return strokes.line(plotter, x, y)
    plotter.x, plotter.y = x, y
    return 1


def _in_steps(plotter: Plotter) -> tuple[int, int]:
    spare_x, spare_y = plotter.spare_steps
    return plotter.x * STEPS_PER_DOT + spare_x, plotter.y * STEPS_PER_DOT + spare_y


def _in_dots(steps: int) -> tuple[int, int]:
    nearest = (steps + STEPS_PER_DOT // 2) // STEPS_PER_DOT
    return nearest, steps - nearest * STEPS_PER_DOT
