"""Gives a site a front page that shows its disks, unless the publisher has written one."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

import iskra
from diskpack.adapter.i18n import theme_language
from diskpack.cli.starter import front_page, is_sample_home
from diskpack.packs.folder import shown_path
from diskpack.site.extension.syntax import MARKER, find_candidates

_ADVICE = "To show the disks on your front page, add the line <!-- diskpack: disks --> to it."


def lead_to_disks(config: MkDocsConfig, project: Path) -> list[str]:
    """Gives the report. The packs are in place already, so a failure here is only reported."""
    docs = Path(config.docs_dir)
    home = docs / "index.md"
    # A site in several languages has index.ru.md or ru/index.md.
    patterns = ["index.*", "README.*", *["*/index.md"] * ("i18n" in config.plugins)]
    try:
        homes = [path.read_bytes() for pattern in patterns for path in docs.glob(pattern)]
        if homes and not (home.exists() and all(map(is_sample_home, homes))):
            return [] if any(map(_shows_disks, homes)) else [_ADVICE]
        iskra.write_whole(home, front_page(theme_language(config)))
    except OSError as error:
        return [f"{shown_path(home, project)}: {error.strerror}. {_ADVICE}"]
    return [f"{shown_path(home, project)}: it now has a card for each disk"]


def _shows_disks(page: bytes) -> bool:
    found = find_candidates(page.decode(errors="replace").splitlines())
    return any((each.kind, each.argument) == (MARKER, "disks") for each in found)
