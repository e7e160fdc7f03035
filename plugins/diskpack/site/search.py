"""What diskpack adds to a search index, whose entries are plain dictionaries."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from typing import Any

from markupsafe import Markup

import iskra
from diskpack.site.pages.model import DiskPage

Entry = dict[str, Any]

FIELDS = {"spellings": {"boost": 1}, "program": {"boost": 1000}}
"""They are searched and never shown. Only Material's index can have them."""

_WORD = re.compile(r"[а-яё]*[её][а-яё]*")
_ROW = re.compile(r"<(?:tr|p)>.*?</(?:tr|p)>", re.DOTALL)
_ANCHOR = re.compile(r'<code id="([^"]+)">([#$%A-Z]*)')


def amended(
    entries: list[Entry], pages: Mapping[str, DiskPage], *, with_fields: bool
) -> Iterator[Entry]:
    """`pages` has the pages that show a disk, by address."""
    unseen = dict(pages)
    for entry in entries:
        # A page's first entry stands for the whole page.
        page = unseen.pop(entry["location"].partition("#")[0], None)
        # The catalogue is a block, and so is not indexed.
        files = ([page.program.file] if page.program else page.pack.disk.files) if page else []
        names = "".join(f" {escape(file.name)}" for file in files)
        named = entry | {"text": entry["text"] + names}
        if with_fields:
            named["spellings"] = _other_spellings(named)
            named["program"] = page.program.name if page and page.program else ""
        yield named


def _other_spellings(entry: Entry) -> str:
    """Russian may write any ё as е, and the machine has no ё at all."""
    words = set(_WORD.findall(f"{entry['title']} {entry['text']}".lower()))
    plain = {word.replace("ё", "е") for word in words}
    dotted = {
        f"{word[:place]}ё{word[place + 1 :]}"
        for word in plain
        for place, letter in enumerate(word)
        if letter == "е"
    }
    return " ".join(sorted((plain | dotted) - words))


def keyword_entries(reference_html: str, url: str) -> Iterator[Entry]:
    """One for each statement and function in the reference, to rank above any mention of it."""
    statements = {form.anchor: form.keyword.rstrip("(") for form in iskra.FORMS}
    for row in _ROW.findall(reference_html):
        for anchor, first_word in _ANCHOR.findall(row):
            keyword = statements.get(anchor) or first_word or anchor
            yield {
                "location": f"{url}#{anchor}",
                "title": keyword,
                "text": escape(Markup(row).striptags()),
                "boost": _boost(keyword),
            }


def _boost(keyword: str) -> float:
    """A query also matches what it begins, yet PRINT must beat PRINTUSING and MAT PRINT."""
    words = keyword.replace("'", " '").split()
    return 60 / max(map(len, words)) * 0.74 ** (len(words) - 1)
