"""Finds the remains of programs in text form whose header was overwritten.

A fragment is published, so a sector counts only if it really reads as lines of BASIC.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from iskra.basic.charset import spell
from iskra.basic.parser import parse_source_line
from iskra.disk.catalogue import NAME_SIZE
from iskra.disk.geometry import END_MARK
from iskra.disk.programs import MARKER_SIZE, MARKERS
from iskra.disk.textform import NEW_LINE, whole_lines

_FIRST, _, _LAST = MARKERS


def fragments(sectors: Mapping[int, bytes]) -> Iterator[tuple[str, int, int]]:
    """The name, first sector and last sector of each run whose line numbers rise."""
    last = -1
    for first in sectors:
        if first > last and _line_numbers(sectors[first]):
            last = first
            while _continues(sectors[last], sectors.get(last + 1, b"")):
                last += 1
            last += sectors.get(last + 1, b"")[:1] == bytes([END_MARK])
            number = f"{first:03}"
            yield "FRAG"[: NAME_SIZE - len(number)] + number, first, last


def _continues(sector: bytes, following: bytes) -> bool:
    if sector.startswith(_LAST) or following.startswith(_FIRST):
        return False
    numbers = _line_numbers(following)
    return bool(numbers) and numbers[0] > _line_numbers(sector)[-1]


def _line_numbers(sector: bytes) -> tuple[int, ...]:
    """Empty unless it is a sector of program text."""
    return _numbers_in(whole_lines(sector[MARKER_SIZE:])) if sector.startswith(MARKERS) else ()


@lru_cache(maxsize=1024)  # every look at the side's files asks again
def _numbers_in(text: bytes) -> tuple[int, ...]:
    lines = [parse_source_line(spell(data)) for data in text.split(NEW_LINE)[:-1]]
    numbers = [line.number for line in lines if line.number is not None]
    # Real programs have lines with mistakes, and statements that we do not know.
    sound = sum(bool(line.statements) and not line.error for line in lines)
    is_program = len(set(numbers)) == len(lines) <= 2 * sound and numbers == sorted(numbers)
    return tuple(numbers) if is_program else ()
