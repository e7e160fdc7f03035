"""Cuts a source line into spans for colouring and linking, by the parser's own reading of it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from iskra.basic import charset
from iskra.basic.analysis import text_value
from iskra.basic.loads import constant_program
from iskra.basic.parser import parse_source_line
from iskra.basic.scanner import Token
from iskra.basic.tree import Mark, Statement, Text
from iskra.basic.uses import called_label, line_numbers, parameter_of


class Span(NamedTuple):
    """`value` is a line's number, a global variable's name, or text as the screen shows it.

    With a `role` that refers to something, it is that label, function or program instead.
    Both the `FN` and the `X` of `FNX` have the role "call-function".
    A statement's keyword and a function's name have the `anchor` of their entry in the reference.
    """

    kind: str
    text: str
    value: int | str | None = None
    role: Literal[
        "", "call-label", "call-function", "program", "program-in-r", "separator", "remark"
    ] = ""
    anchor: str = ""


def highlight(line: str) -> list[Span]:
    """Spans that join to `line`. Spaces, and whatever does not parse, are of the kind "text"."""
    parsed = parse_source_line(line)
    statements = iter(parsed.statements)
    statement, is_between = None, True
    spans: list[Span] = []
    done = 0
    for place, (start, end, kind, value) in enumerate(parsed.tokens):
        if start > done:
            spans.append(Span("text", line[done:start]))
        text, done = line[start:end], end
        if kind == "operator" and text == ":":
            spans.append(Span(kind, text, None, "separator"))
            is_between = True
            continue
        if is_between and kind != "label":
            statement, is_between, first = next(statements, None), False, place
            parameter = statement and parameter_of(statement)
            bounds = _bounds(statement)
        if kind == "variable":
            spans.append(Span(kind, text, None if value == parameter else str(value)))
        elif isinstance(value, Text):
            spans += [_text_span(kind, text, value, statement)] * bool(text)
        elif kind == "function" and text[-1] == "(":
            spans += (_function_span(text[:-1]), Span("operator", "("))
        elif kind == "function" and text[0] == "#":
            spans.append(_function_span(text))
        elif kind in ("keyword", "comment") and statement and place == first:
            spans.append(Span(kind, text, anchor=statement.form.anchor))
        elif kind in ("label", "jump") and isinstance(value, int):
            spans.append(Span(kind, text, value))
        elif kind == "bound":
            spans.append(Span("number", text, next(bounds, None)))
        elif kind != "number":
            spans.append(Span(kind, text))
        elif place == first + 1 and statement and (label := called_label(statement)) is not None:
            spans.append(Span(kind, text, label, "call-label"))
        elif place and _is_fn(line, parsed.tokens[place - 1]):
            keyword = -2 if spans[-1].kind == "text" else -1
            spans[keyword] = spans[keyword]._replace(value=text.upper(), role="call-function")
            spans.append(Span(kind, text, text.upper(), "call-function"))
        else:
            spans.append(Span(kind, text))
    if done < len(line):
        spans.append(Span("text", line[done:]))
    return spans


def _bounds(statement: Statement | None) -> Iterator[int | None]:
    """For each of its line numbers that is no jump, the line of this program that it refers to."""
    for number, _, use in line_numbers(statement) if statement else ():
        if use in ("other", None):
            yield number if use else None


def _function_span(name: str) -> Span:
    return Span("function", name, anchor=name.replace(" ", "").removeprefix("#").lower())


def _is_fn(line: str, token: Token) -> bool:
    return token.kind == "function" and line[token.end - 1] in "Nn"  # the others end in ( or I


def _text_span(kind: str, text: str, value: Text, statement: Statement | None) -> Span:
    if kind == "comment":
        return Span(kind, text, charset.glyphs(value.data), "remark")
    if kind != "string":
        return Span(kind, text)
    if statement and statement.get("name") is value and (name := constant_program(statement)):
        is_in_r = statement.one("drive", Mark).text == "R"
        return Span(kind, text, name, "program-in-r" if is_in_r else "program")
    return Span(kind, text, charset.glyphs(text_value(value)))
