"""A pack whose disk already exists, as `image`."""

import iskra
from diskpack.common.cache import Cache
from diskpack.common.faults import PublishError
from diskpack.common.log import log
from diskpack.packs.assemble import parse, readme_of
from diskpack.packs.manifest import README, Manifest
from diskpack.packs.model import Listing, PackedProgram


def read_existing(manifest: Manifest, cache: Cache) -> tuple[bytes, list[PackedProgram]]:
    assert manifest.image is not None
    shown = manifest.image.name
    try:
        disk, notices = open_floppy(manifest.image.data)
        if manifest.provenance.is_new and README not in _live_programs(disk):
            disk.save(README, parse(readme_of(manifest)).program)
            log.info(f"{shown}: a new disk carries its provenance, so {README} was added.")
    except iskra.IskraError as error:
        raise manifest.contents_place.error(f"{shown}: {error}") from None

    image = bytes(disk)
    programs = []
    for file in _live_programs(disk).values():
        # The sector names the program's files in the site, so that no name on the disk does.
        program = PackedProgram(file, f"sector-{file.first:03}", None)
        try:
            program.listing = cache.call(list_from_image, image, file.name)
        except iskra.IskraError as error:
            program.damage = str(error)
        programs.append(program)

    damage, jumps = cache.call(_check, image)
    if jumps and manifest.provenance.is_new:
        raise PublishError(*(f"{shown}: {jump}" for jump in jumps))
    # Old programs have dozens, which would bury the notices that matter more.
    if len(jumps) > 1:
        jumps = [f"{jumps[0]}, and {len(jumps) - 1} more such jumps; `iskra check` lists them"]
    for notice in [*notices, *damage, *jumps, *_private_data_notices(disk)]:
        log.info(f"{shown}: {notice}")
    return image, programs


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


def _private_data_notices(disk: iskra.Disk) -> list[str]:
    data = [file.name for file in disk.files if file.type == "data" and not file.scratched]
    scratched = [file.name for file in disk.files if file.scratched]
    stray = disk.stray_sectors()
    found = []
    if data:
        found.append(f"data files ({', '.join(data)})")
    if scratched:
        found.append(f"scratched files ({', '.join(scratched)})")
    if stray:
        found.append(f"used sectors outside any file ({len(stray)}, the first at {stray[0]})")
    return [f"the image has {what}. Check for personal data before publishing." for what in found]
