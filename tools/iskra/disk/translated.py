"""The stream of a program in translated form: variable tables, then lines."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from iskra.basic.analysis import common_variables, undeclared, variables_of
from iskra.basic.scanner import MAX_VARIABLES
from iskra.basic.tree import Line, Program, Variable
from iskra.disk.decoder import Variables, decode_statements
from iskra.disk.encoder import LINE_END, UntranslatableError, encode_line
from iskra.disk.variables import decode_tables, encode_tables
from iskra.errors import DiskError
from iskra.messages import Message

PIECE = 254  # the bytes of the stream that one sector holds
LINE_HEAD = 3
_PROTECTION_MARK = b"\x0a\x19"


class StoredLine(NamedTuple):
    line: Line
    start: int
    end: int


class Stream(NamedTuple):
    """What could be read of a stream. `damage` says why `lines` stop early, if they do."""

    variables: Variables
    tables_end: int
    lines: tuple[StoredLine, ...]
    damage: str


def encode_stream(program: Program, order: Sequence[Variable] = ()) -> bytes:
    """Raises `UntranslatableError`. Variables get their indexes by `order`, then as they appear."""
    declarations = variables_of(program)
    common = dict.fromkeys(common_variables(program))
    indexes = {each: n for n, each in enumerate(dict.fromkeys([*order, *common, *declarations]))}
    if len(indexes) > MAX_VARIABLES:
        raise UntranslatableError
    # An edited program's order may name variables that it no longer uses.
    listed = [declarations.get(each) or undeclared(each) for each in indexes]
    stream = bytearray(encode_tables(listed, len(common)))
    for line in program.lines:
        room = -len(stream) % PIECE
        if room <= LINE_HEAD:
            stream += bytes(room)
        stream += encode_line(line, indexes)
    # The form leaves out some commas and brackets, so PRINT AT(1,2),3 would come back changed.
    # It is read in whole pieces, as from a disk, so that loading it needs no second reading.
    if decode_stream(bytes(stream) + bytes(-len(stream) % PIECE)) != program:
        raise UntranslatableError
    return bytes(stream)


def decode_stream(stream: bytes) -> Program:
    read = read_stream(stream)
    if read.damage:
        raise DiskError(read.damage)
    lines = {stored.line.number: stored.line for stored in read.lines}
    return Program(tuple(line for _, line in sorted(lines.items())))


@lru_cache(maxsize=32)  # saving, loading and explaining all read the same bytes
def read_stream(stream: bytes) -> Stream:
    """Raises `DiskError` if even the tables are damaged."""
    variables, tables_end = decode_tables(stream)
    lines, damage = [], ""
    try:
        for number, start, end in split_lines(stream, tables_end):
            statements = decode_statements(stream[start + LINE_HEAD : end - 1], variables)
            lines.append(StoredLine(Line(number, statements), start, end))
    except DiskError as error:
        damage = error.message
    return Stream(tuple(variables), tables_end, tuple(lines), damage)


def split_lines(stream: bytes, start: int) -> Iterator[tuple[int, int, int]]:
    """Each line's number, and where its bytes start and end. `start` is the end of the tables."""
    if stream.startswith(_PROTECTION_MARK, start):
        start += 4
    previous = None
    while start < len(stream):
        piece_end = start + PIECE - start % PIECE
        if not any(stream[start:piece_end]):
            start = piece_end
            continue
        digits = stream[start : start + 2].hex()
        end = start + LINE_HEAD + sum(stream[start + 2 : start + 3])
        if not digits.isdigit() or end == start + LINE_HEAD or end > len(stream):
            if previous is None:
                raise DiskError(Message("its first line is damaged"))
            raise DiskError(Message("the line after %(number)s is damaged", number=previous))
        if stream[end - 1] != LINE_END:
            raise DiskError(
                Message("line %(number)s does not end where its length says", number=int(digits))
            )
        yield int(digits), start, end
        start, previous = end, int(digits)
