"""From the first screen to a running program, on any host and theme."""

import pytest
from playwright.sync_api import expect

from bench.browser import serving
from tests.browser.driver import LAB, Site, build, iskra, rows_of

RECORD_STATES = """player => {
  window.states = [];
  new MutationObserver(() => states.push(player.dataset.state))
    .observe(player, { attributeFilter: ["data-state"] });
}"""


def test_the_first_screen_is_the_one_that_the_program_draws(lab):
    reader = lab("echo/")
    reader.wait("idle")
    first = reader.rows()
    assert first == [" ECHO  <B>TYPE</B>", "SAY?"]
    assert reader.screen.locator("mark").all_text_contents() == [" ECHO "]
    assert reader.run().rows() == first
    assert reader.screen.locator("mark").all_text_contents() == [" ECHO "]


def test_the_first_view_is_calm(lab):
    buttons = lab("echo/").part("button:visible")
    expect(buttons).to_have_text(["Run this disk", "More"], use_inner_text=True)


def test_a_seed_gives_the_screen_of_the_command_line(lab, lab_site):
    answers = ["1000000", "6", "1000"]
    reader = lab("dice/?seed=412").run()
    reader.answer(*answers)
    printed = iskra("run", lab_site.image("lab"), "DICE", "--seed=412", "--screen", answers=answers)
    assert reader.rows() == rows_of(printed)


def test_with_no_seed_each_run_is_fresh(lab):
    reader = lab("dice/").run()
    reader.answer("1E12")
    first = reader.rows()
    reader.click("restart")
    reader.wait("input")
    reader.answer("1E12")
    assert reader.rows()[:2] == first[:2]
    assert reader.rows()[2] != first[2]


def test_a_seed_that_is_no_number_is_explained(lab):
    expect(lab("dice/?seed=lucky").run().notice).to_contain_text("not a whole number")


@pytest.mark.parametrize("loop", ["1", "2", "3", "4", "5"])
def test_halt_restart_and_run_answer_in_any_endless_loop(lab, loop):
    reader = lab("loops/").run()
    reader.enter(loop)
    reader.wait("key" if loop == "3" else "running")
    reader.click("restart")
    reader.wait("input")
    assert reader.rows() == ["WHICH LOOP?"]
    reader.enter(loop)
    reader.halt()
    assert reader.rows()[-1] == ":"
    reader.click("run")
    reader.wait("key" if loop == "3" else "running")


def test_run_does_not_throw_away_a_game_in_play(lab):
    reader = lab("echo/").run()
    reader.answer("ONE")
    reader.run().answer("TWO")
    reader.sees("GOT 2 TWO")


def test_it_loads_with_real_progress_and_keeps_what_is_typed_meanwhile(newcomer):
    held = []
    newcomer.page.context.route("**/*.wasm", lambda route: held.append(route))
    newcomer.load("echo/").player.evaluate(RECORD_STATES)
    newcomer.click("run")
    newcomer.wait("loading")
    newcomer.enter("early")
    bar = newcomer.part("progress")
    newcomer.page.wait_for_function("bar => bar.value > 0", arg=bar.element_handle())
    assert 0 < bar.evaluate("bar => bar.position") < 1
    assert "MB" in newcomer.part("[data-loading]").get_attribute("data-amount")
    held[0].continue_()
    newcomer.sees("GOT 1 EARLY")
    newcomer.wait("input")
    assert newcomer.page.evaluate("states[0]") == "loading"
    assert all(url.startswith(newcomer.site.url) for url in newcomer.requests)


def test_run_and_keys_count_even_before_the_player_has_arrived(newcomer):
    held = []
    newcomer.page.route("**/player/player.js", lambda route: held.append(route))
    newcomer.arrive("echo/").click("run")
    newcomer.enter("sooner")
    held[0].continue_()
    newcomer.sees("GOT 1 SOONER")


def test_halt_gives_up_loading(newcomer):
    newcomer.page.context.route("**/*.wasm", lambda _: None)
    newcomer.load("echo/").click("run")
    newcomer.wait("loading")
    newcomer.click("halt")
    newcomer.wait("idle")


@pytest.mark.parametrize(
    ("theme", "directories"), [("material", "false"), ("mkdocs", "true"), ("readthedocs", "false")]
)
def test_it_plays_in_any_theme_with_no_site_url(visit, tmp_path, theme, directories):
    build(LAB, tmp_path, THEME=theme, DIRECTORY_URLS=directories)
    with serving(tmp_path) as url:
        reader = visit(Site(url, tmp_path))
        reader.load("echo/" if directories == "true" else "echo.html").run()
        reader.answer("snp/?")  # each is a shortcut of some theme
        reader.sees("GOT 1 SNP/?")
        assert reader.part(".iskra-pan").evaluate("pan => pan.scrollWidth <= pan.clientWidth")
