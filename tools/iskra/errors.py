"""What goes wrong with a user's files, in words fit to show that user."""

from collections.abc import Iterable
from typing import NamedTuple


class IskraError(Exception):
    """The base of every error that bad input can cause."""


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

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class DiskError(IskraError):
    """An image or a file on it is damaged, or cannot take what was asked of it."""
