"""The reader's work is kept: only Delete removes it."""

import pytest
from playwright.sync_api import expect

from iskra import Disk
from tests.browser.shelving import (
    FAIL_STORAGE,
    asking,
    choose,
    link_to,
    on_shelf,
    open_shelf,
    programs_of,
    reachable,
    reload,
    run_edit,
    save_at_prompt,
    second_tab,
    shared_source,
    stored,
    versions,
    wait_until_stored,
)

DEAF = "BroadcastChannel.prototype.addEventListener = () => {}"
REFUSE_STORAGE = """Object.defineProperty(window, "indexedDB", {
  get() { throw new DOMException("", "SecurityError"); },
})"""
SLOW_WORKER = """() => {
  const { postMessage } = Worker.prototype;
  const held = [];
  Worker.prototype.postMessage = function (...values) { held.push([this, values]); };
  window.hurry = () => {
    Worker.prototype.postMessage = postMessage;
    for (const [worker, values] of held.splice(0)) worker.postMessage(...values);
  };
  addEventListener("click", () => setTimeout(hurry, 1000), { once: true, capture: true });
}"""
GAME_KEYS = """async () => {
  const player = document.querySelector("script[src$='player/index.js']").src;
  const { databaseOf } = await import(new URL("shelf/database.js", player));
  return databaseOf("/some/where/").transact(["games"], (transaction) => transaction.keys("games"));
}"""
COUNT_PERSISTS = "window.asked = 0; StorageManager.prototype.persist = async () => ++asked > 0"


def on_disk(reader):
    return programs_of(reader.download("download"))


def at_prompt(reader):
    reader.run().halt()
    return reader


def sees_on_disk(reader, name):
    """The other tab's write has reached this tab's machine."""
    for _ in range(20):
        reader.answer("PRINT HEX(03):LIST DC F")
        if name in reader.screen.inner_text():
            return
    raise AssertionError(f"{name} never arrived")


@pytest.fixture
def other(lab, warm_tab):
    tab = second_tab(warm_tab)
    yield tab
    tab.page.close()


@pytest.mark.parametrize("is_opened", [False, True], ids=["own", "opened"])
def test_two_tabs_each_save_a_file_and_the_disk_has_both(lab, other, is_opened):
    reader = lab("dice/")
    if is_opened:
        choose(reader, "mine.bas", asking("OPENED").encode())
        reader.sees("OPENED?")
    at_prompt(reader)
    at_prompt(other.load("dice/"))
    save_at_prompt(reader, "FIRST")
    sees_on_disk(other, "FIRST")
    save_at_prompt(other, "SECOND")
    assert {"FIRST", "SECOND"} <= on_disk(reload(reader)).keys()
    assert len(stored(reader)) == 1


def test_two_editors_and_a_game_leave_each_others_work_alone(lab, other):
    reader = lab("dice/")
    other.load("echo/")
    for tab in (reader, other):
        tab.click("editor")
        expect(tab.part("[data-editor]")).to_be_enabled()
    run_edit(reader, "NEW DICE")
    run_edit(other, "NEW ECHO")
    reader.halt()
    sees_on_disk(reader, "ECHO")
    save_at_prompt(reader, "LATER")
    disk = on_disk(reader)
    assert (disk["DICE"], disk["ECHO"]) == (asking("NEW DICE"), asking("NEW ECHO"))
    assert "LATER" in disk


def test_an_edit_that_another_tab_overtakes_stays_on_the_shelf(lab, other):
    reader = lab("dice/")
    for tab in (reader, other.load("dice/")):
        tab.click("editor")
        expect(tab.part("[data-editor]")).to_be_enabled()
    reader.part("[data-editor]").fill("10 HALF DONE")
    run_edit(other, "THEIRS")
    expect(reader.part("[data-editor]")).to_have_value(asking("THEIRS"))
    expect(reader.part("[data-faults]")).to_contain_text("is on the shelf")
    on_shelf(reader, "Edit of DICE", "insert").click()
    expect(reader.part("[data-editor]")).to_have_value("10 HALF DONE")


def test_writes_that_cross_are_both_kept_and_the_reader_is_told(lab, other):
    other.page.add_init_script(DEAF)
    reader = at_prompt(lab("dice/"))
    at_prompt(other.load("dice/"))
    save_at_prompt(reader, "FIRST")
    save_at_prompt(other, "SECOND")
    expect(other.notice).to_contain_text("Both are kept")
    save_at_prompt(other, "THIRD")
    assert {"SECOND", "THIRD"} <= on_disk(reload(other)).keys()
    assert "FIRST" in on_disk(reader)
    assert len(stored(reader)) == 2


