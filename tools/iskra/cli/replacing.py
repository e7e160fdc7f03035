"""Which images `-o` may replace without `--force`: only those that hold nothing to lose."""

from collections.abc import Iterable
from pathlib import Path

from iskra.cli.files import WrongCallError, naming
from iskra.cli.images import read_image
from iskra.disk.excerpts import Excerpts
from iskra.disk.image import Disk
from iskra.disk.opening import open_image
from iskra.errors import DiskError


def check_holds_only(path: Path, programs: set[str]) -> None:
    if (disk := _disk_at(path)) and (lost := _beside(disk, programs)):
        raise _refusal(path, lost)


def check_is_one_of(path: Path, disks: Iterable[Disk]) -> None:
    if (disk := _disk_at(path)) and bytes(disk) not in map(bytes, disks):
        check_holds_only(path, set())


def _disk_at(path: Path) -> Disk | None:
    with naming(path):
        data = read_image(path) if path.is_file() else b""
    try:
        return open_image(data, convert=False)[0] if data else None
    except DiskError:
        raise _refusal(path, "an image that cannot be read") from None


def _beside(disk: Disk, programs: set[str]) -> str:
    """What else the disk holds, in words."""
    others = [
        file.name + " (scratched)" * file.scratched
        for file in disk.files
        if file.scratched or file.type == "data" or file.name not in programs
    ]
    if others or disk.kind == "boot":
        return ", ".join(others) or "a boot side"
    excerpts = Excerpts(disk)
    in_use = excerpts.index()
    for file in disk.files:
        in_use |= excerpts.contents(file)
    for number, sector in enumerate(disk.sectors(0)):
        if sector.strip(sector[:1]) and sector != in_use.get(number):
            return f"data outside its programs, from sector {number}"
    return ""


def _refusal(path: Path, lost: str) -> WrongCallError:
    return WrongCallError(
        f"{path}: replacing this image would lose {lost}; give another name, or --force"
    )
