import logging

import pytest

from diskpack.cli import main
from diskpack.packs.glossing import REMARKS, STALE

SOURCE = '10 PRINT "ДА  НЕТ";"OK"\n20 IF A$="Д" THEN 10\n30 %ЕЩЕ ## "МИЛЬ": \n40 PRINT "ДА НЕТ"\n'
FIRST = '"ДА НЕТ": ""  # line 10\n'
SECOND = '"ЕЩЕ ## \\"МИЛЬ\\":": ""  # line 30\n'


@pytest.fixture
def file(site, monkeypatch):
    site.pack("demo", {"GUESS": SOURCE}, {"GUESS": ""})
    monkeypatch.chdir(site.root)
    return site.root / "disks/demo/guess.en.yml"


def test_the_command_makes_the_file_that_a_build_misses(site, file, capsys):
    file.unlink()
    assert "`diskpack gloss` makes it" in site.build(strict=False).logged(logging.WARNING)
    assert main(["gloss"]) == 0
    assert "guess.en.yml: 2 added, 0 stale, 2 with no English yet" in capsys.readouterr().out
    assert file.read_text() == FIRST + SECOND

    file.write_text(file.read_text().replace(': ""', ': "##"'))
    assert not site.build().logged(logging.WARNING)
    file.write_text(file.read_text() + "Д: Y\n")
    assert not site.build().logged(logging.WARNING)


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")],
)
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "УШЛО: Gone\n# Mine\nД: Y\n\nДА  НЕТ: >\n  Yes no",
            f"{STALE}\nУШЛО: Gone\n# Mine\nД: Y\n\nДА  НЕТ: >\n  Yes no\n{SECOND}",
        ),
        (f"{STALE}\nДА НЕТ: Back # too\n", f"ДА НЕТ: Back # too\n{SECOND}"),
        ("---\n  OK: Fine\n...\n", f"---\n  OK: Fine\n  {FIRST}  {SECOND}...\n"),
        ("# Only {this}\n", f"# Only {{this}}\n{FIRST}{SECOND}"),
    ],
)
def test_all_that_the_author_wrote_stays(file, before, after, encoding, line_end):
    file.write_text(before, encoding, newline=line_end)
    for _ in range(2):
        assert main(["gloss"]) == 0
        assert file.read_bytes() == after.replace("\n", line_end).encode(encoding)


def test_remarks_are_offered_below_the_strings_and_may_stay_empty(site, file, capsys):
    source = '10 PRINT "ДА НЕТ":REM A$ -  ИМЯ\n20 REM LATIN\n30 REM ДА НЕТ\n'
    remarks = f'\n{REMARKS}\n"A¤ - ИМЯ": ""  # line 10\n'
    site.write("disks/demo/guess.bas", source)
    assert main(["gloss"]) == 0
    assert "1 with no English yet; optional remarks added: 1" in capsys.readouterr().out
    assert file.read_text() == FIRST + remarks

    site.write("disks/demo/guess.bas", source + '40 PRINT "ЕЩЕ":REM КОНЕЦ\n')
    strings = FIRST + '"ЕЩЕ": ""  # line 40\n'
    for _ in range(2):
        assert main(["gloss"]) == 0
        assert file.read_text() == strings + remarks + '"КОНЕЦ": ""  # line 40\n'

    # An empty entry is no warning even when its remark is gone.
    file.write_text(strings.replace('""', "Text") + remarks + 'УШЛО: ""\n')
    assert not site.build().logged(logging.WARNING)


def test_programs_may_share_a_file(site, file):
    site.write("disks/demo/hello.bas", '5 PRINT "ПРИВЕТ"\n')
    programs = [{"source": f"{name}.bas", "gloss": file.name} for name in ("hello", "guess")]
    site.manifest("demo", programs=programs)
    assert main(["gloss"]) == 0
    assert file.read_text().startswith('"ПРИВЕТ": ""  # HELLO, line 5\n"ДА НЕТ": ""  # GUESS')


@pytest.mark.parametrize(
    ("gloss", "text", "message"),
    [
        ("b.yml", "{OK: Fine}\n", "with no braces"),
        ("b.yml", "A: [\n", "not valid YAML"),
        ("b.bas", '10 PRINT "ДА": PRINT\n', "b.bas is not a gloss file"),
        ("../../b.yml", "", "stays inside the disks folder"),
    ],
)
def test_after_one_fault_nothing_is_written(site, file, capsys, gloss, text, message):
    site.write("disks/other/b.bas", SOURCE)
    other = site.write(f"disks/other/{gloss}", text)
    site.manifest("other", programs=[{"source": "b.bas", "gloss": gloss}])
    assert main(["gloss"]) == 1
    assert message in capsys.readouterr().err
    assert (file.read_text(), other.read_text()) == ("", text)


def test_outside_a_site(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["gloss"]) == 2
    assert "Run this in a site's folder" in capsys.readouterr().err
    assert main(["gloss", "-f", str(tmp_path)]) == 2
    assert "Is a directory" in capsys.readouterr().err
