"""At 390 pixels."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Reader
from tests.browser.looks import FACES, at_size, in_face

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
ENGLISH = "[data-subtitles] > div"
PANS = "pan => pan.scrollWidth > pan.clientWidth"


@pytest.fixture(scope="module")
def warm_tab(browser, lab_site):
    with browser.new_context(**PHONE) as context:
        yield Reader(context, lab_site).load("about/")


@pytest.fixture(scope="module")
def classics_tab(browser, classics_site):
    with browser.new_context(**PHONE) as context:
        yield Reader(context, classics_site).load("manual/credits/")


@pytest.fixture
def classics(classics_tab):
    """Like `lab`, but games stay stored, so each test takes a page of its own."""
    yield classics_tab.follow
    assert classics_tab.errors == []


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
    for face in FACES:
        with in_face(reader, face):
            assert not reader.part(".iskra-pan").evaluate(PANS), face


def test_a_narrower_phone_holds_the_bar_and_all_the_columns_that_it_can(lab):
    reader = lab("dice/").run()
    for width, pans in [(375, False), (360, False), (320, True)]:
        with at_size(reader, width, 640):
            player = reader.player.bounding_box()
            assert 0 <= player["x"] <= width - player["width"]
            assert not reader.part(".iskra-bar").evaluate(PANS)
            assert not reader.part("[data-action=run]").evaluate(PANS)
            assert reader.part(".iskra-pan").evaluate(PANS) == pans


def test_a_wider_screen_pans_inside_the_player_and_follows_the_cursor(lab):
    reader = lab("devices/").run()
    pan, cursor = reader.part(".iskra-pan"), reader.part(".iskra-cursor")
    for face in FACES:
        with in_face(reader, face):
            reader.answer("5")
            assert_fits(reader)
            assert pan.evaluate(PANS)
            expect(cursor).to_be_in_viewport(ratio=1)
            row = reader.screen.get_by_text("FAR?").bounding_box()
            place = cursor.bounding_box()  # a space lies between them
            assert place["x"] - place["width"] == pytest.approx(row["x"] + row["width"], abs=0.5)
            reader.answer("0")
            assert pan.evaluate("pan => pan.scrollLeft") == 0


def test_the_input_line_stays_above_the_keyboard(lab):
    reader = lab("echo/").run()
    cursor = reader.part(".iskra-cursor")
    with at_size(reader, 390, 330):  # what a keyboard leaves
        for _ in range(13):
            reader.answer("D")
            expect(cursor).to_be_in_viewport(ratio=1)
        with at_size(reader, 390, 200):
            expect(cursor).to_be_in_viewport(ratio=1)


def test_all_the_english_of_the_first_screen_shows_before_run(classics):
    reader = classics("games/wumpus/")
    reader.part("[data-subtitles]").evaluate("box => box.scrollIntoView({ block: 'center' })")
    expect(reader.part(ENGLISH).first).to_have_text("Hunt the Wumpus")
    for line in reader.part(ENGLISH).all():
        expect(line).to_be_in_viewport(ratio=0.9)


def test_a_new_screens_english_is_read_from_its_top_and_points_to_the_rest(classics):
    reader = classics("")
    box, lines = reader.part("[data-subtitles]"), reader.part(ENGLISH)
    with at_size(reader, 390, 600):
        reader.run().answer("3")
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
    with at_size(reader, 390, 380):
        for _ in range(13):
            reader.answer("6")
            expect(reader.part(ENGLISH).last).to_be_in_viewport(ratio=0.9)
            expect(reader.part(".iskra-cursor")).to_be_in_viewport(ratio=1)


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


def test_star_treks_bridge_shows_whole_with_its_english_and_with_the_on_screen_keyboard(classics):
    reader = classics("games/startrek/?seed=2").run()
    reader.answer("")
    assert any(line.startswith("1-move") for line in reader.part(ENGLISH).all_inner_texts())
    for line in reader.part(ENGLISH).all():
        expect(line).to_be_in_viewport(ratio=0.9)

    keypad = reader.part("[data-panel=keypad]")
    for size in [(390, 844), (390, 664), (844, 390), (664, 340)]:
        with at_size(reader, *size):
            reader.click("keypad")
            for key in ("2", "Enter", "SF", "ABC"):
                keypad.get_by_text(key, exact=True).tap()
                expect(keypad).to_be_in_viewport(ratio=0.99)
            reader.wait("input")
            expect(reader.screen).to_be_in_viewport(ratio=0.99)
            expect(reader.part(ENGLISH).last).to_be_in_viewport(ratio=0.9)
            header = reader.page.locator(".md-header").bounding_box()
            assert reader.screen.bounding_box()["y"] >= header["y"] + header["height"] - 1, size
            reader.click("keypad")
