"""Sources and disk images, for the editor and for files that a reader opens."""

from __future__ import annotations

import iskra
from iskra import Disk, IskraError, list_program, parse_source, printable, source_text

NAME_LENGTH = 8


def decode(data: bytes) -> str:
    """The text of a source file, in whatever encoding it was saved."""
    return source_text(bytes(data), "the file")


def programs(image: bytes) -> list[str]:
    """The names that can be loaded from a disk."""
    files = Disk(bytes(image)).files
    return [file.name for file in files if file.type == "program" and not file.scratched]


def listing(image: bytes, name: str) -> str:
    return list_program(Disk(bytes(image)).load(name))


def open_file(file_name: str, data: bytes) -> dict[str, object]:
    """A reader's file as an `image` or as `sources`, with the `program` to run, and `notices`."""
    data, (stem, _, suffix) = bytes(data), file_name.rpartition(".")
    if iskra.is_image(data) or suffix.lower() == "dsk":
        disk, notices = iskra.open_image(data)
        first = next(iter(programs(bytes(disk))), None)
        return {"image": bytes(disk), "program": first, "notices": list(notices)}
    if suffix.lower() not in ("bas", "txt"):
        raise IskraError("it is no disk and no program file. Choose a .dsk or a .bas file.")
    name = printable(stem)[:NAME_LENGTH].strip() or "PROGRAM"
    return {"sources": {name: decode(data)}, "program": name, "notices": []}


def migrate(image: bytes, original: bytes | None, everything: bool) -> dict[str, object]:
    """A disk that release 0.1 stored, with true numbers wherever it differs from `original`."""
    published = None if original is None else Disk(bytes(original))
    disk, notices = iskra.migrate(Disk(bytes(image)), published, everything=everything)
    return {"image": bytes(disk), "notices": list(notices)}


def install(image: bytes | None, name: str, text: str) -> dict[str, object]:
    """Assemble `text` and save it as `name`, on a blank disk if there is no catalogue to join."""
    source = parse_source(text, name)
    notices = [*source.notices]
    notices += [f"Row {jump.line}: {jump.message}" for jump in source.missing_jumps]
    disk = Disk.blank() if image is None else Disk(bytes(image))
    if disk.kind != "catalogued":
        disk = Disk.blank()
        notices.append("The disk has no catalogue, so this program is on a disk of its own.")
    disk.replace(name, source.program)
    return {"image": bytes(disk), "notices": notices}
