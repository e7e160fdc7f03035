"""`iskra search`: the lines of sources and disks that contain some text."""

import re
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from iskra.basic import charset
from iskra.basic.highlight import highlight
from iskra.basic.source import MAX_SOURCE_BYTES, source_text
from iskra.cli.files import WrongCallError, naming, read_start, report
from iskra.cli.images import holds_image, open_disk
from iskra.errors import DiskError, IskraError, visible

_ALIKE = str.maketrans({**charset.LOOK_ALIKES, "Ё": charset.LOOK_ALIKES["Е"]})
_GAP = "\n"  # stands where a space would make no difference to the machine


def search(options: Namespace) -> int:
    query = _Query(options.text)
    errors: list[IskraError] = []
    found = False
    for path in options.files:
        for place, line in _lines(path, options.encoding, errors):
            if query.matches(line):
                print(visible(f"{path}:{place}: {line}"))
                found = True
    report(errors)
    if any(isinstance(error, WrongCallError) for error in errors):
        return 2
    return 0 if found and not errors else 1


def _lines(path: Path, encoding: str | None, errors: list[IskraError]) -> Iterator[tuple[str, str]]:
    """Each line with its place: a disk's program, or a source's row, even in a faulty source."""
    try:
        if holds_image(path):
            yield from _disk_lines(path, errors)
            return
        with naming(path):
            text = source_text(read_start(path, MAX_SOURCE_BYTES), str(path), encoding)
        for row, line in enumerate(text.expandtabs(1).split("\n"), 1):
            yield str(row), line.strip()
    except IskraError as error:
        errors.append(error)


def _disk_lines(path: Path, errors: list[IskraError]) -> Iterator[tuple[str, str]]:
    disk = open_disk(path).disk
    programs = [file for file in disk.files if file.type == "program" and not file.scratched]
    if not programs:
        report([f"{path}: found no program to search"])
    for file in programs:
        try:
            lines = disk.listing(file).splitlines()
        except DiskError as error:
            errors.append(DiskError(f"{path}: {error}"))
        else:
            yield from ((file.name, line) for line in lines)


class _Query:
    """Spaces count only inside strings and remarks, where any run of them is as good as one."""

    def __init__(self, text: str) -> None:
        words = _folded(text).split()
        if not words:
            raise WrongCallError("give some TEXT to search for")
        self._letters = "".join(words)
        self._pattern = re.compile(
            f"[ {_GAP}]+".join(f"{_GAP}*".join(map(re.escape, word)) for word in words)
        )

    def matches(self, line: str) -> bool:
        if self._letters not in _folded(line).replace(" ", ""):  # parsing is much slower
            return False
        pieces = (
            _folded(span.text)
            if span.kind == "string" or span.role == "remark"
            else _GAP.join(_folded(span.text).replace(" ", ""))
            for span in highlight(line)
        )
        return bool(self._pattern.search(_GAP.join(pieces)))


def _folded(text: str) -> str:
    """The same for all texts that a reader would take for the same."""
    plain = charset.ESCAPE.sub(_unescaped, charset.composed(text.upper())).upper()
    return plain.translate(charset.TYPOGRAPHY).translate(_ALIKE)


def _unescaped(escape: re.Match[str]) -> str:
    """A listing escapes some ordinary characters, such as a colon in a remark."""
    code = charset.to_bytes(escape[0])
    glyph = charset.glyphs(code)
    return glyph if glyph != " " or code == b" " else escape[0]
