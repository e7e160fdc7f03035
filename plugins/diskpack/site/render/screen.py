"""A still of the machine's screen."""

import hashlib
from textwrap import wrap

from markupsafe import Markup, escape

import iskra
from diskpack.narrow import is_narrow
from iskra import View

PHOSPHOR, GLASS = (143, 240, 164), (11, 19, 14)


def screen_html(screen: View) -> Markup:
    """Down to the last row in use."""
    return Markup("\n").join(screen_rows(screen)[: rows_in_use(screen)])


def screen_rows(screen: View) -> list[Markup]:
    rows = []
    for number, text in enumerate(screen.rows):
        html, column = Markup(), 0
        for _, start, end in sorted(span for span in screen.inverse if span[0] == number):
            padded = text.ljust(end)
            html += Markup("{}<mark>{}</mark>").format(padded[column:start], padded[start:end])
            column = end
        rows.append(html + escape(text[column:]))
    return rows


def picture_png(picture: bytes) -> bytes:
    """`screens.css` colours the clear dots."""
    return iskra.bits_png(picture, 560, 256, lit=(0, 0, 0, 0), dark=(0, 0, 0, 255))


def preview_file(screen: View) -> tuple[str, bytes]:
    """A whole screen's address and PNG, in the default colours and near a link preview's size."""
    png = iskra.view_png(screen, lit=PHOSPHOR, dark=GLASS, scale=2)
    return named_png("previews", png)


def title_screen(site_name: str) -> View:
    """A screen that names the site, for a page that runs no program."""
    rows = [*[""] * 9, *wrap(site_name.upper(), 60, max_lines=3), "", "", "ИСКРА-226  BASIC 02"]
    inverse = tuple((row, 6, 74) for row in range(8, len(rows) - 2))
    return View(tuple(row.center(80) for row in rows), inverse, 0, 0, cursor_visible=False)


def named_png(folder: str, png: bytes) -> tuple[str, bytes]:
    return f"assets/diskpack/{folder}/{hashlib.sha256(png).hexdigest()[:16]}.png", png


def keeps_left(screen: View) -> bool:
    """Whether its text and picture both keep to the 48 columns that a phone shows."""
    return columns_in_use(screen) <= 48 and is_narrow(screen.picture)


def rows_in_use(screen: View) -> int:
    return max((number for number, text in enumerate(screen.rows, 1) if text), default=0)


def columns_in_use(screen: View) -> int:
    return max([*map(len, screen.rows), *(end for _, _, end in screen.inverse)], default=0)
