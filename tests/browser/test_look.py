"""The pages around the player."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAPTOP, ROOT, Reader
from tests.browser.looks import at_size

GAMES = [f"games/{page.stem}/" for page in sorted(ROOT.glob("docs/games/*.md"))]
PHONE = {"width": 390, "height": 844}
TOOLTIP = "string => getComputedStyle(string, '::after').content"


@pytest.fixture(scope="module")
def classics_tab(browser, classics_site):
    with browser.new_context(viewport=LAPTOP, has_touch=True) as context:
        yield Reader(context, classics_site).load("manual/credits/")


@pytest.fixture
def reader(classics_tab):
    """Tests share it, since Material indexes the whole site at each load of a page."""
    yield classics_tab
    assert classics_tab.errors == []


@pytest.fixture
def phone(reader):
    with at_size(reader, PHONE["width"], PHONE["height"]):
        yield reader


def test_title_facts_and_run_are_in_view_on_a_laptop(reader):
    for path in ["", *GAMES]:
        page = reader.follow(path).page
        for selector in ("h1", ".diskpack-facts", "[data-action=run]"):
            expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_no_page_scrolls_sideways_on_a_phone(phone, classics_site):
    folder = classics_site.folder
    pages = (file for file in folder.rglob("*.html") if "moved.js" not in file.read_text())
    paths = [file.relative_to(folder).as_posix() for file in pages]
    # No link leads on from a player alone, so the pages outside the navigation come last.
    for path in sorted(paths, key=lambda path: not path.endswith("index.html")):
        go = phone.follow if path.endswith("index.html") else phone.load
        page = go(path.removesuffix("index.html")).page
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], path
    phone.load("manual/credits/")


def test_a_tap_shows_the_english_of_a_string(phone):
    page = phone.follow("games/bagels/").page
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


def test_the_maps_labels_can_be_read_on_a_phone(phone):
    page = phone.follow("").page
    sizes = page.locator(".diskpack-map text:visible").evaluate_all(
        "all => all.map(text => parseFloat(getComputedStyle(text).fontSize) * text.getCTM().a)"
    )
    assert len(sizes) > 20
    assert min(sizes) >= 10


def test_the_first_jump_in_a_listing_shows_its_line_and_keeps_the_page(visit, classics_site):
    page = visit(classics_site).load("games/startrek/").page
    expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
    player = page.locator("iskra-machine").element_handle()
    jump = page.locator(".nl[data-jump]").nth(3)
    jump.evaluate("link => { link.scrollIntoView({ block: 'center' }); link.click(); }")  # no pause
    page.wait_for_load_state("networkidle")
    line = page.locator("[data-cited]")
    expect(line).to_have_attribute("data-line", jump.inner_text())
    assert 100 < line.bounding_box()["y"] < 400
    assert player.evaluate("player => player.isConnected")
    page.locator("h1").evaluate("heading => heading.classList.add('first-copy')")
    page.go_back()
    expect(page.locator(".first-copy")).to_have_count(0)  # Material puts the page in anew
    page.wait_for_load_state("networkidle")
    page.evaluate("new Promise((resolve) => setTimeout(resolve, 300))")  # and then scrolls it
    expect(jump).to_be_in_viewport()


def test_a_transcript_is_printed_whole(reader):
    page = reader.follow("games/hamurabi/").page
    row = page.locator(".diskpack-fold .diskpack-transcript > div").first
    assert not row.evaluate("row => row.checkVisibility()")
    page.emulate_media(media="print")
    is_printed = row.evaluate("row => row.checkVisibility()")
    page.emulate_media(media="null")
    assert is_printed
