"""Turns a source file's bytes into its text."""

import codecs
import json
import re

from iskra.basic.charset import composed
from iskra.errors import EncodingError, Fault, SourceError
from iskra.messages import Message, joined

_CODE_PAGES = ("koi8-r", "cp1251", "cp866")
# 85 is the machine's own line end. It reaches Unicode text as U+0085, and KOI8-R has it as ┘.
_LINE_END = re.compile("\r+\n|\n\r(?!\n)|[\r\n\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\u00ad\x0c]")
_SHOWN_BEFORE, _SHOWN_IN_ALL = 20, 60  # characters of a line, about its first Russian letter


def encoding_of(data: bytes, encoding: str | None) -> str:
    """The one that is named, or else the form of Unicode. A code page is never guessed."""
    return encoding or json.detect_encoding(data)


def decode_source(data: bytes, file: str, encoding: str | None) -> str:
    chosen = encoding_of(data, encoding)
    try:
        return _decoded(data, chosen)
    except UnicodeDecodeError as error:
        before = _LINE_END.split(_decoded(error.object[: error.start], chosen, "replace"))
        byte, name = error.object[error.start], encoding or error.encoding.upper()
        cause = Message("byte %(byte)s is not %(name)s", byte=format(byte, "02X"), name=name)
        fault = Fault(file, len(before), len(before[-1]) + 1, cause)
        if chosen == "utf-8":
            raise EncodingError(fault, _readings(data, error.start)) from None
        advice = (
            Message("name the file's true encoding") if encoding else Message("the file is damaged")
        )
        raise SourceError([fault._replace(message=joined("; ", [cause, advice]))]) from None
    except (LookupError, ValueError):
        message = Message(
            "%(chosen)s is not a text encoding; try utf-8, koi8-r, cp1251 or cp866", chosen=chosen
        )
        raise SourceError([Fault(file, 1, 1, message)]) from None


def tidy(text: str) -> str:
    """Drop what editors and old systems leave behind, and end each line with a line feed."""
    text = _INVISIBLE.sub("", text.rstrip("\x00\x1a\r\n").replace("\x1a", ""))
    return _LINE_END.sub("\n", composed(text)) + "\n"


def _decoded(data: bytes, encoding: str, errors: str = "strict") -> str:
    text = data.decode(encoding, errors)
    return text.replace("┘", "\n") if codecs.lookup(encoding).name == "koi8-r" else text


def _readings(data: bytes, bad: int) -> dict[str, str]:
    """The first line with a Russian letter, as each code page has it."""
    letter = re.compile(rb"[\x80-\x84\x86-\xff]").search(data, bad)  # 85 may only end a line
    place = letter.start() if letter else bad
    readings = {}
    for name in _CODE_PAGES:
        before, after = (_decoded(part, name, "replace") for part in (data[:place], data[place:]))
        start, rest = _LINE_END.split(before)[-1][-_SHOWN_BEFORE:], _LINE_END.split(after)[0]
        readings[name] = (start + rest)[:_SHOWN_IN_ALL]
    return readings
