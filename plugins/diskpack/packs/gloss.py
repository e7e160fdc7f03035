"""Gloss files: the English of each string of a program."""

from collections.abc import Callable
from functools import lru_cache

from diskpack.common.faults import closest
from diskpack.common.log import log
from diskpack.common.text import has_cyrillic, squeeze
from diskpack.common.yamltext import read_yaml
from diskpack.packs.folder import Companion
from diskpack.packs.model import Listing
from diskpack.subtitles import Subtitles

# Looking for a near match is slow, and a file with many strays is simply the wrong one.
_MOST_HINTS = 10


def strings_in(listing: Listing) -> set[str]:
    return {squeeze(string) for _, string in listing.strings}


def needing_english(listing: Listing) -> dict[str, int]:
    """Each Cyrillic string that can reach the screen, with its first line, in their order."""
    first_lines: dict[str, int] = {}
    for line, string in listing.shown_strings:
        if has_cyrillic(string):
            first_lines.setdefault(squeeze(string), line)
    return first_lines


def read_gloss(file: Companion, listing: Listing, program_name: str) -> dict[str, str]:
    """The gloss by squeezed string. Whatever does not pair up with the program is a warning."""
    if file.data is None:
        log.warning(f"{file.name} does not exist yet: `diskpack gloss` makes it.{file.hint}")
        return {}
    strings = strings_in(listing)
    gloss: dict[str, str] = {}
    strays = 0
    for key, value in read_yaml(file.data, file.name).pairs():
        string, english = squeeze(key.text()), value.text()
        if string not in strings:
            strays += 1
            match = strays <= _MOST_HINTS and closest(string, sorted(strings), cutoff=0.8)
            hint = f' Did you mean "{match}"?' if match else ""
            log.warning(f'{key.place}: {program_name} has no string "{string}".{hint}')
        elif english and gloss.get(string, english) != english:
            log.warning(f'{key.place}: "{string}" already has a different English.')
        elif english:
            gloss[string] = english
            if "##" in string and "#" not in english:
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
