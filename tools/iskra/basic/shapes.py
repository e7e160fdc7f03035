"""The combinators that the grammar is written in.

A shape says what may follow a keyword. It matches through a `Reader`, so the same shape parses
source text and decodes translated bytes.
"""

from __future__ import annotations

from collections.abc import Iterator

from iskra.basic.tree import Cursor, Mark, Operand, Shape, Use


class RunTime(Mark):
    """Bytes that the machine fills when it runs: written as zeros, read as anything."""

    def __init__(self, size: int) -> None:
        super().__init__("", "00" * size)


class Slot(Shape):
    """A place for a value. `kind` names the `Reader` method that reads it."""

    def __init__(self, kind: str, role: str = "", use: Use = "read") -> None:
        self.kind = kind
        self.use = use
        self.role = role or kind

    def __call__(self, role: str) -> Slot:
        return Slot(self.kind, role, self.use)

    def used_as(self, use: Use) -> Slot:
        return Slot(self.kind, self.role, use)

    def uses(self) -> Iterator[tuple[str, Use]]:
        yield self.role, self.use

    def match(self, reader: Cursor, found: list[Operand]) -> bool:
        start = reader.position
        value = getattr(reader, self.kind)()
        if value is None:
            reader.position = start
            reader.missed(self.kind)
            return False
        found.append(Operand(self.role, value))
        return True

    def translations(self) -> set[bool]:
        return {self.kind != "unchecked"}


class Seq(Shape):
    def __init__(self, *parts: Shape) -> None:
        self.parts = parts

    def match(self, reader: Cursor, found: list[Operand]) -> bool:
        start, count = reader.position, len(found)
        for part in self.parts:
            if not part.match(reader, found):
                reader.position = start
                del found[count:]
                return False
        return True

    def translations(self) -> set[bool]:
        known = {True}
        for part in self.parts:
            known = {before and now for before in known for now in part.translations()}
        return known

    def uses(self) -> Iterator[tuple[str, Use]]:
        for part in self.parts:
            yield from part.uses()


class Opt(Seq):
    def match(self, reader: Cursor, found: list[Operand]) -> bool:
        super().match(reader, found)
        return True

    def translations(self) -> set[bool]:
        return {True} | super().translations()


class Repeat(Opt):
    """Its parts any number of times, or none."""

    def match(self, reader: Cursor, found: list[Operand]) -> bool:
        while Seq.match(self, reader, found):
            pass
        return True


class Tolerated(Opt):
    """Punctuation that may be typed, and is then left out."""

    def match(self, reader: Cursor, found: list[Operand]) -> bool:
        return super().match(reader, [])


class Former(Seq):
    """How release 0.1 wrote a statement, before its true form was known. It is still read."""

    def translations(self) -> set[bool]:
        return set()


class Ending(Seq):
    """Nothing but the end of the statement."""

    def match(self, reader: Cursor, found: list[Operand]) -> bool:
        return reader.peek() in ("", ":")


class Choice(Shape):
    """The first alternative that matches."""

    def __init__(self, *alternatives: Shape) -> None:
        self.alternatives = alternatives

    def match(self, reader: Cursor, found: list[Operand]) -> bool:
        for alternative in self.alternatives:  # noqa: SIM110 (a generator here slows every load)
            if alternative.match(reader, found):
                return True
        return False

    def translations(self) -> set[bool]:
        return set().union(*(alternative.translations() for alternative in self.alternatives))

    def uses(self) -> Iterator[tuple[str, Use]]:
        for alternative in self.alternatives:
            yield from alternative.uses()


def sets(slot: Slot) -> Slot:
    """The statement writes to this operand, or to a part of it, without reading it."""
    return slot.used_as("set")


def updates(slot: Slot) -> Slot:
    """The statement reads this operand and, if it is a variable, writes to it."""
    return slot.used_as("update")


def listing(item: Shape, separator: Mark) -> Shape:
    """One `item` or more."""
    return Seq(item, Repeat(separator, item))
