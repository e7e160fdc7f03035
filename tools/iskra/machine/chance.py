"""RND. The machine's generator is unknown; ours is SplitMix64, the same in every Python."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import chain

_MASK = (1 << 64) - 1
_DIGITS = 13
# The manual prints this much of the sequence that RND(0) gives on every run.
_FIXED_START = (".9250598142006", ".7496318006595", ".7152565785556")
_FIXED_SEED = 226


def _draws(state: int) -> Iterator[Decimal]:
    while True:
        state = (state + 0x9E3779B97F4A7C15) & _MASK
        bits = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & _MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
        yield Decimal(1 + (bits ^ bits >> 31) % (10**_DIGITS - 1)).scaleb(-_DIGITS)


class Chance:
    def __init__(self, seed: int) -> None:
        self._seeded = _draws(seed)
        self.rewind()

    def rewind(self) -> None:
        """Start the sequence of RND(0) again."""
        self._fixed = chain(map(Decimal, _FIXED_START), _draws(_FIXED_SEED))

    def draw(self, argument: Decimal) -> Decimal:
        return next(self._seeded if argument else self._fixed)
