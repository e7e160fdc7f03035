"""The pages around the player."""

from playwright.sync_api import expect

from tests.browser.driver import ROOT

GAMES = [f"games/{page.stem}/" for page in sorted(ROOT.glob("docs/games/*.md"))]
PHONE = {"width": 390, "height": 844}
TOOLTIP = "string => getComputedStyle(string, '::after').content"


def test_title_facts_and_run_are_in_view_on_a_laptop(visit, classics_site):
    reader = visit(classics_site)
    for path in ["", *GAMES]:
        page = reader.load(path).page
        for selector in ("h1", ".diskpack-facts", "[data-action=run]"):
            expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_no_page_scrolls_sideways_on_a_phone(visit, classics_site):
    reader = visit(classics_site, viewport=PHONE)
    for file in classics_site.folder.rglob("*.html"):
        page = reader.load(file.relative_to(classics_site.folder).as_posix()).page
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], file


def test_a_tap_shows_the_english_of_a_string(visit, classics_site):
    page = visit(classics_site, viewport=PHONE, has_touch=True).load("games/bagels/").page
    first, second = page.locator(".diskpack-source [data-english]").all()[:2]
    assert first.evaluate(TOOLTIP) == "none"
    first.tap()
    assert first.evaluate(TOOLTIP) == f'"{first.get_attribute("data-english")}"'
    assert second.evaluate(TOOLTIP) == "none"
    page.get_by_label("Show the English").check()
    assert second.evaluate(TOOLTIP) != "none"


def test_the_map_leads_to_a_game_without_javascript(visit, classics_site):
    page = visit(classics_site, java_script_enabled=False).arrive("").page
    page.locator('.diskpack-map [data-name="BAGELS"] text').click()
    expect(page).to_have_url(f"{classics_site.url}games/bagels/")


def test_the_maps_labels_can_be_read_on_a_phone(visit, classics_site):
    page = visit(classics_site, viewport=PHONE).load("").page
    sizes = page.locator(".diskpack-map text:visible").evaluate_all(
        "all => all.map(text => parseFloat(getComputedStyle(text).fontSize) * text.getCTM().a)"
    )
    assert len(sizes) > 20
    assert min(sizes) >= 10


def test_the_first_jump_in_a_listing_shows_its_line_and_keeps_the_page(visit, classics_site):
    page = visit(classics_site).load("games/startrek/").page
    expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
    player = page.locator("iskra-machine").element_handle()
    jump = page.locator("[data-jump]").nth(3)
    jump.click()
    page.wait_for_load_state("networkidle")
    line = page.locator(".diskpack-line[aria-current]")
    expect(line).to_have_attribute("data-line", jump.inner_text())
    assert 100 < line.bounding_box()["y"] < 400
    assert player.evaluate("player => player.isConnected")
    page.go_back()
    expect(jump).to_be_in_viewport()


def test_a_transcript_is_printed_whole(visit, classics_site):
    page = visit(classics_site).load("games/hamurabi/").page
    row = page.locator(".diskpack-fold .diskpack-transcript > div").first
    assert not row.evaluate("row => row.checkVisibility()")
    page.emulate_media(media="print")
    assert row.evaluate("row => row.checkVisibility()")
