"""Fields such as +###.##^^^^, by which PRINTUSING, CONVERT and PACK lay out a number."""

import re
from decimal import Decimal
from typing import NamedTuple

from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import EXACT, rounded
from iskra.machine.values.strings import String
from iskra.messages import Message

FIELD = re.compile(rb"([-+]?#+(?:\.#+)?(?:\^\^\^\^)?)")
_FORMAT = re.compile(rb"([-+]?)(?=\.?#)(#*)(\.?)(#*)(\^\^\^\^)?")


class NumberFormat(NamedTuple):
    sign: str
    whole: int
    point: str
    decimals: int
    has_exponent: bool

    @classmethod
    def of(cls, text: String) -> "NumberFormat":
        found = _FORMAT.fullmatch(bytes(text).strip(b" "))
        if not found:
            raise BasicError(Code.INVALID, Message("a format is written like +###.##^^^^"))
        return cls(
            found[1].decode(), len(found[2]), found[3].decode(), len(found[4]), bool(found[5])
        )

    def show(self, number: Decimal, fill: str) -> bytes | None:
        """The number in this format, with its decimals cut; None if it does not fit."""
        fitted = self._fit(number, largest_exponent=99)
        if fitted is None:
            return None
        digits, exponent = fitted
        sign = self.sign and ("-" if number < 0 else "+" if self.sign == "+" else " ")
        whole = (digits[: self.whole].lstrip("0") or "0"[: self.whole]).rjust(self.whole, fill)
        scale = f"E{exponent:+03}" * self.has_exponent
        return f"{sign}{whole}{self.point}{digits[self.whole :]}{scale}".encode()

    @property
    def packed_size(self) -> int:
        return (bool(self.sign) + self.whole + self.decimals + 1) // 2 + self.has_exponent

    def pack(self, number: Decimal) -> bytes:
        fitted = self._fit(number, largest_exponent=127)
        if fitted is None:
            raise BasicError(Code.RANGE, Message("the number does not fit the format"))
        nibbles = (self.sign and "01"[number < 0]) + fitted[0]
        exponent = fitted[1].to_bytes(signed=True) * self.has_exponent
        return bytes.fromhex(nibbles + "0" * (len(nibbles) % 2)) + exponent

    def unpack(self, data: bytes) -> Decimal:
        nibbles, first = data.hex(), len(self.sign)
        digits = nibbles[first : first + self.whole + self.decimals]
        if not digits.isdigit():
            raise BasicError(Code.BAD_NUMBER, Message("these bytes are not packed digits"))
        exponent = int.from_bytes(data[-1:], signed=True) * self.has_exponent
        minus = "-" if self.sign and nibbles[0] != "0" else ""
        return rounded(f"{minus}{digits}E{exponent - self.decimals}")

    def _fit(self, number: Decimal, largest_exponent: int) -> tuple[str, int] | None:
        """One digit for each #, and the exponent."""
        exponent = number.adjusted() + 1 - self.whole if self.has_exponent and number else 0
        scaled = int(number.copy_abs().scaleb(self.decimals - exponent, EXACT))
        digits = str(scaled).zfill(self.whole + self.decimals)
        fits = len(digits) == self.whole + self.decimals and abs(exponent) <= largest_exponent
        return (digits, exponent) if fits else None
