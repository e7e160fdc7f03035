"""A site of many disks: their cards, the navigation, and addresses that last."""

import logging

import pytest

import iskra
from tests.support.sites import GUESS, NEW, RECOVERED, broken_links, words

DISKS = "<!-- diskpack: disks -->\n"
BAM = ["BAM10", "S2*", "BAM2", "ИГРА", "BAM"]


def image(*names):
    disk = iskra.Disk.blank()
    for name in names:
        disk.save(name, iskra.parse_source(f'10 PRINT "I AM {name}"\n120 REM').program)
    return bytes(disk)


def address(site, name, disk="old"):
    return f"disks/{disk}/sector-{site.disk(f'disks/{disk}/{disk}.dsk').find(name).first:03}"


def menu(site, path):
    """The links of Material's "Disks" section."""
    sections = site.page(path).select(".md-nav--primary > ul > li")
    (disks,) = [each for each in sections if each.label and words(each.label) == "Disks"]
    return [words(link) for link in disks.select("a") if not link["href"].startswith("#")]


def test_a_card_for_each_disk(site):
    site.recovered("side10", image(*BAM), title="<b>Ten</b>", withhold=["ИГРА"])
    site.recovered("side2", bytes(iskra.Disk.blank()), provenance=RECOVERED | {"year": "unknown"})
    site.game("```playthrough\n> 1\n> 7\n```")
    site.write("docs/index.md", f"# Home\n\n{DISKS}")
    demo, blank, ten = site.build().page("index.html").select(".diskpack-card")

    assert "НЕТ, НЕ 1" in words(demo)  # halfway through a playthrough on a page that is read later
    assert f"not a find: written in 2026 by {NEW['by']}. 2 programs: GUESS, HELLO" in words(demo)
    assert words(blank) == (
        "No program to run The side2 pack Recovered by A. Finder. Source: A school attic"
    )
    assert words(ten) == (
        "I AM BAM10 <b>Ten</b> Recovered by A. Finder, 2011. Source: A school attic "
        "4 programs: BAM, BAM2, BAM10, S2* 1 file withheld"
    )
    assert ten["href"] == "disks/side10/"
    assert len(site.page("disks/index.html").select(".diskpack-card")) == 3
    assert "A school attic" not in site.search_text()
    assert broken_links(site.output) == []


@pytest.mark.parametrize("path", ["disks.md", "disks/index.md", "disks/README.md"])
def test_the_page_of_all_disks_gives_way(site, path):
    site.recovered("old", image("A"))
    site.write(f"docs/{path}", "# Mine")
    assert site.build().page("disks/index.html").h1.text == "Mine"


@pytest.mark.parametrize("theme", ["material"])
def test_a_menu_has_its_own_disks_programs_by_name(site):
    site.recovered("old", image(*BAM), title="<Old>")
    site.game(path="second.md", disk="old", program="BAM2", title="The second")
    site.game(path="disks/old/mine.md", disk="old", program="BAM10")
    site.write("docs/disks/old/about.md", "# About")
    site.build()

    own = ["<Old>", "BAM", "BAM2: The second", "BAM10", "S2*", "ИГРА", "About"]
    for path in ("disks/old", address(site, "S2*"), "second"):
        assert menu(site, f"{path}/index.html") == ["All disks", "The demo pack", *own]
    assert menu(site, "index.html") == ["All disks", "The demo pack", "<Old>"]
    following = site.page(f"{address(site, 'BAM')}/index.html").select_one("link[rel=next]")
    assert following["href"] == "../mine/"
    cards = site.page("disks/old/index.html").select(".diskpack-card strong")
    assert [each.text for each in cards] == ["BAM", "The second", "BAM10", "S2*", "ИГРА"]
    assert broken_links(site.output) == []


@pytest.mark.parametrize("theme", ["material"])
def test_a_menu_does_not_grow_with_the_archive(site):
    for number in range(12):
        site.pack(f"side{number}", {"A": "10 END"})
    site.build()
    assert menu(site, "disks/side7/a/index.html") == ["All disks", "The side7 pack", "A"]
    assert menu(site, "index.html") == ["All disks"]


@pytest.mark.parametrize(("folders", "end"), [(True, "/"), (False, ".html")])
def test_a_written_page_keeps_the_generated_address(site, folders, end):
    site.configure(use_directory_urls=folders, validation={"anchors": "warn"})
    site.write("docs/index.md", "[a](disks/demo/guess.md#L10-L30) [b](disks/demo/index.md)")
    site.write("docs/whole.md", "---\ndisk: demo\n---\n")
    links = site.build().page("index.html").select("article > p a")
    assert [each["href"] for each in links] == [f"guess{end}#L10-L30", f"whole{end}"]
    moved = site.page(f"disks/demo/guess{'/index' * folders}.html")
    assert moved.select_one("script")["data-to"] == f"../../{'../' * folders}guess{end}"
    assert site.page("disks/demo/index.html").select_one("a")["href"] == f"../../whole{end}"
    assert "moved" not in site.search_text()

    site.write("docs/index.md", "[a](disks/demo/guess.md#L11)")
    assert "anchor '#L11'" in site.build(strict=False).logged(logging.WARNING)


def test_a_nav_may_name_a_generated_page_that_was_written_since(site):
    site.configure(nav=["index.md", "disks/demo/guess.md"])
    link = site.build().page("index.html").select("nav a")[1]
    assert (link.text, link["href"]) == ("GUESS", "guess/")


def test_a_page_at_a_redirects_address_stays(site):
    site.write("docs/disks/demo/guess.md", "# Mine")
    assert site.build().page("disks/demo/guess/index.html").h1.text == "Mine"


def test_a_download_is_named_after_its_program(site):
    site.recovered("old", image("S2*"))
    site.pack("demo", {"GUESS": GUESS, "ИГРА": "10 END"})
    site.build()
    for path, names in {
        address(site, "S2*"): ["S2*.bas"],
        "guess": ["guess.dsk", "guess.bas"],
        f"disks/demo/x-{'ИГРА'.encode().hex()}": ["ИГРА.dsk", "ИГРА.bas"],
    }.items():
        links = site.page(f"{path}/index.html").select("a[download]")
        assert [each["download"] for each in links if each["download"]] == names
        assert links[-1].text == f"The source, {names[-1]}"
