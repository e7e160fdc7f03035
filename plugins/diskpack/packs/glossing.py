"""Brings a gloss file up to date with its programs, by adding and removing whole lines only."""

import codecs
import re
import sys
from collections.abc import Container, Mapping
from dataclasses import dataclass

import yaml

from diskpack.common.text import squeeze
from diskpack.common.yamltext import read_yaml

STALE = "# stale: the program no longer has the next string"
_ENCODINGS = {
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
    b"": "utf-8",
}
_AFTER_THE_ENTRIES = re.compile(r"(---|\.\.\.)?\s*\x1a?")


@dataclass(frozen=True)
class Update:
    data: bytes
    added: int
    stale: int
    untranslated: int


def update_gloss(
    data: bytes, file: str, strings: Container[str], needed: Mapping[str, str]
) -> Update:
    """`strings` are all that the programs have; `needed` says where each that needs English is."""
    document = read_yaml(data, file)
    pairs = document.pairs()
    english = {squeeze(key.text()) for key, value in pairs if value.text()}
    present = {squeeze(key.text()) for key, _ in pairs}
    missing = [string for string in needed if string not in present]
    stale = {key.place.line - 1 for key, _ in pairs if squeeze(key.text()) not in strings}

    mark = next(mark for mark in _ENCODINGS if data.startswith(mark))
    text = data.removeprefix(mark).decode(_ENCODINGS[mark])
    if text.strip() == "{}":
        text = ""
    elif (missing or stale) and document.is_flow and re.search(r"(?m)^[^#\n]*\{", text):
        raise document.place.error("write this as one 'string: English' a line, with no braces.")
    indent = " " * (document.place.column - 1) if pairs else ""
    line_end = found[0] if (found := re.search(r"\r\n?|\n", text)) else "\n"

    rows = []
    for number, row in enumerate(text.splitlines(keepends=True)):
        if number in stale:
            rows.append(f"{indent}{STALE}{line_end}")
        if row.strip() != STALE:
            rows.append(row)
    if missing:
        end = len(rows)
        while end and _AFTER_THE_ENTRIES.fullmatch(rows[end - 1]):
            end -= 1
        if end and not rows[end - 1].endswith(("\n", "\r")):
            rows[end - 1] += line_end
        rows[end:end] = [
            f'{indent}{_quoted(string)}: ""  # {needed[string]}{line_end}' for string in missing
        ]
    updated = mark + "".join(rows).encode(_ENCODINGS[mark])

    kept = [(key.text(), value.text()) for key, value in read_yaml(updated, file).pairs()]
    if kept[: len(pairs)] != [(key.text(), value.text()) for key, value in pairs]:
        raise document.place.error("write this as one 'string: English' a line.")
    return Update(updated, len(missing), len(stale), len(needed.keys() - english))


def _quoted(string: str) -> str:
    return yaml.safe_dump(string, default_style='"', allow_unicode=True, width=sys.maxsize).strip()
