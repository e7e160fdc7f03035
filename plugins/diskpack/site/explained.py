"""The sector explorer's data: the meaning of every byte of an image."""

import json
from collections import defaultdict
from itertools import count

import iskra


def meanings_json(image: bytes) -> bytes:
    """Each text is written once, since a line's listing goes with every one of its tokens."""
    places: defaultdict[str, int] = defaultdict(count().__next__)
    sectors = [
        [
            (size, places[kind], places[label], places[part], line)
            for size, kind, label, part, line in each
        ]
        for each in iskra.explain_disk(iskra.Disk(image))
    ]
    data = {"texts": list(places), "sectors": sectors}
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
