"""Every pack of a site."""

from pathlib import Path

from diskpack.common.cache import Cache
from diskpack.common.faults import Faults, PublishError, closest, suggest
from diskpack.common.text import composed
from diskpack.packs.assemble import assemble
from diskpack.packs.existing import read_existing
from diskpack.packs.folder import PackFolder, shown_path
from diskpack.packs.gloss import read_gloss
from diskpack.packs.manifest import BLANK, MANIFEST, read_manifest
from diskpack.packs.model import Pack
from diskpack.packs.notesfile import read_notes


def load_packs(
    disks_dir: Path, project: Path, cache: Cache, faults: Faults, *, with_companions: bool = True
) -> dict[str, Pack | None]:
    """The packs by id. One that has a fault is None, and its faults are gathered."""
    packs: dict[str, Pack | None] = {}
    for path in sorted(disks_dir.glob("[!.]*/")):
        disk_id = composed(path.name)
        with faults.gathering():
            if (path / MANIFEST).exists():
                packs[disk_id] = None
                packs[disk_id] = _load(disk_id, PackFolder(path, project), cache, with_companions)
            elif near := closest(MANIFEST, [each.name for each in path.iterdir()], cutoff=0.8):
                packs[disk_id] = None
                raise PublishError(f"{shown_path(path / near, project)}: name it {MANIFEST}.")
    if (disks_dir / MANIFEST).exists():
        stray = shown_path(disks_dir / MANIFEST, project)
        faults.add(
            PublishError(f"{stray}: move it and its files into a folder named for the disk.")
        )
    for pack in filter(None, packs.values()):
        with faults.gathering():
            pack.drive_r = _in_drive_r(pack, packs)
    return packs


def _in_drive_r(pack: Pack, packs: dict[str, Pack | None]) -> Pack | None:
    wanted = pack.manifest.drive_r
    if wanted is None or wanted.text() == BLANK:
        return None
    others = [disk_id for disk_id in packs if disk_id != pack.id]
    if wanted.text() not in others:
        advice = suggest(wanted.text(), [*others, BLANK])
        raise wanted.place.error(f"there is no other disk '{wanted.text()}' for drive R. {advice}")
    return packs[wanted.text()]


def _load(disk_id: str, folder: PackFolder, cache: Cache, with_companions: bool) -> Pack:
    manifest = read_manifest(folder)
    pack = (read_existing if manifest.image else assemble)(disk_id, manifest, cache)
    faults = Faults()
    for entry in manifest.entries:
        with faults.gathering():
            program = pack.program(entry.name, entry.place)
            if with_companions and program.listing:
                if gloss := entry.companions.get("gloss"):
                    program.gloss = read_gloss(gloss, program.listing, program.name)
                if notes := entry.companions.get("notes"):
                    program.notes = read_notes(notes, program.listing, program.name)
    if manifest.start:
        with faults.gathering():
            pack.program(manifest.start.text(), manifest.start.place)
    faults.raise_any()
    return pack
