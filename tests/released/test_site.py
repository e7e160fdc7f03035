"""A site written for release 0.1 builds in every later one.

`site-0.1` uses every key of that release's `pack.yml` and front matter, each marker, and each kind
of line in a gloss or a playthrough. That release (commit a872777) built it under `--strict`:
`found.dsk` is the image that it made of the club's pack, and `addresses.txt` lists what it
published for the packs, and the runtime's licence.
Never change the sample to suit a later release.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.sites import Site, broken_links, words

SAMPLE = Path(__file__).with_name("site-0.1")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("released") / "site")
    shutil.rmtree(site.root)
    shutil.copytree(SAMPLE, site.root)
    return site.build()


@pytest.mark.parametrize("disk", ["club", "attic"])
def test_the_images_are_the_released_bytes(site, disk):
    released = (SAMPLE / "shelf/attic/found.dsk").read_bytes()
    assert (site.output / f"disks/{disk}/{disk}.dsk").read_bytes() == released


def test_every_address_is_still_there(site):
    addresses = (SAMPLE / "addresses.txt").read_text("utf-8").split()
    assert [each for each in addresses if not (site.output / each).is_file()] == []
    assert broken_links(site.output) == []


@pytest.mark.parametrize("disk", ["club", "attic"])
def test_the_gloss_is_whole(site, disk):
    assert json.loads((site.output / f"disks/{disk}/gloss.json").read_bytes()) == {
        "ЗЕРНО": {
            "СКОЛЬКО ПОСЕЯТЬ": "How much to sow",
            "КРЫСЫ СЪЕЛИ": "Rats ate",
            "БУШЕЛЕЙ": "bushels",
            "ПОСЕЯНО ### АКРОВ": "Sown: ### acres",
            "НЕТ": "NO",
        }
    }


@pytest.mark.parametrize(
    ("path", "program", "texts"),
    [
        (
            "index.html",
            "ЗЕРНО",
            [
                *("The club: its games", "What this disk is not", "in 2026 by a model"),
                *("https://example.org/club", "Written as a sample.", "Licence: MIT"),
            ],
        ),
        (
            "disks/attic/index.html",
            "HELLO",
            [
                *("The attic", "Where this disk comes from", "built from the club's pack"),
                *("It only stands in for a find.", "Licence: MIT"),
            ],
        ),
        (
            "grain/index.html",
            "ЗЕРНО",
            [
                *("Grain", "Зерно", "A model, 2026", "Sow, and feed the rats.", "acres 999"),
                *("One year", "Rats ate 114 bushels", "Sown: 200 acres"),
            ],
        ),
    ],
    ids=["new pack", "recovered pack", "program"],
)
def test_each_key_reaches_its_page(site, path, program, texts):
    article = site.page(path).select_one("article")
    assert article.select_one("iskra-machine")["data-program"] == program
    assert [text for text in texts if text not in words(article)] == []


def test_the_player_has_the_pages_speed_and_keys(site):
    player = site.page("grain/index.html").select_one("iskra-machine")
    assert player["data-speed"] == "300"
    assert "Refuse" in words(player.select_one('[data-special="0"]'))
