"""`diskpack renumber`. GUESS has lines 10 to 110, and these tests add 1000 to each."""

import errno
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import iskra
from diskpack.cli import main
from tests.support.sites import GUESS, broken_links

SOURCE = "disks/demo/guess.bas"
FRONT = "---\ndisk: demo\nprogram: GUESS\n---\n"


@pytest.fixture
def renumber(site, monkeypatch, capsys):
    monkeypatch.chdir(site.root)

    def run(*options, source=SOURCE):
        status = main(["renumber", source, "--start", "1010", *options])
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture
def follows(site, renumber):
    """Checks pages in which `@20` is a 20 that must become 1020, and nothing else may change."""

    def check(pages):
        for name, text in pages.items():
            site.write(f"docs/{name}", text.replace("@", "").encode())
        status, report = renumber()
        assert status == 0, report
        assert {name: Path("docs", name).read_bytes().decode() for name in pages} == {
            name: re.sub(r"@(\d+)", lambda old: str(int(old[1]) + 1000), text)
            for name, text in pages.items()
        }
        return report

    return check


def contents(site):
    return {path: path.read_bytes() for path in site.root.rglob("*") if path.is_file()}


def test_the_links_of_a_renumbered_site_lead_to_the_same_lines(site, renumber):
    site.configure(validation={"anchors": "warn"})
    site.game("It asks ([30](#L30)).\n")
    site.write("docs/index.md", "# Home\n\n[The jump](guess.md#L70)\n")
    assert renumber() == (
        0,
        "disks/demo/guess.bas: lines numbered from 1010 to 1110\n"
        "docs/index.md:3: #L70 becomes #L1070\n"
        "docs/guess.md:5: #L30 becomes #L1030\n",
    )
    assert site.build().page().select_one("#L1070").text.strip() == "1070 GOTO 1030"
    assert site.page("index.html").find("a", string="The jump")["href"] == "guess/#L1070"
    assert broken_links(site.output) == []
    assert "have those numbers already" in renumber()[1]


@pytest.mark.parametrize(
    "body",
    [
        '[a](#L@20) [b]( <#L@30> "#L40") [c](#L@20-L@40) [d](#L@40-L@20) [e](?x=1#L@20)',
        "[a][r], [r] and [b][]\n\n[r]: #L@20\n[b]:\n  <#L@30> 'Title'\n[unused]: #L@40",
        "<a href='#L@20'>a</a> <A\nHREF=#L@30>b</A>",
        "<div><a title='#L40' href=\"#L@40\">c</a></div>",
        "# [a](#L@20)\n\n> - [b](#L@20)\n\n| x |\n|---|\n| [c](#L@20) |",
        "!!! note\n    [a](#L@20)\n\n        [code](#L20)\n\n    ~~~\n    [b](#L20)\n\n    ~~~",
        "`[a](#L20)` ``a ` [b](#L20)`` \\[c](#L20) #L20 <!-- [d](#L20) --> ![e](#L20) [f](#L@20)",
        "````md\n```\n[a](#L20)\n```\n[r]: #L20\n````\n\n    [b](#L20)\n\n<pre>[c](#L20)</pre>",
        '```playthrough seed=1 title="A b"\n\n[a](#L20)\n\n```\n\n[b](#L@20)',
        "[a](#L20x) [b](#L020) [c](#l20) [d](#L20-notes) [e](http://[#L20)",
        "[@20](#L@20) [`@30`](guess.md#L@30) [@20–@40](#L@20-L@40) [#L@20](#L@20) [30](#L@20)",
        '<a href="#L@20">@20</a> <a href=#L@30 class=x><code>@30</code></a>',
        "[20](index.md) [a](#L@20) <a href='index.md'>20</a>",
    ],
)
def test_only_real_links_change(site, follows, body):
    site.configure(markdown_extensions=["admonition"])
    assert "by hand" not in follows({"guess.md": f"{FRONT}{body}\n"})


@pytest.mark.parametrize("extensions", [["pymdownx.superfences"], ["pymdownx.extra"], ["extra"]])
def test_the_sites_own_extensions_decide_what_is_a_link(site, follows, extensions):
    site.configure(markdown_extensions=["footnotes", "md_in_html", *extensions])
    body = "A[^1]\n\n[^1]: [a](#L@20)\n\n<div markdown>\n[b](#L@30)\n</div>\n\n"
    follows({"guess.md": f"{FRONT}{body}```playthrough seed=1\n\n[c](#L20)\n\n```\n"})


