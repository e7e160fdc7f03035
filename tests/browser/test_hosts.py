"""A site looks and plays the same under a strict policy, minified, and built by ProperDocs."""

import contextlib
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from bench.browser import QuietHandler, serving
from tests.browser.driver import LAB, Site, build

POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'"
OURS = "iskra-machine, iskra-machine *, [class^=diskpack-], [class^=diskpack-] *"
PAGES = ["", "dice/", "draw/", "echo/"]
# As the theme's styles arrive, its links fade to their colour.
FINISH_FADING = "() => document.getAnimations().forEach((animation) => animation.finish())"
LOOKS = """parts => parts.map((part) => {
  const style = getComputedStyle(part), { width, height } = part.getBoundingClientRect();
  const text = /^pre|break-spaces/.test(style.whiteSpace) ? part.textContent : "";
  return [part.localName, Math.round(width), Math.round(height), style.top, style.color, text];
})"""


@contextlib.contextmanager
def under_policy(site, policy):
    class Host(QuietHandler):
        def end_headers(self):
            self.send_header("Content-Security-Policy", policy)
            super().end_headers()

    with serving(site.folder, Host) as url:
        yield Site(url, site.folder)


@pytest.fixture
def looks(visit):
    """The size, place, colour and spaced text of each of our elements, without JavaScript."""

    def of(site):
        reader = visit(site, java_script_enabled=False)
        parts = reader.page.locator(OURS)
        found = []
        for path in PAGES:
            reader.arrive(path).page.evaluate(FINISH_FADING)
            found += [(path, *look) for look in parts.evaluate_all(LOOKS)]
        return found

    return of


def test_our_markup_has_nothing_inline(visit, lab_site):
    reader = visit(lab_site, java_script_enabled=False)
    for path in PAGES:
        assert reader.arrive(path).page.locator(OURS).count() > 100
        assert reader.page.locator("article :is([style], script, style)").count() == 0


def test_a_strict_policy_changes_no_looks(looks, lab_site):
    with under_policy(lab_site, POLICY) as site:
        assert looks(site) == looks(lab_site)


def test_subtitles_cards_and_the_meter_have_their_measures_under_it(visit, lab_site):
    with under_policy(lab_site, POLICY) as site:
        reader = visit(site, java_script_enabled=False).arrive("dice/")
        first, second = (line.bounding_box() for line in reader.part("[data-row]").all())
        assert second["y"] >= first["y"] + first["height"] - 1
        share = int(reader.page.locator(".diskpack-coverage strong").inner_text().rstrip("%"))
        meter, filled = reader.page.locator(".diskpack-meter, .diskpack-meter rect").all()
        filled_share = filled.bounding_box()["width"] / meter.bounding_box()["width"]
        assert filled_share == pytest.approx(share / 100, abs=0.02)
        stills = reader.arrive("").page.locator(".diskpack-card [data-still-columns]")
        fits = "all => all.map((still) => still.offsetWidth <= still.parentElement.clientWidth)"
        assert set(stills.evaluate_all(fits)) == {True}


def test_a_game_plays_under_it_on_each_visit(visit, lab_site):
    with under_policy(lab_site, POLICY) as site:
        reader = visit(site)
        for _ in range(2):
            reader.load("echo/").run().answer("STRICT")
            reader.sees("GOT 1 STRICT")
    # Material's own script misses what the policy has kept its inline ones from defining.
    reader.errors[:] = [error for error in reader.errors if "__md_" not in error.message]


def test_a_policy_that_forbids_webassembly_is_named(visit, lab_site):
    with under_policy(lab_site, "default-src 'self' 'unsafe-inline'") as site:
        reader = visit(site).load("echo/")
        reader.click("run")
        message = reader.part("[data-failure-text]")
        expect(message).to_contain_text("Content-Security-Policy")
        expect(message).to_contain_text("'wasm-unsafe-eval'")
        expect(message).not_to_contain_text("tabs")


def test_minifying_changes_no_looks(looks, visit, lab_site, tmp_path):
    project = shutil.copytree(LAB, tmp_path / "lab")
    config = project / "mkdocs.yml"
    minifying = "diskpack, minify: {minify_html: true}]"
    config.write_text(config.read_text("utf-8").replace("diskpack]", minifying), "utf-8")
    build(project, tmp_path / "site")
    plain, small = (each / "dice/index.html" for each in (lab_site.folder, tmp_path / "site"))
    assert small.stat().st_size < 0.9 * plain.stat().st_size
    with serving(tmp_path / "site") as url:
        site = Site(url, tmp_path / "site")
        assert looks(site) == looks(lab_site)
        visit(site).load("echo/").run().sees("SAY?")


def test_properdocs_builds_a_site_that_plays(visit, tmp_path):
    command = [sys.executable, "-m", "properdocs", "build", "-q", "-d", tmp_path]
    subprocess.run([*command, "-f", LAB / "mkdocs.yml"], check=True)
    with serving(tmp_path) as url:
        visit(Site(url, tmp_path)).load("echo/").run().sees("SAY?")
