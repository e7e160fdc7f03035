"""The tree that both source text and a translated file become."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Flag, auto
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypeVar

T = TypeVar("T")

DEFAULT_STRING = 16  # the length of a string that is declared with none

TextStyle = Literal[
    '"', "'", "hex", "number_format", "remark", "rest", "unchecked", "tokens", "name"
]
SettingStyle = Literal["hex", "hex_digit", "byte", "word", "character"]
# What a statement does with a variable. To update is to read and to set. A parameter is local.
VariableUse = Literal["read", "set", "update", "declare", "parameter"]
# Why a statement names a line. "other" is for the ends of a range.
LineUse = Literal["jump", "call", "image", "data", "other"]
# "foreign" is for a number that is written as a line's, but is no line of this program.
Use = VariableUse | LineUse | Literal["foreign"]


class Cursor(Protocol):
    """What a shape needs of a `Reader`, besides the method that each slot names."""

    position: int

    def peek(self) -> str | int: ...

    def take(self, mark: Mark) -> bool: ...

    def missed(self, kind: str) -> None: ...


class Shape:
    """What may follow a keyword. `shapes` has the kinds."""

    def match(self, reader: Cursor, found: list[Operand]) -> bool:
        """Add what matches to `found`. On failure, leave `reader` and `found` as they were."""
        raise NotImplementedError

    def translations(self) -> set[bool]:
        """Whether ways to write this shape have a translated form (True), lack one, or both."""
        raise NotImplementedError

    def uses(self) -> Iterator[tuple[str, Use]]:
        """The role of each slot in this shape, and what is done with its operand."""
        return iter(())


class Mark(Shape):
    """Fixed text and the bytes it becomes. Either may be empty; `code` is None if not known."""

    def __init__(self, text: str, code: str | None, role: str = "", *, unless: str = "") -> None:
        self.text = text
        self.code = None if code is None else bytes.fromhex(code)
        self.unless = unless  # a pattern that may not follow the text
        self.operand = Operand(role, self)

    def match(self, reader: Cursor, found: list[Operand]) -> bool:
        if not reader.take(self):
            return False
        found.append(self.operand)
        return True

    def translations(self) -> set[bool]:
        return {self.code is not None}

    def __repr__(self) -> str:
        return f"<{self.text}>"


class Trait(Flag):
    """What kind of thing a statement does."""

    NONE = 0
    INERT = auto()  # it is only there to be read, by a person or by another statement
    DECLARES = auto()  # it makes variables or a label, which count before it is reached
    JUMPS = auto()  # control may go elsewhere than to the next statement
    OPENS = auto()  # it opens a loop or a call, from which control comes back to the next
    CLOSES = auto()  # it closes a loop or a call
    WAITS = auto()  # for keys, between its lines of output, or for the next slice
    DRAWS = auto()  # it works on a picture
    DISK = auto()  # it reads or writes a disk, or depends on an earlier read


class Form:
    """One row of the grammar: a statement or a function."""

    def __init__(
        self,
        keyword: str,
        verb: str | None,
        shape: Shape,
        traits: Trait = Trait.NONE,
        *,
        listed: str | None = None,
        trailer: int = 0,
    ) -> None:
        self.keyword = keyword
        self.verb = None if verb is None else bytes.fromhex(verb)
        self.shape = shape
        self.traits = traits
        if listed is None:
            listed = keyword if keyword[-1] in "('" else keyword + " "
        self.listed = listed
        self.spelling = listed.replace(" ", "")
        self.trailer = trailer  # bytes after the operands that the machine fills at run time

    @cached_property
    def uses(self) -> dict[str, Use]:
        """What is done with each operand, by its role. Slots that share a role must agree."""
        return dict(self.shape.uses())

    @property
    def anchor(self) -> str:
        """The statement's id in the BASIC reference."""
        words = self.keyword.replace("$", "dollar ").replace("'", " label").replace("%", "image")
        return "-".join(re.findall("[a-z]+", words.lower()))

    @property
    def bytes_known(self) -> Literal["yes", "partly", "no"]:
        """For which of the ways to write the statement the translated form is known."""
        known = self.shape.translations() if self.verb else {False}
        return "partly" if len(known) > 1 else "yes" if True in known else "no"

    def __repr__(self) -> str:
        return f"<{self.keyword}>"


