"""One part's entry in a snapshot. It is written as JSON's own types, and checked as it is read."""

from __future__ import annotations

from binascii import a2b_base64, b2a_base64
from collections.abc import Collection
from decimal import Decimal, DecimalException
from typing import Any, TypeVar

from iskra.errors import IskraError
from iskra.machine.values.numbers import CONTEXT
from iskra.messages import Message

T = TypeVar("T")
Entry = dict[str, Any]

_ANY_COUNT = 1 << 62


def packed(data: bytes | bytearray | memoryview) -> str:
    return b2a_base64(data, newline=False).decode()


class Saved:
    """A value from a snapshot. Each method gives it as one type, or says where the damage is."""

    def __init__(self, value: object, place: str = "snapshot") -> None:
        self._value = value
        self._place = place

    def __bool__(self) -> bool:
        return self._value is not None

    def __getitem__(self, key: str) -> Saved:
        return Saved(self._as(dict).get(key), f"{self._place}.{key}")

    def each(self) -> list[Saved]:
        return [Saved(item, f"{self._place}[{n}]") for n, item in enumerate(self._as(list))]

    def check(self, condition: object) -> None:
        if not condition:
            raise self.damage()

    def damage(self) -> IskraError:
        return IskraError(
            Message("the snapshot is damaged: %(place)s has an impossible value", place=self._place)
        )

    def flag(self) -> bool:
        return self._as(bool)

    def text(self) -> str:
        return self._as(str)

    def choice(self, choices: Collection[str]) -> str:
        self.check(self.text() in choices)
        return self.text()

    def whole(self, lowest: int = 0, highest: int = _ANY_COUNT) -> int:
        self.check(lowest <= self._as(int) <= highest)
        return self._as(int)

    def seconds(self) -> float:
        self.check(0 <= self._as(float) < _ANY_COUNT)
        return self._as(float)

    def data(self, shortest: int = 0, longest: int = _ANY_COUNT) -> bytes:
        try:
            data = a2b_base64(self.text(), strict_mode=True)
        except ValueError:
            raise self.damage() from None
        self.check(shortest <= len(data) <= longest)
        return data

    def numbers(self, count: int) -> list[Decimal]:
        """They are written as text, with spaces between."""
        try:
            numbers = list(map(CONTEXT.create_decimal, self.text().split()))
        except DecimalException:
            raise self.damage() from None
        self.check(len(numbers) == count and all(map(Decimal.is_finite, numbers)))
        return numbers

    def _as(self, kind: type[T]) -> T:
        if type(self._value) is not kind:
            raise self.damage()
        return self._value
