"""From a line of the listing to the halted machine, and back."""

from playwright.sync_api import expect

from tests.browser.test_accessibility import AXE, SERIOUS_FINDINGS

OURS = "iskra-machine, .iskra-breakpoints, .iskra-breakpoint, .iskra-stepbar"


def test_a_breakpoint_halts_the_program_and_is_stepped_from_the_listing(visit, classics_site):
    reader = visit(classics_site).load("games/bagels/?seed=1")
    page, keys = reader.page, reader.keyboard
    marked, bar = page.locator("[aria-current=step]"), page.locator(".iskra-stepbar")
    listed = reader.part("[data-breakpoints] a")
    page.add_style_tag(content="html { overflow-anchor: none }")  # as in Safari

    page.locator("#L3040").hover()
    place = page.locator("#L3040").bounding_box()
    page.get_by_role("button", name="Breakpoint at line 3040").click()
    expect(listed).to_have_text(["3040"])
    assert abs(page.locator("#L3040").bounding_box()["y"] - place["y"]) < 1
    expect(page.locator(".diskpack-line-bytes")).to_have_count(0)

    page.get_by_role("button", name="Breakpoints (1)").click()
    for number, outcome in [("3041", "no line 3041"), ("3090", "set at line 3090")]:
        page.locator(".iskra-breakpoints input").fill(number)
        keys.press("Enter")
        expect(page.locator(".iskra-breakpoints [role=status]")).to_contain_text(outcome)
    page.locator(".iskra-breakpoint[tabindex='0']").focus()
    for key in ("ArrowUp", "Space"):
        keys.press(key)
    expect(listed).to_have_text(["3030", "3040", "3090"])
    expect(page.locator(".iskra-breakpoint[tabindex='0']")).to_have_count(1)
    reader.player.get_by_role("button", name="Remove the breakpoint at 3030").click()

    reader.run().answer("123")
    expect(marked).to_have_id("L3040")
    expect(reader.part("[data-halted-line]")).to_have_text("3040 K=POS(S$=STR(A$,I,1))")
    expect(reader.part("[data-halted-line]")).to_be_in_viewport()
    expect(reader.part("[data-halted-speech]")).to_contain_text("Halted at 3040")
    expect(reader.part("[data-variables]")).to_contain_text('S$ = "659" The secret, as three')

    reader.part("[data-halted-at] a").click()
    expect(bar.get_by_role("button", name="Step")).to_be_focused()
    keys.press("Enter")
    expect(marked).to_have_id("L3050")
    bar.get_by_role("button", name="Continue").click()
    expect(marked).to_have_id("L3040")
    expect(marked).to_be_in_viewport()
    expect(bar).to_contain_text("I = 2")
    page.add_script_tag(path=AXE)
    assert page.evaluate(SERIOUS_FINDINGS, [OURS, {}]) == []
    bar.get_by_role("button", name="Back to the player").click()
    expect(reader.part("[data-action=halted-step]")).to_be_in_viewport()

    reader.follow("games/lunar/")
    expect(listed).to_have_text(["BAGELS 3040", "BAGELS 3090"])
    expect(page.locator(".iskra-breakpoint[aria-pressed=true]")).to_have_count(0)
    reader.load("games/bagels/?seed=1")
    expect(page.locator(".iskra-breakpoint[aria-pressed=true]")).to_have_count(2)
    expect(marked).to_have_count(0)
    reader.run()
    expect(reader.part("[data-variables]")).to_contain_text("I = 3")
    reader.player.get_by_role("button", name="Clear all").click()
    reader.run().sees("ПОПЫТКА 2")
    expect(marked).to_have_count(0)
    expect(bar).to_be_hidden()
