"""The `iskra-run` fence, at build time."""

import logging
import re
import shutil
from textwrap import indent

import pytest

from tests.support.shell import run_manual
from tests.support.sites import Site, broken_links, words

SQUARES = "10 INPUT N\n20 PRINT N*N\n---\n> 12\n144"
FULL_PROVENANCE = ".diskpack-provenance[data-kind]"


def fence(body, options=""):
    return f"```iskra-run {options}\n{body}\n```\n"


def lesson(site, *parts):
    """The first part starts on line 3."""
    site.write("docs/index.md", "# Lesson\n\n" + "\n".join(parts))
    return site


def examples(site):
    return site.build().page("index.html").select("[data-example]")


def output(example):
    return words(example.select_one("[data-part=output]"))


def test_it_shows_its_code_and_its_real_output(site):
    lesson(site, fence(SQUARES, 'seed=5 title="<b>Squares</b>"'), fence('10 INPUT "<I>",A'))
    squares, waiting = examples(site)
    assert squares.select_one("[data-part=code]").text == "10 INPUT N\n20 PRINT N*N"
    assert [each.text for each in squares.select(".k")] == ["INPUT", "PRINT"]
    assert squares.select_one("[data-part=title]").text == "<b>Squares</b>"
    assert (squares["data-seed"], output(squares), output(waiting)) == ("5", "? 12 144", "<I>?")
    assert not site.page("index.html").select(FULL_PROVENANCE)
    assert "144" not in site.search_text()

    assert "runs played: 0" in site.build().logged(logging.INFO)


@pytest.mark.parametrize(
    ("body", "options", "part", "text"),
    [
        ('10 PRINT HEX(03);"A":PRINT "B"', "", ".diskpack-transcript", "A B"),
        ("10 FOR I=1 TO 30:PRINT I:NEXT I", "", "details", "16 earlier rows 1 2 3"),
        ('10 PRINT "GONE":PRINT HEX(03);"B"', "", ".diskpack-still", "B"),
        ('10 PRINT "GONE":PRINT HEX(03);"B"', "show=transcript", ".diskpack-transcript", "GONE B"),
        ('10 PRINT AT(3,1);"B";AT(1,1);"A"', "", ".diskpack-still", "A B"),
        ('10 PRINT HEX(12);"A"', "", "mark", "A"),
        ("10 PLOT <200,100,D>", "alt=Line", "img.iskra-picture[alt=Line]", ""),
        ("10 SELECT PLOT 14:PLOT <200,100,D>", "", "img[data-part=paper]", ""),
        ('10 PRINT /0C,"ON PAPER"', "", "pre[data-part=paper]", "ON PAPER"),
        ("10 A=1", "", "[data-part=output]", "It prints nothing."),
        ("10 KEYIN A$,20,20:GOTO 10\n20 PRINT A$\n---\n> Q\nQ", "", ".diskpack-key", "Q"),
        ("10 PRINT 1/0\n---\n^ERR 03", "error=3", "[data-part=output]", "10 PRINT 1/0 ^ERR 03"),
        ("10 GOTO 20", 'error="ERR 11"', "[data-part=output]", "10 GOTO 20 ^ERR 11"),
        ("10 REWIND", "error=refused", "[data-part=output]", "10 REWIND"),
        ("10 PRINT (", "error=syntax", "[data-part=output]", "It does not assemble: PRINT"),
    ],
)
def test_the_output_that_suits_it(site, body, options, part, text):
    (example,) = examples(lesson(site, fence(body, options)))
    assert words(example.select_one(part)).replace(" ", "").startswith(text.replace(" ", ""))
    assert broken_links(site.output) == []


@pytest.mark.parametrize(
    ("body", "options", "message"),
    [
        ("10 END\n20 PRINT (", "", "5:11: PRINT needs a number"),
        ("10 END\n\n20 GOTO 5", "", r"6:\d+: .*no line 5"),
        ("10 END\n10 END", "", "5:1: line number 10 is used twice; first on line 4 "),
        ("10 INPUT A\n--\n> 1", "", "6:1: put a line of --- between"),
        ("10 END", "title=Two words", "3:1: put quotes around a value with spaces"),
        ("20 PRINT 1/0\n10 A=1", "", "4:1: example: at the start, the program failed in line 20"),
        ("10 PRINT 1/0", "error=18", "4:1: example: at the start, the program failed in line 10"),
        (SQUARES.replace("144", "145"), "", '8:1: example: expected "145" after the answer "12"'),
        ("10 END\n---\n> 1", "", "6:1: example: the program ended before this answer"),
        ("10 GOTO 10", "", "3:1: example: at the start, the program runs on and on"),
        ("10 END", "error=03", "3:1: example: it declares error=03, but has no error"),
        ("10 END", "error=syntax", "3:1: example: it declares error=syntax"),
        ("10 PRINT (", "error=03", "4:11: PRINT needs a number"),
        ("10 END", "error=", "3:1: give an error's code"),
        ("10 END", "disk=dmeo", "3:1: there is no disk 'dmeo'. Did you mean 'demo'"),
        ("10 END", "sead=1", "3:1: unknown example option 'sead'. Did you mean 'seed'"),
        ("---\nA", "", "3:1: this example has no program"),
    ],
)
def test_a_fault_gives_the_pages_line(site, body, options, message):
    assert re.match(f"docs/index.md:{message}", lesson(site, fence(body, options)).failure())


