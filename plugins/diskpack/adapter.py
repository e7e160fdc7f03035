"""One build in MkDocs' terms: it turns files, pages and settings into calls of `site`."""

import posixpath
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from html import unescape
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file

from diskpack.common.cache import Cache
from diskpack.common.faults import Faults, Place, PublishError
from diskpack.common.log import log
from diskpack.common.words import _
from diskpack.common.yamltext import not_utf8
from diskpack.editions import Edition
from diskpack.packs.existing import note_withheld
from diskpack.packs.folder import shown_path
from diskpack.packs.leaks import Secrets
from diskpack.packs.load import load_packs
from diskpack.packs.manifest import MANIFEST
from diskpack.packs.model import Pack
from diskpack.runtime import RuntimeUnavailable, prepare_runtime
from diskpack.site import search
from diskpack.site.assets import asset_files
from diskpack.site.compose import HEADING_SLOT, TITLE, Composition, theme_text
from diskpack.site.embedded import embedded_html
from diskpack.site.files import pack_files
from diskpack.site.head import after_content, first_paragraph, with_link_preview
from diskpack.site.output import lies_in, with_links
from diskpack.site.pages.discover import find_page
from diskpack.site.pages.fences import FenceFinder
from diskpack.site.pages.frontmatter import without_front_matter
from diskpack.site.pages.model import DiskPage, PageIndex
from diskpack.site.playthroughs.starts import survey_starts
from diskpack.site.render.blocks import REFERENCE_PAGE, Blocks, SiteView
from diskpack.site.render.faults import fault_panel


@dataclass(frozen=True)
class _Document:
    """Asks the file each time, since later hooks and other plugins go on changing it."""

    file: File

    @property
    def uri(self) -> str:
        return self.file.src_uri

    @property
    def url(self) -> str:
        return self.file.url

    @property
    def title_html(self) -> str:
        return str(self.file.page.title) if self.file.page else ""

    @property
    def is_published(self) -> bool:
        return _is_published(self.file)


