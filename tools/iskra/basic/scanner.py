"""The leaves of the grammar, read from one line of source text."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from iskra.basic import charset, terms
from iskra.basic.grammar import THEN
from iskra.basic.reader import Reader
from iskra.basic.tree import (
    Declaration,
    LineNumber,
    Mark,
    Number,
    Setting,
    SettingStyle,
    Text,
    TextStyle,
    Variable,
    WholeArray,
)
from iskra.messages import Message

if TYPE_CHECKING:
    from iskra.basic.tree import Node

MAX_LINE_NUMBER = 9999
MAX_DIGITS = 13
MAX_STRING = 253
MEMORY = 64 * 1024
MAX_VARIABLES = 202

_CAPITALS = {code: code - 32 for code in range(ord("a"), ord("z") + 1)}
_DIGITS = re.compile("[0-9]+")
_DIGIT = re.compile("[0-9]")
_NUMERAL = re.compile(r"(?=\.?[0-9])([0-9]*)(\.[0-9]*)?(?:E([-+]?[0-9]+))?")
_NAME = re.compile(r"[A-Z][0-9]?[$%]?")
_LISTED_NAME = re.compile(rf"{_NAME.pattern}(?:\(\))?")
# The slot assembler's names are in hex. In V1AND and V1FROM, the letter starts a keyword.
_SLOT_STEM = re.compile(r"[A-Z][0-9]{2}|[AV][0-7](?!AND|FROM)[A-F]")
_SLOT_NAME = re.compile(rf"(?:{_SLOT_STEM.pattern}|[A-Z][0-9]?)[$%]?")
_SLOT_DEVICE = re.compile(r"(?<=PRINT)(?:[0-9]{3}|[0-9])(?![0-9A-F])")  # two digits are hex
_SLOT_SEMICOLON = re.compile(rf";(?:{_SLOT_STEM.pattern})")  # after the prompt of an INPUT
_SLOT_AT = re.compile(r"ATV\(")
_SLOT_KEY = re.compile(rf"(?<=KEYIN)(?:{_SLOT_STEM.pattern})(?=,)")
_HEX_LITERAL = re.compile(r"HEX\(([^)]*)\)")
_HEX_PAIRS = re.compile("(?:[0-9A-F]{2})+")
_HEX_BYTE, _HEX_DIGIT = re.compile("[0-9A-F]{2}"), re.compile("[0-9A-F]")
_CHARACTER = re.compile("[0-9A-Z]")
_FORMAT = re.compile(r"[-+#.^]+")
_DIMENSIONS = re.compile(r"\(([0-9]+)(?:,([0-9]+))?\)")
_UP_TO_A_COLON = re.compile(r"""(?:"[^"]*"|[^:])*""")
_STAND_INS = {"_": "-", "|": "!", "×": "*", "÷": "/", "↑": "^", "≤": "<=", "≥": ">=", "≠": "<>"}
_DIALECT_THEN = Mark("GOTO", None)
_LINE_NUMBER = Message("a line number")


class LineError(Exception):
    """A fault at an offset of the line."""

    def __init__(self, offset: int, message: Message) -> None:
        super().__init__(message)
        self.offset = offset
        self.message = message


class Token(NamedTuple):
    """A stretch of the line that was understood, for highlighting and for placing faults."""

    start: int
    end: int
    kind: str
    value: object = None


