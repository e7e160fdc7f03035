"""The prompt, the machine's buttons and its devices."""

import re

from playwright.sync_api import expect

from tests.browser.shelving import run_edit

COUNT_BEEPS = """() => {
  window.beeps = 0;
  const { start, stop } = OscillatorNode.prototype;
  window.stopCounting = () => { Object.assign(OscillatorNode.prototype, { start, stop }); };
  OscillatorNode.prototype.start = function () { beeps++; setTimeout(() => this.onended()); };
  OscillatorNode.prototype.stop = () => {};
}"""
CURRENT_LINE = ".diskpack-source [aria-current]"


def test_halt_gives_a_prompt_that_lists_takes_lines_runs_and_saves(lab):
    reader = lab("dice/").run()
    reader.halt()
    reader.answer("LIST")
    reader.sees('60 PRINT "КОНЕЦ"')
    expect(reader.label).to_be_hidden()
    reader.answer('60 PRINT "MINE";6*7')
    expect(reader.label).to_contain_text("not the published")
    reader.answer("RUN", "0")
    reader.sees("MINE 42")
    reader.answer('SAVE DC F "KEPT"', "LIST DC F")
    assert any(row.split()[:2] == ["KEPT", "P"] for row in reader.rows())


def test_list_v_and_list_dollar_find_their_analysis_in_the_trimmed_runtime(lab):
    reader = lab("dice/").run()
    reader.halt()
    reader.answer("9000 Z9%=1:GOTO 9000", "LIST V Z9%", "LIST $ 9000")
    reader.sees("Z9% - 9000")
    reader.sees("9000 - 9000")


def test_the_run_button_runs_the_lines_typed_and_restart_forgets_them(lab):
    reader = lab("dice/").run()
    reader.halt()
    reader.answer('5 PRINT "TY";"PED"')
    reader.run().sees("TYPED")
    reader.click("restart")
    reader.wait("input")
    assert reader.rows() == ["КОСТИ", "СКОЛЬКО ГРАНЕЙ?"]
    expect(reader.label).to_be_hidden()


def test_a_halted_program_shows_its_variables_and_its_line_and_goes_on(lab):
    reader = lab("loops/").run()
    reader.enter("1")
    reader.sees("LOOPING")
    reader.halt()
    variables = reader.part("[data-variables]")
    expect(variables).to_contain_text("W = 1")
    expect(reader.page.locator(CURRENT_LINE)).to_have_attribute("data-line", "100")
    expect(reader.part("[data-halted-at] a")).to_have_attribute("href", "#L100")

    reader.answer("I=-5")
    expect(variables).to_contain_text("I = -5")
    for action in ("step", "halted-step"):  # one lap is two statements
        reader.click(action)
        reader.wait("ready")
    expect(variables).to_contain_text("I = -4")

    reader.click("continue")
    reader.wait("running")
    expect(variables).to_be_hidden()
    expect(reader.page.locator(CURRENT_LINE)).to_have_count(0)


def test_a_halt_links_to_the_listing_only_of_a_program_that_is_as_published(lab):
    run_edit(lab("dice/"), "EDITED")
    reader = lab("").run()
    reader.answer("1")
    reader.sees("EDITED?")
    reader.halt()
    expect(reader.part("[data-halted-at]")).to_have_text("Halted at line 10")
    expect(reader.part("[data-halted-at] a[href]")).to_have_count(0)

    reader.answer("CLEAR", 'LOAD DC F "ECHO"')
    reader.run().sees("SAY?")
    reader.halt()
    expect(reader.part("[data-halted-at] a")).to_have_attribute("href", re.compile("echo/#L30$"))


def test_the_listing_is_not_marked_for_another_program(lab):
    reader = lab("").run()
    reader.answer("1")
    reader.halt()
    expect(reader.part("[data-halted-at]")).to_have_text("Halted at line 20")
    expect(reader.page.locator(CURRENT_LINE)).to_have_count(0)


def test_reset_clears_the_screen_and_keeps_the_program(lab):
    reader = lab("dice/").run()
    reader.click("reset")
    reader.wait("ready")
    assert "КОСТИ" not in reader.rows()
    reader.answer("RUN")
    reader.sees("КОСТИ")


def test_the_beep_sounds_unless_muted(lab):
    reader = lab("devices/").run()
    reader.page.evaluate(COUNT_BEEPS)
    reader.answer("1")
    assert reader.page.evaluate("beeps") == 1
    reader.click("mute")
    reader.run().answer("1")
    assert reader.rows().count("BEEPED") == 2
    assert reader.page.evaluate("beeps") == 1
    reader.page.evaluate("stopCounting()")


def test_the_speed_comes_from_front_matter_and_can_be_changed(lab):
    reader = lab("slow/").run()
    reader.click("tools")
    speed = reader.part("[data-speed-control]")
    expect(speed).to_have_value("50")
    reader.run().enter("50000")  # a quarter of an hour at this speed, and a moment at full
    reader.page.wait_for_timeout(1000)
    assert "DONE" not in reader.rows()
    speed.select_option(label="Full")
    reader.sees("DONE")


def test_full_screen_enlarges_the_screen_and_keeps_the_keyboard(lab):
    reader = lab("echo/").run()
    width = reader.screen.bounding_box()["width"]
    reader.click("fullscreen")
    reader.page.wait_for_function("document.fullscreenElement?.localName === 'iskra-machine'")
    assert reader.screen.bounding_box()["width"] > width
    expect(reader.screen).to_be_in_viewport(ratio=1)
    reader.answer("BIG")
    reader.sees("GOT 1 BIG")
    reader.click("fullscreen")
    reader.page.wait_for_function("!document.fullscreenElement")


def test_the_transcript_keeps_what_has_scrolled_away(lab):
    reader = lab("echo/").run()
    reader.answer(*(f"L{number}" for number in range(1, 15)))
    assert "GOT 1 L1" not in reader.rows()
    reader.click("transcript")
    expect(reader.part("[data-panel=transcript]")).to_contain_text("SAY? L1\nGOT 1 L1\n")
    assert "GOT 14 L14" in reader.download("download-transcript").read_text("utf-8")


def test_printer_output_can_be_read_and_downloaded(lab):
    reader = lab("devices/").run()
    reader.answer("2", "2")
    expect(reader.part("[data-panel=printer] [data-roll]")).to_be_visible()
    expect(reader.part("[data-panel=printer]")).to_contain_text("ON PAPER")
    assert "ON PAPER" not in reader.rows()
    assert reader.download("download-printer").read_text("utf-8") == "ON PAPER\n" * 2


def test_replay_types_a_playthrough_into_the_machine(lab):
    reader = lab("dice/?seed=1")
    playthrough = reader.page.locator(".diskpack-playthrough")
    thrown = playthrough.locator("samp", has_text="ВЫПАЛО").inner_text()
    playthrough.get_by_role("button", name="Replay").click()
    reader.wait("ready")
    assert reader.rows()[1:5] == [
        "СКОЛЬКО ГРАНЕЙ? 1000000",
        thrown.rstrip(),
        "СКОЛЬКО ГРАНЕЙ? 0",
        "КОНЕЦ",
    ]
    expect(reader.screen).to_be_in_viewport()


def test_a_renamed_variable_is_shown_with_the_name_that_its_source_gives_it(lab):
    reader = lab("slow/").run()
    reader.answer("2")
    reader.halt()
    expect(reader.part("[data-variables]")).to_contain_text("(V01) = 2")
