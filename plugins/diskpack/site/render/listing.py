"""A program's listing, with its outline, its index of variables and its annotations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from html import escape

from markdown import Markdown
from markdown.inlinepatterns import SimpleTextInlineProcessor
from markupsafe import Markup

import iskra
from diskpack.common.text import squeeze
from diskpack.common.words import _
from diskpack.packs.model import Listing
from diskpack.packs.notekeys import source_name
from diskpack.packs.notes import LineNote, Notes
from diskpack.site.render.code import LineWriter
from diskpack.site.render.templates import render


@dataclass(frozen=True)
class _Passage:
    """Rows of the listing, and the notes that stand beside them."""

    rows: list[str]
    notes: list[LineNote]


def listing_html(
    listing: Listing,
    gloss: dict[str, str],
    notes: Notes,
    unreached: list[int],
    program_urls: dict[tuple[str, str], str],
    entry_urls: dict[str, str],
) -> str:
    """`program_urls` has the page of each program that it loads, by its span's role and name.

    `entry_urls` has the reference's entry for each keyword, by its anchor.
    """
    xref = listing.xref

    def link(span: iskra.Span) -> str | None:
        if span.anchor:
            return entry_urls.get(span.anchor)
        if span.role in ("program", "program-in-r"):
            return program_urls.get((span.role, str(span.value)))
        line: object = span.value
        if span.role == "call-label" and isinstance(line, int):
            line = xref.labels.get(line)
        elif span.role == "call-function":
            line = xref.functions.get(str(line))
        return f"#L{line}" if line in listing.rows else None

    outline = _outline(listing, gloss, notes)
    rows = _rows(listing, LineWriter(link, gloss), notes, set(unreached))
    return render(
        "listing",
        outline=outline,
        variables={
            source_name(name, listing.renames): (name, each)
            for name, each in xref.variables.items()
        },
        meanings=notes.variables,
        passages=_passages(rows, notes.lines),
        links=_links,
        note_html=note_html,
    )


def note_html(note: LineNote) -> Markup:
    return Markup(_markdown().reset().convert(note.markdown))


@cache
def _markdown() -> Markdown:
    """Notes are full of BASIC, so `<` starts no tag, `#` no heading, and `A*B*C` no emphasis."""
    markdown = Markdown()
    markdown.preprocessors.deregister("html_block")
    markdown.inlinePatterns.deregister("html")
    markdown.parser.blockprocessors.deregister("hashheader")
    times = SimpleTextInlineProcessor(r"(?<=[\w)%])(\*)(?=[\w(]|\.\d)")
    markdown.inlinePatterns.register(times, "times", 65)  # before emphasis (60)
    return markdown


def _outline(listing: Listing, gloss: dict[str, str], notes: Notes) -> list[iskra.Routine]:
    """The routines, with the best title for each, and any others that the annotations title."""
    titles, remarks = dict(notes.routines), dict(reversed(listing.remarks))
    outline = []
    for each in listing.xref.routines:
        own = next((titles.pop(line) for line in (each.first, *each.entries) if line in titles), "")
        english = gloss.get(squeeze(remarks.get(each.title_line or -1, "")), "").strip("*-= ")
        outline.append(each._replace(title=own or english or each.title))
    callers = listing.xref.callers
    outline += [
        iskra.Routine(n, (n,), "", title, callers.get(n, ())) for n, title in titles.items()
    ]
    return sorted(outline)


def _rows(
    listing: Listing, writer: LineWriter, notes: Notes, unreached: set[int]
) -> Iterator[tuple[int | None, str]]:
    """Each row of the text: its BASIC line if it has one, and its HTML."""
    numbers = {row: number for number, row in listing.rows.items()}
    spoken, title = _("not reached:"), _("No playthrough on this page runs this line")
    unreached_mark = f' data-unreached="{escape(spoken)}" title="{escape(title)}"'
    from_label = escape(_("Reached from"))
    for row, line in enumerate(listing.text.rstrip("\n").split("\n"), 1):
        number, before, attributes = numbers.get(row), "", ""
        if number is not None:
            attributes = f' id="L{number}" data-line="{number}"'
            attributes += unreached_mark * (number in unreached)
            if number in notes.routines:
                before += f'<b class="diskpack-routine">{escape(notes.routines[number])}</b>'
            if callers := listing.xref.callers.get(number):
                before += (
                    f'<span role="group" title="{from_label}" data-from="{number}">'
                    f"{_links(callers)}</span>"
                )
        yield (
            number,
            f'{before}<span class="diskpack-line"{attributes}>{writer.write(line)}\n</span>',
        )


def _passages(rows: Iterable[tuple[int | None, str]], notes: Iterable[LineNote]) -> list[_Passage]:
    """A passage ends with its notes' last line, or earlier if another note begins."""
    starting: dict[int | None, list[LineNote]] = {}
    for note in notes:
        starting.setdefault(note.first, []).append(note)
    passages = [_Passage([], [])]
    for number, html in rows:
        if number in starting:
            passages.append(_Passage([], starting[number]))
        passages[-1].rows.append(html)
        if passages[-1].notes and number == passages[-1].notes[-1].last:
            passages.append(_Passage([], []))
    return [each for each in passages if each.rows]


def _links(lines: Iterable[int]) -> Markup:
    return Markup(" ".join([f'<a href="#L{line}">{line}</a>' for line in lines]))
