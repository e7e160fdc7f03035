import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from iskra import Disk
from iskra.cli import main


def test_catalog_and_list(iskra):
    (file,) = json.loads(iskra("catalog x.dsk --json")[1])
    wanted = {"name": "HI", "type": "program", "form": "translated", "first": 20, "last": 22}
    assert file.items() >= wanted.items()
    assert iskra("catalog x.dsk")[1].splitlines()[1].split() == [
        "HI",
        "program",
        "tokenised",
        "20",
        "22",
    ]
    assert iskra("list x.dsk hi") == (0, Path("hi.bas").read_text("utf-8"), "")


def test_two_builds_give_the_same_bytes(iskra):
    iskra("build hi.bas -o y.dsk")
    assert Path("y.dsk").read_bytes() == Path("x.dsk").read_bytes()


@pytest.mark.parametrize("what", ["hi.bas", "x.dsk HI"])
def test_run_prints_the_transcript_and_ends_when_answers_run_out(iskra, what):
    assert iskra(f"run {what}", "оля\r\nLIST\n") == (0, "ИМЯ? ОЛЯ\nПРИВЕТ, ОЛЯ\n", "")
    assert iskra(f"run {what}") == (0, "ИМЯ?\n", "")


def test_screen_prints_only_the_last_screen(iskra):
    assert iskra("run a.bas --screen", a='10 PRINT 1;HEX(03);AT(2,3);"A"')[1] == "\n  A\n"


def test_a_seed_repeats_a_run(iskra):
    runs = [iskra(f"run a.bas {seed}", a="10 PRINT RND(1)")[1] for seed in ["--seed 1"] * 2 + [""]]
    assert runs[0] == runs[1] != runs[2]


def test_with_no_program_there_is_the_prompt(iskra):
    assert iskra("run", "PRINT 2+2\n")[1] == "READY BASIC 02 05.10.84\n:PRINT 2+2\n 4\n"
    assert iskra("run --screen")[1] == "READY BASIC 02 05.10.84\n"
    assert "ПРИВЕТ, Я" in iskra("run x.dsk", 'LOAD DC F"HI"\nRUN\nЯ\n')[1]


def test_changes_are_kept_only_with_write(iskra):
    before, typed = Path("x.dsk").read_bytes(), '10 END\nSAVE DC F"NEW"\nSAVE DC R"OTHER"\n'
    Path("r.dsk").write_bytes(bytes(Disk.blank()))
    assert "--write keeps them" in iskra("run x.dsk", typed)[2]
    assert Path("x.dsk").read_bytes() == before
    iskra("run x.dsk --write --drive-r r.dsk", typed)
    assert iskra("list x.dsk NEW")[1] == iskra("list r.dsk OTHER")[1] == "10 END \n"


def test_printer_output_is_never_dropped(iskra):
    assert iskra("run a.bas", a='10 PRINT /0C,"ЛИСТ"')[2].endswith("\nЛИСТ\n")
    assert iskra("run a.bas --printer paper.txt") == (0, "", "")
    assert Path("paper.txt").read_text(encoding="utf-8") == "ЛИСТ\n"


