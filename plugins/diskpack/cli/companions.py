"""`diskpack gloss` and `diskpack notes`: create or update each such file that a pack names."""

from collections.abc import Iterable
from pathlib import Path

import iskra
from diskpack.cli.refusal import WRONG_CALL, Refusal, check_writable, stop_at
from diskpack.cli.site import site_folders
from diskpack.common.cache import Cache
from diskpack.common.faults import Faults
from diskpack.packs.folder import Companion
from diskpack.packs.glossing import update_gloss
from diskpack.packs.load import load_packs
from diskpack.packs.model import Listing, Pack
from diskpack.packs.noting import update_notes

# By the command's name, which is also the key in pack.yml: how to update, and a likely file name.
_KINDS = {"gloss": (update_gloss, "game.en.yml"), "notes": (update_notes, "game.notes.yml")}


def update_companions(kind: str, config_file: Path | None) -> list[str]:
    """Writes nothing until every file is known to be fit for it. Gives the report."""
    update_of, example = _KINDS[kind]
    faults = Faults()
    packs = load_packs(*site_folders(config_file), Cache(), faults, with_companions=False)
    updates = []
    for file, listings in _files(kind, list(filter(None, packs.values())), faults):
        with faults.gathering():
            updates.append((file, update := update_of(file, listings)))
            if file.data not in (None, update.data):
                check_writable(file.path, file.name)
    stop_at(faults)

    for file, update in updates:
        try:
            if update.data != file.data:
                file.path.parent.mkdir(parents=True, exist_ok=True)
                iskra.write_whole(file.path, update.data)
        except OSError as error:
            raise Refusal(f"cannot write {file.name}: {error.strerror}.", WRONG_CALL) from error
    return [f"{file.name}: {update.summary}" for file, update in updates] or [
        f"No pack names a {kind} file. Give a program one in pack.yml, such as "
        f"'{kind}: {example}', and run this again."
    ]


def _files(
    kind: str, packs: list[Pack], faults: Faults
) -> Iterable[tuple[Companion, dict[str, Listing]]]:
    """Each file of this kind, with the programs that share it."""
    entries = [(pack, entry) for pack in packs for entry in pack.manifest.entries]
    others = {path for pack in packs for path in pack.manifest.source_paths}
    others |= {
        file.path for _, entry in entries for key, file in entry.companions.items() if key != kind
    }
    files: dict[Path, tuple[Companion, dict[str, Listing]]] = {}
    for pack, entry in entries:
        file, listing = entry.companions.get(kind), pack.program(entry.name, entry.place).listing
        if file and file.path in others:
            faults.add(entry.place.error(f"{file.name} is not a {kind} file."))
        elif file and listing:
            _, listings = files.setdefault(file.path, (file, {}))
            listings[f"{pack.id}/{entry.name}" if entry.name in listings else entry.name] = listing
    return files.values()
