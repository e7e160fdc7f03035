"""A site's pages, read without a build: which program each one lists, and where its links lead."""

import posixpath
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, InclusionLevel, get_files

from diskpack.adapter.i18n import Edition
from diskpack.adapter.material import defaults_reader
from diskpack.cli.linelinks import as_mkdocs_reads
from diskpack.common.faults import Faults, PublishError
from diskpack.common.text import composed
from diskpack.common.yamltext import not_utf8
from diskpack.packs.folder import shown_path
from diskpack.packs.model import Pack
from diskpack.site.contents import disk_page
from diskpack.site.pages.model import Source

_UNPUBLISHED = (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)

Subject = tuple[str, str]
"""A disk's id and a program's name."""


@dataclass(frozen=True)
class Page:
    file: File
    path: Path
    shown: str
    text: str
    """With its byte order mark and its own line ends."""
    subject: Subject | None
    has_program: bool
    """False for a disk's page, which can list only the program that the disk starts with."""


class SitePages:
    def __init__(
        self, config: MkDocsConfig, project: Path, packs: dict[str, Pack], faults: Faults
    ) -> None:
        self._config, self._project, self._packs = config, project, packs
        self._defaults = defaults_reader(config, project)
        self._unlocalised = Edition(config).without_language
        self.pages: list[Page] = []
        for file in get_files(config).documentation_pages(inclusion=InclusionLevel.all):
            # A build never reads an excluded page, so its faults are no reason to stop.
            with (Faults() if file.inclusion is InclusionLevel.EXCLUDED else faults).gathering():
                self.pages.append(self._page(file))

        published = [page for page in self.pages if page.file.inclusion not in _UNPUBLISHED]
        written = {page.subject for page in published if page.has_program}
        self._by_uri: dict[str, Subject | None] = {
            f"{pack.folder_uri}/{program.slug}.md": (pack.id, program.name)
            for pack in packs.values()
            for program in pack.published
            if (pack.id, program.name) not in written
        }
        self._by_uri |= {composed(page.file.src_uri): page.subject for page in self.pages}
        self._by_uri = {
            self._unlocalised(uri): it for uri, it in self._by_uri.items()
        } | self._by_uri
        self._by_url = {_bare(self._url(uri)): it for uri, it in self._by_uri.items()}

    def listed_at(self, link: str, page: Page) -> Subject | None:
        """The program whose listing a link in this page leads to."""
        try:
            parts = urlsplit(link)
        except ValueError:
            return None
        is_local = not (parts.scheme or parts.netloc)
        if is_local and not parts.path:
            return page.subject
        if is_local and parts.path.endswith(".md"):
            joined = posixpath.join(posixpath.dirname(page.file.src_uri), unquote(parts.path))
            uri = composed(posixpath.normpath(joined).lstrip("/"))
            return self._by_uri.get(uri, self._by_uri.get(self._unlocalised(uri)))
        # MkDocs leaves any other address as it is, so it starts from the page's URL.
        root = self._config.site_url or "https://site.invalid/"
        url = _bare(urljoin(root + self._url(self._unlocalised(page.file.src_uri)), link))
        if not f"{url}/".startswith(f"{_bare(root)}/"):
            return None
        url = url.removeprefix(_bare(root)).lstrip("/")
        return self._by_url.get(url, self._by_url.get(self._unlocalised(url)))

    def _page(self, file: File) -> Page:
        path = Path(self._config.docs_dir, file.src_uri)
        shown = shown_path(path, self._project)
        try:
            text = _read(path, shown).decode()
        except UnicodeDecodeError as error:
            raise not_utf8(error, shown) from None
        source = Source(
            file.src_uri, shown, as_mkdocs_reads(text), True, self._defaults(file.src_uri)
        )
        if not (page := disk_page(source, self._packs)):
            return Page(file, path, shown, text, None, has_program=False)
        subject = (page.pack.id, page.subject.name) if page.subject else None
        return Page(file, path, shown, text, subject, has_program=page.program is not None)

    def _url(self, uri: str) -> str:
        return File(uri, None, "", self._config.use_directory_urls).url


def _read(path: Path, shown: str) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise PublishError(f"{shown}: {error.strerror}.") from None


def _bare(url: str) -> str:
    """The same for each way to write a page's URL."""
    _, host, path, _, _ = urlsplit(url)
    path = composed(unquote(f"/{path.lstrip('/')}")).removesuffix("/index.html")
    return (host.lower() + posixpath.normpath(path)).strip("/")
