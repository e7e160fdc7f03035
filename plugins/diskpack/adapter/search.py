"""All that we know of MkDocs' search plugin and Material's. Neither has a hook for its index."""

from mkdocs.config.defaults import MkDocsConfig

from diskpack.site import search
from diskpack.site.render.links import SiteView


def amend_indexes(config: MkDocsConfig, site: SiteView, keywords: list[search.Entry]) -> None:
    """Call it once every page is indexed, and before the index is written."""
    pages = {
        url.removeprefix("./"): page
        for uri, url in site.urls.items()
        if (page := site.pages.by_source.get(uri))
    }
    listed = {
        url for url, page in pages.items() if site.pages.find(page.pack, page.program) is page
    }
    for plugin in config.plugins.values():
        if index := getattr(plugin, "search_index", None):
            fields = index.config.get("fields")
            entries = index._entries if fields is None else index.entries
            # A page that is kept out of search keeps its keywords out too.
            indexed = {entry["location"] for entry in entries}
            entries[:], hidden = search.amended(entries, pages, listed, is_rich=fields is not None)
            entries += (each for each in keywords if each["location"].partition("#")[0] in indexed)
            if fields is not None:
                fields |= hidden
            elif pages and "ru" not in (languages := index.config["lang"]):
                languages.append("ru")  # Otherwise it drops every Russian word.
