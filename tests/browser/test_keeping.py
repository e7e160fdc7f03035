"""A game outlasts a reload, and its answers can be taken back. tests/player has the rules."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAB, SAVE_DATA, build

RECORDS = """async ([change]) => {
  const player = document.querySelector("script[src$='player/index.js']").src;
  const { databaseOf } = await import(new URL("shelf/database.js", player));
  return databaseOf("/some/where/").transact(["games"], async (transaction) => {
    const rows = [];
    for (const key of await transaction.keys("games")) {
      const record = await transaction.get("games", key);
      if (!record.format) continue;
      rows.push(...(record.still?.rows ?? []));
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
    reader.sees("? 77")  # the store can be ahead of the screen
    await_stored(reader, "? 77")
    rows, english = reader.rows(), reader.part("[data-subtitles]").inner_text()
    reader.page.add_init_script(SAVE_DATA)  # or having played would begin the loading
    reader.page.goto("about:blank")  # the worker goes on fetching for its cache until it ends
    reader.requests.clear()
    reader.arrive("dice/")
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


def test_a_game_that_cannot_be_restored_says_so_and_offers_a_new_one(lab):
    reader = lab("echo/").run()
    reader.answer("ONE")
    reader.follow("about/")
    await_stored(reader, "GOT 1")
    reader.page.evaluate(RECORDS, ["snapshot"])
    reader.follow("echo/")
    reader.click("run")
    expect(reader.part("[data-game]")).to_contain_text("cannot be restored")
    reader.click("new-game")
    reader.wait("input")
    reader.answer("TWO")
    reader.sees("GOT 1 TWO")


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
