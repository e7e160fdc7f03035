"""Share links, and files of the reader's own."""

import pytest
from playwright.sync_api import expect

from iskra import Disk, parse_source
from tests.browser.driver import iskra
from tests.browser.shelving import asking, choose, link_to, save_at_prompt, share

DROP = """(player, [name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  player.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
}"""


def test_a_link_carries_the_program_and_its_seed_to_another_reader(lab, newcomer):
    reader = lab("dice/")
    reader.edit('10 PRINT "ШАНС";RND(1)\n20 INPUT A')
    reader.wait("input")
    link = share(reader)
    assert link.startswith(f"{reader.site.url}dice/#iskra=1.")

    newcomer.page.goto(link)
    newcomer.settle()
    expect(newcomer.label).to_contain_text("from a shared link: not the published")
    newcomer.wait("idle")
    assert newcomer.run().rows() == reader.rows()
    newcomer.click("revert")
    newcomer.run().sees("КОСТИ")
    assert "#" not in newcomer.page.url


def test_a_link_runs_though_run_was_pressed_before_the_player_arrived(newcomer):
    held = []
    newcomer.page.route("**/player/player.js", lambda route: held.append(route))
    with newcomer.page.expect_request("**/player/player.js"):
        newcomer.arrive("dice/" + link_to('10 INPUT "THEIRS",A'))
    newcomer.click("run")
    held[0].continue_()
    newcomer.sees("THEIRS?")


@pytest.mark.parametrize("late", ["index.js", "player.js"])
def test_a_link_outlasts_a_theme_that_rewrites_the_fragment_as_the_page_loads(newcomer, late):
    held = []
    newcomer.page.route(f"**/player/{late}", lambda route: held.append(route))
    with newcomer.page.expect_request(f"**/player/{late}"):
        url = f"{newcomer.site.url}dice/{link_to(asking('THEIRS'))}"
        newcomer.page.goto(url, wait_until="commit")
    newcomer.page.evaluate("history.replaceState({}, '', '#the-source')")  # as navigation.tracking
    held[0].continue_()
    expect(newcomer.label).to_contain_text("from a shared link")


def test_going_back_to_a_links_address_does_not_end_its_game(lab):
    reader = lab("dice/" + link_to('10 INPUT A:PRINT "TWICE";2*A:GOTO 10')).run()
    reader.answer("1")
    reader.page.locator(".md-sidebar--secondary").get_by_text("The source").click()
    reader.page.wait_for_url(lambda url: "#iskra" not in url)
    reader.page.go_back()
    reader.page.wait_for_url(lambda url: "#iskra" in url)
    reader.screen.click()
    reader.answer("2")
    reader.sees("TWICE 4")
    assert "TWICE 2" in reader.rows()


def test_a_link_in_the_address_bar_is_followed_or_explained(lab):
    reader = lab("dice/#iskra=2.AAAA")
    expect(reader.notice).to_contain_text("newer version of the player")
    reader.page.evaluate("link => { location.hash = link; }", link_to(asking("THEIRS")))
    expect(reader.label).to_contain_text("shared link")
    reader.run().sees("THEIRS?")


def test_markup_in_a_link_stays_text(lab):
    reader = lab("dice/" + link_to('10 INPUT "<IMG SRC=X>",A', name="<I>X</I>")).run()
    reader.sees("<IMG SRC=X>")
    expect(reader.label).to_contain_text("<I>X</I>")
    expect(reader.part("img, i")).to_have_count(0)


def test_a_shared_program_with_faults_opens_in_the_editor(lab):
    reader = lab("dice/" + link_to("10 END\n20 PRINT ("))
    reader.click("run")
    expect(reader.part("[data-faults] button")).to_contain_text("Line 20")
    reader.edit('10 INPUT "MENDED",A')
    reader.sees("MENDED")


def test_a_source_file_opens_in_the_encoding_chosen_and_is_there_next_time(lab):
    reader = lab("dice/")
    choose(reader, "hello.bas", '10 INPUT "ЗДРАВСТВУЙТЕ, КАК ДЕЛА",A\r\n'.encode("koi8-r"))
    readings = reader.part("[data-action=offer]")
    expect(readings).to_contain_text(['KOI8-R: 10 INPUT "ЗДРАВСТВУЙТЕ', "CP1251: ", "CP866: "])
    readings.first.click()
    reader.sees("ЗДРАВСТВУЙТЕ, КАК ДЕЛА?")
    expect(reader.label).to_contain_text("hello.bas, opened by you: not the published")
    assert iskra("list", reader.download("download"), "HELLO").startswith("10 INPUT")
    reader.follow("about/").follow("dice/").run().sees("ЗДРАВСТВУЙТЕ")
    reader.click("revert")
    reader.run().sees("КОСТИ")


def test_a_dropped_disks_list_waits_for_enter_and_shows_a_program_just_saved(lab):
    disk = Disk.blank()
    for name in ("ONE", "TWO", "THREE"):
        disk.save(name, parse_source(asking(name)).program)
    reader = lab("dice/")
    reader.player.evaluate(DROP, ["my.dsk", list(bytes(disk))])
    reader.sees("ONE?")
    expect(reader.label).to_contain_text("my.dsk, opened by you")
    programs = reader.part("[data-programs]")
    programs.focus()
    for _ in range(2):
        reader.keyboard.press("ArrowDown")
    expect(programs).to_be_focused()
    expect(programs).to_have_value("THREE")
    reader.keyboard.press("Enter")
    reader.sees("THREE?")
    reader.halt()
    save_at_prompt(reader, "FOUR")
    expect(programs.locator("option")).to_contain_text(["ONE", "TWO", "THREE", "FOUR"])
    programs.select_option("TWO")
    reader.sees("TWO?")
    reader.click("editor")
    expect(reader.part("[data-editor]")).to_have_value(asking("TWO"))


def test_share_warns_of_a_fault(lab):
    reader = lab("dice/")
    reader.click("editor")
    reader.part("[data-editor]").fill("10 PRINT\n20 GOTO 99")
    share(reader)
    expect(reader.part("[data-share-warning]")).to_contain_text("Line 20")
    reader.part("[data-editor]").fill("10 PRINT")
    share(reader)
    expect(reader.part("[data-share-warning]")).to_be_hidden()
