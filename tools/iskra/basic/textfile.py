"""Works out how a source file's bytes spell its text."""

import codecs
import re
from collections import Counter

from iskra.basic.charset import composed
from iskra.errors import Fault, SourceError

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_EIGHT_BIT = ("KOI8-R", "CP1251", "CP866")
_BY_FREQUENCY = "ОЕАИНТСРВЛКМДПУЯЫЬГЗБЧЙХЖШЮЦЩЭФЪЁ"
_CAPITAL_BONUS = 0.08
# Letters in an order that Russian words all but never have.
_NOT_RUSSIAN = re.compile(
    "(?<![Б-ДЖЗК-НП-ТФ-Щ])[ЪЫЬ]|[Б-ДЖЗК-НП-ТФ-Щ]Й|[Б-ДЖЗК-НП-ТФ-Щ]{4}|[ЖЧШЩ][ЫЯЮ]|[А-Я]Э|Ъ(?![ЕЮЯ])"
)
_PUNCTUATION = "\u00a0¤“”„«»‘’–—"
# 85 is the machine's own line end, and it reaches text as U+0085.
_LINE_END = re.compile("\r+\n|\n\r(?!\n)|[\r\n\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\x0c]")


def decode_source(data: bytes, file: str, encoding: str | None) -> tuple[str, str | None]:
    """The file's text, and the encoding if it had to be detected and is not UTF-8."""
    chosen = encoding or detect_encoding(data)
    try:
        text = data.decode(chosen)
    except UnicodeDecodeError as error:
        before = _LINE_END.split(data[: error.start].decode(chosen, "replace"))
        message = f"byte {data[error.start]:02X} is not {chosen}; name the file's true encoding"
        raise SourceError([Fault(file, len(before), len(before[-1]) + 1, message)]) from None
    except (LookupError, ValueError):
        message = f"{chosen} is not a text encoding; try utf-8, koi8-r, cp1251 or cp866"
        raise SourceError([Fault(file, 1, 1, message)]) from None
    if chosen == "KOI8-R" and not encoding and "\n" not in text and "\r" not in text:
        text = text.replace(b"\x85".decode(chosen), "\n")
    return text, None if encoding or chosen == "UTF-8" else chosen


def tidy(text: str) -> str:
    """Drop what editors and old systems leave behind, and end each line with a line feed."""
    text = _INVISIBLE.sub("", text.rstrip("\x00\x1a\r\n").replace("\x1a", ""))
    return _LINE_END.sub("\n", composed(text)) + "\n"


def detect_encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # A source begins with a digit, a space or a line end, so half of its first UTF-16 unit is 0.
    if len(data) > 3 and len(data) % 2 == 0 and (data[0] == 0) != (data[1] == 0):
        return "UTF-16BE" if data[0] == 0 else "UTF-16LE"
    lenient = data.decode("utf-8", "replace")
    damaged = lenient.count("\ufffd")
    # Mostly valid UTF-8 is damaged UTF-8; reading it as 8-bit text would garble it in silence.
    if damaged * 4 <= sum(not character.isascii() for character in lenient):
        return "UTF-8"
    return max(_EIGHT_BIT, key=lambda encoding: _likeness(data.decode(encoding, "replace")))


def _likeness(text: str) -> float:
    """How much the text looks like Russian. KOI8-R and CP1251 swap case; capitals are likelier."""
    score = 0.0
    for character, count in Counter(text).items():
        if (rank := _BY_FREQUENCY.find(character.upper())) >= 0:
            score += count * (1 - rank / len(_BY_FREQUENCY) + _CAPITAL_BONUS * character.isupper())
        elif not character.isascii():
            score += count * (0.5 if character in _PUNCTUATION else -2)
    return score - len(re.findall("[а-я][А-Я]", text)) - len(_NOT_RUSSIAN.findall(text.upper()))
