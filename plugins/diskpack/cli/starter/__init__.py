"""The files of a new site: a sample game, or a front page for existing disks."""

from pathlib import Path

from diskpack.cli.starter.packs import PackFiles
from diskpack.common.words import ENGLISH, _, speaking
from diskpack.site.contents import page_of_disks

HERE = Path(__file__).parent

SiteFiles = dict[str, bytes]
"""Contents by path in the new site."""

HOME = "docs/index.md"


def sample_site(language: str = ENGLISH) -> SiteFiles:
    """The sample stays in English for a language that has no folder here."""
    return _settings(language) | _read("sample") | _read(language)


def site_around(packs: PackFiles, language: str = ENGLISH) -> SiteFiles:
    return _settings(language) | {
        **{f"disks/{file}": data for file, data in packs.items()},
        HOME: front_page(language),
    }


def front_page(language: str) -> bytes:
    with speaking(language):
        title, hint = _("The collection"), _("Your words about the collection go here.")
    return page_of_disks(title, f"<!-- {hint} -->\n\n").encode()


def is_sample_home(page: bytes) -> bool:
    """Whether nobody has changed a word of it."""
    return any(page.split() == path.read_bytes().split() for path in HERE.glob(f"*/{HOME}"))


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
