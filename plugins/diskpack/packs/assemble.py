"""A pack's images, from its sources."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

import iskra
from diskpack.common.cache import Cache
from diskpack.common.faults import Faults, Place, PublishError, quote_fault
from diskpack.common.log import log_notices
from diskpack.packs.folder import PackFile
from diskpack.packs.manifest import README, Manifest
from diskpack.packs.model import Listing, Pack, PackedProgram
from diskpack.packs.readme import readme_source

# "index" is the pack's own page, and Windows keeps the others for devices.
_PLAIN_SLUG = re.compile(r"(?!(index|readme|con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9]+")
_DISK_SECTORS = iskra.IMAGE_SIZE // iskra.SECTOR_SIZE


@dataclass(frozen=True)
class NamedSource:
    name: str
    file: PackFile
    encoding: str | None = None


def assemble(disk_id: str, manifest: Manifest, cache: Cache) -> Pack:
    """The pack's image and its programs, each also on a disk of its own."""
    readme = [readme_of(manifest)] if manifest.provenance.is_new else []
    faults = Faults()
    sources, listings, own_images = [], {}, {}
    sectors = 0
    for entry in manifest.entries:
        if sectors > _DISK_SECTORS:
            break  # The disk is overfull already, and writing it will say where.
        assert entry.source is not None
        source = NamedSource(entry.name, entry.source, entry.encoding)
        sources.append(source)
        with faults.gathering():
            listings[entry.name] = _checked_listing(source, entry.place, manifest, cache)
            own = _disk([source, *readme], entry.place, cache)
            own_images[entry.name] = bytes(own)
            sectors += own.files[0].sectors
    faults.raise_any()

    disk = _disk([*sources, *readme], manifest.contents_place, cache)
    programs = [
        PackedProgram(
            file,
            _slug(file.name),
            listings.get(source.name) or cache.call(read_listing, source),
            own_image=own_images.get(source.name),
        )
        for source, file in zip([*sources, *readme], disk.files, strict=True)
    ]
    return Pack(disk_id, manifest, bytes(disk), {each.name: each for each in programs})


def readme_of(manifest: Manifest) -> NamedSource:
    return NamedSource(README, PackFile(README, readme_source(manifest).encode()), "utf-8")


def read_listing(source: NamedSource) -> Listing:
    parsed = parse(source)
    jumps = tuple(map(quote_fault, parsed.missing_jumps))
    notices = (*parsed.notices, *map(quote_fault, iskra.check_source(parsed)))
    return replace(Listing.of_source(parsed), notices=notices, missing_jumps=jumps)


@lru_cache(maxsize=1)  # a source is listed, and straight afterwards saved
def parse(source: NamedSource) -> iskra.Source:
    return iskra.read_source(source.file.data, source.file.name, source.encoding)


def _checked_listing(
    source: NamedSource, place: Place, manifest: Manifest, cache: Cache
) -> Listing:
    try:
        listing = cache.call(read_listing, source)
    except iskra.EncodingError as error:
        where = f"Write that in {place.file}, for this program or at the top for all of them."
        raise PublishError("\n".join([*error.rows("encoding:"), where])) from None
    except iskra.SourceError as error:
        raise PublishError(*map(quote_fault, error.faults)) from None
    except iskra.IskraError as error:
        raise place.error(str(error)) from None
    if listing.missing_jumps and manifest.provenance.is_new:
        raise PublishError(*listing.missing_jumps)
    log_notices([*listing.notices, *listing.missing_jumps], source.file.name)
    return listing


def _disk(sources: list[NamedSource], place: Place, cache: Cache) -> iskra.Disk:
    disk = iskra.Disk.blank()
    for source in sources:
        try:
            disk.create(source.name, cache.call(_sectors, source), "program")
        except iskra.IskraError as error:
            raise place.error(f"cannot put {source.name} on the disk: {error}") from None
    return disk


def _sectors(source: NamedSource) -> tuple[bytes, ...]:
    """A file is the same wherever it lies, so a change to one source assembles no other."""
    disk = iskra.Disk.blank()
    file = disk.save(source.name, parse(source).program)
    return tuple(disk.sectors(file.first, file.last))


def _slug(name: str) -> str:
    slug = name.lower()
    return slug if _PLAIN_SLUG.fullmatch(slug) else f"x-{name.encode().hex()}"
