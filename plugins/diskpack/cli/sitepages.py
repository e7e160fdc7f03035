"""A site's pages, read without a build: which program each one lists, and where its links lead."""

import posixpath
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, InclusionLevel, get_files
from mkdocs.structure.pages import Page

from diskpack.adapter.files import is_published
from diskpack.adapter.i18n import Edition
from diskpack.adapter.material import defaults_reader
from diskpack.cli.linechanges import TextFile
from diskpack.cli.linelinks import as_mkdocs_reads
from diskpack.common.faults import Faults, PublishError
from diskpack.common.text import composed
from diskpack.common.yamltext import not_utf8
from diskpack.packs.folder import shown_path
from diskpack.packs.model import Pack
from diskpack.site.contents import disk_page
from diskpack.site.pages.model import Source

Subject = tuple[str, str]
"""A disk's id and a program's name."""

ELSEWHERE: Subject = ("", "")
"""For a link that leaves the site."""


class WrittenPages:
    def __init__(
        self, config: MkDocsConfig, project: Path, packs: dict[str, Pack], faults: Faults
    ) -> None:
        self._config, self._project, self._packs = config, project, packs
        self._defaults = defaults_reader(config, project)
        self._unlocalised = Edition(config).without_language
        self.files: dict[str, TextFile] = {}
        """Each written page, by its URI."""
        self.homes: dict[Subject, str] = {
            (pack.id, program.name): pack.page_uri(program)
            for pack in packs.values()
            for program in pack.published
        }
        """The URI of each program's own page, generated or written."""
        # A generated page's address still leads to the program once it has a written one.
        self._by_uri: dict[str, Subject | None] = {uri: it for it, uri in self.homes.items()}
        for file in get_files(config).documentation_pages(inclusion=InclusionLevel.all):
            # A build never reads an excluded page, so its faults are no reason to stop.
            with (Faults() if file.inclusion is InclusionLevel.EXCLUDED else faults).gathering():
                self._add(file)
        unlocalised = {self._unlocalised(uri): it for uri, it in self._by_uri.items()}
        self._by_uri = unlocalised | self._by_uri
        self._by_url = {_bare(self._url(uri)): it for uri, it in self._by_uri.items()}

    def listed_at(self, link: str, page: str) -> Subject | None:
        """The program whose listing a link leads to, from the page that has this URI.

        None if that is unknown, as in a file that is only included, or at a blog post's URL.
        """
        try:
            parts = urlsplit(link)
        except ValueError:
            return ELSEWHERE
        is_local = not (parts.scheme or parts.netloc)
        if is_local and not parts.path:
            return self._by_uri[page]
        if is_local and parts.path.endswith(".md"):
            joined = posixpath.join(posixpath.dirname(page), unquote(parts.path))
            uri = composed(posixpath.normpath(joined).lstrip("/"))
            return self._by_uri.get(uri, self._by_uri.get(self._unlocalised(uri)))
        # MkDocs leaves any other address as it is, so it starts from the page's URL.
        root = self._config.site_url or "https://site.invalid/"
        url = _bare(urljoin(root + self._url(self._unlocalised(page)), link))
        if not f"{url}/".startswith(f"{_bare(root)}/"):
            return ELSEWHERE
        url = url.removeprefix(_bare(root)).lstrip("/")
        return self._by_url.get(url, self._by_url.get(self._unlocalised(url)))

    def _add(self, file: File) -> None:
        uri, path = composed(file.src_uri), Path(self._config.docs_dir, file.src_uri)
        shown = shown_path(path, self._project)
        try:
            text = path.read_bytes().decode()
        except OSError as error:
            raise PublishError(f"{shown}: {error.strerror}.") from None
        except UnicodeDecodeError as error:
            raise not_utf8(error, shown) from None
        source = Source(uri, shown, as_mkdocs_reads(text), True, self._defaults(file.src_uri))
        page = disk_page(source, self._packs)
        self.files[uri] = TextFile(path.resolve(), shown, text)
        self._by_uri[uri] = (page.pack.id, page.subject.name) if page and page.subject else None
        if page and page.program and is_published(file):
            self.homes[page.pack.id, page.program.name] = uri

    def enter(self, uri: str) -> None:
        """`!relative` in mkdocs.yml means the folder of the page that is being converted."""
        file = File(uri, self._config.docs_dir, "", self._config.use_directory_urls)
        self._config._current_page = Page(None, file, self._config)

    def _url(self, uri: str) -> str:
        return File(uri, None, "", self._config.use_directory_urls).url


def _bare(url: str) -> str:
    """The same for each way to write a page's URL."""
    _, host, path, _, _ = urlsplit(url)
    path = composed(unquote(f"/{path.lstrip('/')}")).removesuffix("/index.html")
    return (host.lower() + posixpath.normpath(path)).strip("/")
