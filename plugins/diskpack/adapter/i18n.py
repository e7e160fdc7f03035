"""All that we know of mkdocs-static-i18n, which builds a site's languages one after another."""

import posixpath
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File

from diskpack.common.words import choose_language


def theme_language(config: MkDocsConfig) -> str:
    return choose_language(config.theme.get("language"), config.theme.get("locale"))


class Edition:
    """The language that is being built. Without that plugin, it is the site's only one."""

    def __init__(self, config: MkDocsConfig) -> None:
        self._config = config
        self._i18n: Any = config.plugins.get("i18n")
        if not hasattr(self._i18n, "current_language"):
            self._i18n = None

    @property
    def is_one_of_several(self) -> bool:
        return self._i18n is not None

    @property
    def is_first(self) -> bool:
        """Later ones add to the site folder."""
        return not (self._i18n and self._i18n.building)

    @property
    def language(self) -> str:
        if self._i18n:
            return choose_language(self._i18n.current_language)
        return theme_language(self._config)

    @property
    def folder(self) -> str:
        """Where its pages go in the site."""
        return self._folder_of(self._i18n.current_language) if self._i18n else ""

    @property
    def source_folder(self) -> str:
        """Where its pages lie among the docs."""
        has_folders = self._i18n and self._i18n.config.docs_structure == "folder"
        return str(self._i18n.current_language) if has_folders else ""

    def without_language(self, uri: str) -> str:
        """`ru/a.md` and `a.ru.md` are translations of `a.md`."""
        locales = [each.locale for each in self._i18n.config.languages] if self._i18n else []
        folder, _, rest = uri.partition("/")
        uri = rest if folder in locales else uri
        stem, _, locale = uri.removesuffix(".md").rpartition(".")
        return f"{stem}.md" if locale in locales else uri

    def empty_page(self, source_uri: str) -> File:
        """A generated page, with what that plugin gives to each written one."""
        if not self._i18n:
            return File.generated(self._config, source_uri, content="")
        uri = source_uri.removeprefix(f"{self.source_folder}/")
        pages = {each: self._page_in(each, uri) for each in self._i18n.build_languages}
        page = self._page_in(self._i18n.current_language, uri)
        vars(page)["alternates"] = pages
        return page

    def list_in_sitemap(self, page: File) -> None:
        if self._i18n:
            self._i18n.i18n_files_per_language[self._i18n.current_language].append(page)

    def _page_in(self, locale: str, uri: str) -> File:
        source_uri = f"{locale}/{uri}" if self.source_folder else uri
        page = File.generated(self._config, source_uri, content="")
        plain = File.generated(self._config, uri, content="")
        page.dest_uri = posixpath.join(self._folder_of(locale), plain.dest_uri)
        vars(page).update(
            locale=locale, locale_alternate_of=locale, localization=locale, norm_src_uri=uri
        )
        return page

    def _folder_of(self, locale: str) -> str:
        return "" if locale == self._i18n.default_language else locale
