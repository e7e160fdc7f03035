"""The command line's reading and writing of files."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from iskra.basic.source import MAX_SOURCE_BYTES, Source, read_source
from iskra.disk.geometry import IMAGE_SIZE
from iskra.disk.image import Disk
from iskra.errors import DiskError, IskraError
from iskra.writing import write_whole


class WrongCallError(IskraError):
    """The command's words are wrong, or name a file that cannot be opened."""


def report(messages: Iterable[object]) -> None:
    """If nobody reads standard error, the command still goes on to its own status."""
    try:
        for message in messages:
            print(message, file=sys.stderr)
    except OSError:
        abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Send the rest of a failed stream nowhere, or Python would complain of it as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def same_file(first: Path, second: Path) -> bool:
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


def is_image(path: Path) -> bool:
    if path.suffix.lower() in (".dsk", ".bas"):
        return path.suffix.lower() == ".dsk"
    with naming(path):
        return path.stat().st_size == IMAGE_SIZE


def open_disk(path: Path) -> Disk:
    with naming(path):
        data = _read(path)
        if len(data) > IMAGE_SIZE:
            raise DiskError(f"an image has {IMAGE_SIZE:,} bytes, and this has more")
        return Disk(data)


def open_source(path: Path, encoding: str | None) -> Source:
    with naming(path):
        source = read_source(_read(path), str(path), encoding)
    report(source.notices)
    return source


def save_disk(path: Path, disk: Disk) -> None:
    with naming(path):
        write_whole(path, bytes(disk))


def _read(path: Path) -> bytes:
    """Just enough to tell that a file is over every limit."""
    with path.open("rb") as file:
        return file.read(MAX_SOURCE_BYTES + 1)
