"""Markers, titles and the pack page."""

import pytest

from tests.support.sites import GUESS, words

EXAMPLE = "```playthrough\n> 1\nNEVER PRINTED\n```\n\n<!-- diskpack: nonsense -->"


def headings(page):
    return [heading.text for heading in page.select("article :is(h1, h2)")]


def indented(text):
    return "\n".join(f"    {line}" for line in text.split("\n"))


def test_front_matter_alone_gives_a_whole_page(site):
    assert headings(site.build().page()) == [
        *("GUESS", "What this disk is not", "The sector map", "The source")
    ]


def test_markers_move_blocks_and_a_written_title_stays(site):
    site.game("# Mine\n\n<!-- diskpack: source -->\n## Notes\n<!--diskpack:player-->\n## End\n")
    page = site.build().page()
    assert headings(page)[:5] == ["Mine", "The source", "Notes", "End", "What this disk is not"]
    assert page.select("#notes + iskra-machine + .diskpack-downloads + #end")
    assert page.title.text == "Mine - Club"


@pytest.mark.parametrize("before", ["<!-- A note\nto myself. -->\n\n", "  \n"])
def test_a_title_may_follow_what_does_not_show(site, before):
    site.write("docs/guess.md", f"---\ndisk: demo\n---\n{before}# Mine\n".encode())
    page = site.build().page()
    assert [heading.text for heading in page.select("h1")] == ["Mine"]
    assert page.title.text == "Mine - Club"


@pytest.mark.parametrize("extensions", [[], ["pymdownx.superfences"]])
@pytest.mark.parametrize(
    "opening",
    [
        'playthrough title="A win"',
        "playthrough title=“A win”",
        'playthrough {title="A win"}',
        '{ .playthrough title="A win" }',
    ],
)
def test_each_way_to_open_a_fence_is_played(site, extensions, opening):
    site.configure(markdown_extensions=extensions)
    site.game(f"```{opening}\n> 7\nВЕРНО\n```")
    assert site.build().page().select_one(".diskpack-playthrough strong").text == "A win"


@pytest.mark.parametrize("extensions", [[], ["pymdownx.superfences"]])
def test_examples_stay_examples(site, extensions):
    site.configure(markdown_extensions=extensions)
    site.game(
        f"Text.\n\n````markdown\n{EXAMPLE}\n````\n\n~~~\n{EXAMPLE}\n~~~\n\n{indented(EXAMPLE)}\n\n"
        "Inline `<!-- diskpack: nonsense -->`.\n\n<!--\n```playthrough\nNEVER PRINTED\n```\n-->\n"
    )
    page = site.build().page()
    assert not page.select(".diskpack-playthrough")
    assert sum("diskpack: nonsense" in code.text for code in page.select("code")) == 4


@pytest.mark.parametrize(("opener", "selector"), [("!!! note", ".admonition"), ("- Item", "li")])
def test_a_nested_playthrough_is_played(site, opener, selector):
    site.configure(markdown_extensions=["admonition"])
    site.game(f"{opener}\n\n" + indented("Text.\n\n```playthrough\n> 7\nВЕРНО\n```"))
    assert "ВЕРНО" in site.build().page().select_one(f"{selector} > .diskpack-playthrough").text


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        ("<!-- diskpack: sorce -->", "guess.md:5:1: unknown marker 'sorce'. Did you mean 'source'"),
        ("<!-- diskpack: source -->\n" * 2, "guess.md:6:1: the marker 'source' is already"),
    ],
)
def test_a_wrong_marker_is_explained(site, notes, message):
    site.game(notes)
    assert message in site.failure()


@pytest.mark.parametrize("notes", ["<!-- diskpack: source -->", "```playthrough\n> 1\n```"])
def test_a_block_needs_a_disk(site, notes):
    site.write("docs/index.md", notes)
    assert "docs/index.md:1:1:" in (failure := site.failure())
    assert "needs 'disk'" in failure


def test_the_pack_page(site):
    sources = {"MENU": '10 PRINT "CHOOSE"\n', "GUESS": GUESS, "HELLO": '10 PRINT "HI"\n'}
    site.pack("demo", sources, start="MENU")
    site.write("docs/index.md", "---\ndisk: demo\n---\n")
    site.game("```playthrough\n> 3\n> 7\n```", title="Guess", credit="Folk")
    page = site.build().page("index.html")

    assert page.h1.text == "The demo pack"
    assert "CHOOSE" in page.select_one("iskra-machine [data-screen]").text
    guess, hello = page.select(".diskpack-card")
    file = site.disk().find("GUESS")
    assert guess["href"] == "guess/"
    assert words(guess).endswith(
        f"НЕТ, НЕ 3 ЧИСЛО? Guess Folk {file.sectors} sectors, {file.first}–{file.last}"
    )
    assert words(hello).startswith("HI HELLO")
    links = [link["xlink:href"] for link in page.select(".diskpack-map a")]
    assert links == ["disks/demo/menu/", "guess/", "disks/demo/hello/"]
    assert not page.select(".diskpack-source")


@pytest.mark.parametrize("path", ["disks/demo/hello.md", "disks/demo.md", "disks/demo/README.md"])
def test_a_generated_page_never_replaces_a_written_one(site, path):
    site.write(f"docs/{path}", "# Mine")
    assert f"{path}: the disk 'demo' needs this address" in site.failure()
