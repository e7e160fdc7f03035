"""Dots, lines and letters, clipped to a sheet. Lines and letters give the steps that they cost."""

from iskra.basic.charset import glyphs
from iskra.machine.devices.drawing import font
from iskra.machine.devices.sheets import Sheet

LIT, DARK = 1, 0

_DOTS_PER_STEP = 32
_RUNS_PER_STEP = 8


def dot(sheet: Sheet, x: int, y: int, ink: int = LIT) -> None:
    if 0 <= x < sheet.width and 0 <= y < sheet.height:
        sheet.dots_to_change()[(sheet.height - 1 - y) * sheet.width + x] = ink


def line(sheet: Sheet, x: int, y: int, ink: int = LIT) -> int:
    """Take the pen to (x, y), marking both ends. The dots are the same in either direction."""
    width, height = sheet.width, sheet.height
    if abs(x - sheet.x) >= abs(y - sheet.y):
        steps = _along(sheet, sheet.x, sheet.y, x, y, width, height, 1, -width, ink)
    else:
        steps = _along(sheet, sheet.y, sheet.x, y, x, height, width, -width, 1, ink)
    sheet.x, sheet.y = x, y
    return steps


def letter(sheet: Sheet, code: int, x: int, y: int, size: int) -> int:
    """One character, with its bottom left corner at (x, y). The pen stays."""
    width, height, count = sheet.width, sheet.height, 0
    if not (-font.WIDTH * size < x < width and -font.HEIGHT * size < y < height):
        return 1
    dots = sheet.dots_to_change()
    for row, first, end in font.runs(glyphs(bytes([code]))):
        left, right = max(x + first * size, 0), min(x + end * size, width)
        top = height - y - (font.HEIGHT - row) * size
        if left < right:
            run = b"\1" * (right - left)
            for start in range(max(top, 0) * width, min(top + size, height) * width, width):
                dots[start + left : start + right] = run
                count += 1
    return 4 + count // _RUNS_PER_STEP


def _along(
    sheet: Sheet,
    u: int,
    v: int,
    last_u: int,
    last_v: int,
    u_size: int,
    v_size: int,
    u_stride: int,
    v_stride: int,
    ink: int,
) -> int:
    """A line with one dot for each u, at the nearest v. Only those on the sheet are visited."""
    if last_u < u:
        u, v, last_u, last_v = last_u, last_v, u, v
    # Dot number n is at u + n and (level + n * rise) // unit.
    unit, rise = 2 * (last_u - u) or 2, 2 * (last_v - v)
    level, first, last = v * unit + unit // 2, 0, last_u - u
    if not (u >= 0 and last_u < u_size and 0 <= v < v_size and 0 <= last_v < v_size):
        first, last = max(0, -u), min(last, u_size - 1 - u)
        below, above = level, v_size * unit - 1 - level
        if rise:
            behind, ahead = (below, above) if rise > 0 else (above, below)
            first, last = max(first, -(behind // abs(rise))), min(last, ahead // abs(rise))
        if first > last or not (rise or 0 <= v < v_size):
            return 1
    dots, count = sheet.dots_to_change(), last - first + 1
    start = len(dots) - sheet.width + (u + first) * u_stride
    level += first * rise
    for place in range(start, start + count * u_stride, u_stride):
        dots[place + level // unit * v_stride] = ink
        level += rise
    return 2 + count // _DOTS_PER_STEP
