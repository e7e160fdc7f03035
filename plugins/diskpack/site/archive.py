"""A site's packs, loaded and checked against each other."""

from dataclasses import dataclass
from pathlib import Path

from diskpack.common.cache import Cache
from diskpack.common.faults import Faults
from diskpack.common.text import natural_order
from diskpack.packs.copies import Copies
from diskpack.packs.leaks import Secrets
from diskpack.packs.load import load_packs
from diskpack.packs.manifest import MANIFEST
from diskpack.packs.model import Pack
from diskpack.site.output import lies_in, with_links
from diskpack.site.playthroughs.starts import survey_starts


@dataclass(frozen=True)
class Archive:
    folder: Path
    by_id: dict[str, Pack | None]
    """None for a pack that has a fault."""
    packs: list[Pack]
    secrets: Secrets
    copies: Copies

    @property
    def withholds(self) -> bool:
        return any(pack.withheld for pack in self.packs)

    @property
    def manifests(self) -> list[Path]:
        return list(self.folder.glob(f"*/{MANIFEST}"))

    def source_in(self, site_dir: Path, other_sources: list[Path]) -> Path | None:
        """Something of the publisher's that would be lost if that folder were emptied."""
        folders = [path.parent for path in self.manifests]
        sources = [self.folder, *with_links([*folders, *other_sources])]
        for pack in self.packs:
            sources += pack.manifest.source_paths
            sources += [
                file.path for entry in pack.manifest.entries for file in entry.companions.values()
            ]
        around = (folder for folder in folders if lies_in(site_dir, folder))
        return next((path for path in sources if lies_in(path, site_dir)), next(around, None))


def load_archive(disks_dir: Path, project: Path, cache: Cache, faults: Faults) -> Archive:
    by_id = load_packs(disks_dir, project, cache, faults)
    packs = sorted(filter(None, by_id.values()), key=lambda pack: natural_order(pack.id))
    secrets = Secrets(packs)
    for pack in packs:
        with faults.gathering():
            secrets.check_pack(pack)
        survey_starts(pack, cache)
    return Archive(disks_dir, by_id, packs, secrets, Copies(packs, cache))
