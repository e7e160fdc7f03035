"""A program laid out for running: one row of statements, and the ways to find a place in it."""

from __future__ import annotations

from collections import defaultdict
from copy import copy
from functools import lru_cache
from typing import TYPE_CHECKING

from iskra.basic.lister import list_line
from iskra.basic.parser import as_far_as_readable
from iskra.basic.shapes import Seq
from iskra.basic.tree import (
    Form,
    Line,
    LineNumber,
    Program,
    Setting,
    Statement,
    Text,
    Trait,
)
from iskra.disk.encoder import UntranslatableError, encode_line
from iskra.machine.state.memory import Variables
from iskra.machine.values.faults import BasicError, Code, MissingLineError
from iskra.messages import Message

if TYPE_CHECKING:
    from iskra.basic.tree import Node

# Stands after the program's last statement, and after each typed line's.
FINISH = Statement(Form("finish", None, Seq(), listed=""), ())


class Layout:
    """A statement's index is its address. Typed lines go after the program, with no number."""

    def __init__(self, program: Program) -> None:
        self.statements: list[Statement] = []
        self.numbers: list[int | None] = []
        self.starts: dict[int, int] = {}
        self.labels: dict[int, int] = {}
        self.functions: dict[int, Statement] = {}
        self.data: list[tuple[int, Node]] = []
        self.size = sum(map(_size, program.lines))
        program = Program(tuple(map(as_far_as_readable, program.lines)))
        self.variables = Variables(program)
        for line in program.lines:
            self.starts[line.number] = len(self.statements)
            for statement in line.statements:
                self._index(line.number, statement)
                self.statements.append(statement)
                self.numbers.append(line.number)
        self._finish()
        self._first_typed = len(self.statements)
        self.original = self  # the same for every copy

    def own_copy(self) -> Layout:
        """One that typed lines can be added to. The rest is shared, since it never changes."""
        copied = copy(self)
        copied.statements = self.statements[: self._first_typed]
        copied.numbers = self.numbers[: self._first_typed]
        return copied

    def add_typed(self, statements: tuple[Statement, ...]) -> int:
        """Lay out an unnumbered line, and give its address."""
        start = len(self.statements)
        self.statements += statements
        self.numbers += [None] * len(statements)
        self._finish()
        return start

    def typed_start(self, address: int) -> int | None:
        """Where the typed line that has this address begins; None in the program."""
        if address < self._first_typed:
            return None
        while self.statements[address - 1] is not FINISH:
            address -= 1
        return address

    def typed_variables(self, start: int) -> Variables:
        variables = Variables(Program((Line(0, tuple(self.rest_of_line(start))),)))
        variables.stated -= self.variables.stated  # the program's own DIM holds
        return variables

    @property
    def end(self) -> int:
        """The address after the program's last statement."""
        return self._first_typed - 1

    def address(self, line: int) -> int:
        if line not in self.starts:
            raise MissingLineError(Code.NO_LINE, Message("there is no line %(line)s", line=line))
        return self.starts[line]

    def code_from(self, line: int) -> int | None:
        """The first statement from this line on that does something. None for a missing line."""
        addresses = range(self.starts.get(line, self.end), self.end)
        return next(
            (a for a in addresses if Trait.INERT not in self.statements[a].form.traits), None
        )

    def image(self, line: int) -> bytes:
        statement = self.statements[self.address(line)]
        if statement.form.keyword != "%" or "unread" in statement:
            raise BasicError(Code.NO_LINE, Message("line %(line)s is not a %% image", line=line))
        return statement.one("image", Text).data

    def rest_of_line(self, address: int) -> list[Statement]:
        end = address
        while self.statements[end] is not FINISH and self.numbers[end] == self.numbers[address]:
            end += 1
        return self.statements[address:end]

    def leads_straight_back(self, address: int) -> bool:
        """Whether only remarks and jumps lie between this statement and its next turn."""
        place, passed = address + 1, set()
        while place != address and place not in passed:
            passed.add(place)
            statement = self.statements[place]
            if statement.form.keyword == "REM":
                place += 1
            elif statement.form.keyword == "GOTO" and "jump" in statement:
                place = self.starts.get(statement.one("jump", LineNumber).number, place)
        return place == address

    def _index(self, number: int, statement: Statement) -> None:
        keyword = statement.form.keyword
        if keyword == "DATA":
            self.data += [(number, datum) for datum in statement.all("datum")]
        elif keyword == "DEFFN" and "name" in statement:
            self.functions.setdefault(statement.one("name", Setting).value, statement)
        elif keyword.startswith("DEFFN'") and "label" in statement:
            self.labels.setdefault(statement.one("label", Setting).value, len(self.statements))

    def _finish(self) -> None:
        self.statements.append(FINISH)
        self.numbers.append(None)


@lru_cache(maxsize=4096)  # a program is checked, and then run; an edit keeps most lines
def _size(line: Line) -> int:
    """The bytes that a line takes in memory, where the machine keeps it translated."""
    try:
        return len(encode_line(line, defaultdict(int)))
    except UntranslatableError:
        return len(list_line(line, tight=True))
