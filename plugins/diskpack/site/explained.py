"""The sector explorer's data: the meaning of every byte of an image."""

import json
from collections import defaultdict
from functools import cache
from itertools import count

import iskra
from diskpack.common.words import ENGLISH, language
from diskpack.site.render.iskrawords import reworded


def meanings_json(image: bytes) -> bytes:
    """Each text is written once, since a line's listing goes with every one of its tokens."""
    places: defaultdict[str, int] = defaultdict(count().__next__)
    explained = iskra.explain_disk(iskra.Disk(image))
    if language() != ENGLISH:
        explained = _reworded(explained)
    sectors = [
        [
            (size, places[kind], places[label], places[part], line)
            for size, kind, label, part, line in each
        ]
        for each in explained
    ]
    data = {"texts": list(places), "sectors": sectors}
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def _reworded(sectors: list[list[iskra.Meaning]]) -> list[list[iskra.Meaning]]:
    """The disk's own strings and lines stay as they are, whatever they look like."""
    ours = cache(reworded)
    return [
        [
            each._replace(
                label=each.label if each.kind in ("string", "text") else ours(each.label),
                part=ours(each.part) if each.line is None else each.part,
            )
            for each in sector
        ]
        for sector in sectors
    ]
