"""A site's pages, read without a build: which program each one lists, and where its links lead."""

import posixpath
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urljoin, urlsplit

from material.plugins.meta.plugin import MetaPlugin  # type: ignore[import-untyped]
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, InclusionLevel, get_files
from mkdocs.utils.meta import YAML_RE

from diskpack.cli.linelinks import as_mkdocs_reads
from diskpack.common.faults import Faults, PublishError, suggest
from diskpack.common.text import composed
from diskpack.common.yamltext import Value, not_utf8, parse_yaml, read_yaml
from diskpack.packs.folder import shown_path
from diskpack.packs.model import Pack
from diskpack.site.pages.frontmatter import read_declaration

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
        i18n = config.plugins.get("i18n")
        self._locales = [each.locale for each in i18n.config["languages"]] if i18n else []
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
        disk, program = self._declared(as_mkdocs_reads(text), shown, file.src_uri)
        if not disk:
            return Page(file, path, shown, text, None, has_program=False)
        if not (pack := self._packs.get(disk.text())):
            advice = suggest(disk.text(), self._packs)
            raise disk.place.error(f"there is no disk '{disk.text()}'. {advice}")
        listed = pack.program(program.text(), program.place) if program else pack.start
        subject = (pack.id, listed.name) if listed else None
        return Page(file, path, shown, text, subject, has_program=program is not None)

    def _declared(self, source: str, shown: str, uri: str) -> tuple[Value | None, Value | None]:
        """The page's `disk` and `program`."""
        keys: dict[str, Value] = {}
        for path in self._meta_files(uri):
            name = shown_path(path, self._project)
            keys |= _subject_keys(read_yaml(_read(path, name), name))
        if not keys:
            declaration = read_declaration(source, shown, self._packs)
            return (declaration.disk, declaration.program) if declaration else (None, None)
        if block := YAML_RE.match(f"{source}\n"):
            keys |= _subject_keys(parse_yaml(f"\n{block[1]}", shown, "the front matter"))
        given = {name: value for name, value in keys.items() if not value.is_empty}
        return given.get("disk"), given.get("program")

    def _meta_files(self, uri: str) -> list[Path]:
        """Those of Material's `meta` plugin that apply to a page, the nearest last."""
        paths = (
            Path(self._config.docs_dir, folder, plugin.config.meta_file)
            for plugin in self._config.plugins.values()
            if isinstance(plugin, MetaPlugin) and plugin.config.enabled
            for folder in reversed(PurePosixPath(uri).parents)
        )
        return list(filter(Path.is_file, paths))

    def _url(self, uri: str) -> str:
        return File(uri, None, "", self._config.use_directory_urls).url

    def _unlocalised(self, uri: str) -> str:
        """mkdocs-static-i18n takes `ru/a.md` and `a.ru.md` for translations of `a.md`."""
        folder, _, rest = uri.partition("/")
        uri = rest if folder in self._locales else uri
        stem, _, locale = uri.removesuffix(".md").rpartition(".")
        return f"{stem}.md" if locale in self._locales else uri


def _read(path: Path, shown: str) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise PublishError(f"{shown}: {error.strerror}.") from None


def _subject_keys(mapping: Value) -> dict[str, Value]:
    return {
        key.text(): value for key, value in mapping.pairs() if key.text() in ("disk", "program")
    }


def _bare(url: str) -> str:
    """The same for each way to write a page's URL."""
    _, host, path, _, _ = urlsplit(url)
    path = composed(unquote(f"/{path.lstrip('/')}")).removesuffix("/index.html")
    return (host.lower() + posixpath.normpath(path)).strip("/")
