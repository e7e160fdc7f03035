"""No command destroys a file, and `--write` loses no change."""

import subprocess
import sys
from pathlib import Path

import pytest

from iskra import Disk
from iskra.cli import keeping

WRITERS = {
    "image": "build hi.bas -o",
    "paper": "run p.bas --printer",
    "png": "run hi.bas --picture",
    "block": "run hi.bas --record",
}


def names(path):
    return [file.name for file in Disk(Path(path).read_bytes()).files]


@pytest.mark.parametrize("kind", WRITERS)
def test_an_output_replaces_only_its_own_kind(iskra, kind):
    for name, command in WRITERS.items():
        assert iskra(f"{command} {name}", p="10 PRINT /0C,1,2")[0] == 0
    others = {
        "source": '10 PRINT "ПРИВЕТ"\n20 PRNT'.encode("utf-16"),
        "lone": Path("x.dsk").read_bytes()[20 * 256 : 23 * 256],
        "archive": b"PK" + bytes(600) + b"\1",
        "page.md": b"# Notes\n\n" + Path("block").read_bytes(),
        "pack.yml": b"title: A\n",
        "empty.bas": b"",
    }
    for name, data in others.items():
        Path(name).write_bytes(data)
    for name in {*WRITERS, *others} - {kind}:
        before = Path(name).read_bytes()
        status, out, err = iskra(f"{WRITERS[kind]} {name}")
        assert (status, out, "would overwrite" in err) == (2, "", True), name
        assert Path(name).read_bytes() == before
    assert iskra(f"{WRITERS[kind]} {kind}")[0] == 0
    Path(kind).chmod(0o444)
    assert iskra(f"{WRITERS[kind]} {kind}") == (2, "", f"{kind}: this file is write-protected\n")


def test_a_second_name_hides_no_input(iskra):
    Path("y.dsk").hardlink_to("x.dsk")
    assert "which the command reads" in iskra("migrate x.dsk -o y.dsk")[2]


@pytest.mark.parametrize("command", ["run x.dsk", "renumber hi.bas"])
def test_write_refuses_a_protected_file(iskra, command):
    Path(name := command.split()[1]).chmod(0o444)
    assert iskra(f"{command} --write") == (2, "", f"{name}: this file is write-protected\n")


def start():
    command = [sys.executable, "-m", "iskra", "run", "x.dsk", "--write"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, text=True, **pipes)


def tell(run, line):
    run.stdin.write(f"{line}\nPRINT 42\n")
    run.stdin.flush()
    assert " 42\n" in iter(run.stdout.readline, "")


def test_a_killed_run_has_kept_its_file_and_a_later_one_does_not_erase_it(iskra):
    with start() as first, start() as second:
        tell(second, "10 END")
        tell(first, '10 END\nSAVE DC F"ONE"')
        first.kill()
        err = second.communicate('SAVE DC F"TWO"\nSAVE DC F"MORE"\n')[1]
    assert err == "x.dsk: something else has changed it; the changed disk is in x.dsk.dsk\n"
    assert second.returncode == 2
    assert (names("x.dsk"), names("x.dsk.dsk")) == (["HI", "ONE"], ["HI", "TWO", "MORE"])


def test_a_restless_writer_is_written_seldom_and_whole(iskra, monkeypatch):
    written = []
    monkeypatch.setattr(keeping.time, "monotonic", lambda: 100.0)
    monkeypatch.setattr(keeping, "write_whole", lambda p, d: written.append(p.write_bytes(d)))
    source = "10 FOR I=1 TO 60:DATA SAVE DA R(500+I,N)I:FOR J=1 TO 5000:NEXT J:NEXT I"
    assert iskra("run a.bas --drive-r x.dsk --write", a=source) == (0, "", "")
    assert len(written) == 21
    assert any(Disk(Path("x.dsk").read_bytes()).sector(560))


@pytest.mark.parametrize(
    ("typed", "lost"),
    [
        ('10 END\nSAVE DC F"OTHER"', "OTHER"),
        ('SCRATCH F"HI"', "HI (scratched)"),
        ('DATA SAVE DC OPEN F(3)"SCORES"', "SCORES"),
        ("DATA SAVE DA F(500,N)1", "data outside its programs, from sector 500"),
    ],
)
@pytest.mark.parametrize("command", ["build hi.bas", "migrate y.dsk"])
def test_an_image_with_anything_else_on_it_is_replaced_only_by_force(iskra, command, typed, lost):
    iskra("build hi.bas -o y.dsk")
    assert iskra(f"{command} -o x.dsk")[0] == 0
    iskra("run x.dsk --write", typed + "\n")
    before = Path("x.dsk").read_bytes()
    status, _, err = iskra(f"{command} -o x.dsk")
    assert (status, "--force" in err, Path("x.dsk").read_bytes()) == (2, True, before)
    assert command.startswith("migrate") or f"would lose {lost};" in err
    assert iskra(f"{command} -o x.dsk --force")[0] == 0
    assert Path("x.dsk").read_bytes() == Path("y.dsk").read_bytes()


def test_an_image_may_gain_programs_but_not_lose_one(iskra):
    assert iskra("build hi.bas a.bas -o x.dsk", a="10 END")[0] == 0
    assert "would lose A;" in iskra("build hi.bas -o x.dsk")[2]


def test_the_printers_file_is_replaced_only_when_something_is_printed(iskra):
    Path("notes.txt").write_text("MY NOTES\n")
    assert "nothing was printed" in iskra("run hi.bas --printer notes.txt")[2]
    assert Path("notes.txt").read_text() == "MY NOTES\n"
    assert iskra("run p.bas --printer notes.txt", p="10 PRINT /0C,1:PRINT /0C,2;") == (0, "", "")
    assert Path("notes.txt").read_text().split() == ["1", "2"]
