"""All that we know of Material's `meta` plugin, which gives a folder's pages front matter.

It does so as each page is converted, but we must know which pages show a disk before that.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path, PurePosixPath

from mkdocs.config.defaults import MkDocsConfig

from diskpack.packs.folder import shown_path
from diskpack.site.pages.frontmatter import Defaults


def defaults_reader(config: MkDocsConfig, project: Path) -> Callable[[str], tuple[Defaults, ...]]:
    """The result gives the files that apply to a page's source, from the outermost folder in."""
    names = [
        plugin.config["meta_file"]
        for name, plugin in config.plugins.items()
        if name.partition(" #")[0] == "material/meta" and plugin.config["enabled"]
    ]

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
