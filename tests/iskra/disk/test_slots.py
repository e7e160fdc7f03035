"""The slot assembler's disks, and its dialect."""

from decimal import Decimal

import pytest

from iskra import (
    Disk,
    DiskError,
    Machine,
    Script,
    SourceError,
    Status,
    check_disk,
    explain_disk,
    list_program,
    migrate,
    open_image,
    parse_source,
)
from iskra.disk.geometry import padded
from iskra.disk.records import is_record, record_sectors
from tests.support.corpus import corpus_disk, corpus_file
from tests.support.machine import at_prompt, disk_with, printed, start, start_from, table
from tests.support.odd_disks import HELLO, slot_disk, stream

STATEMENTS = """
    21 D30010 -> GOTO 10
    22 D30010:5E:42:59 -> GOSUB 10:RETURN:STOP:END
    24 01 D9 02 D30010:24 01 D5 02 D30010 -> IF V01=V02 GOTO 10:IF V01<>V02 GOTO 10
    24 01 CF E800 D30010:24 01 D4 02 D30010 -> IF V01<0 GOTO 10:IF V01>V02 GOTO 10
    24 01 D6 02 D30010:24 01 D7 02 D30010 -> IF V01<=V02 GOTO 10:IF V01>=V02 GOTO 10
    25 10 0010 0010 -> KEYIN V10,10,10
    28 E70010 DE 01 DE 20 30 D0 -> PRINTUSING 10,V01,A20(V30)
    3F 20233A20232E23 -> % #: #.#
    3F 413A454E44 -> %A{3A}END
    36 00 DE 7F DE 1A E801 D0 D9 E79999 -> V00,V7F,A1A(1)=9999
    36 20 E70608 D0 D9 20 20 D0 -> A20(608)=A20(V20)
    36 01 D9 E9 EB 02 EA 03 D0 DF 04 E4 05 DC E802 -> V01=-(V02+V03)*V04/V05^2
    36 01 D9 F2F3F4F5F6 30 D0D0D0D0D0 -> V01=ABS(INT(RND(SGN(SQR(V30)))))
    36 01 D9 F7F8F9FAFB 20 30 D0D0D0D0D0D0 -> V01=LOG(EXP(SIN(COS(TAN(A20(V30))))))
    4C E51125 DD E50201 DD E5221234 DD E512 0050 -> PRINT 2.5;.01;12.34;0.05
    4C E55010 DF E560 1234 DD E52110 DD E511 -> PRINT 10000*123400;10.0;0.0
    41 E30141 DE 01 DE 02:41 E30141 DD 01 -> INPUT "A",V01,V02:INPUT "A";V01
    4C DF E805 D0 DD 01 DF 02 DE DF 20 01 D0 DF 02 D0 -> PRINT TAB(5);V01*V02,TAB(A20(V01)*V02)
    4C E20203FE DD E304F3FF22FE:4C -> PRINT HEX(03FE);"СЪ{22}Ч":PRINT
    4C E131 E801 DE E830 D0 DD E131 70 DE 71 D0 -> PRINT AT(1,30);ATV(V70,V71)
    57 01 02 D1 03:52 01 -> FOR V01=V02 TO V03:NEXT V01
    57 01 20 02 D0 D1 E801 D2 E9 E50150 -> FOR V01=A20(V02) TO 1 STEP -.5
    54 070C -> SELECT PRINT 012
    56 E43A41 -> REM Д{3A}A
"""


def listing(disk, name="A"):
    return disk.listing(disk.find(name))


@pytest.mark.parametrize(("statements", "text"), table(STATEMENTS))
def test_each_statement_lists_in_the_dialect_and_is_explained(statements, text):
    disk = slot_disk(A=[f"10 {statements}"])
    assert listing(disk) == f"10 {text}\n"
    meanings = explain_disk(disk)[20]
    assert sum(each.size for each in meanings) == 256
    assert {each.part for each in meanings if each.line} == {f"10 {text}"}
    assert "raw" not in {each.kind for each in meanings}


@pytest.mark.parametrize("header", [False, True])
def test_lines_cross_sectors_come_in_order_and_the_later_of_two_counts(header):
    lines = [f"{n} 36 01 D9 01 EA E801" for n in range(200, 0, -1)]
    disk = slot_disk(header=header, A=["300 42", *lines, "300 4C 01", "250"], GAME=HELLO)
    assert listing(disk).endswith("200 V01=V01+1\n250 REM\n300 PRINT V01\n")
    assert start_from(disk, "A")[1].screen[0].strip() == "200"
    assert "HI" in at_prompt('LOAD DC F"GAME"', "RUN", disk=disk)[1].screen
    assert check_disk(disk) == ([], [])
    assert [each for sector in explain_disk(disk) for each in sector if each.kind == "raw"] == []


def test_a_file_with_a_header_is_read_alone_or_with_no_catalogue():
    sectors = b"".join(slot_disk(header=True, A=HELLO).sectors(20, 22))
    for data in (sectors, (bytes(512) + sectors).ljust(256256, b"\0")):
        disk = open_image(data)[0]
        assert (disk.files[0].form, listing(disk)) == ("slot", '10 PRINT "HI"\n20 END\n')


def test_a_snapshot_keeps_the_program():
    script, _ = start_from(slot_disk(A=["10 41 01", "20 4C 01 DF E802"]), "A")
    restored = Script(Machine.restore(script.machine.snapshot()))
    restored.start()
    assert " 42" in restored.answer("21").screen


