"""The picture under the text, the plotter's sheet, and going on after a STOP."""

import pytest
from playwright.sync_api import expect

from tests.browser.looks import FACES, at_size, in_face

PICTURE = "canvas[data-picture]"
PHONE = (390, 844)
IS_LIT = "(c, [x, y]) => c.getContext('2d').getImageData(x, 255 - y, 1, 1).data[3] > 0"
# The centre of the letter Ж, in dots from the picture's top left, and the picture's shape.
PLACE = """screen => {
  const walker = document.createTreeWalker(screen, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes("Ж"));
  const range = new Range(), at = walker.currentNode.data.indexOf("Ж");
  range.setStart(walker.currentNode, at);
  range.setEnd(walker.currentNode, at + 1);
  const letter = range.getBoundingClientRect();
  const picture = screen.querySelector(".iskra-picture").getBoundingClientRect();
  const dot = picture.width / 560;
  const [x, y] = [letter.x + letter.width / 2, letter.y + letter.height / 2];
  return [(x - picture.x) / dot, (y - picture.y) / dot, picture.height / dot];
}"""
IN_REGISTER = pytest.approx([70 * 7 + 3.5, 8 + 11 * 10 + 5, 256], abs=1.5)
COUNT_PAINTINGS = """() => {
  const { prototype } = CanvasRenderingContext2D;
  window.put ??= prototype.putImageData;
  window.paintings = 0;
  prototype.putImageData = function (...values) { paintings++; put.apply(this, values); };
}"""


def place(reader):
    return reader.part(".iskra-tube").evaluate(PLACE)


def test_the_picture_lies_under_the_text_until_it_is_cleared(lab):
    reader = lab("draw/").run()
    canvas = reader.part(PICTURE)
    lit = [canvas.evaluate(IS_LIT, dot) for dot in ([0, 0], [559, 255], [489, 127], [488, 127])]
    assert lit == [True, True, True, False]
    assert place(reader) == IN_REGISTER
    english, picture = reader.part("[data-subtitles]").bounding_box(), canvas.bounding_box()
    assert english["y"] >= picture["y"] + picture["height"]

    reader.click("fullscreen")
    reader.page.wait_for_function("document.fullscreenElement")
    assert place(reader) == IN_REGISTER
    expect(canvas).to_be_in_viewport(ratio=1)
    reader.click("fullscreen")
    reader.answer("1")
    expect(reader.part(".iskra-picture")).to_have_count(0)


def test_a_listing_fades_the_picture_until_the_program_goes_on(lab):
    reader = lab("draw/").run()
    reader.halt()
    expect(reader.part(PICTURE)).to_have_css("opacity", "1")
    reader.answer("LIST")
    expect(reader.part(PICTURE)).to_have_css("opacity", "0.15")
    reader.run()
    expect(reader.part(PICTURE)).to_have_css("opacity", "1")

    reader.halt()
    reader.answer("LIST", *[""] * 8)
    assert ":LIST" not in reader.rows()
    reader.follow("about/").follow("draw/")
    expect(reader.part(PICTURE)).to_have_css("opacity", "0.15")


def test_a_phone_shows_the_whole_picture_or_larger_text_and_goes_on(lab):
    reader = lab("draw/")
    with at_size(reader, *PHONE):
        reader.run()
        expect(reader.part(PICTURE)).to_be_in_viewport(ratio=1)
        assert place(reader) == IN_REGISTER
        reader.answer("6")
        expect(reader.part("[data-action=run]")).to_have_text("Continue", use_inner_text=True)
        expect(reader.part("[data-action=tools]")).to_be_in_viewport(ratio=1)
        reader.click("zoom")
        assert reader.part(PICTURE).bounding_box()["width"] > 560
        assert place(reader) == IN_REGISTER


def test_on_a_phone_a_narrow_picture_keeps_its_text_large(lab):
    reader = lab("draw/")
    with at_size(reader, *PHONE):
        reader.edit('10 PLOT <335,255,D>:INPUT "NARROW",A')
        reader.sees("NARROW?")
        assert reader.part(PICTURE).bounding_box()["width"] > 560
        assert reader.part(".iskra-pan").evaluate("pan => pan.scrollWidth === pan.clientWidth")
        expect(reader.part("[data-action=zoom]")).to_be_hidden()


