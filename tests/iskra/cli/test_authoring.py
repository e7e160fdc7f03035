"""Recording, renumbering, checking, and a look at the variables."""

from importlib.metadata import version
from pathlib import Path

from tests.support.sites import Site


def test_a_piped_recording_passes_a_build(iskra, tmp_path):
    site = Site(tmp_path / "club")
    assert iskra("run club/disks/demo/guess.bas --record p.md", "3\n\n7\nunused\n")[0] == 0
    site.game(Path("p.md").read_text("utf-8"))
    assert site.build().page().select_one("[data-answers]")["data-answers"].count(",") == 2


def test_a_run_that_is_no_playthrough_is_not_recorded(iskra):
    status, _, err = iskra("run a.bas --record p.md", a="10 PRINT 1/0")
    assert (status, "p.md: the run was not recorded" in err) == (1, True)
    assert "needs a program" in iskra("run x.dsk --record p.md")[2]
    assert "needs a seed" in iskra("run hi.bas --seed -1 --record p.md")[2]
    assert not Path("p.md").exists()


def test_renumber_prints_or_rewrites(iskra):
    assert iskra("renumber a.bas", a="1  goto 2\n\n2 END") == (0, "10  goto 20\n\n20 END", "")
    Path("a.bas").write_bytes("1 GOTO 1:REM ПРИВЕТ\r\n2 END".encode("cp866"))
    assert iskra("renumber a.bas --start 100 --step 5 --write --encoding cp866") == (0, "", "")
    assert Path("a.bas").read_bytes() == "100 GOTO 100:REM ПРИВЕТ\r\n105 END".encode("cp866")
    assert [iskra(f"renumber {each}")[0] for each in ("a.bas --step 0", "x.dsk")] == [1, 2]


def test_check_reports_what_a_run_would_meet(iskra):
    assert iskra("build a.bas -o a.dsk", a="10 GOSUB'5") == (0, "", "")
    assert iskra("check a.bas") == (1, "", "a.bas:1:4: ERR 08, there is no DEFFN'5\n")
    assert iskra("check a.dsk") == (1, "", "a.dsk: A, line 10: ERR 08, there is no DEFFN'5\n")
    status, _, err = iskra("check a.bas", a='10 LOAD "TAPE"')
    assert (status, "cannot run LOAD with these operands" in err) == (1, True)


def test_a_failed_run_shows_its_variables_under_both_names(iskra):
    status, _, err = iskra("run a.bas --variables", a="10 V01=5:A=2:PRINT 1/0")
    assert (status, err.splitlines()[-2:]) == (1, ["A = 2", "V0 (V01 in the source) = 5"])


def test_version(iskra):
    assert iskra("--version") == (0, f"iskra {version('diskpack')}\n", "")
