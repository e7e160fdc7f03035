"""Sources and disk images, for the editor and for files that a reader opens."""

from __future__ import annotations

from collections.abc import Iterable

import iskra
from diskpack.bridge.drive import image_or_blank
from iskra import Disk, Fault, IskraError, Message, list_program, printable

NAME_LENGTH = 8
# Colouring is done at each key, and holds up every machine in the worker.
MOST_COLOURED_CHARACTERS = 50_000


def programs(image: bytes) -> list[str]:
    """The names that can be loaded from a disk."""
    files = Disk(bytes(image)).files
    return [file.name for file in files if file.type == "program" and not file.scratched]


def listing(image: bytes, name: str) -> str:
    """As the program lists in memory, whatever its form. Empty if the disk has no such file."""
    disk = Disk(bytes(image))
    try:
        file = disk.find(name)
    except IskraError:
        return ""
    return list_program(disk.read(file))


def compare(before: bytes, after: bytes) -> dict[str, object]:
    """The files that have `changed` or been `removed`, and if the later disk `supersedes`.

    It does if it still has every file, scratched or not, and every program is as it was.
    """
    old, new = _contents(before), _contents(after)
    changed = [name for name in {**old, **new} if old.get(name) != new.get(name)]
    supersedes = all(
        name in new and (kind == new[name][0] == "data" or new[name] == (kind, sectors))
        for name, (kind, sectors) in old.items()
    )
    removed = [name for name in old if name not in new]
    return {"changed": changed, "removed": removed, "supersedes": supersedes}


def _contents(image: bytes) -> dict[str, tuple[str, bytes]]:
    disk = Disk(image_or_blank(image))
    return {
        file.name: (file.type, b"".join(disk.sectors(file.first, file.last)))
        for file in sorted(disk.files, key=lambda file: not file.scratched)
    }


def places(faults: Iterable[Fault]) -> list[dict[str, object]]:
    return [{"row": f.line, "column": f.column, "text": Message.as_data(f.message)} for f in faults]


def _as_data(notices: Iterable[str]) -> list[object]:
    return [Message.as_data(each) for each in notices]


def open_file(file_name: str, data: bytes, encoding: str | None = None) -> dict[str, object]:
    """A reader's file as an `image` or a `source`, with the `program` to run, and `notices`.

    For a source that is not Unicode it gives only `readings`, to choose the `encoding` by.
    """
    data, (stem, _, suffix) = bytes(data), file_name.rpartition(".")
    if iskra.is_image(data) or suffix.lower() == "dsk":
        disk, notices = iskra.open_image(data)
        notices += iskra.fragment_notices(disk, disk.files)[:1]
        whole = (name for name in programs(bytes(disk)) if disk.find(name).form != "fragment")
        first = next(whole, None)
        return {"image": bytes(disk), "program": first, "notices": _as_data(notices)}
    if suffix.lower() not in ("bas", "txt"):
        raise IskraError(
            Message("it is not a disk image or a program file. Choose a .dsk or a .bas file.")
        )
    name = printable(stem)[:NAME_LENGTH].strip() or "PROGRAM"
    try:
        source = iskra.source_text(data, Message("the file"), encoding)
    except iskra.EncodingError as error:
        if encoding:
            raise
        return {"readings": error.readings}
    return {"source": source, "program": name, "notices": []}


def migrate(image: bytes, original: bytes | None, everything: bool) -> dict[str, object]:
    """A disk that release 0.1 stored, with true numbers wherever it differs from `original`."""
    published = None if original is None else Disk(bytes(original))
    disk, notices = iskra.migrate(Disk(bytes(image)), published, everything=everything)
    return {"image": bytes(disk), "notices": _as_data(notices)}


def examine(text: str) -> dict[str, object]:
    """The `colours` of each row of a source, as kinds and texts, and the source's `faults`."""
    try:
        faults = iskra.parse_source(text).missing_jumps
    except iskra.SourceError as error:
        faults = error.faults
    rows = f"{text}\n"[:MOST_COLOURED_CHARACTERS].split("\n")[:-1]
    colours = [[span[:2] for span in iskra.highlight(row)] for row in rows]
    return {"colours": colours, "faults": places(faults)}


def install(image: bytes | None, name: str, text: str) -> dict[str, object]:
    """Assemble `text` and save it as `name`, on a blank disk if there is nothing to join."""
    source = iskra.parse_source(text, name)
    notices = [*source.notices]
    disk = Disk.blank() if image is None else Disk(bytes(image))
    if not (disk.index_sectors or disk.files):
        disk = Disk.blank()
        notices.append(
            Message("The disk has no catalogue, so this program is on a disk of its own.")
        )
    disk.replace(name, source.program)
    return {
        "image": bytes(disk),
        "notices": _as_data(notices),
        "warnings": places(source.missing_jumps),
    }
