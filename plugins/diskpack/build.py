"""One build of a site: its packs, its pages and its faults, from the first hook to the last."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from diskpack.cache import Cache
from diskpack.faults import Faults, Place, PublishError
from diskpack.packs.folder import shown_path
from diskpack.packs.load import load_packs
from diskpack.packs.manifest import MANIFEST
from diskpack.pages.compose import HEADING_SLOT, TITLE, Composition, theme_text
from diskpack.pages.discover import find_page, generate_pages
from diskpack.pages.frontmatter import without_front_matter
from diskpack.pages.head import after_content, first_paragraph
from diskpack.pages.model import DiskPage, PageIndex, is_published
from diskpack.playthroughs.record import note_failed_starts
from diskpack.render.blocks import REFERENCE_PAGE, Blocks, SiteView
from diskpack.render.templates import render
from diskpack.runtime import RuntimeUnavailable, prepare_runtime
from diskpack.sitefiles import asset_files, pack_files, put

_HIGHLIGHTERS = ("pymdownx.superfences", "pymdownx.highlight", "pymdownx.extra", "codehilite")


class Build:
    def __init__(self, config: MkDocsConfig, project: Path, disks_dir: Path, cache: Cache) -> None:
        self.faults = Faults()
        self._config = config
        self._project = project
        self._disks_dir = disks_dir
        self._packs = load_packs(disks_dir, project, cache, self.faults)
        self._site = SiteView(
            list(filter(None, self._packs.values())), PageIndex(), cache, "", None
        )
        self._static_files = asset_files()
        self._compositions: dict[str, Composition] = {}
        self._faulty_pages: set[str] = set()

    def add_runtime(self, pyodide_dir: Path | None) -> None:
        if not self._site.packs:
            return
        try:
            runtime = prepare_runtime(pyodide_dir)
        except RuntimeUnavailable as error:
            self.faults.add(PublishError(str(error)))
        else:
            self._static_files |= runtime.files
            self._site.manifest_uri = runtime.manifest

    def add_files(self, files: Files, *, with_drafts: bool) -> None:
        inclusion = InclusionLevel.is_in_serve if with_drafts else InclusionLevel.is_included
        for file in files.documentation_pages(inclusion=inclusion):
            try:
                if page := find_page(file, self._shown(file), self._packs):
                    self._site.pages.add(page)
            except PublishError as error:
                self.faults.add(error)
                self._faulty_pages.add(file.src_uri)
        for pack in self._site.packs:
            note_failed_starts(pack, self._site.cache)
            generate_pages(pack, self._site.pages, files, self._config, self.faults)
            for uri, content in pack_files(pack, self._site.cache):
                put(files, File.generated(self._config, uri, content=content))
        for uri, path in self._static_files.items():
            put(files, File.generated(self._config, uri, abs_src_path=str(path)))
        reference = files.get_file_from_path(REFERENCE_PAGE)
        if reference and is_published(reference):
            self._site.reference_url = reference.url

    @property
    def generated_pages(self) -> set[str]:
        return {uri for uri, page in self._site.pages.by_source.items() if page.is_generated}

    def hold_addresses(self, uris: Iterable[str], files: Files) -> None:
        """Keep pages that a fault has cost, to show it: a browser never reloads the 404 page."""
        taken = {file.dest_uri for file in files if is_published(file)}
        for uri in uris:
            file = File.generated(self._config, uri, content="")
            if file.dest_uri not in taken:
                put(files, file, InclusionLevel.NOT_IN_NAV)

    def name_sections(self) -> None:
        """MkDocs would name them after the pack's folder, and themes would take that for HTML."""
        for disk_page in self._site.pages.by_source.values():
            page = disk_page.file.page
            if disk_page.is_generated and page and page.parent and not self._config.nav:
                page.parent.title = theme_text(disk_page.pack.manifest.title)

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
        if file.src_uri in self._faulty_pages:
            return markdown
        disk_page = self._disk_page(page)
        if disk_page:
            markdown = _prepare(page, disk_page, markdown)
        composition = Composition(Blocks(self._site, page.url), disk_page, self.faults)
        self._compositions[file.src_uri] = composition
        front_matter_lines = max(0, file.content_string.count("\n") - markdown.count("\n"))
        extensions = [str(each) for each in self._config.markdown_extensions]
        return composition.expand(
            markdown,
            Place(self._shown(file), front_matter_lines + 1),
            highlights_fences=not any(each.endswith(_HIGHLIGHTERS) for each in extensions),
        )

    def add_searchable(self, html: str, page: Page) -> str:
        """The part of a page's blocks that the search index should have."""
        description = first_paragraph(html)
        if disk_page := self._disk_page(page):
            description = disk_page.front.description or description or _describe(disk_page)
            page.meta["description"] = theme_text(description)
            html = html.replace(HEADING_SLOT, Blocks(self._site, page.url).heading(disk_page))
            program = disk_page.program
            if program and program.listing and page.present_anchor_ids is not None:
                page.present_anchor_ids |= {f"L{number}" for number in program.listing.rows}
        elif description and "description" not in page.meta:
            page.meta["description"] = theme_text(description)
        return html

    def finish(self, page: Page) -> None:
        content = page.content or ""
        if composition := self._compositions.pop(page.file.src_uri, None):
            content = composition.fill(content)
        if not self._disk_page(page):
            content += Blocks(self._site, page.url).short_provenance()
        page.content = self._fault_panel() + content

    def finish_template(self, html: str, name: str) -> str:
        root = urlsplit(self._config.site_url or "/").path if name == "404.html" else None
        provenance = Blocks(self._site, name, root).short_provenance()
        return after_content(html, self._fault_panel() + provenance)

    def _fault_panel(self) -> str:
        messages = self.faults.messages
        return render("faults", messages=messages) if messages else ""

    def _disk_page(self, page: Page) -> DiskPage | None:
        return self._site.pages.by_source.get(page.file.src_uri)

    def _shown(self, file: File) -> str:
        return shown_path(Path(self._config.docs_dir, file.src_uri), self._project)


def _prepare(page: Page, disk_page: DiskPage, markdown: str) -> str:
    """Make the title safe for the theme, and return the Markdown proper."""
    # MkDocs leaves in front matter that it cannot convert, such as `facts: {built: 1987-13-01}`.
    if not page.meta:
        markdown = without_front_matter(markdown)
    if disk_page.front.title or not TITLE.match(markdown):
        page.meta["title"] = theme_text(disk_page.title)
    return markdown


def _describe(page: DiskPage) -> str:
    pack_title = page.pack.manifest.title
    if page.program:
        return f"{page.program.name}, a BASIC 02 program for the Iskra-226, from {pack_title}."
    return f"{pack_title}, a disk for the Iskra-226."
