"""Runs Python under Pyodide in Chromium, as a reader's browser would."""

import contextlib
import hashlib
import http.server
import json
import shutil
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

import diskpack
from diskpack.runtime import gzipped, prepare_runtime, release, whole_library
from diskpack.runtime.obtain import obtain_pyodide
from diskpack.runtime.usercache import UserCache

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome")
WORKER = Path(__file__).with_name("python-worker.js")
CALL_WORKER = """job => new Promise((resolve) => {
  const worker = new Worker("python-worker.js", { type: "module" });
  worker.onmessage = ({ data }) => { worker.terminate(); resolve(data); };
  worker.onerror = () => resolve({ error: "The worker did not load." });
  worker.postMessage(job);
})"""


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass

    def handle(self) -> None:
        # A closed page drops its connections.
        with contextlib.suppress(ConnectionError):
            super().handle()


class UncachedHandler(QuietHandler):
    """A host that lets nothing be cached."""

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()


@contextlib.contextmanager
def serving(folder: Path, handler: type[QuietHandler] = QuietHandler) -> Iterator[str]:
    """Serves a folder on loopback, and gives its address."""
    address = ("127.0.0.1", 0)
    with http.server.ThreadingHTTPServer(address, partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextlib.contextmanager
def chromium(flags: Sequence[str] = ()) -> Iterator[Browser]:
    """The Chromium on PATH, else Playwright's own."""
    path = next(filter(None, map(shutil.which, BROWSER_NAMES)), None)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=flags) as browser,
    ):
        yield browser


def write_workbench(folder: Path, *, stock_library: bool = False) -> str:
    """Fills a folder with the runtime, an empty page and the worker. Gives the manifest's path."""
    runtime = prepare_runtime(None)
    shutil.copytree(Path(diskpack.__file__).parent / "assets", folder / "assets/diskpack")
    for site_path, source in runtime.files.items():
        (folder / site_path).parent.mkdir(exist_ok=True)
        shutil.copyfile(source, folder / site_path)
    shutil.copy(WORKER, folder)
    (folder / "index.html").write_text("<!doctype html><title>Workbench</title>")

    if stock_library:
        cache, path = UserCache(), folder / runtime.manifest
        whole = whole_library(obtain_pyodide(None, cache)[release.STOCK_LIBRARY], cache)
        stock = gzipped("library", whole, cache)
        data = Path(shutil.copy(stock, path.parent)).read_bytes()
        pin = release.PinnedFile(stock.name, len(data), hashlib.sha256(data).hexdigest())
        manifest = json.loads(path.read_bytes())
        manifest["files"]["library"] = pin._asdict()
        path.write_text(json.dumps(manifest))
    return runtime.manifest


def run_python(
    source: str, files: Mapping[str, str | bytes] | None = None, *, stock_library: bool = False
) -> str:
    """Runs `source` in a worker, with `iskra` importable, and returns what it printed.

    `files` are put in the working folder, which is on `sys.path`; their names may have folders.
    The library is the trimmed one that readers get, unless `stock_library` asks for all of it.
    """
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        manifest = write_workbench(folder, stock_library=stock_library)
        for path, content in (files or {}).items():
            target = folder / "files" / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content.encode() if isinstance(content, str) else content)
        with serving(folder) as url, chromium() as browser:
            page = browser.new_page()
            page.goto(url)
            job = {"manifest": manifest, "source": source, "files": list(files or {})}
            result = page.evaluate(CALL_WORKER, job)
    if "error" in result:
        raise RuntimeError(f"Under Pyodide: {result['error']}")
    return str(result["printed"])
