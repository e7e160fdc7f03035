"""The bytes of a disk that are in use, without whatever older contents lie around them."""

import re
from contextlib import suppress
from itertools import takewhile
from string import punctuation

from iskra.disk import records
from iskra.disk.geometry import END_MARK, SECTOR_SIZE, end_sector, padded, word
from iskra.disk.image import BOOT_HEAD_SIZE, Disk, File
from iskra.disk.programs import HEADER_SIZE, MARKER_SIZE, MARKERS, FoundForm, read_header
from iskra.disk.textform import whole_lines
from iskra.disk.translated import PIECE, read_stream
from iskra.errors import DiskError

Sectors = dict[int, bytes]
"""Whole sectors by number, with zeros in place of the bytes that were left out."""

_END_SIZE = 3
_TEXT_LINES = re.compile(rb"(?: *\d[^\x85]*\x85)*")
# Older bytes after a text's last line, which would pass for one more.
_UNENDED_LINE = re.compile(rb"(?<=\x85) *\d[^\x85]*\Z")
# Every byte that could be a letter or a digit, in any code page, becomes X, a Russian Х or 0.
_UNMASKED = b"\0 " + punctuation.replace("_", "").encode()  # the machine has Ъ for _
_MASK = bytes(
    code if code in _UNMASKED else 0x30 if code in b"0123456789" else 0x58 if code < 0x80 else 0xE8
    for code in range(256)
)


class Excerpts:
    """Parts of one disk, from which to make up a copy that holds nothing else."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk

    def index(self) -> Sectors:
        """The catalogue's header and its sound entries, or else a boot side's label."""
        disk = self._disk
        if disk.kind == "boot":
            return {0: padded(disk.sector(0)[:BOOT_HEAD_SIZE])}
        if not disk.index_sectors:
            return {}
        index = bytearray(bytes(disk.extent).ljust(disk.index_sectors * SECTOR_SIZE, b"\0"))
        for entry in disk.entries:
            if entry.makes_sense(disk.size):
                index[entry.offset : entry.offset + len(bytes(entry))] = bytes(entry)
        starts = range(0, len(index), SECTOR_SIZE)
        return {n: bytes(index[start : start + SECTOR_SIZE]) for n, start in enumerate(starts)}

    def contents(self, file: File) -> Sectors:
        """A file up to its end mark, or else all of it."""
        disk = self._disk
        sectors = dict(enumerate(disk.sectors(file.first, file.last), file.first))
        ends = [number for number, sector in sectors.items() if sector[0] == END_MARK]
        if disk.is_foreign(file):
            # In another format any sector may start so, and a true mark also holds its own place.
            ends = [n for n in ends if word(sectors[n], 1) == n - file.first + 1]
            if not ends:
                return sectors
        end = ends[0] if ends else file.last
        # A data file's last sector holds the count of those that are used.
        has_count = file.type == "data" and sectors[file.last][0] == END_MARK
        numbers = [*range(file.first, end + 1), *[file.last] * has_count]
        found = {n: padded(sectors[n][: _size_in_use(file, n, sectors[n])]) for n in numbers}
        if file.form == "text" and end - 1 > file.first:
            found[end - 1] = padded(_UNENDED_LINE.sub(b"", found[end - 1]))
        return found

    def readable(self, file: File) -> Sectors:
        """A damaged program's header and first lines. They get no end mark, so it stays damaged."""
        if not file.form:
            return {}
        header, *rest = self._disk.sectors(file.first, file.last)
        body = list(takewhile(lambda sector: sector[:MARKER_SIZE] in MARKERS, rest))
        size = _readable_size(file.form, b"".join(sector[MARKER_SIZE:] for sector in body))
        kept = [sector[: MARKER_SIZE + max(0, size - n * PIECE)] for n, sector in enumerate(body)]
        return dict(enumerate(map(padded, [header[:HEADER_SIZE], *kept]), file.first))

    def masked(self, file: File) -> Sectors:
        """A data file's records and end marks, with no letter or digit of their strings."""
        found = {}
        for number, sector in self.contents(file).items():
            if sector[0] == END_MARK:
                found[number] = padded(sector[:_END_SIZE])
            elif records.is_record(sector):
                masked = bytearray(padded(sector[: records.size_in_use(sector)]))
                for start, data, is_string in records.stored_values(sector):
                    if is_string:
                        masked[start : start + len(data)] = data.translate(_MASK)
                found[number] = bytes(masked)
        has_records = any(sector[0] != END_MARK for sector in found.values())
        return found if has_records else self.emptied(file)

    def emptied(self, file: File) -> Sectors:
        """A data file as `DATA SAVE DC END` leaves it when no record has been written."""
        return {file.last: end_sector(2), file.first: end_sector(1)} if file.type == "data" else {}


def _size_in_use(file: File, number: int, sector: bytes) -> int:
    if sector[0] == END_MARK:
        return _END_SIZE
    if file.type == "data" and records.is_record(sector):
        return records.size_in_use(sector)
    if file.form == "fragment":
        return MARKER_SIZE + len(whole_lines(sector[MARKER_SIZE:]))
    is_header = file.form and number == file.first and read_header(sector)
    return HEADER_SIZE if is_header else SECTOR_SIZE


def _readable_size(form: FoundForm, stream: bytes) -> int:
    if form == "text":
        for start in range(0, len(stream), PIECE):
            lines = _TEXT_LINES.match(stream, start, start + PIECE)
            if lines and any(stream[lines.end() : start + PIECE]):
                return lines.end()
        return len(stream)
    with suppress(DiskError):
        read = read_stream(stream)
        return read.lines[-1].end if read.lines else read.tables_end
    return 0
