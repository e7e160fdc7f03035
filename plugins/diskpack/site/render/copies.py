"""The block that says where else a program is, and how its near copies differ."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from html import escape

from diskpack.common.cache import Cache
from diskpack.packs.model import PackedProgram
from diskpack.site.pages.model import DiskPage
from diskpack.site.render.links import Links
from diskpack.site.render.templates import render

_MOST_LINES = 20
_WORD = re.compile(r"[A-Z]+|[А-Я]+|\d+|.")


@dataclass(frozen=True)
class _Difference:
    count: int
    lines: list[tuple[int, str | None, str | None]]
    """The first few: a number, and that line's HTML here and in the copy, if they have it."""
    within: tuple[int, int] | None
    """The first and last line that were compared, if a fragment limits them."""


def copies_html(page: DiskPage, links: Links) -> str:
    found = page.program and links.site.copies.of(page.pack, page.program)
    if not (page.program and found):
        return ""
    near = [
        (copy, others, _difference(page.program, copy.program, links.site.cache))
        for copy, others in found.near
    ]
    return render("copies", pack=page.pack, copies=found, near=near, url_of=links.to_page_of)


def _difference(program: PackedProgram, copy: PackedProgram, cache: Cache) -> _Difference:
    here, there = _lines(program), _lines(copy)
    numbers = sorted({number for number, _ in here.items() ^ there.items()})
    # What a fragment has lost is not known to differ.
    parts = [lines for each, lines in ((program, here), (copy, there)) if each.is_fragment]
    within = (max(map(min, parts)), min(map(max, parts))) if parts else None
    if within:
        numbers = [number for number in numbers if within[0] <= number <= within[1]]
    lines = [
        (number, *cache.call(_marked, here.get(number), there.get(number)))
        for number in numbers[:_MOST_LINES]
    ]
    return _Difference(len(numbers), lines, within)


def _lines(program: PackedProgram) -> dict[int, str]:
    assert program.listing is not None
    parts = (row.partition(" ") for row in program.listing.listed.splitlines())
    return {int(number): text for number, _, text in parts}


def _marked(here: str | None, there: str | None) -> tuple[str | None, str | None]:
    """The HTML of a line on each side that has it, with the words that differ marked."""
    if here is None or there is None:
        return here and escape(here), there and escape(there)
    sides = _WORD.findall(here), _WORD.findall(there)
    html = ["", ""]
    for change, *ends in SequenceMatcher(None, *sides).get_opcodes():
        for side, (start, end) in enumerate((ends[:2], ends[2:])):
            text = escape("".join(sides[side][start:end]))
            html[side] += f"<mark>{text}</mark>" if text and change != "equal" else text
    return html[0], html[1]
