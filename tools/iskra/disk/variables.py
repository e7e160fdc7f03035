"""The tables at the head of a translated program, which name and size its variables."""

import struct
from collections.abc import Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple

from iskra.basic.tree import Declaration, Variable
from iskra.errors import DiskError
from iskra.messages import Message

_HAS_SHAPE, _NEVER_RUN, _NO_DIGIT = 0x01, 0x0E, 15
_SUFFIXES = ("%", "", "$")
ARRAY_OVERHEAD = 6
# By a link's low three bits. 3 seems to mark an array with no DIM that is only ever used whole.
_RANKS = {3: 1, 4: 0, 5: 1, 6: 2}


class _Shape(NamedTuple):
    address: int
    columns: int
    rows: int
    size: int  # twice the bytes of an element, plus 1 if that was declared


def encode_tables(declarations: Sequence[Declaration], common: int) -> bytes:
    """The three lengths and the three tables. The first `common` variables are those of `COM`."""
    shapes: list[bytes] = []
    entries = []
    for declaration in declarations:
        name, dimensions = declaration.variable.name, declaration.dimensions
        stem = name.rstrip("$%")
        digit = int(stem[1:] or _NO_DIGIT)
        flags = _NEVER_RUN | _SUFFIXES.index(name[len(stem) :]) << 4 | (digit & 1) << 7
        link = 0
        if dimensions or declaration.length:
            flags |= _HAS_SHAPE
            link = 8 * len(shapes) + 4 + len(dimensions)
            left_over = 0x0800 if declaration.variable.is_string else 0x082D
            rows, columns = (*dimensions, left_over)[:2] if dimensions else (0, left_over)
            size = 2 * declaration.element_size + bool(declaration.length)
            shapes.append(struct.pack("<4H", 0, columns, rows, size))
        entries.append(struct.pack("<HBB", link, flags, (ord(stem[0]) - 64) << 3 | digit >> 1))
    lengths = struct.pack(">3H", 8 * len(shapes), 4 * (len(entries) - common), 4 * common)
    return lengths + b"".join(shapes[::-1] + entries[::-1])


def decode_tables(stream: bytes) -> tuple[list[Declaration | None], int]:
    """The variables by index, None where an entry is damaged, and the offset after the tables."""
    shapes, entries, end = _read_tables(stream)
    links = [link for link, flags, _ in entries if flags & _HAS_SHAPE]
    ranks = {link >> 3: _RANKS[link & 7] for link in links if link & 7 in _RANKS}
    in_bcd = _sizes_are_bcd(shapes, ranks)
    return [_declaration(link, flags, name, shapes, in_bcd) for link, flags, name in entries], end


def shape_owners(stream: bytes) -> list[int | None]:
    """For each entry of the first table, as stored, the index of the variable that it sizes."""
    shapes, entries, _ = _read_tables(stream)
    owners = {link >> 3: n for n, (link, flags, _) in enumerate(entries) if flags & _HAS_SHAPE}
    return [owners.get(place) for place in reversed(range(len(shapes)))]


def has_run(stream: bytes) -> bool:
    """Whether a real machine gave the variables addresses. We write none."""
    shapes, entries, _ = _read_tables(stream)
    plain = [link for link, flags, _ in entries if not flags & _HAS_SHAPE]
    return any(plain) or any(shape.address for shape in shapes)


def _read_tables(stream: bytes) -> tuple[list[_Shape], list[tuple[int, int, int]], int]:
    shape_bytes, ordinary, common = struct.unpack_from(">3H", stream.ljust(6))
    names, end = 6 + shape_bytes, 6 + shape_bytes + ordinary + common
    if shape_bytes % 8 or ordinary % 4 or common % 4 or end > len(stream):
        raise DiskError(Message("its variable tables are damaged"))
    shapes = [_Shape(*words) for words in struct.iter_unpack("<4H", stream[6:names])]
    return shapes[::-1], list(struct.iter_unpack("<HBB", stream[names:end]))[::-1], end


def _declaration(
    link: int, flags: int, name: int, shapes: list[_Shape], in_bcd: bool
) -> Declaration | None:
    letter, digit, kind = name >> 3, (name & 7) << 1 | flags >> 7, flags >> 4 & 3
    if not 1 <= letter <= 26 or 9 < digit < _NO_DIGIT or kind == 3:
        return None
    spelt = f"{chr(64 + letter)}{'' if digit == _NO_DIGIT else digit}{_SUFFIXES[kind]}"
    if not flags & _HAS_SHAPE:
        return Declaration(Variable(spelt))
    place, rank = link >> 3, _RANKS.get(link & 7)
    if place >= len(shapes) or rank is None:
        return None
    shape, variable = shapes[place], Variable(spelt, is_array=rank > 0)
    dimensions = _dimensions(shape, rank, in_bcd)
    length = shape.size // 2 if variable.is_string and shape.size & 1 else None
    if not all(1 <= size <= 9999 for size in dimensions) or length not in (None, *range(1, 254)):
        return None
    return Declaration(variable, dimensions, length)


def _dimensions(shape: _Shape, rank: int, in_bcd: bool) -> tuple[int, ...]:
    sizes = (shape.rows, shape.columns)[:rank]
    if in_bcd:
        return tuple(int(f"{size:x}") if f"{size:x}".isdigit() else 0 for size in sizes)
    return sizes


def _sizes_are_bcd(shapes: list[_Shape], ranks: dict[int, int]) -> bool:
    """One build of the interpreter writes sizes in BCD, and no flag says so.

    The gaps between the arrays' addresses tell. In a program never run there are none, and what
    that build leaves in the unused word tells instead.
    """
    votes = 0
    for place, (before, shape) in enumerate(pairwise(shapes), 1):
        if ranks.get(place) in (1, 2):
            gap = abs(before.address - shape.address) - ARRAY_OVERHEAD
            for in_bcd, vote in ((True, 1), (False, -1)):
                size = prod(_dimensions(shape, ranks[place], in_bcd)) * (shape.size // 2)
                votes += vote * (size == gap)
    if votes:
        return votes > 0
    return any(
        ranks.get(n) in (0, 1) and each.columns >> 8 == 0x0C for n, each in enumerate(shapes)
    )
