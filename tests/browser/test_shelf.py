"""The reader's work is kept: only Delete removes it. tests/player has the rules."""

import pytest
from playwright.sync_api import expect

from tests.browser.shelving import (
    FAIL_STORAGE,
    asking,
    choose,
    link_to,
    on_shelf,
    programs_of,
    reachable,
    reload,
    run_edit,
    save_at_prompt,
    second_tab,
    stored,
)

COUNT_PERSISTS = "window.asked = 0; StorageManager.prototype.persist = async () => ++asked > 0"


def on_disk(reader):
    return programs_of(reader.download("download"))


def at_prompt(reader):
    reader.run().halt()
    return reader


@pytest.fixture
def other(lab, warm_tab):
    tab = second_tab(warm_tab)
    yield tab
    tab.page.close()


def test_a_save_in_one_tab_reaches_another(lab, other):
    other.load("dice/")
    save_at_prompt(at_prompt(lab("dice/")), "FIRST")
    expect(other.label).to_contain_text("Your changed copy")
    assert "FIRST" in on_disk(other)


def test_a_shared_program_outlasts_a_link_within_the_page_and_a_reload(newcomer):
    reader = newcomer.load("dice/" + link_to(asking("THEIRS")))
    expect(reader.label).to_contain_text("shared link")
    reader.page.locator(".md-sidebar--secondary").get_by_text("The source").click()
    reader.page.wait_for_url(lambda url: "#iskra" not in url)
    expect(reload(reader).label).to_contain_text("shared link")


def test_a_double_click_goes_back_only_one_step(lab):
    reader = lab("dice/")
    run_edit(reader, "MINE")
    choose(reader, "guest.bas", asking("GUEST").encode())
    reader.sees("GUEST?")
    reader.player.get_by_role("button", name="Back to my changed copy").dblclick(delay=100)
    expect(reader.label).to_contain_text("Your changed copy")
    assert on_disk(reader)["DICE"] == asking("MINE")
    assert "GUEST" in reachable(reader)


def test_download_says_that_it_leaves_out_an_edit(lab):
    reader = lab("dice/")
    reader.click("editor")
    reader.part("[data-editor]").fill(asking("UNRUN"))
    assert "КОСТИ" in on_disk(reader)["DICE"]
    expect(reader.notice).to_contain_text("Your edit of DICE has not been run")
    reader.click("offer")
    assert reachable(reader) == asking("UNRUN")


def test_delete_says_what_will_go_and_takes_only_that(lab):
    reader = lab("dice/")
    for word in ("ONE", "TWO", "THREE"):
        run_edit(reader, f"NUMBER {word}")
    on_shelf(reader, "Edited DICE", "delete").dblclick(delay=100)
    expect(reader.part("[data-shelf] [role=alert]")).to_contain_text("The other versions are kept")
    reader.part("[data-shelf-action=confirm]").click()
    expect(reader.part("[data-row-of=version]")).to_have_count(1)
    found = reachable(reader)
    assert [f"NUMBER {word}" in found for word in ("ONE", "TWO", "THREE")] == [True, False, True]

    on_shelf(reader, "Edited DICE", "insert").click()
    expect(reader.part("[data-row-of=item]")).to_contain_text("restored")

    on_shelf(reader, "Your copy of lab", "delete").click()
    expect(reader.part("[data-shelf] [role=alert]")).to_contain_text("its versions (3)")
    reader.part("[data-shelf-action=confirm]").click()
    expect(reader.label).to_be_hidden()
    assert (stored(reader), stored(reader, "contents")) == ([], [])
    reader.run().sees("КОСТИ")


def test_full_storage_is_reported_until_there_is_room_and_then_all_is_stored(newcomer):
    newcomer.page.add_init_script(FAIL_STORAGE)
    newcomer.page.add_init_script(COUNT_PERSISTS)
    reader = newcomer.load("dice/").run()
    assert reader.page.evaluate("asked") == 0
    reader.page.evaluate("sessionStorage.failure = 'QuotaExceededError'")
    run_edit(reader, "HELD")
    expect(reader.notice).to_contain_text("storage is full")
    expect(reader.part("[data-editor-trouble]")).to_contain_text("storage is full")
    assert (stored(reader), on_disk(reader)["DICE"]) == ([], asking("HELD"))
    reader.page.evaluate("delete sessionStorage.failure")
    run_edit(reader, "STORED")
    expect(reader.notice).to_be_hidden()
    assert reader.page.evaluate("asked") == 1  # the browser is asked to keep it, once
    assert "HELD" in reachable(reload(reader))
