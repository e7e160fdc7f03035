from decimal import Decimal

import pytest

from iskra import Disk, explain_disk, parse_source
from iskra.disk.geometry import end_sector
from iskra.disk.records import record_sectors
from tests.support.corpus import corpus_disk


def disk_with(text):
    disk = Disk.blank(index_sectors=1)
    disk.save("A", parse_source(text).program)
    return disk


def glossed(disk, number):
    """Each run of a sector's bytes in hex, with its label; without the closing zeros."""
    data, runs = disk.sector(number), []
    for meaning in explain_disk(disk)[number]:
        runs.append((data[: meaning.size].hex(" ").upper(), meaning.label))
        data = data[meaning.size :]
    assert data == b""
    return runs[:-1] if runs[-1][1] == "zeros" else runs


def test_the_index_header_and_end_of_a_file():
    disk = disk_with("10 END")
    assert [label for _, label in glossed(disk, 0)] == [
        *("index of 1 sectors", "first free sector 4", "last sector 1000", "unused"),
        *("live", "program", "first sector 1", "last sector 3", "unused", "A", "14 free"),
    ]
    assert glossed(disk, 1) == [
        ("01", "header"),
        ("41 20 20 20 20 20 20 20", "A"),
        ("21", "tokenised form"),
    ]
    assert glossed(disk, 3) == [("1C", "end mark"), ("00 03", "the file's sector 3")]


def test_the_tables_and_each_token_of_a_line():
    disk = disk_with("20 DIM K(9):IF K(I)<2.5 THEN 20")
    assert glossed(disk, 2) == [
        ("02 80", "program sector"),
        *(("00 08", "shapes: 8 bytes"), ("00 08", "variables: 8 bytes")),
        ("00 00", "COM variables: 0 bytes"),
        ("00 00 2D 08 09 00 10 00", "K(9)"),
        *(("00 00 9E 4F", "01 is I"), ("05 00 9F 5F", "00 is K()")),
        *(("00 20", "line 20"), ("10", "length 16")),
        *(("46", "DIM"), ("01", "length 1"), ("00", "K(9)")),
        *(("24", "IF"), ("0A", "length 10"), ("00", "K("), ("01", "I"), ("D0", ")"), ("D7", "<")),
        *(("E5 12 25", "2.5"), ("D3", "THEN"), ("00 20", "line 20"), ("FE", "end")),
    ]


def test_a_line_that_crosses_sectors_is_in_both():
    sectors = explain_disk(disk_with(f"10 REM {'A' * 200}\n20 REM {'B' * 100}"))
    sizes = [sum(each.size for each in sectors[n] if each.line == 20) for n in (2, 3)]
    assert sizes == [254 - 6 - 207, 107 - 41]
    assert {each.part for each in sectors[3] if each.line} == {f"20 REM {'B' * 100}"}


def test_a_program_in_text_form():
    disk = disk_with("10 RUN 10")
    assert glossed(disk, 2)[1:] == [
        ("31 30", "line 10"),
        ("20 52 55 4E 20 31 30", " RUN 10"),
        ("85", "end"),
    ]


def test_the_values_of_a_record():
    disk = Disk.blank(index_sectors=1)
    disk.create("D", [*record_sectors([Decimal("-1.5"), b"AB  "]), end_sector(2)], "data")
    assert [label for _, label in glossed(disk, 1)] == ["a whole record", "-1.5", '"AB"']


def test_damage_is_named_and_what_precedes_it_is_still_explained():
    disk = disk_with("10 END\n20 END")
    disk.write_sectors(2, [disk.sector(2).replace(b"\x00\x20\x03", b"\x00\x20\x04")])
    *sound, rest = explain_disk(disk)[2]
    assert sound[-1].part == "10 END "
    assert (rest.kind, rest.part) == ("raw", "Damaged: line 20 does not end where its length says")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["bam.dsk", "region-snake.dsk", "stipendiya.dsk"])
def test_every_line_of_a_real_disk_is_explained(name):
    disk = corpus_disk(name)
    sectors = explain_disk(disk)
    assert {sum(each.size for each in sector) for sector in sectors} == {256}
    for file in disk.files:
        if file.type == "program" and not file.scratched:
            meanings = [each for sector in sectors[file.first : file.last + 1] for each in sector]
            in_lines = [each for each in meanings if each.line is not None]
            assert {each.line for each in in_lines} == {n.number for n in disk.read(file).lines}
            assert [each for each in in_lines if each.kind == "raw"] == []