class Scanner(Reader):
    """Spaces mean nothing, so this reads `packed`: the line in capitals, without them.

    `renames` switches the slot dialect on, and gives the legal name of each two-digit one.
    """

    def __init__(self, text: str, renames: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self.text = text
        self.renames = renames
        self.plain = text.translate(charset.TYPOGRAPHY).translate(_CAPITALS)
        self.packed = self.plain.replace(" ", "")
        self._offsets = [offset for offset, found in enumerate(self.plain + ".") if found != " "]
        self.tokens: list[Token] = []
        self.used_dialect = False
        self.key_codes: list[str] = []
        self.image_end = len(text)
        self.furthest = 0
        self.expected: list[str] = []

    def offset(self, position: int | None = None) -> int:
        """Where a position of `packed` is in the text."""
        return self._offsets[self.position if position is None else position]

    def peek(self) -> str:
        return self.packed[self.position : self.position + 1]

    def take(self, mark: Mark) -> bool:
        end = self.position + len(mark.text)
        if self.packed.startswith(mark.text, self.position) and not (
            mark.unless and re.compile(mark.unless).match(self.packed, end)
        ):
            word = "function" if mark.operand.role == "function" else "keyword"
            self.advance(end, word if any(map(str.isalpha, mark.text)) else "operator")
            return True
        if mark is THEN and self.renames is not None and self.take(_DIALECT_THEN):
            self.used_dialect = True
            return True
        if mark is terms.comma_ and self._in_dialect(_SLOT_SEMICOLON):
            self.advance(end, "operator")
            return True
        if mark.operand.role != "function" and mark is not _DIALECT_THEN:
            self.missed(f'"{mark.text}"')
        return False

    def missed(self, kind: str) -> None:
        if self.position > self.furthest:
            self.furthest, self.expected = self.position, []
        if self.position == self.furthest and kind not in self.expected:
            self.expected.append(kind)

    def refuse(self, message: Message) -> LineError:
        return LineError(self.offset(), message)

    def advance(self, end: int, kind: str, value: object = None) -> None:
        if end > self.position:
            self._pass(self.offset(), self.offset(end - 1) + 1, kind, value)

    def numeral(self) -> Number | None:
        found = _NUMERAL.match(self.packed, self.position)
        if not found:
            return None
        whole, fraction, exponent = found[1].lstrip("0"), found[2] or "", found[3]
        if len(whole) + len(fraction[1:]) > MAX_DIGITS:
            raise self.refuse(Message("a number has at most %(most)s digits", most=MAX_DIGITS))
        # The machine keeps the zero of 0.9, as real programs show.
        text = (whole or found[1][:1]) + fraction
        if exponent:
            text += f"E{int(exponent)}"
            if abs(int(exponent)) > 99 or float(text) >= 1e100:
                raise self.refuse(
                    Message("a number must be below 1E100, with an exponent from -99 to 99")
                )
        self.advance(found.end(), "number")
        return Number(text)

    def literal(self) -> Text | None:
        quote = self.peek()
        if quote == '"':
            return self._quoted('"')
        if quote == "'":
            return self._quoted("'")
        found = _HEX_LITERAL.match(self.packed, self.position)
        if not found:
            return None
        if not _HEX_PAIRS.fullmatch(found[1]):
            raise self.refuse(Message("HEX( takes pairs of the Latin digits 0-9 and A-F"))
        self.advance(found.start(1), "function")
        self.advance(found.end(1), "number")
        self.advance(found.end(), "operator")
        return Text("hex", bytes.fromhex(found[1]))

    def name(self, of_string: bool | None) -> Variable | WholeArray | None:
        variable = self._variable(of_string)
        if variable and variable.is_array:
            if self.packed.startswith("()", self.position):
                self.take(terms.NO_SUBSCRIPTS)
                return WholeArray(variable)
            self.take(terms.OPEN)
        return variable

    def field(self) -> Node | None:
        """For the slot dialect's `KEYIN` of a number, the string of the same name."""
        if not (found := self._in_dialect(_SLOT_KEY)):
            return super().field()
        stem = (self.renames or {}).get(found[0], found[0])
        self.key_codes.append(stem)
        self.advance(found.end(), "variable", Variable(stem))
        return Variable(f"{stem}$")

    def at(self) -> Node | None:
        if not (found := self._in_dialect(_SLOT_AT)):
            return super().at()
        self.advance(found.end(), "function")
        return self.phrase(terms.AT)

    def array_name(self) -> Variable | None:
        return self._variable(None, always_array=True)

    def variable_name(self) -> Text | None:
        """A name that is only mentioned, so it neither makes a variable nor counts as a use."""
        found = _LISTED_NAME.match(self.packed, self.position)
        if not found:
            return None
        self.advance(found.end(), "text")
        return Text("name", found[0].encode())

    def declaration(self) -> Declaration | None:
        variable = self._variable(None)
        if variable is None:
            return None
        dimensions: tuple[int, ...] = ()
        if variable.is_array:
            found = _DIMENSIONS.match(self.packed, self.position)
            if not found:
                raise self.refuse(
                    Message("an array has one or two sizes, each a whole number: A(9), B(3,4)")
                )
            dimensions = tuple(int(size) for size in found.groups() if size)
            if not all(1 <= size <= MAX_LINE_NUMBER for size in dimensions):
                raise self.refuse(Message("an array's size is from 1 to 9999"))
            self.advance(found.end(), "number")
        length = None
        if variable.is_string:
            length = self._whole(1, MAX_STRING, Message("a string's length"))
        return Declaration(variable, dimensions, length)

    def line_label(self) -> int | None:
        return self._whole(0, MAX_LINE_NUMBER, _LINE_NUMBER, "label")

    def jump(self) -> LineNumber | None:
        number = self._whole(0, MAX_LINE_NUMBER, _LINE_NUMBER, "jump")
        return None if number is None else LineNumber(number, is_jump=True)

    def bound(self) -> LineNumber | None:
        number = self._whole(0, MAX_LINE_NUMBER, _LINE_NUMBER, "bound")
        return None if number is None else LineNumber(number, is_jump=False)

    def label(self) -> Setting | None:
        number = self._whole(0, 255, Message("a label"))
        return None if number is None else Setting("byte", number)

    def width(self) -> Setting | None:
        number = self._whole(0, 65535, Message("a line's width"))
        return None if number is None else Setting("word", number)

    def digit(self) -> Setting | None:
        return self._setting(_DIGIT, "byte")

    def hex_byte(self) -> Setting | None:
        if self._in_dialect(_SLOT_DEVICE):
            return Setting("hex", self._whole(0, 255, Message("a device's number")) or 0)
        return self._setting(_HEX_BYTE, "hex")

    mask = hex_byte

    def hex_digit(self) -> Setting | None:
        return self._setting(_HEX_DIGIT, "hex_digit")

    def character(self) -> Setting | None:
        return self._setting(_CHARACTER, "character")

    def number_format(self) -> Text | None:
        found = _FORMAT.match(self.packed, self.position)
        if not found:
            return None
        self.advance(found.end(), "number")
        return Text("number_format", found[0].encode())

    def remark(self) -> Text:
        start = self._after_last()
        end = self.plain.find(":", start)
        return self._raw("remark", start, len(self.text) if end < 0 else end, "comment")

    def rest(self) -> Text:
        return self._raw("rest", self._after_last(), self.image_end, "string")

    def unchecked(self) -> Text | None:
        start = self._after_last()
        # MOVES=0 and DOT=1 are long names, not statements.
        if self.plain[start : start + 1].isalnum() or self.peek() == "=":
            return None
        found = _UP_TO_A_COLON.match(self.plain, self.offset())
        assert found  # the pattern matches the empty string
        return self._raw("unchecked", found.start(), found.start() + len(found[0].rstrip()), "text")

    def _in_dialect(self, spelling: re.Pattern[str]) -> re.Match[str] | None:
        found = None if self.renames is None else spelling.match(self.packed, self.position)
        self.used_dialect |= bool(found)
        return found

    def _after_last(self) -> int:
        return self.offset(self.position - 1) + 1

    def _pass(self, start: int, end: int, kind: str, value: object) -> None:
        # Tokens of a reading that was given up are dropped when the next reading passes them.
        while self.tokens and self.tokens[-1].end > start:
            self.tokens.pop()
        self.tokens.append(Token(start, end, kind, value))
        self.position = bisect_left(self._offsets, end)

    def _bytes(self, start: int, end: int) -> bytes:
        try:
            return charset.to_bytes(self.text[start:end])
        except charset.MissingCharacterError as error:
            offset = start + error.offset
            raise LineError(offset, lacks(self.text[offset])) from None

    def _raw(self, style: TextStyle, start: int, end: int, kind: str) -> Text:
        text = Text(style, self._bytes(start, end))
        self._pass(start, end, kind, text)
        return text

    def _quoted(self, quote: TextStyle) -> Text:
        start = self.offset()
        # Inside straight quotes, curly ones are text, unless nothing else could close the string.
        end = self.text.find(quote, start + 1) if self.text[start] == quote else -1
        if end < 0:
            end = self.plain.find(quote, start + 1)
        if end < 0:
            raise self.refuse(
                Message("this quote is never closed; end the string with %(quote)s", quote=quote)
            )
        text = Text(quote, self._bytes(start + 1, end))
        self._pass(start, end + 1, "string", text)
        return text

    def _variable(self, of_string: bool | None, always_array: bool = False) -> Variable | None:
        found = (_NAME if self.renames is None else _SLOT_NAME).match(self.packed, self.position)
        if not found or of_string == (found[0][-1] != "$"):
            return None
        is_array = always_array or self.packed.startswith("(", found.end())
        stem = found[0].rstrip("$%")
        variable = Variable((self.renames or {}).get(stem, stem) + found[0][len(stem) :], is_array)
        self.advance(found.end(), "variable", variable)
        return variable

    def _whole(self, lowest: int, highest: int, what: Message, kind: str = "number") -> int | None:
        found = _DIGITS.match(self.packed, self.position)
        if not found:
            return None
        number = int(found[0])
        if not lowest <= number <= highest:
            raise self.refuse(
                Message(
                    "%(what)s is from %(lowest)s to %(highest)s",
                    what=what,
                    lowest=lowest,
                    highest=highest,
                )
            )
        self.advance(found.end(), kind, number)
        return number

    def _setting(self, pattern: re.Pattern[str], style: SettingStyle) -> Setting | None:
        found = pattern.match(self.packed, self.position)
        if not found:
            return None
        self.advance(found.end(), "number")
        return Setting(style, ord(found[0]) if style == "character" else int(found[0], 16))


def lacks(character: str) -> Message:
    """Say that the machine has no such character, and what it has instead."""
    code = f"(U+{ord(character):04X})"
    shown = f'"{character}" {code}' if character.isprintable() else code
    if nearest := charset.spell(charset.keystrokes(character)) or _STAND_INS.get(character):
        return Message(
            'the machine has no character %(character)s; use "%(nearest)s"',
            character=shown,
            nearest=nearest,
        )
    return Message("the machine has no character %(character)s", character=shown)
