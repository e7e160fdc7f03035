"""Finds the `#L120` links to a source's lines, in the site that publishes it.

With no YAML or Markdown library, it reads only the usual spellings. It never writes.
"""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from iskra.cli.files import same_file

_CONFIGS = ("mkdocs.yml", "mkdocs.yaml", "properdocs.yml", "properdocs.yaml")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_ITEM = re.compile(r"^[ \t]*-\s|^(?=\w)|\{", re.MULTILINE)
_CODE = re.compile(r"^[ \t]*(`{3,}|~{3,})[^`\n]*\n(?s:.*?)^[ \t]*\1|(`+)[^`\n]+\2", re.MULTILINE)
_LINK = re.compile(r"""(?:\][(:][ \t]*<?|href=["']?)([^\s"'<>()#]*)#L([0-9]{1,4})\b""")


class Link(NamedTuple):
    page: Path
    row: int
    line: int


def links_to(source: Path) -> list[Link]:
    folders_up = (source.parent.resolve() / source.name).parents
    configs = (folder / name for folder in folders_up for name in _CONFIGS)
    if not (config := next(filter(Path.is_file, configs), None)):
        return []
    settings = _text(config)
    docs = config.parent / (_value("docs_dir", settings) or "docs")
    packs = {*config.parent.glob("*/*/pack.yml"), *(each / "pack.yml" for each in folders_up)}
    programs = {(pack.parent.name, name) for pack in packs for name in _names(pack, source)}
    pages = {page: _text(page) for page in sorted(docs.rglob("*.md"))}
    addresses = {f"disks/{disk}/{name.lower()}" for disk, name in programs} | {
        _address(page.relative_to(docs).as_posix())
        for page, text in pages.items()
        if _program_of(text) in programs
    }
    site = _value("site_url", settings).rstrip("/")
    return [
        Link(page, row, int(line))
        for page, text in pages.items()
        for row, words in enumerate(_CODE.sub(_blank, text).split("\n"), 1)
        for target, line in _LINK.findall(words)
        if _target(page.relative_to(docs).as_posix(), target.removeprefix(site)) in addresses
    ]


def _text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig", "replace")
    except OSError:
        return ""


def _blank(code: re.Match[str]) -> str:
    return "\n" * code[0].count("\n")


def _value(key: str, yaml: str) -> str:
    pattern = rf"""(?:^|[{{,])[ \t]*{key}:[ \t]+(?:"(.*?)"|'(.*?)'|(.*?)[ \t]*(?:[,}}]|\s#|$))"""
    found = re.search(pattern, yaml, re.MULTILINE)
    return "".join(found.groups("")) if found else ""


def _names(pack: Path, source: Path) -> Iterator[str]:
    """What the pack calls this source."""
    for item in _ITEM.split(_text(pack)):
        if (file := _value("source", item)) and same_file(pack.parent / file, source):
            yield (_value("name", item) or Path(file).stem).upper()


def _program_of(page: str) -> tuple[str, str]:
    front = found[1] if (found := _FRONT_MATTER.match(page)) else ""
    return _value("disk", front), _value("program", front).upper()


def _address(path: str) -> str:
    """The same for a page's file and for its URL."""
    bare = re.sub(r"\.(md|html)$", "", posixpath.normpath(f"/{path.lstrip('/')}"))
    return re.sub("/(index|README)$", "", bare).strip("/")


def _target(page: str, link: str) -> str:
    if not link:
        return _address(page)
    # A link to a file starts from the page's folder, and one to a URL from the page's URL.
    base = posixpath.dirname(page) if link.endswith((".md", ".html")) else _address(page)
    return _address(posixpath.join(base, unquote(link)))
