"""Arithmetic in 13 decimal digits, and numbers as text."""

import re
from collections.abc import Callable
from decimal import (
    ROUND_DOWN,
    ROUND_FLOOR,
    ROUND_HALF_UP,
    Context,
    Decimal,
    DecimalException,
    DivisionByZero,
    InvalidOperation,
    Overflow,
    Subnormal,
)
from operator import add, mul, sub, truediv
from typing import ParamSpec

from iskra.machine.values.faults import BasicError, Code
from iskra.messages import Message

# Below 1E-99 the machine gives 0, which `decimal` cannot be told to do, so it traps instead.
CONTEXT = Context(
    prec=13,
    rounding=ROUND_HALF_UP,
    Emin=-99,
    Emax=99,
    traps=[Overflow, DivisionByZero, InvalidOperation, Subnormal],
)
# For steps that must not round.
EXACT = Context(prec=400, rounding=ROUND_HALF_UP, Emin=-9999, Emax=9999)

ZERO, ONE, PI = Decimal(0), Decimal(1), Decimal("3.14159265359")
MAX_INTEGER = 7999
INTEGER_RANGE = Decimal(-MAX_INTEGER), Decimal(MAX_INTEGER)
NUMBER = re.compile(rb" *[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:E[-+]?[0-9]{1,2})? *")

_MOST_MULTIPLICATIONS = 10_000

P = ParamSpec("P")


def arithmetic(operation: Callable[P, Decimal]) -> Callable[P, Decimal]:
    """The operation as the machine does it: an underflow is 0, and other signals are its error."""

    def carried_out(*operands: P.args, **named: P.kwargs) -> Decimal:
        try:
            return operation(*operands, **named)
        except Subnormal:
            return ZERO
        except DecimalException:
            raise BasicError(Code.MATHS) from None

    return carried_out


plus, minus, times, over = map(arithmetic, (add, sub, mul, truediv))
rounded = arithmetic(CONTEXT.create_decimal)
exp = arithmetic(CONTEXT.exp)
floor = Context(rounding=ROUND_FLOOR).to_integral_value
cut = Context(rounding=ROUND_DOWN).to_integral_value


def integer(number: Decimal) -> Decimal:
    """What an integer variable keeps of a number."""
    whole = cut(number)
    if abs(whole) > MAX_INTEGER:
        raise BasicError(
            Code.MATHS, Message("an integer is from -%(most)s to %(most)s", most=MAX_INTEGER)
        )
    return whole


def within(number: Decimal | int, lowest: int, highest: int) -> int:
    """A count or a position, without its fraction."""
    if not lowest <= (whole := int(number)) <= highest:
        raise BasicError(
            Code.RANGE,
            Message(
                "%(whole)s is not from %(lowest)s to %(highest)s",
                whole=whole,
                lowest=lowest,
                highest=highest,
            ),
        )
    return whole


def sign(number: Decimal) -> Decimal:
    return number.compare(ZERO)


def log(number: Decimal) -> Decimal:
    if number <= 0:
        raise BasicError(Code.MATHS, Message("the logarithm of a number that is not positive"))
    return number.ln()


def round_to(number: Decimal, places: Decimal) -> Decimal:
    unit = ONE.scaleb(-max(-120, min(int(places), 120)), EXACT)
    return rounded(number.quantize(unit, context=EXACT))


@arithmetic
def power(base: Decimal, exponent: Decimal) -> Decimal:
    count = int(exponent)
    if count != exponent:
        return ZERO if not base and exponent > 0 else exp(times(log(base), exponent))
    try:
        product = _whole_power(base, abs(count))
    except Overflow:
        if count > 0:
            raise
        return ZERO
    except Subnormal:
        product = ZERO
    return product if count >= 0 else over(ONE, product)


def _whole_power(base: Decimal, count: int) -> Decimal:
    if count > _MOST_MULTIPLICATIONS:
        return base**count
    product = base if count else ONE
    for _ in range(count - 1):
        product *= base
    return product


def parse_number(text: bytes) -> Decimal | None:
    if not NUMBER.fullmatch(text):
        return None
    try:
        return rounded(text.decode().strip())
    except BasicError:
        return None


def free_format(number: Decimal) -> bytes:
    """A number as PRINT shows it: a sign or a space, the digits, and a space."""
    if not number:
        return b" 0 "
    size, exponent = number.copy_abs(), number.adjusted()
    if -12 <= exponent < 13:
        whole, _, fraction = f"{size:f}".partition(".")
        digits = f"{whole.lstrip('0')}.{fraction[:13]}".rstrip("0").rstrip(".")
    else:
        mantissa = "".join(map(str, size.as_tuple().digits)).ljust(9, "0")
        digits = f"{mantissa[0]}.{mantissa[1:9]}E{exponent:+03}"
    return f"{'-' if number < 0 else ' '}{digits} ".encode()
