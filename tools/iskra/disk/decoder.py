"""The bytes of the translated form become statements."""

import re
from collections.abc import Iterator, Sequence

from iskra.basic import terms
from iskra.basic.grammar import FORMS, UNREADABLE
from iskra.basic.reader import Reader
from iskra.basic.shapes import RunTime
from iskra.basic.tree import (
    Declaration,
    Form,
    LineNumber,
    Mark,
    Number,
    Operand,
    Setting,
    SettingStyle,
    Statement,
    Text,
    TextStyle,
    Variable,
    WholeArray,
)
from iskra.disk.numerals import FORMER_FORM
from iskra.messages import Message

_TWO_BYTE_VERB = 0x06
_LAST_VARIABLE = 0xC9
_FORMS = {form.verb: form for form in FORMS}
_TEXT_STYLES: dict[str | int, TextStyle] = {0xE2: "hex", 0xE3: '"', 0xE4: "'"}

Variables = Sequence[Declaration | None]


class _UndecodableError(Exception):
    pass


def split_statements(body: bytes) -> Iterator[tuple[int, int, int]]:
    """Where each statement of a line starts, where its operands start, and where it ends."""
    start = 0
    while start < len(body):
        operands = start + (3 if body[start] == _TWO_BYTE_VERB else 2)
        end = operands + sum(body[operands - 1 : operands])
        yield start, operands, end
        start = end


def decode_statements(body: bytes, variables: Variables) -> tuple[Statement, ...]:
    """A line's statements. One that cannot be decoded keeps its bytes, in the role "unread"."""
    statements = []
    for start, operands, end in split_statements(body):
        form = _FORMS.get(body[start : operands - 1])
        if form is None or end > len(body):
            statements.append(_unread(UNREADABLE, body[start:end]))
        else:
            data = body[operands:end]
            statements.append(ByteReader(data, variables).statement(form) or _unread(form, data))
    return tuple(statements)


def why_undecoded(statement: Statement) -> Message:
    message = Message(
        "this emulator cannot decode the operands of %(keyword)s", keyword=statement.form.keyword
    )
    if _has_former_constant(statement.one("unread", Text).data):
        return Message(
            "%(cause)s; its constants make sense only %(former_form)s",
            cause=message,
            former_form=FORMER_FORM,
        )
    return message


def _has_former_constant(operands: bytes) -> bool:
    """Whether undecoded bytes seem to hold an exponent of 63 or more in BCD, as 0.1 wrote it."""
    for found in re.finditer(rb"\xe6(?=.)", operands, re.DOTALL):
        end = found.end() + 2 + (operands[found.end()] % 16 + 1) // 2
        digits = operands[found.end() + 1 : end].hex()
        if end <= len(operands) and digits.isdigit() and int(digits[-2:]) >= 63:
            return True
    return False


def _unread(form: Form, data: bytes) -> Statement:
    return Statement(form, (Operand("unread", Text("tokens", data)),))


