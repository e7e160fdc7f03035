"""The MkDocs plugin. Each hook hands over to the current `Build`."""

import errno
import logging
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click
from jinja2 import Environment
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from diskpack.adapter import Build
from diskpack.common.cache import Cache
from diskpack.common.collector import collecting_seldom
from diskpack.common.log import log
from diskpack.common.words import speaking
from diskpack.editions import Edition
from diskpack.packs.assemble import read_listing
from diskpack.packs.folder import option_path, shown_path
from diskpack.site.assets import MODULES, PLAIN_SCRIPT, STYLES, asset_uri
from diskpack.site.output import SiteFolder
from diskpack.site.playthroughs.record import record

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer  # slow to import, and only `serve` needs it

_CACHE_FILE = ".cache/plugin/diskpack/results"
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EACCES)


class DiskpackConfig(Config):  # type: ignore[no-untyped-call]
    disks_dir = config_options.Type(str, default="disks")
    """The folder that holds a folder for each pack, relative to `mkdocs.yml`."""

    pyodide_dir = config_options.Optional(config_options.Type(str))
    """A folder with the pinned Pyodide's files, for a build that cannot download them."""


class DiskpackPlugin(BasePlugin[DiskpackConfig]):  # type: ignore[no-untyped-call]
    _build: Build
    _edition: Edition
    _project: Path

    def __init__(self) -> None:
        self._cache = Cache()
        self._serving = False
        self._with_drafts = False
        self._dirty = False
        self._showed_faults = False
        self._generated_pages: set[str] = set()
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

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self._until_build_ends.enter_context(collecting_seldom())
        self._edition = Edition(config)
        self._until_build_ends.enter_context(speaking(self._edition.language))
        self._cache.begin_build()
        if not self._serving:
            self._cache.load(self._project / _CACHE_FILE)
        self._build = Build(config, self._project, self._path(self.config.disks_dir), self._cache)
        pyodide_dir = self._path(self.config.pyodide_dir) if self.config.pyodide_dir else None
        if source := self._build.source_in_site_dir(pyodide_dir):
            raise PluginError(
                f"the site folder '{shown_path(Path(config.site_dir), self._project)}' overlaps "
                f"'{shown_path(source, self._project)}', and MkDocs empties the site folder. "
                "Nothing was changed; choose another 'site_dir'."
            )
        self._stop_at_faults()  # Before a long download.
        self._build.add_runtime(pyodide_dir)
        self._stop_at_faults()
        if self._edition.is_first and not self._serving:
            self._site_folder = SiteFolder(Path(config.site_dir))
            # `--dirty` would keep the files of earlier builds, which may hold what is now withheld.
            self._site_folder.take(emptying=not self._dirty or self._build.withholds)

    @event_priority(-50)  # After the plugins that generate pages, which may show a disk.
    def _on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if not self._edition.is_one_of_several:
            self._add_files(files)

    @event_priority(-101)  # After mkdocs-static-i18n has picked this language's pages.
    def _on_files_of_language(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if self._edition.is_one_of_several:
            self._add_files(files)

    on_files = CombinedEvent(_on_files, _on_files_of_language)

    def _add_files(self, files: Files) -> None:
        self._build.add_files(files, with_drafts=self._with_drafts)
        if self._build.faults.messages:
            self._build.hold_addresses(self._generated_pages, files)
        else:
            self._generated_pages = self._build.generated_pages
        if self._dirty:
            everything = self._showed_faults or bool(self._build.faults.messages)
            self._build.outdate_pages(files, everything=everything)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._build.name_sections()

    def on_page_markdown(
        self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        return self._build.expand(markdown, page)

    def on_page_content(
        self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files
    ) -> str:
        return self._build.add_searchable(html, page)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        # Every page has now been read, and none written.
        self._stop_at_faults()
        self._build.fill_embedded()
        for message in self._build.faults.messages:
            # A strict build aborts at any error in the log, and that too would hang the browser.
            log.log(logging.INFO if config.strict else logging.ERROR, message)
        self._showed_faults = bool(self._build.faults.messages)

    @event_priority(-50)  # After search has indexed the page.
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> None:
        self._build.amend_search(page)
        self._build.finish(page)

    @event_priority(-50)  # After plugins that write link previews of their own.
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return self._build.add_link_preview(output, page)

    def on_post_template(self, output: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        is_page = template_name.endswith(".html") and output.strip()
        return self._build.finish_template(output, template_name) if is_page else output

    def _on_post_build(self, *, config: MkDocsConfig) -> None:
        computed = self._cache.computed
        log.info(f"programs assembled: {computed[read_listing]}; runs played: {computed[record]}")
        self._build.note_withheld()
        if not self._build.faults.messages:
            self._cache.drop_unused()
        # `serve` keeps its results in memory, and so writes nothing that it might be watching.
        if not self._serving:
            self._cache.save(self._project / _CACHE_FILE)
        self._until_build_ends.close()

    @event_priority(-101)  # After mkdocs-static-i18n has built the other languages.
    def _on_site_built(self, *, config: MkDocsConfig) -> None:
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
        if self._build.faults.messages and not self._serving:
            raise PluginError("\n\n".join(self._build.faults.messages))

    def _path(self, written: str) -> Path:
        return option_path(self._project, written)
