"""A game outlasts a reload, and its answers can be taken back."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAB, SAVE_DATA, Reader, build

RECORDS = """async ([change]) => {
  const player = document.querySelector("script[src$='player/index.js']").src;
  const { databaseOf } = await import(new URL("shelf/database.js", player));
  return databaseOf("/some/where/").transact(["games"], async (transaction) => {
    const rows = [];
    for (const key of await transaction.keys("games")) {
      const record = await transaction.get("games", key);
      if (!record.format) continue;
      rows.push(...(record.still?.rows ?? []));
      if (change === "format") transaction.put("games", key, { ...record, format: 99 });
      if (change === "snapshot") {
        const now = { ...record.now, snapshot: record.now.snapshot.slice(0, 99) };
        transaction.put("games", key, { ...record, now });
      }
    }
    return rows.join("\\n");
  });
}"""
DOTS = "canvas => canvas.toDataURL()"


def await_stored(reader, text):
    for _ in range(600):
        if text in reader.page.evaluate(RECORDS, [None]):
            return
        reader.page.wait_for_timeout(50)
    pytest.fail(f"{text} was never stored")


def come_back(reader, path):
    reader.follow("about/").follow(path)
    expect(reader.part("[data-game]")).to_contain_text("as you left it")
    return reader


def undo(reader):
    reader.click("undo")
    reader.wait()
    return reader.rows()


def test_a_reload_shows_the_game_without_the_runtime_and_run_goes_on(newcomer):
    reader = newcomer.load("dice/").run()
    reader.answer("1E12")
    reader.keyboard.type("77")
    await_stored(reader, "? 77")
    rows, english = reader.rows(), reader.part("[data-subtitles]").inner_text()
    reader.page.add_init_script(SAVE_DATA)  # or having played would begin the loading
    reader.requests.clear()
    reader.page.reload()
    expect(reader.part("[data-action=run]")).to_have_text("Continue", use_inner_text=True)
    assert (reader.rows(), reader.part("[data-subtitles]").inner_text()) == (rows, english)
    assert not [url for url in reader.requests if "pyodide" in url]

    assert reader.run().rows() == rows
    expect(reader.part("[data-game]")).to_be_hidden()
    reader.answer("7")
    reader.sees("? 777")
    assert undo(reader)[:3] == rows[:3]
    assert undo(reader) == ["КОСТИ", "СКОЛЬКО ГРАНЕЙ?"]


def test_a_picture_and_an_animation_are_kept(lab):
    reader = lab("draw/").run()
    dots = reader.part("canvas[data-picture]").evaluate(DOTS)
    assert come_back(reader, "draw/").part("canvas[data-picture]").evaluate(DOTS) == dots
    reader.follow("loops/").run().enter("2")
    await_stored(reader, "ROW")
    come_back(reader, "loops/").sees("ROW")
    reader.click("run")
    reader.wait("running")


def test_another_seed_and_restart_are_new_games_and_undo_brings_the_old_one_back(lab):
    reader = lab("dice/?seed=1").run()
    reader.answer("6", "66")
    rows = reader.rows()
    assert len(reader.follow("about/").follow("dice/?seed=2").run().rows()) == 2
    come_back(reader, "dice/?seed=1").click("restart")
    reader.wait("input")
    assert len(reader.rows()) == 2
    assert undo(reader) == rows
    reader.page.get_by_role("button", name="Replay").click()
    reader.wait("ready")
    assert undo(reader) == rows


@pytest.mark.parametrize("part", ["format", "snapshot"])
def test_a_game_that_cannot_be_restored_says_so_and_offers_a_new_one(lab, part):
    reader = lab("echo/").run()
    reader.answer("ONE")
    reader.follow("about/")
    await_stored(reader, "GOT 1")
    reader.page.evaluate(RECORDS, [part])
    reader.follow("echo/")
    if part == "snapshot":
        reader.click("run")
    expect(reader.part("[data-game]")).to_contain_text("cannot be restored")
    reader.click("new-game")
    reader.wait("input")
    reader.answer("TWO")
    reader.sees("GOT 1 TWO")


def test_a_hundred_pasted_answers_are_taken_back_one_by_one(lab):
    reader = lab("echo/").run()
    reader.keyboard.insert_text("".join(f"A{number}\n" for number in range(1, 103)))
    reader.sees("GOT 102 A102")
    reader.wait("input")
    assert undo(reader)[-2:] == ["GOT 101 A101", "SAY?"]
    reader.part("[data-action=undo]").evaluate("b => { for (let n = 99; n--; ) b.click() }")
    reader.wait("input")
    assert reader.rows()[-2:] == ["GOT 2 A2", "SAY?"]


@pytest.mark.parametrize(("loop", "state"), [("3", "key"), ("4", "running")])
def test_a_key_that_keyin_reads_is_an_answer(lab, loop, state):
    reader = lab("loops/").run()
    reader.enter(loop)
    reader.sees("LOOPING")
    reader.keyboard.type("Q")
    reader.sees("KEY Q")
    reader.click("undo")
    expect(reader.screen).not_to_contain_text("KEY Q")
    reader.wait(state)
    reader.keyboard.type("Z")
    reader.sees("KEY Z")


def test_undo_takes_the_disk_back(lab, lab_site):
    reader = lab("devices/").run()
    reader.answer("3")
    assert reader.download("download").read_bytes() != lab_site.image("lab").read_bytes()
    undo(reader)
    assert reader.download("download").read_bytes() == lab_site.image("lab").read_bytes()


def test_undo_leaves_what_was_saved_elsewhere(lab):
    reader = lab("echo/").run()
    reader.answer("ONE")
    reader.follow("devices/").run().answer("3")
    come_back(reader, "echo/")
    assert undo(reader)[-1] == "SAY?"
    expect(reader.part("[data-game]")).to_contain_text("not taken back")
    reader.follow("devices/").run().answer("4")
    reader.sees("LOADED 1234")


def test_of_two_tabs_on_one_game_the_last_played_is_kept_whole(newcomer):
    first = newcomer.load("echo/").run()
    first.answer("BOTH")
    await_stored(first, "GOT 1 BOTH")
    second = Reader(first.page.context, first.site).load("echo/").run()
    second.answer("SECOND", "AGAIN")
    await_stored(second, "GOT 3 AGAIN")
    first.run().answer("FIRST")
    await_stored(first, "GOT 2 FIRST")
    second.page.close()
    come_back(first, "echo/").sees("GOT 2 FIRST")
    assert undo(first)[-2:] == ["GOT 1 BOTH", "SAY?"]
    assert undo(first)[1:] == ["SAY?"]


def test_run_after_a_halt_puts_the_screen_back_and_keeps_new_values(lab):
    reader = lab("echo/").run()
    reader.answer("ONE")
    rows = reader.rows()
    reader.part("[data-action=halt]").dblclick(delay=80)
    reader.wait("ready")
    assert reader.rows() == [*rows, ":"]
    reader.answer("LIST", "N=40")
    assert reader.run().rows() == rows
    reader.answer("TWO")
    reader.sees("GOT 41 TWO")


def test_run_after_the_end_or_an_error_is_a_new_game(lab):
    reader = lab("dice/").run()
    reader.answer("0")
    assert reader.run().rows() == ["КОСТИ", "СКОЛЬКО ГРАНЕЙ?"]
    reader.keyboard.press("F2")  # it has no such key
    reader.sees("ERR")
    reader.wait("ready")
    assert reader.run().rows() == ["КОСТИ", "СКОЛЬКО ГРАНЕЙ?"]


def test_run_runs_a_program_that_was_loaded_at_the_prompt(lab):
    reader = lab("dice/").run()
    reader.halt()
    reader.answer("CLEAR", 'LOAD DC F "SLOW"')
    reader.run().sees("LAPS?")


def test_the_player_follows_a_game_that_the_menu_loads(visit, classics_site):
    reader = visit(classics_site).load("").run()
    reader.answer("8")
    expect(reader.part("[data-special]")).to_contain_text(["New Game", "Give Up"])
    notes = reader.part("[data-game] a")
    expect(notes).to_have_attribute("href", f"{classics_site.url}games/pfb/")
    reader.halt()
    assert "games/pfb/#L" in reader.part("[data-halted-at] a").get_attribute("href")
    reader.click("menu")
    reader.sees("НОМЕР ИГРЫ")
    expect(reader.part("[data-special]")).to_have_count(0)


def test_the_way_back_to_the_menu_is_in_sight_when_a_game_ends(lab):
    reader = lab("").run()
    reader.answer("1", "0")
    expect(reader.part("[data-action=menu]")).to_be_in_viewport()
    reader.click("menu")
    reader.sees("МЕНЮ")


def test_a_replay_shows_its_typing_and_a_click_takes_over(lab):
    reader = lab("dice/")
    reader.page.get_by_role("button", name="Replay").click()
    expect(reader.part("[data-game]")).to_contain_text("replay is running")
    reader.page.wait_for_function(
        "screen => /\\? 10{1,3}\\s*$/.test(screen.textContent) && !screen.click()",
        arg=reader.screen.element_handle(),
    )
    reader.wait("input")
    assert reader.rows() == ["КОСТИ", "СКОЛЬКО ГРАНЕЙ?"]
    expect(reader.part("[data-game]")).to_be_hidden()


def test_with_a_file_opened_replay_runs_the_published_program(lab, tmp_path):
    (source := tmp_path / "mine.bas").write_text('10 INPUT "MINE",A\n')
    reader = lab("dice/")
    reader.part("input[type=file]").set_input_files(source)
    reader.sees("MINE?")
    reader.page.get_by_role("button", name="Replay").click()
    reader.sees("КОНЕЦ")
    reader.wait("ready")
    assert undo(reader) == ["MINE?"]


def test_a_copied_playthrough_passes_as_it_is(lab, tmp_path):
    reader = lab("dice/").run()
    reader.answer("1E9", "5")
    undo(reader)
    reader.keyboard.type("79")
    reader.keyboard.press("Backspace")
    reader.answer("7")
    reader.click("copy-playthrough")
    paper = reader.part("[data-panel=playthrough] [data-roll]")
    expect(paper).to_contain_text(" ".join(reader.rows()[2].split()))
    block = paper.text_content()
    assert [row for row in block.splitlines() if row.startswith(">")] == ["> 1E9", "> 77"]
    project = shutil.copytree(LAB, tmp_path / "lab")
    with (project / "docs/dice.md").open("a", encoding="utf-8") as page:
        page.write(f"\n{block}\n")
    build(project, tmp_path / "site")
    assert '? <b class="diskpack-typed">77' in (tmp_path / "site/dice/index.html").read_text(
        "utf-8"
    )

    reader.halt()
    reader.answer("N=3")
    reader.click("copy-playthrough")
    expect(reader.part("[data-playthrough-text]")).to_contain_text("done at the prompt")
