"""Disks on which release 0.1 stored its wrong numbers.

The sample is what that release's lab (commit a872777) left in `localStorage`, after one program had
saved three numbers: on the reader's own copy as DICE, and as a source opened on ECHO's page.
Never make it again with a later release.
"""

import base64
import json
import zlib

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAB, iskra
from tests.browser.shelving import FAIL_STORAGE, on_shelf, reload, stored, versions

SAMPLE = json.loads((LAB.parent / "samples/numbers-0.1.json").read_text("utf-8"))
OWN = "diskpack:/some/where/:lab:own"
STORE = "records => Object.assign(localStorage, records)"
KEPT = "KEPT 4093 -13.5  11  9.00000000E+99  1000000000000"


OLD_IMAGE = zlib.decompress(
    base64.urlsafe_b64decode(json.loads(SAMPLE[OWN])["image"] + "=="), wbits=-15
)


def old_record(reader):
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
    with reader.page.expect_download() as download:
        on_shelf(reader, "Kept by an earlier player", "download").click()
    assert download.value.path().read_bytes() == OLD_IMAGE
    assert lab("about/").follow("dice/").download("download").read_bytes() == first.read_bytes()


def test_a_failure_leaves_the_old_bytes_and_the_next_try_succeeds(newcomer):
    newcomer.load("about/").page.evaluate(STORE, SAMPLE)
    newcomer.page.route("**/lab.dsk", lambda route: route.abort())
    reader = newcomer.load("dice/")
    reader.click("run")
    expect(reader.part("[data-failure-text]")).to_contain_text("kept as it was")
    assert reader.download("download").read_bytes() == OLD_IMAGE
    reader.page.unroute("**/lab.dsk")
    assert loaded(reader) == KEPT


def test_a_record_that_outlives_its_move_is_not_moved_twice(lab, warm_tab):
    for page in ("dice/", "loops/"):
        warm_tab.page.evaluate(STORE, SAMPLE)
        reader = lab(page)
        expect(reader.label).to_contain_text("Your changed copy")
        assert (old_record(reader), len(versions(stored(reader)))) == (None, 2)


def test_a_record_stays_until_it_is_safely_moved(newcomer):
    newcomer.load("about/").page.evaluate(STORE, SAMPLE)
    newcomer.page.add_init_script(FAIL_STORAGE)
    newcomer.page.evaluate("sessionStorage.failure = 'QuotaExceededError'")
    reader = newcomer.load("dice/")
    assert loaded(reader) == KEPT
    assert old_record(reader) == SAMPLE[OWN]
    reader.page.evaluate("delete sessionStorage.failure")
    expect(reload(reader).label).to_contain_text("Your changed copy")
    assert old_record(reader) is None


@pytest.mark.parametrize("record", [json.dumps({"version": 3}), "{cut sh"])
def test_a_record_that_cannot_be_read_is_reported_and_left_alone(lab, warm_tab, record):
    warm_tab.page.evaluate(STORE, {OWN: record})
    reader = lab("dice/")
    expect(reader.notice).to_contain_text("cannot read")
    reader.run().sees("КОСТИ")
    assert old_record(reader) == record
