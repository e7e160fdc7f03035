"""Changing a program, and keeping the changes."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAB, build, iskra, published
from tests.browser.shelving import on_shelf, shared_source, versions, wait_until_stored

MINE = '10 PRINT "MY";"OWN"\n20 INPUT "NOW",A\n'


def wait_until_saved(reader):
    wait_until_stored(reader, versions)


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
    expect(faults).to_contain_text(["Line 20, column 10", "Line 40"])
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
    on_shelf(reader, "Edited DICE", "insert").click()
    expect(reader.label).to_contain_text("not the published")
    reader.run().sees("MYOWN")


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


def test_edit_and_share_follow_the_program_that_the_menu_loaded(lab):
    source = (LAB / "disks/lab/dice.bas").read_text("utf-8")
    reader = lab("").run()
    reader.answer("1")
    reader.sees("КОСТИ")
    assert shared_source(reader) == source
    reader.click("editor")
    expect(reader.part("[data-editor]")).to_have_value(source)
    reader.edit(MINE)
    reader.sees("MYOWN")
    disk = reader.download("download")
    assert iskra("list", disk, "DICE") == MINE
    assert "МЕНЮ" in iskra("list", disk, "MENU")


# Playwright's own `fill` lays a long text out line by line.
PUT_TEXT = "(field, text) => { field.value = text; field.dispatchEvent(new Event('input')); }"
TOO_LONG = "\n".join(f"{number} REM{'X' * 240}" for number in range(1100))


@pytest.mark.parametrize(
    ("source", "place", "words"),
    [
        (TOO_LONG, "[data-faults]", "the disk is full"),
        ("10 END\nPRINT 1", "[data-faults]", "The line that begins “PRINT 1”"),
        ("\n10 INPUT A\n20 GOTO 99", "[data-notice]", "Line 20, column 9: there is no line 99"),
    ],
    ids=["disk full", "no number", "missing line"],
)
def test_a_message_is_in_view_and_goes_with_its_cause(lab, source, place, words):
    reader = lab("dice/")
    reader.click("editor")
    expect(reader.part("[data-editor]")).to_be_enabled()
    reader.part("[data-editor]").evaluate(PUT_TEXT, source)
    reader.click("run-edit")
    expect(reader.part(place)).to_contain_text(words)
    expect(reader.part(place)).to_be_in_viewport(ratio=1)
    reader.part("[data-editor]").fill(MINE)
    expect(reader.part("[data-faults]")).to_be_empty()
    expect(reader.notice).to_be_hidden()
