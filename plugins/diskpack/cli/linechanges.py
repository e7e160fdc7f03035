"""The edits that keep links and notes on their lines when a program is renumbered."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from diskpack.cli.linelinks import Edit, LineLink, as_mkdocs_reads, edited
from diskpack.cli.site import Replacement
from diskpack.common.yamltext import Value
from diskpack.packs.notekeys import written_lines
from diskpack.packs.notesfile import Pairs

_NUMBER = re.compile("(?P<pad>0*)[0-9]+")


@dataclass(frozen=True)
class TextFile:
    path: Path
    """Its real path, since symbolic links can make several pages of one file."""
    shown: str
    text: str
    """With its byte order mark and its own line ends."""
    encoding: str = "utf-8"


class LineChanges:
    def __init__(self, moved: Mapping[int, int]) -> None:
        self.report: list[str] = []
        self.to_check: list[str] = []
        self.edits: dict[Path, list[Edit]] = defaultdict(list)
        self._moved = moved
        self._files: dict[Path, TextFile] = {}

    def follow_link(self, link: LineLink, file: TextFile) -> None:
        place, old = _place(link, file), _fragment(link.lines)
        lines = link.lines_after(self._moved)
        if lines is None:
            self.to_check.append(f"{place}: {old} led to no line, and is left as it is")
        elif lines == link.lines:
            return
        elif not link.fragment:
            self.to_check.append(
                f"{place}: in a file that it includes, change {old} to {_fragment(lines)}"
            )
        else:
            self._edit(file, [*link.edits(lines)], f"{place}: {old} becomes {_fragment(lines)}")
            gone = {str(was) for was, now in zip(link.lines, lines, strict=True) if was != now}
            self.to_check += [
                f"{place}: the link to {_fragment(lines)} still reads '{label}'"
                for label in link.labels
                if gone.intersection(re.findall("[0-9]+", label)) and not link.numeric_label
            ]

    def doubt_link(self, link: LineLink, file: TextFile) -> None:
        lines = link.lines_after(self._moved)
        if lines and lines != link.lines:
            self.to_check.append(
                f"{_place(link, file)}: if {link.path}{_fragment(link.lines)} means this program, "
                f"change it to {_fragment(lines)}"
            )

    def follow_keys(self, pairs: Pairs, file: TextFile) -> None:
        """`pairs` are the entries of a notes file that are keyed by lines."""
        rows = file.text.removeprefix("\ufeff").splitlines(keepends=True)
        starts = list(accumulate(map(len, rows), initial=int(file.text.startswith("\ufeff"))))
        new_numbers = set(self._moved.values())
        changes = []
        for key, note in pairs:
            lines = written_lines(key)
            if set(lines) <= self._moved.keys():
                if any(self._moved[line] != line for line in lines):
                    changes.append(self._key_edits(key, file.text, starts))
            elif not note.is_empty:
                misfit = f"the note on {key.text()} is on a missing line"
                if new_numbers.issuperset(lines):
                    raise key.place.error(
                        f"{misfit}, and the new numbers would give it a wrong one."
                    )
                self.to_check.append(f"{key.place}: {misfit}, and is left as it is")
        if changes:
            edits = [edit for each in changes for edit in each]
            self._edit(file, edits, f"{file.shown}: keys renumbered: {len(changes)}")

    def replacements(self) -> list[Replacement]:
        return [
            Replacement(
                path,
                file.shown,
                file.text.encode(file.encoding),
                edited(file.text, self.edits[path]).encode(file.encoding),
            )
            for path, file in self._files.items()
        ]

    def _edit(self, file: TextFile, edits: list[Edit], report: str) -> None:
        self._files.setdefault(file.path, file)
        self.edits[file.path] += edits
        self.report.append(report)

    def _key_edits(self, key: Value, text: str, starts: list[int]) -> list[Edit]:
        start, end = (
            starts[at.line] + at.column for at in (key.node.start_mark, key.node.end_mark)
        )
        lines = written_lines(key)
        numbers = list(_NUMBER.finditer(text, start, end))[-len(lines) :]  # after any YAML anchor
        # A number that is padded with zeros keeps its width.
        return [
            Edit(*old.span(), str(self._moved[line]).zfill(len(old[0]) if old["pad"] else 0))
            for old, line in zip(numbers, lines, strict=False)
        ]


def _place(link: LineLink, file: TextFile) -> str:
    if not link.fragment:
        return file.shown
    row = as_mkdocs_reads(file.text[: link.fragment.start()]).count("\n") + 1
    return f"{file.shown}:{row}"


def _fragment(lines: tuple[int, ...]) -> str:
    return "#" + "-".join(f"L{line}" for line in lines)
