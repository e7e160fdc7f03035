"""Our blocks beside the Markdown extensions and plugins that sites often have."""

import logging
import subprocess
from xml.etree import ElementTree

import pytest

from tests.support.sites import broken_links

WIN = "```playthrough seed=1\n> 7\nВЕРНО\n```\n"
FALSE_CLAIM = "```playthrough seed=1\n> 1\nNEVER PRINTED\n```\n"
BLOCKS = ["iskra-machine", *(f".diskpack-{name}" for name in ("playthrough", "sectors", "source"))]
FULL_PROVENANCE = ".diskpack-provenance[data-kind]"


def lacking(page):
    return [block for block in (*BLOCKS, FULL_PROVENANCE) if not page.select(block)]


def test_striphtml_takes_no_block(site):
    site.configure(markdown_extensions=[{"pymdownx.striphtml": {"strip_attributes": ["class"]}}])
    site.game(f"<!-- diskpack: provenance -->\n\n<!-- An aside. -->\n\n{WIN}")
    assert lacking(site.build().page()) == []
    assert "An aside" not in str(site.page())
    assert site.search_text().count("УГАДАЙТЕ") == 1  # its line, and not the transcript


@pytest.mark.parametrize("fences", [[], ["pymdownx.superfences"]])
def test_an_included_playthrough_is_played(site, fences):
    snippets = {"pymdownx.snippets": {"base_path": [str(site.root)]}}
    site.configure(markdown_extensions=[snippets, *fences])
    site.game('--8<-- "parts/play.md"\n')
    site.write("parts/play.md", f"Watch.\n\n{WIN}")
    assert lacking(site.build().page()) == []

    site.write("parts/play.md", f"Watch.\n\n{FALSE_CLAIM}")
    assert site.failure().startswith(
        'docs/guess.md includes parts/play.md:5:1: playthrough: expected "NEVER PRINTED"'
    )


def test_a_playthrough_that_a_hook_writes_is_played(site):
    hook = f"def on_page_markdown(markdown, **_):\n  return markdown.replace('@', {FALSE_CLAIM!r})"
    site.write("hook.py", hook)
    site.configure(hooks=["hook.py"])
    site.game("@")
    assert site.failure().startswith("docs/guess.md, as other plugins left it:")


def test_a_swallowed_playthrough_is_a_warning(site):
    site.game(f"```text\nA\n````\n\n{FALSE_CLAIM}\n```text\nB\n```")
    warning = site.build(strict=False).logged(logging.WARNING)
    assert "docs/guess.md:9:1: this playthrough is never played" in warning


@pytest.mark.parametrize("plugins", [["blog", "diskpack"], ["diskpack", "blog"]])
def test_a_blogs_index_has_the_fences_of_its_posts(site, plugins):
    site.configure(theme="material", plugins=plugins)
    listing = '```iskra\n10 PRINT "NEWS"\n```\n'
    site.write("docs/blog/posts/news.md", f"---\ndate: 2026-01-02\n---\n# News\n\n{listing}")
    notes = f"<!-- diskpack: source -->\n{WIN}\n<!-- more -->\n\nThe rest."
    site.write(
        "docs/blog/posts/game.md",
        f"---\ndate: 2026-01-03\ndisk: demo\nprogram: GUESS\n---\n{notes}",
    )
    draft = "---\ndate: 2026-01-04\ndraft: true\ndisk: demo\nprogram: HELLO\n---\n"
    site.write("docs/blog/posts/draft.md", draft)
    index = site.build().page("blog/index.html")

    assert index.select_one("pre.diskpack-listing").text == '10 PRINT "NEWS"'
    assert "ВЕРНО" in index.select_one(".diskpack-playthrough").text
    assert [each.text for each in index.select(".md-post h2")] == ["GUESS", "News"]
    assert not index.select("iskra-machine, .diskpack-source")
    assert index.select(".diskpack-provenance-short")
    assert lacking(site.page("blog/2026/01/03/game/index.html")) == []
    assert broken_links(site.output) == []


