"""Disks on which release 0.1 stored its wrong numbers.

The sample is what that release's lab (commit a872777) left in `localStorage`, after one program had
saved three numbers: on the reader's own copy as DICE, and as a source opened on ECHO's page.
Never make it again with a later release.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAB, iskra

SAMPLE = json.loads((LAB.parent / "samples/numbers-0.1.json").read_text("utf-8"))
OWN = "diskpack:/some/where/:lab:own"
STORE = "records => Object.assign(localStorage, records)"
KEPT = "KEPT 4093 -13.5  11  9.00000000E+99  1000000000000"


def stored(reader):
    return reader.page.evaluate("key => localStorage.getItem(key)", OWN)


def loaded(reader):
    reader.run().answer("2")
    return reader.rows()[1]


@pytest.mark.parametrize("page", ["dice/", "echo/"], ids=["own", "opened"])
def test_the_numbers_are_true_on_this_visit_and_the_next(lab, warm_tab, page):
    warm_tab.page.evaluate(STORE, SAMPLE)
    assert loaded(lab(page)) == KEPT
    assert loaded(lab("about/").follow(page)) == KEPT


def test_a_download_migrates_it_once_and_for_all(lab, warm_tab):
    warm_tab.page.evaluate(STORE, SAMPLE)
    reader = lab("dice/")
    first = reader.download("download")
    assert "9E99" in iskra("list", first, "DICE")
    reader.page.wait_for_function("key => JSON.parse(localStorage[key]).version === 2", arg=OWN)
    assert json.loads(stored(reader))["former"] == json.loads(SAMPLE[OWN])["image"]
    assert lab("about/").follow("dice/").download("download").read_bytes() == first.read_bytes()


def test_a_failure_leaves_the_old_bytes_and_the_next_try_succeeds(newcomer):
    newcomer.load("about/").page.evaluate(STORE, SAMPLE)
    newcomer.page.route("**/lab.dsk", lambda route: route.abort())
    reader = newcomer.load("dice/")
    reader.click("run")
    expect(reader.part("[data-failure-text]")).to_contain_text("kept as it was")
    assert reader.download("download").stat().st_size == 256_256
    assert stored(reader) == SAMPLE[OWN]
    reader.page.unroute("**/lab.dsk")
    assert loaded(reader) == KEPT
