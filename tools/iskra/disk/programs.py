"""A program file: a header sector, the program in one of two forms, and an end sector."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import takewhile, tee
from typing import Literal, NamedTuple

from iskra.basic.lister import list_program
from iskra.basic.tree import Program
from iskra.disk import textform, translated
from iskra.disk.encoder import UntranslatableError
from iskra.disk.geometry import END_MARK, end_sector, padded
from iskra.disk.slotfile import BARE_MARKER, bare_pieces, slot_lines
from iskra.disk.translated import LINE_HEAD, PIECE
from iskra.errors import DiskError
from iskra.messages import Message

FileForm = Literal["translated", "text", "slot"]
# A fragment is in text form, but has lost its header and perhaps some of its lines.
FoundForm = FileForm | Literal["fragment"]
# A file's form, and the pieces of its program.
Stored = tuple[FileForm, tuple[bytes, ...]]

HEADER_SIZE = 10
MARKER_SIZE = 2
_HEADER_MARK, _TEXT, _TRANSLATED, _PROTECTED = 0x01, 0x20, 0x01, 0x04
MARKERS = _FIRST, _MIDDLE, _LAST = b"\x02\x80", b"\x8f\x80", b"\x03\x80"


class Header(NamedTuple):
    name: bytes
    form: FileForm
    protected: bool


def read_header(sector: bytes) -> Header | None:
    flags = sector[9]
    if sector[0] != _HEADER_MARK or flags & ~(_TRANSLATED | _PROTECTED) != _TEXT:
        return None
    form: FileForm = "translated" if flags & _TRANSLATED else "text"
    return Header(sector[1:9], form, bool(flags & _PROTECTED))


def identify(sectors: Iterable[bytes]) -> Header | None:
    """A file's header. A slot assembler's program gets one, with the form "slot"."""
    remaining = iter(sectors)
    first = next(remaining)
    slot = _as_slot(first, remaining)
    return slot[0] if slot else read_header(first)


def _as_slot(first: bytes, rest: Iterator[bytes]) -> tuple[Header, tuple[bytes, ...]] | None:
    if first.startswith(BARE_MARKER):
        bare = bare_pieces([first, *rest])
        return (Header(b"", "slot", False), bare) if bare else None
    header = read_header(first)
    if header is None or header.form != "translated":
        return None
    pieces = []
    for sector in takewhile(lambda sector: sector[0] != END_MARK, rest):
        pieces.append(sector[MARKER_SIZE:])
        # Where a line would have its length, most real programs have a zero, and are read no more.
        if not (sector.startswith(_FIRST) and pieces[0][LINE_HEAD - 1]):
            return None
    return (header._replace(form="slot"), tuple(pieces)) if slot_lines(b"".join(pieces)) else None


def program_sectors(
    name: bytes, program: Program, *, translate: bool = True, protect: bool = False
) -> list[bytes]:
    """The file's sectors: translated if asked and if every statement can be, else as text."""
    try:
        stream = translated.encode_stream(program) if translate else None
    except UntranslatableError:
        stream = None
    if stream:
        body = [_FIRST + stream[start : start + PIECE] for start in range(0, len(stream), PIECE)]
    else:
        pieces = textform.encode_pieces(program)
        markers = [_FIRST, *[_MIDDLE] * (len(pieces) - 2), _LAST]
        body = [marker + piece for marker, piece in zip(markers, pieces, strict=False)]
    flags = _TEXT | _TRANSLATED * bool(stream) | _PROTECTED * protect
    header = bytes([_HEADER_MARK]) + name + bytes([flags])
    return [*map(padded, (header, *body)), end_sector(len(body) + 2)]


def program_pieces(sectors: Iterable[bytes]) -> tuple[Header, tuple[bytes, ...]]:
    """A file's header, and the pieces of its program, up to the first end sector."""
    remaining = iter(sectors)
    first = next(remaining, padded(b""))
    remaining, again = tee(remaining)
    if slot := _as_slot(first, again):
        return slot
    header = read_header(first)
    if header is None:
        raise DiskError(Message("its first sector is not the header of a program"))
    pieces: list[bytes] = []
    for sector in remaining:
        if sector[0] == END_MARK:
            return header, tuple(pieces)
        if sector[:MARKER_SIZE] not in MARKERS:
            raise DiskError(
                Message(
                    "it has no end sector: its sector %(number)s is neither program nor end",
                    number=len(pieces) + 2,
                )
            )
        pieces.append(sector[MARKER_SIZE:])
    raise DiskError(Message("it has no end sector"))


def stored_program(form: FoundForm | None, sectors: Iterable[bytes]) -> Stored:
    """A file's program, once it is known to decode."""
    stored: Stored
    if form == "fragment":
        body = (sector[MARKER_SIZE:] for sector in sectors if sector[0] != END_MARK)
        stored = "text", tuple(map(textform.whole_lines, body))
    else:
        header, pieces = program_pieces(sectors)
        stored = header.form, pieces
    decode_program(*stored)
    return stored


@lru_cache(maxsize=32)  # a restart or a chain loads the same bytes again
def decode_program(form: FileForm, pieces: tuple[bytes, ...]) -> Program:
    if form == "text":
        return textform.decode_pieces(pieces)
    if form == "slot":
        from iskra.disk.slottext import decode_slot  # late, since few disks need it

        return decode_slot(b"".join(pieces))
    return translated.decode_stream(b"".join(pieces))


def list_stored(form: FileForm, pieces: tuple[bytes, ...]) -> str:
    if form == "slot":
        from iskra.disk.slottext import slot_text

        return slot_text(b"".join(pieces))
    return list_program(decode_program(form, pieces))
