"""`bootPython` in a real worker, against hosts that are good, odd and broken."""

import gzip
import json
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from bench.browser import CALL_WORKER, QuietHandler, serving, write_workbench
from diskpack.runtime import release
from diskpack.runtime.imports import browser_sources, module_name, trace_imports
from diskpack.runtime.obtain import obtain_pyodide
from diskpack.runtime.usercache import UserCache

ROLES = ["loader", "glue", "wasm", "library", "modules"]
DAMAGED = "arrived cut off or damaged. Try again"
FAULTS = {
    "missing": (lambda host, data: reply(host, b"", 404), "is missing from this site. Reload"),
    "server error": (lambda host, data: reply(host, b"", 503), "error 503"),
    "no answer": (lambda host, data: True, "could not be downloaded. Check your connection"),
    "short": (lambda host, data: reply(host, data[: len(data) // 2]), DAMAGED),
    "empty": (lambda host, data: reply(host, b""), DAMAGED),
    "dropped": (lambda host, data: reply(host, data[:99], Content_Length=len(data)), DAMAGED),
    "a page": (lambda host, data: reply(host, b"<p>Log in", Content_Type="text/html"), DAMAGED),
    "wrong bytes": (lambda host, data: reply(host, bytes(len(data))), DAMAGED),
}
# A file is read in one of four ways: as JSON, as a module, as WebAssembly or as bytes. Each way
# meets a request that fails, a body that breaks off, and a whole body that is wrong.
BAD_FILES = [
    *(("manifest", "missing"), ("manifest", "dropped"), ("manifest", "a page")),
    *(("loader", "server error"), ("glue", "dropped"), ("glue", "short"), ("loader", "empty")),
    *(("wasm", "no answer"), ("wasm", "dropped"), ("wasm", "wrong bytes")),
    *(("library", "missing"), ("library", "short"), ("modules", "wrong bytes")),
]

# The library imports some modules only when a call needs them; these are such calls.
LATE_IMPORTS = """
import collections, dataclasses, decimal, enum, functools, re, traceback, typing

@dataclasses.dataclass(frozen=True, slots=True)
class Point:
    x: typing.Callable[[int], Later | None]

assert repr(dataclasses.replace(Point(1), x=2)) == "Point(x=2)"
assert collections.Counter("aab").most_common(1) == [("a", 2)]
assert re.fullmatch(r"\\N{CYRILLIC CAPITAL LETTER YA}", "Я")
assert f"{decimal.Decimal('1234.5'):,.2f}" == "1,234.50"
assert int(decimal.Decimal("1E9999")) // 10**5000 == 10**4999
try:
    Point(1).y
except AttributeError:
    print(traceback.format_exc().splitlines()[-1])
"""


@pytest.fixture(scope="module")
def workbench(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbench")
    manifest = write_workbench(folder)
    files = json.loads((folder / manifest).read_bytes())["files"]
    names = {role: file["name"] for role, file in files.items()}
    names["manifest"] = Path(manifest).name
    total = sum(file["size"] for file in files.values())
    return SimpleNamespace(folder=folder, manifest=manifest, names=names, total=total)


@pytest.fixture
def boot(browser, workbench):
    """Runs Python from a host on which `serve(handler, name, data)` may answer in its own way."""

    def run(source="print(6 * 7)", serve=lambda *_: False):
        class Host(QuietHandler):
            def do_GET(self):
                path = Path(self.translate_path(self.path))
                if not (path.is_file() and serve(self, path.name, path.read_bytes())):
                    super().do_GET()

        with serving(workbench.folder, Host) as url, browser.new_context() as context:
            requests = []
            context.on("request", lambda request: requests.append(request.url))
            page = context.new_page()
            page.goto(url)
            result = page.evaluate(CALL_WORKER, {"manifest": workbench.manifest, "source": source})
        assert all(request.startswith(url) for request in requests)
        return result | {"requests": requests}

    return run


def reply(handler, data, status=200, **headers):
    handler.send_response(status)
    usual = {"Content_Type": handler.guess_type(handler.path), "Content_Length": len(data)}
    for header, value in (usual | headers).items():
        handler.send_header(header.replace("_", "-"), str(value))
    handler.end_headers()
    handler.wfile.write(data)
    return True


def test_the_trimmed_library_serves_all_our_modules(boot):
    stock = obtain_pyodide(None, UserCache())[release.STOCK_LIBRARY]
    needs = trace_imports(browser_sources(), stock)
    modules = [*map(module_name, needs["own"]), *needs["library"]]
    result = boot("".join(f"import {name}\n" for name in modules) + LATE_IMPORTS)
    assert result.get("error") is None
    assert result["printed"].startswith("AttributeError: 'Point' object has no attribute 'y'")


def test_python_starts_without_what_the_player_never_uses(boot):
    unused = {
        "asyncio.events",
        "logging",
        "ssl",
        "zipfile",
        "codeop",
        "opcode",
        "iskra.basic.source",
    }
    source = (
        f"import sys, diskpack.bridge; print({unused} & sys.modules.keys(), 'iskra' in sys.modules)"
    )
    assert boot(source)["printed"] == "set() True\n"


def test_the_trimmed_library_reads_every_encoding_of_a_source(boot):
    text = '10 PRINT "УГАДАЙТЕ ЧИСЛО"\n'
    forms = ["8-sig", "16", "16-le", "16-be", "32", "32-le", "32-be"]
    files = [(text.encode(f"utf-{form}"), None) for form in forms]
    files += [(text.encode(name), name) for name in ("koi8-r", "cp1251", "cp866")]
    result = boot(
        f"import iskra\nfor data, name in {files}: print(iskra.source_text(data, '', name), end='')"
    )
    assert result.get("printed") == text * len(files), result.get("error")


def test_progress_is_true_and_each_file_comes_once_from_a_host_that_compresses(boot, workbench):
    result = boot(
        serve=lambda host, _, data: reply(host, gzip.compress(data, 1), Content_Encoding="gzip")
    )
    assert result["printed"] == "42\n"
    loaded = [loaded for loaded, _ in result["progress"]]
    assert {total for _, total in result["progress"]} == {workbench.total}
    assert loaded == sorted(loaded)
    assert (loaded[0], loaded[-1]) == (0, workbench.total)
    assert len(set(loaded)) > len(ROLES) + 1
    for name in workbench.names.values():
        assert sum(url.endswith(f"/{name}") for url in result["requests"]) == 1


def test_our_modules_leave_the_link_to_the_webassembly(boot, workbench):
    modules_asked_for, overlaps = threading.Event(), []

    def hold_last_byte(host, name, data):
        if name == workbench.names["modules"]:
            modules_asked_for.set()
        if name != workbench.names["wasm"]:
            return False
        reply(host, data[:-1], Content_Length=len(data))
        overlaps.append(modules_asked_for.wait(0.3))
        return host.wfile.write(data[-1:])

    assert boot(serve=hold_last_byte)["printed"] == "42\n"
    assert overlaps == [False]


def test_a_host_that_knows_only_html_and_js_will_do(boot):
    def as_plain_text(host, name, data):
        return not name.endswith((".html", ".js")) and reply(host, data, Content_Type="text/plain")

    assert boot(serve=as_plain_text)["printed"] == "42\n"


@pytest.mark.parametrize(("role", "fault"), BAD_FILES)
def test_a_bad_file_is_named_with_what_to_do(role, fault, boot, workbench):
    bad, (spoil, words) = workbench.names[role], FAULTS[fault]
    error = boot(serve=lambda host, name, data: name == bad and spoil(host, data))["error"]
    assert bad in error
    assert words in error


def test_a_stalled_download_does_not_wait_for_ever(boot, workbench):
    over = threading.Event()

    def stall(host, name, data):
        if name == "download.js":
            return reply(host, data.replace(b"SILENCE_MS = 60_000", b"SILENCE_MS = 300"))
        if name == workbench.names["wasm"]:
            reply(host, data[:1000], Content_Length=len(data))
            return over.wait(60)
        return False

    try:
        assert "stalled. Check your connection" in boot(serve=stall)["error"]
    finally:
        over.set()
