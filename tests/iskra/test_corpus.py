"""Software that nobody here wrote."""

import json
import re

import pytest

from iskra import (
    Disk,
    Status,
    check_disk,
    check_program,
    explain_disk,
    list_program,
    open_image,
    parse_source,
    read_source,
)
from iskra.basic.analysis import unread_statements
from iskra.disk import decoder, translated, variables
from iskra.disk.programs import program_pieces, program_sectors
from iskra.disk.records import record_sectors, sector_values
from tests.support.corpus import corpus_disk, corpus_file
from tests.support.machine import printed, start, start_from

# Bytes that the machine fills when it runs, by verb: DEFFN' twice, DEFFN and DATA.
RUN_TIME_FIELDS = {0x27: slice(3, 7), 0x3A: slice(3, 7), 0x5A: slice(3, 5), 0x29: slice(-2, None)}
READ_669 = "10 DATA LOAD DA F(669,N)A,B:PRINT A;B"


def translated_files():
    for name in ("bam.dsk", "stipendiya.dsk", "managem-sig.dsk"):
        disk = corpus_disk(name)
        yield from ((disk, file) for file in disk.files if file.form == "translated")


def stream_of(disk, file):
    return b"".join(program_pieces(disk.sectors(file.first, file.last))[1])


def statements_in(stream):
    """Each statement's line and bytes, with the run-time fields masked."""
    for number, first, end in translated.split_lines(stream, variables.decode_tables(stream)[1]):
        body = stream[first + 3 : end - 1]
        for begin, _, finish in decoder.split_statements(body):
            data = bytearray(body[begin:finish])
            if field := RUN_TIME_FIELDS.get(data[0]):
                data[field] = bytes(len(data[field]))
            yield number, bytes(data)


def outline(stream):
    return [
        (number, data[: 1 + (data[0] == 6)], len(data)) for number, data in statements_in(stream)
    ]


def test_every_translated_program_lists_and_assembles_back_byte_for_byte():
    programs = statements = 0
    for disk, file in translated_files():
        original, program = stream_of(disk, file), disk.read(file)
        assert unread_statements(program) == []
        again, fresh = parse_source(list_program(program), file.name).program, Disk.blank()
        saved = fresh.save("A", again)
        assert saved.form == "translated"
        assert outline(stream_of(fresh, saved)) == outline(original)

        order = [each.variable for each in variables.decode_tables(original)[0]]
        expected = list(statements_in(original))
        assert list(statements_in(translated.encode_stream(again, order))) == expected
        programs, statements = programs + 1, statements + len(expected)
    assert (programs, statements) == (24, 22_108)


def test_stat04_assembles_to_the_machines_bytes_and_lists_as_it_did():
    text = corpus_file("STAT04.bas").read_text(encoding="utf-8")
    expected = bytearray(corpus_file("STAT04.file").read_bytes())
    expected[9] &= ~0x04
    disk = Disk.blank()
    file = disk.save("STAT04", parse_source(text).program)
    assert b"".join(disk.sectors(file.first, file.last)) == expected
    assert list_program(disk.load("STAT04")) == text
    assert "T-КРИТ. = 2.04" in printed(text, "30", ".05")


def test_the_slot_dialect_bagels_plays():
    path = corpus_file("slot-bagels.bas")
    source, disk = read_source(path.read_bytes(), path.name), Disk.blank()
    assert "slot dialect" in source.notices[0]
    disk.save("B", source.program)
    assert start_from(disk, "B", *"123")[1].rows[0] == "БАГЕЛЬ"
    assert "УГАДАЛИ" in start_from(disk, "B", *"123907")[1].rows[0]


def test_sizes_in_bcd_are_read_as_such():
    assert "DIM R1(40),R2(40),H$(40)20," in list_program(corpus_disk("stipendiya.dsk").load("S1"))


@pytest.mark.parametrize(
    "name",
    [
        "bam.dsk",
        "stipendiya.dsk",
        "region-snake.dsk",
        "managem-sig.dsk",
        "headless.dsk",
        "slot-snake.dsk",
    ],
)
def test_the_real_disks_are_sound(name):
    assert check_disk(corpus_disk(name)).faults == []


def test_only_snake_is_reported_for_machine_code_with_no_stand_in():
    disks = map(corpus_disk, ("bam.dsk", "stipendiya.dsk", "region-snake.dsk", "managem-sig.dsk"))
    reported = [
        (file.name, finding.line)
        for disk in disks
        for file in disk.files
        if file.type == "program"
        for finding in check_program(disk.read(file))
        if "no substitute" in finding.message
    ]
    assert reported == [("SNAKE", 250)]


