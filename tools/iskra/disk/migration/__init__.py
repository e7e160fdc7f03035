"""Rewrites the numbers that release 0.1 stored wrongly: in records, and constants' exponents."""

from collections import defaultdict
from collections.abc import Iterator

from iskra.disk.image import Disk
from iskra.disk.migration.judging import Judge, Verdict
from iskra.disk.migration.readings import Group, Reading, find_groups
from iskra.disk.numerals import FORMER_FORM

__all__ = ["former_files", "mended"]


def mended(disk: Disk, original: Disk | None, everything: bool) -> tuple[Disk, list[str]]:
    groups = find_groups(disk)
    if original:
        groups = list(_changed(groups, original))
    judge = Judge(groups, changed=bool(original), everything=everything)
    image = bytearray(bytes(disk))
    notices: list[str] = []
    for group in groups:
        verdicts = list(judge.verdicts(group))
        for each in (each for one in verdicts if one.is_former for each in one.readings):
            image[each.offset : each.offset + len(each.data)] = each.mended
        notices += (f"{group.name}: {notice}" for notice in _notices(group, verdicts))
    return Disk(bytes(image)), notices


def former_files(disk: Disk) -> list[str]:
    """A notice for each file that makes sense only in the former form."""
    return [
        f"{group.name}: its {group.kind}s make sense only {FORMER_FORM}"
        for group in find_groups(disk)
        if group.only_former and not group.is_real
    ]


def _changed(groups: list[Group], original: Disk) -> Iterator[Group]:
    """A program that read a number and saved it again kept its bytes, so each counts alone.

    Constants move when their program is saved again, so they are compared line by line.
    """
    image = bytes(original)
    published = [_by_line(each) for each in find_groups(original) if each.kind == "constant"]
    for group in groups:
        lines = _by_line(group)
        changed = []
        for each in group.readings:
            if group.kind == "number":
                is_kept = image.startswith(each.data, each.offset)
            else:
                is_kept = any(other.get(each.place) == lines[each.place] for other in published)
            if not is_kept:
                changed.append(each)
        # A number that was kept but has no true reading shows that the original is 0.1's too.
        yield group if _is_all_former(group, changed) else group._replace(readings=changed)


def _is_all_former(group: Group, changed: list[Reading]) -> bool:
    kept = group._replace(readings=list(set(group.readings).difference(changed)))
    return bool(changed) and kept.only_former


def _by_line(group: Group) -> dict[int, bytes]:
    lines: dict[int, bytes] = defaultdict(bytes)
    for each in group.readings:
        lines[each.place] += each.data
    return lines


def _notices(group: Group, verdicts: list[Verdict]) -> Iterator[str]:
    def having(is_former: bool, is_sure: bool) -> list[Reading]:
        alike = (one for one in verdicts if (one.is_former, one.is_sure) == (is_former, is_sure))
        return [each for one in alike for each in one.readings]

    def counted(readings: list[Reading]) -> str:
        return f"{len(readings)} {group.kind}{'s' * (len(readings) > 1)}"

    def example(each: Reading) -> str:
        former, true = (f"{float(value or 0):.13G}" for value in (each.former, each.true))
        where = "sector {} has" if group.kind == "number" else "line {} has the exponent"
        return f"{where.format(each.place)} {former} by release 0.1, or else {true}"

    if sure := having(is_former=True, is_sure=True):
        yield f"rewrote {counted(sure)}"
    if likely := having(is_former=True, is_sure=False):
        yield f"rewrote {counted(likely)} on likelihood alone; {example(likely[0])}"
    if left := having(is_former=False, is_sure=False):
        yield f"could not decide on {counted(left)}, and changed none; {example(left[0])}"
    if group.packs_fields and (sure or likely):
        yield "look at its $PACK and $UNPACK, which are unchanged: release 0.1 swapped D= and F="
