"""English for a row of the screen, from a program's gloss.

This module also runs in the reader's browser, so it keeps to the standard library.
"""

import re

_FIELD = r"[+-]?#+(?:[.,]#+)*(?:\^{4})?"
_NUMBER = r"\d+(?:\.\d+)?(?:E[+-]\d\d)?|\.\d+"
_FIELDS = re.compile(_FIELD)
_TOKENS = re.compile(rf"{_FIELD}|{_NUMBER}|[^\W\d_]+|\S")
_ANY_VALUE = "#"
_BEFORE_A_COLUMN_OF_TEXT = re.compile(r"(.*?)   (?=[^\W\d_]{2})")
_LETTER = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"[^\W\d_]{2}")
_SIGN = re.compile(r"[^\w\s]")
_FEWEST_SIGNS_OF_A_PICTURE = 6

_Phrase = tuple[str, ...]


class Subtitles:
    """Replaces each of the program's strings in a row, longest first, and keeps the rest.

    Strings match as whole words, whatever the spacing. A `###` field of a print image matches one
    number, word or string, which goes, translated, into the next field of the English. A picture
    at the left of the text, such as a row of a map, is left out.
    """

    def __init__(self, gloss: dict[str, str]) -> None:
        english = {_phrase(string): text.strip() for string, text in gloss.items()}
        # A field may be blank or hold several words: then the text between fields still matches.
        for string, text in gloss.items():
            pieces, english_pieces = _FIELDS.split(string), _FIELDS.split(text)
            if len(pieces) == len(english_pieces):
                for piece, english_piece in zip(pieces, english_pieces, strict=True):
                    if any(sign.isalpha() for sign in piece):
                        english.setdefault(_phrase(piece), english_piece.strip())
        self._needs_letters = all(_LETTER.search("".join(phrase)) for phrase in english)
        self._by_first_token: dict[str, list[tuple[_Phrase, str]]] = {}
        for phrase in sorted(filter(None, english), key=len, reverse=True):
            self._by_first_token.setdefault(phrase[0], []).append((phrase, english[phrase]))

    def translate(self, row: str) -> str | None:
        """The row in English, or None if the gloss changes nothing in it."""
        if self._needs_letters and not _LETTER.search(row):
            return None
        matches = list(_TOKENS.finditer(row))
        tokens = [match[0] for match in matches]
        translated = ""
        done = index = 0
        while index < len(tokens):
            end, english = self._longest_at(tokens, index)
            if end == index:
                end, english = index + 1, tokens[index]
            column = matches[index].start()
            # A wide gap marks a column of a table, and the English keeps to it where it can.
            gap = column - done if column - done < 2 else max(2, column - len(translated))
            translated += " " * gap + english
            done, index = matches[end - 1].end(), end
        if translated.split() == row.split():
            return None
        return translated.removeprefix(_picture_in(row)).strip()

    def _longest_at(self, tokens: list[str], start: int) -> tuple[int, str]:
        best = (start, "")
        for first in (tokens[start], _ANY_VALUE):
            for phrase, english in self._by_first_token.get(first, ()):
                end, values = self._match(phrase, tokens, start)
                if end > best[0]:
                    best = (end, _fill(english, values))
        return best

    def _match(self, phrase: _Phrase, tokens: list[str], start: int) -> tuple[int, list[str]]:
        """Where the phrase ends (`start` if it is not there), and what its fields hold."""
        index = start
        values = []
        for place, wanted in enumerate(phrase, 1):
            if index == len(tokens):
                return start, []
            found = tokens[index]
            if wanted != _ANY_VALUE:
                if wanted != found:
                    return start, []
            elif string := self._string_in_field(tokens, index, phrase[place:]):
                index += string[0] - 1
                values.append(string[1])
            else:
                if found in ("+", "-") and index + 1 < len(tokens):
                    index += 1
                    found += tokens[index]
                if not (found[-1].isalnum() or "#" in found):
                    return start, []
                values.append(found)
            index += 1
        return index, values

    def _string_in_field(
        self, tokens: list[str], start: int, rest: _Phrase
    ) -> tuple[int, str] | None:
        """The length and English of the longest string here that leaves room for the rest."""
        for phrase, english in self._by_first_token.get(tokens[start], ()):
            end = start + len(phrase)
            goes_on = not rest or (end < len(tokens) and rest[0] in (tokens[end], _ANY_VALUE))
            if goes_on and tuple(tokens[start:end]) == phrase:
                return len(phrase), english
        return None


def _picture_in(row: str) -> str:
    """The start of the row, if it has many signs and no word, and stands apart from the text."""
    before = _BEFORE_A_COLUMN_OF_TEXT.match(row)
    start = before[1].rstrip() if before else ""
    is_picture = len(_SIGN.findall(start)) >= _FEWEST_SIGNS_OF_A_PICTURE and not _WORD.search(start)
    return start if is_picture else ""


def _phrase(string: str) -> _Phrase:
    return tuple(_ANY_VALUE if "#" in token else token for token in _TOKENS.findall(string))


def _fill(english: str, values: list[str]) -> str:
    remaining = iter(values)
    filled = _FIELDS.sub(lambda field: next(remaining, field[0]), english)
    # English with too few fields must not lose a number.
    return " ".join([filled, *remaining])
