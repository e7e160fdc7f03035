"""The files that hold disks: whole images, short ones, and lone programs."""

import os
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from iskra.cli.files import WrongCallError, naming, read_start, report
from iskra.disk.geometry import MOST_SECTORS, SECTOR_SIZE
from iskra.disk.image import Disk, File
from iskra.disk.opening import TwoSidesError, is_image, is_lone_program, open_image
from iskra.writing import write_whole

_MOST_BYTES = MOST_SECTORS * SECTOR_SIZE


@dataclass(eq=False)
class Image:
    path: Path
    disk: Disk
    is_lone: bool = False
    is_short: bool = False

    def find(self, name: str | None) -> File:
        """Names are nearly always in capitals, so one typed in lower case is tried that way too."""
        files = self.disk.files
        if name is None:
            if not self.is_lone:
                raise WrongCallError(f"{self.path}: give the NAME of one of its programs")
            return files[0]
        return self.disk.find(name if any(file.name == name for file in files) else name.upper())

    def keep_changes(self, write: bool) -> None:
        if not self.disk.changes:
            return
        if not write:
            report([f"{self.path}: the changes to this disk were not kept; --write keeps them"])
        elif self.is_lone:
            names = (Path(f"{self.path}{f'.{n}' * (n > 1)}.dsk") for n in count(1))
            beside = next(name for name in names if not os.path.lexists(name))
            save_disk(beside, self.disk)
            report([f"{self.path}: a lone program stays as it is; the changed disk is in {beside}"])
        else:
            save_disk(self.path, self.disk)
            if self.is_short:
                report([f"{self.path}: it was cut short, and is now written at its whole size"])


def holds_image(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix == ".dsk":
        return True
    with naming(path):
        # A pipe can be read only once.
        data = read_start(path, _MOST_BYTES) if path.is_file() else b""
    return is_lone_program(data) if suffix == ".bas" else is_image(data)


def open_disk(path: Path, *, hard: bool = False) -> Image:
    """A `hard` disk may happen to have the size of two sides."""
    with naming(path):
        data = read_start(path, _MOST_BYTES + SECTOR_SIZE)
        try:
            disk, notices = open_image(data)
        except TwoSidesError as error:
            if not hard:
                raise
            disk, notices = Disk(data), [str(error)]
    disk.changes = 0
    report(f"{path}: {notice}" for notice in notices)
    return Image(path, disk, is_lone_program(data), len(data) < disk.size * SECTOR_SIZE)


def save_disk(path: Path, disk: Disk) -> None:
    with naming(path):
        write_whole(path, bytes(disk))
