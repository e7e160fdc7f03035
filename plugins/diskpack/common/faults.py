"""What is wrong with a publisher's files, and where."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches

from diskpack.common.text import visible_rows
from iskra import Fault


class PublishError(Exception):
    """One or more faults, each a message fit to show a publisher."""

    def __init__(self, *messages: str) -> None:
        self.messages = tuple(map(visible_rows, messages))
        super().__init__("\n\n".join(self.messages))


@dataclass(frozen=True)
class Place:
    file: str
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def error(self, message: str) -> PublishError:
        return PublishError(f"{self}: {message}")


class Faults:
    """Gathers faults, so that one build reports them all."""

    def __init__(self) -> None:
        self._messages: dict[str, None] = {}

    @property
    def messages(self) -> list[str]:
        """Each once, in the order found."""
        return list(self._messages)

    def add(self, error: PublishError) -> None:
        self._messages |= dict.fromkeys(error.messages)

    @contextmanager
    def gathering(self) -> Iterator[None]:
        try:
            yield
        except PublishError as error:
            self.add(error)

    def raise_any(self) -> None:
        if self.messages:
            raise PublishError(*self.messages)


def quote_fault(fault: Fault) -> str:
    """A BASIC fault, with its line and a mark under the column."""
    if not fault.text.strip():
        return str(fault)
    # A line far over the machine's limit is shown only around the fault.
    start = max(0, fault.column - 200)
    excerpt = fault.text[start : start + 300].replace("\t", " ")
    return f"{fault}\n    {excerpt}\n    {' ' * (fault.column - 1 - start)}^"


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_folded = {name.casefold(): name for name in known}
    matches = get_close_matches(word.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence to follow a complaint about `word`: the likely one, or else the choice."""
    names = list(known)
    if match := closest(word, names):
        return f"Did you mean '{match}'?"
    return f"Choose from: {', '.join(names)}." if names else "There are none."
