"""Brings a gloss file up to date with its programs."""

import sys
from collections.abc import Callable, Mapping

import yaml

from diskpack.packs.drafts import Draft, Update
from diskpack.packs.folder import Companion
from diskpack.packs.gloss import needing_english, russian_remarks, text_of_key, translatable
from diskpack.packs.model import Listing

STALE = "# stale: the program no longer has the next string"
REMARKS = "# Remarks. Translating them is optional."


def update_gloss(file: Companion, listings: Mapping[str, Listing]) -> Update:
    """`listings` are those of the programs that share the file, by name."""
    draft = Draft(file, STALE)
    pairs = draft.document.pairs()
    present = {text_of_key(key) for key, _ in pairs}
    translated = {text_of_key(key) for key, value in pairs if value.text()}
    needed = _with_places(listings, needing_english)
    strings = [_entry(text, at) for text, at in needed.items() if text not in present]
    remarks = [
        _entry(text, at)
        for text, at in _with_places(listings, russian_remarks).items()
        if text not in present and text not in needed
    ]

    # The strings stay above the remarks, of which an old program may have hundreds.
    heading = next((n for n, row in enumerate(draft.rows) if row.strip() == REMARKS), None)
    draft.insert(draft.end_of_entries(heading), strings, draft.margin)
    new_heading = ["", REMARKS] if remarks and heading is None else []
    draft.insert(draft.end_of_entries(), [*new_heading, *remarks], draft.margin)

    known = {text for listing in listings.values() for text in translatable(listing)}
    stale = [key for key, _ in pairs if text_of_key(key) not in known]
    for key in stale:
        draft.mark_stale(key)
    summary = (
        f"{len(strings)} added, {len(stale)} stale, "
        f"{len(needed.keys() - translated)} with no English yet"
    )
    return Update(
        draft.data(), summary + f"; optional remarks added: {len(remarks)}" * bool(remarks)
    )


def _with_places(
    listings: Mapping[str, Listing], first_lines: Callable[[Listing], dict[str, int]]
) -> dict[str, str]:
    places: dict[str, str] = {}
    for name, listing in listings.items():
        program = f"{name}, " if len(listings) > 1 else ""
        for text, line in first_lines(listing).items():
            places.setdefault(text, f"{program}line {line}")
    return places


def _entry(text: str, place: str) -> str:
    key = yaml.safe_dump(text, default_style='"', allow_unicode=True, width=sys.maxsize).strip()
    return f'{key}: ""  # {place}'
