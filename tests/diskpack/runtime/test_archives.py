"""What goes into the library and the zip of our modules, and when they are made again."""

import gzip
import io
import json
import os
import zipfile

import pytest

import diskpack.runtime
from diskpack.runtime import prepare_runtime, release
from diskpack.runtime.bytecode import compile_sources
from diskpack.runtime.imports import browser_sources, trace_imports
from diskpack.runtime.obtain import obtain_pyodide
from diskpack.runtime.usercache import KEEP_UNUSED_SECONDS, UserCache

# A source that a reader opens may be in any of these, so they always ship.
UNICODE = [
    f"encodings.utf_{form}" for form in ("16", "16_be", "16_le", "32", "32_be", "32_le", "8_sig")
]


def part(runtime, role):
    manifest = json.loads(runtime.files[runtime.manifest].read_bytes())
    folder = runtime.manifest.rpartition("/")[0]
    return runtime.files[f"{folder}/{manifest['files'][role]['name']}"]


def unpacked(runtime, role):
    return gzip.decompress(part(runtime, role).read_bytes())


def names(runtime, role):
    with zipfile.ZipFile(io.BytesIO(unpacked(runtime, role))) as archive:
        return archive.namelist()


def test_imports_are_followed_from_the_entry_modules(pyodide):
    sources = {
        "iskra/__init__.py": b"from iskra.basic import parse",
        "iskra/basic/__init__.py": b"from .parser import parse\nfrom . import tree",
        "iskra/basic/parser.py": b"def f(data):\n import difflib\n data.decode('KOI8-R')",
        "iskra/basic/tree.py": b"from html import entities, escape\nCODEC = 'windows-1251'",
        "iskra/cli.py": b"import argparse",
        "diskpack/__init__.py": b"",
        "diskpack/bridge/session.py": b"import xml.dom.minidom, not_a_module",
    }
    needs = trace_imports(sources, pyodide / release.STOCK_LIBRARY.name)
    assert needs["own"] == sorted(sources.keys() - {"iskra/cli.py"})
    assert needs["library"] == [
        "difflib",
        "encodings",
        "encodings.cp1251",
        "encodings.koi8_r",
        *UNICODE,
        "html",
        "html.entities",
        "xml",
        "xml.dom",
        "xml.dom.minidom",
    ]


def test_a_late_name_ships_only_if_the_browser_asks_for_it(pyodide):
    late = b"from iskra.a import one\n from iskra.b import two\n from iskra.c import three"
    sources = {
        "iskra/__init__.py": b"if TYPE_CHECKING:\n " + late,
        "iskra/a.py": b"if TYPE_CHECKING:\n import argparse\nelse:\n import heapq",
        "iskra/b.py": b"",
        "iskra/c.py": b"import difflib",
        "diskpack/bridge/files.py": b"from iskra import one\ndef f(): iskra.two()",
    }
    needs = trace_imports(sources, pyodide / release.STOCK_LIBRARY.name)
    assert needs["own"] == sorted(sources.keys() - {"iskra/c.py"})
    assert needs["library"] == ["encodings", *UNICODE, "heapq"]


def test_the_runtime_is_compiled_trimmed_and_within_its_budget():
    runtime = prepare_runtime(None)
    library, modules = names(runtime, "library"), names(runtime, "modules")
    assert all(name.endswith(".pyc") for name in library + modules)
    assert {"iskra/__init__.pyc", "decimal.pyc", "encodings/koi8_r.pyc"} <= {*library, *modules}
    assert not {"argparse.pyc", "unittest/__init__.pyc", "diskpack/plugin.pyc"} & {
        *library,
        *modules,
    }
    unused = ("iskra/cli/", "iskra/disk/explain/", "iskra/machine/checking", "iskra/writing")
    assert [name for name in modules if name.startswith(unused)] == []
    assert sum(len(gzip.compress(p.read_bytes(), 6)) for p in runtime.files.values()) < 4_500_000


def test_the_licences_ship_beside_pyodide():
    runtime = prepare_runtime(None)
    text = runtime.files[f"{diskpack.runtime.SITE_FOLDER}/LICENSE.txt"].read_text()
    assert "Mozilla Public License Version 2.0" in text
    assert "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2" in text


def test_compiling_again_gives_the_same_bytes(tmp_path):
    runtime, sources = prepare_runtime(None), browser_sources()
    own = {name[:-1]: sources[name[:-1]] for name in names(runtime, "modules")}
    library = tmp_path / "library.zip"
    library.write_bytes(unpacked(runtime, "library"))
    again = compile_sources(obtain_pyodide(None, UserCache()), library, own)
    assert again == unpacked(runtime, "modules")


@pytest.mark.parametrize(
    ("node", "reason"),
    [(None, "is not installed"), ("echo 'too old' >&2; exit 1", "too old"), ("echo", "could not")],
)
def test_without_a_working_node_the_stock_library_ships_with_a_notice(
    node, reason, new_machine, pyodide, caplog
):
    if node:
        (new_machine / "node").write_text(f"#!/bin/sh\n{node}\n")
        (new_machine / "node").chmod(0o755)
    runtime = prepare_runtime(pyodide)
    with zipfile.ZipFile(pyodide / release.STOCK_LIBRARY.name) as stock:
        assert names(runtime, "library") == [*stock.namelist(), "sitecustomize.py"]
    assert "iskra/__init__.py" in names(runtime, "modules")
    [notice] = caplog.records
    assert notice.levelname == "INFO"
    assert reason in notice.message
    assert "stock library" in notice.message


def test_a_change_remakes_only_what_it_touches(new_machine, pyodide, monkeypatch):
    made = []

    def compiler(label):
        return lambda *arguments: made.append(label) or repr(arguments[-1]).encode()

    def remade_for(init, cli=b""):
        made.clear()
        sources = {"iskra/__init__.py": init, "iskra/cli.py": cli}
        monkeypatch.setattr(diskpack.runtime, "browser_sources", lambda: sources)
        prepare_runtime(pyodide)
        return made

    monkeypatch.setattr(diskpack.runtime, "compile_library", compiler("library"))
    monkeypatch.setattr(diskpack.runtime, "compile_sources", compiler("modules"))
    assert remade_for(b"import re") == ["library", "modules"]
    assert remade_for(b"import re") == []
    assert remade_for(b"import re", cli=b"import argparse") == []
    assert remade_for(b"from re import compile") == ["modules"]
    assert remade_for(b"import re, decimal") == ["library", "modules"]


def test_a_damaged_archive_is_made_again(new_machine, pyodide):
    modules = part(prepare_runtime(pyodide), "modules")
    modules.write_bytes(modules.read_bytes()[:100])
    mended = unpacked(prepare_runtime(pyodide), "modules")
    assert zipfile.ZipFile(io.BytesIO(mended)).testzip() is None


def test_the_cache_drops_what_has_long_gone_unused(new_machine):
    cache = UserCache()
    unused, used = (cache.derive("a.txt", key, lambda: b"old") for key in ("unused", "used"))
    for path in (unused, used):
        os.utime(path.parent, (0, path.stat().st_mtime - KEEP_UNUSED_SECONDS - 60))
    assert cache.derive("a.txt", "used", lambda: b"new") == used
    cache.derive("a.txt", "another", lambda: b"new")
    assert (unused.exists(), used.exists()) == (False, True)
