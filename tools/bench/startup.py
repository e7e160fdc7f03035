"""The player in Chromium: how soon it starts and answers, and what it costs while it runs."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page

from bench.browser import UncachedHandler, chromium, serving
from diskpack.runtime import release
from diskpack.runtime.obtain import obtain_pyodide
from diskpack.runtime.usercache import UserCache

CONFIG = Path(__file__).parents[2] / "mkdocs.yml"
PROBES = Path(__file__).with_name("startup-probes.js")
FIRST_GAME, SECOND_GAME = "games/bagels/", "games/pfb/"
ROUNDS = 7
READING_MS = 3000
WATCH_MS = 4000
PRINT_WARM_UP_MS, PRINT_MS = 10_000, 20_000

BUSY_LOOP = ["10 A=A+1:GOTO 10"]
KEYIN_LOOP = ["10 KEYIN A$,20,20:GOTO 10", "20 END"]
COUNTING_KEYIN_LOOP = ["10 A=A+1:KEYIN A$,20,20:GOTO 10", "20 END"]
PRINT_LOOP = ['10 A=A+1:PRINT "LINE";A:GOTO 10']
DRAWING_LOOP = [
    "10 PLOT <,,R>,<559*RND(1),255*RND(1),D>:IF RND(1)>.001 THEN 10",
    "20 PRINT /10:GOTO 10",
]


def main() -> None:
    with tempfile.TemporaryDirectory() as name, serving(Path(name)) as url:
        site = Path(name)
        _build(site, url)
        with chromium() as browser:
            print(f"The player, in Chromium {browser.version}, on loopback")
            _starting(browser, url)
            _download(browser, url, site)
            _fetched_again(browser, site)
            _echo(browser, url)
            _processor_use(browser, url)
            _endless_print(browser, url)
            _endless_drawing(browser, url)


def _row(label: str, figure: str, comparison: str = "") -> None:
    print(f"  {label:<44}{figure:>10}   {comparison}".rstrip(), flush=True)


def _build(site: Path, url: str) -> None:
    """Our site, with Pyodide as it ships beside it."""
    build = [sys.executable, "-m", "mkdocs", "build", "-q", "-f", str(CONFIG), "-d", str(site)]
    subprocess.run(build, env=os.environ | {"SITE_URL": url}, check=True)
    shutil.copy(PROBES, site)
    stock = site / "stock"
    stock.mkdir()
    for path in obtain_pyodide(None, UserCache()).values():
        shutil.copy(path, stock)
    (stock / "pyodide-lock.json").write_text(json.dumps(release.LOCK))
    (stock / "index.html").write_text("<!doctype html><title>Stock</title>")
    (stock / "worker.js").write_text(
        'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("started");'
    )


@contextmanager
def _cold_page(browser: Browser, url: str) -> Iterator[Page]:
    """A new context has its own process, and empty caches."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url, wait_until="networkidle")
        yield page


def _probe(page: Page, expression: str) -> Any:
    return page.evaluate(f"import('/{PROBES.name}').then((probes) => probes.{expression})")


def _starting(browser: Browser, url: str) -> None:
    stock, first, second, again = [], [], [], []
    # Turn about, so that a busy spell on the machine falls on both sides.
    for _ in range(ROUNDS):
        with _cold_page(browser, f"{url}stock/") as page:
            stock.append(_probe(page, "startStock()"))
        with _cold_page(browser, url + FIRST_GAME) as page:
            first.append(_probe(page, "clickToPrompt()"))
            _navigate_instantly(page, url + SECOND_GAME)
            second.append(_probe(page, "clickToPrompt()"))
            with _returning(page, url + FIRST_GAME) as later:
                again.append(_probe(later, "clickToPrompt()"))

    _row(f"Stock Pyodide starts (median of {ROUNDS})", f"{median(stock):.0f} ms")
    for label, times, goal in (
        ("Cold click", first, 0.35),
        ("Second game's click", second, 0.05),
        ("Return visit's click", again, 0.1),
    ):
        comparison = f"{median(times) / median(stock):.3f}x stock; goal {goal}x"
        _row(f"{label} to the first prompt", f"{median(times):.0f} ms", comparison)


@contextmanager
def _returning(page: Page, url: str) -> Iterator[Page]:
    """A new tab in place of one that has played, once its reader has read for a while."""
    _probe(page, "untilKept()")
    page.close()
    with page.context.new_page() as later:
        later.goto(url)
        later.wait_for_timeout(READING_MS)
        yield later


def _navigate_instantly(page: Page, url: str) -> None:
    began = page.evaluate("performance.timeOrigin")
    page.evaluate("url => [...document.links].find((link) => link.href === url).click()", url)
    page.wait_for_selector("iskra-machine[data-state=idle]")
    page.wait_for_timeout(500)
    if page.evaluate("performance.timeOrigin") != began:
        raise RuntimeError("The page was loaded afresh: instant navigation is off.")


def _download(browser: Browser, url: str, site: Path) -> None:
    def megabytes(paths: list[Path]) -> float:
        return sum(len(gzip.compress(path.read_bytes(), 6)) for path in paths) / 1e6

    with browser.new_context() as context:
        names: set[str] = set()
        context.on("request", lambda request: names.add(request.url.removeprefix(url)))
        page = context.new_page()
        page.goto(url + FIRST_GAME)
        _probe(page, "clickToPrompt()")
    ours = megabytes([site / name for name in names if "diskpack/" in name or ".dsk" in name])
    stock = megabytes([site / "stock" / file.name for file in release.FILES])
    comparison = f"{ours / stock:.2f}x stock's {stock:.2f} MB; goal 4.59 MB"
    _row("Runtime, player and disk, gzipped", f"{ours:.2f} MB", comparison)