# Nodes are tuples, which Python makes, compares and hashes several times faster than dataclasses.


class Number(NamedTuple):
    """A literal, spelt as typed: the translated form keeps `1.50` and `1E3` apart from equals."""

    text: str


class Text(NamedTuple):
    style: TextStyle
    data: bytes


class Variable(NamedTuple):
    name: str  # with its % or $
    is_array: bool = False

    @property
    def is_string(self) -> bool:
        return self.name[-1] == "$"

    @property
    def is_integer(self) -> bool:
        return self.name[-1] == "%"

    def __str__(self) -> str:
        return self.name + "()" * self.is_array


class Element(NamedTuple):
    array: Variable
    subscripts: tuple[Node, ...]


class WholeArray(NamedTuple):
    array: Variable


class Operation(NamedTuple):
    """An operator between two values; a sign has no `left`."""

    operator: Mark
    left: Node | None
    right: Node


class LineNumber(NamedTuple):
    number: int
    is_jump: bool  # false for the ends of a range, which need not exist


class Setting(NamedTuple):
    """A small constant that is no expression: a device address, a label, a function's name."""

    style: SettingStyle
    value: int


class Declaration(NamedTuple):
    variable: Variable
    dimensions: tuple[int, ...] = ()
    length: int | None = None

    @property
    def sizes(self) -> str:
        """What follows the name in a `DIM`."""
        dimensions = f"({','.join(map(str, self.dimensions))})" if self.dimensions else ""
        return f"{dimensions}{self.length or ''}"

    @property
    def element_size(self) -> int:
        """In bytes."""
        if self.variable.is_string:
            return self.length or DEFAULT_STRING
        return 2 if self.variable.is_integer else 8


class Operand(NamedTuple):
    role: str
    value: Node


@dataclass(frozen=True, slots=True)
class Phrase:
    """A statement or a function call: its form, and all that matched the form's shape, in order."""

    form: Form
    operands: tuple[Operand, ...]

    def all(self, role: str) -> list[Node]:
        return [value for name, value in self.operands if name == role]

    def get(self, role: str) -> Node | None:
        for name, value in self.operands:
            if name == role:
                return value
        return None

    def each(self, role: str, kind: type[T]) -> list[T]:
        return [value for value in self.all(role) if isinstance(value, kind)]

    def one(self, role: str, kind: type[T]) -> T:
        return self.each(role, kind)[0]

    def __getitem__(self, role: str) -> Node:
        return self.all(role)[0]

    def __contains__(self, role: str) -> bool:
        return self.get(role) is not None


Statement = Phrase

if TYPE_CHECKING:
    Atom = Mark | Number | Text | Variable | LineNumber | Setting
    Node = Atom | Element | WholeArray | Operation | Declaration | Phrase


@dataclass(frozen=True, slots=True)
class Line:
    """A numbered line."""

    number: int
    statements: tuple[Statement, ...]


@dataclass(frozen=True, slots=True)
class Program:
    """Lines, in the order of their numbers."""

    lines: tuple[Line, ...] = ()

    def statements(self) -> Iterator[tuple[int, Statement]]:
        """Every statement, with the number of its line."""
        for line in self.lines:
            for statement in line.statements:
                yield line.number, statement


def variable_of(node: Node) -> Variable | None:
    """The variable that a name, an element, a whole array or a `STR(` lies in."""
    if isinstance(node, Phrase):
        return variable_of(node["field"]) if node.form.keyword == "STR(" else None
    if isinstance(node, Element | WholeArray):
        return node.array
    return node if isinstance(node, Variable) else None


def is_string(node: Node) -> bool:
    variable = variable_of(node)
    return variable.is_string if variable else isinstance(node, Text)
