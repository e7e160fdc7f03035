"""All that we know of Material's `blog` and `meta` plugins."""

from collections.abc import Callable
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

from mkdocs.config.defaults import MkDocsConfig

from diskpack.packs.folder import shown_path
from diskpack.site.pages.frontmatter import Defaults


def published_posts(config: MkDocsConfig) -> set[str]:
    """Their sources. The blog marks them as excluded until it builds its navigation."""
    return {post.file.src_uri for each in _enabled(config, "blog") for post in each.blog.posts}


def defaults_reader(config: MkDocsConfig, project: Path) -> Callable[[str], tuple[Defaults, ...]]:
    """The result gives the `.meta.yml` files of a page's source, from the outermost folder in.

    That plugin applies them only as a page is converted, which is too late for us.
    """
    names = [each.config["meta_file"] for each in _enabled(config, "meta")]

    @cache
    def in_folder(folder: PurePosixPath) -> tuple[Defaults, ...]:
        paths = filter(Path.is_file, (Path(config.docs_dir, folder, name) for name in names))
        # That plugin itself reports a file that is not UTF-8.
        own = (
            Defaults(path.read_text("utf-8-sig", "replace"), shown_path(path, project))
            for path in paths
        )
        return (*(in_folder(folder.parent) if folder.parts else ()), *own)

    return lambda uri: in_folder(PurePosixPath(uri).parent)


def _enabled(config: MkDocsConfig, kind: str) -> list[Any]:
    return [
        plugin
        for name, plugin in config.plugins.items()
        if name.partition(" #")[0] == f"material/{kind}" and plugin.config["enabled"]
    ]
