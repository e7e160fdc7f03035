"""Live examples. Their rules are tested in tests/player/examples.test.js."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import AXE, SERIOUS_FINDINGS
from tests.browser.test_failures import missing
from tests.browser.test_listing import PHONE
from tests.browser.test_resting import wakings_in_half_a_second

REFUSE_STORAGE = """() => void Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("", "SecurityError"); },
})"""
STORED = """async () => {
  const player = document.querySelector("script[src$='player/index.js']").src;
  const { databaseOf } = await import(new URL("shelf/database.js", player));
  return databaseOf("/some/where/").transact(["items"], (stores) => stores.keys("items"));
}"""


class Example:
    def __init__(self, page, title):
        self.page = page
        self.root = page.locator("[data-example]", has_text=title)
        self.screen = self.part("[data-screen]")
        self.editor = self.part("[data-editor]")

    def part(self, selector):
        return self.root.locator(selector)

    def click(self, action):
        self.part(f"[data-action={action}]").click()

    def wait(self, state):
        expect(self.root).to_have_attribute("data-state", state)

    def run(self, state="ready"):
        self.click("run")
        self.wait(state)
        return self

    def edit(self, source):
        self.click("edit")
        self.editor.fill(source)
        return self

    def answer(self, line, output):
        self.page.keyboard.type(f"{line}\n")
        expect(self.screen).to_contain_text(output)


def test_an_example_runs_as_the_page_shows_on_a_screen_that_grows(lab):
    squares = Example(lab("examples/").page, "Squares")
    recorded = squares.part("[data-part=output]").inner_text()
    squares.part("[data-action=run]").dblclick()
    squares.wait("input")
    asking = squares.screen.bounding_box()["height"]
    squares.answer("12", "144")
    squares.wait("ready")
    assert squares.screen.inner_text().split() == [*recorded.split(), ":"]
    assert squares.screen.bounding_box()["height"] / asking == pytest.approx(2, abs=0.01)
    expect(squares.part("[data-speech]")).to_contain_text("144")
    expect(squares.part("[data-part=output]")).to_be_hidden()

    squares.click("reset")
    expect(squares.part("[data-part=output]")).to_be_visible()
    expect(squares.screen).to_be_hidden()


def test_an_edit_is_coloured_its_faults_are_marked_and_it_runs(lab):
    page = lab("examples/").page
    squares = Example(page, "Squares").edit('10 GOSUB 20\n20 PRINT "A";(')
    expect(squares.part("[data-part=editor] .k").first).to_have_text("GOSUB")
    squares.click("run")
    expect(squares.part("[data-fault]")).to_contain_text("20 PRINT")
    expect(squares.part("[data-faults]")).to_contain_text("Line 20")
    expect(squares.editor).to_be_focused()
    page.add_script_tag(path=AXE)
    assert page.evaluate(SERIOUS_FINDINGS, ["[data-example]", {}]) == []

    squares.editor.fill("10 PRINT 1/0")
    page.keyboard.press("Control+Enter")
    expect(squares.part("[data-status]")).to_contain_text("ERR")
    expect(squares.editor).to_be_focused()
    assert page.evaluate(SERIOUS_FINDINGS, ["[data-example]", {}]) == []

    squares.click("reset")
    expect(squares.editor).to_have_value(re.compile("RND"))
    squares.click("undo-reset")
    expect(squares.editor).to_have_value("10 PRINT 1/0")


def test_a_picture_and_the_printer_show_until_the_next_run(lab):
    paper = Example(lab("examples/").page, "Paper").run()
    expect(paper.part("canvas[data-picture]")).to_be_visible()
    expect(paper.part("[data-panel=printer] [data-roll]")).to_have_text("ON PAPER")
    paper.page.emulate_media(media="print")
    expect(paper.part("[data-panel=printer] [data-roll]")).to_be_visible()
    expect(paper.part("button:visible")).to_have_count(0)
    paper.page.emulate_media(media="screen")
    paper.edit("10 PRINT 5").run()
    expect(paper.part("canvas")).to_have_count(0)
    expect(paper.part("[data-panel=printer]")).to_be_hidden()


def test_examples_run_beside_the_player_and_end_with_the_page(lab):
    reader = lab("examples/").run()
    loop = Example(reader.page, "Squares").edit('10 PRINT "X":GOTO 10').run("running")
    disk = Example(reader.page, "A disk").run("input")
    disk.answer("3", "SAVED")
    reader.screen.click()
    reader.answer("STILL")
    reader.sees("GOT 1 STILL")
    assert reader.page.evaluate(STORED) == []
    loop.click("stop")
    loop.wait("ready")

    loop.run("running")
    reader.follow("")
    assert wakings_in_half_a_second(reader) == 0


def test_a_link_within_the_page_does_not_end_a_run(newcomer):
    squares = Example(newcomer.load("examples/").page, "Squares").run("input")
    newcomer.page.evaluate("document.querySelector('h1').id = 'before'")
    newcomer.page.locator(".md-sidebar--secondary a", has_text="The sector map").click()
    expect(newcomer.page.locator("#before")).to_have_count(0)
    squares.screen.click()
    squares.answer("12", "144")


def test_nothing_loads_until_run_and_a_phone_can_retry_and_answer_in_cyrillic(visit, lab_site):
    reader = visit(lab_site, viewport=PHONE, has_touch=True, is_mobile=True).load("examples/")
    squares, keys = Example(reader.page, "Squares"), Example(reader.page, "Keys")
    expect(keys.part("[data-action=run]")).to_be_visible()
    assert not re.search(r"/example/\w+\.js|pyodide|\.dsk", " ".join(reader.requests))

    reader.page.context.route("**/*.wasm", missing)
    squares.run("failed")
    expect(squares.part("[data-failure-text]")).to_contain_text("is missing from this site")
    reader.page.context.unroute_all(behavior="wait")
    squares.click("retry")
    keys.run("key")
    squares.wait("input")
    keys.click("keypad")
    for label in ("АБВ", "Ж"):
        keys.part("[data-panel=keypad]").get_by_text(label, exact=True).tap()
    expect(keys.screen).to_contain_text("GOT Ж")
    assert reader.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    reader.worker()  # there is just one


def test_an_edit_shows_in_another_tab_and_after_a_reload_with_no_python(newcomer):
    newcomer.page.context.route("**/worker.js", missing)
    other = newcomer.page.context.new_page()
    other.goto(f"{newcomer.site.url}examples/")
    Example(newcomer.load("examples/").page, "Keys").edit("10 END")
    expect(Example(other, "Keys").editor).to_have_value("10 END")
    other.reload()
    keys = Example(other, "Keys")
    expect(keys.editor).to_have_value("10 END")
    with other.expect_download() as download:
        keys.click("download-edits")
    assert download.value.path().read_text() == "# /some/where/examples/ Keys\n10 END\n"


def test_with_storage_refused_an_edit_lasts_for_the_visit_and_says_so(newcomer):
    newcomer.page.context.route("**/worker.js", missing)
    newcomer.load("examples/").page.evaluate(REFUSE_STORAGE)
    keys = Example(newcomer.page, "Keys").edit("10 END")
    newcomer.follow("about/").follow("examples/")
    expect(keys.editor).to_have_value("10 END")
    expect(keys.part("[data-part=note]")).to_contain_text("will not store")


def test_missing_scripts_are_explained(newcomer):
    newcomer.page.route("**/example/model.js", missing)
    keys = Example(newcomer.load("examples/").page, "Keys")
    keys.click("run")
    expect(keys.part("[data-unloaded]")).to_be_visible()
    newcomer.page.unroute("**/example/model.js")
    with newcomer.page.expect_navigation():
        keys.click("run")
    keys.edit("10 END")
