"""Changing a program, and keeping the changes."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAB, build, iskra, published

MINE = '10 PRINT "MY";"OWN"\n20 INPUT "NOW",A\n'
KEY = "diskpack:/some/where/:lab:own"
# Stored by release 0.1, with DICE changed to print KEPT. It must open in every later one.
STORED_SAMPLE = LAB.parent / "samples/stored-1.json"
FAIL_STORAGE = """
Storage.prototype.setItem = function (key) {
  if (key.startsWith("diskpack")) throw new DOMException("", "%s");
}"""


def wait_until_saved(reader):
    saved = "key => JSON.parse(localStorage.getItem(key))?.image"
    reader.page.wait_for_function(saved, arg=KEY)


def test_the_editor_holds_the_published_source_and_runs_a_change(lab):
    reader = lab("dice/")
    reader.click("editor")
    expect(reader.part("[data-editor]")).to_have_value(
        (LAB / "disks/lab/dice.bas").read_text("utf-8")
    )
    expect(reader.label).to_be_hidden()
    reader.edit(MINE)
    reader.wait("input")
    assert reader.rows() == ["MYOWN", "NOW?"]
    expect(reader.label).to_contain_text("not the published")

    disk = reader.download("download")
    assert iskra("list", disk, "DICE") == MINE
    assert "SPECIAL ONE" in iskra("list", disk, "ECHO")


def test_faults_are_marked_at_their_rows_in_the_assemblers_words(lab):
    reader = lab("dice/")
    reader.edit('10 PRINT "FINE"\n\n20 PRINT "OPEN\n30 END\n40 IF A THEN PRINT\n')
    faults = reader.part("[data-faults] button")
    expect(faults).to_contain_text(["Line 20 (row 3), column 10", "Line 40 (row 5)"])
    expect(faults.first).to_contain_text("quote")
    editor, marks = reader.part("[data-editor]"), reader.part("[data-marks] mark")
    row_height = marks.first.bounding_box()["height"]
    tops = [mark.bounding_box()["y"] - editor.bounding_box()["y"] for mark in marks.all()]
    assert [top // row_height + 1 for top in tops] == [3, 5]
    assert editor.evaluate("field => field.value.slice(field.selectionStart)").startswith('"OPEN')
    reader.wait("idle")

    reader.edit(MINE)
    reader.wait("input")
    expect(faults).to_have_count(0)
    expect(reader.notice).to_be_hidden()


def test_an_edit_survives_a_reload_and_there_is_a_way_back_and_forth(newcomer):
    reader = newcomer.load("dice/")
    reader.edit(MINE)
    wait_until_saved(reader)
    reader.page.reload()
    reader.settle()
    expect(reader.label).to_contain_text("not the published")
    assert "КОСТИ" not in reader.rows()
    reader.run().sees("MYOWN")
    reader.click("editor")
    expect(reader.part("[data-editor]")).to_have_value(MINE)

    reader.click("revert")
    expect(reader.label).to_be_hidden()
    reader.run().sees("КОСТИ")
    assert reader.page.evaluate("key => localStorage.getItem(key)", KEY) is None
    reader.click("unrevert")
    reader.run().sees("MYOWN")
    wait_until_saved(reader)


def test_an_edit_that_was_never_run_is_kept_too(lab):
    reader = lab("dice/")
    reader.click("editor")
    reader.part("[data-editor]").fill("10 HALF DONE")
    reader.follow("about/").follow("dice/")
    expect(reader.label).to_contain_text("has not been run")
    reader.click("editor")
    expect(reader.part("[data-editor]")).to_have_value("10 HALF DONE")


def test_what_a_program_saves_survives_a_reload(newcomer):
    reader = newcomer.load("devices/").run()
    reader.answer("3")
    wait_until_saved(reader)
    reader.page.reload()
    reader.settle()
    reader.run().answer("4")
    reader.sees("LOADED 1234")
    expect(reader.label).to_contain_text("not the published")


def test_what_another_tab_saves_is_taken_up_even_in_the_first_stored_format(lab):
    reader = lab("dice/").run()
    with reader.page.context.new_page() as other:
        other.goto(reader.site.url + "about/")
        other.evaluate("([k, v]) => localStorage.setItem(k, v)", [KEY, STORED_SAMPLE.read_text()])
    expect(reader.notice).to_contain_text("Another tab")
    reader.click("restart")
    reader.sees("KEPT")


def test_republishing_keeps_the_changes_and_says_so(visit, tmp_path):
    project = shutil.copytree(LAB, tmp_path / "project")
    (tmp_path / "served").mkdir()
    with published(project, tmp_path / "served") as site:
        reader = visit(site).load("dice/")
        reader.edit(MINE)
        wait_until_saved(reader)
        source = project / "disks/lab/dice.bas"
        source.write_text('5 PRINT "SECOND EDITION"\n' + source.read_text("utf-8"), "utf-8")
        build(project, site.folder, SITE_URL=site.url)
        reader.page.reload()
        reader.settle()
        expect(reader.label).to_contain_text("A new version has been published")
        reader.run().sees("MYOWN")
        reader.click("revert")
        reader.run().sees("SECOND EDITION")


@pytest.mark.parametrize(
    ("error", "words"), [("QuotaExceededError", "is full"), ("SecurityError", "refuses storage")]
)
def test_full_or_refused_storage_is_reported_and_play_goes_on(newcomer, error, words):
    newcomer.page.add_init_script(FAIL_STORAGE % error)
    reader = newcomer.load("devices/").run()
    reader.answer("3")
    expect(reader.notice).to_contain_text(words)
    reader.click("restart")
    reader.wait("input")
    reader.answer("4")
    reader.sees("LOADED 1234")


@pytest.mark.parametrize("record", [json.dumps({"version": 3}), "{cut sh"])
def test_a_record_that_cannot_be_read_is_reported_and_left_alone(lab, record):
    reader = lab("echo/")
    reader.page.evaluate("([key, record]) => localStorage.setItem(key, record)", [KEY, record])
    reader.follow("devices/").run().answer("3")
    expect(reader.notice).to_contain_text("cannot read")
    assert reader.page.evaluate("key => localStorage.getItem(key)", KEY) == record
