"""The "Disks" section of the navigation that MkDocs makes when a site has no `nav`.

A page shows the menu of its own disk only, or the site would grow as the square of the archive.
"""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import pairwise

from mkdocs.structure import StructureItem
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from diskpack.common.text import natural_order
from diskpack.common.words import _
from diskpack.packs.model import Pack
from diskpack.site.html import theme_text
from diskpack.site.pages.model import DiskPage
from diskpack.site.render.links import SiteView

_MOST_DISKS = 12
"""With more, a page lists only its own disk, under the link to all of them."""


class DisksMenu:
    def __init__(self, top: Section, sections: dict[str, Section], site: SiteView) -> None:
        """`sections` has those that MkDocs made for the packs' folders, by the pack's id."""
        self._top, self._sections, self._site = top, sections, site
        self._pages: defaultdict[str, list[DiskPage]] = defaultdict(list)
        for page in sorted(site.pages.homes, key=_order):
            self._pages[page.pack.id].append(page)
        ours = set(map(id, sections.values()))
        self._others = [each for each in top.children if id(each) not in ours]
        self._until_restored = ExitStack()

    @classmethod
    def find(cls, files: Files, site: SiteView) -> "DisksMenu | None":
        """None if there is no such section, or if another plugin has rearranged it."""
        if not any(page.is_generated for page in site.pages.homes):
            return None
        sections = {
            page.pack.id: file.page.parent
            for page in site.pages.homes
            if f"/{posixpath.dirname(page.uri)}".endswith(f"/{page.pack.folder_uri}")
            and (file := files.get_file_from_path(page.uri))
            and file.page
        }
        found = {pack: section for pack, section in sections.items() if section}
        tops = {section.parent for section in found.values()}
        is_plain = len(set(found.values())) == len(sections) and len(tops) == 1
        return cls(top, found, site) if is_plain and (top := tops.pop()) else None

    def arrange(self, nav: Navigation) -> None:
        """MkDocs names and sorts by path, and themes would take a folder's name for HTML."""
        self._top.title = _("Disks")
        packs = [pack for pack in self._site.packs if pack.id in self._sections]
        self._top.children[:] = [*self._others, *(self._sections[pack.id] for pack in packs)]
        for pack in packs:
            section = self._sections[pack.id]
            section.title = theme_text(pack.manifest.title)
            ranks = {page.uri: rank for rank, page in enumerate(self._pages[pack.id])}
            section.children.sort(key=lambda item: ranks.get(_uri(item), len(ranks)))
        nav.pages[:] = _pages_in(nav.items)
        for before, after in pairwise([None, *nav.pages, None]):
            if before:
                before.next_page = after
            if after:
                after.previous_page = before

    def narrow_to(self, page: Page) -> None:
        """Until `restore`, the section is as this page shows it."""
        shown = self._site.pages.by_source.get(page.file.src_uri)
        packs = self._site.packs
        own = shown.pack if shown else packs[0] if len(packs) == 1 else None
        if len(packs) > _MOST_DISKS:
            packs = [own] if own else []
        disks = (self._menu(pack) if pack is own else self._link_to(pack) for pack in packs)
        self._show(self._top, [*self._others, *disks])

    def restore(self) -> None:
        self._until_restored.close()

    def _show(self, section: Section, children: list[StructureItem]) -> None:
        self._until_restored.callback(setattr, section, "children", section.children)
        section.children = children

    def _link_to(self, pack: Pack) -> Link:
        return self._link(self._pages[pack.id][0])

    def _menu(self, pack: Pack) -> Section:
        """A written page keeps its own place in the navigation, and gets a link here too."""
        section = self._sections.get(pack.id) or Section(theme_text(pack.manifest.title), [])
        inside = {_uri(item): item for item in section.children if isinstance(item, Page)}
        pages = self._pages[pack.id]
        listed = [inside.pop(it.uri) if it.uri in inside else self._link(it) for it in pages]
        rest = [item for item in section.children if not item.is_page or _uri(item) in inside]
        self._show(section, [*listed, *rest])
        return section

    def _link(self, page: DiskPage) -> Link:
        page = self._site.pages.by_source[page.uri]
        title = page.converted_title or page.title
        if not page.name:
            title = page.pack.manifest.title
        elif page.name.casefold() not in title.casefold():
            title = f"{page.name}: {title}"
        return Link(theme_text(title), self._site.urls[page.uri])


def _order(page: DiskPage) -> tuple[object, ...]:
    """The disk's own page, its programs, and then its other files."""
    return bool(page.name), not page.program, natural_order(page.name)


def _uri(item: StructureItem) -> str:
    return item.file.src_uri if isinstance(item, Page) else ""


def _pages_in(items: Iterable[StructureItem]) -> Iterator[Page]:
    for item in items:
        if isinstance(item, Page):
            yield item
        yield from _pages_in(getattr(item, "children", None) or ())
