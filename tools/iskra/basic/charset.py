"""The machine's KOI-8 characters, and how sources, listings and the screen spell them."""

import re
from codecs import charmap_decode

_CYRILLIC = "ЮАБЦДЕФГХИЙКЛМНОПЯРСТУЖВЬЫЗШЭЩЧ"

CODES: dict[str, int] = {
    **{chr(code): code for code in (*range(0x20, 0x5F), *range(0x61, 0x7B))},
    "Ъ": 0x5F,
    **{letter: 0xE0 + place for place, letter in enumerate(_CYRILLIC)},
    **{letter: 0xC0 + place for place, letter in enumerate(_CYRILLIC.lower())},
}
_CHARACTERS = {code: character for character, code in CODES.items()}
_SECOND_CODES = {0x24: "¤", 0x60: "@", 0x7B: "[", 0x7C: "\\", 0x7D: "]", 0x7E: "^", 0x7F: "Ъ"}
_GLYPHS = "".join(_SECOND_CODES.get(code) or _CHARACTERS.get(code, " ") for code in range(256))

# The machine has no braces, so {85} can stand for byte 85 without any doubt.
ESCAPE = re.compile(r"\{[0-9A-Fa-f]{2}\}")
_SPELLINGS = [_CHARACTERS.get(code) or f"{{{code:02X}}}" for code in range(256)]

SPACES = " \t\u00a0\u2002\u2003\u2007\u2009\u202f\u3000"
DOUBLE_QUOTES = '"“”„«»'
SINGLE_QUOTES = "'‘’"
# What editors put in place of a character that the machine has.
TYPOGRAPHY = str.maketrans(
    {
        **dict.fromkeys(SPACES, " "),
        **dict.fromkeys(DOUBLE_QUOTES, '"'),
        **dict.fromkeys(SINGLE_QUOTES, "'"),
        **dict.fromkeys("‐‑–—−", "-"),
        "¤": "$",
    }
)
_NEAREST = str.maketrans({"Ё": "Е", "…": "...", "№": "N"})
# Cyrillic capitals, and the Latin ones that look the same.
LOOK_ALIKES = dict(zip("АВЕКМНОРСТУХ", "ABEKMHOPCTYX", strict=True))

LOWER_CASE = bytes.maketrans(
    bytes([*range(0x41, 0x5B), *range(0xE0, 0xFF)]), bytes([*range(0x61, 0x7B), *range(0xC0, 0xDF)])
)


class MissingCharacterError(ValueError):
    """The machine has no code for the character at `offset`."""

    def __init__(self, offset: int) -> None:
        super().__init__(offset)
        self.offset = offset


def composed(text: str) -> str:
    """Some systems store Й and Ё as a letter and an accent."""
    if not text.isascii():
        for apart, together in (("И\u0306", "Й"), ("и\u0306", "й"), ("Е\u0308", "Ё")):
            text = text.replace(apart, together)
    return text


def to_bytes(text: str) -> bytes:
    """The bytes that source text stands for, escapes included."""
    text = text.translate(TYPOGRAPHY)
    data = bytearray()
    offset = 0
    while offset < len(text):
        if text[offset] in CODES:
            data.append(CODES[text[offset]])
            offset += 1
        elif ESCAPE.match(text, offset):
            data.append(int(text[offset + 1 : offset + 3], 16))
            offset += 4
        else:
            raise MissingCharacterError(offset)
    return bytes(data)


def spell(data: bytes, escaping: bytes = b"") -> str:
    """Source text that gives `data` back. Bytes with no glyph, and `escaping`, become escapes."""
    return "".join([f"{{{code:02X}}}" if code in escaping else _SPELLINGS[code] for code in data])


def glyphs(data: bytes | bytearray) -> str:
    """What the screen shows for these bytes."""
    return charmap_decode(data, "strict", _GLYPHS)[0]


def keystrokes(text: str) -> bytes:
    """The codes of the keys that type `text`. The keyboard has capitals only."""
    capitals = composed(text.upper()).translate(TYPOGRAPHY).translate(_NEAREST)
    return bytes(CODES[character] for character in capitals if character in CODES)


def printable(text: str) -> str:
    """Any text in capitals that the machine has, safe between double quotes."""
    import unicodedata  # only the build needs it, and every import slows the browser's start

    def nearest(character: str) -> str:
        plain = keystrokes(character) or keystrokes(unicodedata.normalize("NFKD", character))
        return spell(plain) or (" " if character.isspace() else "?")

    return "".join(map(nearest, unicodedata.normalize("NFC", text))).replace('"', "'")
