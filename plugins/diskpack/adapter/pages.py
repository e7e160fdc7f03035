"""Follows MkDocs' pages on their way from Markdown to a finished file."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import unescape
from urllib.parse import quote, unquote, urlsplit

from markdown import Markdown
from markupsafe import Markup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from diskpack.common.faults import Faults, PublishError
from diskpack.common.text import squeeze
from diskpack.site.compose import Composition
from diskpack.site.contents import Contents
from diskpack.site.embedded import embedded_html
from diskpack.site.extension import Conversion, Layout, Located
from diskpack.site.html import (
    after_content,
    first_paragraph,
    has_provenance,
    replace_blocks,
    theme_text,
    with_link_preview,
    without_blocks,
)
from diskpack.site.pages.frontmatter import front_matter
from diskpack.site.pages.model import DiskPage, Source
from diskpack.site.render.blocks import Blocks
from diskpack.site.render.faults import fault_panel
from diskpack.site.render.links import SiteView
from diskpack.site.search import Entry, keyword_entries

# A heading that opens the notes, after any blank lines and comments.
_TITLE = re.compile(r"(?:[ \t]*\n|<!--(?!\s*diskpack)(?>(?s:.*?)-->))*(#(?!#).*|.+\n=+ *)(\n|$)")
_SET_ASIDE = re.compile(r"<!--diskpack-aside (\d+)-->")
_RANGE = re.compile(r"(L\d+)-(L\d+)")


class _Anchors(set[str]):
    """For MkDocs' check of links, a range of lines exists if both its ends do."""

    def __contains__(self, anchor: object) -> bool:
        ends = _RANGE.fullmatch(str(anchor))
        return self.issuperset(ends.groups() if ends else [anchor])


