"""A program's player alone, in a frame of a page from another origin."""

import json
import shutil
from html.parser import HTMLParser

import pytest
from playwright.sync_api import expect

from bench.browser import serving
from tests.browser.driver import LAB, SAVE_DATA, Site, build
from tests.browser.test_hosts import POLICY, under_policy

WIDE = {"width": 1300, "height": 900}
SIZES = [(360, 400), (360, 800), (640, 400), (700, 450), (1200, 400), (1200, 800)]
# The parts that scroll, and those that are not wholly in the frame or in the glass.
MISFITS = """(player) => {
  const scrolls = (part) =>
    part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1;
  const leaves = (outer) => (part) => {
    const [a, b] = [part, outer].map((each) => each.getBoundingClientRect());
    return a.left < b.left - 1 || a.right > b.right + 1 || a.bottom > b.bottom + 1;
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const glass = player.querySelector(".iskra-glass");
  return [
    ...all("html, body, iskra-machine, footer > div").filter(scrolls),
    ...all(".iskra-bar button, .iskra-glass, footer, [data-notes]").filter(leaves(document.body)),
    ...all("[data-screen], [data-subtitles]:not([hidden])").filter(leaves(glass)),
  ].map((part) => part.cloneNode().outerHTML.slice(0, 60));
}"""
HAS_SIZE = """async (player, [width, height]) => {
  do await new Promise(requestAnimationFrame);
  while (player.offsetWidth !== width || innerHeight !== height);
}"""
TYPE_SIZE = "screen => Math.round(parseFloat(getComputedStyle(screen).fontSize))"
REFUSE_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"]) {
  Object.defineProperty(window, name, {
    get() { throw new DOMException("Access is denied.", "SecurityError"); },
  });
}"""


@pytest.fixture
def blog(visit, tmp_path):
    """Gives a reader of a page on another server, whose player is the one in that page's frame."""
    (tmp_path / "blog").mkdir()
    with serving(tmp_path / "blog") as url:

        def post(code, *, before=None, **options):
            page = f"<!doctype html><meta charset=utf-8><title>A post</title>{code}"
            (tmp_path / "blog/index.html").write_text(page, "utf-8")
            reader = visit(Site(url.replace("127.0.0.1", "localhost"), tmp_path), **options)
            if before:
                reader.page.add_init_script(before)
            reader.arrive("")
            reader.frame = reader.page.frame_locator("iframe")
            reader.player = reader.frame.locator("iskra-machine")
            reader.screen = reader.part("[data-screen]")
            expect(reader.part("[data-speed-control] option")).not_to_have_count(0)
            return reader

        yield post


def frame_of(site, slug):
    return f'<iframe src="{site.url}disks/lab/programs/{slug}.html" width=700 height=560></iframe>'


def elements_of(code):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(code)
    return found


def copy_frame(reader):
    reader.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    reader.click("share")
    reader.click("copy-frame")
    expect(reader.part("[data-frame-text]")).to_contain_text("Copied.")
    return reader.page.evaluate("navigator.clipboard.readText()")


def sizes_of_the_frame(reader):
    """Gives each size once the frame has it."""
    resize = "(frame, [width, height]) => Object.assign(frame, { width, height })"
    for size in SIZES:
        reader.page.locator("iframe").evaluate(resize, size)
        reader.player.evaluate(HAS_SIZE, size)
        yield size


def assert_fills_any_frame(reader):
    for size in sizes_of_the_frame(reader):
        assert reader.player.evaluate(MISFITS) == [], size
        assert reader.player.bounding_box()["height"] > size[1] - 60


def test_a_picture_fills_a_frame_of_any_size_without_scrolling(blog, lab_site):
    reader = blog(frame_of(lab_site, "draw"), viewport=WIDE)
    assert_fills_any_frame(reader)
    assert_fills_any_frame(reader.run())


def test_so_does_text_which_the_on_screen_keyboard_leaves_readable(blog, lab_site):
    reader = blog(frame_of(lab_site, "dice"), viewport=WIDE)
    assert_fills_any_frame(reader)
    assert_fills_any_frame(reader.run())
    reader.answer(*"6" * 12)
    reader.click("keypad")
    for size in sizes_of_the_frame(reader):
        assert reader.screen.evaluate(TYPE_SIZE) >= 10, size
        for part in (".iskra-bar", ".iskra-cursor", "[data-subtitles] > div", ".iskra-keypad"):
            expect(reader.part(part).last).to_be_in_viewport(ratio=0.9)


