"""What a reader made with release 0.1 opens in every later one.

The sample came from that release's build of the lab (commit a872777), in Chromium. It has a share
link, and all that the player left in `localStorage` with the site at each of three paths.
Never make it again with a later release.
"""

import json
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from bench.browser import serving
from tests.browser.driver import LAB, Site
from tests.browser.shelving import open_shelf, reachable

SAMPLE = json.loads((LAB.parent / "samples/release-0.1.json").read_text("utf-8"))
STORE = "records => Object.assign(localStorage, records)"


@pytest.fixture(params=SAMPLE["storage"])
def site_path(request):
    return request.param


@pytest.fixture
def reader_at_path(visit, lab_site, site_path, tmp_path):
    folder = tmp_path / f"host{unquote(site_path)}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.symlink_to(lab_site.folder)
    with serving(tmp_path / "host") as origin:
        yield visit(Site(origin + site_path[1:], folder))


@pytest.fixture
def returning(lab, warm_tab):
    """Goes to a page as the reader who left the sample."""
    warm_tab.page.evaluate(STORE, SAMPLE["storage"]["/some/where/"])
    return lab


def test_a_stored_disk_is_found_from_pages_of_any_depth(reader_at_path, site_path):
    reader = reader_at_path.load("about/")
    reader.page.evaluate(STORE, SAMPLE["storage"][site_path])
    for page in ("", "dice/", "disks/lab/menu/"):
        expect(reader.load(page).label).to_contain_text("Your changed copy")


def test_the_readers_own_copy_opens_whole(returning):
    returning("dice/").run().sees("МОЯ ВЕРСИЯ?")

    reader = returning("devices/").run()
    reader.answer("4")
    reader.sees("LOADED 1234")

    returning("loops/").click("editor")
    expect(reader.part("[data-editor]")).to_have_value("10 HALF DONE")


def test_an_opened_file_is_still_open(returning):
    reader = returning("echo/")
    expect(reader.label).to_contain_text("found.bas, opened by you")
    reader.run().sees("ИЗ ФАЙЛА?")


def test_an_edit_of_a_shared_program_is_kept(returning):
    returning(f"dice/{SAMPLE['link']}").run().sees("ПО ССЫЛКЕ?")


def test_the_switches_are_as_they_were_left(returning):
    reader = returning("dice/")
    expect(reader.part("[data-action=mute]")).to_have_attribute("aria-pressed", "true")
    expect(reader.part("[data-action=subtitles]")).to_have_attribute("aria-pressed", "false")


def test_a_link_gives_its_program_and_the_same_chance(lab):
    assert lab(f"dice/{SAMPLE['link']}").run().rows() == ["ШАНС 574554", "ЕЩЕ ¤?"]


def test_all_of_it_is_on_the_shelf_and_only_texts_that_never_ran_stay_drafts(returning):
    reader = returning("dice/").run()
    open_shelf(reader)
    expect(reader.part("[data-item]")).to_have_count(3)
    expect(reader.part("[data-item^=own] [data-row-of=draft] b")).to_have_text(
        ["Edit of LOOPS, not run"]
    )
    found = reachable(reader)
    assert all(text in found for text in ("МОЯ ВЕРСИЯ", "HALF DONE", "ИЗ ФАЙЛА", "ПО ССЫЛКЕ"))


def test_a_copy_of_an_earlier_edition_opens(lab, warm_tab):
    record = (LAB.parent / "samples/stored-1.json").read_text("utf-8")
    warm_tab.page.evaluate(STORE, {"diskpack:/some/where/:lab:own": record})
    lab("dice/").run().sees("KEPT")
