"""A sheet, or the whole screen with its text, as a PNG of two colours."""

import struct
import zlib
from functools import lru_cache

from iskra.machine.devices.drawing import font
from iskra.machine.devices.screen import COLUMNS, ROWS, View
from iskra.machine.devices.sheets import HEIGHT, WIDTH

Colour = tuple[int, int, int] | tuple[int, int, int, int]
"""Red, green and blue, and perhaps opacity."""

_WHITE, _BLACK = (255, 255, 255), (0, 0, 0)
_CELL_WIDTH, _CELL_HEIGHT = 7, 10
_TOP_MARGIN = (HEIGHT - ROWS * _CELL_HEIGHT) // 2


def bits_png(
    bits: bytes | None,
    width: int,
    height: int,
    *,
    lit: Colour = _WHITE,
    dark: Colour = _BLACK,
    scale: int = 1,
) -> bytes:
    """`bits` is packed as `Sheet.bits` packs it. Each dot becomes a square of `scale` pixels."""
    if min(width, height, scale) < 1:
        raise ValueError("a picture's width, height and scale are at least 1")
    stride = -(-width // 8)
    bits = bytes(stride * height) if bits is None else bits
    if len(bits) != stride * height:
        raise ValueError(f"{width} by {height} dots take {stride * height} bytes, not {len(bits)}")
    wide = bytearray(len(bits) * scale)
    for place, table in enumerate(_widening(scale)):
        wide[place::scale] = bits.translate(table)
    row_size = -(-width * scale // 8)
    rows = (wide[start : start + row_size] for start in range(0, len(wide), stride * scale))
    opacities = bytes((*colour, 255)[3] for colour in (dark, lit))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (
            _chunk(b"IHDR", struct.pack(">IIBBBBB", width * scale, height * scale, 1, 3, 0, 0, 0)),
            _chunk(b"PLTE", bytes(dark[:3] + lit[:3])),
            _chunk(b"tRNS", opacities) if min(opacities) < 255 else b"",
            _chunk(b"IDAT", zlib.compress(b"".join((b"\0" + row) * scale for row in rows))),
            _chunk(b"IEND", b""),
        )
    )


def view_png(view: View, *, lit: Colour = _WHITE, dark: Colour = _BLACK, scale: int = 1) -> bytes:
    """The text over the picture, without the cursor."""
    lines = [0] * HEIGHT  # each row of dots, as a number
    for row, text in enumerate(view.rows[:ROWS]):
        top = _TOP_MARGIN + row * _CELL_HEIGHT + 1
        for column, character in enumerate(text[:COLUMNS]):
            left = column * _CELL_WIDTH + 1
            for down, first, end in font.runs(character):
                lines[top + down] |= _span(left + first, left + end)
    for row, first, end in view.inverse:
        for down in range(_CELL_HEIGHT):
            lines[_TOP_MARGIN + row * _CELL_HEIGHT + down] ^= _span(
                first * _CELL_WIDTH, end * _CELL_WIDTH
            )
    letters = b"".join(line.to_bytes(WIDTH // 8) for line in lines)
    both = int.from_bytes(letters) | int.from_bytes(view.picture or b"")
    return bits_png(both.to_bytes(len(letters)), WIDTH, HEIGHT, lit=lit, dark=dark, scale=scale)


@lru_cache(maxsize=4)
def _widening(scale: int) -> list[bytes]:
    """A byte of dots becomes `scale` bytes of pixels. Each of them has a table here."""
    digits = ("".join(bit * scale for bit in f"{byte:08b}") for byte in range(256))
    return list(map(bytes, zip(*(int(each, 2).to_bytes(scale) for each in digits), strict=True)))


def _span(first: int, end: int) -> int:
    return ((1 << (end - first)) - 1) << (WIDTH - end)


def _chunk(kind: bytes, body: bytes) -> bytes:
    return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)
