"""One line of BASIC as highlighted, linked HTML. The short class names are Pygments' own."""

from collections.abc import Callable, Mapping
from html import escape

from pygments.token import STANDARD_TYPES

import iskra
from diskpack.common.text import squeeze
from diskpack.common.words import _
from diskpack.lexer import TOKEN_TYPES
from iskra import Span

_CLASSES = {kind: STANDARD_TYPES[token] for kind, token in TOKEN_TYPES.items()}
_PLAIN = ("text", "variable", "operator")
_WORDS = ("label", "jump", "keyword", "function", "variable", "number", "string", "comment")
_PHONE_COLUMNS = 40
# Only the readable layout shows the first, and only the exact one the second.
_ADDED_SPACE, _SPELT_SPACE = "<i> </i>", "<u>{20}</u>"


def plain_lines(text: str) -> str:
    return "\n".join("".join(map(_coloured, iskra.highlight(line))) for line in text.split("\n"))


class LineWriter:
    """Writes a line so that CSS can show it either exactly or in the readable layout."""

    def __init__(self, link: Callable[[Span], str | None], gloss: Mapping[str, str]) -> None:
        """`link` gives the address of what a span refers to, if anything."""
        self._link = link
        self._gloss = gloss

    def write(self, line: str) -> str:
        spans = iskra.highlight(line)
        statements: list[list[tuple[Span, Span | None]]] = [[]]
        has_ended = False
        for span, following in zip(spans, [*spans[1:], None], strict=False):
            if has_ended and span.kind != "text":
                statements.append([])
                has_ended = False
            has_ended |= span.role == "separator"
            statements[-1].append((span, following))
        # Each later statement is a box, so that a long line breaks between them.
        first, *later = map(self._statement, statements)
        return first + "".join([f"<span>{each}</span>" for each in later])

    def _statement(self, pairs: list[tuple[Span, Span | None]]) -> str:
        """A long one may break between the items of its list."""
        is_long = sum([len(pair[0].text) for pair in pairs]) > _PHONE_COLUMNS
        html, depth = [], 0
        for span, following in pairs:
            html.append(self._html(span, following))
            if following and wants_space(span, following):
                html.append(_ADDED_SPACE)
            if is_long and span.kind == "operator":
                depth += (span.text == "(") - (span.text == ")")
                html.append("<wbr>" * (span.text in ",;" and depth <= 0))
        return "".join(html)

    def _html(self, span: Span, following: Span | None) -> str:
        if span.value is None and not span.anchor:
            return _coloured(span)
        text = escape(span.text, quote=False)
        if span.kind == "variable":
            # `variables.js` reads the name from the text in this way.
            read = span.text + "()" * bool(following and following.text.startswith("("))
            name = "" if read == span.value else f' data-name="{escape(str(span.value))}"'
            return f"<var{name}>{text}</var>"
        css = f'class="{_CLASSES[span.kind]}"'
        if address := self._link(span):
            # Hundreds of links to themselves, or to the reference, would be in a keyboard's way.
            role = 'tabindex="-1"' if span.kind == "label" or span.anchor else "data-jump"
            return f'<a {css} href="{escape(address)}" {role}>{text}</a>'
        if span.kind == "jump":
            return f'<span {css} data-missing title="{_("There is no such line")}">{text}</span>'
        if span.role == "remark" and text.endswith("{20}"):
            text = text.removesuffix("{20}") + _SPELT_SPACE
        if isinstance(span.value, str) and (english := self._gloss.get(squeeze(span.value))):
            return f'<span {css} tabindex="-1" data-english="{escape(english)}">{text}</span>'
        return f"<span {css}>{text}</span>"


def wants_space(left: Span, right: Span) -> bool:
    """Outside strings and remarks spaces mean nothing, and the machine lists very few."""
    if "text" in (left.kind, right.kind) or right.role == "separator":
        return False  # a space already, or something that does not parse
    if left.role == "separator":
        return True
    # What follows these is their own text, or the rest of one name.
    if left.kind == "comment" or left.text.upper() in ("%", "FN"):
        return False
    is_declared = left.kind == "variable" or (left.kind == "number" and left.text[-1] == ")")
    if is_declared and right.kind == "number":
        return False  # its sizes
    if left.kind == "keyword":
        return left.text[-1] not in "('" and right.text[0] not in ",;=)"
    return (left.kind in _WORDS or left.text[-1] == ")") and right.kind in _WORDS


def _coloured(span: Span) -> str:
    text = escape(span.text, quote=False)
    return text if span.kind in _PLAIN else f'<span class="{_CLASSES[span.kind]}">{text}</span>'
