"""What a command may write over: only an earlier output of the same kind."""

import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from iskra.basic.charset import glyphs
from iskra.basic.parser import parse_source_line
from iskra.basic.source import MAX_SOURCE_BYTES, source_text
from iskra.cli.files import WrongCallError, naming, read_start, same_file
from iskra.disk.geometry import IMAGE_SIZE
from iskra.disk.image import Disk
from iskra.disk.opening import is_image, is_lone_program
from iskra.errors import SourceError


class Kind(Enum):
    IMAGE = "a disk image"
    PNG = "a PNG picture"
    PAPER = "plain text"
    BLOCK = "a playthrough block"
    SOURCE = "a source"
    PROGRAM = "a lone program"
    OTHER = "another kind of file"


class Output(NamedTuple):
    option: str
    path: Path
    kind: Kind


_BY_SUFFIX = {
    ".bas": Kind.SOURCE,
    ".dsk": Kind.IMAGE,
    ".png": Kind.PNG,
    ".md": Kind.BLOCK,
    **dict.fromkeys((".yml", ".yaml", ".toml", ".json", ".html", ".css", ".js", ".py"), Kind.OTHER),
}
_ONE_BLOCK = re.compile(r"\s*```playthrough\b[^`]*```\s*")
_ON_PAPER = frozenset(glyphs(bytes(range(256))) + "\r\n\f")
_ROWS_TO_JUDGE = 50


def check_outputs(outputs: Iterable[Output], inputs: Iterable[Path]) -> None:
    """Before any work, so that nobody plays for an hour and then finds that nothing is kept."""
    taken = [(path, "which the command reads") for path in inputs]
    for output in outputs:
        option, path, _ = output
        with naming(path):
            if path.is_dir():
                raise WrongCallError(f"{path}: Is a directory")
            if path.exists() and not path.is_file():
                continue  # a device or a pipe holds nothing to lose
            uses = [use for other, use in taken if same_file(path, other)] + _stream_uses(path)
            if uses:
                raise WrongCallError(f"{path}: {option} would overwrite this file, {uses[0]}")
            if path.exists():
                _check_kind(output)
            # The printer writes in place; the others put a new file in the folder.
            check_writable(path, in_place=output.kind is Kind.PAPER)
        taken.append((path, f"which {option} writes"))


def check_writable(path: Path, *, in_place: bool = False) -> None:
    if is_protected(path):
        raise WrongCallError(f"{path}: this file is write-protected")
    folder = Path(os.path.realpath(path)).parent
    with naming(path):
        folder.stat()
    if not (in_place and path.exists()) and not os.access(folder, os.W_OK):
        raise WrongCallError(f"{path}: its folder is write-protected")


def is_protected(path: Path) -> bool:
    """The mode counts by itself, since root has access to everything."""
    return path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def _stream_uses(path: Path) -> list[str]:
    uses = []
    # Whoever names /dev/stdout means it.
    for descriptor, name in enumerate(["input"] + ["output"] * (path.parent != Path("/dev"))):
        with suppress(OSError):
            stream = os.fstat(descriptor)
            if stat.S_ISREG(stream.st_mode) and os.path.samestat(stream, path.stat()):
                uses.append(f"which is standard {name}")
    return uses


def _check_kind(output: Output) -> None:
    option, path, kind = output
    by_name = [_BY_SUFFIX.get(each.suffix.lower()) for each in (path, path.resolve())]
    for found in (_kind_of(path, is_named_image=Kind.IMAGE in by_name), *by_name):
        if found not in (None, kind):
            what = Kind.OTHER if found is Kind.BLOCK and found in by_name else found
            raise WrongCallError(
                f"{path}: {option} writes {kind.value}, and would overwrite {what.value}; "
                "give another name, or delete this file first"
            )


def _kind_of(path: Path, *, is_named_image: bool) -> Kind | None:
    """An empty file is of no kind."""
    data, size = read_start(path, MAX_SOURCE_BYTES - 1), path.stat().st_size
    if not data:
        return None
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return Kind.PNG
    if is_lone_program(data):
        return Kind.PROGRAM
    if _is_source(data):
        return Kind.SOURCE
    if b"\0" in data and is_image(data):
        # Many a binary file could be a side with no catalogue, cut short.
        start = Disk(data[:IMAGE_SIZE].ljust(IMAGE_SIZE, b"\0"))
        is_sure = is_named_image or size == IMAGE_SIZE or start.kind == "catalogued"
        return Kind.IMAGE if is_sure else Kind.OTHER
    text = data.decode("utf-8", "replace")
    if _ONE_BLOCK.fullmatch(text):
        return Kind.BLOCK
    whole_characters = text if size == len(data) else text[:-1]
    return Kind.PAPER if _ON_PAPER.issuperset(whole_characters) else Kind.OTHER


def _is_source(data: bytes) -> bool:
    """A source may have faults, and a printed table may begin each row with a number."""
    try:
        rows = [row for row in source_text(data).split("\n") if row.strip()][:_ROWS_TO_JUDGE]
    except SourceError:
        return False
    lines = map(parse_source_line, rows)
    sound = sum(line.number is not None and bool(line.statements) for line in lines)
    return 2 * sound >= len(rows) > 0
