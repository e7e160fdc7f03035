from playwright.sync_api import expect

LINES = "[data-subtitles] > div"


def test_the_screen_has_its_english_with_its_numbers(lab):
    reader = lab("dice/")
    expect(reader.part(LINES)).to_have_text(["Dice", "How many faces?"])
    reader.run().answer("1")
    expect(reader.part(LINES)).to_have_text(
        ["Dice", "How many faces? 1", "You threw 1", "How many faces?"]
    )
    assert "Dice" not in reader.screen.inner_text()


def test_on_a_laptop_the_english_stands_beside_its_row(lab):
    reader = lab("dice/").run()
    reader.answer("1")
    russian = reader.screen.get_by_text("ВЫПАЛО").bounding_box()
    english = reader.player.locator("[data-subtitles]").get_by_text("You threw").bounding_box()
    assert english["x"] > russian["x"] + russian["width"]
    assert abs(english["y"] - russian["y"]) < russian["height"] / 2


def test_english_with_no_room_beside_its_row_goes_underneath(lab):
    reader = lab("dice/").run()
    reader.answer("1." + "0" * 50)
    cursor = reader.part(".iskra-cursor").bounding_box()
    assert reader.part(LINES).first.bounding_box()["y"] >= cursor["y"] + cursor["height"]
    expect(reader.part(LINES).nth(1)).to_be_in_viewport(ratio=1)


def test_they_can_be_turned_off_and_stay_off(lab):
    reader = lab("dice/").run()
    reader.click("subtitles")
    expect(reader.part("[data-subtitles]")).to_be_hidden()
    reader.answer("1")  # the machine still has the keyboard
    reader.follow("")
    expect(reader.part("[data-action=subtitles]")).to_have_attribute("aria-pressed", "false")
    expect(reader.part("[data-subtitles]")).to_be_hidden()
    reader.click("subtitles")
    expect(reader.part(LINES).first).to_be_visible()


def test_they_follow_a_menu_into_the_game_that_it_loads(lab):
    reader = lab("").run()
    expect(reader.part(LINES)).to_have_text(["Menu", "What to load?"])
    reader.answer("1", "1")
    expect(reader.part("[data-subtitles]")).to_contain_text("You threw 1")
    expect(reader.label).to_be_hidden()
