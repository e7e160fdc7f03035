"""The plugin in other people's sites."""

import os
import shutil

import pytest
import yaml

from tests.support.sites import GUESS, GUESS_GLOSS, NEW, broken_links

THEMES = ["material", "mkdocs", "readthedocs"]
MARKUP = "<I ID='X'>*A* &LT;"


@pytest.mark.parametrize("directory_urls", [True, False])
@pytest.mark.parametrize("theme", THEMES)
def test_themes_addresses_and_folders(site, theme, directory_urls):
    site.configure(
        theme=theme, use_directory_urls=directory_urls, site_url="https://example.org/a/b/"
    )
    site.pack("мой диск #1", {"ИГРА/1*": GUESS}, {"ИГРА/1*": GUESS_GLOSS})
    notes = "```playthrough\n> 7\nВЕРНО\n```"
    site.game(notes, "old games/игры/моя игра.md", disk="мой диск #1", program="ИГРА/1*")
    site.build()

    page = site.page(f"old games/игры/моя игра{'/index' if directory_urls else ''}.html")
    for block in ("playthrough", "provenance", "sectors", "source"):
        assert len(page.select(f".diskpack-{block}")) == 1
    assert page.select_one('script[type="module"]')["src"].endswith("player/index.js")
    assert all(
        site.page(path).select(".diskpack-provenance") for path in site.output.rglob("*.html")
    )
    assert broken_links(site.output, "/a/b/") == []
    assert not any(bulk in site.search_text() for bulk in ("GOTO", "ЧИСЛО? 7", "A. Writer"))


@pytest.mark.parametrize("theme", THEMES)
def test_markup_stays_text(site, theme):
    text = f'"{MARKUP}' + " {{ 7 }} {% raw %}"
    site.configure(theme=theme)
    site.pack(
        "demo",
        {"GUESS": f'10 PRINT "Я{MARKUP}":LINPUT A$:REM {MARKUP}\n', "<I ID=X>": "10 END\n"},
        {"GUESS": yaml.safe_dump({f"Я{MARKUP}": text})},
        title=text,
        license=text,
        provenance=NEW | {"by": text, "source": text},
    )
    site.pack("<i id=X>{{ 7 }}", {"A": GUESS}, title=text)
    texts = dict.fromkeys(("title", "native_title", "credit", "description"), text)
    site.game(
        f'```playthrough title="{MARKUP}"\n> {text}\n```',
        facts={text: text},
        keys={1: text},
        **texts,
    )
    site.build()

    for path in site.output.rglob("*.html"):
        assert not site.page(path).select("#X"), path
    page = site.page()
    assert page.h1.text == text
    assert page.select_one('meta[property="og:title"]')["content"] == text
    assert page.select_one("#L10 [data-english]")["data-english"] == text
    assert MARKUP in page.select_one(".diskpack-transcript samp").text
    assert MARKUP in page.select_one("[data-screen]").text


def test_a_config_in_another_folder_with_windows_separators(site, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    settings = {"docs_dir": "../docs", "plugins": [{"diskpack": {"disks_dir": "..\\disks"}}]}
    site.write("config/site.yml", yaml.safe_dump({"site_name": "Club"} | settings))
    assert site.build(config="config/site.yml").page().select(".diskpack-source")


def test_disks_inside_the_docs_folder(site):
    shutil.move(site.root / "disks", site.root / "docs/disks")
    site.configure(plugins=[{"diskpack": {"disks_dir": "docs/disks"}}], exclude_docs="disks/")
    assert broken_links(site.build().output) == []


def test_generated_pages_keep_out_of_a_written_nav(site):
    site.configure(
        theme="material", nav=["index.md", "guess.md"], validation={"omitted_files": "warn"}
    )
    assert "HELLO" not in site.build().page().select_one(".md-nav--primary").text
    assert site.page("disks/demo/hello/index.html").h1.text == "HELLO"


@pytest.mark.parametrize("theme", ["material"])
def test_a_dirty_build_follows_the_disk(site):
    site.build()
    site.write("disks/demo/guess.bas", '10 PRINT "CHANGED"\n')
    home = site.output / "index.html"
    built = home.stat().st_mtime_ns
    assert "CHANGED" in site.build(strict=False, dirty=True).page().select_one("#L10").text
    assert home.stat().st_mtime_ns == built

    site.pack("demo", {"GUESS": GUESS}, title="Renamed")
    os.utime(site.root / "disks/demo/pack.yml", ns=(built + 1, built + 1))
    assert "Renamed" in site.build(strict=False, dirty=True).page("index.html").article.text


def test_a_missing_pyodide_is_explained(site, monkeypatch, tmp_path):
    monkeypatch.setenv("DISKPACK_CACHE_DIR", str(tmp_path / "cache"))
    site.configure(plugins=[{"diskpack": {"pyodide_dir": "vendor"}}])
    assert str(site.root / "vendor") in site.failure()