def test_links_from_other_pages_change_only_if_they_lead_to_this_program(site, follows):
    site.configure(site_url="https://example.org/club/")
    site.pack("other", {"GUESS": GUESS})
    follows(
        {
            "игры/my game.md": "---\n{disk: 'demo', program: guess}\n---",
            "hello.md": "---\ndisk: demo\nprogram: HELLO\n---\n[a](#L10) [b](guess.md#L@10)",
            "namesake.md": "---\ndisk: other\nprogram: GUESS\n---\n[a](#L10)",
            "demo.md": "---\ndisk: demo\n---\n<!-- diskpack: source -->\n\n[a](#L@10)",
            "notes/a.md": """---
title: "[a](../guess.md#L10)"
---
[a](../guess.md#L@10) [b](/guess.md#L@10) [c](<../игры/my game.md#L@10>) [d](../demo.md#L@10)
[a](../%D0%B8%D0%B3%D1%80%D1%8B/my%20game.md#L@10) [b](../../игры/my%20game/#L@10)
<a href="../../guess/#L@10">a</a> [b](/club/guess/index.html#L@10) [c](../../guess#L@10)
<https://example.org/club/guess/#L@10>
[a](#L10) [b](guess.md#L10) [c](../hello.md#L10) [d](../namesake.md#L10) [e](/guess/#L10)
[a](https://example.com/club/guess/#L10) [b](https://example.org/clubguess/#L10)
[a](https://example.com/guess.md#L10) [b](../disks/demo/programs/guess.bas#L10)
""",
        }
    )


@pytest.mark.parametrize(("has_folders", "url"), [(True, "guess/"), (False, "guess.html")])
@pytest.mark.parametrize("is_written", [False, True])
def test_links_to_a_generated_page_change(site, follows, has_folders, url, is_written):
    site.configure(use_directory_urls=has_folders)
    if not is_written:
        Path("docs/guess.md").unlink()
    links = f"[a](disks/demo/guess.md#L@20) [b](disks/demo/{url}#L@20) [c](disks/demo/hello.md#L10)"
    follows({"index.md": links})


def test_a_shared_source_is_followed_on_each_disk(site, follows):
    site.manifest("other", programs=[{"name": "NO", "source": "../demo/guess.bas"}])
    follows({"index.md": "[a](guess.md#L@20) [b](disks/other/no.md#L@20)"})


@pytest.mark.parametrize(("plugins", "sign"), [(["meta"], "@"), ([], "")])
def test_a_page_may_take_its_program_from_meta_files(site, follows, plugins, sign):
    site.configure(theme="material", plugins=[*plugins, "diskpack"])
    site.write("docs/games/.meta.yml", "disk: demo\nprogram: HELLO\n")
    site.write("docs/games/guess/.meta.yml", "\ufeffprogram: GUESS\r\n".encode())
    follows(
        {
            "games/hello.md": "[a](#L10)",
            "games/own.md": f"---\nprogram: GUESS\n---\n[a](#L{sign}10)",
            "games/guess/index.md": f"[a](#L{sign}10)",
            "games/guess/hello.md": "---\nprogram: HELLO\n---\n[a](#L10)",
            "index.md": f"[a](games/guess/#L{sign}10)",
        }
    )


@pytest.mark.parametrize(("structure", "name"), [("suffix", "{}.{}.md"), ("folder", "{1}/{0}.md")])
def test_translated_pages_are_followed(site, follows, structure, name):
    languages = [{"locale": "en", "name": "En", "default": True}, {"locale": "ru", "name": "Ru"}]
    i18n = {"docs_structure": structure, "languages": languages}
    site.configure(plugins=[{"i18n": i18n}, "diskpack"])
    Path("docs/guess.md").unlink()
    links = "[a](guess.md#L@20) [b](../guess/#L@20) [c](/ru/guess/#L@20)"
    follows({name.format("guess", "en"): FRONT, name.format("notes", "ru"): links})


def test_drafts_and_excluded_pages_are_followed_and_an_excluded_fault_is_ignored(site, follows):
    site.configure(draft_docs="draft.md", exclude_docs="old/")
    site.write("docs/old/bad.md", b"\xff")
    follows({"draft.md": "[a](guess.md#L@20)", "old/a.md": "[a](../guess.md#L@20)"})


@pytest.mark.parametrize(("mark", "end"), [("\ufeff", "\r\n"), ("", "\r"), ("", "\n")])
def test_all_other_bytes_stay(site, follows, mark, end):
    site.pack("demo", {"GUESS": GUESS.replace("\n", end).encode("cp866")}, encoding="cp866")
    page = f"{FRONT}\tИ\u0306 😀  \n\n[a](#L@20)\u00a0\n".replace("\n", end)
    assert "docs/guess.md:7: #L20 becomes" in follows({"guess.md": f"{mark}{page}mixed\r\n\x1a"})
    expected = re.sub(r"\b(\d\d+)", lambda old: str(int(old[1]) + 1000), GUESS)
    assert Path(SOURCE).read_bytes() == expected.replace("\n", end).encode("cp866")


