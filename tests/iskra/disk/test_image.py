import hashlib

import pytest

from iskra import IMAGE_SIZE, Disk, DiskError, check_disk, list_program, parse_source
from tests.support.machine import disk_with, start_from

PROGRAM = parse_source("10 PRINT 1").program
LONG = parse_source("\n".join(f"{n} REM{'X' * 240}" for n in range(600))).program


def damaged(disk, changes):
    data = bytearray(bytes(disk))
    for offset, new in changes.items():
        data[offset : offset + len(new)] = new
    return Disk(bytes(data))


def test_the_catalogue_is_hashed_and_files_follow_the_index():
    disk = disk_with(BAGELS="10 END", PFB="10 END")
    assert disk.sector(0)[:16] == bytes.fromhex("0014 001A 03E8").ljust(16, b"\0")
    # The bytes of BAGELS XOR to 1E; three times that is 90, and 90 mod 20 is 10.
    assert disk.sector(10)[:16] == bytes.fromhex("1080 0014 0016 0000") + b"BAGELS  "
    assert [(file.name, file.first, file.last) for file in disk.files] == [
        ("BAGELS", 20, 22),
        ("PFB", 23, 25),
    ]


def test_the_bytes_of_an_image_never_change():
    disk = disk_with(A='10 DIM A$(3)5:INPUT "ИМЯ",A$(1):PRINT A$(1);1.5', B="10 RUN 10")
    assert hashlib.sha256(bytes(disk)).hexdigest()[:16] == "c76774ba2235a808"


@pytest.mark.parametrize("name", ["СПИСОК", "S/BAM*", "A B", "{01}", "12345678"])
def test_odd_names(name):
    disk = Disk.blank()
    disk.save(name, PROGRAM)
    assert Disk(bytes(disk)).find(name).name == name


@pytest.mark.parametrize(
    ("name", "program", "cause"),
    [
        ("A", PROGRAM, "already has a file A"),
        ("NINECHARS", PROGRAM, "a name has 1 to 8"),
        ("", PROGRAM, "a name has 1 to 8"),
        ("A_B", PROGRAM, 'lacks: "_"'),
        ("B", LONG, "the disk is full: B needs 584 sectors, and 397 are free"),
    ],
    ids=range(5),
)
def test_a_refusal_leaves_the_disk_as_it_was(name, program, cause):
    disk = Disk.blank()
    disk.save("A", LONG)
    before = bytes(disk)
    with pytest.raises(DiskError, match=cause):
        disk.save(name, program)
    assert bytes(disk) == before


def test_a_full_index_sector_is_refused():
    disk = Disk.blank(index_sectors=1)
    for number in range(15):
        disk.save(f"P{number}", PROGRAM)
    with pytest.raises(DiskError, match="the index is full"):
        disk.save("LAST", PROGRAM)


def test_a_replaced_program_stays_in_place_until_it_outgrows_it():
    disk = disk_with(A="10 END", B="10 END")
    assert disk.replace("A", PROGRAM).first == 20
    assert disk.replace("A", LONG).first == 26
    before = bytes(disk)
    with pytest.raises(DiskError, match="full"):
        disk.replace("B", LONG)
    assert bytes(disk) == before
    assert (disk.load("A"), check_disk(disk).faults) == (LONG, [])
    assert disk.stray_sectors() == []


def of_lines(count):
    return parse_source("\n".join(f"{n} REM{'X' * 240}" for n in range(count))).program


def test_programs_that_grow_by_turns_use_again_the_sectors_that_they_leave():
    disk = disk_with(A="10 END", B="10 END", C="10 END")
    for count in range(100, 160, 2):
        for name in "AB":
            disk.replace(name, of_lines(count))
        assert (disk.stray_sectors(), check_disk(disk).faults) == ([], [])
    assert disk.load("A") == disk.load("B") == of_lines(158)
    assert disk.load("C") == parse_source("10 END").program


@pytest.mark.parametrize("name", ["A", "NEW"])
def test_replacing_touches_no_scratched_file_and_no_stray_data(name):
    disk = disk_with(A="10 END", GONE="10 PRINT 2")
    disk.scratch("GONE")
    disk.write_sectors(30, [b"STRAY".ljust(256)])
    kept = [disk.sector(number) for number in (23, 24, 25, 30)]
    assert disk.replace(name, of_lines(8)).first == 31
    assert [disk.sector(number) for number in (23, 24, 25, 30)] == kept
    assert disk.find("GONE").scratched
    assert disk.save("NEXT", PROGRAM).first == disk.find(name).last + 1


