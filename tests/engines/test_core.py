"""The core of the player, in the engines that are not Chromium's."""

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.browser.driver import iskra, rows_of
from tests.browser.test_embedding import MISFITS
from tests.browser.test_keeping import RECORDS
from tests.browser.test_pictures import IN_REGISTER, IS_LIT, PLACE

# How far the middle of the cursor, and of each row's English, is from that of its row, in pixels.
DRIFTS = """player => {
  const rows = player.querySelector("[data-screen]").children;
  const middle = (part) => {
    const { top, bottom } = part.getBoundingClientRect();
    return (top + bottom) / 2;
  };
  return [...player.querySelectorAll(".iskra-cursor, [data-subtitles] > div")].map(
    (part) => middle(part) - middle(rows[getComputedStyle(part).getPropertyValue("--row").trim()]),
  );
}"""
# WebKit's driver loses a frame that it enters before the frame has its page.
SHOW_FRAME = """code => new Promise((loaded) => {
  document.body.innerHTML = code;
  document.querySelector("iframe").onload = () => loaded();
})"""


def test_a_game_gives_what_the_command_line_does(lab, site):
    tab = lab("dice/?seed=7").run()
    tab.answer("1000000")
    tab.sees("ВЫПАЛО")
    expected = iskra("run", site.image("lab"), "DICE", "--seed", 7, "--screen", answers=[1000000])
    assert rows_of(tab.text()) == rows_of(expected)


def test_cyrillic_is_typed_in_capitals(lab):
    tab = lab("echo/").run()
    tab.answer("привет, мир")
    tab.sees("GOT 1 ПРИВЕТ")


def test_a_halted_game_goes_on_with_its_own_screen(lab):
    tab = lab("echo/").run()
    tab.answer("ONE")
    tab.sees("GOT 1 ONE")
    tab.click("halt")
    tab.wait("ready")
    tab.answer("LIST")
    tab.sees("70 DEFFN'1")
    tab.run().answer("TWO")
    tab.sees("GOT 2 TWO")
    assert "DEFFN" not in tab.text()


def test_a_game_is_resumed_after_a_reload_and_an_answer_is_taken_back(tab):
    tab.load("echo/").run()
    tab.answer("ONE")
    tab.until(lambda: "GOT 1 ONE" in tab.evaluate(RECORDS, [None]))
    tab.load("echo/").sees("GOT 1 ONE")
    tab.run().answer("TWO")
    tab.sees("GOT 2 TWO")
    tab.click("undo")
    tab.until(lambda: "TWO" not in tab.text())
    assert "GOT 1 ONE" in tab.text()


def pastes(tab, text):
    tab.evaluate("() => document.body.appendChild(document.createElement('textarea')).focus()")
    ActionChains(tab.driver).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    tab.until(lambda: tab.evaluate("() => document.activeElement.value") == text)


def test_a_playthrough_and_a_frame_are_copied_and_the_frame_fits_and_plays(tab):
    tab.load("echo/").run().answer("ONE")
    tab.click("copy-playthrough")
    tab.sees("Copied.", "[data-playthrough-text]")
    pastes(tab, tab.text("[data-panel=playthrough] [data-roll]"))
    tab.click("share")
    tab.click("copy-frame")
    tab.sees("Copied.", "[data-frame-text]")
    code = tab.part("[data-frame-code]").get_property("value")
    pastes(tab, code)
    small = code.replace('"100%"', '"360"').replace('"560"', '"400"')
    tab.load("about/").evaluate(SHOW_FRAME, small)
    tab.driver.switch_to.frame(0)
    tab.part("[data-speed-control] option")
    tab.run().sees("SAY?")
    assert tab.evaluate(MISFITS, tab.find("iskra-machine")[0]) == []


def test_an_edit_is_run_kept_and_shared_through_the_clipboard(tab):
    tab.load("echo/").edit('10 PRINT "MINE":INPUT A')
    tab.sees("MINE")
    tab.load("echo/").run().sees("MINE")
    tab.click("share")
    tab.sees("Copied.", "[data-share-text]")
    link = tab.part("[data-share-link]").get_property("value")
    pastes(tab, link)
    tab.forget()
    tab.load(link).run().sees("MINE")


@pytest.mark.parametrize("width", [1283, 1010, 560])
def test_the_picture_is_in_register_with_the_text(lab, warm_tab, width):
    warm_tab.driver.set_window_size(width, 877)
    tab = lab("draw/").run()
    canvas = tab.part("canvas[data-picture]")
    assert [tab.evaluate(IS_LIT, canvas, dot) for dot in ([489, 127], [488, 127])] == [True, False]
    assert tab.evaluate(PLACE, tab.part(".iskra-tube")) == IN_REGISTER


def test_the_cursor_and_the_english_stay_on_their_rows_down_the_screen(lab):
    tab = lab("dice/").run()
    for _ in range(12):
        tab.answer("6")
    drifts = tab.evaluate(DRIFTS, tab.find("iskra-machine")[0])
    assert len(drifts) > 20
    assert drifts == pytest.approx([0] * len(drifts), abs=2)


def test_a_second_game_starts_after_instant_navigation(lab):
    tab = lab("dice/").run()
    tab.evaluate("() => { window.stayed = true; }")
    tab.follow("echo/").run().sees("SAY?")
    assert tab.evaluate("() => window.stayed")


def test_the_on_screen_keys_cannot_be_selected_and_no_notice_calls_the_browser_old(lab):
    tab = lab("echo/").run()
    tab.click("keypad")
    style = (
        "part => { const s = getComputedStyle(part); return s.userSelect ?? s.webkitUserSelect }"
    )
    assert tab.evaluate(style, tab.part(".iskra-keypad")) == "none"
    assert not tab.part(".iskra-outdated").is_displayed()


def test_a_listing_marks_a_range_a_variable_and_the_line_of_a_breakpoint(tab):
    tab.load("dice/#L20-L40").until(lambda: len(tab.find("[data-cited]")) == 3)
    tab.find("#L30 var")[0].click()
    tab.until(lambda: len(tab.find("var[data-marked]")) == 3)
    tab.find("[data-action=unmark]")[0].click()

    opener = tab.find(".diskpack-source button[aria-expanded]")[0]
    tab.evaluate("button => button.scrollIntoView({ block: 'center' })", opener)
    opener.click()
    tab.until(lambda: tab.find("#L40 .iskra-breakpoint"))[0].click()
    tab.run().answer("6")
    tab.until(lambda: tab.find("#L40[aria-current=step]"))
    tab.sees("N = 6", "[data-variables]")


def test_an_example_is_run_answered_edited_and_run_again_at_a_phones_size(lab):
    tab = lab("examples/")
    tab.driver.set_window_size(390, 844)

    def part(selector):
        return tab.until(lambda: tab.find(f"[data-example] {selector}"))[0]

    def press(action):
        button = part(f"[data-action={action}]")
        tab.evaluate("button => button.scrollIntoView({ block: 'center' })", button)
        button.click()

    def answer(line, output):
        tab.until(lambda: tab.find("[data-example][data-state=input]"))
        tab.type(line, Keys.ENTER)
        tab.until(lambda: output in part("[data-screen]").get_property("textContent"))

    press("run")
    answer("12", "144")
    press("edit")
    editor = part("[data-editor]")
    editor.send_keys(Keys.ENTER, '30 PRINT "A LINE THAT IS LONG ENOUGH TO WRAP ON A PHONE";N*N*N')
    # The colours are a copy under the field, so both must wrap alike.
    assert editor.get_property("scrollHeight") == editor.get_property("clientHeight")
    press("run")
    answer("9", "729")