def test_long_output_is_kept_whole(iskra):
    source = "10 FOR I=1 TO 6000:" + "PRINT:" * 20 + "PRINT /0C,I:" * 4 + "NEXT I"
    assert iskra("run a.bas --printer paper.txt", a=source)[1] == "\n" * 120_000
    assert Path("paper.txt").read_text().split() == [str(1 + n // 4) for n in range(24_000)]


def test_one_image_in_both_drives_keeps_the_writes_of_each(iskra):
    iskra("run x.dsk --write --drive-r ./none/../x.dsk", '10 END\nSAVE DC F"P":SAVE DC R"Q"\n')
    assert [file.name for file in Disk(Path("x.dsk").read_bytes()).files] == ["HI", "P", "Q"]


def test_an_option_may_stand_between_the_files_and_names(iskra):
    assert iskra("build hi.bas -o y.dsk a.bas", a="10 PRINT 1") == (0, "", "")
    assert iskra("run y.dsk --seed 1 A") == (0, " 1\n", "")


def test_check_goes_on_past_a_file_that_it_cannot_open(iskra):
    status, _, err = iskra("check none.bas a.bas", a="10 PRNT")
    assert (status, [line.split(":")[0] for line in err.splitlines()]) == (2, ["none.bas", "a.bas"])


@pytest.mark.skipif(sys.platform != "linux", reason="needs a POSIX shell and /dev/full")
@pytest.mark.parametrize(
    ("line", "status", "out", "err"),
    [
        ("iskra run hi.bas <&-", 0, "ИМЯ?\n", ""),
        ("iskra run hi.bas >&-", 0, "", ""),
        ("iskra run none.bas 2>&-", 2, "", ""),
        ("iskra run none.bas 2>/dev/full", 2, "", ""),
        ("iskra list x.dsk HI >/dev/full", 2, "", "output failed: No space left on device\n"),
        ("echo '10 PRINT 1:GOTO 10' >a.bas; iskra run a.bas | head -1", 0, " 1\n", ""),
        ("echo я | LC_ALL=C PYTHONUTF8=0 iskra run hi.bas", 0, "ИМЯ? Я\nПРИВЕТ, Я\n", ""),
        (r"printf 'A\361' | iskra run hi.bas", 0, "ИМЯ? A\nПРИВЕТ, A\n", "are left out\n"),
        ("ln -s a.bas a.bas; iskra build a.bas -o a.dsk", 2, "", "symbolic links\n"),
    ],
)
def test_odd_streams_and_locales(iskra, line, status, out, err):
    script = f'iskra() {{ "$0" -m iskra "$@"; }}; {line}'
    done = subprocess.run(
        ["sh", "-c", script, sys.executable], input="", capture_output=True, encoding="utf-8"
    )
    assert (done.returncode, done.stdout) == (status, out)
    assert done.stderr.endswith(err)
    assert done.stderr.count("\n") == err.count("\n")


def test_a_failing_run_is_status_1(iskra):
    status, out, err = iskra("run a.bas", a="10 PRINT 1/0")
    assert (status, out) == (1, "10 PRINT 1/0\n   ^ERR 03\n")
    assert err == "a.bas: line 10: ERR 03, maths error\n"


def test_the_faults_of_every_source_are_reported_and_nothing_is_written(iskra):
    before = Path("x.dsk").read_bytes()
    status, _, err = iskra("build a.bas b.bas -o x.dsk", a="10 PRNT", b="10 END\n20 A=")
    assert (status, [line.split(": ")[0] for line in err.splitlines()]) == (
        1,
        ["a.bas:1:4", "b.bas:2:6"],
    )
    assert Path("x.dsk").read_bytes() == before


def test_a_missing_line_is_a_fault_only_in_check(iskra):
    message = "a.bas:1:16: there is no line 99 to jump to\n"
    assert iskra("build a.bas -o a.dsk", a="10 IF 1=2 THEN 99") == (0, "", message)
    assert iskra("run a.bas") == (0, "", message)
    assert iskra("check a.bas") == (1, "", message)
    assert iskra("check a.dsk") == (1, "", "a.dsk: A, line 10: there is no line 99 to jump to\n")
    assert iskra("check hi.bas x.dsk") == (0, "", "")
    assert len(iskra("check a.bas", a="10 GOTO 99\n20 PRNT")[2].splitlines()) == 2


def test_notices_change_no_status(iskra):
    status, _, err = iskra("build k.bas -o k.dsk", k="30 V50=1:RUN 30")
    assert (status, "slot dialect" in err, "text form" in err) == (0, True, True)


@pytest.mark.parametrize("command", ["run", "check", "renumber", "build -o k.dsk"])
def test_a_code_page_must_be_named(iskra, command):
    Path("k.bas").write_bytes('10 PRINT "МЕНЮ"'.encode("koi8-r"))
    assert iskra(f"{command} k.bas") == (
        1,
        "",
        "k.bas:1:11: byte ED is not UTF-8; name the encoding in which the line reads right:\n"
        '  --encoding koi8-r   10 PRINT "МЕНЮ"\n'
        '  --encoding cp1251   10 PRINT "неоа"\n'
        '  --encoding cp866    10 PRINT "эхюр"\n',
    )
    assert iskra("run k.bas --encoding koi8-r") == (0, "МЕНЮ\n", "")


@pytest.mark.parametrize("words", [["run"], ["check"], ["catalog"], ["catalog", "x.dsk"]])
@pytest.mark.parametrize("exists", [False, True])
def test_a_files_name_cannot_command_the_terminal(iskra, capsys, words, exists):
    name = "a\x1b[2J\n\x9b.bas"
    if exists:
        Path(name).write_text("10 PRNT")
    with suppress(SystemExit):
        main([*words, name])
    assert r"a\x1b[2J\n\x9b.bas" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("", 2, "usage"),
        ("build hi.bas", 2, "-o"),
        ("run hi.bas --seed x", 2, "--seed"),
        ("run none.bas", 2, "none.bas: No such file"),
        ("check .", 2, ".: Is a directory"),
        ("run hi.bas HI", 2, "only a disk image"),
        ("run hi.bas --write", 2, "--write needs"),
        ("run hi.bas --encoding none", 2, "none is not a text encoding"),
        ("run hi.bas --printer hi.bas", 2, "would overwrite this file"),
        ("run x.dsk --printer x.dsk", 2, "would overwrite this file"),
        ("run hi.bas --printer none/paper", 2, "none/paper: No such file"),
        ("run x.dsk --picture x.dsk", 2, "would overwrite this file"),
        ("run hi.bas --picture p.png --plotter p.png", 2, "would overwrite this file"),
        ("run hi.bas --picture none/p.png", 2, "none/p.png: No such file"),
        ("run hi.bas --drive 1DF=x.dsk", 2, "the drives are 18F, 18R, 1CF, 1CR"),
        ("run x.dsk --drive 18F=y.dsk", 2, "cannot hold both"),
        ("migrate x.dsk -o ./x.dsk", 2, "would overwrite this file"),
        ("list x.dsk", 2, "give the NAME"),
        ("build hi.bas -o hi.bas", 2, "would overwrite this file"),
        ("build hi.bas -o none/x.dsk", 2, "none/x.dsk: No such file"),
        ("build hi.bas hi.bas -o y.dsk", 1, "hi.bas: the disk already has a file HI"),
        ("list x.dsk NONE", 1, "x.dsk: there is no file NONE; the disk has HI"),
        ("catalog hi.bas", 1, "hi.bas: an image has 256,256 bytes"),
    ],
)
def test_wrong_calls_and_faults(iskra, command, status, cause):
    found = iskra(command)
    assert found[:2] == (status, "")
    assert cause in found[2]


