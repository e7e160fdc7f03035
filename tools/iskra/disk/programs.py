"""A program file: a header sector, the program in one of two forms, and an end sector."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from iskra.basic.lister import list_program
from iskra.basic.tree import Program
from iskra.disk import textform, translated
from iskra.disk.encoder import UntranslatableError
from iskra.disk.geometry import END_MARK, end_sector, padded
from iskra.disk.slotfile import bare_pieces, slot_lines
from iskra.disk.translated import PIECE
from iskra.errors import DiskError
from iskra.messages import Message

FileForm = Literal["translated", "text", "slot"]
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


def identify(sectors: Sequence[bytes]) -> Header | None:
    """A file's header, if it has one, with the form "slot" for the slot assembler's programs."""
    return (_as_slot(sectors) or (read_header(sectors[0]),))[0]


def _as_slot(sectors: Sequence[bytes]) -> tuple[Header, tuple[bytes, ...]] | None:
    header = read_header(sectors[0])
    if header is None:
        pieces = bare_pieces(sectors)
        return (Header(b"", "slot", False), pieces) if pieces else None
    body = takewhile(lambda sector: sector.startswith(_FIRST), sectors[1:])
    pieces = tuple(sector[MARKER_SIZE:] for sector in body)
    is_slot = header.form == "translated" and slot_lines(b"".join(pieces))
    return (header._replace(form="slot"), pieces) if is_slot else None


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
    first, *remaining = [*sectors] or [padded(b"")]
    if slot := _as_slot([first, *remaining]):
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
