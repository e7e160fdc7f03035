"""Files as archivists have them: an image whole, cut short, larger, old, or a lone program."""

from collections.abc import Iterable

from iskra.disk.catalogue import read_extent
from iskra.disk.geometry import END_MARK, IMAGE_SIZE, SECTOR_SIZE, SECTORS_PER_TRACK, padded
from iskra.disk.image import Disk, File, wrong_size
from iskra.disk.programs import read_header
from iskra.disk.records import WHOLE
from iskra.errors import DiskError
from iskra.messages import Grouped, Message

_MOST_PROGRAM_BYTES = IMAGE_SIZE // 2  # twice the machine's memory


class TwoSidesError(DiskError):
    pass


def is_image(data: bytes) -> bool:
    """Whether this is an image or a lone program. Text has a run of zeros only at its end."""
    has_header = data[:1] <= b"\x01" and data[10:16] == bytes(6)  # a catalogue's or a program's
    has_gap = bytes(8) in data.rstrip(b"\0")
    return len(data) == IMAGE_SIZE or (len(data) >= SECTOR_SIZE and (has_header or has_gap))


def is_lone_program(data: bytes) -> bool:
    """Whether it is one program's sectors, and not the start of a side with no catalogue."""
    if not is_image(data) or len(data) > _MOST_PROGRAM_BYTES:
        return False
    first, *rest = _sectors(data)
    return bool(read_header(first)) and not any(read_header(s) or s[0] == WHOLE for s in rest)


def open_image(data: bytes, *, convert: bool = True) -> tuple[Disk, list[str]]:
    """The disk, and what its owner should know. A lone program gets a catalogued disk.

    With `convert`, the disk has been through `convert_numbers`.
    """
    disk, notices = _as_stored(data)
    disk, of_numbers = convert_numbers(disk) if convert else (disk, [])
    return disk, notices + of_numbers


def fragment_notices(disk: Disk, files: Iterable[File]) -> list[str]:
    """What each of these files is, if it is a fragment."""
    return [
        Message(
            "%(name)s is a fragment: lines %(first)s to %(last)s of a program, found with no "
            "header. Other lines may be lost, so it may not run",
            name=file.name,
            first=lines[0].number,
            last=lines[-1].number,
        )
        for file in files
        if file.form == "fragment" and (lines := disk.read(file).lines)
    ]


def convert_numbers(disk: Disk, whole: Disk | None = None) -> tuple[Disk, list[str]]:
    """A copy with the numbers that release 0.1 surely wrote mended, and notices of likely ones.

    If `disk` holds only some of `whole`, all of that is evidence, and the notices keep to `disk`.
    """
    from iskra.disk.migration import surely_mended  # late, since a first screen does not need it

    return surely_mended(disk, whole or disk)


def _as_stored(data: bytes) -> tuple[Disk, list[str]]:
    if not is_image(data):
        raise DiskError(
            Message(
                "%(cause)s; it is neither the start of one nor a program file",
                cause=wrong_size(len(data)),
            )
        )
    if is_lone_program(data):
        return _on_a_disk(_sectors(data))
    size = _whole_size(data)
    if len(data) == size:
        return Disk(data), []
    disk, whole_sectors = Disk(data.ljust(size, b"\0")), len(data) // SECTOR_SIZE
    notices: list[str] = [
        Message(
            "the image is cut short, at %(length)s bytes of %(size)s; the rest is read as zeros",
            length=Grouped(len(data)),
            size=Grouped(size),
        )
    ]
    for file in disk.files:
        # With no catalogue to give its length, a file that is cut just lacks its end sector.
        unended = not disk.index_sectors and disk.sector(file.last)[0] != END_MARK
        if file.last + unended >= whole_sectors:
            notices.append(
                Message(
                    "%(name)s runs past the end of the image, in sector %(sector)s",
                    name=file.name,
                    sector=whole_sectors,
                )
            )
    return disk, notices


def migrate(
    disk: Disk, original: Disk | None = None, *, everything: bool = False
) -> tuple[Disk, list[str]]:
    """A copy with release 0.1's numbers mended, and notices of what was and was not changed.

    What is as in `original`, the image that the disk started as, is left alone. With `everything`,
    each number that release 0.1 could have written is taken to be its work.
    """
    from iskra.disk.migration import mended  # late, since a first screen does not need it

    return mended(disk, original, everything)


def _sectors(data: bytes) -> list[bytes]:
    return [padded(data[start : start + SECTOR_SIZE]) for start in range(0, len(data), SECTOR_SIZE)]


def _on_a_disk(sectors: list[bytes]) -> tuple[Disk, list[str]]:
    disk, header = Disk.blank(), read_header(sectors[0])
    file = disk.create(header.name if header and header.name.strip() else "A", sectors, "program")
    ended = any(sector[0] == END_MARK for sector in sectors)
    return disk, [] if ended else [
        Message("%(name)s runs past the end of the file, which is cut short", name=file.name)
    ]


def _whole_size(data: bytes) -> int:
    """Only its catalogue tells how long a hard disk is."""
    if len(data) <= IMAGE_SIZE:
        return IMAGE_SIZE
    index_sectors, first_free, last = read_extent(data)
    catalogued = 1 <= index_sectors <= 255 and index_sectors <= first_free <= last
    claimed = (last + 1) * SECTOR_SIZE * catalogued
    if len(data) == 2 * IMAGE_SIZE and claimed <= IMAGE_SIZE:
        raise TwoSidesError(
            Message(
                "it is twice an image's %(image_size)s bytes, so it seems to hold two sides. "
                "If one follows the other, `split -b %(digits)s FILE side-` parts them; if "
                "their tracks alternate, each side is every other %(track)s bytes",
                image_size=Grouped(IMAGE_SIZE),
                digits=IMAGE_SIZE,
                track=Grouped(SECTORS_PER_TRACK * SECTOR_SIZE),
            )
        )
    return max(len(data), claimed)
