"""Which files a program loads, as far as its text tells."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from iskra.basic import charset
from iskra.basic.analysis import text_value
from iskra.basic.grammar import ASSIGNMENT
from iskra.basic.tree import Mark, Number, Phrase, Program, Statement, Text, Variable, variable_of

if TYPE_CHECKING:
    from iskra.basic.tree import Node

_NAME_SIZE = 8


class Load(NamedTuple):
    """A `LOAD DC` statement."""

    line: int
    name: str | None
    """Where the statement itself has it."""
    patterns: tuple[str, ...]
    """Otherwise, regular expressions for what the program's text can put into its variable."""
    drive: str
    is_overlay: bool
    """Whether it may keep some of the program's lines."""

    def among(self, names: Collection[str]) -> list[str]:
        """Those of a disk's files that it may load."""
        return [
            name
            for name in names
            if name == self.name or any(re.fullmatch(each, name) for each in self.patterns)
        ]


def loads_of(program: Program) -> list[Load]:
    """A variable counts as holding all that it is given anywhere, whatever the order of a run."""
    found = [(line, each) for line, each in program.statements() if _is(each, "LOAD DC")]
    if not found:
        return []
    strings = _Strings(program)
    return [
        Load(
            line,
            constant_program(statement),
            () if isinstance(name, Text) else strings.patterns(name),
            statement.one("drive", Mark).text,
            "first" in statement or "last" in statement,
        )
        for line, statement in found
        for name in [statement["name"]]
    ]


def constant_program(statement: Statement) -> str | None:
    """The name in a `LOAD DC`, if it is a constant."""
    name = statement.get("name") if _is(statement, "LOAD DC") else None
    return _name(text_value(name)) if isinstance(name, Text) else None


class _Strings:
    """What flows into each string variable."""

    def __init__(self, program: Program) -> None:
        self._given: defaultdict[Variable | None, list[Node]] = defaultdict(list)
        self._digits: defaultdict[Variable | None, set[range]] = defaultdict(set)
        statements = [statement for _, statement in program.statements()]
        data = [text for each in statements if _is(each, "DATA") for text in _values(each)]
        calls = [_values(each) for each in statements if _is(each, "GOSUB'")]
        for statement in statements:
            if statement.form.shape is ASSIGNMENT:
                for target in statement.all("target"):
                    if _start(target) == 0:
                        self._given[variable_of(target)].append(statement["value"])
            elif _is(statement, "READ"):
                for target in _values(statement):
                    self._given[variable_of(target)] += data
            elif _is(statement, "DEFFN'"):
                label, *parameters = _values(statement)
                for _, *arguments in (call for call in calls if call[0] == label):
                    for parameter, argument in zip(parameters, arguments, strict=False):
                        self._given[variable_of(parameter)].append(argument)
            elif _is(statement, "CONVERT") and "number_format" in statement:
                field, start = statement["field"], _start(statement["field"])
                self._digits[variable_of(field)] |= {
                    range(start, start + len(digits.data))
                    for digits in statement.each("number_format", Text)
                    if start is not None
                }

    def patterns(self, node: Node) -> tuple[str, ...]:
        found: set[str] = set()
        texts, places = self._sources(node)
        for text in texts:
            # A part of a longer constant is taken to be one of a row of names.
            starts = range(0, len(text), _NAME_SIZE) if isinstance(node, Phrase) else (0,)
            for name in filter(None, (_name(text[start:]) for start in starts)):
                found.add(re.escape(name))
                found |= {
                    rf"{re.escape(name[: at.start])}\d{{{len(at)}}}{re.escape(name[at.stop :])}"
                    for at in places
                    if at.start <= len(name)
                }
        return tuple(sorted(found))

    def _sources(self, node: Node) -> tuple[list[bytes], set[range]]:
        """The constants that can reach it, and the places where a number may be written in."""
        own = variable_of(node)
        # One copy back and no more: further off, variables that serve many ends drown the rest.
        copied = [each for each in self._given[own] if not isinstance(each, Phrase)]
        variables = [own, *filter(None, map(variable_of, copied))]
        given = [each for variable in variables for each in self._given[variable]]
        texts = [text_value(each) for each in given if isinstance(each, Text)]
        return texts, {place for variable in variables for place in self._digits[variable]}


def _is(statement: Statement, keyword: str) -> bool:
    return statement.form.keyword == keyword and "unread" not in statement


def _values(statement: Statement) -> list[Node]:
    return [value for _, value in statement.operands if not isinstance(value, Mark)]


def _start(target: Node) -> int | None:
    """Where in its variable a target starts, from 0; None if only a run would tell."""
    if not isinstance(target, Phrase):
        return 0
    _, start, *_ = [*_values(target), Number("1")]
    return int(start.text) - 1 if isinstance(start, Number) and start.text.isdigit() else None


def _name(text: bytes) -> str:
    return charset.spell(text[:_NAME_SIZE].rstrip(b" "))
