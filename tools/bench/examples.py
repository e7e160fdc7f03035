"""What examples cost in Chromium: loading a page of many, and starting one after another."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from bench.browser import chromium, serving
from bench.pages import build_site, cold_page, probe, row

COUNT = 100
ROUNDS = 7
CONFIG = "site_name: Examples\ntheme: {name: material, font: false}\nplugins: [search, diskpack]\n"
SOURCE = '10 INPUT "SIDE",N\n20 FOR I=1 TO 3\n30 PRINT I;N*N*I+{}\n40 NEXT I\n'
# The clock stops once the first frame after the load has been drawn.
TIME_LOAD = """window.loadTime = new Promise((resolve) => addEventListener("load", () =>
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))))"""


def main() -> None:
    with tempfile.TemporaryDirectory() as name, serving(Path(name, "site")) as url:
        build_site(_write_project(Path(name)), Path(name, "site"), url)
        with chromium() as browser:
            print(f"Examples, in Chromium {browser.version}, on loopback")
            _loading(browser, url)
            _starting(browser, url)


def _write_project(folder: Path) -> Path:
    (folder / "docs").mkdir()
    for page, fence, answers in (("plain", "iskra", ""), ("live", "iskra-run", "---\n> 12\n")):
        parts = (
            f"## Part {n}\n\n```{fence}\n{SOURCE.format(n)}{answers}```\n" for n in range(COUNT)
        )
        (folder / f"docs/{page}.md").write_text("\n".join(parts), "utf-8")
    (folder / "mkdocs.yml").write_text(f"{CONFIG}markdown_extensions: [pymdownx.superfences]\n")
    return folder / "mkdocs.yml"


def _load_time(browser: Browser, url: str) -> float:
    with browser.new_context() as context:
        context.add_init_script(TIME_LOAD)
        page = context.new_page()
        page.goto(url)
        return float(page.evaluate("loadTime"))


def _loading(browser: Browser, url: str) -> None:
    # Turn about, so that a busy spell on the machine falls on both sides.
    rounds = [
        [_load_time(browser, url + page) for page in ("plain/", "live/")] for _ in range(ROUNDS)
    ]
    plain, live = map(median, zip(*rounds, strict=True))
    comparison = f"{live / plain:.2f}x plain fences' {plain:.0f} ms; goal 1.5x"
    row(f"A page of {COUNT} examples loads", f"{live:.0f} ms", comparison)


def _starting(browser: Browser, url: str) -> None:
    stock, second = [], []
    for _ in range(ROUNDS):
        with cold_page(browser, f"{url}stock/") as page:
            stock.append(probe(page, "startStock()"))
        with cold_page(browser, f"{url}live/") as page:
            probe(page, "clickToQuestion(0)")
            second.append(probe(page, "clickToQuestion(1)"))
    comparison = f"{median(second) / median(stock):.3f}x stock's {median(stock):.0f} ms; goal 0.05x"
    row("Second example's click to its question", f"{median(second):.0f} ms", comparison)


if __name__ == "__main__":
    main()