class ByteReader(Reader):
    """The leaves of the grammar, read from one statement's operands."""

    def __init__(self, data: bytes, variables: Variables) -> None:
        super().__init__()
        self.data = data
        self.variables = variables

    def statement(self, form: Form) -> Statement | None:
        self.data = self.data[: max(0, len(self.data) - form.trailer)]
        try:
            statement = self.phrase(form)
        except _UndecodableError:
            return None
        return statement if self.position == len(self.data) else None

    def peek(self) -> str | int:
        return self.data[self.position] if self.position < len(self.data) else ""

    def take(self, mark: Mark) -> bool:
        if mark.code is None:
            return mark is terms.UNPROVEN
        if self.data.startswith(mark.code, self.position) or isinstance(mark, RunTime):
            self.position += len(mark.code)
            return True
        return False

    def missed(self, kind: str) -> None:
        """Nobody can mend bytes from a hint, so none is kept."""

    def refuse(self, message: Message) -> Exception:
        return _UndecodableError(message)

    def numeral(self) -> Number | None:
        token = self.peek()
        if token not in (0xE5, 0xE6, 0xE7, 0xE8):
            return None
        self.position += 1
        if token in (0xE7, 0xE8):
            return Number(str(int(self._digits(4 if token == 0xE7 else 2))))
        before, count = divmod(self._bytes(1)[0], 16)
        if before > count or count > 14:
            raise _UndecodableError
        digits = self._digits(count)
        text = digits[:before] + ("." + digits[before:] if count > before else "")
        if token == 0xE6:
            exponent = int.from_bytes(self._bytes(1), signed=True)
            text += f"E{exponent}"
            if abs(exponent) > 99 or float(text) >= 1e100:
                raise _UndecodableError
        elif count == before and int(text) < 8000:
            text += "."  # only a typed point keeps a small whole number in the long form
        return Number(text)

    def literal(self) -> Text | None:
        style = _TEXT_STYLES.get(self.peek())
        return style and Text(style, self._bytes(self._bytes(2)[1]))

    def name(self, of_string: bool | None) -> Variable | WholeArray | None:
        start = self.position
        whole = self.take(terms.WHOLE)
        declaration = self.declaration()
        if declaration and of_string != (not declaration.variable.is_string):
            if not whole:
                return declaration.variable
            if declaration.variable.is_array:
                return WholeArray(declaration.variable)
        self.position = start
        return None

    def array_name(self) -> Variable | None:
        declaration = self.declaration()
        return declaration.variable if declaration and declaration.variable.is_array else None

    def declaration(self) -> Declaration | None:
        index = self.peek()
        if isinstance(index, str) or index > _LAST_VARIABLE or index >= len(self.variables):
            return None
        self.position += 1
        return self.variables[index]

    def jump(self) -> LineNumber | None:
        return self._line_number(is_jump=True)

    def bound(self) -> LineNumber | None:
        return self._line_number(is_jump=False)

    def label(self) -> Setting | None:
        return self._setting("byte")

    def width(self) -> Setting | None:
        return Setting("word", int.from_bytes(self._bytes(2)))

    def digit(self) -> Setting | None:
        return self._setting("byte", bytes(range(10)))

    def hex_byte(self) -> Setting | None:
        return self._setting("hex")

    def character(self) -> Setting | None:
        return self._setting("character", b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")

    def number_format(self) -> Text | None:
        text = self.literal()
        return text and Text("number_format", text.data)

    def remark(self) -> Text:
        return Text("remark", self._bytes(len(self.data)))

    def rest(self) -> Text:
        return Text("rest", self._bytes(len(self.data)))

    def unchecked(self) -> None:
        """No disk shows the bytes of these."""

    def hex_digit(self) -> Setting | None:
        return self._setting("hex_digit", bytes(range(16)))

    def mask(self) -> Setting | None:
        """Only the length tells it from the two bytes that may follow."""
        return self.hex_byte() if (len(self.data) - self.position) % 2 else None

    def _bytes(self, count: int) -> bytes:
        data = self.data[self.position : self.position + count]
        if len(data) < count:
            raise _UndecodableError
        self.position += count
        return data

    def _digits(self, count: int) -> str:
        digits = self._bytes((count + 1) // 2).hex()[:count]
        if not digits.isdigit():
            raise _UndecodableError
        return digits

    def _line_number(self, is_jump: bool) -> LineNumber | None:
        digits = self.data[self.position : self.position + 2].hex()
        if len(digits) < 4 or not digits.isdigit():
            return None
        self.position += 2
        return LineNumber(int(digits), is_jump)

    def _setting(self, style: SettingStyle, allowed: bytes | None = None) -> Setting | None:
        value = self.peek()
        if isinstance(value, str) or (allowed and value not in allowed):
            return None
        self.position += 1
        return Setting(style, value)
