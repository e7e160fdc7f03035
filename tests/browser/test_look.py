"""The pages around the player."""

import pytest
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


@pytest.mark.parametrize("name", ["bagels", "багель"])
def test_search_finds_a_game_by_either_name(visit, classics_site, name):
    page = visit(classics_site).load("").page
    expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
    page.locator(".md-search__input").press_sequentially(name)
    page.keyboard.press("End")  # Material searches as a key comes up, and Cyrillic sends none.
    expect(page.locator('.md-search-result__item > a[href$="games/bagels/"]')).to_be_visible()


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
