"""A program's text as highlighted, linked HTML."""

from collections.abc import Container, Mapping
from html import escape

from pygments.token import STANDARD_TYPES

import iskra
from diskpack.common.text import squeeze
from diskpack.common.words import _
from diskpack.lexer import TOKEN_TYPES

_CLASSES = {kind: STANDARD_TYPES[token] for kind, token in TOKEN_TYPES.items()}
# Most of a listing is these, in the plain colour: a tag for each would treble the page.
_UNMARKED = ("text", "variable", "operator")


def listing_html(
    text: str, rows: dict[int, int], gloss: dict[str, str], unreached: list[int]
) -> str:
    """`rows` gives the row of `text` that holds each BASIC line."""
    numbers = {row: number for number, row in rows.items()}
    marked = set(unreached)
    spoken, title = _("not reached:"), _("No playthrough on this page runs this line")
    html = []
    for row, line in enumerate(text.rstrip("\n").split("\n"), 1):
        number = numbers.get(row)
        attributes = "" if number is None else f' id="L{number}" data-line="{number}"'
        if number in marked:
            attributes += f' data-unreached="{escape(spoken)}" title="{escape(title)}"'
        html.append(
            f'<span class="diskpack-line"{attributes}>{line_html(line, rows, gloss)}\n</span>'
        )
    return "".join(html)


def line_html(line: str, targets: Container[int], gloss: Mapping[str, str]) -> str:
    return "".join(_span_html(span, targets, gloss) for span in iskra.highlight(line))


def _span_html(span: iskra.Span, targets: Container[int], gloss: Mapping[str, str]) -> str:
    text = escape(span.text, quote=False)
    if span.kind in _UNMARKED:
        return text
    css = f'class="{_CLASSES[span.kind]}"'
    if span.kind == "label" and span.value in targets:
        # Hundreds of links to themselves would only be in a keyboard's way.
        return f'<a {css} href="#L{span.value}" tabindex="-1">{text}</a>'
    if span.kind == "jump" and span.value in targets:
        return f'<a {css} href="#L{span.value}" data-jump>{text}</a>'
    if span.kind == "string" and (english := gloss.get(squeeze(str(span.value)))):
        return f'<span {css} tabindex="-1" data-english="{escape(english)}">{text}</span>'
    return f"<span {css}>{text}</span>"
