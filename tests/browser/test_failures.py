"""Whatever goes wrong, the reader is told what to do, and can try again."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAB, Site, build

MESSAGE = "[data-failure-text]"


def missing(route):
    route.fulfill(status=404)


def cut_off(route):
    route.fulfill(body=route.fetch().body()[:1000])


@pytest.mark.parametrize(
    ("files", "faults"),
    [
        ("**/*.wasm", {missing: "is missing from this site", cut_off: "cut off"}),
        ("**/worker.js", {missing: "Check your connection"}),
        ("**/*.dsk", {missing: "The disk image could not be loaded", cut_off: "256,256"}),
    ],
)
def test_a_failed_load_says_why_and_a_retry_plays(newcomer, files, faults):
    for attempt, (fault, words) in enumerate(faults.items()):
        newcomer.page.context.route(files, fault)
        if attempt == 0:
            newcomer.load("echo/").click("run")
        else:
            newcomer.click("retry")
        expect(newcomer.part(MESSAGE)).to_contain_text(words)
        newcomer.wait("failed")
        newcomer.page.context.unroute_all(behavior="wait")
    newcomer.click("retry")
    newcomer.wait("input")


def test_a_missing_part_of_the_player_is_explained(newcomer):
    newcomer.page.route("**/player/view/screen.js", missing)
    newcomer.arrive("echo/").wait("failed")
    expect(newcomer.part(MESSAGE)).to_contain_text("could not be loaded")
    newcomer.page.unroute("**/player/view/screen.js")
    with newcomer.page.expect_navigation():
        newcomer.click("retry")
    newcomer.run()


def test_a_crashed_worker_is_replaced(lab):
    reader = lab("echo/").run()
    reader.worker().evaluate("setTimeout(() => { throw new Error('out of luck'); })")
    reader.wait("failed")
    expect(reader.part(MESSAGE)).to_contain_text("out of luck). Try again")
    reader.errors.clear()
    reader.click("retry")
    reader.wait("input")
    reader.answer("AGAIN")
    reader.sees("GOT 1 AGAIN")


def test_a_worker_that_dies_in_silence_is_noticed(newcomer):
    newcomer.page.clock.install()
    newcomer.load("echo/").run()
    with newcomer.worker().expect_event("close"):
        newcomer.worker().evaluate("setTimeout(close)")
    newcomer.keyboard.type("A")
    newcomer.page.clock.run_for(20_000)
    newcomer.wait("failed")
    expect(newcomer.part(MESSAGE)).to_contain_text("stopped answering")


def test_a_page_opened_from_a_folder_says_how_to_serve_it(visit, tmp_path):
    build(LAB, tmp_path, DIRECTORY_URLS="false")
    reader = visit(Site(f"{tmp_path.as_uri()}/", tmp_path)).arrive("echo.html")
    reader.wait("failed")
    expect(reader.part(MESSAGE)).to_contain_text("python -m http.server")
    reader.errors.clear()  # the theme's own search cannot start there either


def test_with_no_javascript_everything_but_play_is_there(visit, lab_site):
    reader = visit(lab_site, java_script_enabled=False).arrive("echo/")
    page = reader.page
    assert reader.rows() == [" ECHO  <B>TYPE</B>", "SAY?"]
    assert "Playing needs JavaScript" in reader.player.inner_text()
    expect(page.get_by_text("It says what it is told.")).to_be_visible()
    expect(page.locator(".diskpack-sectors svg").first).to_be_visible()
    expect(page.locator(".diskpack-source")).to_contain_text("SPECIAL ONE")
    for suffix in (".dsk", ".bas"):
        expect(page.locator(f"a[href$='{suffix}']").first).to_be_visible()
