"""The pieces of a program in text form: its listing, in the machine's characters."""

import re
from collections.abc import Iterable

from iskra.basic import charset
from iskra.basic.dialect import made_legal, parse_lines
from iskra.basic.lister import list_line
from iskra.basic.parser import parse_line, unreadable
from iskra.basic.tree import Line, Program
from iskra.disk.translated import PIECE
from iskra.errors import DiskError
from iskra.messages import Message

NEW_LINE = b"\x85"
_WHOLE_LINES = re.compile(rb"(?: *\d[^\x85\0]*\x85)*")
# Release 0.1 stored these with any operands. On a disk, the rest of such a line must still run.
_UNCHECKED_BY_0_1 = {
    "VERIFY", "COPY", "MOVE", "MOVE END", "TRACE", "TRACE OFF", "PLOT", "$OPEN", "WINDOW", "FRAME",
    "NPLOT", "DRAW", "DDRAW", "DOT", "$MOVE", "TURN", "STRETCH", "LABEL", "$COPY", "$LET",
}  # fmt: skip


def encode_pieces(program: Program) -> list[bytes]:
    """No line crosses from one piece to the next."""
    pieces = [b""]
    for line in program.lines:
        data = charset.to_bytes(list_line(line)) + NEW_LINE
        if len(data) > PIECE:
            data = charset.to_bytes(list_line(line, tight=True)) + NEW_LINE
        if len(data) > PIECE or NEW_LINE in data[:-1] or decode_pieces([data]).lines != (line,):
            raise DiskError(
                Message(
                    "the program needs the text form, which cannot hold line %(number)s; shorten "
                    "that line, or write its odd bytes with HEX(",
                    number=line.number,
                )
            )
        if len(pieces[-1] + data) > PIECE:
            pieces.append(b"")
        pieces[-1] += data
    return pieces


def whole_lines(piece: bytes) -> bytes:
    """The numbered lines that a piece starts with, without whatever lies after them."""
    found = _WHOLE_LINES.match(piece)
    return found[0] if found else b""


def decode_pieces(pieces: Iterable[bytes]) -> Program:
    """A line that does not parse is kept as it is, as the machine keeps it."""
    stream = b"".join(piece.rstrip(b"\0") for piece in pieces)
    texts = [charset.spell(data) for data in stream.split(NEW_LINE) if data.strip()]
    parsed, renames = parse_lines(texts)
    lines: dict[int, Line] = {}
    for text, line in zip(texts, parsed, strict=True):
        if (number := line.number) is None:
            # The text is not quoted: it may be any old data, and this message is published.
            if not lines:
                raise DiskError(Message("its first line has no number"))
            raise DiskError(
                Message("the line after %(number)s has no number", number=next(reversed(lines)))
            )
        if line.error:
            line = parse_line(text, renames, _UNCHECKED_BY_0_1)
        statements = (unreadable(text),) if line.error else line.statements
        lines[number] = Line(number, statements)
    program = Program(tuple(line for _, line in sorted(lines.items())))
    return made_legal(program, parsed, renames)
