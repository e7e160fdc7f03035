"""A pack whose disk already exists, as `image`."""

import iskra
from diskpack.common.cache import Cache
from diskpack.common.faults import PublishError
from diskpack.common.log import log, log_notices
from diskpack.packs.assemble import parse, readme_of
from diskpack.packs.manifest import README, Manifest
from diskpack.packs.model import Listing, Pack, PackedProgram
from diskpack.packs.withhold import exposed, withhold


def read_existing(disk_id: str, manifest: Manifest, cache: Cache) -> Pack:
    assert manifest.image is not None
    shown = manifest.image.name
    try:
        disk, notices = open_floppy(manifest.image.data)
    except iskra.IskraError as error:
        raise manifest.contents_place.error(f"{shown}: {error}") from None
    # First, so that nothing is derived from what it empties, not even in the cache.
    withheld = withhold(disk, manifest.withhold)
    gains_readme = manifest.wants_readme and _add_readme(disk, manifest, shown)

    image = bytes(disk)
    programs = {}
    for name, file in _live_programs(disk).items():
        if file not in withheld:
            # The sector names the program's files in the site, so that no name on the disk does.
            programs[name] = program = PackedProgram(file, f"sector-{file.first:03}", None)
            try:
                program.listing = cache.call(list_from_image, image, name)
            except iskra.IskraError as error:
                program.damage = str(error)

    damage, jumps = cache.call(_check, image)
    if jumps and manifest.provenance.is_new:
        raise PublishError(*(f"{shown}: {jump}" for jump in jumps))
    # Old programs have dozens, which would bury the notices that matter more.
    if len(jumps) > 1:
        jumps = [f"{jumps[0]}, and {len(jumps) - 1} more such jumps; `iskra check` lists them"]
    emptied = tuple(f"{file.name} (sector {file.first})" for file in withheld.named)
    damage = [fault for fault in damage if not fault.startswith(emptied)]
    log_notices([f"{shown}: {notice}" for notice in [*notices, *damage, *jumps]], shown)
    return Pack(disk_id, manifest, image, programs, withheld, gains_readme)


def note_personal_data(packs: list[Pack]) -> None:
    """One notice for the whole site, for the end of the build, where it is seen."""
    rows = [
        f"\n  {pack.manifest.image.name} has {'; '.join(found)}"
        for pack in packs
        if pack.manifest.image and (found := exposed(pack.disk, pack.withheld))
    ]
    if rows:
        log.info(
            "check for personal data before publishing: all of this can be read in the site. To "
            "empty it, write in pack.yml 'withhold: [NAME, scratched, stray, spare]', or any of "
            f"these.{''.join(rows)}"
        )


def _add_readme(disk: iskra.Disk, manifest: Manifest, shown: str) -> bool:
    if README in _live_programs(disk):
        return False
    try:
        disk.save(README, parse(readme_of(manifest)).program)
    except iskra.DiskError as error:
        log.info(
            f"{shown}: it is published with no {README}, so only its pages say that it is new: "
            f"{error}. 'readme: false' in pack.yml ends this notice."
        )
        return False
    log.info(f"{shown}: a new disk carries its provenance, so {README} was added.")
    return True


def open_floppy(data: bytes) -> tuple[iskra.Disk, list[str]]:
    """As `iskra.open_image`, for what a page can show."""
    disk, notices = iskra.open_image(data)
    if disk.size * iskra.SECTOR_SIZE > iskra.IMAGE_SIZE:
        raise iskra.DiskError(
            f"it is larger than a disk image's {iskra.IMAGE_SIZE:,} bytes. A site shows floppies "
            "only; `iskra run --drive 1CF=FILE` takes a hard disk"
        )
    return disk, notices


def list_from_image(image: bytes, name: str) -> Listing:
    program = iskra.Disk(image).load(name)
    rows = {line.number: row for row, line in enumerate(program.lines, 1)}
    return Listing.of(program, iskra.list_program(program), rows)


def _live_programs(disk: iskra.Disk) -> dict[str, iskra.File]:
    """Of several with one name, the one that the machine would load. Nothing loads a blank name."""
    names = [file.name for file in disk.files if file.type == "program" and not file.scratched]
    return {name: disk.find(name) for name in names if name}


def _check(image: bytes) -> tuple[list[str], list[str]]:
    report = iskra.check_disk(iskra.Disk(image))
    return list(report.faults), list(report.missing_jumps)
