"""At 390 pixels."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Reader

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
ENGLISH = "[data-subtitles] > div"
PANS = "pan => pan.scrollWidth > pan.clientWidth"


@pytest.fixture(scope="module")
def warm_tab(browser, lab_site):
    with browser.new_context(**PHONE) as context:
        yield Reader(context, lab_site).load("about/")


def sized(width, height):
    return PHONE | {"viewport": {"width": width, "height": height}}


def assert_fits(reader):
    assert reader.page.evaluate("document.documentElement.scrollWidth") <= 390
    type_size = reader.screen.evaluate("screen => parseFloat(getComputedStyle(screen).fontSize)")
    assert type_size >= 12


def test_48_columns_fit_without_panning(lab):
    reader = lab("echo/")
    reader.part("[data-action=run]").tap()
    reader.wait("input")
    reader.answer("X" * 43)
    assert len(reader.rows()[1]) == 48
    assert_fits(reader)
    assert not reader.part(".iskra-pan").evaluate(PANS)


@pytest.mark.parametrize(("width", "pans"), [(375, False), (360, False), (320, True)])
def test_a_narrower_phone_holds_the_bar_and_all_the_columns_that_it_can(lab, width, pans):
    reader = lab("dice/").run()
    reader.page.set_viewport_size({"width": width, "height": 640})
    try:
        player = reader.player.bounding_box()
        assert 0 <= player["x"] <= width - player["width"]
        assert not reader.part(".iskra-bar").evaluate(PANS)
        assert not reader.part("[data-action=run]").evaluate(PANS)
        assert reader.part(".iskra-pan").evaluate(PANS) == pans
    finally:
        reader.page.set_viewport_size(PHONE["viewport"])


def test_a_wider_screen_pans_inside_the_player_and_follows_the_cursor(lab):
    reader = lab("devices/").run()
    pan, cursor = reader.part(".iskra-pan"), reader.part(".iskra-cursor")
    reader.answer("5")
    assert_fits(reader)
    assert pan.evaluate(PANS)
    expect(cursor).to_be_in_viewport(ratio=1)
    reader.answer("0")
    assert pan.evaluate("pan => pan.scrollLeft") == 0


def test_the_input_line_stays_above_the_keyboard(lab):
    reader = lab("echo/").run()
    cursor = reader.part(".iskra-cursor")
    reader.page.set_viewport_size({"width": 390, "height": 330})  # what a keyboard leaves
    try:
        for _ in range(13):
            reader.answer("DOWN")
            expect(cursor).to_be_in_viewport(ratio=1)
        reader.page.set_viewport_size({"width": 390, "height": 200})
        expect(cursor).to_be_in_viewport(ratio=1)
    finally:
        reader.page.set_viewport_size(PHONE["viewport"])


def test_all_the_english_of_the_first_screen_shows_before_run(visit, classics_site):
    reader = visit(classics_site, **PHONE).load("games/wumpus/")
    reader.part("[data-subtitles]").evaluate("box => box.scrollIntoView({ block: 'center' })")
    expect(reader.part(ENGLISH).first).to_have_text("Hunt the Wumpus")
    for line in reader.part(ENGLISH).all():
        expect(line).to_be_in_viewport(ratio=0.9)


def test_a_new_screens_english_is_read_from_its_top_and_points_to_the_rest(visit, classics_site):
    reader = visit(classics_site, **sized(390, 600)).load("").run()
    box, lines = reader.part("[data-subtitles]"), reader.part(ENGLISH)
    reader.answer("3")
    expect(lines.first).to_have_text("Hammurabi")
    expect(lines.first).to_be_in_viewport(ratio=0.9)
    expect(box).to_have_attribute("data-more-below", "")

    size = box.bounding_box()
    box.tap(position={"x": size["width"] - 30, "y": size["height"] - 10})
    expect(lines.last).to_be_in_viewport(ratio=0.9)
    expect(box).to_have_attribute("data-more-above", "")

    reader.answer("1", "2000", "900")
    expect(box.get_by_text("Year 2 of 10")).to_be_in_viewport(ratio=0.9)
    expect(box).not_to_have_attribute("data-more-below", "")


def test_the_newest_english_stays_above_the_keyboard_too(lab):
    reader = lab("dice/").run()
    reader.page.set_viewport_size({"width": 390, "height": 380})
    try:
        for _ in range(13):
            reader.answer("6")
            expect(reader.part(ENGLISH).last).to_be_in_viewport(ratio=0.9)
            expect(reader.part(".iskra-cursor")).to_be_in_viewport(ratio=1)
    finally:
        reader.page.set_viewport_size(PHONE["viewport"])


def test_no_panel_makes_the_page_scroll_sideways(lab):
    reader = lab("dice/").run()
    reader.answer("6")
    reader.halt()
    for action in ("keypad", "transcript", "printer", "share", "editor"):
        reader.click(action)
    reader.edit("10 PRINT " + "(" * 200)
    expect(reader.part("[data-faults] button")).to_be_visible()
    assert_fits(reader)
    rights = reader.part("button:visible").evaluate_all(
        "buttons => buttons.map((button) => button.getBoundingClientRect().right)"
    )
    assert max(rights) <= 390


def on_the_bridge(visit, site, width, height):
    reader = visit(site, **sized(width, height)).load("games/startrek/?seed=2").run()
    reader.answer("")
    return reader


def test_all_the_english_of_star_treks_bridge_shows(visit, classics_site):
    reader = on_the_bridge(visit, classics_site, 390, 844)
    assert any(line.startswith("1-move") for line in reader.part(ENGLISH).all_inner_texts())
    for line in reader.part(ENGLISH).all():
        expect(line).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize("size", [(390, 664), (844, 390), (664, 340)])
def test_the_on_screen_keyboard_leaves_the_whole_screen_in_view(visit, classics_site, size):
    reader = on_the_bridge(visit, classics_site, *size)
    reader.click("keypad")
    keypad = reader.part("[data-panel=keypad]")
    for key in ("2", "Enter"):
        keypad.get_by_role("button", name=key, exact=True).tap()
    reader.wait("input")
    expect(keypad).to_be_in_viewport(ratio=0.99)
    expect(reader.screen).to_be_in_viewport(ratio=0.99)
    header = reader.page.locator(".md-header").bounding_box()
    assert reader.screen.bounding_box()["y"] >= header["y"] + header["height"] - 1
