"""The grammar of expressions, written once for source text and for translated bytes.

A subclass supplies the leaves. Each method that a `Slot` can name returns a node, or None if
there is none here; the slot then puts the position back.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Generic, TypeVar

from iskra.basic import terms
from iskra.basic.tree import (
    Element,
    Form,
    Mark,
    Number,
    Operand,
    Operation,
    Phrase,
    Text,
    Variable,
    WholeArray,
    is_string,
)
from iskra.messages import Message

if TYPE_CHECKING:
    from iskra.basic.tree import Node

MAX_NESTING = 32

T = TypeVar("T")


class Lookup(Generic[T]):
    """Alternatives, indexed by their first character and by their first byte."""

    def __init__(self, entries: Iterable[tuple[Mark, T]]) -> None:
        self.by_start: dict[str | int, list[tuple[Mark, T]]] = {}
        for mark, entry in entries:
            self.by_start.setdefault(mark.text[0], []).append((mark, entry))
            if mark.code:
                self.by_start.setdefault(mark.code[0], []).append((mark, entry))


def _operators(marks: Iterable[Mark]) -> Lookup[Mark]:
    return Lookup((mark, mark) for mark in marks)


def _functions(*forms: Form) -> Lookup[Form]:
    return Lookup(
        (Mark(form.spelling, (form.verb or b"").hex(), "function"), form) for form in forms
    )


_SIGNS, _PRODUCTS, _POWERS = map(_operators, (terms.SIGNS, terms.PRODUCTS, terms.POWERS))
_RELATIONS, _CONNECTIVES = _operators(terms.RELATIONS), _operators(terms.CONNECTIVES)
_NUMERIC = _functions(*terms.NUMERIC_FUNCTIONS)
_SUBSTRING, _TAB, _AT = _functions(terms.SUBSTRING), _functions(terms.TAB), _functions(terms.AT)


class Reader(ABC):
    def __init__(self) -> None:
        self.position = 0
        self._depth = 0

    @abstractmethod
    def peek(self) -> str | int:
        """The next character or byte; an empty string at the end."""

    @abstractmethod
    def take(self, mark: Mark) -> bool: ...

    @abstractmethod
    def missed(self, kind: str) -> None:
        """Note that a slot of this kind could have stood here."""

    @abstractmethod
    def refuse(self, message: Message) -> Exception:
        """The error for something that no other reading could mend."""

    @abstractmethod
    def numeral(self) -> Number | None: ...

    @abstractmethod
    def literal(self) -> Text | None: ...

    @abstractmethod
    def name(self, of_string: bool | None) -> Variable | WholeArray | None:
        """A name of the given type. An array's `Variable` means that subscripts follow."""

    def phrase(self, form: Form) -> Phrase | None:
        found: list[Operand] = []
        return Phrase(form, tuple(found)) if form.shape.match(self, found) else None

    def number(self) -> Node | None:
        return self._chain(self._product, _SIGNS)

    def string(self) -> Node | None:
        return self.literal() or self.field()

    def value(self) -> Node | None:
        start = self.position
        return self.string() or (self.number() if self.position == start else None)

    def item(self) -> Node | None:
        """A value, or a whole array of numbers."""
        start = self.position
        if isinstance(array := self.name(False), WholeArray):
            return array
        self.position = start
        return self.value()

    def condition(self) -> Node | None:
        return self._chain(self._relation, _CONNECTIVES)

    def cell(self) -> Node | None:
        """A numeric variable or element."""
        reference = self._reference(False)
        return None if isinstance(reference, WholeArray) else reference

    def field(self) -> Node | None:
        """A string that can be written to."""
        if form := self._pick(_SUBSTRING):
            return self._nested(lambda: self.phrase(form))
        return self._reference(True)

    def target(self) -> Node | None:
        start = self.position
        return self.field() or (self.cell() if self.position == start else None)

    def receiver(self) -> Node | None:
        """A target, or a whole array of numbers."""
        start = self.position
        return self.field() or (self._reference(False) if self.position == start else None)

    def string_array(self) -> Node | None:
        return array if isinstance(array := self.name(True), WholeArray) else None

    def number_array(self) -> Node | None:
        return array if isinstance(array := self.name(False), WholeArray) else None

    def scalar(self) -> Node | None:
        variable = self.name(False)
        return variable if isinstance(variable, Variable) and not variable.is_array else None

    def datum(self) -> Node | None:
        if sign := self._pick(_SIGNS):
            numeral = self.numeral()
            return numeral and Operation(sign, None, numeral)
        return self.numeral() or self.literal() or self.target()

    def tab(self) -> Node | None:
        return self.phrase(terms.TAB) if self._pick(_TAB) else None

    def at(self) -> Node | None:
        return self.phrase(terms.AT) if self._pick(_AT) else None

    def _pick(self, lookup: Lookup[T]) -> T | None:
        for mark, entry in lookup.by_start.get(self.peek(), ()):
            if self.take(mark):
                return entry
        return None

    def _chain(self, operand: Callable[[], Node | None], operators: Lookup[Mark]) -> Node | None:
        left = operand()
        while left and (operator := self._pick(operators)):
            right = operand()
            if right is None:
                return None
            left = Operation(operator, left, right)
        return left

    def _relation(self) -> Node | None:
        left = self.value()
        if left is None:
            self.missed("value")
            return None
        relation = self._pick(_RELATIONS)
        if relation is None:
            self.missed("relation")
            return None
        right = self.string() if is_string(left) else self.number()
        if right is None and is_string(left):
            self.missed("string")
        return right and Operation(relation, left, right)

    def _product(self) -> Node | None:
        return self._chain(self._factor, _PRODUCTS)

    def _factor(self) -> Node | None:
        """A sign binds less tightly than `^`, which goes from right to left."""
        left: Node | None = None
        operator = self._pick(_SIGNS)
        if operator is None:
            left = self._primary()
            operator = self._pick(_POWERS) if left else None
            if operator is None:
                return left
        right = self._nested(self._factor)
        return right and Operation(operator, left, right)

    def _primary(self) -> Node | None:
        if form := self._pick(_NUMERIC):
            return self._nested(lambda: self.phrase(form))
        start = self.position
        primary = self.numeral() or self.cell()
        if primary is None and self.position == start:
            self.missed("number")
        return primary

    def _reference(self, of_string: bool) -> Node | None:
        variable = self.name(of_string)
        if not isinstance(variable, Variable) or not variable.is_array:
            return variable
        subscripts = [self._nested(self.number)]
        if subscripts[0] and self.take(terms.COMMA):
            subscripts.append(self._nested(self.number))
        if not all(subscripts) or not self.take(terms.CLOSE):
            return None
        return Element(variable, tuple(filter(None, subscripts)))

    def _nested(self, read: Callable[[], Node | None]) -> Node | None:
        if self._depth >= MAX_NESTING:
            raise self.refuse(
                Message("this expression nests more than %(most)s deep", most=MAX_NESTING)
            )
        self._depth += 1
        try:
            return read()
        finally:
            self._depth -= 1
