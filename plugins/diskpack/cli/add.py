"""`diskpack add`: a pack for each image, or for a folder of sources."""

import sys
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

import iskra
from diskpack.cli.frontpage import lead_to_disks
from diskpack.cli.ignoring import IGNORE_FILE, ignore_where_it_lies, is_private
from diskpack.cli.refusal import BAD_INPUT, WRONG_CALL, Refusal
from diskpack.cli.site import create_files, folders_of, load_site
from diskpack.cli.starter.packs import PackFiles, Told, disk_id_for, image_pack, source_pack
from diskpack.common import limits
from diskpack.common.log import few
from diskpack.common.text import composed
from diskpack.packs.existing import open_floppy
from diskpack.packs.folder import shown_path
from diskpack.packs.manifest import MANIFEST, is_unicode


def add_packs(paths: list[Path], told: Told, config_file: Path | None) -> list[str]:
    """Adds all of them or none. Gives the report."""
    config = load_site(config_file)
    disks_dir, project = folders_of(config)
    packs = NewPacks(paths, told, disks_dir, project)
    create_files(disks_dir, packs.files)
    ending = packs.finish()
    return [*packs.report, *(lead_to_disks(config, project) if packs.files else []), *ending]


class NewPacks:
    """The files of the packs for some paths. Making them writes nothing."""

    def __init__(self, paths: list[Path], told: Told, disks_dir: Path, project: Path) -> None:
        self.files: PackFiles = {}
        """By their paths in the disks folder."""
        self.ids: list[str] = []
        self.report: list[str] = []
        self._told, self._disks_dir, self._project = told, disks_dir, project
        self._taken = {composed(path.name).casefold() for path in disks_dir.glob("*")}
        self._images: dict[bytes, str] = {}
        self._private: list[Path] = []
        for path in dict.fromkeys(chain.from_iterable(map(_unfolded, paths))):
            (self._add_sources if path.is_dir() else self._add_image)(path)
        self._passed_over = [each for path in paths for each in _others(path) if each not in paths]

    def finish(self) -> list[str]:
        """For when the files are written. Gives the rest of the report."""
        report = [
            row for path in self._private for row in ignore_where_it_lies(path, self._project)
        ]
        if self._passed_over:
            report.append(
                f"Left out, as neither .dsk nor .bas: {few(list(map(str, self._passed_over)))}. "
                "If one is a disk, a program or a folder of them, give it to `diskpack add`."
            )
        if any(name.endswith(IGNORE_FILE) for name in self.files):
            report.append(
                "Only a disk's index and programs are published. Where an image holds more, "
                f"a {IGNORE_FILE} keeps it out of git, so keep a copy of your own."
            )
        if self.files and self._told.kind_to_write == "unknown":
            report.append(f"Before you publish, say in each {MANIFEST} where the disk came from.")
        elif self.files:
            report.append(f"Before you publish, check the title and provenance in each {MANIFEST}.")
        return report

    def _add_sources(self, folder: Path) -> None:
        if (folder / MANIFEST).exists():
            message = f"{iskra.visible(folder)} is a pack already. Nothing was changed."
            raise Refusal(message, WRONG_CALL)
        name = folder.resolve().name
        sources = {each.name: _read_source(each, self._told.encoding) for each in _sources(folder)}
        pack = source_pack(name, sources, self._told)
        if folder.resolve().parent == self._disks_dir.resolve():
            self._put(folder, name, {MANIFEST: pack[MANIFEST]})
        else:
            self._put(folder, _free_id(disk_id_for(name), self._taken), pack)

    def _add_image(self, path: Path) -> None:
        image = _read_image(path)
        is_hidden = self._told.kind_to_write != "new" and is_private(image)
        self._private += [path] * is_hidden
        if holder := self._images.get(image) or _pack_holding(image, self._disks_dir):
            self.report.append(f"{path}: left out, since it is the disk '{holder}' already")
            return
        disk_id = self._images[image] = _free_id(disk_id_for(path.stem), self._taken)
        pack = image_pack(path.stem, disk_id, image, self._told, is_private=is_hidden)
        self._put(path, disk_id, pack)

    def _put(self, path: Path, disk_id: str, pack: PackFiles) -> None:
        self.ids.append(disk_id)
        self._taken.add(disk_id.casefold())
        self.files |= {f"{disk_id}/{file}": data for file, data in pack.items()}
        manifest = self._disks_dir / disk_id / MANIFEST
        self.report.append(f"{path}: {shown_path(manifest, self._project)}")


def _read_image(path: Path) -> bytes:
    image = _read(path)
    try:
        _, notices = open_floppy(image)
    except iskra.DiskError as error:
        advice = ". For sources, give their folder" * _is_source(path)
        raise Refusal(f"{iskra.visible(path)}: {error}{advice}", BAD_INPUT) from error
    for notice in notices:
        print(f"diskpack: {iskra.visible(path)}: {notice}", file=sys.stderr)
    return image


def _read_source(path: Path, encoding: str | None) -> bytes:
    data = _read(path)
    try:
        iskra.source_text(data, iskra.visible(path), None if is_unicode(data) else encoding)
    except iskra.SourceError as error:
        raise Refusal(f"{error}\nNothing was changed.", BAD_INPUT) from error
    return data


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{iskra.visible(path)}: {error.strerror}", WRONG_CALL) from error
    if len(data) > limits.FILE_BYTES:
        raise Refusal(
            f"{iskra.visible(path)} is over the limit of {limits.FILE_BYTES:,} bytes.", BAD_INPUT
        )
    return data


def _unfolded(path: Path) -> Iterator[Path]:
    """A folder stands for its sources, which make one pack, and for each of its images."""
    if not path.is_dir():
        yield path
        return
    images = list(filter(_is_image, sorted(path.glob("[!.]*"))))
    if not (images or _sources(path)):
        raise Refusal(f"{iskra.visible(path)} holds no .bas source and no .dsk image.", BAD_INPUT)
    yield from [path] if _sources(path) else []
    yield from images


def _others(folder: Path) -> list[Path]:
    found = sorted(folder.glob("[!.]*"))
    return [each for each in found if not (_is_image(each) or _is_source(each))]


def _is_image(path: Path) -> bool:
    return path.suffix.lower() == ".dsk" and path.is_file()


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
