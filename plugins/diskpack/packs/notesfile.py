"""Reads a notes file, and checks it against its program."""

import re
from collections.abc import Callable
from itertools import chain
from typing import TypeVar

from diskpack.common.faults import Faults, suggest
from diskpack.common.log import log
from diskpack.common.text import squeeze
from diskpack.common.yamltext import Value, read_yaml
from diskpack.packs.folder import Companion
from diskpack.packs.model import Listing
from diskpack.packs.notekeys import Misfit, Targets
from diskpack.packs.notes import LineNote, Notes

SECTIONS = ("variables", "routines", "lines")
_LINE_LINK = re.compile(r"\]\(#L(\d{1,9})(?:-L(\d{1,9}))?\)")

Pairs = list[tuple[Value, Value]]
Target = TypeVar("Target")


def read_notes(file: Companion, listing: Listing, program_name: str) -> Notes:
    """A note that does not fit the program is a warning, and is left out."""
    if file.data is None:
        log.warning(f"{file.name} does not exist yet: `diskpack notes` makes it.{file.hint}")
        return Notes()
    sections = sections_of(read_yaml(file.data, file.name, is_prose=True))
    targets = Targets(listing, program_name)
    variables = _fitting(sections["variables"], targets.variable)
    routines = _fitting(sections["routines"], targets.line)
    lines = _fitting(sections["lines"], targets.range)
    for _, note in sections["lines"]:
        for line in chain.from_iterable(_LINE_LINK.findall(note.text())):
            if line and int(line) not in listing.rows:
                log.warning(
                    f"{note.place}: this note links to line {line}, "
                    f"which {program_name} does not have."
                )
    return Notes(
        {name: squeeze(text) for name, text in variables.items()},
        {line: squeeze(text) for line, text in sorted(routines.items())},
        tuple(LineNote(*ends, markdown) for ends, markdown in sorted(lines.items())),
    )


def sections_of(document: Value) -> dict[str, Pairs]:
    """The entries of each of `SECTIONS`. Every key and value is text."""
    faults = Faults()
    found: dict[str, Pairs] = {}
    for heading, section in document.pairs():
        with faults.gathering():
            name = heading.text().lower()
            if name in found:
                raise heading.place.error(f"'{name}' is given twice. Join the two sections.")
            if name in SECTIONS:
                found[name] = [] if section.is_empty else section.pairs()
            elif section.is_text and not section.is_empty:
                raise heading.place.error(
                    f"indent '{heading.text()}', under 'variables', 'routines' or 'lines'."
                )
            else:
                raise heading.place.error(f"unknown section '{name}'. {suggest(name, SECTIONS)}")
    for _, note in (pair for pairs in found.values() for pair in pairs):
        with faults.gathering():
            note.text()
    faults.raise_any()
    return {name: found.get(name, []) for name in SECTIONS}


def _fitting(pairs: Pairs, target_of: Callable[[Value], Target]) -> dict[Target, str]:
    notes: dict[Target, Value] = {}
    for key, note in pairs:
        if note.is_empty:
            continue
        try:
            earlier = notes.setdefault(target_of(key), note)
            if earlier is not note:
                raise Misfit(
                    f"'{key.text()}' already has a note, on line {earlier.place.line} of this file."
                )
        except Misfit as misfit:
            log.warning(f"{key.place}: {misfit}")
    return {target: note.text() for target, note in notes.items()}
