"""Small facts about text that packs, pages and playthroughs must agree on."""

import re
import unicodedata

import iskra

_CYRILLIC = re.compile("[\u0400-\u04ff]")
AS_LATIN = str.maketrans(iskra.LOOK_ALIKES)
AS_CYRILLIC = str.maketrans({latin: cyrillic for cyrillic, latin in iskra.LOOK_ALIKES.items()})


def squeeze(text: str) -> str:
    """The text with each run of spaces as one, and none at the ends."""
    return " ".join(text.split())


def composed(text: str) -> str:
    """macOS often stores Й as a letter and an accent; this makes it one character."""
    return unicodedata.normalize("NFC", text)


def visible_rows(text: str) -> str:
    """A message of several rows, with nothing else in it that a terminal would obey."""
    return "\n".join(map(iskra.visible, text.split("\n")))


def natural_order(name: str) -> list[str | int]:
    """A key for sorting, by which BAM2 comes before BAM10."""
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())]


def has_cyrillic(text: str) -> bool:
    return bool(_CYRILLIC.search(text))
