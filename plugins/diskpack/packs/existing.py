"""A pack whose disk already exists, as `image`."""

import iskra
from diskpack.common.cache import Cache
from diskpack.common.faults import PublishError
from diskpack.common.log import few, log, log_notices
from diskpack.packs.assemble import parse, readme_of
from diskpack.packs.datafiles import read_data_files, sector_slug
from diskpack.packs.manifest import README, Manifest
from diskpack.packs.model import Listing, Pack, PackedProgram
from diskpack.packs.publishing import damage_of, publish
from diskpack.packs.rules import read_rules
from diskpack.packs.withheld import Withheld


def read_existing(disk_id: str, manifest: Manifest, cache: Cache) -> Pack:
    assert manifest.image is not None
    shown = manifest.image.name
    try:
        original, notices = open_floppy(manifest.image.data)
    except iskra.IskraError as error:
        raise manifest.contents_place.error(f"{shown}: {error}") from None
    rules = read_rules(manifest, original)
    # All that follows is derived from the published image, and never from the original.
    published = cache.call(publish, bytes(original), rules)
    disk, withheld = iskra.Disk(published.image), published.withheld
    gains_readme = manifest.wants_readme and _add_readme(disk, manifest, shown)

    image = bytes(disk)
    programs = {}
    for name, file in _live_programs(disk).items():
        if not withheld.hides(file):
            programs[name] = program = PackedProgram(file, sector_slug(file), None)
            try:
                program.listing = cache.call(list_from_image, image, name)
            except iskra.IskraError as error:
                program.damage = published.damage.get(file.first, error.message)

    faults, jumps = cache.call(_check, image)
    if jumps and manifest.provenance.is_new:
        raise PublishError(*(f"{shown}: {jump}" for jump in jumps))
    # Old programs have dozens, which would bury the notices that matter more.
    if len(jumps) > 1:
        jumps = [f"{jumps[0]}, and {len(jumps) - 1} more such jumps; `iskra check` lists them"]
    # A file that we emptied or cut short does not read, but that is no fault of the disk.
    ours = {damage_of(disk, file) for file in (*withheld.files, *withheld.damaged)}
    faults = [*published.damage.values(), *(each for each in faults if each not in ours)]
    for notice in published.number_notices:
        log.info(f"{shown}: {notice}")
    log_notices([f"{shown}: {each}" for each in dict.fromkeys([*notices, *faults, *jumps])], shown)
    is_whole = rules.allows_everything and manifest.image.data == bytes(original)
    return Pack(
        disk_id,
        manifest,
        image,
        programs,
        data_files=cache.call(read_data_files, image, published.data_files),
        original=bytes(original),
        withheld=withheld,
        is_converted=published.is_converted,
        offers_original=published.is_converted and is_whole and not gains_readme,
        gained_readme=gains_readme,
    )


def note_withheld(packs: list[Pack]) -> None:
    """One notice for the whole site, for the end of the build, where it is seen."""
    rows = [
        f"\n  {pack.manifest.image.name}: {_in_words(pack.withheld)}"
        for pack in packs
        if pack.manifest.image and pack.withheld
    ]
    if rows:
        log.info(
            f"withheld from the site, since old disks can hold personal data:{''.join(rows)}\n"
            "To publish some, write in pack.yml 'publish: [NAME, scratched, stray, spare]', or "
            "'publish: all'. 'mask: [NAME]' publishes a file's numbers without its text."
        )


def _in_words(withheld: Withheld) -> str:
    files = {
        "files": withheld.files,
        "the text of": withheld.masked,
        "the unreadable part of": withheld.damaged,
        "scratched files": withheld.scratched,
    }
    counts = {
        "stray sectors": withheld.stray,
        "sectors with spare bytes": withheld.spare,
        "copies of withheld sectors": withheld.copies,
    }
    named = (f"{what} {few([f.name for f in found])}" for what, found in files.items() if found)
    return "; ".join([*named, *(f"{what} ({count})" for what, count in counts.items() if count)])


def _add_readme(disk: iskra.Disk, manifest: Manifest, shown: str) -> bool:
    # We never write to the slot assembler's disks, so that they stay as their authors made them.
    if README in _live_programs(disk) or any(file.form == "slot" for file in disk.files):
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
    """As `iskra.open_image`, for what a page can show. Its numbers are as they were stored."""
    disk, notices = iskra.open_image(data, convert=False)
    if disk.size * iskra.SECTOR_SIZE > iskra.IMAGE_SIZE:
        raise iskra.DiskError(
            f"it is larger than a disk image's {iskra.IMAGE_SIZE:,} bytes. A site shows floppies "
            "only; `iskra run --drive 1CF=FILE` takes a hard disk"
        )
    return disk, notices


def list_from_image(image: bytes, name: str) -> Listing:
    disk = iskra.Disk(image)
    file = disk.find(name)
    if file.form == "slot":
        return Listing.of_source(iskra.parse_source(disk.listing(file)))
    program = disk.read(file)
    rows = {line.number: row for row, line in enumerate(program.lines, 1)}
    return Listing.of(program, iskra.list_program(program), rows)


def _live_programs(disk: iskra.Disk) -> dict[str, iskra.File]:
    """Of several with one name, the one that the machine would load. Nothing loads a blank name."""
    names = [file.name for file in disk.files if file.type == "program" and not file.scratched]
    return {name: disk.find(name) for name in names if name}


def _check(image: bytes) -> tuple[list[str], list[str]]:
    report = iskra.check_disk(iskra.Disk(image))
    return list(report.faults), list(report.missing_jumps)
