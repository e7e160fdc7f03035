"""Keep offline. Its rules are tested in Node, by `tests/player/offline.test.js`."""

import shutil

from playwright.sync_api import expect

from bench.browser import QuietHandler, serving
from tests.browser.driver import LAB, Reader, Site, build, published

WORKERS = "async () => (await navigator.serviceWorker.getRegistrations()).map((it) => it.scope)"
CACHES = "async () => (await caches.keys()).sort()"
STORED_TEXT = """async () => {
  const cache = await caches.open("diskpack offline /");
  return (await Promise.all((await cache.matchAll()).map((it) => it.text()))).join();
}"""


class CachingHost(QuietHandler):
    """It lets files be cached for ten minutes, and redirects from `index.html`, as hosts do."""

    def do_GET(self):
        if not self.path.endswith("/index.html"):
            return super().do_GET()
        self.send_response(308)
        self.send_header("Location", self.path.removesuffix("index.html"))
        return self.end_headers()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()


def reaches(reader, state):
    expect(reader.player).to_have_attribute("data-offline", state)


def test_a_kept_site_plays_and_searches_with_its_server_stopped(visit, tmp_path):
    with published(LAB, tmp_path) as site:
        reader = visit(site).load("dice/")
        assert [url for url in reader.requests if "offline" in url] == []
        reader.click("tools")
        expect(reader.part("[data-offline-text]")).to_contain_text(" MB")
        assert reader.page.evaluate(WORKERS) == []
        reader.part("[data-action=offline]").dblclick()
        reaches(reader, "kept")
        assert reader.page.evaluate(WORKERS) == [site.url]
    reader.page.reload()
    reaches(reader, "kept")
    reader.follow("echo/").run().answer("HELLO")
    reader.sees("GOT 1 HELLO")
    reaches(reader, "kept")
    with reader.page.expect_download() as download:
        reader.page.locator("a[download][href$='/lab.dsk']").first.click()
    assert download.value.suggested_filename == "lab.dsk"
    assert download.value.path().read_bytes() == site.image("lab").read_bytes()
    reader.page.locator(".md-search__input").press_sequentially("loops")
    expect(reader.page.locator('.md-search-result__item > a[href$="/loops/"]')).to_be_visible()
    expect(reader.arrive("nowhere/").page.locator("h1")).to_have_text(
        "This page was not kept offline"
    )

    other = Reader(reader.page.context, site).load("dice/")
    reaches(other, "kept")
    reaches(reader.load("echo/"), "kept")
    reader.click("offline")
    reaches(other, "none")
    assert reader.page.evaluate(WORKERS) == []
    assert reader.page.evaluate(CACHES) == ["diskpack runtime /some/where/assets/diskpack/"]
    reader.sees("GOT 1 HELLO")  # the saved game


def test_a_republished_site_replaces_the_copy(visit, lab_site, tmp_path):
    project = shutil.copytree(LAB, tmp_path / "project")
    folder = shutil.copytree(lab_site.folder, tmp_path / "site")
    (project / "docs/about.md").unlink()
    source = project / "disks/lab/echo.bas"
    source.write_text(source.read_text("utf-8").replace('"GOT', '"HEARD'), "utf-8")
    with serving(folder, CachingHost) as url:
        reader = visit(Site(url, folder)).load("echo/")
        reader.click("offline")
        reaches(reader, "kept")
        assert 'PRINT "GOT"' in reader.page.evaluate(STORED_TEXT)
        build(project, folder)
        expect(reader.load("echo/").page.locator("diskpack-listing")).to_contain_text("HEARD")
        reaches(reader, "kept")
    assert 'PRINT "GOT"' not in reader.page.evaluate(STORED_TEXT)
    reader.load("echo/").run().answer("HELLO")
    reader.sees("HEARD 1 HELLO")
    expect(reader.arrive("about/").page.locator("h1")).to_contain_text("not kept")


def test_the_button_says_why_in_a_frame(newcomer):
    page = newcomer.arrive("about/").page
    page.set_content(f'<iframe src="{newcomer.site.url}disks/lab/programs/echo.html"></iframe>')
    frame = page.frame_locator("iframe")
    frame.locator("[data-action=tools]").click()
    frame.locator("[data-action=offline]").click()
    expect(frame.locator("[data-offline-text]")).to_contain_text("outside this frame")
    assert page.evaluate(WORKERS) == []