def test_a_dirty_build_follows_the_disk_in_a_post(site):
    site.configure(theme="material", plugins=["blog", "diskpack"])
    site.write("docs/blog/posts/a.md", "---\ndate: 2026-01-03\ndisk: demo\nprogram: GUESS\n---\n")
    site.build().write("disks/demo/guess.bas", '10 PRINT "CHANGED"\n')
    assert (
        "CHANGED" in site.build(strict=False, dirty=True).page("blog/2026/01/03/a/index.html").text
    )


def test_the_print_page_has_every_block(site):
    site.configure(theme="material", plugins=["search", "diskpack", "print-site"])
    site.game(WIN)
    page = site.build().page("print_page/index.html")
    assert lacking(page) == []
    assert [card.strong.text for card in page.select(".diskpack-card")] == ["GUESS", "HELLO"]
    assert len(page.select(FULL_PROVENANCE)) == 3


@pytest.mark.parametrize("dirty", [False, True])
def test_a_feed_has_the_generated_pages(site, monkeypatch, dirty):
    monkeypatch.chdir(site.root)
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for command in (
        ["init", "-q"],
        ["add", "."],
        ["commit", "-qm", "A", "--date=2020-02-03T12:00Z"],
    ):
        subprocess.run([*git, *command], check=True)
    site.configure(
        site_url="https://example.org/",
        site_description="A club",
        plugins=[{"rss": {"cache_dir": str(site.root / "cache")}}, "diskpack"],
    )
    site.write("docs/index.md", "# Home\n\nOne.\n\nTwo.\n\n<!-- more -->\n\nThree.")
    site.build(strict=not dirty, dirty=dirty)
    items = list(ElementTree.parse(site.output / "feed_rss_created.xml").iter("item"))
    assert any("Two." in each.findtext("description") for each in items)
    hello = next(each for each in items if each.findtext("title") == "HELLO")
    assert hello.findtext("description").startswith("HELLO, a BASIC 02 program")
    assert "03 Feb 2020" in hello.findtext("pubDate")


def test_a_folders_meta_file_gives_front_matter(site):
    site.configure(theme="material", plugins=["meta", "diskpack"])
    site.write(
        "docs/games/.meta.yml", "disk: demo\nsubtitle: Games\ncredit: Folk\nfacts: {players: 1}\n"
    )
    site.write("docs/games/old/.meta.yml", "credit: Older folk\n")
    site.write("docs/games/old/hello.md", "---\nprogram: HELLO\nfacts: {sound: no}\n---\n")
    site.write("docs/games/index.md", "No front matter.")
    site.write("docs/games2/index.md", "# Not in that folder")
    page = site.build().page("games/old/hello/index.html")

    assert page.select_one("#L10").text == '10 PRINT "HELLO"\n'
    assert page.select_one(".diskpack-credit").text == "Older folk"
    assert page.select_one(".diskpack-facts").text.split()[-4:] == ["players", "1", "sound", "no"]
    assert site.page("games/index.html").select(".diskpack-card")
    assert not site.page("games2/index.html").select("iskra-machine")
    assert site.page("disks/demo/hello/index.html").select("script[data-to]")

    site.write("docs/games/.meta.yml", "\ndisk: dmeo\n")
    assert site.failure().startswith("docs/games/.meta.yml:2:7: there is no disk 'dmeo'.")


def test_a_meta_file_means_nothing_without_the_plugin(site):
    site.write("docs/.meta.yml", "disk: demo\n")
    assert not site.build().page("index.html").select("iskra-machine")


def test_a_page_that_loses_its_provenance_fails_the_build(site):
    hook = "def on_post_page(html, **_):\n  return html.replace('diskpack-provenance', 'gone')"
    site.write("hook.py", hook)
    site.configure(hooks=["hook.py"])
    assert "docs/guess.md: the finished page lacks the provenance of" in site.failure()


def test_a_template_that_shows_no_content(site):
    site.write("overrides/poster.html", "<html><body>A poster</body></html>")
    site.configure(theme={"name": "mkdocs", "custom_dir": "overrides"})
    site.write("docs/index.md", "---\ntemplate: poster.html\n---\n")
    assert site.build().page("index.html").select("body > .diskpack-provenance-short")

    site.game(template="poster.html")
    assert "docs/guess.md: the finished page lacks the provenance of" in site.failure()