def test_a_failed_write_leaves_the_old_image_whole(iskra, monkeypatch):
    def fail(descriptor):
        assert Path("x.dsk").read_bytes() == before, "a kill here would lose the image"
        raise OSError(28, "No space left on device")

    before = Path("x.dsk").read_bytes()
    monkeypatch.setattr(os, "fsync", fail)
    assert iskra("build hi.bas -o x.dsk", hi="10 END")[2] == "x.dsk: No space left on device\n"
    assert Path("x.dsk").read_bytes() == before
    assert sorted(path.name for path in Path().iterdir()) == ["hi.bas", "x.dsk"]


@pytest.mark.parametrize(
    ("typed", "goes_on"), [("CONTINUE\n", True), ("RUN\n", False), ("", False)]
)
def test_only_continue_goes_on_after_a_stop(iskra, typed, goes_on):
    status, out, err = iskra("run a.bas", typed * 2, a="10 STOP:PRINT 1")
    assert (status, err, out.count("STOP")) == (0, "", 1)
    assert out.endswith("\n 1\n") == goes_on


def test_a_drawing_is_kept_or_else_mentioned(iskra):
    source = "10 PLOT <9,9,D>:PLOT /14,<50,50,D>"
    err = iskra("run a.bas", a=source)[2]
    assert ["--picture X.png" in err, "--plotter X.png" in err] == [True, True]
    assert iskra("run a.bas --picture s.png --plotter p.png") == (0, "", "")
    assert iskra("run b.bas --picture s0.png --plotter p0.png", b="10 REM") == (0, "", "")
    for name in "sp":
        drawn, empty = (Path(f"{name}{suffix}.png").read_bytes() for suffix in ("", "0"))
        assert drawn[:4] == empty[:4] == b"\x89PNG"
        assert drawn != empty


