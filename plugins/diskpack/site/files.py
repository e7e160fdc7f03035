"""The files that a pack adds to a site."""

import json
import posixpath
from collections.abc import Iterator

from diskpack.common.cache import Cache
from diskpack.packs.model import Pack
from diskpack.site.explained import meanings_json


def pack_files(pack: Pack, cache: Cache, language_folder: str) -> Iterator[tuple[str, bytes]]:
    yield pack.image_uri, pack.image
    if pack.offers_original:
        yield pack.original_uri, pack.original
    yield (
        posixpath.join(language_folder, pack.meanings_uri),
        cache.worded(meanings_json, pack.image, pack.withheld),
    )
    for program in pack.programs.values():
        if program.listing:
            yield pack.program_uri(program, ".bas"), program.listing.text.encode()
        if program.own_image:
            yield pack.program_uri(program, ".dsk"), program.own_image
    if pack.gloss_uri:
        glosses = {name: each.gloss for name, each in pack.programs.items() if each.gloss}
        yield pack.gloss_uri, json.dumps(glosses, ensure_ascii=False).encode()
