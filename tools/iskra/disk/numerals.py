"""A number's bytes in a record: eight for a real, two for an integer."""

from decimal import ROUND_HALF_UP, Context, Decimal

from iskra.messages import Message

MIGRATE_COMMAND = "`iskra migrate OLD.dsk -o NEW.dsk`"
FORMER_FORM = Message(
    "as release 0.1 stored them; %(command)s rewrites them", command=MIGRATE_COMMAND
)

_DIGITS = Context(prec=13, rounding=ROUND_HALF_UP)


def encode_number(value: Decimal | int) -> bytes:
    if isinstance(value, int):
        return (int(str(abs(value)), 16) << 1 | (value < 0)).to_bytes(2, "little")
    if not value:
        return bytes(8)
    value = _DIGITS.plus(value)
    digits = "".join(map(str, value.as_tuple().digits)).ljust(13, "0")
    return _swapped(bytes.fromhex(f"{digits}{int(value < 0)}{value.adjusted() & 0xFF:02X}"))


def decode_number(data: bytes) -> Decimal | int | None:
    """None if the machine writes no such bytes."""
    nibbles = _swapped(data).hex()
    if len(data) == 2:
        return _integer(*divmod(int(nibbles, 16), 2))
    number = _real(nibbles[:13], nibbles[13], int.from_bytes(data[6:7], signed=True) - 12)
    return None if number and nibbles[0] == "0" else number


def decode_former_number(data: bytes) -> Decimal | int | None:
    """What release 0.1 meant by these bytes; None if it wrote none such.

    Its mantissa was ddd.dddddddddd, high byte first, and its exponent counted thousands.
    """
    nibbles = data.hex()
    if len(data) == 2:
        return _integer(int(nibbles, 16) & 0x7FFF, data[0] >> 7)
    exponent = 3 * int.from_bytes(data[6:7], signed=True) - 10
    number = _real(nibbles[:12] + nibbles[14], nibbles[15], exponent)
    return None if any(data) and nibbles.startswith("000") else number


def _swapped(data: bytes) -> bytes:
    """The machine keeps each word low byte first."""
    return bytes(data[place ^ 1] for place in range(len(data)))


def _integer(bcd: int, sign: int) -> int | None:
    digits = f"{bcd:x}"
    return int("-" * sign + digits) if digits.isdigit() else None


def _real(digits: str, sign: str, exponent: int) -> Decimal | None:
    if not digits.isdigit() or sign not in "01":
        return None
    number = Decimal(f"{'-' * int(sign)}{digits}E{exponent}")
    if not number:
        return Decimal(0)
    return number if abs(number.adjusted()) <= 99 else None