class Build:
    def __init__(self, config: MkDocsConfig, project: Path, disks_dir: Path, cache: Cache) -> None:
        self.faults = Faults()
        self._config = config
        self._edition = Edition(config)
        self._project = project
        self._disks_dir = disks_dir
        self._packs = load_packs(disks_dir, project, cache, self.faults)
        self._site = SiteView(
            list(filter(None, self._packs.values())),
            PageIndex(),
            cache,
            "",
            None,
            self._edition.folder,
        )
        self._secrets = Secrets(self._site.packs)
        for pack in self._site.packs:
            with self.faults.gathering():
                self._secrets.check_pack(pack)
        self._runtime_files: dict[str, Path] = {}
        self._generated: list[tuple[File, Pack]] = []
        self._embedded: list[tuple[File, DiskPage]] = []
        self.generated_pages: set[str] = set()
        self._compositions: dict[str, Composition] = {}
        self._faulty_pages: set[str] = set()

    @cached_property
    def _finder(self) -> FenceFinder:
        return FenceFinder(self._config.markdown_extensions, self._config.mdx_configs or {})

    @property
    def withholds(self) -> bool:
        return any(pack.withheld for pack in self._site.packs)

    def source_in_site_dir(self, pyodide_dir: Path | None) -> Path | None:
        """Something of the publisher's that would go when MkDocs empties that folder."""
        site_dir = Path(self._config.site_dir)
        folders = [path.parent for path in self._disks_dir.glob(f"*/{MANIFEST}")]
        sources = [self._disks_dir]
        sources += with_links(filter(None, [*folders, pyodide_dir, Path(self._config.docs_dir)]))
        for pack in self._site.packs:
            sources += pack.manifest.source_paths
            sources += [entry.gloss.path for entry in pack.manifest.entries if entry.gloss]
        around = (folder for folder in folders if lies_in(site_dir, folder))
        return next((path for path in sources if lies_in(path, site_dir)), next(around, None))

    def add_runtime(self, pyodide_dir: Path | None) -> None:
        if not self._site.packs:
            return
        try:
            runtime = prepare_runtime(pyodide_dir)
        except RuntimeUnavailable as error:
            self.faults.add(PublishError(str(error)))
        else:
            self._runtime_files = runtime.files
            self._site.manifest_uri = runtime.manifest

    def add_files(self, files: Files, *, with_drafts: bool) -> None:
        self._keep_originals_out(files)
        inclusion = InclusionLevel.is_in_serve if with_drafts else InclusionLevel.is_included
        for file in files.documentation_pages(inclusion=inclusion):
            try:
                shown = self._shown(file)
                if page := find_page(_Document(file), _source(file, shown), shown, self._packs):
                    self._site.pages.add(page)
            except PublishError as error:
                self.faults.add(error)
                self._faulty_pages.add(file.src_uri)
        for pack in self._site.packs:
            survey_starts(pack, self._site.cache)
            self._generate_pages(pack, files)
            self._add_embedded(pack, files)
            for uri, content in pack_files(pack, self._site.cache, self._edition.folder):
                self._add_static(files, File.generated(self._config, uri, content=content))
        for uri, content in asset_files().items():
            self._add_static(files, File.generated(self._config, uri, content=content))
        for uri, path in self._runtime_files.items():
            self._add_static(files, File.generated(self._config, uri, abs_src_path=str(path)))
        reference = files.get_file_from_path(REFERENCE_PAGE)
        if reference and _is_published(reference):
            self._site.reference_url = reference.url

    def hold_addresses(self, uris: Iterable[str], files: Files) -> None:
        """Keep pages that a fault has cost, to show it: a browser never reloads the 404 page."""
        taken = _by_address(files)
        for uri in uris:
            file = self._edition.empty_page(uri)
            if file.dest_uri not in taken:
                _put(files, file, InclusionLevel.NOT_IN_NAV)

    def name_sections(self) -> None:
        """MkDocs would name them after the pack's folder, and themes would take that for HTML."""
        for file, pack in self._generated:
            if file.page and file.page.parent and not self._config.nav:
                file.page.parent.title = theme_text(pack.manifest.title)
                if all_disks := file.page.parent.parent:
                    all_disks.title = _("Disks")

    def outdate_pages(self, files: Files, *, everything: bool) -> None:
        """Under `--dirty`, MkDocs would keep pages whose disk has changed behind them."""
        manifests = self._disks_dir.glob(f"*/{MANIFEST}")
        changed = max(
            (path.stat().st_mtime for path in (self._disks_dir, *manifests) if path.exists()),
            default=0,
        )
        for file in files.documentation_pages():
            built = Path(file.abs_dest_path)
            is_stale = built.exists() and built.stat().st_mtime <= changed
            if everything or is_stale or file.src_uri in self._site.pages.by_source:
                # A file held in memory always counts as modified.
                file.content_bytes = file.content_bytes

    def expand(self, markdown: str, page: Page) -> str:
        file = page.file
        disk_page = self._disk_page(page)
        if disk_page:
            markdown = _prepare(page, disk_page, markdown)
        is_held = file.src_uri in self._faulty_pages
        composition = Composition(self._blocks(page.url), disk_page, self.faults, is_held=is_held)
        self._compositions[file.src_uri] = composition
        front_matter_lines = max(0, file.content_string.count("\n") - markdown.count("\n"))
        start = Place(self._shown(file), front_matter_lines + 1)
        return composition.expand(markdown, start, self._finder)

    def add_searchable(self, html: str, page: Page) -> str:
        """The part of a page's blocks that the search index should have."""
        description = first_paragraph(html)
        if disk_page := self._disk_page(page):
            description = disk_page.front.description or description or disk_page.summary
            page.meta["description"] = theme_text(description)
            html = html.replace(HEADING_SLOT, self._blocks(page.url).heading(disk_page))
            program = disk_page.program
            if program and program.listing and page.present_anchor_ids is not None:
                page.present_anchor_ids |= {f"L{number}" for number in program.listing.rows}
        elif description and "description" not in page.meta:
            page.meta["description"] = theme_text(description)
        return html

    def amend_search(self, page: Page) -> None:
        """MkDocs' search plugin and Material's have no hook for this, but keep alike an index."""
        disk_page = self._disk_page(page)
        for plugin in self._config.plugins.values():
            if not (index := getattr(plugin, "search_index", None)):
                continue
            fields = index.config.get("fields")
            entries: list[search.Entry] = index._entries if fields is None else index.entries
            own = [each for each in entries if each["location"].partition("#")[0] == page.url]
            if own and disk_page:
                own[0]["text"] += search.file_names(disk_page)
            if fields is not None:
                fields |= search.FIELDS
                for entry in own:
                    entry |= search.hidden_fields(entry, disk_page)
            if own and page.url == self._site.reference_url:
                entries += search.keyword_entries(page.content or "", page.url)

    def fill_embedded(self) -> None:
        """They name and link to their notes, so they wait until every page has been read."""
        for file, page in self._embedded:
            link = partial(get_relative_url, other=file.url)
            file.content_string = embedded_html(page, self._site, link)

    def finish(self, page: Page) -> None:
        content = page.content or ""
        if composition := self._compositions.pop(page.file.src_uri, None):
            content = composition.fill(content)
        if not self._disk_page(page):
            content += self._blocks(page.url).short_provenance()
        in_place = composition.faults_in_place if composition else []
        page.content = fault_panel(self.faults.messages, in_place) + content
        self._write_pictures()

    def add_link_preview(self, html: str, page: Page) -> str:
        return with_link_preview(
            html,
            site_name=self._config.site_name,
            title=unescape(str(page.title or self._config.site_name)),
            description=unescape(str(page.meta.get("description") or "")),
            url=page.canonical_url,
            image=self._preview_image(page),
        )

    def finish_template(self, html: str, name: str) -> str:
        # The 404 page is served at any address, so its links are absolute.
        blocks = Blocks(self._site, self._absolute) if name == "404.html" else self._blocks(name)
        return after_content(html, fault_panel(self.faults.messages) + blocks.short_provenance())

    def _preview_image(self, page: Page) -> str | None:
        """Open Graph wants a whole address, which only a site that knows its own can give."""
        root = self._config.site_url or get_relative_url("./", page.url)
        disk_page = self._disk_page(page)
        if disk_page and disk_page.front.image:
            return urljoin(root, disk_page.front.image.removeprefix("/"))
        if not (uri := self._blocks(page.url).preview(disk_page)):
            return None
        self._write_pictures()
        return urljoin(root, uri)

    def _write_pictures(self) -> None:
        """Blocks are made after MkDocs has copied the site's files."""
        while self._site.pictures:
            uri, png = self._site.pictures.popitem()
            write_file(png, str(Path(self._config.site_dir, uri)))

    def note_withheld(self) -> None:
        note_withheld(self._site.packs)

    def _keep_originals_out(self, files: Files) -> None:
        """MkDocs would copy an image that lies among the docs, with all that its pack withholds."""
        for file in list(files) if self.withholds else ():
            path = Path(file.abs_src_path or "")
            is_copied = _is_published(file) and path.is_file()
            if is_copied and (pack := self._secrets.given_away_by_file(path)):
                files.remove(file)
                message = (
                    f"{shown_path(path, self._project)}: this would publish what the disk "
                    f"'{pack.id}' withholds. Move it out of the docs folder."
                )
                self.faults.add(PublishError(message))

    def _add_static(self, files: Files, file: File) -> None:
        """Ours wins, since the player and the printed checksums depend on it."""
        theirs = files.get_file_from_path(file.src_uri)
        if theirs and _is_published(theirs) and theirs.content_bytes != file.content_bytes:
            shown = shown_path(Path(theirs.abs_src_path or theirs.src_uri), self._project)
            log.warning(
                f"{shown} is left out of the site, since diskpack puts a file of its own at "
                f"{file.dest_uri}. Move or rename yours."
            )
        _put(files, file)

    def _add_embedded(self, pack: Pack, files: Files) -> None:
        """Plain files, which no theme, navigation or search sees."""
        for program in pack.published:
            if program.listing and (page := self._site.pages.find(pack, program)):
                uri = self._site.embedded_uri(pack, program)
                file = File.generated(self._config, uri, content="")
                self._add_static(files, file)
                self._embedded.append((file, page))

    def _generate_pages(self, pack: Pack, files: Files) -> None:
        # A written `nav` is the publisher's choice; these are then reached from the catalogue.
        inclusion = InclusionLevel.NOT_IN_NAV if self._config.nav else InclusionLevel.INCLUDED
        taken = _by_address(files)
        for uri, program in self._site.pages.unwritten(pack):
            file = self._edition.empty_page(uri)
            if written := taken.get(file.dest_uri):
                message = (
                    f"{written.src_uri}: the disk '{pack.id}' needs this address. "
                    "Move the page, or give it the front matter of the page that belongs here."
                )
                self.faults.add(PublishError(message))
                continue
            _put(files, file, inclusion)
            self._edition.list_in_sitemap(file)
            self._generated.append((file, pack))
            self.generated_pages.add(uri)
            self._site.pages.add(DiskPage(_Document(file), pack, program, is_generated=True))

    def _blocks(self, url: str) -> Blocks:
        return Blocks(self._site, partial(get_relative_url, other=url))

    def _absolute(self, url: str) -> str:
        return posixpath.join(urlsplit(self._config.site_url or "/").path, url.removeprefix("./"))

    def _disk_page(self, page: Page) -> DiskPage | None:
        return self._site.pages.by_source.get(page.file.src_uri)

    def _shown(self, file: File) -> str:
        return shown_path(Path(self._config.docs_dir, file.src_uri), self._project)


def _source(file: File, shown: str) -> str:
    try:
        return file.content_string
    except OSError:
        return ""  # MkDocs reports this itself.
    except UnicodeDecodeError as error:
        file.content_string = ""  # MkDocs would stop at it too, with a traceback.
        raise not_utf8(error, shown) from None


def _prepare(page: Page, disk_page: DiskPage, markdown: str) -> str:
    """Make the title safe for the theme, and return the Markdown proper."""
    # MkDocs leaves in front matter that it cannot convert, such as `facts: {built: 1987-13-01}`.
    if not page.meta:
        markdown = without_front_matter(markdown)
    if disk_page.front.title or not TITLE.match(markdown):
        page.meta["title"] = theme_text(disk_page.title)
    return markdown


def _is_published(file: File) -> bool:
    return file.inclusion not in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)


def _by_address(files: Files) -> dict[str, File]:
    return {file.dest_uri: file for file in files if _is_published(file)}


def _put(files: Files, file: File, inclusion: InclusionLevel = InclusionLevel.INCLUDED) -> None:
    if existing := files.get_file_from_path(file.src_uri):
        files.remove(existing)
    # A site's `exclude_docs` is meant for its own files, and must not take the player's.
    file.inclusion = inclusion
    files.append(file)
