"""Makes zips of compiled modules. Bytecode must come from Pyodide's own Python, so Node runs it."""

import io
import json
import shutil
import subprocess
import zipfile
from collections.abc import Mapping
from pathlib import Path

from diskpack.runtime import release
from diskpack.runtime.imports import SITECUSTOMIZE, Sources
from diskpack.runtime.release import PinnedFile

NODE_SECONDS = 300
RUNNER = Path(__file__).with_name("run_in_pyodide.mjs")
COMPILER = Path(__file__).with_name("inside_pyodide.py")


class CannotCompile(Exception):
    """Node is missing, or cannot run Pyodide."""


def compile_library(pyodide: Mapping[PinnedFile, Path], modules: list[str]) -> bytes:
    """A library with what Pyodide needs to start and to import these modules, and no more."""
    return _compile(pyodide, pyodide[release.STOCK_LIBRARY], "compile_library", modules)


def compile_sources(pyodide: Mapping[PinnedFile, Path], library: Path, sources: Sources) -> bytes:
    texts = {path: source.decode() for path, source in sources.items()}
    return _compile(pyodide, library, "compile_sources", texts)


def zip_files(files: Mapping[str, bytes], onto: bytes = b"") -> bytes:
    """The same files always give the same bytes. It is compressed later, as a whole."""
    buffer = io.BytesIO(onto)
    with zipfile.ZipFile(buffer, "a") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def _compile(
    pyodide: Mapping[PinnedFile, Path], library: Path, function: str, argument: object
) -> bytes:
    node = shutil.which("node")
    if node is None:
        raise CannotCompile("Node.js is not installed")
    job = {
        "loader": str(pyodide[release.LOADER]),
        "glue": str(pyodide[release.GLUE]),
        "wasm": str(pyodide[release.WASM]),
        "library": str(library),
        "lock": release.LOCK,
        "sitecustomize": SITECUSTOMIZE.read_text(encoding="utf-8"),
        "script": COMPILER.read_text(encoding="utf-8"),
        "function": function,
        "argument": json.dumps(argument),
    }
    try:
        answer = subprocess.run(
            [node, str(RUNNER)],
            input=json.dumps(job).encode(),
            capture_output=True,
            timeout=NODE_SECONDS,
            check=True,
        )
        files = json.loads(answer.stdout)
    except subprocess.CalledProcessError as error:
        reason = error.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise CannotCompile(f"Node.js could not run Pyodide ({reason})") from error
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        raise CannotCompile(f"Node.js could not run Pyodide ({error})") from error
    return zip_files({name: bytes.fromhex(data) for name, data in files.items()})
