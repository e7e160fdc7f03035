"""Sources and disk images, for the editor and for files that a reader opens."""

from __future__ import annotations

from iskra import Disk, list_program, parse_source, printable, source_text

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


def program_name(file_name: str) -> str:
    """What to call the program in an opened source file."""
    stem = file_name.rpartition(".")[0] or file_name
    return printable(stem)[:NAME_LENGTH].strip() or "PROGRAM"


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
