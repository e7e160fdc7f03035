"""Expressions become Python source. A program's own text never does: constants go in by name."""

from __future__ import annotations

import sys
from decimal import Decimal
from typing import TYPE_CHECKING

from iskra.basic.analysis import nodes, text_value
from iskra.basic.tree import (
    Element,
    Mark,
    Number,
    Operation,
    Phrase,
    Setting,
    Text,
    Variable,
    WholeArray,
    is_string,
    variable_of,
)
from iskra.machine.compile.builder import Scope
from iskra.machine.compile.subscripts import Subscripts
from iskra.machine.state.layout import Layout
from iskra.machine.state.memory import python_name
from iskra.machine.values import numbers, strings
from iskra.machine.values.arrays import Cell, Reference
from iskra.machine.values.faults import BasicError, Code
from iskra.messages import Message

if TYPE_CHECKING:
    from collections.abc import Callable

    from iskra.basic.tree import Node

_FLUSHING = {"+": numbers.plus, "-": numbers.minus, "*": numbers.times, "/": numbers.over}
_RELATIONS = {"=": "==", "<>": "!=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
_FUNCTIONS: dict[str, Callable[..., object]] = {
    "ABS(": abs,
    "INT(": numbers.floor,
    "SGN(": numbers.sign,
    "SQR(": Decimal.sqrt,
    "LOG(": numbers.log,
    "EXP(": numbers.exp,
    "ROUND(": numbers.round_to,
    "LEN(": strings.length,
    "NUM(": strings.numeric_length,
}
_CONNECTIVES = {"AND": "&", "OR": "|", "XOR": "^"}
# The same, but `int` has been the quicker only since Python 3.13.
_WHOLE = int if sys.version_info >= (3, 13) else Decimal.__trunc__
_MOST_CALLS = 10_000
_SHORT_POWERS = {Number(str(count)): count for count in range(2, 9)}


class Expressions:
    """While `flushing` is on, arithmetic goes through calls that turn an underflow into 0."""

    def __init__(self, scope: Scope, layout: Layout) -> None:
        self.scope = scope
        self.constant, self.call = scope.constant, scope.call
        self.layout = layout
        self.flushing = True
        self.locals: dict[Variable, str] = {}  # the variables that are not read from the globals
        self.subscripts = Subscripts()
        self._defined: dict[tuple[int, bool], tuple[str, int] | None] = {}
        self._parameter: Node | None = None

    def value(self, node: Node) -> str:
        """A number, a condition, or a string; a string variable gives its field."""
        match node:
            case Number():
                return self.constant(numbers.rounded(node.text))
            case Text():
                return self.constant(text_value(node))
            case Variable() if node == self._parameter:
                return "parameter"
            case Variable():
                return self.locals.get(node) or python_name(node)
            case WholeArray(array):
                return f"{python_name(array)}.field"
            case Element(array) if array.is_string:
                return f"{python_name(array)}.element({self._offset(node)})"
            case Element(array):
                return f"{python_name(array)}.values[{self._offset(node)}]"
            case Operation():
                return self._operation(node)
        assert isinstance(node, Phrase)
        return self._function(node)

    def arguments(self, phrase: Phrase) -> list[str]:
        return [self.value(node) for _, node in phrase.operands if not isinstance(node, Mark)]

    def target(self, node: Node) -> str:
        """A function that finds the place, or the whole array, when it is called."""
        if isinstance(node, WholeArray):
            place = python_name(node.array)
        elif is_string(node):
            place = self.value(node)
        elif isinstance(node, Element):
            place = f"{python_name(node.array)}.cell({self._offset(node)})"
        else:
            assert isinstance(node, Variable)
            place = self.call(Cell, "globals()", repr(python_name(node)), node.is_integer)
        return f"lambda: {place}"

    def reference(self, node: Node) -> str:
        array = variable_of(node)
        if array is None or not array.is_array or isinstance(node, Phrase):
            raise BasicError(Code.INVALID, Message("this statement takes an array there"))
        offset = self._offset(node) if isinstance(node, Element) else 0
        return self.call(Reference, self.constant(array.name), python_name(array), offset)

    def integer(self, source: str) -> str:
        """`numbers.integer` inline, which is left to raise the error."""
        lowest, highest = map(self.constant, numbers.INTEGER_RANGE)
        in_range = f"{lowest} <= (cut := {self.call(numbers.cut, source)}) <= {highest}"
        return f"cut if {in_range} else {self.call(numbers.integer, 'cut')}"

    def draws(self, statement: Phrase) -> bool:
        """Whether it may call RND, and so would not do the same if it started again."""
        called = _functions_in(statement)
        if "FN" in called:
            called = called.union(*map(_functions_in, self.layout.functions.values()))
        return "RND(" in called

    def _offset(self, element: Element) -> str:
        """The array's shape is read as it runs, since a DIM or a MAT statement can change it."""
        if known := None if self._parameter else self.subscripts.known(element):
            return known
        name, (first, *others) = python_name(element.array), map(self._whole, element.subscripts)
        if others:
            offset = f"{name}.row_offsets[{first}] + {name}.column_offsets[{others[0]}]"
        else:
            offset = f"{name}.offsets[{first}]"
        return self._remembered(element, offset)

    def _operation(self, node: Operation) -> str:
        operator = node.operator.text
        if node.left is None:
            return f"({operator}{self.value(node.right)})"
        if is_string(node.left):  # only a relation takes strings
            left, right = self._comparable(node.left, node.right, operator)
        else:
            right, left = self.value(node.right), self.value(node.left)
        if operator in _CONNECTIVES:
            return f"({left} {_CONNECTIVES[operator]} {right})"
        if operator in _RELATIONS:
            return f"({left} {_RELATIONS[operator]} {right})"
        if operator == "^":
            count = _SHORT_POWERS.get(node.right) if isinstance(node.right, Number) else None
            if count and not self.flushing:
                return f"((base := {left}){' * base' * (count - 1)})"
            return self.call(numbers.power, left, right)
        if self.flushing:
            return self.call(_FLUSHING[operator], left, right)
        # The tree came from text with Python's own precedence, and keeps that text's brackets.
        return f"{left} {operator} {right}"

    def _comparable(self, left: Node, right: Node, relation: str) -> tuple[str, str]:
        """The cheapest two values that stand in this relation just when the two strings do."""
        if (first := self._one_byte(left)) and (second := self._one_byte(right)):
            return first, second
        if relation in ("=", "<>"):
            return self._unpadded(left), self._unpadded(right)
        return self.call(strings.order, self.value(left), self.value(right)), "0"

    def _one_byte(self, string: Node) -> str | None:
        if isinstance(string, Text) and len(text_value(string)) == 1:
            return self.constant(text_value(string)[0])
        if isinstance(string, Phrase) and string.get("length") == Number("1"):
            field, place = self.value(string["field"]), self._whole(string["start"])
            return f"{field}[string_offsets[{place}]]"
        return None

    def _unpadded(self, string: Node) -> str:
        """Strings are equal if they differ only in trailing spaces."""
        if isinstance(string, Text):
            return self.constant(text_value(string).rstrip(b" "))
        return f"{self.value(string)}.tobytes().rstrip(b' ')"

    def _whole(self, number: Node) -> str:
        if isinstance(number, Number):
            return str(int(numbers.rounded(number.text)))
        source = self.call(_WHOLE, self.value(number))
        # What is remembered under an element's name is its offset, never its value.
        return source if isinstance(number, Element) else self._remembered(number, source)

    def _remembered(self, node: Node, source: str) -> str:
        # A DEFFN is a Python function of its own, and does not see the unit's locals.
        return source if self._parameter else self.subscripts.source(node, source)

    def _function(self, call: Phrase) -> str:
        match call.form.keyword:
            case "(":
                return f"({self.value(call['number'])})"
            case "#PI":
                return self.constant(numbers.PI)
            case "FN":
                name, _ = self._define(call.one("name", Setting).value)
                return f"{name}({self.value(call['number'])})"
            case "STR(":
                places = (call["start"], *call.all("length"))
                return self.call(
                    strings.substring, self.value(call["field"]), *map(self._whole, places)
                )
            case "VAL(":
                return self.call(
                    strings.byte_value, self.value(call["string"]), 1 + ("wide" in call)
                )
            case "POS(":
                sought = call["operand"]
                return self.call(
                    strings.position,
                    self.value(call["string"]),
                    self.constant(call.one("relation", Mark).text),
                    sought.value if isinstance(sought, Setting) else self.value(sought),
                )
            case "RND(":
                return f"state.chance.draw({self.value(call['number'])})"
            case keyword if keyword in _FUNCTIONS:
                return self.call(_FUNCTIONS[keyword], *self.arguments(call))
        return f"state.angles.{call.form.keyword.lower()}{self.value(call['number'])})"

    def _define(self, letter: int) -> tuple[str, int]:
        """A DEFFN's Python name, and how many calls it makes in all.

        An expression has no branches, so a function that reaches itself can never return.
        """
        if letter not in self.layout.functions:
            raise BasicError(
                Code.UNDEFINED, Message("there is no DEFFN %(letter)s", letter=chr(letter))
            )
        key = letter, self.flushing
        if key not in self._defined:
            self._defined[key] = None
            try:
                self._defined[key] = self._compile_function(self.layout.functions[letter])
            except BasicError:
                del self._defined[key]
                raise
        defined = self._defined[key]
        if defined is None or defined[1] > _MOST_CALLS:
            raise BasicError(
                Code.OUT_OF_MEMORY,
                Message("FN%(letter)s calls functions without end", letter=chr(letter)),
            )
        return defined

    def _compile_function(self, definition: Phrase) -> tuple[str, int]:
        calls = 1 + sum(
            self._define(node.one("name", Setting).value)[1]
            for node in nodes(definition)
            if isinstance(node, Phrase) and node.form.keyword == "FN"
        )
        outer, self._parameter = self._parameter, definition["scalar"]
        try:
            body = self.value(definition["number"])
        finally:
            self._parameter = outer
        if definition.one("scalar", Variable).is_integer:
            body = f"(lambda parameter: {body})({self.call(numbers.integer, 'parameter')})"
        return self.scope.function(f"lambda parameter: {body}"), calls


def _functions_in(statement: Phrase) -> set[str]:
    return {node.form.keyword for node in nodes(statement) if isinstance(node, Phrase)}