def test_opening_a_faulty_source_leaves_the_disk_opened_before_it(lab):
    reader = lab("dice/")
    choose(reader, "good.bas", asking("GOOD").encode())
    reader.sees("GOOD?")
    choose(reader, "bad.bas", b"10 PRINT (")
    expect(reader.part("[data-faults]")).to_contain_text("Line 10")
    lab("about/").follow("dice/")
    on_shelf(reader, "good.bas", "insert").click()
    expect(reader.label).to_contain_text("good.bas")
    reader.run().sees("GOOD?")


def test_a_program_saved_at_the_prompt_is_what_edit_and_share_take(lab):
    reader = lab("dice/")
    run_edit(reader, "EDITED")
    reader.halt()
    reader.answer('5 PRINT "TYPED"', 'SCRATCH F "DICE"', 'SAVE DC F ("DICE") "DICE"')
    typed = '5 PRINT "TYPED"\n' + asking("EDITED")
    expect(reader.part("[data-editor]")).to_have_value(typed)
    assert shared_source(lab("about/").follow("dice/")) == typed


def test_each_link_keeps_its_own_edits(lab):
    first, second = link_to(asking("FIRST")), link_to(asking("SECOND"))
    run_edit(lab(f"dice/{first}"), "FIRST MENDED")
    lab("about/").follow(f"dice/{second}").run().sees("SECOND?")
    lab("about/").follow(f"dice/{first}").run().sees("FIRST MENDED?")


def test_a_shared_program_outlasts_a_link_within_the_page_and_a_reload(newcomer):
    reader = newcomer.load("dice/" + link_to(asking("THEIRS")))
    expect(reader.label).to_contain_text("shared link")
    reader.page.locator(".md-sidebar--secondary").get_by_text("The source").click()
    reader.page.wait_for_url(lambda url: "#iskra" not in url)
    reload(reader).run().sees("THEIRS?")


def test_a_double_click_goes_back_only_one_step(lab):
    reader = lab("dice/")
    run_edit(reader, "MINE")
    choose(reader, "guest.bas", asking("GUEST").encode())
    reader.sees("GUEST?")
    reader.player.get_by_role("button", name="Back to my changed copy").dblclick(delay=100)
    expect(reader.label).to_contain_text("Your changed copy")
    assert on_disk(reader)["DICE"] == asking("MINE")
    assert "GUEST" in reachable(reader)


def test_going_back_names_every_program_and_putting_back_loses_nothing_newer(lab):
    run_edit(lab("echo/"), "OLD ECHO")
    reader = lab("dice/")
    run_edit(reader, "OLD DICE")
    reader.click("revert")
    expect(reader.notice).to_contain_text("ECHO, DICE stay on your shelf")
    expect(reader.label).to_be_hidden()
    run_edit(reader, "NEWER")
    on_shelf(reader, "Edited ECHO", "insert").click()
    expect(reader.part("[data-row-of=item]")).to_contain_text("put back")
    assert on_disk(reader)["ECHO"] == asking("OLD ECHO")
    found = reachable(reader)
    assert "NEWER" in found and "OLD DICE" in found


def test_download_says_that_it_leaves_out_an_edit(lab):
    reader = lab("dice/")
    reader.click("editor")
    reader.part("[data-editor]").fill(asking("UNRUN"))
    assert "КОСТИ" in on_disk(reader)["DICE"]
    expect(reader.notice).to_contain_text("Your edit of DICE has not been run")
    reader.click("offer")
    assert reachable(reader) == asking("UNRUN")


def test_growing_edits_fill_neither_the_disk_nor_the_storage(lab):
    reader = lab("dice/")
    for edit in range(14):
        padding = "".join(f"{100 + line} REM{'X' * 240}\n" for line in range(90 + 2 * edit))
        reader.edit(asking(f"EDIT {edit}") + padding)
        reader.sees(f"EDIT {edit}?")
    assert Disk(reader.download("download").read_bytes()).stray_sectors() == []
    assert len(versions(stored(reader))) == 14
    assert sum(stored(reader, "contents")) < 14 * 4000


