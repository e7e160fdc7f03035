"""Trigonometry in `decimal`, since the last digit of `math` differs between platforms."""

from decimal import Context, Decimal, localcontext
from functools import lru_cache

from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import ONE, arithmetic, rounded
from iskra.messages import Message

_WORKING = Context(prec=40, Emin=-9999, Emax=9999)
_RIGHT_ANGLE = Decimal("1.570796326794896619231321691639751442099")
_RIGHT_ANGLES = {"R": _RIGHT_ANGLE, "D": Decimal(90), "G": Decimal(100)}
UNITS = tuple(_RIGHT_ANGLES)
_NEGLIGIBLE = Decimal("1E-22")
_divide, _root = arithmetic(_WORKING.divide), arithmetic(_WORKING.sqrt)


class Angles:
    """The six functions, in the unit that SELECT chose: R, D or G."""

    def __init__(self) -> None:
        self.unit = "R"

    def sin(self, angle: Decimal) -> Decimal:
        return rounded(_sine(angle, self.unit, 0))

    def cos(self, angle: Decimal) -> Decimal:
        return rounded(_sine(angle, self.unit, 1))

    def tan(self, angle: Decimal) -> Decimal:
        return rounded(_divide(_sine(angle, self.unit, 0), _sine(angle, self.unit, 1)))

    def arcsin(self, sine: Decimal) -> Decimal:
        with localcontext(_WORKING):
            return self._in_unit(_arcsine(sine))

    def arccos(self, cosine: Decimal) -> Decimal:
        with localcontext(_WORKING):
            return self._in_unit(2 * _arcsine(_root((1 - cosine) / 2)))

    def arctan(self, tangent: Decimal) -> Decimal:
        with localcontext(_WORKING):
            return self._in_unit(_arctangent(tangent))

    def _in_unit(self, radians: Decimal) -> Decimal:
        return rounded(radians * _RIGHT_ANGLES[self.unit] / _RIGHT_ANGLE)


@lru_cache(maxsize=256)  # a drawing asks for the same few angles again and again
def _sine(angle: Decimal, unit: str, quarters: int) -> Decimal:
    """Right angles are taken off in the unit itself, so that SIN(180) is exactly 0."""
    if angle.adjusted() >= 13 and angle:
        raise BasicError(Code.MATHS, Message("the angle is too large"))
    right_angle = _RIGHT_ANGLES[unit]
    with localcontext(_WORKING):
        whole = round(angle / right_angle)
        radians = (angle - whole * right_angle) * _RIGHT_ANGLE / right_angle
        quarters += whole
        total, order = (ONE, 0) if quarters % 2 else (radians, 1)
        term, square = total, -radians * radians
        while abs(term) > _NEGLIGIBLE:
            order += 2
            term = term * square / (order * (order - 1))
            total += term
        return total if quarters % 4 < 2 else -total


def _arcsine(sine: Decimal) -> Decimal:
    return 2 * _arctangent(sine / (1 + _root(1 - sine * sine)))


def _arctangent(tangent: Decimal) -> Decimal:
    halvings = 3  # enough to make the series short
    for _ in range(halvings):
        tangent /= 1 + (1 + tangent * tangent).sqrt()
    total, term, order = tangent, tangent, 1
    while abs(term) > _NEGLIGIBLE:
        order += 2
        term *= -tangent * tangent
        total += term / order
    return total * (1 << halvings)
