"""Builds and serves sites, and works the player as a reader would."""

import contextlib
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import expect

from bench.browser import serving

ROOT = Path(__file__).parents[2]
LAB = Path(__file__).with_name("lab")
PATIENCE_MS = int(os.environ.get("PATIENCE_MS", 60_000))
LAPTOP = {"width": 1280, "height": 720}
UNMOUNTED = "diskpack-explorer[hidden], iskra-machine:not(:has([data-speed-control] option))"
WAITING = re.compile("input|key|ready")
SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"

FOLLOW_LINK = """url => {
  document.querySelector("iskra-machine, h1").id = "left-behind";
  const link = Object.assign(document.createElement("a"), { href: url });
  document.body.append(link);
  link.click();
  link.remove();
}"""

expect.set_options(timeout=PATIENCE_MS)


@dataclass
class Site:
    url: str
    folder: Path

    def image(self, disk):
        return next(self.folder.rglob(f"{disk}.dsk"))


def build(project, folder, **environment):
    command = [sys.executable, "-m", "mkdocs", "build", "-q", "-d", folder]
    inherited = {name: value for name, value in os.environ.items() if name != "SITE_URL"}
    subprocess.run(command, cwd=project, env=inherited | environment, check=True)


@contextlib.contextmanager
def published(project, folder):
    """The project's site, under a sub-path on a plain static server."""
    with serving(folder) as origin:
        site = Site(f"{origin}some/where/", folder / "some/where")
        build(project, site.folder, SITE_URL=site.url)
        yield site


def iskra(*arguments, answers=()):
    """What the command line prints."""
    command = [Path(sys.executable).with_name("iskra"), *map(str, arguments)]
    typed = "".join(f"{answer}\n" for answer in answers)
    return subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", check=True
    ).stdout


def rows_of(text):
    return [row.rstrip() for row in text.rstrip().split("\n")]


class Reader:
    """One tab on a site."""

    def __init__(self, context, site):
        context.set_default_timeout(PATIENCE_MS)
        self.site = site
        self.page = context.new_page()
        self.requests = []
        self.errors = []
        context.on("request", lambda request: self.requests.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.keyboard = self.page.keyboard
        self.player = self.page.locator("iskra-machine")
        self.screen = self.part("[data-screen]")
        self.label = self.part("[data-label]")
        self.notice = self.part("[data-notice]")

    def part(self, selector):
        return self.player.locator(selector)

    def arrive(self, path):
        """Open a page, without waiting for the modules that it then asks for."""
        self.page.goto(self.site.url + path)
        return self

    def load(self, path):
        return self.arrive(path).settle()

    def settle(self):
        expect(self.page.locator(UNMOUNTED)).to_have_count(0)
        return self

    def follow(self, path):
        """Go by a link, which instant navigation follows without loading a page."""
        self.page.evaluate(FOLLOW_LINK, self.site.url + path)
        expect(self.page.locator("#left-behind")).to_have_count(0)
        self.page.wait_for_load_state()  # until Material has its sitemap, a link does load a page
        return self.settle()

    def click(self, action):
        button = self.part(f"[data-action={action}]")
        if action != "run" and not button.is_visible() and self.is_tool(action):
            self.part("[data-action=tools]").click()
        button.click()

    def is_tool(self, action):
        return self.part(f"[data-panel=tools] [data-action={action}]").count() == 1

    def wait(self, state=WAITING):
        expect(self.player).to_have_attribute("data-state", state)

    def run(self):
        self.click("run")
        self.wait()
        return self

    def enter(self, line):
        self.keyboard.type(line)
        self.keyboard.press("Enter")

    def answer(self, *lines):
        for line in lines:
            self.enter(line)
            self.wait()

    def halt(self):
        self.click("halt")
        self.wait("ready")

    def sees(self, text):
        expect(self.screen).to_contain_text(text)

    def rows(self):
        return rows_of(self.screen.inner_text())

    def download(self, action):
        with self.page.expect_download() as download:
            self.click(action)
        return download.value.path()

    def edit(self, source):
        editor = self.part("[data-editor]")
        if not editor.is_visible():
            self.click("editor")
        editor.fill(source)
        self.click("run-edit")

    def worker(self):
        (worker,) = (worker for worker in self.page.workers if "diskpack" in worker.url)
        return worker
