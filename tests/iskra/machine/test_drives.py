"""The four drives, and the statements that work on whole disks."""

import pytest

from iskra import Disk, IskraError, Machine, Script
from tests.support.machine import running

DRIVES = ("18F", "18R", "1CF", "1CR")


def names(disk):
    return [file.name for file in disk.files]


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
