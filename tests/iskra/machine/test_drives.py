"""The four drives, and the statements that work on whole disks."""

import pytest

from iskra import Disk, IskraError, Machine, Script
from tests.support.machine import numbered, printed, running, table

DRIVES = ("18F", "18R", "1CF", "1CR")

PRINTING = table("""
    VERIFY F:VERIFY R(0,1000):VERIFY T#1,(5,6):PRINT "OK" -> OK
    DATA SAVE DA F(30)7:COPY F TO R:DATA LOAD DA R(30)A:PRINT A -> 7
    DATA SAVE DA F(30)7:DATA SAVE DA F(31)8:COPY F(30,31) TO F(31):DATA LOAD DA F(31)A,B:PRINT A;B -> 7 8
    DATA SAVE DA F(30)7:SELECT #218R:COPY F/18,(30,30) TO T#2:DATA LOAD DA R(30)A:PRINT A -> 7
    SAVE DC F"A"10,10:DATA SAVE DC OPEN F(5)"B":DATA SAVE DC 7:DATA SAVE DC END:SCRATCH F"A":MOVE F TO R|LIMITS R"A",P,Q,U,T:PRINT T:LIMITS R"B",P,Q,U:DATA LOAD DC OPEN R"B":DATA LOAD DC A:PRINT P;Q;U;A -> 0 20 24 3 7
    DATA SAVE DC OPEN F(5)"B":DATA SAVE DC 7:DATA SAVE DC END:MOVE F"B" TO R(3):LIMITS R"B",P,Q,U:PRINT P;Q;U -> 20 27 3
    SAVE DC F(9)"A"30,30:DATA SAVE DC OPEN R(4)"B":SCRATCH R"B":MOVE F"A" TO R("B"):LOAD DC R"A"|STOP|LIMITS R"A",P,Q,U:PRINT P;Q;U -> 20 23 3
    SCRATCH DISK F LS=2,END=5:DATA SAVE DC OPEN F(4)"A":MOVE END F=7:DATA SAVE DC OPEN F(2)"B":LIST DC F"B" -> FIXED CATALOG INDEX SECTORS = 00002 END CAT.AREA = 00007 CURRENT END = 00007 NAME TYPE START END USED B D 00006 00007 00001
""")

# Before each, F has the files A, B and the scratched C, up to sector 31; R has B and the scratched D.
REFUSED = table("""
    VERIFY F(5,5) -> 18
    VERIFY F(0,1001) -> 18
    VERIFY R/1C -> 8008
    COPY F(9,8) TO R -> 18
    COPY F(0,9) TO R(992) -> 18
    COPY F/1C, TO R -> 18
    COPY F TO R/1C -> 8008
    MOVE F TO R -> 71
    MOVE F TO F/1C -> 8008
    MOVE F/1C, TO R -> 8008
    MOVE F"C" TO R -> 73
    MOVE F"X" TO R -> 73
    MOVE F"A" TO R("D") -> 72
    MOVE F"A" TO R("B") -> 71
    MOVE F"A" TO R(999) -> 74
    MOVE END F=30 -> 18
    MOVE END F=1001 -> 18
    MOVE END F/1C,=99 -> 8008
""")


def names(disk):
    return [file.name for file in disk.files]


def test_changing_a_disk_closes_only_its_own_files():
    machine = running(
        '10 DATA SAVE DC OPEN R(5)"A":SELECT #118F:DATA SAVE DC OPEN T#1,(5)"B":INPUT A\n'
        "20 DATA SAVE DC #1,7\n30 DATA SAVE DC 7"
    )
    Script(machine).start()
    machine.insert("18R", Disk.blank())
    copy = Machine.restore(machine.snapshot())
    Script(copy).answer("1")
    assert (copy.failure.line, copy.removable.files) == (30, [])
    assert "no file is open" in str(copy.failure)


def test_each_drive_has_its_own_disk_and_a_snapshot_keeps_them_all():
    machine = running(
        "10 SELECT #118F,#218R,#31CF,#41CR:FOR K=1 TO 4:CONVERT K TO N$,(#)\n"
        "20 DATA SAVE DC OPEN T#K,(3)N$:NEXT K:INPUT A\n"
        "30 DATA SAVE DC #4,A:DATA LOAD DA R/1C,(20)B:PRINT B",
        drives={name: Disk.blank() for name in DRIVES},
    )
    Script(machine).start()
    copy = Machine.restore(machine.snapshot())
    assert [names(copy.drives[name]) for name in DRIVES] == [["1"], ["2"], ["3"], ["4"]]
    assert (copy.disk, copy.removable) == (copy.drives["18F"], copy.drives["18R"])
    assert Script(copy).answer("7").rows == [" 7"]


def test_an_empty_drive_is_named_and_stays_empty_in_a_snapshot():
    machine = Machine.restore(running("10 LIST DC R/1C,", drives={"1CF": Disk.blank()}).snapshot())
    Script(machine).start()
    assert str(machine.failure) == "line 10: ERR 8008, there is no disk in drive 1CR"


def test_a_drive_that_the_machine_lacks_is_refused():
    with pytest.raises(IskraError, match="no drive 1DF; the drives are 18F, 18R, 1CF, 1CR"):
        Machine(drives={"1DF": Disk.blank()})


@pytest.mark.parametrize(("program", "expected"), PRINTING, ids=lambda text: text[:40])
def test_prints(program, expected):
    assert printed(numbered(program)) == expected


@pytest.mark.parametrize(("statement", "code"), REFUSED)
def test_a_refusal_leaves_the_disks_as_they_were(statement, code):
    floppy, other = Disk.blank(), Disk.blank()
    for disk, files, size in ((floppy, "ABC", 4), (other, "BD", 2)):
        for name in files:
            disk.create(name, [], "data", size=size)
        disk.scratch(name)
    drives = {"18F": floppy, "18R": other, "1CF": Disk(bytes(2000 * 256))}
    before = list(map(bytes, drives.values()))
    machine = running(f"10 {statement}", drives=drives)
    Script(machine).start()
    assert machine.failure.code == code
    assert list(map(bytes, drives.values())) == before


def test_a_hard_disk_is_used_to_its_last_sector_and_a_snapshot_keeps_its_size():
    machine = running(
        numbered(
            'SELECT DISK 1CF:SCRATCH DISK T END=9790:DATA SAVE DC OPEN T(9000)"A":DSKIP 8000S:INPUT A'
            "|DATA SAVE DC A:DATA LOAD DA T(8024)B:DATA SAVE BA T(9791,N)A$:VERIFY T(0,9791)"
            "|DBACKSPACE BEG:LIMITS T P,Q,C:SAVE DA T(9500)50,50:PRINT B;N;C:LOAD DA T(9500)"
            "|STOP|DATA LOAD BA T(9792)A$"
        ),
        drives={"1CF": Disk(bytes(9792 * 256))},
    )
    Script(machine).start()
    copy = Machine.restore(machine.snapshot())
    assert Script(copy).answer("7").rows[0].split() == ["7", "9792", "24"]
    assert str(copy.failure) == "line 50: ERR 18, 9792 is not from 0 to 9791"
