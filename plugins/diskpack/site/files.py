"""The files that the plugin adds to a site."""

import json
import posixpath
from collections.abc import Iterator
from pathlib import Path

from diskpack.common.cache import Cache
from diskpack.packs.model import Pack
from diskpack.site.explained import meanings_json

ASSETS_URI = "assets/diskpack"
_PAGE_STYLES = ("page", "screens", "map", "listing", "explorer")
STYLES = [
    *(f"{ASSETS_URI}/styles/{name}.css" for name in _PAGE_STYLES),
    f"{ASSETS_URI}/player/player.css",
]
SCRIPTS = [f"{ASSETS_URI}/{name}/index.js" for name in ("player", "explorer")]
_ASSETS = Path(__file__).parents[1] / "assets"


def asset_files() -> dict[str, Path]:
    return {
        f"{ASSETS_URI}/{path.relative_to(_ASSETS).as_posix()}": path
        for path in sorted(_ASSETS.rglob("*.*"))
        if path.is_file()
    }


def pack_files(pack: Pack, cache: Cache, language_folder: str) -> Iterator[tuple[str, bytes]]:
    yield pack.image_uri, pack.image
    yield (
        posixpath.join(language_folder, pack.meanings_uri),
        cache.worded(meanings_json, pack.image),
    )
    for program in pack.programs.values():
        if program.listing:
            yield pack.program_uri(program, ".bas"), program.listing.text.encode()
        if program.own_image:
            yield pack.program_uri(program, ".dsk"), program.own_image
    if pack.gloss_uri:
        glosses = {name: each.gloss for name, each in pack.programs.items() if each.gloss}
        yield pack.gloss_uri, json.dumps(glosses, ensure_ascii=False).encode()
