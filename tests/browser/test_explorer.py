"""The sector explorer."""

import pytest
from playwright.sync_api import expect

from iskra import Disk


class Explorer:
    def __init__(self, reader, disk="lab"):
        self.page = reader.page
        self.disk = Disk(reader.site.image(disk).read_bytes())
        self.map = self.page.locator(".diskpack-map > svg")
        self.place = self.page.locator("[data-place]")
        self.meanings = self.page.locator("[data-meanings]")
        self.button = self.page.get_by_role("button", name="Explore the bytes")
        expect(self.button).to_be_visible()

    def click_sector(self, number):
        bank = self.map.locator(".diskpack-bank").nth(number // 338)
        bank.scroll_into_view_if_needed()
        box = bank.bounding_box()
        row, column = divmod(number % 338, 13)
        cell = box["width"] / 13
        self.page.mouse.click(box["x"] + (column + 0.5) * cell, box["y"] + (row + 0.5) * cell)

    def enter(self, field, number):
        self.page.get_by_label(field, exact=True).fill(str(number))
        self.page.keyboard.press("Enter")

    def shows(self, number):
        expect(self.place).to_contain_text(f"Sector {number},")
        cells = self.page.locator("[data-bytes] > span").all_text_contents()
        assert bytes.fromhex("".join(cells)) == self.disk.sector(number)


@pytest.fixture
def explorer(lab):
    return Explorer(lab("dice/"))


def test_its_data_loads_on_demand_and_needs_no_python(newcomer):
    explorer = Explorer(newcomer.load("dice/"))

    def fetched(part):
        return [url for url in newcomer.requests if part in url]

    explorer.page.wait_for_load_state("networkidle")
    assert fetched("meanings.json") == fetched(".dsk") == []
    explorer.button.click()
    explorer.shows(explorer.disk.find("DICE").first)
    expect(explorer.meanings).to_contain_text("tokenised form")
    assert (len(fetched("meanings.json")), fetched("pyodide")) == (1, [])


def test_the_pointer_chooses_any_sector(explorer):
    for number in (0, explorer.disk.find("ECHO").first + 1, 337, 338, 700, 1000):
        explorer.click_sector(number)
        explorer.shows(number)
    explorer.click_sector(0)
    expect(explorer.meanings).to_contain_text("index of 20 sectors")


def test_until_it_is_open_a_file_is_a_link(lab_site, explorer):
    explorer.click_sector(explorer.disk.find("ECHO").first)
    expect(explorer.page).to_have_url(f"{lab_site.url}echo/")
    expect(explorer.page.locator(".diskpack-source")).to_have_attribute("data-program", "ECHO")
    explorer.button.click()
    explorer.shows(explorer.disk.find("ECHO").first)


def test_keys_move_by_sector_track_and_file(explorer):
    file = explorer.disk.find("DICE")
    explorer.map.focus()
    for key, number in [
        *(("Enter", file.first), ("ArrowRight", file.first + 1), ("PageDown", file.last + 1)),
        *(("PageUp", file.first), ("Home", 0), ("ArrowLeft", 0), ("ArrowDown", 13), ("End", 1000)),
    ]:
        explorer.page.keyboard.press(key)
        explorer.shows(number)
    explorer.enter("Sector", 21)
    explorer.shows(21)


def test_a_source_line_shows_its_bytes_and_they_lead_back_to_it(explorer):
    page, sector = explorer.page, explorer.disk.find("DICE").first + 1
    page.locator("#L20 > a").first.click()
    opened = page.locator("#L20 + .diskpack-line-bytes")
    expect(opened).to_be_visible()
    runs = opened.locator(".diskpack-token > :first-child").all_text_contents()
    line = bytes.fromhex(" ".join(runs))
    assert (line[:2], line[2], line[-1]) == (b"\x00\x20", len(line) - 3, 0xFE)
    assert page.url.endswith("#L20")

    start = explorer.disk.sector(sector).index(line)
    opened.get_by_role("button", name=f"Sector {sector}, from byte {start}").click()
    explorer.shows(sector)
    expect(page.locator("[data-bytes] [data-picked]")).to_have_text(["00", "20"])

    page.locator("[data-bytes] > span").nth(start + len(line)).click()
    expect(explorer.meanings.locator("[data-picked]")).to_contain_text("line 30")
    page.get_by_role("link", name="Line 30 in the source").click()
    expect(page.locator("#L30 + .diskpack-line-bytes")).to_be_in_viewport()
    expect(opened).to_have_count(0)


def test_a_line_is_found_by_its_number(explorer):
    explorer.button.click()
    explorer.enter("Line", 30)
    expect(explorer.meanings.locator("[data-picked]")).to_contain_text("line 30")
    explorer.enter("Line", 31)
    expect(explorer.place).to_have_text("DICE has no line 31.")


@pytest.mark.parametrize("field", ["Sector", "Line"])
def test_the_first_click_after_a_typed_number_counts(explorer, field):
    page, sector = explorer.page, explorer.disk.find("DICE").first + 1
    explorer.button.click()
    page.get_by_label(field, exact=True).select_text()
    page.keyboard.type(f"{sector if field == 'Sector' else 10}\n")
    explorer.shows(sector)
    byte = page.locator("[data-bytes] > span").nth(40)
    byte.hover()
    pressed = byte.element_handle()
    byte.click(delay=30)
    assert pressed.evaluate("byte => byte.isConnected && 'picked' in byte.dataset")


def test_markup_on_the_disk_stays_text(lab):
    explorer = Explorer(lab("echo/"))
    explorer.click_sector(explorer.disk.find("ECHO").first + 1)
    expect(explorer.meanings).to_contain_text("<B>TYPE</B>")
    expect(explorer.meanings.locator("b")).to_have_count(0)


def test_a_failed_load_says_so_and_the_next_choice_tries_again(newcomer):
    explorer = Explorer(newcomer.load("dice/"))
    explorer.page.route("**/meanings.json", lambda route: route.fulfill(status=404), times=1)
    explorer.click_sector(0)
    expect(explorer.place).to_contain_text("could not be loaded (HTTP 404)")
    explorer.click_sector(1)
    explorer.shows(1)


def test_it_fits_a_phone(visit, classics_site):
    reader = visit(classics_site, viewport={"width": 390, "height": 844})
    explorer = Explorer(reader.load("games/bagels/"), "classics")
    explorer.button.click()
    explorer.enter("Sector", explorer.disk.find("BAGELS").first + 1)
    reader.page.locator(".diskpack-source [data-line] > a").first.click()
    expect(reader.page.locator(".diskpack-line-bytes")).to_be_visible()
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 390


def test_enter_on_the_map_brings_the_bytes_into_view(explorer):
    explorer.map.evaluate("map => { map.focus(); map.scrollIntoView({ block: 'end' }); }")
    explorer.page.keyboard.press("Enter")
    expect(explorer.page.locator("[data-bytes]")).to_be_in_viewport(ratio=0.9)


def test_enter_finds_the_same_line_again(explorer):
    explorer.button.click()
    explorer.enter("Line", 10)
    expect(explorer.meanings.locator("[data-picked]")).to_contain_text("line 10")
    found = explorer.place.inner_text()
    explorer.page.get_by_label("Previous sector").click()
    expect(explorer.place).not_to_have_text(found)
    explorer.page.get_by_label("Line", exact=True).press("Enter")
    expect(explorer.place).to_have_text(found)


def test_a_click_on_a_glossed_string_opens_its_line(explorer):
    explorer.page.locator(".diskpack-listing [data-english]").first.click()
    expect(explorer.page.locator(".diskpack-line-bytes")).to_be_visible()
