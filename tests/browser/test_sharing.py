"""Share links, and files of the reader's own."""

import pytest
from playwright.sync_api import expect

from iskra import Disk, open_image, parse_source
from tests.browser.driver import iskra
from tests.browser.shelving import asking, choose, link_to, save_at_prompt, share

# Made by release 0.1. It must open in every later one.
FIRST_LINK = (
    "#iskra=1.q1bKS8xNVbJScvF0dlXSUSrOLy1KBvENDRQ8_QJCQxRilNw8g4JDFNz8g3wdQ2KUdBxj8kAKU1NTgMrMlWoB"
)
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


def test_a_link_carries_lines_typed_at_the_prompt(lab):
    reader = lab("dice/").run()
    reader.halt()
    reader.answer('5 PRINT "TY";"PED"')
    fragment = share(reader).partition("#")[2]
    reader.follow("about/").follow(f"dice/#{fragment}").run().sees("TYPED")


def test_the_first_format_still_opens(lab):
    lab(f"dice/{FIRST_LINK}").run().sees("FIRST FORMAT")


def test_a_link_leaves_the_readers_own_changes_alone(lab):
    reader = lab("dice/")
    reader.edit('10 INPUT "MINE",A')
    reader.wait("input")
    reader.page.evaluate("link => { location.hash = link; }", link_to('10 INPUT "THEIRS",A'))
    expect(reader.label).to_contain_text("shared link")
    reader.run().sees("THEIRS")
    reader.player.get_by_role("button", name="Back to my changed copy").click()
    reader.run().sees("MINE")


def test_a_link_runs_though_run_was_pressed_before_the_player_arrived(newcomer):
    held = []
    newcomer.page.route("**/player/player.js", lambda route: held.append(route))
    with newcomer.page.expect_request("**/player/player.js"):
        newcomer.arrive("dice/" + link_to('10 INPUT "THEIRS",A'))
    newcomer.click("run")
    held[0].continue_()
    newcomer.sees("THEIRS?")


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


def test_markup_in_a_link_stays_text(lab):
    reader = lab("dice/" + link_to('10 INPUT "<IMG SRC=X>",A', name="<I>X</I>")).run()
    reader.sees("<IMG SRC=X>")
    expect(reader.label).to_contain_text("<I>X</I>")
    expect(reader.part("img, i")).to_have_count(0)


@pytest.mark.parametrize(
    ("fragment", "words"),
    [
        (link_to('10 PRINT "CUT OFF BY A MAILER"')[:-12], "cut short"),
        ("#iskra=1.!!", "damaged"),
        (link_to(None), "damaged"),
        (link_to("10 END", seed="soon"), "damaged"),
        ("#iskra=2.AAAA", "newer player"),
        (link_to(" " * 20_000_000), "too long"),
    ],
    ids=["cut", "not base64", "no source", "bad seed", "later version", "too large"],
)
def test_a_bad_link_is_explained_and_the_published_disk_still_plays(lab, fragment, words):
    reader = lab(f"dice/{fragment}")
    expect(reader.notice).to_contain_text(words)
    reader.run().sees("КОСТИ")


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


def test_a_dropped_disk_runs_and_offers_its_programs(lab, tmp_path):
    for name in ("one", "two"):
        (tmp_path / f"{name}.bas").write_text(f'10 INPUT "THIS IS {name.upper()}",A\n')
    iskra("build", tmp_path / "one.bas", tmp_path / "two.bas", "-o", tmp_path / "my.dsk")
    reader = lab("dice/").run()
    reader.player.evaluate(DROP, ["my.dsk", list((tmp_path / "my.dsk").read_bytes())])
    reader.sees("THIS IS ONE")
    expect(reader.label).to_contain_text("my.dsk, opened by you")
    reader.part("[data-programs]").select_option("TWO")
    reader.sees("THIS IS TWO")
    reader.click("editor")
    expect(reader.part("[data-editor]")).to_have_value('10 INPUT "THIS IS TWO",A\n')


@pytest.mark.parametrize("kind", ["short", "lone"])
def test_a_short_image_or_a_lone_program_is_known_by_its_content(lab, kind):
    disk = Disk.blank()
    disk.replace("FOUND", parse_source('10 INPUT "FROM THE ATTIC",A', "FOUND").program)
    file = disk.find("FOUND")
    lone = b"".join(disk.sectors(file.first, file.last))
    contents = bytes(disk)[:20_480] if kind == "short" else lone
    reader = lab("dice/")
    choose(reader, "attic.bin", contents)
    reader.sees("FROM THE ATTIC?")
    if kind == "short":
        expect(reader.notice).to_contain_text(open_image(contents)[1][0])


@pytest.mark.parametrize(
    ("name", "size", "words"),
    [
        ("both.dsk", 2 * 256_256, "two sides"),
        ("cat.png", 10, ".dsk or a .bas"),
        ("big.dsk", 2**21, "larger"),
    ],
)
def test_a_file_that_cannot_be_opened_is_refused_and_the_game_goes_on(lab, name, size, words):
    reader = lab("echo/").run()
    choose(reader, name, bytes(size))
    expect(reader.notice).to_contain_text(f"{name} was not opened")
    expect(reader.notice).to_contain_text(words)
    reader.run().answer("STILL")
    reader.sees("GOT 1 STILL")


def test_an_opened_disks_list_waits_for_enter_and_shows_a_program_just_saved(lab):
    disk = Disk.blank()
    for name in ("ONE", "TWO", "THREE"):
        disk.save(name, parse_source(asking(name)).program)
    reader = lab("dice/")
    choose(reader, "my.dsk", bytes(disk))
    reader.sees("ONE?")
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


@pytest.mark.parametrize("line", ["20 PRINT (", "20 GOTO 99"])
def test_share_warns_of_a_fault(lab, line):
    reader = lab("dice/")
    reader.click("editor")
    reader.part("[data-editor]").fill(f"10 PRINT\n{line}")
    share(reader)
    expect(reader.part("[data-share-warning]")).to_contain_text("Line 20")
    reader.part("[data-editor]").fill("10 PRINT")
    share(reader)
    expect(reader.part("[data-share-warning]")).to_be_hidden()
