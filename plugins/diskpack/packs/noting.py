"""Brings a notes file up to date with its programs."""

from collections.abc import Container, Iterator, Mapping
from contextlib import suppress

import iskra
from diskpack.common.log import few
from diskpack.common.text import squeeze
from diskpack.common.yamltext import Value
from diskpack.packs.drafts import Draft, Update, indent_of
from diskpack.packs.folder import Companion
from diskpack.packs.model import Listing
from diskpack.packs.notekeys import Misfit, Targets, source_name
from diskpack.packs.notesfile import sections_of

STALE = "# stale: the next entry does not fit the program"
_HEADINGS = {
    "variables": "variables:  # what each one holds, as plain text",
    "routines": "routines:  # a title for the code that starts at each line",
    "lines": 'lines:  # Markdown for a line or a range, as in 120-180: "Counts the clues."',
}


def update_notes(file: Companion, listings: Mapping[str, Listing]) -> Update:
    """`listings` are those of the programs that share the file, by name."""
    draft = Draft(file, STALE)
    sections = sections_of(draft.document)
    headings = {heading.text().lower(): heading for heading, _ in draft.document.pairs()}
    added = empty = 0
    stale: list[Value] = []
    # New sections come last, so that the last old section gets its entries first.
    for section in dict.fromkeys([*headings, *sections]):
        keys = [key for key, _ in sections[section]]
        missing, misfits = _compared(section, keys, listings)
        entries = [f'{key}: ""  # {comment}' for key, comment in missing.items()]
        if section in headings:
            _extend(draft, headings[section], keys, entries)
        elif entries or not headings:
            gap = [""] if draft.rows or section != "variables" else []
            lines = [*gap, _HEADINGS[section], *(f"  {entry}" for entry in entries)]
            draft.insert(draft.end_of_entries(), lines, draft.margin)
        stale += misfits
        added += len(missing)
        empty += len(missing) + sum(note.is_empty for _, note in sections[section])
    for key in stale:
        draft.mark_stale(key)
    return Update(draft.data(), f"{added} added, {len(stale)} stale, {empty} with no note yet")


def _compared(
    section: str, keys: list[Value], listings: Mapping[str, Listing]
) -> tuple[dict[str, str], list[Value]]:
    """The keys that the section lacks, each with its comment, and those that fit no program."""
    missing: dict[str, str] = {}
    misfits = dict.fromkeys(keys)
    for name, listing in listings.items():
        targets, present = Targets(listing, name), set()
        for key in keys:
            with suppress(Misfit):
                present.add(targets.of(section, key))
                misfits.pop(key, None)
        program = f"{name}, " if len(listings) > 1 else ""
        for written, comment in _lacking(section, listing, present):
            missing.setdefault(written, program + comment)
    return missing, list(misfits)


def _lacking(
    section: str, listing: Listing, present: Container[object]
) -> Iterator[tuple[str, str]]:
    for name, uses in listing.xref.variables.items() if section == "variables" else ():
        if name not in present:
            comment = _at("set in", uses.set) or _at("read in", uses.read)
            yield source_name(name, listing.renames), comment or _at("declared in", uses.declared)
    for routine in listing.xref.routines if section == "routines" else ():
        if not any(line in present for line in (routine.first, *routine.entries)):
            yield str(routine.first), _described(routine)


def _described(routine: iskra.Routine) -> str:
    own_words = squeeze(f"{routine.name} {routine.title}")
    return own_words or _at("called from", routine.callers) or "no remark"


def _at(verb: str, lines: tuple[int, ...]) -> str:
    return f"{verb} {few([str(line) for line in lines])}" if lines else ""


def _extend(draft: Draft, heading: Value, keys: list[Value], entries: list[str]) -> None:
    rows = (key.place.line - 1 for key, _ in draft.document.pairs())
    end = draft.end_of_entries(next((row for row in rows if row >= heading.place.line), None))
    # Comments at the margin are about what follows.
    while draft.rows[end - 1].startswith(f"{draft.margin}#"):
        end = draft.end_of_entries(end - 1)
    draft.insert(end, entries, indent_of(keys[0]) if keys else f"{draft.margin}  ")
