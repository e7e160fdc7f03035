"""The block that says where else a program is, and how its near copies differ."""

from dataclasses import dataclass

from markupsafe import Markup

from diskpack.packs.copies import is_fragment
from diskpack.packs.model import PackedProgram
from diskpack.site.pages.model import DiskPage
from diskpack.site.render.links import Links
from diskpack.site.render.templates import render

_MOST_LINES = 20


@dataclass(frozen=True)
class _Difference:
    count: int
    lines: list[tuple[int, Markup | None, Markup | None]]
    """The first few: a number, and that line here and in the copy, if they have it."""
    within: tuple[int, int] | None
    """The first and last line that were compared, if a fragment limits them."""


def copies_html(page: DiskPage, links: Links) -> str:
    found = page.program and links.site.copies.of(page.pack, page.program)
    if not (page.program and found):
        return ""
    near = [(group, _difference(page.program, group[0].program)) for group in found.near]
    return render("copies", pack=page.pack, copies=found, near=near, url_of=links.to_page_of)


def _difference(program: PackedProgram, copy: PackedProgram) -> _Difference:
    here, there = _lines(program), _lines(copy)
    numbers = sorted({number for number, _ in here.items() ^ there.items()})
    # What a fragment has lost is not known to differ.
    parts = [lines for each, lines in ((program, here), (copy, there)) if is_fragment(each)]
    within = (max(map(min, parts)), min(map(max, parts))) if parts else None
    if within:
        numbers = [number for number in numbers if within[0] <= number <= within[1]]
    lines = [
        (number, _marked(ours, theirs), _marked(theirs, ours))
        for number in numbers[:_MOST_LINES]
        for ours, theirs in [(here.get(number), there.get(number))]
    ]
    return _Difference(len(numbers), lines, within)


def _lines(program: PackedProgram) -> dict[int, str]:
    assert program.listing is not None
    parts = (row.partition(" ") for row in program.listing.listed.splitlines())
    return {int(number): text for number, _, text in parts}


def _marked(text: str | None, other: str | None) -> Markup | None:
    """Marks from the first character that differs to the last."""
    if text is None or other is None:
        return None if text is None else Markup.escape(text)
    start = _common_length(text, other)
    end = len(text) - _common_length(text[start:][::-1], other[start:][::-1])
    middle = Markup("<mark>{}</mark>").format(text[start:end]) if start < end else ""
    return Markup().join([text[:start], middle, text[end:]])


def _common_length(one: str, other: str) -> int:
    differing = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
