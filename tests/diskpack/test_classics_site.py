"""This project's own site, built as `make site` builds it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from tests.support.sites import broken_links, words

PROJECT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def output(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classics")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    environment = os.environ | {"SITE_URL": "https://example.org/iskra/"}
    subprocess.run(command, cwd=PROJECT, env=environment, check=True)
    return folder


@pytest.fixture(scope="module")
def pages(output):
    return {
        path.relative_to(output).as_posix(): BeautifulSoup(path.read_text("utf-8"), "html.parser")
        for path in output.rglob("*.html")
    }


def test_no_internal_link_is_broken(output):
    assert broken_links(output, "/iskra/") == []


def test_nothing_comes_from_another_origin(output, pages):
    loaded = "[src], link[href]:not([rel=canonical])"
    addresses = [
        tag.get("src") or tag["href"] for page in pages.values() for tag in page.select(loaded)
    ]
    for sheet in output.rglob("*.css"):
        addresses += re.findall(r"""(?:url\(|@import )["']?([^)"']+)""", sheet.read_text("utf-8"))
    assert [address for address in addresses if re.match("(https?:)?//", address)] == []
    assert not any(page.select("[data-md-component=source]") for page in pages.values())


def test_every_page_says_what_the_disk_is_not(pages):
    for name, page in pages.items():
        assert re.search(
            "not a find.* 2026 .*model", words(page.select_one(".diskpack-provenance"))
        ), name


def test_every_page_has_a_description_of_its_own(pages):
    previews = [
        page.select_one('meta[property="og:description"]')["content"]
        for name, page in pages.items()
        if name != "404.html" and not page.select("meta[content=noindex]")  # frames and redirects
    ]
    assert len(set(previews)) == len(previews)


def test_the_home_page_has_a_card_for_each_game(pages):
    cards = {card["href"] for card in pages["index.html"].select(".diskpack-card")}
    assert cards == {f"games/{page.stem}/" for page in PROJECT.glob("docs/games/*.md")}
