"""The files that hold disks: whole images, short ones, and lone programs."""

from dataclasses import dataclass
from pathlib import Path

from iskra.basic.source import parse_source
from iskra.cli.files import WrongCallError, naming, read_start, report
from iskra.disk.geometry import MOST_SECTORS, SECTOR_SIZE
from iskra.disk.image import Disk, File
from iskra.disk.opening import (
    TwoSidesError,
    convert_numbers,
    fragment_notices,
    is_image,
    is_lone_program,
    open_image,
)

_MOST_BYTES = MOST_SECTORS * SECTOR_SIZE


@dataclass(eq=False)
class Image:
    path: Path
    data: bytes  # as the file was read
    disk: Disk
    is_lone: bool = False
    is_short: bool = False
    is_converted: bool = False  # whether `disk` has had numbers of release 0.1 mended

    def find(self, name: str | None) -> File:
        """Names are nearly always in capitals, so one typed in lower case is tried that way too."""
        files = self.disk.files
        if name is None:
            if not self.is_lone and [file.form for file in files] != ["fragment"]:
                raise WrongCallError(f"{self.path}: give the NAME of one of its programs")
            file = files[0]
        else:
            file = self.disk.find(name if name in (each.name for each in files) else name.upper())
        self.report_fragments([file])
        return file

    def report_fragments(self, files: list[File]) -> None:
        report(f"{self.path}: {notice}" for notice in fragment_notices(self.disk, files))

    def renames(self, file: File) -> dict[str, str]:
        """The legal name of each variable, for a program that lists in the slot dialect."""
        return parse_source(self.disk.listing(file)).renames if file.form == "slot" else {}


def holds_image(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix == ".dsk":
        return True
    with naming(path):
        # A pipe can be read only once.
        data = read_start(path, _MOST_BYTES) if path.is_file() else b""
    return is_lone_program(data) if suffix == ".bas" else is_image(data)


def open_disk(path: Path, *, hard: bool = False, convert: bool = True) -> Image:
    """A `hard` disk may happen to have the size of two sides."""
    with naming(path):
        data = read_image(path)
        try:
            stored, notices = open_image(data, convert=False)
        except TwoSidesError as error:
            if not hard:
                raise
            stored, notices = Disk(data), [str(error)]
    disk, of_numbers = convert_numbers(stored) if convert else (stored, [])
    disk.changes = 0
    report(f"{path}: {notice}" for notice in notices + of_numbers)
    is_short = len(data) < disk.size * SECTOR_SIZE
    return Image(path, data, disk, is_lone_program(data), is_short, bytes(disk) != bytes(stored))


def read_image(path: Path) -> bytes:
    return read_start(path, _MOST_BYTES + SECTOR_SIZE)
