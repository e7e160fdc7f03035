"""`diskpack gloss`: creates or updates each gloss file that a pack names."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import iskra
from diskpack.cli.refusal import BAD_INPUT, WRONG_CALL, Refusal
from diskpack.cli.site import site_folders
from diskpack.common.cache import Cache
from diskpack.common.faults import Faults, PublishError
from diskpack.packs.folder import Companion
from diskpack.packs.gloss import needing_english, strings_in
from diskpack.packs.glossing import Update, update_gloss
from diskpack.packs.load import load_packs
from diskpack.packs.model import Listing, Pack


@dataclass
class _Gloss:
    file: Companion
    listings: dict[str, Listing] = field(default_factory=dict)
    """Several programs may share one file."""

    def update(self) -> Update:
        strings: set[str] = set()
        needed: dict[str, str] = {}
        for name, listing in self.listings.items():
            strings.update(strings_in(listing))
            program = f"{name}, " if len(self.listings) > 1 else ""
            for string, line in needing_english(listing).items():
                needed.setdefault(string, f"{program}line {line}")
        return update_gloss(self.file.data or b"", self.file.name, strings, needed)


def update_glosses(config_file: Path | None) -> list[str]:
    """Writes nothing until every file is known to be fit for it. Gives the report."""
    faults = Faults()
    packs = load_packs(*site_folders(config_file), Cache(), faults, with_companions=False)
    updates = []
    for gloss in _glosses(list(filter(None, packs.values())), faults):
        with faults.gathering():
            updates.append((gloss.file, gloss.update()))
    changed = [(file, update.data) for file, update in updates if update.data != file.data]
    for file, _ in changed:
        if file.data is not None and not os.access(file.path, os.W_OK):
            faults.add(PublishError(f"{file.name}: this file is write-protected."))
    if faults.messages:
        raise Refusal("\n\n".join([*faults.messages, "Nothing was changed."]), BAD_INPUT)

    for file, data in changed:
        try:
            file.path.parent.mkdir(parents=True, exist_ok=True)
            iskra.write_whole(file.path, data)
        except OSError as error:
            raise Refusal(f"cannot write {file.name}: {error.strerror}.", WRONG_CALL) from error
    return [
        f"{file.name}: {update.added} added, {update.stale} stale, "
        f"{update.untranslated} with no English yet"
        for file, update in updates
    ] or ["No pack names a gloss. Give a program one in pack.yml, such as 'gloss: game.en.yml'."]


def _glosses(packs: list[Pack], faults: Faults) -> list[_Gloss]:
    sources = {path for pack in packs for path in pack.manifest.source_paths}
    glosses: dict[Path, _Gloss] = {}
    for pack in packs:
        for entry in pack.manifest.entries:
            listing = pack.program(entry.name, entry.place).listing
            if entry.gloss and entry.gloss.path in sources:
                faults.add(entry.place.error(f"{entry.gloss.name} is not a gloss file."))
            elif entry.gloss and listing:
                gloss = glosses.setdefault(entry.gloss.path, _Gloss(entry.gloss))
                is_taken = entry.name in gloss.listings
                gloss.listings[f"{pack.id}/{entry.name}" if is_taken else entry.name] = listing
    return list(glosses.values())