@pytest.mark.parametrize("sectors", [2002, 9000])
def test_a_hard_disk_in_two_drives_is_written_at_its_size(iskra, sectors):
    Path("h.dsk").write_bytes(bytes(256 * sectors))
    source = "10 DATA SAVE DA F/1C,(2000,N)4093:DATA LOAD DA R/1C,(2000,N)A:PRINT A"
    assert iskra("run a.bas --drive 1CF=h.dsk --drive 1cr=h.dsk --write", a=source)[1] == " 4093\n"
    disk = Disk(Path("h.dsk").read_bytes())
    assert (disk.size, disk.sector(2000)[0]) == (sectors, 0x8B)


@pytest.mark.parametrize("name", ["lone", "lone.bas", "lone.dsk"])
def test_a_lone_program_works_as_a_disk_and_is_never_overwritten(iskra, name):
    iskra("build a.bas -o a.dsk", a='10 PRINT 1:SAVE DC F"B"\n')
    lone = Path("a.dsk").read_bytes()[20 * 256 : 23 * 256]
    Path(name).write_bytes(lone)
    assert iskra(f"check {name}") == (0, "", "")
    assert iskra(f"list {name}") == iskra("list a.dsk A")
    assert iskra(f"run {name}")[:2] == iskra(f"run {name} A")[:2] == (0, " 1\n")
    assert f"is in {name}.dsk" in iskra(f"run {name} --write")[2]
    assert f"is in {name}.2.dsk" in iskra(f"run {name} --write")[2]
    assert iskra(f"list {name}.dsk B")[0] == 0
    assert Path(name).read_bytes() == lone


def test_a_short_image_grows_only_when_it_is_changed_and_says_so(iskra):
    Path("short").write_bytes(Path("x.dsk").read_bytes()[:8000])
    status, _, err = iskra("run short HI --write")
    assert (status, "cut short" in err, Path("short").stat().st_size) == (0, True, 8000)
    assert "whole size" in iskra("run short --write", 'SCRATCH F"HI"\n')[2]
    assert Disk(Path("short").read_bytes()).find("HI").scratched


def test_every_command_names_migrate_until_it_is_run(iskra):
    old = (Path(__file__).parents[2] / "released/disk-0.1/numbers.dsk").read_bytes()
    Path("old.dsk").write_bytes(old)
    commands = ("check {}", "list {} LIMITS", "run {} LIMITS")
    assert all("iskra migrate" in iskra(each.format("old.dsk"))[2] for each in commands)
    status, _, err = iskra("migrate old.dsk -o new.dsk")
    assert (status, "old.dsk: AWKWARD: rewrote" in err) == (0, True)
    assert Path("old.dsk").read_bytes() == old
    assert [iskra(each.format("new.dsk"))[::2] for each in commands] == [(0, "")] * 3
    assert iskra("migrate new.dsk -o again.dsk") == (0, "", "new.dsk: no number was changed\n")


def test_an_old_disk_reads_right_and_is_kept_beside_a_written_one(iskra):
    old = (Path(__file__).parents[2] / "released/disk-0.1/numbers.dsk").read_bytes()
    Path("old.dsk").write_bytes(old)
    reading = 'DATA LOAD DC OPEN F"AWKWARD":DATA LOAD DC A,B:PRINT A;B\n'
    assert " 4093  11\n" in iskra("run old.dsk --write", reading)[1]
    assert (Path("old.dsk").read_bytes(), Path("old.dsk.dsk").exists()) == (old, False)
    assert "is in old.dsk.dsk" in iskra("run old.dsk --write", 'SCRATCH F"WRITE"\n')[2]
    assert Path("old.dsk.dsk").read_bytes() == old
    assert " 4093  11\n" in iskra("run old.dsk", reading)[1]


def test_a_disk_of_today_is_never_sent_to_migrate_all(iskra):
    assert iskra("run x.dsk --write", "DATA SAVE DA F(500,N)15\n")[::2] == (0, "")
    assert iskra("check x.dsk") == (0, "", "")
    assert "--all" not in iskra("migrate x.dsk -o y.dsk")[2]
