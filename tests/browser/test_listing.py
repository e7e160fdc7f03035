"""Ranges and marked variables in a listing, and what works with no script."""

import pytest
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
STRAY_CALLERS = """[...document.querySelectorAll("[data-from]")].filter((callers) => {
  const [own, line] = [callers, callers.nextElementSibling].map((e) => e.getBoundingClientRect());
  return own.top > line.top + 1 || own.bottom > line.bottom + 1;
}).map((callers) => callers.dataset.from)"""


def cited(page):
    return page.locator("[data-cited]")


def test_a_generated_address_leads_to_the_written_pages_line(visit, classics_site):
    page = visit(classics_site).page
    page.goto(f"{classics_site.url}disks/classics/bagels/?seed=1#L2000")
    expect(page).to_have_url(f"{classics_site.url}games/bagels/?seed=1#L2000")
    expect(page.locator("#L2000")).to_be_in_viewport()


def test_a_range_can_be_followed_and_made(visit, classics_site):
    reader = visit(classics_site).load("games/startrek/#L450-L480")
    page = reader.page
    expect(cited(page)).to_have_count(4)
    expect(page.locator("#L450")).to_be_in_viewport()

    page.locator("#L520 > a").first.click()
    page.locator("#L500 > a").first.click(modifiers=["Shift"])
    expect(cited(page)).to_have_count(3)
    assert page.url.endswith("#L500-L520")

    reader.follow("games/bagels/#L2000-L2020")
    expect(cited(page).first).to_have_id("L2000")
    expect(page.locator("#L2000")).to_be_in_viewport()


def test_choosing_a_variable_marks_its_uses_and_no_others(visit, classics_site):
    page = visit(classics_site).load("games/startrek/").page
    expect(page.locator("[data-scripted]")).to_have_count(1)
    card = page.locator("[data-panel=variable]")
    page.locator("#L220 var").first.click()  # Y(I)-Y
    expect(page.locator("#L220 [data-marked]")).to_have_count(1)
    expect(page.locator("#L190 [data-marked]")).to_have_text("Y")
    expect(card).to_be_in_viewport()
    expect(card).to_contain_text("Y()")
    expect(page.locator(".diskpack-line-bytes")).to_have_count(0)

    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    page.locator("#L220 var").first.dblclick()
    expect(card).to_be_visible()

    page.locator("[data-variable-index] summary").click()
    button = page.locator('[data-variable="Y"] button')
    button.press("Enter")
    expect(button).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#L190 [data-marked]")).to_have_count(0)
    expect(page.locator("#L220 [data-marked]")).to_have_count(1)
    card.get_by_role("button").press("Enter")
    expect(button).to_be_focused()
    expect(page.locator("[data-marked]")).to_have_count(0)
    expect(card).to_be_hidden()


@pytest.mark.parametrize("viewport", [{"width": 1400, "height": 900}, PHONE], ids=["wide", "phone"])
def test_the_rest_needs_no_script(visit, classics_site, viewport):
    page = visit(classics_site, viewport=viewport, java_script_enabled=False).page
    page.goto(f"{classics_site.url}games/startrek/")
    for guide in ("outline", "variable-index"):
        page.locator(f"[data-{guide}] summary").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    page.locator("[data-outline] tbody th a", has_text="400").first.click()
    expect(page.locator("#L400")).to_be_in_viewport()

    assert page.evaluate(STRAY_CALLERS) == []
    line, note = page.locator("#L410"), page.locator('[data-note="410"]').bounding_box()
    box = line.bounding_box()
    assert (note["x"] >= box["x"] + box["width"]) == (viewport != PHONE)
    assert (note["y"] >= box["y"] + box["height"]) == (viewport == PHONE)

    assert "800: GOSUB" in " ".join(line.inner_text().split())
    page.get_by_label("Show the exact spacing").check()
    assert line.inner_text().strip() == "410 GOSUB 800:GOSUB 4300"
