"""The pages and files that diskpack gives a site, as plain values."""

import json
import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from diskpack.common.cache import Cache
from diskpack.common.faults import Faults, PublishError, suggest
from diskpack.common.words import _
from diskpack.packs.model import Pack
from diskpack.site.archive import Archive
from diskpack.site.assets import asset_files
from diskpack.site.explained import meanings_json
from diskpack.site.pages.frontmatter import read_declaration
from diskpack.site.pages.model import DiskPage, PageIndex, Source
from diskpack.site.render.links import embedded_uri


@dataclass(frozen=True)
class Contents:
    sources: Mapping[str, Source]
    pages: PageIndex
    """Those that show a disk: the written ones, and those to generate."""
    held: frozenset[str]
    """The sources for which a fault hides the disk that they show."""
    moved: dict[str, DiskPage]
    """By the source that a generated page would have had, the written page that replaces it."""
    all_disks: Source | None
    """A page of the disks' cards, if there are several."""
    files: dict[str, bytes]
    embedded: dict[str, str]
    """The address of each player that has a page to itself, and the source of its notes."""

    @property
    def generated(self) -> list[DiskPage]:
        return [page for page in self.pages.by_source.values() if page.is_generated]


def site_contents(
    archive: Archive,
    sources: list[Source],
    cache: Cache,
    faults: Faults,
    *,
    source_folder: str = "",
    language_folder: str = "",
) -> Contents:
    """The two folders are those of one language: among the docs, and in the site."""
    pages, held = PageIndex(), set()
    for source in sources:
        try:
            if page := disk_page(source, archive.by_id):
                pages.add(page)
        except PublishError as error:
            faults.add(error)
            held.add(source.uri)
    files, embedded, moved = asset_files(), {}, {}
    for pack in archive.packs:
        for program in (None, *pack.published):
            if written := pages.find(pack, program):
                moved[posixpath.join(source_folder, pack.page_uri(program))] = written
        for uri, program in pages.unwritten(pack):
            pages.add(
                DiskPage(posixpath.join(source_folder, uri), pack, program, is_generated=True)
            )
        for data in pack.data_files:
            uri = posixpath.join(source_folder, pack.page_uri(data))
            pages.add(DiskPage(uri, pack, None, is_generated=True, data_file=data))
        files.update(_pack_files(pack, cache, language_folder))
        for each in pack.published:
            if each.can_run and (notes := pages.find(pack, each)):
                embedded[embedded_uri(pack, each, language_folder)] = notes.uri
    all_disks = _all_disks(source_folder) if len(archive.packs) > 1 else None
    by_uri = {each.uri: each for each in sources}
    return Contents(by_uri, pages, frozenset(held), moved, all_disks, files, embedded)


def page_of_disks(title: str, notes: str = "") -> str:
    """Its Markdown. Material gives the cards the room of the table of contents."""
    return f"---\nhide: [toc]\n---\n\n# {title}\n\n{notes}<!-- diskpack: disks -->\n"


def _all_disks(source_folder: str) -> Source:
    uri, title = posixpath.join(source_folder, "disks/index.md"), _("All disks")
    return Source(uri, uri, page_of_disks(title))


def disk_page(source: Source, packs: Mapping[str, Pack | None]) -> DiskPage | None:
    """What the page's front matter says that it shows."""
    declaration = read_declaration(source.text, source.shown, packs, source.defaults)
    if declaration is None:
        return None
    disk, program = declaration.disk, declaration.program
    if disk.text() not in packs:
        raise disk.place.error(f"there is no disk '{disk.text()}'. {suggest(disk.text(), packs)}")
    pack = packs[disk.text()]
    if pack is None:
        raise PublishError  # The pack's own faults are already gathered.
    found = pack.program(program.text(), program.place) if program else None
    return DiskPage(source.uri, pack, found, declaration.front, is_published=source.is_published)


def _pack_files(pack: Pack, cache: Cache, language_folder: str) -> Iterator[tuple[str, bytes]]:
    yield pack.image_uri, pack.image
    if pack.offers_original:
        yield pack.original_uri, pack.original
    yield (
        posixpath.join(language_folder, pack.meanings_uri),
        cache.worded(meanings_json, pack.image, pack.withheld),
    )
    for program in pack.programs.values():
        if program.listing:
            yield pack.program_uri(program, ".bas"), program.listing.text.encode()
        if program.own_image:
            yield pack.program_uri(program, ".dsk"), program.own_image
    for data in pack.data_files:
        if data.records:
            yield pack.csv_uri(data), data.csv
    if pack.gloss_uri:
        glosses = {name: each.subtitles for name, each in pack.programs.items() if each.subtitles}
        yield pack.gloss_uri, json.dumps(glosses, ensure_ascii=False).encode()
