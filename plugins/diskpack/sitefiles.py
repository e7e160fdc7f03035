"""The files that the plugin adds to a site."""

import json
from collections.abc import Iterator
from pathlib import Path

from mkdocs.structure.files import File, Files, InclusionLevel

from diskpack.cache import Cache
from diskpack.explained import meanings_json
from diskpack.packs.model import Pack

ASSETS_URI = "assets/diskpack"
_PAGE_STYLES = ("page", "screens", "map", "listing", "explorer")
STYLES = [
    *(f"{ASSETS_URI}/styles/{name}.css" for name in _PAGE_STYLES),
    f"{ASSETS_URI}/player/player.css",
]
SCRIPTS = [f"{ASSETS_URI}/{name}/index.js" for name in ("player", "explorer")]
_ASSETS = Path(__file__).with_name("assets")


def put(files: Files, file: File, inclusion: InclusionLevel = InclusionLevel.INCLUDED) -> None:
    if existing := files.get_file_from_path(file.src_uri):
        files.remove(existing)
    # A site's `exclude_docs` is meant for its own files, and must not take the player's.
    file.inclusion = inclusion
    files.append(file)


def asset_files() -> dict[str, Path]:
    return {
        f"{ASSETS_URI}/{path.relative_to(_ASSETS).as_posix()}": path
        for path in sorted(_ASSETS.rglob("*.*"))
        if path.is_file()
    }


def pack_files(pack: Pack, cache: Cache) -> Iterator[tuple[str, bytes]]:
    yield pack.image_uri, pack.image
    yield pack.meanings_uri, cache.call(meanings_json, pack.image)
    for program in pack.programs.values():
        if program.listing:
            yield pack.program_uri(program, ".bas"), program.listing.text.encode()
        if program.own_image:
            yield pack.program_uri(program, ".dsk"), program.own_image
    if pack.gloss_uri:
        glosses = {name: each.gloss for name, each in pack.programs.items() if each.gloss}
        yield pack.gloss_uri, json.dumps(glosses, ensure_ascii=False).encode()
