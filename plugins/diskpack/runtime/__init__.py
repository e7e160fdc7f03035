"""The Python that a site serves to its readers: Pyodide, its library, and our own modules."""

import gzip
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from diskpack.common.log import log
from diskpack.runtime import release
from diskpack.runtime.bytecode import CannotCompile, compile_library, compile_sources, zip_files
from diskpack.runtime.imports import (
    SITECUSTOMIZE,
    SITECUSTOMIZE_PATH,
    Needs,
    browser_sources,
    trace_imports,
)
from diskpack.runtime.obtain import RuntimeUnavailable, obtain_pyodide
from diskpack.runtime.release import PinnedFile
from diskpack.runtime.usercache import UserCache, fingerprint

__all__ = ["Runtime", "RuntimeUnavailable", "prepare_runtime"]

HERE = Path(__file__).parent
SITE_FOLDER = f"assets/diskpack/pyodide-{release.VERSION}"


@dataclass(frozen=True)
class Runtime:
    files: dict[str, Path]
    """Each path in the site, and the file to publish there."""
    manifest: str
    """The path in the site of the manifest, which `bootPython` starts from."""


def prepare_runtime(pyodide_dir: Path | None) -> Runtime:
    """Gets and compiles whatever the cache lacks. Raises `RuntimeUnavailable`."""
    cache = UserCache()
    try:
        pyodide = obtain_pyodide(pyodide_dir, cache)
        library, modules = _python_archives(pyodide, cache)
        return _lay_out(pyodide, library, modules, cache)
    except OSError as error:
        raise RuntimeUnavailable(
            f"Cannot prepare the player's runtime: {error}. Make room on the disk, or set "
            "DISKPACK_CACHE_DIR to a folder you can write to."
        ) from error


def _python_archives(pyodide: Mapping[PinnedFile, Path], cache: UserCache) -> tuple[Path, Path]:
    """The library and our modules: two zips, so that Python can start before ours arrive."""
    recipe = fingerprint(*(path.read_bytes() for path in sorted(HERE.glob("*.*"))))

    def key(names: object, *contents: bytes) -> str:
        return fingerprint(repr((recipe, names)).encode(), *contents)

    stock = pyodide[release.STOCK_LIBRARY]
    sources = browser_sources()
    traced = cache.derive(
        "needs.json",
        key([*sources], *sources.values()),
        lambda: json.dumps(trace_imports(sources, stock)).encode(),
    )
    needs: Needs = json.loads(traced.read_bytes())
    own = {path: sources[path] for path in needs["own"] if path != SITECUSTOMIZE_PATH}
    try:
        library = cache.derive(
            "library.zip", key(needs["library"]), lambda: compile_library(pyodide, needs["library"])
        )
        modules = cache.derive(
            "modules.zip",
            key([*own], *own.values()),
            lambda: compile_sources(pyodide, library, own),
        )
    except CannotCompile as reason:
        log.info(
            f"{reason}, so the site gets Pyodide's stock library. The player works, but "
            "is slower to start. Node.js 20 or later would compile a smaller, faster one."
        )
        return whole_library(stock, cache), cache.derive(
            "modules.zip", key(("as source", *own), *own.values()), lambda: zip_files(own)
        )
    return library, modules


def whole_library(stock: Path, cache: UserCache) -> Path:
    """Pyodide's own library, with the one module of ours that runs while Python starts."""
    added = {SITECUSTOMIZE_PATH: SITECUSTOMIZE.read_bytes()}
    key = fingerprint(release.STOCK_LIBRARY.sha256.encode(), *added.values())
    return cache.derive("library.zip", key, lambda: zip_files(added, onto=stock.read_bytes()))


def _lay_out(
    pyodide: Mapping[PinnedFile, Path], library: Path, modules: Path, cache: UserCache
) -> Runtime:
    parts = {
        "loader": pyodide[release.LOADER],
        "glue": pyodide[release.GLUE],
        "wasm": pyodide[release.WASM],
        "library": gzipped("library", library, cache),
        "modules": gzipped("modules", modules, cache),
    }
    pinned = {path: file for file, path in pyodide.items()}  # checked against their pins already
    entries = {
        role: _manifest_entry(path, pinned.get(path) or _pin(path)) for role, path in parts.items()
    }
    manifest = json.dumps({"files": entries, "lock": release.LOCK}, indent=1).encode()

    files = {_published_name(path): path for path in parts.values()}
    listing = cache.derive("manifest.json", fingerprint(manifest), lambda: manifest)
    files[listing.name] = listing
    files["LICENSE.txt"] = HERE / "pyodide-license.txt"
    return Runtime(
        files={f"{SITE_FOLDER}/{name}": path for name, path in files.items()},
        manifest=f"{SITE_FOLDER}/{listing.name}",
    )


def gzipped(role: str, archive: Path, cache: UserCache) -> Path:
    """Compressed whole, modules take far less room than one by one.

    It is not named `.gz`, since some hosts would have the browser unpack that on the way.
    """
    data = archive.read_bytes()
    return cache.derive(f"{role}.bin", fingerprint(data), lambda: gzip.compress(data, mtime=0))


def _pin(path: Path) -> PinnedFile:
    data = path.read_bytes()
    return PinnedFile(path.name, len(data), hashlib.sha256(data).hexdigest())


def _manifest_entry(path: Path, pin: PinnedFile) -> dict[str, str | int]:
    return {"name": _published_name(path), "size": pin.size, "sha256": pin.sha256}


def _published_name(path: Path) -> str:
    # Browsers refuse a module served with the wrong type, and many hosts know .js but not .mjs.
    return f"{path.name}.js" if path.suffix == ".mjs" else path.name
