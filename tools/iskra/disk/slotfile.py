"""Recognises a program that the slot assembler wrote. We read this format, and never write it.

Nothing marks such a file, so it is known by its stream: every length chains, and zeros follow.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from iskra.disk.encoder import LINE_END
from iskra.disk.records import is_record
from iskra.disk.translated import LINE_HEAD

BARE_MARKER = b"\x02\x00"  # of each sector in a file that has no header
STATEMENT_HEAD = 2


class SlotLine(NamedTuple):
    number: int
    size: int
    statements: list[tuple[int, bytes]]  # each verb, and its operands


def bare_pieces(sectors: Sequence[bytes]) -> tuple[bytes, ...]:
    """The pieces of a file with no header, or none if any of it is something else."""
    used = [sector for sector in sectors if any(sector)]
    if not all(sector.startswith(BARE_MARKER) for sector in sectors[: len(used)]):
        return ()
    pieces = tuple(sector[len(BARE_MARKER) :] for sector in used)
    # A record that starts with a number has the same first two bytes.
    return pieces if slot_lines(b"".join(pieces)) and not all(map(is_record, used)) else ()


@lru_cache(maxsize=64)  # every look at the catalogue asks again
def slot_lines(stream: bytes) -> tuple[SlotLine, ...]:
    """The lines as they are stored, or none if the stream is not the slot assembler's.

    A tokenised program never passes, since the sizes of its tables do not read as a line.
    """
    lines, start, used = [], 0, len(stream.rstrip(b"\0"))
    while start < used:
        digits = stream[start : start + 2].hex()
        body = start + LINE_HEAD
        end = body + sum(stream[body - 1 : body])
        if not (digits.isdigit() and body < end <= used and stream[end - 1] == LINE_END):
            return ()
        statements = list(_statements(stream[body : end - 1]))
        if sum(STATEMENT_HEAD + size for size, _, _ in statements) != end - 1 - body:
            return ()
        lines.append(SlotLine(int(digits), end - start, [each[1:] for each in statements]))
        start = end
    return tuple(lines)


def _statements(body: bytes) -> Iterator[tuple[int, int, bytes]]:
    """The length that each claims, its verb and its operands."""
    while len(body) >= STATEMENT_HEAD:
        verb, size = body[:STATEMENT_HEAD]
        yield size, verb, body[STATEMENT_HEAD : STATEMENT_HEAD + size]
        body = body[STATEMENT_HEAD + size :]
