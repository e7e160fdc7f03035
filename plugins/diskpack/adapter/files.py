"""Reads MkDocs' collection of files, and adds ours to it."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from diskpack.adapter.i18n import Edition
from diskpack.adapter.material import defaults_reader, published_posts
from diskpack.adapter.redirects import Redirect
from diskpack.common.faults import Faults, PublishError
from diskpack.common.log import log
from diskpack.common.yamltext import not_utf8
from diskpack.packs.folder import shown_path
from diskpack.site.archive import Archive
from diskpack.site.contents import Contents
from diskpack.site.extension.syntax import EXAMPLE
from diskpack.site.pages.model import Source

_REFERENCE_PAGE = "machine/basic.md"


class SiteFiles:
    def __init__(self, files: Files, config: MkDocsConfig, project: Path, faults: Faults) -> None:
        self._files = files
        self._config = config
        self._project = project
        self._faults = faults
        self._edition = Edition(config)

    def sources(self, *, with_drafts: bool) -> list[Source]:
        posts = published_posts(self._config)
        defaults = defaults_reader(self._config, self._project)
        sources = []
        for file in self._files.documentation_pages(inclusion=InclusionLevel.all):
            uri = file.src_uri
            is_public = is_published(file) or uri in posts
            if is_public or (with_drafts and file.inclusion is InclusionLevel.DRAFT):
                shown = shown_path(Path(self._config.docs_dir, uri), self._project)
                text = self._text(file, shown)
                sources.append(Source(uri, shown, text, is_public, defaults(uri)))
        return sources

    def urls(self) -> dict[str, str]:
        pages = (it for it in self._files if it.is_documentation_page() or isinstance(it, Redirect))
        return {file.src_uri: file.url for file in pages}

    def reference_url(self) -> str | None:
        file = self._files.get_file_from_path(_REFERENCE_PAGE)
        return file.url if file and is_published(file) else None

    def remove_secrets(self, archive: Archive) -> None:
        """MkDocs would copy an image that lies among the docs, with all that its pack withholds."""
        for file in list(self._files) if archive.withholds else ():
            path = Path(file.abs_src_path or "")
            is_copied = is_published(file) and path.is_file()
            if is_copied and (pack := archive.secrets.given_away_by_file(path)):
                self._files.remove(file)
                message = (
                    f"{shown_path(path, self._project)}: this would publish what the disk "
                    f"'{pack.id}' withholds. Move it out of the docs folder."
                )
                self._faults.add(PublishError(message))

    def add(self, contents: Contents) -> None:
        # With a written `nav`, these are reached from the catalogue.
        inclusion = InclusionLevel.NOT_IN_NAV if self._config.nav else InclusionLevel.INCLUDED
        taken = self._by_address()
        for page in contents.generated:
            file = self._empty_page(page.uri, page.pack.manifest.source_paths[0])
            if written := taken.get(file.dest_uri):
                message = (
                    f"{written.src_uri}: the disk '{page.pack.id}' needs this address. "
                    "Move the page, or give it the front matter of the page that belongs here."
                )
                self._faults.add(PublishError(message))
            else:
                self._put(file, inclusion)
                self._edition.list_in_sitemap(file)
        for uri, page in contents.moved.items():
            old, new = self._edition.empty_page(uri), self._files.get_file_from_path(page.uri)
            if new and old.dest_uri not in taken and uri not in self._files.src_uris:
                self._put(Redirect(old, new, page), InclusionLevel.INCLUDED)
        if source := contents.all_disks:
            file = self._empty_page(source.uri, self._project / self._config.config_file_path)
            if file.dest_uri not in taken and source.uri not in self._files.src_uris:
                _hold_in_memory(file, source.text.encode())
                self._put(file, inclusion if contents.generated else InclusionLevel.NOT_IN_NAV)
                self._edition.list_in_sitemap(file)
        # The embedded players are filled in later, and until then only let links be checked.
        for uri, content in (contents.files | dict.fromkeys(contents.embedded, b"")).items():
            self._add_static(File.generated(self._config, uri, content=content))

    def add_runtime(self, runtime: Mapping[str, Path]) -> None:
        for uri, path in runtime.items():
            self._add_static(File.generated(self._config, uri, abs_src_path=str(path)))

    def add_placeholders(self, uris: Iterable[str]) -> None:
        """Put pages at a broken pack's addresses, so that open tabs show the error and reload."""
        taken = self._by_address()
        for uri in uris:
            file = self._empty_page(uri, self._project)
            if file.dest_uri not in taken:
                self._put(file, InclusionLevel.NOT_IN_NAV)

    def outdate_pages(self, archive: Archive, contents: Contents, *, everything: bool) -> None:
        """Under `--dirty`, MkDocs would keep pages whose disk has changed behind them."""
        paths = filter(Path.exists, (archive.folder, *archive.manifests))
        changed = max((path.stat().st_mtime for path in paths), default=0)
        for file in self._files.documentation_pages(inclusion=InclusionLevel.all):
            built = Path(file.abs_dest_path)
            is_stale = built.exists() and built.stat().st_mtime <= changed
            uri = file.src_uri
            if uri in contents.sources and (
                everything
                or is_stale
                or uri in contents.pages.by_source
                or EXAMPLE in contents.sources[uri].text
            ):
                _hold_in_memory(file, file.content_bytes)  # It then always counts as modified.

    def _text(self, file: File, shown: str) -> str:
        try:
            return file.content_string
        except UnicodeDecodeError as error:
            self._faults.add(not_utf8(error, shown))
            _hold_in_memory(file, b"")  # MkDocs would stop at it too, with a traceback.
        except OSError:
            pass  # MkDocs reports this itself.
        return ""

    def _empty_page(self, uri: str, origin: Path) -> File:
        file = self._edition.empty_page(uri)
        # Feed and git plugins expect each page to have a file, and take its dates from there.
        file.abs_src_path = str(origin)
        return file

    def _add_static(self, file: File) -> None:
        """Ours wins, since the player and the printed checksums depend on it."""
        theirs = self._files.get_file_from_path(file.src_uri)
        if theirs and is_published(theirs) and theirs.content_bytes != file.content_bytes:
            shown = shown_path(Path(theirs.abs_src_path or theirs.src_uri), self._project)
            log.warning(
                f"{shown} is left out of the site, since diskpack puts a file of its own at "
                f"{file.dest_uri}. Move or rename yours."
            )
        self._put(file, InclusionLevel.INCLUDED)

    def _put(self, file: File, inclusion: InclusionLevel) -> None:
        if existing := self._files.get_file_from_path(file.src_uri):
            self._files.remove(existing)
        # A site's `exclude_docs` is meant for its own files, and must not take the player's.
        file.inclusion = inclusion
        self._files.append(file)

    def _by_address(self) -> dict[str, File]:
        return {file.dest_uri: file for file in self._files if is_published(file)}


def is_published(file: File) -> bool:
    return file.inclusion not in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)


def _hold_in_memory(file: File, content: bytes) -> None:
    file.content_bytes, file.abs_src_path = content, file.abs_src_path
