"""What the benchmarks of pages share: a site with a baseline in it, and stopwatches."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page

from diskpack.runtime import release
from diskpack.runtime.obtain import obtain_pyodide
from diskpack.runtime.usercache import UserCache

PROBES = Path(__file__).with_name("startup-probes.js")


def row(label: str, figure: str, comparison: str = "") -> None:
    print(f"  {label:<44}{figure:>10}   {comparison}".rstrip(), flush=True)


def build_site(config: Path, site: Path, url: str) -> None:
    """A site, with Pyodide as it ships beside it."""
    build = [sys.executable, "-m", "mkdocs", "build", "-q", "-f", str(config), "-d", str(site)]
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
def cold_page(browser: Browser, url: str) -> Iterator[Page]:
    """A new context has its own process, and empty caches."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url, wait_until="networkidle")
        yield page


def probe(page: Page, expression: str) -> Any:
    return page.evaluate(f"import('/{PROBES.name}').then((probes) => probes.{expression})")
