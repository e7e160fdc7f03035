"""Gloss files: the English of each string of a program, and of any of its remarks."""

from collections.abc import Callable
from functools import lru_cache

from diskpack.common.faults import closest
from diskpack.common.log import log
from diskpack.common.text import has_cyrillic, squeeze
from diskpack.common.yamltext import Value, read_yaml
from diskpack.packs.folder import Companion
from diskpack.packs.model import Listing
from diskpack.subtitles import Subtitles

# Looking for a near match is slow, and a file with many strays is simply the wrong one.
_MOST_HINTS = 10


def text_of_key(key: Value) -> str:
    """As the screen shows it, which has ¤ where a source has $."""
    return squeeze(key.text()).replace("$", "¤")


def translatable(listing: Listing) -> set[str]:
    return {squeeze(text) for _, text in (*listing.strings, *listing.remarks)}


def needing_english(listing: Listing) -> dict[str, int]:
    """Each Cyrillic string that can reach the screen, with its first line, in their order."""
    return _russian(listing.shown_strings)


def russian_remarks(listing: Listing) -> dict[str, int]:
    return _russian(listing.remarks)


def _russian(texts: list[tuple[int, str]]) -> dict[str, int]:
    first_lines: dict[str, int] = {}
    for line, text in texts:
        if has_cyrillic(text):
            first_lines.setdefault(squeeze(text), line)
    return first_lines


def read_gloss(file: Companion, listing: Listing, program_name: str) -> dict[str, str]:
    """The gloss by squeezed string. Whatever does not pair up with the program is a warning."""
    if file.data is None:
        log.warning(f"{file.name} does not exist yet: `diskpack gloss` makes it.{file.hint}")
        return {}
    known = translatable(listing)
    remarks = {squeeze(text) for _, text in listing.remarks}
    gloss: dict[str, str] = {}
    strays = 0
    for key, value in read_yaml(file.data, file.name).pairs():
        string, english = text_of_key(key), value.text()
        if not english:
            continue
        if string not in known:
            strays += 1
            match = strays <= _MOST_HINTS and closest(string, sorted(known), cutoff=0.8)
            hint = f' Did you mean "{match}"?' if match else ""
            log.warning(f'{key.place}: {program_name} has no string "{string}".{hint}')
        elif gloss.get(string, english) != english:
            log.warning(f'{key.place}: "{string}" already has a different English.')
        else:
            gloss[string] = english
            if "##" in string and "#" not in english and string not in remarks:
                log.warning(f"{value.place}: the English has no ## field. Is it in quotes?")
    for string, line in needing_english(listing).items():
        if string not in gloss:
            log.warning(f'{file.name}: no English for "{string}" ({program_name}, line {line}).')
    return gloss


def translator(gloss: dict[str, str]) -> Callable[[str], str | None]:
    """English for a row. It remembers, since a program's playthroughs print many rows alike."""
    return _translator(tuple(gloss.items()))


@lru_cache(maxsize=8)
def _translator(gloss: tuple[tuple[str, str], ...]) -> Callable[[str], str | None]:
    return lru_cache(maxsize=4096)(Subtitles(dict(gloss)).translate)
