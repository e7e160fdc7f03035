"""The files of a new site: a sample game, or the pages around an existing disk."""

from pathlib import Path

from diskpack.cli.starter.packs import PackFiles, quoted
from diskpack.common.words import ENGLISH, _, speaking

HERE = Path(__file__).parent

SiteFiles = dict[str, bytes]
"""Contents by path in the new site."""

_DISK_PAGE = """\
---
disk: {disk_id}
---

<!-- Your notes on the disk go here. Each program gets a page until you write it one. -->
"""


def sample_site(language: str = ENGLISH) -> SiteFiles:
    """The sample stays in English for a language that has no folder here."""
    return _settings(language) | _read("sample") | _read(language)


def site_around(packs: PackFiles, disk_id: str, language: str = ENGLISH) -> SiteFiles:
    """A site for these packs, with the page of one of them as its home."""
    return _settings(language) | {
        **{f"disks/{file}": data for file, data in packs.items()},
        "docs/index.md": _DISK_PAGE.format(disk_id=quoted(disk_id)).encode(),
    }


def _settings(language: str) -> SiteFiles:
    with speaking(language):
        site_name = _("My Iskra-226 disks")
    settings = (HERE / "mkdocs.yml").read_text(encoding="utf-8")
    return {"mkdocs.yml": settings.format(site_name=site_name, language=language).encode()}


def _read(folder: str) -> SiteFiles:
    return {
        path.relative_to(HERE / folder).as_posix(): path.read_bytes()
        for path in sorted((HERE / folder).rglob("*"))
        if path.is_file()
    }
