"""What diskpack adds to a search index, whose entries are plain dictionaries.

Material's index is *rich*: its titles and texts are HTML, it groups a page's entries, and it can
have fields that are searched but never shown. MkDocs' own has none of that.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from html import escape
from itertools import filterfalse
from typing import Any

from markupsafe import Markup

import iskra
from diskpack.common.text import AS_CYRILLIC, has_cyrillic, squeeze
from diskpack.packs.model import PackedProgram
from diskpack.site.pages.model import DiskPage

Entry = dict[str, Any]

_NAME_BOOST, _TIER_BOOST, _KEYWORD_BOOST = 1000, 10, 100_000
_WORD = re.compile(r"[^\W_]{2,}")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_ROW = re.compile(r"<(?:tr|p)>.*?</(?:tr|p)>", re.DOTALL)
_ANCHOR = re.compile(r'<code id="([^"]+)">([#$%A-Z]*)')


def amended(
    entries: list[Entry], pages: Mapping[str, DiskPage], listed: Collection[str], *, is_rich: bool
) -> tuple[list[Entry], dict[str, Entry]]:
    """The new entries, and the hidden fields that they use.

    `pages` has the pages that show a disk, by address. `listed` has those whose lines to index.
    """
    tiers = _tiers({name.lower() for page in pages.values() for name in _names(page)})
    unseen, result = dict(pages), []
    for entry in map(dict, entries):
        result.append(entry)
        # A page's first entry stands for the whole page.
        page = unseen.pop(url := entry["location"].partition("#")[0], None)
        if page:
            _name_page(entry, page, tiers, is_rich)
        if is_rich and (spellings := _other_spellings(f"{entry['title']} {entry['text']}")):
            entry["spellings"] = spellings
        if page and page.program and url in listed:
            result += _line_entries(url, page.pack.id, page.program, is_rich)
    names = {f"name{tier}": {"boost": _NAME_BOOST * _TIER_BOOST**tier} for tier in tiers.values()}
    fixed = {"spellings": {"boost": 1}, "keyword": {"boost": _KEYWORD_BOOST}}
    return result, fixed | dict(sorted(names.items()))


def _name_page(entry: Entry, page: DiskPage, tiers: Mapping[str, int], is_rich: bool) -> None:
    disk = page.pack.manifest.title
    # The catalogue is a block, and so is not indexed.
    files = [page.shown.file] if page.shown else page.pack.disk.files
    entry["text"] += "".join(f" {escape(file.name) if is_rich else file.name}" for file in files)
    if page.shown:
        entry["title"] += f" <small>· {escape(disk)}</small>" if is_rich else f" · {disk}"
    for place, name in enumerate(_names(page) if is_rich else ()):
        # A file's title is in the index already, so it comes again only to win a tie.
        if (tier := tiers[name.lower()]) or place or not page.shown:
            entry[f"name{tier}"] = f"{entry.get(f'name{tier}', '')} {escape(name)}".strip()


def _names(page: DiskPage) -> list[str]:
    """Its title, and then the files that it is the page for."""
    title = page.converted_title or page.title
    if page.shown:
        return [title, page.name]
    with_pages = {data.file for data in page.pack.data_files}
    files = (file for file in page.pack.disk.files if file not in with_pages)
    return [title, *(file.name for file in files if file.type != "program")]


def _tiers(names: Iterable[str]) -> dict[str, int]:
    """A query matches every word that it begins. So BAM goes above BAM0, and that above BAM00."""
    tiers = dict.fromkeys(sorted(names, key=len, reverse=True), 0)
    for name in tiers:
        for end, following in enumerate(name):
            if name[:end] in tiers and following not in " -":
                tiers[name[:end]] = max(tiers[name[:end]], tiers[name] + 1)
    return tiers


def _line_entries(url: str, disk: str, program: PackedProgram, is_rich: bool) -> Iterator[Entry]:
    """One for each line that has words: its strings and remarks, their English, and its notes."""
    listing, notes = program.listing, program.notes
    if not listing:
        return
    texts: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for line, text in (*listing.strings, *listing.remarks):
        if _LETTERS.search(text):
            texts[line] |= dict.fromkeys([squeeze(text), program.gloss.get(squeeze(text), "")])
    for line, text in (*notes.routines.items(), *((n.first, n.markdown) for n in notes.lines)):
        texts[line][squeeze(re.sub(r"[`\[]|\]\([^)]*\)", "", text))] = None
    for name, meaning in notes.variables.items():
        uses = listing.xref.variables[name]
        texts[(*uses.declared, *uses.set, *uses.read)[0]][f"{name}: {meaning}"] = None
    for line, parts in sorted(texts.items()):
        text = " · ".join(filter(None, parts))
        # A title of several words would make every line match its program's name.
        entry = {
            "location": f"{url}#L{line}",
            "title": f"{disk}/{program.name}:{line}",
            "text": text,
        }
        if is_rich:
            entry |= {"title": str(line), "text": escape(text, quote=False)}
            entry |= {"spellings": spellings} if (spellings := _other_spellings(text)) else {}
        yield entry


def _other_spellings(text: str) -> str:
    """Russian words as a reader may type them.

    Any ё may be written е, and the machine has no ё at all. Old programs also mix in Latin letters
    that look the same, and run words together with punctuation.
    """
    chunks = " ".join(filterfalse(str.isascii, text.upper().split()))
    words = filter(has_cyrillic, _WORD.findall(chunks))
    plain = {word.translate(AS_CYRILLIC).lower().replace("ё", "е") for word in words}
    dotted = {
        f"{word[:place]}ё{word[place + 1 :]}"
        for word in plain
        for place, letter in enumerate(word)
        if letter == "е"
    }
    return " ".join(sorted((plain | dotted).difference(text.lower().split())))


def keyword_entries(reference_html: str, url: str) -> Iterator[Entry]:
    """One for each statement and function in the reference, to rank above any mention of it."""
    statements = {form.anchor: form.keyword.rstrip("(") for form in iskra.FORMS}
    rows = _ROW.findall(reference_html)
    found = ((row, *each) for row in rows for each in _ANCHOR.findall(row))
    for number, (row, anchor, first_word) in enumerate(found):
        keyword = statements.get(anchor) or first_word or anchor
        words = keyword.split()
        # A query also matches what it begins, so DA must count for more than DATA does.
        weighted = [each for word in words for each in [word] * (3 if len(word) == 2 else 1)]
        yield {
            "location": f"{url}#{anchor}",
            "title": keyword,
            "text": escape(Markup(row).striptags()),
            # A rare word scores more. Each is made unique, so that no other page affects the order.
            "keyword": " ".join(f"{word}_{number}" for word in weighted),
            "boost": _boost(keyword, len(words)) * _NAME_BOOST / _KEYWORD_BOOST,
        }


def _boost(keyword: str, words: int) -> float:
    """PRINT must beat PRINTUSING and MAT PRINT, and ON must not beat ON ERROR."""
    return 10 * 0.69 ** (words - 1) * 0.998 ** len(keyword)