def test_a_file_that_is_two_pages_is_changed_once(site, follows):
    Path("docs/alias.md").symlink_to("guess.md")
    follows({"guess.md": f"{FRONT}[@20](#L@20)"})
    assert Path("docs/alias.md").is_symlink()


def test_a_range_goes_on_covering_the_same_lines(site, renumber):
    site.game("[a](#L15-L45)")
    assert "#L15-L45 becomes #L1020-L1040" in renumber()[1]


def test_what_cannot_be_changed_safely_is_named(site, follows):
    site.configure(markdown_extensions=["pymdownx.snippets"])
    site.write("part.txt", "[a](#L50)")
    body = '[a](#L25) [20 tries](#L@20) [30][r]\n\n--8<-- "part.txt"\n\n[r]: #L@30\n'
    assert follows({"guess.md": FRONT + body}).split("Check these by hand:\n")[1].splitlines() == [
        "  docs/guess.md:5: #L25 led to no line, and is left as it is",
        "  docs/guess.md:5: the link to #L1020 still reads '20 tries'",
        "  docs/guess.md:9: the link to #L1030 still reads '30'",
        "  docs/guess.md: in a file that it includes, change #L50 to #L1050",
    ]


NOTES = "disks/demo/guess.notes.yml"


def annotate(site, text, hello="hello.notes.yml"):
    site.write(NOTES, text)
    programs = [{"source": "guess.bas", "notes": Path(NOTES).name}]
    site.manifest("demo", programs=[*programs, {"source": "hello.bas", "notes": hello}])


