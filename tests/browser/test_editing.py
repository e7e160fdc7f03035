"""Changing a program, and keeping the changes."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAB, build, iskra, published

MINE = '10 PRINT "MY";"OWN"\n20 INPUT "NOW",A\n'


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


def test_a_game_of_a_program_that_was_published_anew_says_so(visit, tmp_path):
    project = shutil.copytree(LAB, tmp_path / "project")
    (tmp_path / "served").mkdir()
    with published(project, tmp_path / "served") as site:
        reader = visit(site).load("dice/").run()
        reader.answer("6")
        expect(reader.part("[data-action=undo]")).to_be_enabled()
        reader.follow("about/")
        source = project / "disks/lab/dice.bas"
        source.write_text('5 PRINT "SECOND EDITION"\n' + source.read_text("utf-8"), "utf-8")
        build(project, site.folder, SITE_URL=site.url)
        reader.load("dice/").sees("SECOND EDITION")
        expect(reader.part("[data-game]")).to_contain_text("DICE has changed since your last game")
        expect(reader.part("[data-action=run]")).not_to_contain_text(
            "Continue", use_inner_text=True
        )
        reader.click("old-game")
        reader.sees("ВЫПАЛО")
        expect(reader.label).to_contain_text("different version of DICE")


# Playwright's own `fill` lays a long text out line by line.
PUT_TEXT = "(field, text) => { field.value = text; field.dispatchEvent(new Event('input')); }"
TOO_LONG = "\n".join(f"{number} REM{'X' * 240}" for number in range(1100))


@pytest.mark.parametrize(
    ("source", "place", "words"),
    [
        (TOO_LONG, "[data-faults]", "the disk is full"),
        ("\n10 INPUT A\n20 GOTO 99", "[data-notice]", "Line 20, column 9: there is no line 99"),
    ],
    ids=["disk full", "missing line"],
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