@pytest.mark.parametrize("path", ["draw/", ""], ids=["player and playthrough", "card"])
def test_pictures_are_in_register_in_any_font(lab, path):
    reader = lab(path)
    screens = reader.page.locator(".iskra-tube:has(.iskra-picture), .diskpack-drawn").all()
    assert screens
    for width in (320, 390, 1280):
        with at_size(reader, width, 720):
            for face in FACES:
                with in_face(reader, face):
                    for screen in screens:
                        assert screen.evaluate(PLACE) == IN_REGISTER, (width, face, screen)


def test_stills_have_the_picture_in_register_without_javascript(visit, lab_site):
    reader = visit(lab_site, java_script_enabled=False).arrive("draw/")
    expect(reader.player.get_by_alt_text("A picture drawn by DRAW")).to_be_visible()
    assert place(reader) == IN_REGISTER
    assert reader.page.locator(".diskpack-drawn").evaluate(PLACE) == IN_REGISTER
    card = reader.arrive("").page.locator(".diskpack-card .diskpack-drawn")
    assert card.evaluate(PLACE) == IN_REGISTER
    assert card.locator("img").evaluate("image => image.naturalWidth") == 560


def test_only_a_program_that_draws_loads_the_code_for_it(newcomer):
    reader = newcomer.load("dice/").run()
    expect(reader.part("canvas")).to_have_count(0)
    assert not any("dots.js" in url for url in reader.requests)
    reader.follow("draw/").run()
    assert any("dots.js" in url for url in reader.requests)


def test_an_unchanged_picture_is_not_sent_again(lab):
    reader = lab("draw/").run()
    reader.page.evaluate(COUNT_PAINTINGS)
    reader.answer("7")
    reader.sees("ONLY TEXT")
    assert reader.page.evaluate("paintings") == 0


@pytest.mark.parametrize("answer", ["3", "4"], ids=["pauses", "timer"])
def test_a_paced_drawing_is_seen_as_it_is_drawn(lab, answer):
    reader = lab("draw/").run()
    reader.page.evaluate(COUNT_PAINTINGS)
    reader.answer(answer)
    assert reader.page.evaluate("paintings") >= 4


def test_endless_drawing_can_be_halted(lab):
    reader = lab("draw/").run()
    reader.page.evaluate(COUNT_PAINTINGS)
    reader.enter("2")
    reader.page.wait_for_function("paintings > 20")
    reader.halt()
    expect(reader.part("[data-halted-at]")).to_contain_text("line 200")


def test_the_plotters_sheet_can_be_seen_and_downloaded(lab):
    reader = lab("draw/").run()
    reader.answer("5")
    sheet = reader.part("[data-panel=plotter] canvas")
    expect(sheet).to_be_visible()
    png = reader.download("download-plotter").read_bytes()
    assert png[1:4] == b"PNG"
    assert int.from_bytes(png[16:20]) == sheet.evaluate("canvas => canvas.width")
    reds = "c => [...new Set(c.getContext('2d').getImageData(0, 0, c.width, c.height).data)]"
    assert min(sheet.evaluate(reds)) < 64


def test_after_a_stop_the_first_button_goes_on(lab):
    reader = lab("draw/").run()
    reader.answer("6")
    button = reader.part("[data-action=run]")
    expect(button).to_have_text("Continue", use_inner_text=True)
    reader.run().sees("WENT ON")
    expect(button).to_have_text("Run", use_inner_text=True)


def test_a_replay_goes_on_after_a_stop_and_keeps_the_recorded_time(lab):
    reader = lab("draw/")
    playthrough = reader.page.locator(".diskpack-playthrough")
    ticks = playthrough.locator("samp", has_text="TICKS").text_content()
    reader.page.evaluate(COUNT_PAINTINGS)
    playthrough.get_by_role("button", name="Replay").click()
    reader.sees("TICKS")
    assert ticks.rstrip() in reader.rows()
    assert reader.page.evaluate("paintings") >= 5