@pytest.mark.parametrize(
    ("encoding", "end"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")],
)
@pytest.mark.parametrize(
    "text",
    [
        "routines: {@10: Старт 😀, '@80': \"20\"}  # 10, [a](#L20)\n",
        """\
variables:
  G: Not Markdown [a](#L20)
routines:
  @30: ""  # called from 70
  25:
lines:
  @20 – @40: See [@80](#L@80), `[a](#L80)` and [b](disks/demo/hello.md#L10).
  "L@50-L@60": "[a][r]\\n\\n[r]: guess.md#L@10"
  @70: |
    20: [a](#L@20-L@40)

        [code](#L20)
...
""",
    ],
)
def test_notes_follow_and_their_other_bytes_stay(site, renumber, text, encoding, end):
    text = text.replace("\n", end)
    annotate(site, text.replace("@", "").encode(encoding))
    status, report = renumber()
    assert (status, "by hand" in report) == (0, False), report
    expected = re.sub(r"@(\d+)", lambda old: str(int(old[1]) + 1000), text)
    assert Path(NOTES).read_bytes() == expected.encode(encoding)


def test_a_padded_key_keeps_its_width_and_a_misfit_is_named(site, renumber):
    annotate(site, "lines:\n  0020: A\n  25: B\n")
    assert renumber("--start=1", "--step=1")[1].splitlines()[1:] == [
        f"{NOTES}: keys renumbered: 1",
        "Check these by hand:",
        f"  {NOTES}:3:3: the note on 25 is on a missing line, and is left as it is",
    ]
    assert Path(NOTES).read_text() == "lines:\n  0002: A\n  25: B\n"


def test_another_program_s_notes_change_only_in_links_to_this_one(site, renumber):
    annotate(site, "")
    other = site.write(
        "disks/demo/hello.notes.yml", "lines:\n  10: A [a](#L10) [b](../../guess.md#L10)"
    )
    assert renumber()[0] == 0
    assert other.read_text() == "lines:\n  10: A [a](#L10) [b](../../guess.md#L1010)"


@pytest.mark.parametrize(
    ("text", "hello", "words"),
    [
        (
            "lines:\n  1020: A\n",
            "none.yml",
            ":2:3: the note on 1020 is on a missing line, and the new",
        ),
        ("lines:\n  10: A\n", "guess.notes.yml", "Give each program a notes file of its own"),
        ("lines:\n  10: [\n", "none.yml", "not valid YAML"),
        ("lines:\n  10: A\n", "none.yml", "guess.notes.yml: this file is write-protected"),
    ],
)
def test_notes_that_cannot_follow_stop_it(site, renumber, monkeypatch, text, hello, words):
    annotate(site, text, hello)
    if "protected" in words:
        monkeypatch.setattr(os, "access", lambda path, _: Path(path).suffix != ".yml")
    before = contents(site)
    status, message = renumber()
    assert (status, contents(site)) == (1, before)
    assert words in message


def test_a_program_that_loads_it_as_an_overlay_is_named(site, renumber):
    loaders = {"MAIN": '5 LOAD DC F"GUESS"10,110\n', "MENU": '5 LOAD DC F"GUESS"\n'}
    site.pack("demo", {"GUESS": GUESS, **loaders})
    report = renumber()[1]
    assert "line 5 of MAIN loads GUESS as an overlay" in report
    assert "MENU" not in report


def test_a_dry_run_changes_nothing_and_the_site_may_be_elsewhere(site, renumber, monkeypatch):
    site.game("[a](#L20)")
    before = contents(site)
    monkeypatch.chdir("disks/demo")
    status, report = renumber("--dry-run", "--step=1", "-f", "../../mkdocs.yml", source="guess.bas")
    assert (status, contents(site)) == (0, before)
    assert "#L20 becomes #L1011\nThis was a dry run." in report


@pytest.mark.parametrize(
    ("files", "options", "source", "status", "words"),
    [
        ({}, ["--step", "5000"], SOURCE, 1, "cannot be numbered from 1010 in steps of 5000"),
        ({}, [], "missing.bas", 2, "missing.bas: No such file"),
        ({"loose.bas": GUESS}, [], "loose.bas", 2, "use `iskra renumber`"),
        ({SOURCE: "10 PRINT (\n"}, [], SOURCE, 1, "guess.bas:1:"),
        ({"disks/demo/pack.yml": "title: [\n"}, [], SOURCE, 1, "not valid YAML"),
        ({"docs/z.md": "\nЯ".encode("cp1251")}, [], SOURCE, 1, "z.md:2:1: this file is not UTF-8"),
        ({"docs/z.md": "---\ndisk: dem\n---\n"}, [], SOURCE, 1, "z.md:2:7: there is no disk"),
        ({"docs/z.md": FRONT.replace("SS", "S")}, [], SOURCE, 1, "has no program 'GUES'"),
        ({"docs/z.md": '--8<-- "gone.md"'}, [], SOURCE, 1, "z.md: Markdown cannot convert"),
    ],
)
def test_a_refusal_changes_nothing(site, renumber, files, options, source, status, words):
    site.configure(markdown_extensions=[{"pymdownx.snippets": {"check_paths": True}}])
    site.game("[a](#L20)")
    for name, content in files.items():
        site.write(name, content)
    before = contents(site)
    result, message = renumber(*options, source=source)
    assert (result, contents(site)) == (status, before)
    assert words in message


def test_a_write_protected_page_stops_it(site, renumber, monkeypatch):
    site.game("[a](#L20)")
    before = contents(site)
    # Permissions do not bind root.
    monkeypatch.setattr(os, "access", lambda path, _: Path(path).name != "guess.md")
    assert "docs/guess.md: this file is write-protected" in renumber()[1]
    assert contents(site) == before


@pytest.mark.parametrize(
    ("failing", "outcome", "changed"),
    [
        ([3], "Nothing was changed.", []),
        ([3, 5], f"Changed, and could not be put back: {SOURCE}.", ["guess.bas"]),
    ],
)
def test_a_failed_write_is_undone(site, renumber, monkeypatch, failing, outcome, changed):
    site.game("[a](#L20)")
    site.write("docs/index.md", "[a](guess.md#L20)")
    before, write, calls = contents(site), iskra.write_whole, []

    def write_or_fail(path, data):
        calls.append(path)
        if len(calls) in failing:
            raise OSError(errno.ENOSPC, "No space left")
        write(path, data)

    monkeypatch.setattr(iskra, "write_whole", write_or_fail)
    assert renumber() == (2, f"diskpack: cannot write docs/guess.md: No space left. {outcome}\n")
    assert [path.name for path, data in contents(site).items() if data != before[path]] == changed


def test_a_kill_between_two_writes_is_undone(site):
    site.game("[a](#L20)")
    before = contents(site)
    script = f"""
import iskra, signal, diskpack.cli
write = iskra.write_whole
def write_and_get_killed(path, data):
    write(path, data)
    signal.raise_signal(signal.SIGTERM)
iskra.write_whole = write_and_get_killed
diskpack.cli.main(["renumber", "{SOURCE}", "--step", "1"])
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=site.root)
    assert (done.returncode, contents(site)) == (128 + signal.SIGTERM, before)


def test_links_that_may_mean_the_program_are_listed(site, renumber):
    site.write("docs/part.md", "See [this](#L20), and [that](https://example.org/a.py#L30).")
    site.write("docs/news.md", "\n[A post](/blog/2026/guess/#L40)")
    status, report = renumber()
    assert status == 0
    assert "docs/part.md:1: if #L20 means this program, change it to #L1020" in report
    assert "docs/news.md:2: if /blog/2026/guess/#L40 means this program" in report
    assert "#L30" not in report


def test_snippets_may_be_relative_to_the_page(site, follows):
    with (site.root / "mkdocs.yml").open("a") as config:
        config.write("markdown_extensions:\n- pymdownx.snippets:\n    base_path: !relative\n")
    follows({"guess.md": f"{FRONT}[@20](#L@20)"})
