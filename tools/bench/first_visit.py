"""A first visit over a slow link: how soon Run answers, and how much of the wait is bytes."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from bench import link
from bench.browser import chromium, serving
from bench.pages import build_site, cold_page, probe, row
from bench.startup import CONFIG, FIRST_GAME

ROUNDS = 3


def main() -> None:
    with tempfile.TemporaryDirectory() as name, serving(Path(name), link.SlowHandler) as url:
        site = Path(name)
        build_site(CONFIG, site, url)
        for path in site.rglob("pyodide*.*"):
            if path.is_file():
                link.compressed(path)  # A host has done this before a reader comes.
        link.compressed(site / "stock/python_stdlib.zip")
        with chromium() as browser:
            speed = f"{link.BITS_PER_SECOND / 1e6:.0f} Mbit/s"
            latency = f"{link.LATENCY_SECONDS * 1000:.0f} ms of latency"
            print(f"The player, in Chromium {browser.version}, at {speed} with gzip and {latency}")
            _starting(browser, url)


def _starting(browser: Browser, url: str) -> None:
    stocks, echoes, prompts, sizes = [], [], [], []
    for _ in range(ROUNDS):
        with cold_page(browser, f"{url}stock/") as page:
            stocks.append(probe(page, "startStock()"))
        with cold_page(browser, url + FIRST_GAME) as page:
            echoes.append(probe(page, "clickToEcho()"))
        with cold_page(browser, url + FIRST_GAME) as page:
            probe(page, "echoes")  # The stopwatches' own bytes do not count.
            before = link.SlowHandler.link.bytes_carried
            prompts.append(probe(page, "clickToPrompt()"))
            sizes.append(link.SlowHandler.link.bytes_carried - before)

    stock, echo, prompt, size = map(median, (stocks, echoes, prompts, sizes))
    bytes_alone = link.seconds_for(size) * 1000
    row(f"Stock Pyodide starts (median of {ROUNDS})", f"{stock:.0f} ms")
    row("Click to the first key's echo", f"{echo:.0f} ms", f"{echo / stock:.3f}x stock; goal 0.05x")
    row(f"The {size / 1e6:.2f} MB that follow the click, alone", f"{bytes_alone:.0f} ms")
    comparison = f"{prompt / bytes_alone:.2f}x the bytes alone; goal 1.5x"
    row("Click to the real prompt", f"{prompt:.0f} ms", comparison)


if __name__ == "__main__":
    main()
