"""The player in Chromium: how soon it starts and answers, and what it costs while it runs."""

import gzip
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page

from bench.browser import UncachedHandler, chromium, serving
from bench.pages import build_site, cold_page, probe, row
from diskpack.runtime import release

CONFIG = Path(__file__).parents[2] / "mkdocs.yml"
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
        build_site(CONFIG, site, url)
        with chromium() as browser:
            print(f"The player, in Chromium {browser.version}, on loopback")
            _starting(browser, url)
            _download(browser, url, site)
            _fetched_again(browser, site)
            _echo(browser, url)
            _processor_use(browser, url)
            _endless_print(browser, url)
            _endless_drawing(browser, url)


def _starting(browser: Browser, url: str) -> None:
    stock, first, second, again = [], [], [], []
    # Turn about, so that a busy spell on the machine falls on both sides.
    for _ in range(ROUNDS):
        with cold_page(browser, f"{url}stock/") as page:
            stock.append(probe(page, "startStock()"))
        with cold_page(browser, url + FIRST_GAME) as page:
            first.append(probe(page, "clickToPrompt()"))
            _navigate_instantly(page, url + SECOND_GAME)
            second.append(probe(page, "clickToPrompt()"))
            with _returning(page, url + FIRST_GAME) as later:
                again.append(probe(later, "clickToPrompt()"))

    row(f"Stock Pyodide starts (median of {ROUNDS})", f"{median(stock):.0f} ms")
    for label, times, goal in (
        ("Cold click", first, 0.35),
        ("Second game's click", second, 0.05),
        ("Return visit's click", again, 0.1),
    ):
        comparison = f"{median(times) / median(stock):.3f}x stock; goal {goal}x"
        row(f"{label} to the first prompt", f"{median(times):.0f} ms", comparison)


@contextmanager
def _returning(page: Page, url: str) -> Iterator[Page]:
    """A new tab in place of one that has played, once its reader has read for a while."""
    probe(page, "untilKept()")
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
        probe(page, "clickToPrompt()")
    ours = megabytes([site / name for name in names if "diskpack/" in name or ".dsk" in name])
    stock = megabytes([site / "stock" / file.name for file in release.FILES])
    comparison = f"{ours / stock:.2f}x stock's {stock:.2f} MB; goal 4.59 MB"
    row("Runtime, player and disk, gzipped", f"{ours:.2f} MB", comparison)


def _fetched_again(browser: Browser, site: Path) -> None:
    with serving(site, UncachedHandler) as url, cold_page(browser, url + FIRST_GAME) as page:
        probe(page, "clickToPrompt()")
        probe(page, "untilKept()")
        names: list[str] = []
        page.context.on("request", lambda request: names.append(request.url.removeprefix(url)))
        with _returning(page, url + FIRST_GAME) as later:
            probe(later, "clickToPrompt()")
    size = sum((site / name).stat().st_size for name in names if "/pyodide-" in name)
    row("Runtime fetched again, with no HTTP cache", f"{size / 1e3:.1f} kB", "goal 20 kB")


@contextmanager
def _playing(browser: Browser, url: str, program: list[str] | None = None) -> Iterator[Page]:
    """The first game at its prompt, or a program typed in its place and run."""
    with cold_page(browser, url + FIRST_GAME) as page:
        probe(page, "clickToPrompt()")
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
        frame = probe(page, "frameTime(1000)")
        probe(page, "timeEchoes()")
        for key in ["1", "Backspace"] * 20:
            page.keyboard.press(key)
            page.wait_for_timeout(107)  # Not a whole number of frames, so keys fall all over one.
        echoes = probe(page, "echoes")
    for label, echo in (("median", median(echoes)), ("slowest", max(echoes))):
        comparison = f"{echo / frame:.1f} frames; goal 2"
        row(f"Key to echo, {label} of {len(echoes)}", f"{echo:.1f} ms", comparison)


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
                probe(page, "hide()")
            page.wait_for_timeout(WATCH_MS)  # The browser is still optimising the WebAssembly.
            before = _page_process(browser)["cpuTime"]
            page.wait_for_timeout(WATCH_MS)
            return float(_page_process(browser)["cpuTime"] - before) * 1000 / WATCH_MS

    busy = share(BUSY_LOOP)
    row("CPU in a busy loop, of one core", f"{busy:.1%}")
    for label, used in (
        ("waiting for a line", share(None)),
        ("in a KEYIN loop", share(KEYIN_LOOP)),
        ("in a KEYIN loop that also counts", share(COUNTING_KEYIN_LOOP)),
        ("in a busy loop, hidden", share(BUSY_LOOP, hidden=True)),
    ):
        row(f"CPU {label}", f"{used:.1%}", f"{used / busy:.3f}x the busy loop")


def _endless_print(browser: Browser, url: str) -> None:
    with _playing(browser, url) as page:
        at_rest = probe(page, "frameTime(1000)")
    with _playing(browser, url, PRINT_LOOP) as page:
        page.wait_for_timeout(PRINT_WARM_UP_MS)
        before = _resident_megabytes(browser, page)
        frame = probe(page, f"frameTime({PRINT_MS})")
        after = _resident_megabytes(browser, page)
    row("Endless PRINT: time per frame", f"{frame:.1f} ms", f"{frame / at_rest:.2f}x at rest")
    label = f"Endless PRINT: memory after {PRINT_MS // 1000} s more"
    row(label, f"{after:.0f} MB", f"{after / before:.2f}x its {before:.0f} MB before")


def _endless_drawing(browser: Browser, url: str) -> None:
    with _playing(browser, url) as page:
        at_rest = probe(page, "frameTime(1000)")
    with _playing(browser, url, DRAWING_LOOP) as page:
        page.wait_for_selector("canvas[data-picture]")
        frame = probe(page, f"frameTime({WATCH_MS})")
    row("Endless drawing: time per frame", f"{frame:.1f} ms", f"{frame / at_rest:.2f}x at rest")


def _resident_megabytes(browser: Browser, page: Page) -> float:
    page.request_gc()
    command = ["ps", "-o", "rss=", "-p", str(_page_process(browser)["id"])]
    return int(subprocess.check_output(command)) * 1024 / 1e6


if __name__ == "__main__":
    main()
