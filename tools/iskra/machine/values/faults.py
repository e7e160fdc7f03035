"""What stops a running program."""

from enum import Enum
from typing import NamedTuple


class Code(Enum):
    """The machine's error codes. The BASIC reference says which of them are assumed."""

    PROGRAM_TOO_LARGE = "01", "the program does not fit in memory"
    OUT_OF_MEMORY = "02", "out of memory"
    MATHS = "03", "maths error"
    SYNTAX = "06", "syntax error"
    UNDEFINED = "08", "no such function, label or special key"
    NO_LINE = "11", "no such line"
    INVALID = "12", "invalid statement"
    RANGE = "18", "value or subscript out of range"
    BAD_NUMBER = "20", "not a number"
    NO_PROGRAM = "23", "no program in memory"
    STRAY_RETURN = "25", "RETURN without GOSUB"
    STRAY_NEXT = "26", "NEXT without FOR"
    OUT_OF_DATA = "27", "out of DATA"
    BAD_INPUT = "29", "not a value that INPUT can take"
    WRONG_TYPE = "43", "the data is not of the variable's type"
    PROTECTED = "44", "the program is protected"
    FILE_EXISTS = "71", "the file exists"
    OLD_FILE_TOO_SMALL = "72", "the old file is too small"
    NO_FILE = "73", "no such file"
    FILE_TOO_LARGE = "74", "the file is too large"
    DEVICE = "8008", "the device is faulty or not ready"

    def __init__(self, digits: str, meaning: str) -> None:
        self.digits = digits
        self.meaning = meaning


class BasicError(Exception):
    def __init__(self, code: Code, detail: str = "", *, trappable: bool = True) -> None:
        super().__init__(detail or code.meaning)
        self.code = code
        self.trappable = trappable and code not in (Code.PROGRAM_TOO_LARGE, Code.OUT_OF_MEMORY)


class RefusedError(Exception):
    """The real machine could go on, but this one cannot. No program can trap it."""


class Failure(NamedTuple):
    """Why a run failed. A typed statement has no `line`, and a refusal has no `code`."""

    line: int | None
    code: str | None
    message: str

    def __str__(self) -> str:
        place = "" if self.line is None else f"line {self.line}: "
        return place + (f"ERR {self.code}, " if self.code else "") + self.message
