"""A message is English text that keeps its template and values, so that it can be translated."""

from collections.abc import Iterable
from typing import Any, Self


class Message(str):
    """The template names each value as `%(name)s`, and writes a percent sign as `%%`.

    Babel extracts the template from the call, so it must be a literal. A value may be a message.
    String operations give plain text, which cannot be translated: combine messages with `joined`.
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        message = super().__new__(cls, template % values)
        message.template, message.values = template, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), self.values

    @staticmethod
    def as_data(value: object) -> Any:
        """For JSON: a message as `template` and `values`, `Grouped` as a number, or else text."""
        if isinstance(value, Message):
            values = {name: Message.as_data(each) for name, each in value.values.items()}
            return {"template": value.template, "values": values}
        return int(value) if isinstance(value, Grouped) else str(value)


class Grouped(int):
    """A number that each language writes with its own thousands separator."""

    def __str__(self) -> str:
        return f"{self:,}"


def joined(separator: str, parts: Iterable[object]) -> Message:
    """As `str.join`, but each part can still be translated."""
    values = {str(place): part for place, part in enumerate(parts)}
    return Message(separator.join(f"%({name})s" for name in values), **values)


def either(first: str, second: str) -> str:
    return Message("%(first)s or %(second)s", first=first, second=second)
