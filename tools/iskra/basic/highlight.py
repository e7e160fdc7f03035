"""Cuts a source line into spans for colouring, by the parser's own reading of it."""

from typing import NamedTuple

from iskra.basic import charset
from iskra.basic.analysis import text_value
from iskra.basic.parser import parse_source_line
from iskra.basic.tree import Text


class Span(NamedTuple):
    """`value` is the number of a label or a jump, or a string as the screen shows it."""

    kind: str
    text: str
    value: int | str | None = None


def highlight(line: str) -> list[Span]:
    """Spans that join to `line`. Spaces, and whatever does not parse, are of the kind "text"."""
    spans = []
    done = 0
    for start, end, kind, value in parse_source_line(line).tokens:
        spans.append(Span("text", line[done:start]))
        if kind == "string" and isinstance(value, Text):
            spans.append(Span(kind, line[start:end], charset.glyphs(text_value(value))))
        elif kind in ("label", "jump") and isinstance(value, int):
            spans.append(Span(kind, line[start:end], value))
        elif kind == "function" and line[end - 1] == "(":
            spans += (Span(kind, line[start : end - 1]), Span("operator", "("))
        else:
            spans.append(Span("number" if kind == "bound" else kind, line[start:end]))
        done = end
    spans.append(Span("text", line[done:]))
    return [span for span in spans if span.text]
