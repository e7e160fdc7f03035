"""What a block may know of the whole site, and the links to it from one page."""

import posixpath
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal
from urllib.parse import quote

import iskra
from diskpack.common.cache import Cache
from diskpack.packs.copies import Copies
from diskpack.packs.datafiles import DataFile
from diskpack.packs.manifest import BLANK
from diskpack.packs.model import Pack, PackedProgram
from diskpack.site.pages.model import DiskPage, PageIndex
from diskpack.site.render.screen import named_png, picture_png


def embedded_uri(pack: Pack, program: PackedProgram, language_folder: str) -> str:
    return posixpath.join(language_folder, pack.program_uri(program, ".html"))


@dataclass(frozen=True)
class SiteView:
    """What any block may know of the whole site."""

    packs: list[Pack]
    copies: Copies
    pages: PageIndex
    urls: Mapping[str, str]
    """The address of each page, from the site's root, by its source."""
    reference_url: str | None
    reference_entries: Mapping[str, str]
    """The address of the page that has each keyword's entry, by the entry's anchor."""
    cache: Cache
    manifest_uri: Callable[[], str]
    """Of the runtime, which a site with no pack gets only when an example asks for this."""
    language_folder: str
    """Where the files in this language go, on a site that has several."""
    offline: Literal["on", "off", "preview"]
    """Whether readers can keep a copy. A preview shows the button, but makes none."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """Collects the picture files that blocks link to, by address."""


@dataclass(frozen=True)
class Links:
    site: SiteView
    to_url: Callable[[str], str]
    """Turns an address from the site's root into one that works on this page."""

    def to_page(self, page: DiskPage) -> str:
        return self.to_url(self.site.urls.get(page.uri, ""))

    def to_page_of(self, pack: Pack, shown: PackedProgram | DataFile | None = None) -> str | None:
        page = self.site.pages.find(pack, shown)
        return self.to_page(page) if page else None

    def to_loaded(self, pack: Pack, loads: Iterable[iskra.Load]) -> dict[tuple[str, str], str]:
        """The page of each program that is loaded by name, by the role and value of its span."""
        urls = {}
        for load in loads:
            role, disk = ("program-in-r", pack.drive_r) if load.drive == "R" else ("program", pack)
            program = disk.programs.get(load.name or "") if disk else None
            if disk and program and (url := self.to_page_of(disk, program)):
                urls[role, program.name] = url
        return urls

    def to_file(self, uri: str) -> str:
        return self.to_url(quote(uri))

    def to_picture(self, screen: iskra.View | None) -> str | None:
        return self.to_png(picture_png(screen.picture)) if screen and screen.picture else None

    def to_entries(self) -> dict[str, str]:
        """The reference's entries, by their anchors."""
        to_url, entries = cache(self.to_url), self.site.reference_entries
        return {anchor: f"{to_url(url)}#{anchor}" for anchor, url in entries.items()}

    def to_png(self, png: bytes) -> str:
        uri, self.site.pictures[uri] = named_png("pictures", png)
        return self.to_file(uri)

    def to_drive_r(self, pack: Pack) -> str | None:
        if pack.drive_r:
            return self.to_file(pack.drive_r.image_uri)
        return BLANK if pack.manifest.drive_r else None

    def to_reference(self) -> str | None:
        url = self.site.reference_url
        return None if url is None else self.to_url(url)
