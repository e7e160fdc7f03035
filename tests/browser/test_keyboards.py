"""Every way of typing reaches the machine, and nothing else does."""

import pytest
from playwright.sync_api import expect

SEARCH = "[data-md-component=search-query]"


@pytest.fixture
def echo(lab):
    return lab("echo/").run()


@pytest.fixture
def devtools(echo):
    """Input as the browser's own input methods make it."""
    session = echo.page.context.new_cdp_session(echo.page)
    yield session
    session.detach()


def compose(devtools, text):
    caret = {"selectionStart": len(text), "selectionEnd": len(text)}
    devtools.send("Input.imeSetComposition", {"text": text, **caret})


def codeless_key(devtools, **more):
    """A phone's keyboard reports every key like this."""
    key = {"type": "rawKeyDown", "key": "Unidentified", "windowsVirtualKeyCode": 229}
    devtools.send("Input.dispatchKeyEvent", key | more)


def test_the_themes_shortcuts_never_fire_while_the_machine_has_focus(echo):
    address = echo.page.url
    echo.answer("sfnp/.")
    echo.sees("GOT 1 SFNP/.")
    echo.part("[data-action=halt]").focus()
    echo.keyboard.type("snp/")
    expect(echo.part("[data-action=halt]")).to_be_focused()
    assert echo.page.url == address


def test_without_focus_it_takes_no_keys_and_the_search_box_works(echo):
    echo.page.locator("h1").click()
    echo.keyboard.type("x")
    echo.keyboard.press("s")
    expect(echo.page.locator(SEARCH)).to_be_focused()
    echo.keyboard.type("dice")
    expect(echo.page.locator(SEARCH)).to_have_value("dice")
    echo.page.locator(SEARCH).fill("")
    echo.keyboard.press("Escape")
    echo.screen.click()
    echo.answer("back")
    assert echo.rows()[1:3] == ["SAY? BACK", "GOT 1 BACK"]


def test_tab_leaves_it_in_both_directions(lab):
    reader = lab("loops/").run()
    field = reader.part("[data-keyboard]")
    expect(field).to_be_focused()
    reader.keyboard.press("Tab")
    assert reader.player.evaluate("player => !player.contains(document.activeElement)")
    field.focus()
    reader.keyboard.press("Shift+Tab")
    expect(field).not_to_be_focused()


def test_lower_case_becomes_capitals_and_backspace_rubs_out(echo):
    echo.keyboard.type("abx")
    echo.keyboard.press("Backspace")
    echo.answer("c привет")
    echo.sees("GOT 1 ABC ПРИВЕТ")


def test_a_phone_keyboard_types_rubs_out_and_enters(echo, devtools):
    for letter in "даx":
        codeless_key(devtools)
        devtools.send("Input.insertText", {"text": letter})
    codeless_key(devtools, commands=["deleteBackward"])
    codeless_key(devtools, commands=["insertLineBreak"])
    echo.sees("GOT 1 ДА SAY?")


def test_a_composed_word_is_shown_as_it_grows_and_typed_once(echo, devtools):
    for text in ("p", "pr", "при"):
        codeless_key(devtools)
        compose(devtools, text)
    expect(echo.part("[data-composition]")).to_have_text("при")
    devtools.send("Input.insertText", {"text": "привет"})
    expect(echo.part("[data-composition]")).to_be_empty()
    echo.answer("")
    assert echo.rows()[2] == "GOT 1 ПРИВЕТ"


def test_a_program_that_reads_keys_gets_a_composed_letter_at_once(echo, devtools):
    echo.follow("loops/").run().answer("3")
    compose(devtools, "д")
    echo.sees("KEY Д")
    devtools.send("Input.insertText", {"text": "д"})
    echo.answer("PRINT 6*7")
    assert echo.rows()[-3:] == [":PRINT 6*7", " 42", ":"]


def test_a_dead_key_types_only_what_it_makes(echo, devtools):
    for accent, made in (("^", "^"), ("˘", "и\u0306")):
        devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Dead"})
        compose(devtools, accent)
        devtools.send("Input.insertText", {"text": made})
    echo.answer("")
    assert echo.rows()[2] == "GOT 1 ^Й"


def test_other_layouts_type_their_own_characters(echo, devtools):
    alt_graph = 3  # Windows reports it as Ctrl and Alt
    for text, code, modifiers in (("a", "KeyQ", 0), ("ы", "KeyS", 0), ("&", "KeyC", alt_graph)):
        key = {"key": text, "code": code, "modifiers": modifiers}
        devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **key})
        devtools.send("Input.insertText", {"text": text})
    echo.answer("")
    assert echo.rows()[2] == "GOT 1 AЫ&"


def test_control_c_halts(echo):
    echo.keyboard.press("Control+c")
    echo.wait("ready")


def test_a_special_key_has_a_button_and_an_f_key(echo):
    echo.player.get_by_role("button", name="First").click()
    echo.wait("input")
    echo.keyboard.press("F2")
    echo.wait("input")
    assert echo.screen.inner_text().count("SPECIAL ONE") == 2


def test_the_on_screen_keyboard_has_both_alphabets_digits_and_special_keys(echo):
    echo.click("keypad")
    keypad = echo.part("[data-panel=keypad]")
    names = ["Q", "7", "Space", "АБВ: Cyrillic", "Ж", "Ъ", "Backspace", "+=¤: signs", "*", "Enter"]
    for name in [*names, "SF: special keys", "Special key 1"]:
        keypad.get_by_role("button", name=name, exact=True).click()
    echo.sees("GOT 1 Q7 Ж*")
    echo.sees("SPECIAL ONE")
    expect(echo.part("[data-keyboard]")).to_be_focused()
    expect(echo.part("[data-keyboard]")).to_have_attribute("inputmode", "none")


def test_on_a_laptop_the_screen_makes_room_for_the_on_screen_keyboard(echo):
    echo.click("keypad")
    header = echo.page.locator(".md-header").bounding_box()
    expect(echo.part("[data-panel=keypad]")).to_be_in_viewport(ratio=0.99)
    assert echo.screen.bounding_box()["y"] >= header["y"] + header["height"]


def test_pasting_200_lines_loses_no_character(echo):
    lines = [f'{number * 10} PRINT "СТРОКА {number} OF 200"' for number in range(1, 201)]
    echo.halt()
    echo.answer("CLEAR")
    echo.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    echo.page.evaluate("text => navigator.clipboard.writeText(text)", "\r\n".join([*lines, ""]))
    echo.keyboard.press("Control+v")
    echo.answer("LIST")
    echo.click("transcript")
    transcript = echo.download("download-transcript").read_text("utf-8").split("\n")
    assert transcript[transcript.index(":LIST") + 1 :][:200] == lines
