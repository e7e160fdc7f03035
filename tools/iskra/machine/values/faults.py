"""What stops a running program."""

from enum import Enum
from typing import NamedTuple

from iskra.messages import Message, joined


class Code(Enum):
    """The machine's error codes. The BASIC reference says which of them are assumed."""

    PROGRAM_TOO_LARGE = "01", Message("the program does not fit in memory")
    OUT_OF_MEMORY = "02", Message("out of memory")
    MATHS = "03", Message("maths error")
    SYNTAX = "06", Message("syntax error")
    UNDEFINED = "08", Message("no such function, label or special key")
    NO_LINE = "11", Message("no such line")
    INVALID = "12", Message("invalid statement")
    RANGE = "18", Message("value or subscript out of range")
    BAD_NUMBER = "20", Message("not a number")
    NO_PROGRAM = "23", Message("no program in memory")
    STRAY_RETURN = "25", Message("RETURN without GOSUB")
    STRAY_NEXT = "26", Message("NEXT without FOR")
    OUT_OF_DATA = "27", Message("out of DATA")
    BAD_INPUT = "29", Message("not a value that INPUT can take")
    WRONG_TYPE = "43", Message("the data is not of the variable's type")
    PROTECTED = "44", Message("the program is protected")
    FILE_EXISTS = "71", Message("the file exists")
    OLD_FILE_TOO_SMALL = "72", Message("the old file is too small")
    NO_FILE = "73", Message("no such file")
    FILE_TOO_LARGE = "74", Message("the file is too large")
    DEVICE = "8008", Message("the device is faulty or not ready")

    def __init__(self, digits: str, meaning: Message) -> None:
        self.digits = digits
        self.meaning = meaning


class BasicError(Exception):
    def __init__(
        self, code: Code, detail: Message | None = None, *, trappable: bool = True
    ) -> None:
        self.message = detail or code.meaning
        super().__init__(self.message)
        self.code = code
        self.trappable = trappable and code not in (Code.PROGRAM_TOO_LARGE, Code.OUT_OF_MEMORY)


class MissingLineError(BasicError):
    """A statement names a line that the program does not have."""


class RefusedError(Exception):
    """The real machine could go on, but this one cannot. No program can trap it."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Failure(NamedTuple):
    """Why a run failed. A typed statement has no `line`, and a refusal has no `code`."""

    line: int | None
    code: str | None
    message: str

    @property
    def meaning(self) -> Message | None:
        """What the code means in general."""
        return next((each.meaning for each in Code if each.digits == self.code), None)

    @property
    def in_full(self) -> str:
        """The message, after its line and its code."""
        cause = joined(", ", [f"ERR {self.code}", self.message]) if self.code else self.message
        return (
            cause
            if self.line is None
            else Message("line %(line)s: %(cause)s", line=self.line, cause=cause)
        )

    def __str__(self) -> str:
        return str(self.in_full)