def test_a_refused_replacement_is_not_even_counted_as_a_write():
    disk = disk_with(A="10 END", B="10 END")
    disk.replace("A", LONG)
    before = (bytes(disk), disk.changes)
    with pytest.raises(DiskError, match="full"):
        disk.replace("B", LONG)
    assert (bytes(disk), disk.changes) == before


def test_replacing_under_new_names_builds_the_image_that_saving_does():
    saved, replaced = Disk.blank(), Disk.blank()
    for name, program in {"A": PROGRAM, "B": LONG, "C": PROGRAM}.items():
        saved.save(name, program)
        replaced.replace(name, program)
    assert bytes(replaced) == bytes(saved)


@pytest.mark.parametrize(
    ("start", "kind"),
    [
        (b"", "blank"),
        (bytes.fromhex("069009900790") + b"BASIC 02", "boot"),
        (b"\x00\x05\xff\xff\xff\xff" + b"\xe5" * 2000, "uncatalogued"),
    ],
    ids=range(3),
)
def test_kinds_of_side(start, kind):
    disk = Disk(start.ljust(IMAGE_SIZE, b"\0"))
    assert (disk.kind, disk.files, check_disk(disk).faults) == (kind, [], [])


def test_programs_are_found_without_a_catalogue():
    disk = damaged(disk_with(A="10 PRINT 1", B="10 RUN 10"), {0: bytes(20 * 256)})
    assert [(file.name, file.first, file.last) for file in disk.files] == [
        ("A", 20, 22),
        ("B", 23, 25),
    ]
    assert disk.load("A") == PROGRAM


def test_an_image_of_the_wrong_size_is_refused():
    with pytest.raises(DiskError, match="256,256 bytes, and this has 3"):
        Disk(b"abc")


ENTRY, BODY = 10 * 256, 21 * 256 + 2 + 6


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({ENTRY + 4: b"\x00\x18"}, "PFB: it overlaps BAGELS in sectors 23 to 24"),
        ({ENTRY + 8: b"X"}, "XAGELS: its entry is misplaced, in index sector 10 instead of 12"),
        ({ENTRY + 4: b"\xff\xff"}, "BAGELS: its entry in index sector 10 is damaged"),
        ({22 * 256: b"\0"}, "BAGELS (sector 20): it has no end sector"),
        ({20 * 256: b"\0"}, "BAGELS (sector 20): its first sector is not the header"),
        ({BODY - 6: b"\xff"}, "BAGELS (sector 20): its variable tables are damaged"),
        ({BODY + 2: b"\x09"}, "BAGELS (sector 20): line 10 does not end where"),
        ({BODY + 3: b"\x20"}, "BAGELS, line 10: cannot decode a statement"),
        ({BODY + 5: b"\xd0"}, "BAGELS, line 10: cannot decode the operands of PRINT"),
        ({2: b"\xff\xff"}, "sector 0: the first free sector, 65535"),
    ],
)
def test_damage_is_named_and_hides_no_other_file(changes, fault):
    disk = damaged(disk_with(BAGELS="10 PRINT 1", PFB="10 PRINT 1"), changes)
    (found,) = check_disk(disk).faults
    assert found.startswith(fault)
    assert disk.load("PFB") == PROGRAM


def test_a_statement_that_cannot_be_decoded_lists_and_stops_only_when_reached():
    disk = damaged(disk_with(A="10 PRINT 1:PRINT 2"), {BODY + 7: b"\x53"})
    assert list_program(disk.load("A")) == "10 PRINT 1:REWIND {E8}{02}\n"
    script, turn = start_from(disk, "A")
    assert turn.rows[0] == " 1"
    assert "REWIND" in script.machine.failure.message


def test_replace_on_a_side_with_no_catalogue_spares_the_rest():
    def program(lines):
        return parse_source("".join(f"{n} REM{'X' * 200}\n" for n in range(lines))).program

    disk = Disk.blank()
    for name in "AB":
        disk.save(name, program(3))
    disk.write_sectors(0, [bytes(range(256))] * 20)
    before = list(disk.sectors(0, 19))
    assert disk.replace("A", program(1)).first == 20
    assert disk.replace("A", program(9)).first > disk.find("B").last
    assert {file.name: disk.read(file) for file in disk.files} == {"A": program(9), "B": program(3)}
    assert list(disk.sectors(0, 19)) == before