@pytest.mark.parametrize("statement", ["36 01 D9 E30141", "77 01", "4C C1", "4C E305"])
def test_a_program_with_no_equivalent_is_refused_by_name_and_line(statement):
    disk = slot_disk(CHAT=["10 59", f"20 {statement}"], A=HELLO)
    with pytest.raises(DiskError, match=r"^CHAT .* slot assembler .* line 20 "):
        disk.load("CHAT")
    assert len(check_disk(disk).faults) == 1
    assert {sum(each.size for each in sector) for sector in explain_disk(disk)} == {256}


@pytest.mark.parametrize(
    "sectors",
    [
        record_sectors([Decimal(n) for n in range(60)]),
        [b"\x02\x00" + stream("800 21 D30800")],  # it is a record too
        [b"\x02\x00" + stream(*HELLO) + b"\0IVANOV"],
        [b"\x02\x00" + stream(*HELLO), b"\x8b\x40\x06IVANOV"],
        [b"\x02\x00" + stream(*HELLO), b"", b"\x02\x00IVANOV"],
        [b"\x02\x00\x00\x10\x05\x4c\x03AB\xfe"],
        [b"\x02\x00"],
        [*slot_disk(header=True, A=HELLO).sectors(20, 21), b"\x8b\x40\x06IVANOV", b"\x1c"],
        list(disk_with(A="10 PRINT A").sectors(20, 22)),
    ],
)
def test_a_data_file_is_not_taken_for_a_program(sectors):
    assert Disk.blank().create("D", list(map(padded, sectors)), "data").type == "data"


def test_no_number_is_converted_in_a_sector_that_looks_like_a_record():
    first = ["800 56 " + "00" * 248, "810 59"]
    disk = slot_disk(A=["800 56 4142", "0 56 00"], B=first)
    assert is_record(disk.sector(21))
    assert bytes(migrate(disk, everything=True)[0]) == bytes(disk)


def test_an_edited_program_is_saved_in_the_machines_format():
    disk = slot_disk(A=HELLO, B=HELLO)
    disk.replace("A", parse_source(listing(disk)).program)
    assert {file.name: file.form for file in disk.files} == {"A": "translated", "B": "slot"}
    assert disk.load("A") == disk.load("B")
    assert check_disk(disk).faults == []


def test_keyin_gives_a_number_the_keys_code_and_waits_for_it():
    source = "10 KEYIN V10,30,30\n20 GOTO 10\n30 PRINT V10"
    assert start(source)[1].status is Status.KEY
    assert printed(source, "4") == "52"
    with pytest.raises(SourceError):
        parse_source(source.replace("V10", "V1"))


def test_a_line_that_keyin_shares_leaves_the_number_alone_when_there_is_no_key():
    source = "10 V10=-.5\n20 PRINT V10;:IF V10=52 GOTO 40\n30 KEYIN V10,20,20:GOTO 30\n40 V10=7"
    assert printed(source + ":V11=V11+1:IF V11=1 GOTO 20", "4") == "-.5 52 7"


@pytest.mark.parametrize(
    ("written", "legal"),
    table("""
        SELECT PRINT 012(80) -> SELECT PRINT0C(80)
        SELECT PRINT 12 -> SELECT PRINT12
        PRINT ATV(A,B);V1A -> PRINT AT(A,B);V0
        IF A=V1AND B=A2AND C=1THEN10 -> IF A=V1ANDB=A2ANDC=1THEN10
    """),
)
def test_the_dialects_spellings_leave_the_machines_own_alone(written, legal):
    assert list_program(parse_source(f"10 {written}").program) == f"10 {legal}\n"


@pytest.mark.parametrize(("count", "size"), [(7, 1024), (11, 640), (16, 500), (30, 240)])
def test_arrays_with_no_dim_are_as_large_as_memory_allows(count, size):
    source = "".join(f"{n} A{n}({size})={n}\n" for n in range(10, 10 + count))
    assert printed(f"{source}90 PRINT A10({size})") == "10"


@pytest.mark.parametrize(
    "rest",
    [
        '2 A20$(500)="A":A21$(1)="B":A22$(1)="C"',
        "2 DIM B$(200)200",
        "\n".join(f"{n} REM {'X' * 200}" for n in range(2, 200)),
    ],
    ids=["strings", "declared", "long"],
)
def test_arrays_with_no_dim_leave_room_for_the_rest_of_the_program(rest):
    assert printed(f"1 A10(1),A11(1),A12(1),A13(500)=7\n{rest}\n900 PRINT A13(500)") == "7"


def test_the_published_disks_give_their_sources_back():
    for image, name in [("slot-classics.dsk", "BAGELS"), ("slot-snake.dsk", "SNAKE")]:
        source = corpus_file(f"slot-{name.lower()}.bas").read_text("utf-8")
        assert listing(corpus_disk(image), name).replace(" ", "") == source.replace(" ", "")


def test_the_seven_classics_start():
    disk = corpus_disk("slot-classics.dsk")
    assert (len(disk.files), check_disk(disk)) == (7, ([], []))
    for file in disk.files:
        script, turn = start_from(disk, file.name)
        assert (script.machine.failure, any(turn.screen)) == (None, True)


@pytest.mark.parametrize(
    ("keys", "head"), [("8", (2, 20)), ("2", (17, 20)), ("86", (8, 48)), ("84", (8, 11))]
)
def test_snake_steers(keys, head):
    """It runs into a wall, and END then scrolls the screen by two rows."""
    source = corpus_file("slot-snake.bas").read_text("utf-8")
    for disk in (corpus_disk("slot-snake.dsk"), disk_with(SNAKE=source)):
        machine = Machine(disk, seed=0)
        machine.load("SNAKE")
        machine.run()
        machine.type(keys)
        while machine.advance(1000) in (Status.RUNNING, Status.POLLING):
            pass
        row, column = head
        assert machine.view().rows[row - 1][column - 1] == "#"
