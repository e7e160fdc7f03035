"""`diskpack add`: a pack for each image, or for a folder of sources."""

import sys
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

import iskra
from diskpack.cli.refusal import BAD_INPUT, WRONG_CALL, Refusal
from diskpack.cli.site import create_files, site_folders
from diskpack.cli.starter.packs import PackFiles, Told, disk_id_for, image_pack, source_pack
from diskpack.common import limits
from diskpack.common.text import composed
from diskpack.packs.existing import open_floppy
from diskpack.packs.folder import shown_path
from diskpack.packs.manifest import MANIFEST


def add_packs(paths: list[Path], told: Told, config_file: Path | None) -> list[str]:
    """Adds all of them or none. Gives the report."""
    disks_dir, project = site_folders(config_file)
    taken = {composed(path.name).casefold() for path in disks_dir.glob("*")}
    files: PackFiles = {}
    images: dict[bytes, str] = {}
    report = []
    for path in dict.fromkeys(chain.from_iterable(map(_unfolded, paths))):
        name = path.resolve().name if path.is_dir() else path.stem
        disk_id = _free_id(disk_id_for(name), taken)
        if path.is_dir():
            if (path / MANIFEST).exists():
                raise Refusal(f"{path} is a pack already. Nothing was changed.", WRONG_CALL)
            pack = source_pack(name, {each.name: _read(each) for each in _sources(path)}, told)
            if path.resolve().parent == disks_dir.resolve():
                disk_id, pack = name, {MANIFEST: pack[MANIFEST]}
        else:
            image = read_image(path)
            if holder := images.get(image) or _pack_holding(image, disks_dir):
                report.append(f"{path}: left out, since it is the disk '{holder}' already")
                continue
            images[image], pack = disk_id, image_pack(name, disk_id, image, told)
        taken.add(disk_id.casefold())
        files |= {f"{disk_id}/{file}": data for file, data in pack.items()}
        report.append(f"{path}: {shown_path(disks_dir / disk_id / MANIFEST, project)}")
    create_files(disks_dir, files)
    if files:
        report.append(f"Before you publish, check the title and the provenance in each {MANIFEST}.")
    return report


def read_image(path: Path) -> bytes:
    image = _read(path)
    try:
        _, notices = open_floppy(image)
    except iskra.DiskError as error:
        advice = ". For sources, give `diskpack add` their folder" * _is_source(path)
        raise Refusal(f"{path}: {error}{advice}", BAD_INPUT) from error
    for notice in notices:
        print(f"diskpack: {path}: {notice}", file=sys.stderr)
    return image


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}", WRONG_CALL) from error
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"{path} is over the limit of {limits.FILE_BYTES:,} bytes.", BAD_INPUT)
    return data


def _unfolded(path: Path) -> Iterator[Path]:
    """A folder stands for its sources, which make one pack, and for each of its images."""
    if not path.is_dir():
        yield path
        return
    images = [each for each in sorted(path.glob("[!.]*")) if each.suffix.lower() == ".dsk"]
    if not (images or _sources(path)):
        raise Refusal(f"{path} holds no .bas source and no .dsk image.", BAD_INPUT)
    yield from [path] if _sources(path) else []
    yield from filter(Path.is_file, images)


def _sources(folder: Path) -> list[Path]:
    return list(filter(_is_source, sorted(folder.glob("[!.]*"))))


def _is_source(path: Path) -> bool:
    return path.suffix.lower() == ".bas" and path.is_file()


def _free_id(wanted: str, taken: set[str]) -> str:
    ids = chain([wanted], (f"{wanted}-{number}" for number in count(2)))
    return next(each for each in ids if each.casefold() not in taken)


def _pack_holding(image: bytes, disks_dir: Path) -> str | None:
    """A second pack of one image would also publish what the first withholds."""
    for manifest in sorted(disks_dir.glob(f"[!.]*/{MANIFEST}")):
        for path in filter(Path.is_file, manifest.parent.iterdir()):
            if path.stat().st_size == len(image) and _read(path) == image:
                return manifest.parent.name
    return None
