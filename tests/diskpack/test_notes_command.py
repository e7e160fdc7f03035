import logging

import pytest

import iskra
from diskpack.cli import main
from diskpack.packs.noting import STALE

SOURCE = "10 DIM G(5):A12=1:GOSUB 50\n20 A12=B:END\n40 REM ---- СЧЕТ ----\n50 RETURN\n"
G, A, B = 'G(): ""  # declared in 10\n', 'A12: ""  # set in 10, 20\n', 'B: ""  # read in 20\n'
START, COUNT = '10: ""  # no remark\n', '40: ""  # СЧЕТ\n'
VARIABLES = "variables:  # what each one holds, as plain text\n"
ROUTINES = "routines:  # a title for the code that starts at each line\n"


@pytest.fixture
def file(site, monkeypatch):
    site.write("disks/demo/guess.bas", SOURCE)
    site.manifest("demo", programs=[{"source": "guess.bas", "notes": "n.yml"}])
    monkeypatch.chdir(site.root)
    return site.root / "disks/demo/n.yml"


def test_the_command_makes_the_file_that_a_build_misses(site, file, capsys):
    assert "`diskpack notes` makes it" in site.build(strict=False).logged(logging.WARNING)
    assert main(["notes"]) == 0
    assert capsys.readouterr().out == "disks/demo/n.yml: 5 added, 0 stale, 5 with no note yet\n"
    assert file.read_text().startswith(
        f"{VARIABLES}  {B}  {A}  {G}\n{ROUTINES}  {START}  {COUNT}\nlines:  # Markdown"
    )
    assert not site.build().logged(logging.WARNING)
    file.write_text(file.read_text().replace('""', "Plain text"))
    assert not site.build().logged(logging.WARNING)


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")],
)
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "variables:\n    g(5): Mine # kept\n    Z: Gone\n"
            "\n# Titles\nroutines:\n  50: >\n   Count",
            f"variables:\n    g(5): Mine # kept\n    {STALE}\n    Z: Gone\n    {B}    {A}"
            f"\n# Titles\nroutines:\n  50: >\n   Count\n  {START}",
        ),
        (
            f"---\nlines:\n  {STALE}\n  20: |\n    # A\nroutines:\n...\n",
            f"---\nlines:\n  20: |\n    # A\nroutines:\n  {START}  {COUNT}"
            f"\n{VARIABLES}  {B}  {A}  {G}...\n",
        ),
    ],
)
def test_all_that_the_author_wrote_stays(file, before, after, encoding, line_end):
    file.write_text(before, encoding, newline=line_end)
    for _ in range(2):
        assert main(["notes"]) == 0
        assert file.read_bytes() == after.replace("\n", line_end).encode(encoding)


def test_a_recovered_program_gets_a_skeleton(site, file):
    disk = iskra.Disk.blank()
    disk.save("GUESS", iskra.parse_source(SOURCE).program)
    site.recovered("demo", bytes(disk), programs=[{"name": "GUESS", "notes": "n.yml"}])
    assert main(["notes"]) == 0
    assert COUNT in file.read_text()


def test_nothing_of_a_withheld_program_is_written(site, file, capsys):
    disk = iskra.Disk.blank()
    disk.save("GUESS", iskra.parse_source(SOURCE).program)
    programs = [{"name": "GUESS", "notes": "n.yml"}]
    site.recovered("demo", bytes(disk), programs=programs, withhold=["GUESS"])
    assert main(["notes"]) == 1
    assert "has no program 'GUESS'" in capsys.readouterr().err
    assert not file.exists()


@pytest.mark.parametrize(
    ("keys", "text", "message"),
    [
        ({"notes": "b.yml"}, "variables: {B: Fine}\n", "b.yml:1:12: write this as one"),
        ({"notes": "b.yml"}, "variables: ~\n", "write this as one 'key: value' a line"),
        ({"notes": "b.yml"}, "title: Another file\n", "b.yml:1:1: "),
        ({"notes": "b.bas"}, "", "b.bas is not a notes file"),
        ({"notes": "b.yml", "gloss": "b.yml"}, "", "b.yml is not a notes file"),
        ({"notes": "../../b.yml"}, "", "stays inside the disks folder"),
        ({"notes": "b.yml"}, "#" * 2**20 + "\n", "is over the limit of 1,048,576 bytes"),
    ],
    ids=range(7),
)
def test_after_one_fault_nothing_is_written(site, file, capsys, keys, text, message):
    site.write("disks/other/b.bas", SOURCE)
    other = site.write("disks/other/b.yml", text)
    site.manifest("other", programs=[{"source": "b.bas", **keys}])
    assert main(["notes"]) == 1
    assert message in capsys.readouterr().err
    assert (file.exists(), other.read_text()) == (False, text)


def test_it_says_how_to_name_a_file(site, capsys):
    assert main(["notes", "-f", str(site.root / "mkdocs.yml")]) == 0
    assert "in pack.yml, such as 'notes: game.notes.yml'" in capsys.readouterr().out


def test_a_site_folder_that_holds_notes_is_not_emptied(site, file):
    notes = site.write("disks/shared/n.yml", "lines:\n  10: Mine\n")
    site.manifest("demo", programs=[{"source": "guess.bas", "notes": "../shared/n.yml"}])
    site.output = notes.parent
    assert "overlaps 'disks/shared/n.yml'" in site.failure()
    assert notes.exists()
