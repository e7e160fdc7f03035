"""Our scripts and styles, under a path that changes with their content.

So a browser never pairs what it has cached of them with a newer page or runtime.
"""

import hashlib
from functools import cache
from pathlib import Path

from diskpack.common import words
from diskpack.site.render.scriptwords import script_catalogue

_ROOT_URI = "assets/diskpack"
_FOLDER = Path(__file__).parents[1] / "assets"
_PAGE_STYLES = [
    f"styles/{name}.css"
    for name in ("page", "screens", "map", "listing", "guides", "explorer", "example")
]
_COUNTS = "styles/counts.css"

STYLES = [*_PAGE_STYLES, "player/player.css", "styles/suite.css", "styles/records.css", _COUNTS]
MODULES = ["player/index.js", "elements.js"]
PLAIN_SCRIPT = "runtime/unplayable.js"


def asset_uri(name: str) -> str:
    return f"{_ROOT_URI}/{_version()}/{name}"


def asset_files() -> dict[str, bytes]:
    """With the scripts' catalogue for the language that is being built, unless that is English."""
    files = dict(_contents())
    if (language := words.language()) != words.ENGLISH:
        files[f"words/{language}.json"] = script_catalogue(language)
    return {asset_uri(name): content for name, content in files.items()}


@cache
def _contents() -> dict[str, bytes]:
    paths = (path for path in sorted(_FOLDER.rglob("*.*")) if path.is_file())
    files = {path.relative_to(_FOLDER).as_posix(): path.read_bytes() for path in paths}
    return files | {_COUNTS: _counts_css().encode()}


@cache
def _version() -> str:
    catalogues = [path.read_bytes() for path in sorted(words.LOCALES.glob("*.po"))]
    parts = [*map(str.encode, _contents()), *_contents().values(), *catalogues]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:12]


def _counts_css() -> str:
    """Gives style sheets the numbers in our markup, since a host may forbid `style` attributes."""
    rules = (
        ('[data-subtitles]>[data-row="{0}"]{{--row:{0}}}\n', 24),
        ('[data-subtitles]>[data-length="{0}"]{{--length:{0}}}\n', 80),
        ('[data-still-rows="{0}"]{{--diskpack-rows:{0}}}\n', 24),
        ('[data-still-columns="{0}"]{{--diskpack-columns:{0}}}\n', 80),
    )
    return "".join(rule.format(count) for rule, most in rules for count in range(most + 1))
