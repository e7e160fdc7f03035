"""The sector explorer's data: the meaning of every byte of an image."""

import json
from collections import defaultdict
from functools import lru_cache
from itertools import count

import iskra
from diskpack.common.words import ENGLISH, _, language, translated
from diskpack.packs.withheld import Withheld, sector_numbers


def meanings_json(image: bytes, withheld: Withheld) -> bytes:
    """Each text is written once, since a line's listing goes with every one of its tokens."""
    places: defaultdict[str, int] = defaultdict(count().__next__)
    explained = iskra.explain_disk(iskra.Disk(image))
    if language() != ENGLISH:
        explained = _translated(explained)
    _mark_withheld(explained, withheld)
    sectors = [
        [
            (size, places[kind], places[label], places[part], line)
            for size, kind, label, part, line in each
        ]
        for each in explained
    ]
    data = {"texts": list(places), "sectors": sectors}
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def _mark_withheld(sectors: list[list[iskra.Meaning]], withheld: Withheld) -> None:
    """The zeros that stand for withheld bytes are not unused, nor is a mask the file's text."""
    starts = dict(withheld.sectors)
    for file in withheld.files:
        starts |= dict.fromkeys(range(file.first, file.last + 1), 0)
    emptied, masked = (sector_numbers(files) for files in (withheld.files, withheld.masked))
    for number, start in starts.items():
        has_mask = number in masked and any(each.kind == "string" for each in sectors[number])
        end = 0
        for place, each in enumerate(sectors[number]):
            end += each.size
            if has_mask:
                each = each._replace(part=_("A masked record: its letters and digits are withheld"))
            elif each.kind == "unused" and end > start:
                each = each._replace(label=_("withheld"), part=_("Withheld: replaced with zeros"))
            elif number in emptied:
                each = each._replace(part=_("Withheld: replaced with an end mark"))
            sectors[number][place] = each


def _translated(sectors: list[list[iskra.Meaning]]) -> list[list[iskra.Meaning]]:
    # `typed`, since a disk's own text may equal the English of a message.
    once = lru_cache(maxsize=None, typed=True)(translated)
    return [
        [each._replace(label=once(each.label), part=once(each.part)) for each in sector]
        for sector in sectors
    ]
