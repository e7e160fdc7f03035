"""Decides which numbers release 0.1 wrote. Nothing marks them, and most bytes read both ways.

Bytes that make sense only one way are proof. Otherwise the plainer reading is likelier, so
evidence is counted in digits: 4093 is three digits plainer than 40.00093. Plainness alone never
makes the former reading sure, since a program of today may well save 40.00093.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from math import inf
from typing import NamedTuple

from iskra.disk.migration.readings import Group, Reading

# How far the surroundings lean to the former reading, in digits.
_IN_A_FORMER_FILE = 24
_CHANGED_SINCE_PUBLISHED = 12
_ON_A_FORMER_DISK = 6
_IN_A_FORMER_FILE_ON_A_REAL_DISK = 4
_ON_A_REAL_DISK = -1.5
_BEYOND_DOUBT = 12


class Verdict(NamedTuple):
    readings: list[Reading]
    is_former: bool
    is_sure: bool


class Judge:
    """With `changed`, the groups hold only what was written since the disk was published."""

    def __init__(self, groups: list[Group], *, changed: bool, everything: bool) -> None:
        former = any(group.only_former for group in groups)
        true = any(group.only_true for group in groups)
        real = any(group.is_real for group in groups)
        self._everything = everything
        self._is_told_former = changed or everything
        self._has_proof = former or self._is_told_former
        mixed = (real or true) and not changed
        self._in_a_former_file = _IN_A_FORMER_FILE_ON_A_REAL_DISK if mixed else _IN_A_FORMER_FILE
        self._leaning: float = 0
        if changed:
            self._leaning = _CHANGED_SINCE_PUBLISHED
        elif real:
            self._leaning = _ON_A_REAL_DISK
        elif former != true:
            self._leaning = _ON_A_FORMER_DISK if former else -inf

    def verdicts(self, group: Group) -> Iterator[Verdict]:
        if group.is_real:
            return
        if not group.only_former and not self._everything:
            yield self._weighed(group, self._leaning)
            return
        # A record is written in one go, but both machines may have written to one file.
        last_proof = max((each.place for each in group.readings if each.true is None), default=inf)
        for place, record in groupby(group.readings, lambda each: each.place):
            part = group._replace(readings=list(record))
            verdict = self._weighed(part, inf if self._everything else self._in_a_former_file)
            # A later release may have added records at the end, so these must speak for themselves.
            may_be_added = place > last_proof and not self._is_told_former
            is_doubtful = may_be_added and verdict.is_former and _lead(part) <= 0
            yield verdict._replace(is_sure=False) if is_doubtful else verdict

    def _weighed(self, group: Group, leaning: float) -> Verdict:
        differing = [each for each in group.readings if each.mended != each.data]
        if group.only_former or group.only_true:
            return Verdict(differing, group.only_former, group.only_former != group.only_true)
        weight = leaning + _lead(group)
        is_sure = abs(weight) >= _BEYOND_DOUBT and (weight < 0 or self._has_proof)
        return Verdict(differing, weight > 0, is_sure)


def _lead(group: Group) -> float:
    lead = _number_lead if group.kind == "number" else _exponent_lead
    differing = (each for each in group.readings if each.mended != each.data)
    pairs = {(each.former or 0, each.true or 0) for each in differing}
    return sum(lead(Decimal(former), Decimal(true)) for former, true in pairs)


def _number_lead(former: Decimal, true: Decimal) -> float:
    """By how many digits the former reading is plainer. Being far from 1 counts a little."""
    digits = [len("".join(map(str, each.as_tuple().digits)).strip("0")) for each in (former, true)]
    if digits[0] == digits[1] <= 2 and abs(former) > abs(true) and former.adjusted() % 3 == 0:
        return 0  # 1500 or 15: nothing tells
    distances = [min(abs(each.adjusted()), 12) for each in (former, true)]
    return digits[1] - digits[0] + (distances[1] - distances[0]) / 3


def _exponent_lead(former: Decimal, true: Decimal) -> float:
    """People type round exponents, and 99."""
    former_is_round, true_is_round = (each % 10 == 0 or each == 99 for each in (former, true))
    return 2 * (former_is_round - true_is_round)
