"""The slot assembler's stream as text in the slot dialect, which the parser then reads."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from iskra.basic.lister import spell_atom
from iskra.basic.source import parse_source
from iskra.basic.tree import Program, Text
from iskra.disk.slotfile import SlotLine, slot_lines
from iskra.errors import DiskError, SourceError
from iskra.messages import Message


class Word(NamedTuple):
    """Some bytes of a statement's operands, and their text."""

    size: int
    kind: Literal["line", "keyword", "variable", "number", "string", "text", "sign"]
    text: str


def _table(text: str) -> dict[int, str]:
    words = text.split()
    return {int(code, 16): word for code, word in zip(words[::2], words[1::2], strict=True)}


KEYWORDS = _table(
    "21 GOTO  22 GOSUB  24 IF  25 KEYIN  28 PRINTUSING  3F %  41 INPUT  42 STOP  4C PRINT  "
    "52 NEXT  54 SELECT  56 REM  57 FOR  59 END  5E RETURN"
) | {0x36: ""}
_SIGNS = _table(
    "EA +  E9 -  DF *  E4 /  DC ^  D9 =  D5 <>  CF <  D4 >  D6 <=  D7 >=  EB (  D0 )  DE ,  DD ;"
)
_WORDS = {0xD1: " TO ", 0xD2: " STEP "} | _table(
    "F2 ABS(  F3 INT(  F4 RND(  F5 SGN(  F6 SQR(  F7 LOG(  F8 EXP(  F9 SIN(  FA COS(  FB TAN("
)
_HEX, _STRING, _FRACTION, _TWO_BYTES, _ONE_BYTE = 0xE2, 0xE3, 0xE5, 0xE7, 0xE8
_JUMP, _TAB, _AT, _PRINTER = 0xD3, 0xDF, b"\xe1\x31", b"\x07"
_VARIABLES = range(0x80)
_WHOLE_NUMBERS = {_ONE_BYTE: 2, _TWO_BYTES: 3}  # the size of each
_HARD_SIGN = bytes.maketrans(b"\xff", b"\x5f")  # from its place in KOI8-R to the machine's
_DIGIT_PAIRS = re.compile(r"(?:\d\d)*")


@lru_cache(maxsize=32)
def slot_text(stream: bytes) -> str:
    """The lines in order. Of two with one number, the later replaces the earlier."""
    lines = {line.number: line for line in slot_lines(stream)}
    return "".join(line_text(line) + "\n" for _, line in sorted(lines.items()))


def decode_slot(stream: bytes) -> Program:
    text = slot_text(stream)
    try:
        return parse_source(text).program
    except SourceError as error:
        fault = error.faults[0]
        raise _refusal(fault.text.partition(" ")[0], fault.message) from None


def line_text(line: SlotLine) -> str:
    try:
        statements = [_statement(verb, operands) for verb, operands in line.statements]
    except DiskError as error:
        raise _refusal(line.number, error.message) from None
    return f"{line.number} {':'.join(statements) or 'REM'}"


def _refusal(number: object, cause: str) -> DiskError:
    return DiskError(
        Message(
            "the slot assembler wrote it, and its line %(number)s has no equivalent in "
            "BASIC 02: %(cause)s",
            number=number,
            cause=cause,
        )
    )


def _statement(verb: int, operands: bytes) -> str:
    if verb not in KEYWORDS:
        raise _unknown(verb)
    keyword, text = KEYWORDS[verb], "".join(word.text for word in words(verb, operands))
    return keyword + " " * (keyword.isalpha() and bool(text)) + text


def words(verb: int, data: bytes) -> Iterator[Word]:
    keyword = KEYWORDS[verb]
    if keyword == "REM":
        yield Word(len(data), "text", spell_atom(Text("remark", data.translate(_HARD_SIGN))))
    elif keyword == "%":
        # The parser would end the image at a colon that a statement follows.
        image = re.sub(
            ":(?= *[A-Za-z])", "{3A}", spell_atom(Text("rest", data.translate(_HARD_SIGN)))
        )
        yield Word(len(data), "text", image)
    elif keyword == "KEYIN" and len(data) == 5:
        yield Word(1, "variable", f"V{data[0]:02X},")
        yield Word(2, "line", f"{_whole(data[1:3])},")
        yield Word(2, "line", _whole(data[3:]))
    elif keyword == "SELECT" and data[:-1] == _PRINTER:
        yield Word(1, "keyword", "PRINT ")
        yield Word(1, "number", f"{data[1]:03}")
    elif keyword == "FOR" and data:
        yield Word(1, "variable", f"V{data[0]:02X}=")
        yield from _expressions(data[1:], "")
    else:
        yield from _expressions(data, " GOTO " if keyword == "IF" else "")


def _expressions(data: bytes, before_jump: str) -> Iterator[Word]:
    is_operand_due = True
    while data:
        word = _word(data, is_operand_due, before_jump)
        if word.size > len(data):
            raise _unknown(data[0])
        yield word
        data = data[word.size :]
        is_value = word.kind in ("variable", "number", "string") and not word.text.endswith("(")
        is_operand_due = not (is_value or word.text == ")")


def _word(data: bytes, is_operand_due: bool, before_jump: str) -> Word:
    code, second = data[0], data[1] if data[1:] else -1
    if code in _VARIABLES:
        is_array = second in _VARIABLES or second in _WHOLE_NUMBERS
        return Word(1, "variable", f"A{code:02X}(" if is_array else f"V{code:02X}")
    if size := _WHOLE_NUMBERS.get(code):
        return Word(size, "number", _whole(data[1:size]))
    if code == _JUMP:
        return Word(3, "line", before_jump + _whole(data[1:3]))
    if code in (_STRING, _HEX) and second >= 0:
        stored = data[2 : 2 + second]
        text = Text("hex", stored) if code == _HEX else Text('"', stored.translate(_HARD_SIGN))
        return Word(2 + second, "string", spell_atom(text))
    if code == _FRACTION and second >= 0:
        return _fraction(*divmod(second, 16), data[2:])
    if data.startswith(_AT):
        return Word(2, "keyword", "ATV(" if data[2:] and data[2] in _VARIABLES else "AT(")
    if code == _TAB and is_operand_due:
        return Word(1, "keyword", "TAB(")
    if code in _SIGNS:
        return Word(1, "sign", _SIGNS[code])
    if code in _WORDS:
        return Word(1, "keyword", _WORDS[code])
    raise _unknown(code)


def _fraction(before: int, after: int, data: bytes) -> Word:
    """Zero bytes at its end are not stored. What follows a number never reads as digits."""
    stored = _DIGIT_PAIRS.findall(data[: (before + after + 1) // 2].hex())[0]
    digits = stored.ljust(before + after, "0")
    text = digits[:before] + "." * bool(after) + digits[before : before + after]
    return Word(2 + len(stored) // 2, "number", text or "0")


def _whole(data: bytes) -> str:
    if not data.hex().isdigit():
        raise DiskError(Message("a number is damaged"))
    return str(int(data.hex()))


def _unknown(code: int) -> DiskError:
    return DiskError(Message("byte %(code)s has no known meaning there", code=format(code, "02X")))