def test_it_loads_no_runtime_until_asked_and_plays_where_storage_is_refused(blog, lab_site):
    reader = blog(frame_of(lab_site, "echo"), before=REFUSE_STORAGE)
    reader.screen.hover()
    reader.click("tools")
    reader.page.wait_for_load_state("networkidle")
    assert not reader.page.workers
    assert [url for url in reader.requests if "pyodide" in url or ".dsk" in url] == []
    reader.run().answer("ONE", "TWO")
    reader.sees("GOT 2 TWO")
    expect(reader.part("[data-notice]")).to_contain_text("refuses storage, so your game")
    assert any("pyodide" in url for url in reader.requests)
    reader.click("undo")
    expect(reader.screen).not_to_contain_text("TWO")
    reader.edit('10 PRINT "MINE"')
    reader.sees("MINE")
    expect(reader.part("[data-notice]")).to_contain_text("refuses storage")
    assert b"MINE" in reader.download("download").read_bytes()


def test_it_says_where_the_disk_is_from_and_opens_the_notes_outside_the_frame(blog, lab_site):
    reader = blog(frame_of(lab_site, "dice"))
    expect(reader.frame.locator("footer .diskpack-provenance")).to_contain_text("A model")
    with reader.page.context.expect_page() as opened:
        reader.frame.locator("[data-notes]").click()
    expect(opened.value).to_have_url(f"{lab_site.url}dice/")


def test_it_follows_the_readers_light_or_dark(blog, lab_site):
    reader = blog(frame_of(lab_site, "dice"))
    for scheme, paper in (("light", "rgb(244, 241, 232)"), ("dark", "rgb(21, 26, 23)")):
        reader.page.emulate_media(color_scheme=scheme)
        expect(reader.frame.locator("body")).to_have_css("background-color", paper)


def test_it_plays_and_fits_with_special_keys_under_a_strict_policy(blog, lab_site):
    with under_policy(lab_site, POLICY) as site:
        reader = blog(frame_of(site, "echo"), viewport=WIDE)
        assert_fills_any_frame(reader)
        assert_fills_any_frame(reader.run())
        reader.answer("STRICT")
        reader.sees("GOT 1 STRICT")
    elements = elements_of((lab_site.folder / "disks/lab/programs/draw.html").read_text("utf-8"))
    assert [tag for tag, attributes in elements if tag == "style" or "style" in attributes] == []
    assert all("src" in attributes for tag, attributes in elements if tag == "script")


def test_it_is_in_no_index_or_navigation(lab_site):
    search = json.loads((lab_site.folder / "search/search_index.json").read_bytes())
    assert [entry for entry in search["docs"] if "programs/" in entry["location"]] == []
    assert "programs/" not in (lab_site.folder / "sitemap.xml").read_text("utf-8")
    page = elements_of((lab_site.folder / "dice/index.html").read_text("utf-8"))
    assert not any(each.get("href", "").endswith("programs/dice.html") for _, each in page)


def test_an_edited_program_travels_in_its_frame(blog, lab):
    author = lab("echo/")
    author.edit('10 PRINT "MINE":INPUT A')
    author.sees("MINE")
    reader = blog(copy_frame(author))
    expect(reader.part("[data-label]")).to_contain_text("not the published program")
    reader.run().sees("MINE")


def test_share_gives_a_frame_with_no_site_url_or_directory_urls(blog, visit, tmp_path):
    title = '"><b>Echo</b> & co'
    project = shutil.copytree(LAB, tmp_path / "lab", ignore=shutil.ignore_patterns("*.md"))
    (project / "docs/echo.md").write_text(f"---\ndisk: lab\nprogram: ECHO\ntitle: '{title}'\n---\n")
    build(project, tmp_path / "site", DIRECTORY_URLS="false")
    with serving(tmp_path / "site") as url:
        author = visit(Site(url, tmp_path / "site"))
        author.page.add_init_script(SAVE_DATA)  # or pointing at Share would start Python
        code = copy_frame(author.load("echo.html"))
        ((tag, attributes),) = elements_of(code)
        assert (tag, attributes["src"]) == ("iframe", f"{url}disks/lab/programs/echo.html")
        assert title in attributes["title"]
        reader = blog(code)
        expect(reader.frame.locator("[data-notes] b")).to_have_text(title)
        expect(reader.frame.locator("[data-notes]")).to_have_js_property("href", f"{url}echo.html")
        reader.run().sees("SAY?")
