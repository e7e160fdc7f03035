"""RND. The machine's generator is unknown; ours is SplitMix64, the same in every Python."""

from decimal import Decimal

from iskra.machine.values.saved import Entry, Saved, packed

_MASK = (1 << 64) - 1
_DIGITS = 13
# The manual prints this much of the sequence that RND(0) gives on every run.
_FIXED_START = (".9250598142006", ".7496318006595", ".7152565785556")
_FIXED_SEED = 226


def _nth(seed: int, count: int) -> Decimal:
    bits = (seed + count * 0x9E3779B97F4A7C15) & _MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return Decimal(1 + (bits ^ bits >> 31) % (10**_DIGITS - 1)).scaleb(-_DIGITS)


class Chance:
    """`drawn` counts what has been taken from the sequence of RND(1), and from that of RND(0)."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.drawn = (0, 0)

    def rewind(self) -> None:
        """Start the sequence of RND(0) again."""
        self.drawn = (self.drawn[0], 0)

    def draw(self, argument: Decimal) -> Decimal:
        seeded, fixed = self.drawn
        if argument:
            self.drawn = (seeded + 1, fixed)
            return _nth(self.seed, seeded + 1)
        self.drawn = (seeded, fixed + 1)
        if fixed < len(_FIXED_START):
            return Decimal(_FIXED_START[fixed])
        return _nth(_FIXED_SEED, fixed + 1 - len(_FIXED_START))

    def save(self) -> Entry:
        seed = self.seed.to_bytes(self.seed.bit_length() // 8 + 1, signed=True)
        return {"seed": packed(seed), "seeded": self.drawn[0], "fixed": self.drawn[1]}

    def restore(self, saved: Saved) -> None:
        self.seed = int.from_bytes(saved["seed"].data(), signed=True)
        self.drawn = (saved["seeded"].whole(), saved["fixed"].whole())
