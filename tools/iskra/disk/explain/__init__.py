"""Says what every byte of a disk means."""

from itertools import takewhile

from iskra.disk import records
from iskra.disk.explain.meaning import Meaning, explain_all, unexplained
from iskra.disk.explain.program import explain_pieces
from iskra.disk.explain.sectors import end_sector, header_sector, index_sector, record_sector
from iskra.disk.geometry import END_MARK
from iskra.disk.image import Disk, File
from iskra.disk.programs import MARKER_SIZE, MARKERS, Header, program_pieces, read_header
from iskra.messages import Message

__all__ = ["Meaning", "explain_disk"]

_MARKER = Meaning(
    MARKER_SIZE, "structure", Message("program sector"), Message("The sector's marker")
)
_LEFT_OVER = Message("Left over")
_IN_NO_FILE = Message("In no file")


def explain_disk(disk: Disk) -> list[list[Meaning]]:
    """For each sector, meanings that cover its bytes in order."""
    owners, index_sectors = disk.sector_owners(), disk.index_sectors
    files = {file: _file(disk, file) for file in dict.fromkeys(owners) if file}

    def explain(number: int, owner: File | None) -> list[Meaning]:
        if owner:
            return files[owner][number - owner.first]
        sector = disk.sector(number)
        if number < index_sectors:
            return explain_all(sector, index_sector(sector, number, disk.size), _LEFT_OVER)
        if records.is_record(sector):  # DATA SAVE DA writes anywhere
            return explain_all(sector, record_sector(sector), _LEFT_OVER)
        return list(unexplained(sector, _IN_NO_FILE))

    return [explain(number, owner) for number, owner in enumerate(owners)]


def _file(disk: Disk, file: File) -> list[list[Meaning]]:
    sectors = list(disk.sectors(file.first, file.last))
    if disk.is_foreign(file):
        return [list(unexplained(each, Message("Not in the machine's format"))) for each in sectors]
    if file.form == "fragment":
        body = (each[MARKER_SIZE:] for each in sectors if each[0] != END_MARK)
        return _around([explain_pieces("text", piece)[0] for piece in body], None, sectors)
    if file.form == "slot":
        return _slot_file(sectors)
    return _program_file(sectors) if file.type == "program" else _data_file(sectors)


def _program_file(sectors: list[bytes]) -> list[list[Meaning]]:
    header = read_header(sectors[0])
    if header is None:
        return [
            list(unexplained(each, Message("A program with a damaged header"))) for each in sectors
        ]
    body = takewhile(lambda sector: sector[:MARKER_SIZE] in MARKERS, sectors[1:])
    pieces = explain_pieces(header.form, b"".join(sector[MARKER_SIZE:] for sector in body))
    return _around(pieces, header, sectors)


def _slot_file(sectors: list[bytes]) -> list[list[Meaning]]:
    header, pieces = program_pieces(sectors)
    explained = explain_pieces("slot", b"".join(pieces))
    return _around(explained, header if header.name else None, sectors)


def _around(
    pieces: list[list[Meaning]], header: Header | None, sectors: list[bytes]
) -> list[list[Meaning]]:
    """A program's whole file, given the meanings of its pieces."""
    explained = [explain_all(sectors[0], header_sector(header), _LEFT_OVER)] if header else []
    explained += [[_MARKER, *piece] for piece in pieces]
    end = len(explained)
    for sector in sectors[end:]:
        is_end = sector[0] == END_MARK and len(explained) == end
        explained.append(explain_all(sector, end_sector(sector) if is_end else (), _LEFT_OVER))
    return explained


def _data_file(sectors: list[bytes]) -> list[list[Meaning]]:
    return [
        explain_all(each, (end_sector if each[0] == END_MARK else record_sector)(each), _LEFT_OVER)
        for each in sectors
    ]
