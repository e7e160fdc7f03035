"""Python is fetched only for a reader who means to play, and only once in a visit."""

from playwright.sync_api import expect

from tests.browser.driver import SAVE_DATA


def runtime_requests(reader):
    return [url for url in reader.requests if url.endswith((".wasm", ".bin", "/worker.js"))]


def test_a_reader_who_only_reads_gets_no_python(newcomer):
    newcomer.load("about/").page.wait_for_load_state("networkidle")
    scripts = [url for url in newcomer.requests if "/player/" in url and url.endswith(".js")]
    assert [url.rpartition("/")[2] for url in scripts] == ["index.js"]
    newcomer.load("dice/")
    newcomer.keyboard.press("End")
    newcomer.page.wait_for_load_state("networkidle")
    assert runtime_requests(newcomer) == []


def test_the_pointer_or_focus_begins_the_loading(visit, lab_site):
    for show_intent in (lambda run: run.hover(), lambda run: run.focus()):
        reader = visit(lab_site).load("echo/")
        with reader.page.context.expect_event("request", lambda r: r.url.endswith(".wasm")):
            show_intent(reader.part("[data-action=run]"))
        reader.wait("idle")


def test_a_reader_who_saves_data_loads_nothing_until_run(newcomer):
    newcomer.page.add_init_script(SAVE_DATA)
    newcomer.load("echo/")
    newcomer.screen.hover()
    newcomer.part("[data-action=run]").focus()
    newcomer.page.wait_for_load_state("networkidle")
    assert runtime_requests(newcomer) == []
    newcomer.run()
    assert runtime_requests(newcomer) != []


def test_the_first_question_is_answered_during_the_download(newcomer):
    downloads = []
    newcomer.page.context.route("**/*.wasm", lambda route: downloads.append(route))
    newcomer.load("echo/")
    first = newcomer.rows()
    newcomer.click("run")
    newcomer.keyboard.type("dropped")
    newcomer.sees("SAY? DROPPED")
    newcomer.click("restart")
    assert newcomer.rows() == first
    newcomer.click("halt")
    newcomer.click("run")
    newcomer.keyboard.type("hellp")
    newcomer.keyboard.press("Backspace")
    newcomer.keyboard.type("o\n")
    newcomer.sees("SAY? HELLO")
    expect(newcomer.part("progress")).to_be_visible()
    assert newcomer.part("[data-loading]").bounding_box()["height"] < 12
    while not downloads:
        newcomer.page.wait_for_timeout(20)
    downloads[0].continue_()
    newcomer.wait("input")
    assert newcomer.rows() == [first[0], "SAY? HELLO", "GOT 1 HELLO", "SAY?"]


def test_a_second_game_uses_the_same_worker_and_no_page_is_reloaded(newcomer):
    newcomer.load("loops/").run().enter("2")
    newcomer.sees("ROW")
    newcomer.page.evaluate("window.samePage = true")
    worker, fetched = newcomer.worker(), runtime_requests(newcomer)
    newcomer.page.locator(".md-sidebar--primary").get_by_role("link", name="Echo").click()
    expect(newcomer.player).to_have_attribute("data-program", "ECHO")
    newcomer.wait("idle")
    newcomer.run().answer("SECOND")
    assert newcomer.rows() == [" ECHO  <B>TYPE</B>", "SAY? SECOND", "GOT 1 SECOND", "SAY?"]
    assert newcomer.page.evaluate("window.samePage")
    assert newcomer.worker() is worker
    assert runtime_requests(newcomer) == fetched
    newcomer.page.go_back()
    expect(newcomer.player).to_have_attribute("data-program", "LOOPS")
    newcomer.sees("ROW")
    newcomer.click("run")
    newcomer.wait("running")
    assert newcomer.worker() is worker


def test_a_link_within_the_page_does_not_end_the_game(newcomer):
    reader = newcomer.load("dice/").run()
    reader.answer("1")
    reader.halt()
    reader.page.locator("h1").evaluate("heading => heading.classList.add('first-copy')")
    reader.page.locator(".md-sidebar--secondary a[href*='#']").first.click()
    expect(reader.page.locator(".first-copy")).to_have_count(0)  # Material has replaced the page
    expect(reader.page.locator("#L20")).to_have_attribute("aria-current", "step")
    expect(reader.page.get_by_role("button", name="Replay")).to_have_count(1)
    reader.click("halted-continue")
    reader.wait("input")
    reader.answer("1")
    assert reader.rows().count("ВЫПАЛО 1") == 2


def test_a_double_click_on_run_leaves_the_keys_with_the_machine(lab):
    reader = lab("echo/").run()
    # Run scrolls the player into view, so the second half can fall on a word of the screen.
    reader.screen.hover(position={"x": 8, "y": 8})
    reader.page.mouse.down(click_count=2)
    reader.page.mouse.up(click_count=2)
    expect(reader.part("[data-keyboard]")).to_be_focused()
