"""Finds near copies among distinct listings, in time proportional to their total length.

Two listings share a line if it has the same number and text in both. An index of lines proposes
candidates, and only a few of those are compared with each listing. The result is deterministic.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

MOST_NEAR = 5
"""How many near copies are kept for each listing."""
_MOST_COMPARISONS = 12
_WINDOW = 8
_LEAST_LINES, _LEAST_CHARACTERS = 5, 100


@dataclass(frozen=True)
class Version:
    """A listing, in however many places it is."""

    text: str
    """As the machine lists it."""
    is_fragment: bool = False


@dataclass(frozen=True)
class Similarities:
    """Each version is given as its index."""

    nearest: list[list[int]]
    """For each version, its near copies, with the nearest first."""
    families: list[list[int]]
    """The groups that are joined by chains of near copies, each in order."""


def find_similarities(versions: Sequence[Version]) -> Similarities:
    rows = [each.text.splitlines() for each in versions]
    lines = [frozenset(each) for each in rows]
    near: list[dict[int, int]] = [{} for _ in versions]
    families = [[number] for number in range(len(versions))]
    for one, candidates in enumerate(_candidates(rows)):
        budget = _MOST_COMPARISONS
        for other in candidates:
            # Once it has enough, the rest of the budget goes to joining families.
            has_enough = len(near[one]) >= MOST_NEAR and budget <= _MOST_COMPARISONS - MOST_NEAR
            if other in near[one] or (has_enough and families[one] is families[other]):
                continue
            if is_near(*((lines[each], versions[each].is_fragment) for each in (one, other))):
                near[one][other] = near[other][one] = len(lines[one] ^ lines[other])
                _join(families, one, other)
            if not (budget := budget - 1):
                break
    return Similarities(
        [sorted(each, key=each.__getitem__)[:MOST_NEAR] for each in near],
        [sorted(each) for number, each in enumerate(families) if each[0] == number and each[1:]],
    )


def is_near(*pair: tuple[frozenset[str], bool]) -> bool:
    """Each of the two is a version's lines, and whether it is a fragment."""
    (one, _), (other, _) = pair
    shared = one & other
    sizes = [len(lines) for lines, is_fragment in pair if is_fragment]
    size = min(sizes) if sizes else max(len(one), len(other))
    return (
        len(shared) >= max(_LEAST_LINES, size * 2 / 3)
        and sum(len(line.partition(" ")[2]) for line in shared) >= _LEAST_CHARACTERS
    )


def _candidates(rows: list[list[str]]) -> list[list[int]]:
    """For each version, those that share its lines, with the likeliest first.

    A line votes only for the next few versions that have it, so a common line costs no more for
    each version than a rare one. Its vote is also worth less.
    """
    holders: defaultdict[str, list[int]] = defaultdict(list)
    for number, lines in enumerate(rows):
        for line in lines:
            holders[line].append(number)
    votes: list[defaultdict[int, float]] = [defaultdict(float) for _ in rows]
    for bucket, count in Counter(map(tuple, holders.values())).items():
        for place, one in enumerate(bucket):
            for other in bucket[place + 1 : place + 1 + _WINDOW]:
                if other != one:
                    votes[one][other] += count / len(bucket)
                    votes[other][one] += count / len(bucket)
    return [sorted(each, key=each.__getitem__, reverse=True) for each in votes]


def _join(families: list[list[int]], one: int, other: int) -> None:
    smaller, larger = sorted((families[one], families[other]), key=len)
    if smaller is not larger:
        larger += smaller
        for member in smaller:
            families[member] = larger