def test_scratched_and_protected_files_are_told_apart():
    files = corpus_disk("bam.dsk").files
    assert [(file.name, file.type) for file in files if file.scratched] == [("СПИСОК", "data")]
    assert sum(file.protected for file in files) == 19


def test_programs_are_found_on_a_side_with_no_catalogue():
    disk = corpus_disk("region-snake.dsk")
    assert disk.kind == "uncatalogued"
    found = [(file.name, file.form, file.first, file.last) for file in disk.files]
    assert found == [("REGION", "text", 203, 322), ("SNAKE", "text", 323, 342)]
    for file in disk.files:
        assert parse_source(list_program(disk.read(file))).program == disk.read(file)


@pytest.mark.parametrize("name", ["MANAGEM", "SIG1"])
def test_the_programs_that_draw_list_with_nothing_undecoded(name):
    program = corpus_disk("managem-sig.dsk").load(name)
    assert unread_statements(program) == []
    assert [line for line, each in program.statements() if "unchecked" in each] == []
    assert parse_source(list_program(program)).program == program


def test_real_numbers_are_read_explained_and_written_as_they_are():
    disk = corpus_disk("managem-sig.dsk")
    disk.write_sectors(20, program_sectors(b"READ    ", parse_source(READ_669).program))
    # The corpus's notes give 13.5, but its sign is set, as in the smooth run of values after it.
    assert start_from(disk, "READ")[1].rows[0] == "-13.5 -13.49794388461"
    assert [each.label for each in explain_disk(disk)[669][1:3]] == ["-13.5", "-13.49794388461"]
    for first, last in ((569, 569), (669, 679)):
        sectors = list(disk.sectors(first, last))
        written = record_sectors(value for each in sectors for value in sector_values(each))
        # Without the markers, since the long record lacks its last sector.
        assert [each[1:] for each in written] == [each[1:] for each in sectors]


def test_a_lone_program_file_opens_as_a_disk():
    disk, notices = open_image(corpus_file("STAT04.file").read_bytes())
    assert notices == []
    assert "T-КРИТ. =  2.04" in "".join(start_from(disk, "STAT04", "30", ".05")[1].rows)


def test_region_plays_to_its_figures():
    play = json.loads(corpus_file("region-play.json").read_text())
    script, _ = start_from(corpus_disk("region-snake.dsk"), "REGION", *play["input"])
    text = "\n".join(row.text for row in script.transcript)
    profits = re.findall(r"ПРИБЫЛЬ \(ДЕНЕЖНАЯ ЕДИНИЦА\) += *([\d.]+)", text)
    (mark,) = re.findall(r"ОЦЕНКА ВАШЕЙ ДЕЯТЕЛЬНОСТИ +([\d.]+)", text)
    expected = [*play["profit_by_year"], play["final_mark"]]
    assert list(map(float, [*profits, mark])) == pytest.approx(expected, abs=play["tolerance"])


@pytest.mark.parametrize(("choice", "chained"), [("1", "S1"), ("2", "S2")])
def test_the_payroll_menu_chains_there_and_back(choice, chained):
    script, turn = start_from(corpus_disk("stipendiya.dsk"), "S0")
    menu = turn.screen
    assert "ВВЕДИТЕ  НОМЕР БЛОКА?" in "".join(menu)
    assert "ВВЕДИТЕ НОМЕР ВИДА РАБОТ" in "".join(script.answer(choice).screen)
    assert script.machine.program_name == chained
    assert script.answer("{0}").screen == menu


def test_snake_stops_at_the_hardware_and_names_it():
    script, turn = start_from(corpus_disk("region-snake.dsk"), "SNAKE", "")
    assert turn.status is Status.FAILED
    assert str(script.machine.failure) == "line 250: this emulator cannot run $GIO"


def test_the_manuals_worked_examples():
    examples = json.loads(corpus_file("../iskra/manual-examples.json").read_text(encoding="utf-8"))
    assert len(examples) == 79
    for example in examples:
        tidy = str.rstrip if example.get("exact") else lambda row: " ".join(row.split())
        rows = start(example["program"], *example["input"])[1].screen
        expected = "\n".join(map(tidy, example["expect"]))
        assert "\n".join(map(tidy, rows)).rstrip() == expected, example["topic"]


def test_replacing_managem_leaves_sig1_and_its_records():
    original, disk = corpus_disk("managem-sig.dsk"), corpus_disk("managem-sig.dsk")
    disk.replace("MANAGEM", original.load("MANAGEM"))
    assert disk.load("MANAGEM") == original.load("MANAGEM")
    assert list(disk.sectors(450)) == list(original.sectors(450))
