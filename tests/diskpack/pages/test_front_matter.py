import logging

import pytest
from mkdocs.utils.meta import get_data

from diskpack.site.pages.frontmatter import front_matter
from tests.support.sites import words

GAME = "disk: demo\nprogram: GUESS\n"


@pytest.mark.parametrize(
    ("front", "message"),
    [
        ("disk: dmeo", "guess.md:2:7: there is no disk 'dmeo'. Did you mean 'demo'?"),
        ("disk: demo\nprogram: GESS", "3:10: the disk 'demo' has no program 'GESS'. Did you mean"),
        ("disc: demo", "unknown key 'disc'. Did you mean 'disk'?"),
        ("Disk: demo", "unknown key 'Disk'. Did you mean 'disk'?"),
        ("disk:", "'disk' needs the name of a folder"),
        (GAME + "credit: By: me", "guess.md:4:11: this is not valid YAML"),
        (GAME + "credit: [a, b]", "4:9: 'credit' must be text"),
        (GAME + "keys: {32: Go}", "a key of 'keys' must be a whole number from 0 to 31, not '32'"),
        (GAME + "facts: twelve", "'facts' must be made of 'key: value' lines"),
        (GAME + "facts: {tries:12}", "4:9: 'tries:12' has no value. Put a space after each colon"),
        (GAME + "facts: {size: 1,000}", "quotes around a value that holds a comma"),
        ("disk:demo\nprogram: GUESS", "2:1: this is not valid YAML. Put a space after the colon."),
        (GAME + "speed: fast", "'speed' must be a whole number from 1 to 1000000"),
        (GAME + "program: HELLO", "4:1: 'program' is given twice"),
    ],
)
def test_a_fault_is_explained(site, front, message):
    site.write("docs/guess.md", f"---\n{front}\n---\n")
    assert message in site.failure()


@pytest.mark.parametrize(
    "text",
    [f"\n---\n{GAME}---\n", f"# Guess\n\n---\n{GAME}---\n", f"---\n{GAME}\nNotes.\n", GAME],
    ids=["after a blank line", "after the title", "not closed", "no dashes"],
)
def test_front_matter_that_mkdocs_would_miss_is_explained(site, text):
    site.write("docs/guess.md", text)
    assert "front matter must open with --- on the file's very first line" in site.failure()


@pytest.mark.parametrize("text", [f"```yaml\n{GAME}```\n", "# Specs\n\ndisk: 8 inches\n"])
def test_other_talk_of_a_disk_is_left_alone(site, text):
    site.write("docs/guess.md", text)
    assert "disk: " in site.build().page().article.text


@pytest.mark.parametrize(
    "text",
    [f"---\n{GAME}---", "---\n  disk: demo\n  program: GUESS\n---\n"],
    ids=["no last line end", "indented"],
)
def test_the_same_page_however_it_is_typed(site, text):
    site.write("docs/guess.md", text)
    page = site.build().page()
    assert page.select_one("iskra-machine")["data-program"] == "GUESS"
    assert "disk: demo" not in page.text


@pytest.mark.parametrize(("encoding", "line"), [("cp1251", 5), ("utf-16", 1)])
def test_a_page_in_another_encoding_is_explained(site, encoding, line):
    site.write("docs/guess.md", f"---\n{GAME}---\nПривет\n".encode(encoding))
    assert site.failure() == f"docs/guess.md:{line}:1: this file is not UTF-8. Save it as UTF-8."


def test_a_near_miss_is_a_warning_and_other_keys_are_left_alone(site):
    site.game(credits="Me", tags=["a"], hide=["toc"], icon="material/home", date="2026-01-01")
    assert site.build(strict=False).logged(logging.WARNING) == (
        "diskpack: docs/guess.md:4:1: unknown key 'credits'. Did you mean 'credit'?"
    )


def test_values_stay_as_written(site):
    site.pack("demo", {"007": "10 END\n"})
    front = "disk: demo\nprogram: 007\ntitle: 2048\nfacts: {sound: no, built: 1987-13-01, v: 1.10}"
    site.write("docs/guess.md", f"\ufeff---\n{front}\n---\nNotes.\n".replace("\n", "\r\n"))
    page = site.build().page()
    assert page.h1.text == "2048"
    assert words(page.select_one(".diskpack-facts")).endswith("sound no built 1987-13-01 v 1.10")
    assert "disk: demo" not in page.text


@pytest.mark.parametrize("opening", ["---", "--- \t", "----", " ---", "\n---", "..."])
@pytest.mark.parametrize("closing", ["---", "...", "---  ", "----", " ---", "--- x", "abc"])
def test_front_matter_is_what_mkdocs_takes_for_it(opening, closing):
    source = f"{opening}\ndisk: demo\n{closing}\nNotes\n---\nMore"
    assert (source.removeprefix(front_matter(source)) == "Notes\n---\nMore") == (
        get_data(source) == ("Notes\n---\nMore", {"disk": "demo"})
    )