def _fetched_again(browser: Browser, site: Path) -> None:
    with serving(site, UncachedHandler) as url, _cold_page(browser, url + FIRST_GAME) as page:
        _probe(page, "clickToPrompt()")
        _probe(page, "untilKept()")
        names: list[str] = []
        page.context.on("request", lambda request: names.append(request.url.removeprefix(url)))
        with _returning(page, url + FIRST_GAME) as later:
            _probe(later, "clickToPrompt()")
    size = sum((site / name).stat().st_size for name in names if "/pyodide-" in name)
    _row("Runtime fetched again, with no HTTP cache", f"{size / 1e3:.1f} kB", "goal 20 kB")


@contextmanager
def _playing(browser: Browser, url: str, program: list[str] | None = None) -> Iterator[Page]:
    """The first game at its prompt, or a program typed in its place and run."""
    with _cold_page(browser, url + FIRST_GAME) as page:
        _probe(page, "clickToPrompt()")
        if program:
            page.click("[data-action=halt]")
            page.wait_for_selector("iskra-machine[data-state=ready]")
            page.focus("[data-keyboard]")
            page.keyboard.type("\n".join(["CLEAR", *program, "RUN", ""]))
            page.wait_for_timeout(1000)
            page.wait_for_selector("iskra-machine:is([data-state=running], [data-state=key])")
        yield page


def _echo(browser: Browser, url: str) -> None:
    with _playing(browser, url) as page:
        frame = _probe(page, "frameTime(1000)")
        _probe(page, "timeEchoes()")
        for key in ["1", "Backspace"] * 20:
            page.keyboard.press(key)
            page.wait_for_timeout(107)  # Not a whole number of frames, so keys fall all over one.
        echoes = _probe(page, "echoes")
    for label, echo in (("median", median(echoes)), ("slowest", max(echoes))):
        comparison = f"{echo / frame:.1f} frames; goal 2"
        _row(f"Key to echo, {label} of {len(echoes)}", f"{echo:.1f} ms", comparison)


def _renderers(browser: Browser) -> list[dict[str, Any]]:
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    return [process for process in processes if process["type"] == "renderer"]


def _page_process(browser: Browser) -> dict[str, Any]:
    """The process of the one open page, and so of its worker. The others are spares."""
    return max(_renderers(browser), key=lambda process: process["cpuTime"])


def _processor_use(browser: Browser, url: str) -> None:
    def share(program: list[str] | None, *, hidden: bool = False) -> float:
        with _playing(browser, url, program) as page:
            if hidden:
                _probe(page, "hide()")
            page.wait_for_timeout(WATCH_MS)  # The browser is still optimising the WebAssembly.
            before = _page_process(browser)["cpuTime"]
            page.wait_for_timeout(WATCH_MS)
            return float(_page_process(browser)["cpuTime"] - before) * 1000 / WATCH_MS

    busy = share(BUSY_LOOP)
    _row("CPU in a busy loop, of one core", f"{busy:.1%}")
    for label, used in (
        ("waiting for a line", share(None)),
        ("in a KEYIN loop", share(KEYIN_LOOP)),
        ("in a KEYIN loop that also counts", share(COUNTING_KEYIN_LOOP)),
        ("in a busy loop, hidden", share(BUSY_LOOP, hidden=True)),
    ):
        _row(f"CPU {label}", f"{used:.1%}", f"{used / busy:.3f}x the busy loop")


def _endless_print(browser: Browser, url: str) -> None:
    with _playing(browser, url) as page:
        at_rest = _probe(page, "frameTime(1000)")
    with _playing(browser, url, PRINT_LOOP) as page:
        page.wait_for_timeout(PRINT_WARM_UP_MS)
        before = _resident_megabytes(browser, page)
        frame = _probe(page, f"frameTime({PRINT_MS})")
        after = _resident_megabytes(browser, page)
    _row("Endless PRINT: time per frame", f"{frame:.1f} ms", f"{frame / at_rest:.2f}x at rest")
    label = f"Endless PRINT: memory after {PRINT_MS // 1000} s more"
    _row(label, f"{after:.0f} MB", f"{after / before:.2f}x its {before:.0f} MB before")


def _endless_drawing(browser: Browser, url: str) -> None:
    with _playing(browser, url) as page:
        at_rest = _probe(page, "frameTime(1000)")
    with _playing(browser, url, DRAWING_LOOP) as page:
        page.wait_for_selector("canvas[data-picture]")
        frame = _probe(page, f"frameTime({WATCH_MS})")
    _row("Endless drawing: time per frame", f"{frame:.1f} ms", f"{frame / at_rest:.2f}x at rest")


def _resident_megabytes(browser: Browser, page: Page) -> float:
    page.request_gc()
    command = ["ps", "-o", "rss=", "-p", str(_page_process(browser)["id"])]
    return int(subprocess.check_output(command)) * 1024 / 1e6


if __name__ == "__main__":
    main()
