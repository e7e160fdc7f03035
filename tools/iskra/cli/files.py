"""The command line's reading and writing of files."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from iskra.basic.source import MAX_SOURCE_BYTES, Source, read_source
from iskra.errors import DiskError, IskraError, SourceError, visible
from iskra.writing import write_whole


class WrongCallError(IskraError):
    """The command's words are wrong, or name a file that cannot be opened."""


def report(messages: Iterable[object]) -> None:
    """A message may hold a file's name, and a name may hold anything."""
    for message in messages:
        show(map(visible, message.rows() if isinstance(message, SourceError) else [message]))


def show(rows: Iterable[str]) -> None:
    """If nobody reads standard error, the command still goes on to its own status."""
    try:
        for row in rows:
            print(row, file=sys.stderr)
    except OSError:
        abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Send the rest of a failed stream nowhere, or Python would complain of it as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def same_file(first: Path, second: Path) -> bool:
    with suppress(OSError):
        return first.samefile(second)
    return os.path.realpath(first) == os.path.realpath(second)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name in front of what goes wrong with it."""
    try:
        yield
    except DiskError as error:
        raise DiskError(f"{path}: {error}") from None
    except OSError as error:
        raise WrongCallError(f"{path}: {error.strerror or error}") from None


def open_source(path: Path, encoding: str | None) -> Source:
    with naming(path):
        source = read_source(read_start(path, MAX_SOURCE_BYTES), str(path), encoding)
    report(source.notices)
    return source


def save(path: Path, data: bytes) -> None:
    with naming(path):
        write_whole(path, data)


def read_start(path: Path, limit: int) -> bytes:
    """Just enough to tell that a file is over its limit."""
    with path.open("rb") as file:
        return file.read(limit + 1)
