"""The Markdown extension alone: which markers and fences are real, and where they stand."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown import Markdown

from diskpack.site.extension import Block, BlocksExtension, Conversion, Layout
from diskpack.site.extension.syntax import find_candidates
from diskpack.site.pages.model import Source

PLAY = "```playthrough seed=1\n> 1\nNEVER PRINTED\n```\n"
MARKER = "<!-- diskpack: source -->"
SUPERFENCES = ["pymdownx.superfences"]
each_extension = pytest.mark.parametrize("extensions", [[], SUPERFENCES])


class Converted:
    def __init__(self, text, extensions=(), configs=None, project=Path()):
        self.real = self.swallowed = None
        conversion = Conversion(Source("a.md", "a.md", text), self._lay_out)
        ours = BlocksExtension(project, lambda md: conversion)
        md = Markdown(
            extensions=["fenced_code", *extensions, ours], extension_configs=configs or {}
        )
        self.html = md.convert(text)

    def _lay_out(self, wanted, swallowed):
        self.places = [str(place) for _, place in wanted]
        self.real = [place.line for _, place in wanted]
        self.swallowed = [place.line for _, place in swallowed]
        return Layout([Block("<hr class='*ours*'>") for _ in wanted])


def indented(text):
    return "\n".join(f"    {line}" for line in text.split("\n"))


@each_extension
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("```\nA\n", "```text\nB\n```"),
        ("```text\nA\n````\n", "```text\nB\n```"),
        ("~~~text\nA\n~~~~\n", "~~~\nB\n~~~"),
        ("~~~text\nA\n", "~~~text\nB\n~~~"),
        ("~~~text\nA\n", "~~~\nB\n~~~"),
        ("````text\nA\n```\n", "````text\nB\n````"),
    ],
)
def test_a_broken_fence_swallows_a_playthrough(extensions, before, after):
    converted = Converted(f"{before}\n{PLAY}\n{after}", extensions)
    assert (converted.real, converted.swallowed) == ([], [before.count("\n") + 2])


@each_extension
@pytest.mark.parametrize(
    "before",
    [
        *("```text\nA\n", "```text\nA\n````\n", "~~~text\nA\n", "~~~\nA\n~~~~\n"),
        *("```text\n  ```\n```\n", "Use ``` or ~~~.\n", "````markdown\n```playthrough\n````\n"),
    ],
)
def test_what_markdown_takes_for_no_open_fence_hides_nothing(extensions, before):
    converted = Converted(f"{before}\n{PLAY}", extensions)
    assert (converted.real, converted.swallowed) == ([before.count("\n") + 2], [])


@each_extension
@pytest.mark.parametrize("example", [PLAY, "```playthrough seed=1\n", f"{MARKER}\n"])
@pytest.mark.parametrize("around", ["````text\n{}````", "~~~\n{}~~~"])
def test_an_example_keeps_its_text(extensions, example, around):
    text = around.format(example) + "\n\n```text\nLater\n```"
    converted = Converted(text, extensions)
    assert (converted.real, converted.swallowed) == ([], [])
    assert converted.html == Markdown(extensions=["fenced_code", *extensions]).convert(text)


@each_extension
@pytest.mark.parametrize("around", ["<pre>\n{}</pre>", "<!--\n{}-->", "<textarea>\n{}</textarea>"])
def test_an_example_in_html_keeps_its_text(extensions, around):
    converted = Converted(around.format(PLAY), extensions)
    assert (converted.real, converted.html) == ([], around.format(PLAY))


@pytest.mark.parametrize("extensions", [[], SUPERFENCES, ["codehilite"]])
def test_indented_code_keeps_its_text(extensions):
    text = "Text\n\n" + indented(f"A\n{indented(MARKER)}\n```playthrough\n\n  <B>\n```\nC")
    converted = Converted(text, extensions)
    assert converted.real == []
    assert converted.html == Markdown(extensions=["fenced_code", *extensions]).convert(text)


@each_extension
def test_a_closing_fence_out_of_line_does_not_swallow_the_next(extensions):
    assert Converted(f"```playthrough\n  ```\n{PLAY}", extensions).real == [1, 3]


@each_extension
def test_a_playthrough_may_expect_what_looks_like_markdown(extensions):
    text = "```playthrough\n~~~\n<div>\n\n<!--\n# A\n```\n\n~~~\nB\n~~~\n\n*C*"
    html = Converted(text, extensions).html
    assert html.startswith("<hr class='*ours*'>\n")
    assert html.endswith("<p><em>C</em></p>")


@each_extension
@pytest.mark.parametrize("block", [PLAY.strip(), MARKER])
@pytest.mark.parametrize(
    ("around", "depth", "parent"),
    [
        ("Text\n{}\nMore", 0, "</p>"),
        ("Text\n{}", 1, "</p>"),
        ("- Item\n{}", 0, "</ul>"),
        ("- Item\n{}", 1, "<li>Item"),
        ("1. Item\n\n{}", 1, "</p>"),
        ("\ufeff{}", 0, ""),
        ("!!! note\n{}", 1, "Note</p>"),
        ('=== "Tab"\n\n{}', 1, '<div class="tabbed-block">'),
        ("/// details | A\n{}\n///", 0, "</summary>"),
        ("| A |\n|---|\n| 1 |\n{}", 0, "</table>"),
        ("Text[^1]\n\n[^1]: Note\n\n{}", 1, "</p>"),
        ("<details>\n{}\n</details>", 0, "<details>"),
        ('<div markdown="1">\n{}\n</div>', 0, "<div>"),
        ("{}\n---", 0, ""),
    ],
)
def test_a_block_works_wherever_it_is_put(extensions, block, around, depth, parent):
    others = ["admonition", "tables", "footnotes", "md_in_html", "pymdownx.blocks.details"]
    configs = {"pymdownx.tabbed": {"alternate_style": True}}
    text = around.format(indented(block) if depth else block)
    converted = Converted(text, [*extensions, *others, "pymdownx.tabbed"], configs)
    assert converted.real == [around.partition("{}")[0].count("\n") + 1]
    before, ours, _ = converted.html.partition("<hr class='*ours*'>")
    assert ours
    assert before.rstrip().endswith(parent)


@each_extension
def test_a_fence_may_open_on_a_bullets_line_and_have_backticks_in_its_title(extensions):
    text = '1. ```playthrough title="`A`"\n   > 1\n   ```\n2. ```playthrough``` is a word'
    converted = Converted(text, extensions)
    assert converted.real == [1]
    assert converted.html.count("<li>") == 2
    assert Converted(indented(text), extensions).html == Markdown().convert(indented(text))


def test_tabs_may_be_preserved():
    configs = {"pymdownx.superfences": {"preserve_tabs": True}}
    assert Converted("- A\n\n\t```playthrough\n\t> 1\n\t```", SUPERFENCES, configs).real == [3]


def test_only_superfences_has_titles_and_nested_fences():
    for example in (f'~~~text title="A"\n{PLAY}~~~', "- A\n\n" + indented(f"~~~\n{PLAY}~~~")):
        assert len(Converted(example).real) == 1
        assert Converted(example, SUPERFENCES).real == []


def test_a_playthrough_is_found_after_thousands_of_unclosed_fences():
    lines = ["~~~text"] * 10_000 + ["~~~playthrough"] * 10_000 + PLAY.split("\n")
    assert list(find_candidates(lines))[-1].start == 20_000


def test_included_text_is_placed_in_its_own_file(tmp_path):
    (tmp_path / "outer.md").write_text('A\n\n--8<-- "inner.md:part"\n')
    inner = f"B\n--8<-- [start:part]\n{PLAY}--8<-- [end:part]\n"
    (tmp_path / "inner.md").write_text(inner, "utf-8-sig", newline="\r\n")
    configs = {"pymdownx.snippets": {"base_path": [str(tmp_path)], "encoding": "utf-8-sig"}}
    text = f'{MARKER}\n--8<-- "outer.md"\n\n{MARKER}'
    converted = Converted(text, ["pymdownx.snippets"], configs, tmp_path)
    assert converted.places == ["a.md:1:1", "a.md includes inner.md:3:1", "a.md:4:1"]


PIECES = [
    *("```playthrough seed=1", "```", "````", "~~~", "```text", "```iskra", MARKER, "<!--", "-->"),
    *("", "Text", "- Item", "> 1", "<div>", "</div>", "!!! note", "# Title", "`a", "[a]:"),
    *("- ```playthrough", f"1. {MARKER}"),
]
PAGES = st.lists(st.tuples(st.sampled_from(["", "", "  ", "    ", "\t"]), st.sampled_from(PIECES)))


@each_extension
@given(lines=PAGES)
def test_any_page_shows_each_real_block_once_and_none_of_our_workings(extensions, lines):
    text = "\n".join(["Start", "", *map("".join, lines)])
    converted = Converted(text, [*extensions, "admonition"])
    assert converted.html.count("*ours*") == len(converted.real)
    assert converted.html.isascii()
    assert "\x02diskpack" not in converted.html