def test_writing_without_a_break_is_one_version_and_spares_the_one_before(lab):
    reader = lab("dice/")
    reader.edit('10 FOR N=1 TO 3000:DATA SAVE DA F(900) N:PRINT N:NEXT N\n20 INPUT "DONE",A')
    reader.sees("DONE?")
    reader.download("download")  # it waits for every write
    assert [version["cause"] for version in versions(stored(reader))] == ["edit", "machine"]
    reader.halt()
    reader.answer("DATA SAVE DA F(900) 0")
    wait_until_stored(reader, lambda items: len(versions(items)) == 3)


def test_a_program_that_wipes_the_disk_leaves_what_it_had_saved_on_the_shelf(lab):
    reader = lab("dice/")
    reader.edit(
        '10 DATA SAVE DC OPEN F(5)"SCORES"\n20 SELECT P5:PRINT "WAIT":SELECT P0\n'
        '30 SCRATCH DISK F LS=10,END=1000\n40 INPUT "DONE",A'
    )
    reader.sees("DONE?")
    wait_until_stored(reader, lambda items: len(versions(items)) == 3)
    assert versions(stored(reader))[1]["names"] == ["SCORES"]


def test_delete_says_what_will_go_and_takes_only_that(lab):
    reader = lab("dice/")
    for word in ("ONE", "TWO", "THREE"):
        run_edit(reader, f"NUMBER {word}")
    on_shelf(reader, "Edited DICE", "delete").dblclick(delay=100)
    expect(reader.part("[data-shelf] [role=alert]")).to_contain_text("The others stay")
    reader.part("[data-shelf-action=confirm]").click()
    expect(reader.part("[data-row-of=version]")).to_have_count(1)
    found = reachable(reader)
    assert [f"NUMBER {word}" in found for word in ("ONE", "TWO", "THREE")] == [True, False, True]

    on_shelf(reader, "Your copy of lab", "delete").click()
    expect(reader.part("[data-shelf] [role=alert]")).to_contain_text("Its versions (2)")
    reader.part("[data-shelf-action=confirm]").click()
    expect(reader.label).to_be_hidden()
    assert (stored(reader), stored(reader, "contents")) == ([], [])
    reader.run().sees("КОСТИ")


def test_a_game_that_is_running_goes_with_its_item(lab):
    reader = lab("dice/")
    choose(reader, "endless.bas", b'10 PRINT "ON AND ON":GOTO 10')
    reader.sees("ON AND ON")
    on_shelf(reader, "endless.bas", "delete").click()
    reader.page.evaluate(SLOW_WORKER)
    reader.part("[data-shelf-action=confirm]").click()
    expect(reader.label).to_be_hidden()
    reader.page.evaluate("hurry()")
    reader.run().sees("КОСТИ")
    assert {key.partition("/")[0] for key in reader.page.evaluate(GAME_KEYS)} <= {"own:lab"}


def test_full_storage_is_reported_until_there_is_room_and_then_all_is_stored(newcomer):
    newcomer.page.add_init_script(FAIL_STORAGE)
    reader = newcomer.load("dice/")
    reader.page.evaluate("sessionStorage.failure = 'QuotaExceededError'")
    run_edit(reader, "HELD")
    expect(reader.notice).to_contain_text("storage is full")
    expect(reader.part("[data-editor-trouble]")).to_contain_text("storage is full")
    assert (stored(reader), on_disk(reader)["DICE"]) == ([], asking("HELD"))
    reader.page.evaluate("delete sessionStorage.failure")
    run_edit(reader, "STORED")
    expect(reader.notice).to_be_hidden()
    assert "HELD" in reachable(reload(reader))


def test_with_storage_refused_the_shelf_works_from_memory(newcomer):
    newcomer.page.add_init_script(REFUSE_STORAGE)
    reader = newcomer.load("devices/").run()
    expect(reader.notice).to_be_hidden()
    reader.answer("3")
    expect(reader.notice).to_contain_text("refuses storage")
    reader.click("restart")
    reader.wait("input")
    reader.answer("4")
    reader.sees("LOADED 1234")
    open_shelf(reader)


def test_the_browser_is_asked_to_keep_the_storage_at_the_first_save(newcomer):
    newcomer.page.add_init_script(COUNT_PERSISTS)
    reader = newcomer.load("devices/").run()
    assert reader.page.evaluate("asked") == 0
    reader.answer("3")
    run_edit(reader, "AGAIN")
    assert reader.page.evaluate("asked") == 1