@pytest.mark.parametrize("spelling", ["iskra run", "iskra_run", "iskrarun", "iskra-ran"])
def test_a_misspelt_fence_is_reported(site, spelling):
    failure = lesson(site, f"```{spelling}\n10 END\n```").failure()
    assert failure == f"docs/index.md:3:1: '{spelling}' is never played. Write 'iskra-run'."


@pytest.mark.parametrize("fences", [[], ["pymdownx.superfences"]])
def test_in_lists_tabs_and_admonitions(site, fences):
    site.configure(markdown_extensions=["admonition", "def_list", "pymdownx.tabbed", *fences])
    openings = ["1. One", '=== "Two"', "!!! note", "Term\n:   Four"]
    parts = [f"{each}\n\n{indent(fence(SQUARES), '    ')}" for each in openings]
    text = "\n".join([*parts, f"````markdown\n{fence('NOT BASIC')}````\n"])
    site.write(
        "docs/index.md", text.replace("N\n", "N \n").replace("\n", "\r\n").encode("utf-8-sig")
    )
    found = examples(site)
    assert [each.parent.name for each in found] == ["li", "div", "div", "dd"]
    assert {each.select_one("pre").text for each in found} == {"10 INPUT N\n20 PRINT N*N"}

    site.write("docs/index.md", text.replace("N*N", "N*", 1))
    assert site.failure().startswith("docs/index.md:5:16: PRINT needs a number")


def test_each_has_a_disk_of_its_own(site):
    write = '10 DATA SAVE DC OPEN F(3)"X":LIST DC F'
    lesson(site, fence(write), fence(f"{write}\n20 END"), *[fence(write, "disk=demo")] * 2)
    site.game(fence('10 LOAD DC F"HELLO"\n---\n= HELLO', "disk=demo"))
    found = examples(site)
    assert ["GUESS" in output(each) for each in found] == [False, False, True, True]
    assert found[2]["data-image-url"] == "disks/demo/demo.dsk"
    assert "X" not in [file.name for file in site.disk().files]
    for path in ("index.html", "guess/index.html"):
        (provenance,) = site.page(path).select(".diskpack-provenance")
        assert provenance.has_attr("data-kind")


def test_a_disks_provenance_cannot_be_left_out(site):
    site.write("hook.py", "def on_post_page(out, **_):\n  return out.replace('provenance\"', '\"')")
    site.configure(hooks=["hook.py"])
    failure = lesson(site, fence("10 END", "disk=demo")).failure()
    assert "docs/index.md: the finished page lacks the provenance of the disk 'demo'" in failure


def test_with_no_pack_only_an_example_brings_the_runtime(site):
    shutil.rmtree(site.root / "disks")
    (site.root / "docs/guess.md").unlink()
    assert "no disks" in site.build(strict=False).logged(logging.WARNING)
    assert not list(site.output.rglob("*.wasm"))

    site.configure(markdown_extensions=[{"pymdownx.snippets": {"base_path": [str(site.root)]}}])
    site.write("part.md", fence(SQUARES))
    (example,) = examples(lesson(site, '--8<-- "part.md"'))
    assert (site.output / example["data-manifest-url"]).is_file()
    assert list(site.output.rglob("*.wasm"))


def test_the_manuals_site_of_lessons(tmp_path):
    run_manual("examples.md", tmp_path)
    page = Site.existing(tmp_path / "lessons").page("index.html")
    assert [output(each) for each in page.select("[data-example]")] == [
        "HELLO",
        "1 1 2 4 3 9",
        "YOUR NAME? ANNA HELLO, ANNA",
    ]
    assert not page.select(".diskpack-provenance, .diskpack-checksum")
