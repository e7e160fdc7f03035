"""What a run of bytes means."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from iskra.errors import DiskError
from iskra.messages import Message

Kind = Literal[
    "structure", "line", "keyword", "variable", "number", "string", "text", "sign", "unused", "raw"
]

NOT_DECODED = Message("not decoded")
_ZEROS, _UNUSED = Message("zeros"), Message("Unused")


class Meaning(NamedTuple):
    """`label` and `part` are each a `Message`, or else the disk's own text."""

    size: int
    kind: Kind
    label: str
    part: str
    """What the bytes belong to: an index entry, a table, or a BASIC line as it lists."""
    line: int | None = None


def explain_all(data: bytes, meanings: Iterable[Meaning], rest: str) -> list[Meaning]:
    """Meanings for the whole of `data`. What `meanings` leaves is `rest`, or else damage."""
    found: list[Meaning] = []
    try:
        for meaning in meanings:
            if meaning.size:
                found.append(meaning)
    except DiskError as error:
        rest = Message("Damaged: %(cause)s", cause=error.message)
    return [*found, *unexplained(data[sum(each.size for each in found) :], rest)]


def unexplained(data: bytes, part: str) -> Iterator[Meaning]:
    if any(data):
        yield Meaning(len(data), "raw", NOT_DECODED, part)
    elif data:
        yield Meaning(len(data), "unused", _ZEROS, _UNUSED)


def cut(meanings: Iterable[Meaning], size: int) -> list[list[Meaning]]:
    """In pieces of `size` bytes. A run that crosses from one to the next is in both."""
    pieces: list[list[Meaning]] = []
    room = 0
    for meaning in meanings:
        left = meaning.size
        if 0 < left <= room:
            pieces[-1].append(meaning)
            room -= left
            continue
        while left:
            if not room:
                pieces.append([])
                room = size
            taken = min(left, room)
            pieces[-1].append(meaning if taken == meaning.size else meaning._replace(size=taken))
            left, room = left - taken, room - taken
    return pieces
