"""What goes wrong with a user's files, in words fit to show that user."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from iskra.messages import Message, joined


def visible(text: object) -> str:
    """The text with an escape for each character that a terminal would obey, line ends too."""
    controls = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"
    return re.sub(controls, lambda found: ascii(found[0])[1:-1], str(text))


class IskraError(Exception):
    """The base of every error that bad input can cause."""

    @property
    def message(self) -> Message:
        """The error as data. Only the command line's errors are plain text, with no template."""
        text = self.args[0] if self.args else ""
        return text if isinstance(text, Message) else joined("", [text])


class Fault(NamedTuple):
    """One thing wrong in a source file. `line` and `column` count from 1; `text` is that line."""

    file: str
    line: int
    column: int
    message: str
    text: str = ""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"


class SourceError(IskraError):
    """All the faults of one source file; and its jumps to missing lines, which alone are none."""

    def __init__(self, faults: Iterable[Fault], missing_jumps: Iterable[Fault] = ()) -> None:
        self.missing_jumps = tuple(missing_jumps)
        self.faults = tuple(sorted(faults))
        super().__init__(self.faults)

    @property
    def message(self) -> Message:
        """The first fault."""
        first = self.faults[0]
        return joined(": ", [joined(":", [first.file, first.line, first.column]), first.message])

    def rows(self) -> list[str]:
        return list(map(str, self.faults))

    def __str__(self) -> str:
        return "\n".join(self.rows())


class EncodingError(SourceError):
    """A source is not Unicode. `readings` has its first Russian line in each likely encoding."""

    def __init__(self, fault: Fault, readings: dict[str, str]) -> None:
        super().__init__([fault])
        self.readings = readings

    def rows(self, option: str = "--encoding") -> list[str]:
        """`option` is what stands before an encoding's name, where the user would write it."""
        return [
            f"{self.faults[0]}; name the encoding in which the line reads right:",
            *(f"  {option} {name:8} {visible(text)}" for name, text in self.readings.items()),
        ]


class DiskError(IskraError):
    """An image or a file on it is damaged, or cannot take what was asked of it."""
