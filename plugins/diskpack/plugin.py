"""The MkDocs plugin.

A build makes three values in turn: the `Archive` of packs, the site's `Contents`, and, once every
page has its address, `SitePages`. The hooks pass them to MkDocs through `diskpack.adapter`.
"""

import errno
import logging
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click
from jinja2 import Environment
from markdown import Markdown
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import write_file
from mkdocs.utils.templates import TemplateContext

from diskpack.adapter.files import SiteFiles
from diskpack.adapter.i18n import Edition
from diskpack.adapter.menus import DisksMenu
from diskpack.adapter.offline import OfflineFiles
from diskpack.adapter.pages import SitePages
from diskpack.adapter.redirects import follow_redirects
from diskpack.adapter.runtime import SiteRuntime
from diskpack.adapter.search import amend_indexes
from diskpack.common.cache import Cache
from diskpack.common.faults import Faults
from diskpack.common.log import log
from diskpack.common.words import speaking
from diskpack.packs.assemble import read_listing
from diskpack.packs.existing import note_withheld
from diskpack.packs.folder import option_path, shown_path
from diskpack.packs.manifest import MANIFEST
from diskpack.site.archive import Archive, load_archive
from diskpack.site.assets import MODULES, PLAIN_SCRIPT, STYLES, asset_uri
from diskpack.site.contents import Contents, site_contents
from diskpack.site.extension import BlocksExtension, Conversion
from diskpack.site.output import SiteFolder
from diskpack.site.playthroughs.example import record_example
from diskpack.site.playthroughs.record import record
from diskpack.site.render.links import SiteView

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer  # slow to import, and only `serve` needs it

_CACHE_FILE = ".cache/plugin/diskpack/results"
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES)


class DiskpackConfig(Config):  # type: ignore[no-untyped-call]
    disks_dir = config_options.Type(str, default="disks")
    """The folder that holds a folder for each pack, relative to `mkdocs.yml`."""

    pyodide_dir = config_options.Optional(config_options.Type(str))
    """A folder with the pinned Pyodide's files, for a build that cannot download them."""

    offline = config_options.Type(bool, default=True)
    """Whether readers can keep the site for use with no network, and on a phone's home screen."""


