"""The list of a built site's files, from which `assets/offline/` makes a reader's copy."""

import hashlib
import json
import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import unescape
from pathlib import Path
from typing import NotRequired, TypedDict
from urllib.parse import unquote

FORMAT = 1
WORKER_URI = "diskpack-offline.js"
SUMMARY_URI = "diskpack-offline.json"
LARGE_SITE = 50_000_000
"""Above this many bytes, a reader keeps one disk at a time."""

_LISTS = "assets/diskpack/offline"
_HASH_LENGTH = 16
# Files for hosts, crawlers and debuggers, which a host may hide or change, and our own.
_LEFT_OUT = re.compile(
    r"(.*/)?(\..*|404\.html|feed_(rss|json)_\w+\.\w+)|.*\.(js|css)\.map|.*\.(xml|html|js|css)\.gz"
    r"|CNAME|_headers|_redirects|robots\.txt|web\.config"
    rf"|assets/diskpack/previews/.*|assets/images/social/.*|{_LISTS}/.*|diskpack-offline\.js(on)?"
)
# What any page may ask for, without naming it in a `src` attribute.
_SHARED = re.compile(
    r".*\.(m?js|css|woff2?|[ot]tf|ico|webmanifest)|(.*/)?(sitemap\.xml|favicon\.\w+)"
    r"|search/.*|assets/diskpack/(?!pictures/).*"
)
_DISK_FOLDER = re.compile(r"(?:[^/]+/)?disks/([^/]+)/")
_SOURCE = re.compile(rb"""src=(?:"([^"#?]*)|'([^'#?]*)|([^\s>#?]*))""")
_MARK = re.compile(rb'name="diskpack-page" content="(\w+)"')


class Entry(TypedDict):
    size: int
    sha256: str
    """Its first digits, or all of them for a part of the runtime."""
    mark: NotRequired[str]
    runtime: NotRequired[bool]


@dataclass
class DiskNeeds:
    link: str
    """To its page, as HTML."""
    paths: set[str] = field(default_factory=set)
    """Its files outside its own folder."""


def page_mark(html: str) -> str:
    """A tag by which this version of a page is known, even after a host has rewritten it."""
    return f'<meta name="diskpack-page" content="{_digest(html.encode())}">\n'


def inventory_files(
    folder: Path, runtime_manifest: str, disks: Mapping[str, DiskNeeds], not_kept: str
) -> dict[str, bytes]:
    """The list, and a short summary of it at a fixed address. `not_kept` is a page's HTML."""
    runtime = dict(_runtime_entries(folder, runtime_manifest))
    files = {path: runtime.get(path) or _entry(folder / path) for path in sorted(_paths(folder))}
    inventory: dict[str, object] = {"format": FORMAT, "files": files, "notKept": not_kept}
    size = sum(entry["size"] for entry in files.values())
    summary: dict[str, object] = {"format": FORMAT, "size": size}
    if size > LARGE_SITE:
        shared, own = _divide(folder, files, disks)
        inventory["shared"] = sorted(shared)
        inventory["disks"] = {
            disk: {"link": disks[disk].link, "paths": sorted(own[disk])} for disk in disks
        }
        summary["size"] = sum(files[path]["size"] for path in shared)
        summary["disks"] = {disk: sum(files[path]["size"] for path in own[disk]) for disk in disks}
    content = _json(inventory)
    version = _digest(content)
    uri = f"{_LISTS}/{version}.json"
    return {uri: content, SUMMARY_URI: _json(summary | {"version": version, "list": uri})}


def _paths(folder: Path) -> Iterator[str]:
    for parent, _, names in os.walk(folder):
        prefix = Path(parent).relative_to(folder).as_posix()
        paths = (f"{prefix}/{name}".removeprefix("./") for name in names)
        yield from (path for path in paths if not _LEFT_OUT.fullmatch(path))


def _runtime_entries(folder: Path, manifest: str) -> Iterator[tuple[str, Entry]]:
    for file in json.loads((folder / manifest).read_bytes())["files"].values():
        path = posixpath.join(posixpath.dirname(manifest), file["name"])
        yield path, Entry(size=file["size"], sha256=file["sha256"], runtime=True)


def _entry(path: Path) -> Entry:
    content = path.read_bytes()
    entry = Entry(size=len(content), sha256=_digest(content))
    if path.suffix == ".html" and (mark := _MARK.search(content)):
        entry["mark"] = mark[1].decode()
    return entry


def _divide(
    folder: Path, files: Mapping[str, Entry], disks: Mapping[str, DiskNeeds]
) -> tuple[set[str], dict[str, set[str]]]:
    """The files that every copy has, the home page among them, and those that each disk adds."""

    def with_pictures(paths: set[str]) -> set[str]:
        pages = [path for path in paths if path.endswith(".html") and path in files]
        shown = {source for page in pages for source in _sources(folder, page)}
        return {path for path in paths | shown if path in files}

    own = {disk: set(needs.paths) for disk, needs in disks.items()}
    for path in files:
        if (found := _DISK_FOLDER.match(path)) and found[1] in own:
            own[found[1]].add(path)
    shared = with_pictures({"index.html", *filter(_SHARED.fullmatch, files)})
    return shared, {disk: with_pictures(paths) - shared for disk, paths in own.items()}


def _sources(folder: Path, page: str) -> Iterator[str]:
    for spellings in _SOURCE.findall((folder / page).read_bytes()):
        url = unquote(unescape(b"".join(spellings).decode(errors="replace")))
        yield posixpath.normpath(posixpath.join(posixpath.dirname(page), url))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_HASH_LENGTH]


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()