class SitePages:
    def __init__(
        self, site: SiteView, contents: Contents, config: MkDocsConfig, faults: Faults
    ) -> None:
        self.site = site
        self.keywords: list[Entry] = []
        """Search entries for the language reference, if the site has one."""
        self._contents = contents
        self._config = config
        self._faults = faults
        self._example_disks: dict[str, list[str]] = {}

    def with_title(self, markdown: str, page: Page) -> str:
        if not (disk_page := self._disk_page(page)):
            return markdown
        # MkDocs leaves in front matter that it cannot convert, such as the date 1987-13-01.
        markdown = markdown.removeprefix(front_matter(self._source(page).text))
        has_title = _TITLE.match(markdown)
        if disk_page.front.title or not has_title:
            page.meta["title"] = theme_text(disk_page.title)
        return markdown if has_title else f"# {_literal(disk_page.title)}\n\n{markdown}"

    def conversion(self, md: Markdown, page: Page, shown_in: Callable[[], Page]) -> Conversion:
        """`shown_in` gives the page that links start from, which for an excerpt is another."""

        def lay_out(wanted: Located, swallowed: Located) -> Layout:
            blocks = self._blocks(shown_in().url)
            is_held = page.file.src_uri in self._contents.held
            composition = Composition(blocks, self._disk_page(page), self._faults, is_held=is_held)
            # MkDocs and its forks add this step only where they convert the page itself.
            if any(
                type(each).__name__ == "_ExtractTitleTreeprocessor" for each in md.treeprocessors
            ):
                layout = composition.whole_page(wanted, swallowed)
                self._example_disks[page.file.src_uri] = list(composition.example_disks)
                return layout
            return composition.excerpt(wanted)

        return Conversion(self._source(page), lay_out)

    def describe(self, html: str, page: Page) -> None:
        if page.url == self.site.reference_url:
            self.keywords = list(keyword_entries(without_blocks(html), page.url))
        if disk_page := self._disk_page(page):
            description = disk_page.front.description or first_paragraph(without_blocks(html))
            page.meta["description"] = theme_text(description or disk_page.summary)
            title = Markup(page.title or "").striptags()
            self.site.pages.add(replace(disk_page, converted_title=title))
            program = disk_page.program
            if program and program.listing and page.present_anchor_ids is not None:
                lines = {f"L{number}" for number in program.listing.rows}
                page.present_anchor_ids = _Anchors(page.present_anchor_ids | lines)

    def fill_embedded(self, files: Files) -> None:
        """They are named after their notes, so they wait until every page has been read."""
        for uri, notes in self._contents.embedded.items():
            if file := files.get_file_from_path(uri):
                link = partial(get_relative_url, other=file.url)
                page = self.site.pages.by_source[notes]
                file.content_string = embedded_html(page, self.site, link)

    def set_blocks_aside(self, page: Page) -> list[str]:
        """Keeps listings and transcripts from the search plugins. `put_back` takes the result."""
        disk_page = self._disk_page(page)
        blocks: list[str] = []

        def set_aside(name: str, html: str) -> str:
            if name == "heading":
                return html
            # Cards show other pages' titles and playthroughs, and only now are all known.
            if name == "programs" and disk_page:
                html = self._blocks(page.url).programs(disk_page)
            elif name == "disks":
                html = self._blocks(page.url).disks()
            blocks.append(html)
            return f"<!--diskpack-aside {len(blocks) - 1}-->"

        page.content = replace_blocks(page.content or "", set_aside)
        return blocks

    def put_back(self, blocks: list[str], page: Page) -> None:
        # Only now, so that a feed has made its own abstract of the page.
        if "description" not in page.meta and (text := first_paragraph(page.content or "")):
            page.meta["description"] = theme_text(text)
        content = _SET_ASIDE.sub(lambda found: blocks[int(found[1])], page.content or "")
        if not (self._disk_page(page) or self._example_disks.get(page.file.src_uri)):
            content += self._blocks(page.url).short_provenance()
        page.content = fault_panel(self._faults.messages, content) + content

    def with_link_preview(self, html: str, page: Page) -> str:
        config, disk_page = self._config, self._disk_page(page)
        own = disk_page.front.image if disk_page else page.meta.get("image")
        if not (own and isinstance(own, str)):
            own = self._blocks(page.url).preview(disk_page, config.site_name)
        if not urlsplit(own).netloc:
            folder = posixpath.dirname(page.file.src_uri) if own.startswith(".") else ""
            uri = quote(unquote(posixpath.normpath(posixpath.join("/", folder, own))))[1:]
            # Open Graph wants a whole address, which only a site that knows its own can give.
            own = config.site_url + uri if config.site_url else get_relative_url(uri, page.url)
        return with_link_preview(
            html,
            site_name=config.site_name,
            title=unescape(str(page.title or config.site_name)),
            description=unescape(str(page.meta.get("description") or "")),
            url=page.canonical_url,
            image=own,
        )

    def with_provenance(self, html: str, page: Page) -> str:
        """Raises if a page that shows a disk has lost it, to a template or to another plugin."""
        disk_page = self._disk_page(page)
        disks = [disk_page.pack.id] if disk_page else []
        disks += self._example_disks.get(page.file.src_uri, [])
        if has_provenance(html, in_full=len(disks)):
            return html
        if names := "' or '".join(disks):
            raise PublishError(
                f"{self._source(page).shown}: the finished page lacks the provenance of the disk "
                f"'{names}'. Check that its template shows 'page.content', and that "
                "no plugin or hook removes the block."
            )
        return (
            after_content(html, self._blocks(page.url).short_provenance()) if html.strip() else html
        )

    def finish_template(self, html: str, name: str) -> str:
        # The 404 page is served at any address, so its links are absolute.
        blocks = Blocks(self.site, self._absolute) if name == "404.html" else self._blocks(name)
        return after_content(html, fault_panel(self._faults.messages) + blocks.short_provenance())

    def _blocks(self, url: str) -> Blocks:
        return Blocks(self.site, partial(get_relative_url, other=url))

    def _absolute(self, url: str) -> str:
        return posixpath.join(urlsplit(self._config.site_url or "/").path, url.removeprefix("./"))

    def _disk_page(self, page: Page) -> DiskPage | None:
        return self.site.pages.by_source.get(page.file.src_uri)

    def _source(self, page: Page) -> Source:
        uri = page.file.src_uri
        return self._contents.sources.get(uri) or Source(uri, uri, "")


def _literal(text: str) -> str:
    """Markdown that shows exactly this text."""
    return re.sub(r"[^\w ,.-]|_", lambda sign: f"&#{ord(sign[0])};", squeeze(text))