class DiskpackPlugin(BasePlugin[DiskpackConfig]):  # type: ignore[no-untyped-call]
    _project: Path
    _edition: Edition
    _faults: Faults
    _archive: Archive
    _runtime: SiteRuntime
    _contents: Contents
    _pages: SitePages
    _menu: DisksMenu | None
    _offline: OfflineFiles | None

    def __init__(self) -> None:
        self._cache = Cache()
        self._serving = False
        self._with_drafts = False
        self._dirty = False
        self._showed_faults = False
        self._generated_pages: list[str] = []
        self._current_page: Page | None = None
        self._blocks_aside: list[str] = []
        self._until_build_ends = ExitStack()
        self._site_folder: SiteFolder | None = None

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        # Having this hook also keeps the plugin, and so its cache, from one rebuild to the next.
        self._with_drafts = command == "serve"
        # `serve --clean` starts up as a build, and only the command line says otherwise.
        call = click.get_current_context(silent=True)
        self._serving = command == "serve" or (call is not None and call.command.name == "serve")
        self._dirty = dirty
        self._cache = Cache()

    def on_config(self, config: MkDocsConfig) -> None:
        self._project = Path(config.config_file_path or "mkdocs.yml").absolute().parent
        # Ours come first, so that a site's own styles win.
        config.extra_css[:0] = [
            uri for uri in map(asset_uri, STYLES) if uri not in config.extra_css
        ]
        for name in (PLAIN_SCRIPT, *MODULES):
            if (uri := asset_uri(name)) not in map(str, config.extra_javascript):
                script = config_options.ExtraScriptValue(uri)
                script.type, script.defer = ("module", False) if name in MODULES else ("", True)
                config.extra_javascript.append(script)
        # mkdocs-static-i18n builds each language with the same settings.
        if not any(isinstance(each, BlocksExtension) for each in config.markdown_extensions):
            extension = BlocksExtension(self._project, self._conversion_of)
            config.markdown_extensions.append(extension)  # type: ignore[arg-type]

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._edition, self._faults, self._current_page = Edition(config), Faults(), None
        self._until_build_ends.enter_context(speaking(self._edition.language))
        self._cache.begin_build()
        if not self._serving:
            self._cache.load(self._project / _CACHE_FILE)
        disks_dir, site_dir = self._path(self.config.disks_dir), Path(config.site_dir)
        self._archive = load_archive(disks_dir, self._project, self._cache, self._faults)
        pyodide_dir = self._path(self.config.pyodide_dir) if self.config.pyodide_dir else None
        other_sources = list(filter(None, [pyodide_dir, Path(config.docs_dir)]))
        if source := self._archive.source_in(site_dir, other_sources):
            raise PluginError(
                f"the site folder '{shown_path(site_dir, self._project)}' overlaps "
                f"'{shown_path(source, self._project)}', and MkDocs empties the site folder. "
                "Nothing was changed; choose another 'site_dir'."
            )
        self._stop_at_faults()  # Before a long download.
        self._runtime = SiteRuntime(pyodide_dir, self._faults)
        if self._archive.packs:
            self._runtime.prepare()
        self._stop_at_faults()
        if self._edition.is_first and not self._serving:
            self._site_folder = SiteFolder(site_dir)
            # `--dirty` would keep the files of earlier builds, which may hold what is now withheld.
            self._site_folder.take(emptying=not self._dirty or self._archive.withholds)

    @event_priority(-51)  # After the plugins that generate pages or posts, which may show a disk.
    def _on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if not self._edition.is_one_of_several:
            self._add_contents(SiteFiles(files, config, self._project, self._faults))

    @event_priority(-101)  # After mkdocs-static-i18n has picked this language's pages.
    def _on_files_of_language(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if self._edition.is_one_of_several:
            self._add_contents(SiteFiles(files, config, self._project, self._faults))

    on_files = CombinedEvent(_on_files, _on_files_of_language)

    def _add_contents(self, files: SiteFiles) -> None:
        files.remove_secrets(self._archive)
        self._contents = site_contents(
            self._archive,
            files.sources(with_drafts=self._with_drafts),
            self._cache,
            self._faults,
            source_folder=self._edition.source_folder,
            language_folder=self._edition.folder,
        )
        files.add(self._contents)
        files.add_runtime(self._runtime.files)
        if self._faults.messages:
            files.add_placeholders(self._generated_pages)
        else:
            self._generated_pages = [page.uri for page in self._contents.generated]
        if self._dirty:
            everything = self._showed_faults or bool(self._faults.messages)
            files.outdate_pages(self._archive, self._contents, everything=everything)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        site_files = SiteFiles(files, config, self._project, self._faults)
        follow_redirects(files)
        site = SiteView(
            self._archive.packs,
            self._archive.copies,
            self._contents.pages,
            site_files.urls(),
            site_files.reference_url(),
            site_files.reference_entries(),
            self._cache,
            self._runtime.prepare,
            self._edition.folder,
            "off" if not self.config.offline else "preview" if self._serving else "on",
        )
        if self._edition.is_first:
            is_offered = site.offline == "on" and site.packs
            self._offline = OfflineFiles(site, config) if is_offered else None
        if self._offline:
            self._offline.add_pages(site, files)
        self._pages = SitePages(site, self._contents, config, self._faults)
        self._menu = None if config.nav else DisksMenu.find(files, site)
        if self._menu:
            self._menu.arrange(nav)

    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, files: Files) -> None:
        self._current_page = page

    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        return self._pages.with_title(markdown, page)

    def _conversion_of(self, md: Markdown) -> Conversion | None:
        """Other plugins make a `Markdown` too. A blog does, and uses it later for its index."""
        if not (page := self._current_page):
            return None
        return self._pages.conversion(md, page, shown_in=lambda: self._current_page or page)

    @event_priority(50)  # Before feeds read the description.
    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> None:
        self._pages.describe(html, page)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        # Every page has now been read, and none written.
        self._stop_at_faults()
        self._pages.fill_embedded(files)
        if self._runtime.files and not self._archive.packs:  # An example asked for it.
            SiteFiles(files, config, self._project, self._faults).add_runtime(self._runtime.files)
        elif not (self._runtime.files or self._faults.messages):
            folder = shown_path(self._archive.folder, self._project)
            log.warning(f"no disks: no folder in '{folder}' has a {MANIFEST}.")
        for message in self._faults.messages:
            # A strict build aborts at any error in the log, and that too would hang the browser.
            log.log(logging.INFO if config.strict else logging.ERROR, message)
        self._showed_faults = bool(self._faults.messages)

    @event_priority(50)
    def _before_indexing(self, context: TemplateContext, /, *, page: Page, **_: object) -> None:
        self._current_page = page
        self._blocks_aside = self._pages.set_blocks_aside(page)

    @event_priority(-50)
    def _after_indexing(self, context: TemplateContext, /, *, page: Page, **_: object) -> None:
        self._pages.put_back(self._blocks_aside, page)
        if self._menu:
            self._menu.narrow_to(page)

    on_page_context = CombinedEvent(_before_indexing, _after_indexing)

    @event_priority(-50)  # After plugins that write link previews of their own.
    def _finish_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        if self._menu:
            self._menu.restore()
        return self._pages.with_link_preview(output, page)

    @event_priority(-101)  # After every plugin that could take it away.
    def _check_provenance(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        with self._faults.gathering():
            return self._pages.with_provenance(output, page)
        self._stop_at_faults()
        return self._pages.finish_template(output, page.url)

    @event_priority(-102)  # Once the page is final.
    def _tag_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return self._offline.with_tags(output, page.url) if self._offline else output

    on_post_page = CombinedEvent(_finish_page, _check_provenance, _tag_page)

    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        is_page = template_name.endswith(".html") and output.strip()
        return self._pages.finish_template(output, template_name) if is_page else output

    @event_priority(50)  # Before the search plugins write their index.
    def _on_post_build(self, *, config: MkDocsConfig) -> None:
        amend_indexes(config, self._pages.site, self._pages.keywords)
        for uri, png in self._pages.site.pictures.items():
            write_file(png, str(Path(config.site_dir, uri)))
        computed = self._cache.computed
        played = computed[record] + computed[record_example]
        log.info(f"programs assembled: {computed[read_listing]}; runs played: {played}")
        note_withheld(self._archive.packs)
        if not self._faults.messages:
            self._cache.drop_unused()
        # `serve` keeps its results in memory, and so writes nothing that it might be watching.
        if not self._serving:
            self._cache.save(self._project / _CACHE_FILE)
        self._until_build_ends.close()

    @event_priority(-101)  # After mkdocs-static-i18n has built the other languages, and all else.
    def _on_site_built(self, *, config: MkDocsConfig) -> None:
        if self._offline and self._edition.is_first:
            self._offline.write()
        if self._site_folder and self._edition.is_first:
            self._site_folder.keep_new_site()

    on_post_build = CombinedEvent(_on_post_build, _on_site_built)

    def on_build_error(self, *, error: Exception) -> None:
        self.on_shutdown()
        if isinstance(error, OSError) and error.errno in _CANNOT_WRITE:
            file = f"{shown_path(Path(error.filename), self._project)}: " if error.filename else ""
            raise PluginError(f"the site could not be built: {file}{error.strerror}.") from error

    def on_shutdown(self) -> None:
        """An interrupt is no build error, and comes straight here."""
        self._until_build_ends.close()
        if self._site_folder:
            self._site_folder.release()

    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: object
    ) -> None:
        self._serving = True
        disks_dir = self._path(self.config.disks_dir)
        if disks_dir.is_dir():
            server.watch(str(disks_dir))

    def _stop_at_faults(self) -> None:
        """Under `serve` the pages show the faults instead: raising leaves the browser waiting."""
        if self._faults.messages and not self._serving:
            raise PluginError("\n\n".join(self._faults.messages))

    def _path(self, written: str) -> Path:
        return option_path(self._project, written)
