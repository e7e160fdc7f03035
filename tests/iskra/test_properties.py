"""Whatever comes in, what comes out is a result or a clear error."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from iskra import Disk, DiskError, highlight, parse_source
from tests.support.generated import programs
from tests.support.invariants import ANSWERS, check_image, check_run, check_source


@settings(max_examples=200)
@given(programs)
def test_a_program_survives_parse_encode_decode_list_parse(text):
    assert check_source(text.encode()) is not None


@given(programs)
def test_any_statement_runs_or_fails_in_the_machines_own_terms(text):
    program = parse_source(text).program
    from_each_line = [f"RUN {line.number}" for line in program.lines]
    immediate = [line.partition(" ")[2] for line in text.splitlines()]
    check_run(program, [*ANSWERS, *from_each_line, *immediate, "CONTINUE"])


@given(programs, st.lists(st.tuples(st.integers(0), st.binary(max_size=3)), max_size=4))
def test_a_damaged_source_parses_or_names_the_place(text, damage):
    data = bytearray(text.encode())
    for place, new in damage:
        data[place % len(data) : place % len(data) + 1] = new
    check_source(bytes(data))


@given(st.text(alphabet="10 PRINTGOHEX(A$=\"':,%{}ЁДß\t", max_size=40))
def test_the_spans_of_any_line_join_to_it(line):
    assert "".join(span.text for span in highlight(line)) == line


@given(programs, st.lists(st.tuples(st.integers(0, 1023), st.integers(0, 255)), max_size=6))
def test_a_damaged_image_reads_or_says_why_not(text, damage):
    disk = Disk.blank(index_sectors=1)
    with suppress(DiskError):
        disk.save("A", parse_source(text).program)
    data = bytearray(bytes(disk))
    for place, byte in damage:
        data[place % 32 if place < 256 else 512 + place % 300] = byte
    check_image(bytes(data))
