"""Rewrites the numbers that release 0.1 stored wrongly: in records, and constants' exponents."""

from collections import defaultdict
from collections.abc import Iterator

from iskra.disk.image import Disk
from iskra.disk.migration.judging import Judge, Verdict
from iskra.disk.migration.readings import Group, Reading, find_groups
from iskra.disk.numerals import FORMER_FORM, MIGRATE_COMMAND
from iskra.messages import Message, joined

__all__ = ["former_files", "mended", "surely_mended"]

_SWAPPED_FIELDS = Message(
    "look at its $PACK and $UNPACK, which are unchanged: release 0.1 swapped D= and F="
)


def mended(disk: Disk, original: Disk | None, everything: bool) -> tuple[Disk, list[str]]:
    groups = find_groups(disk)
    if original:
        groups = list(_changed(groups, original))
    judge = Judge(groups, changed=bool(original), everything=everything)
    image = bytearray(bytes(disk))
    notices: list[str] = []
    for group in groups:
        verdicts = list(judge.verdicts(group))
        _rewrite(image, [each for one in verdicts if one.is_former for each in one.readings])
        notices += (joined(": ", [group.name, notice]) for notice in _notices(group, verdicts))
    return Disk(bytes(image)), notices


def surely_mended(disk: Disk, whole: Disk) -> tuple[Disk, list[str]]:
    """Changes only what is beyond doubt. `disk` is `whole`, or a copy of some of it."""
    groups = find_groups(whole)
    judge = Judge(groups, changed=False, everything=False)
    image = bytearray(bytes(disk))
    notices: list[str] = []
    for group in groups:
        verdicts = list(judge.verdicts(group))
        sure, likely = (
            [each for each in readings if image.startswith(each.data, each.offset)]
            for readings in (_having(verdicts, True, True), _having(verdicts, True, False))
        )
        _rewrite(image, sure)
        if sure:
            notices.append(
                Message(
                    "%(name)s: converted %(counted)s from the form of release 0.1; %(command)s "
                    "saves a converted copy",
                    name=group.name,
                    counted=_counted(group, sure),
                    command=MIGRATE_COMMAND,
                )
            )
        if likely:
            notices.append(
                Message(
                    "%(name)s: did not convert %(counted)s that release 0.1 may have written; "
                    "%(example)s. If it did, run %(command)s",
                    name=group.name,
                    counted=_counted(group, likely),
                    example=_example(group, likely[0]),
                    command=MIGRATE_COMMAND,
                )
            )
        if group.packs_fields and sure:
            notices.append(joined(": ", [group.name, _SWAPPED_FIELDS]))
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


def _rewrite(image: bytearray, readings: list[Reading]) -> None:
    for each in readings:
        image[each.offset : each.offset + len(each.data)] = each.mended


def _having(verdicts: list[Verdict], is_former: bool, is_sure: bool) -> list[Reading]:
    alike = (one for one in verdicts if (one.is_former, one.is_sure) == (is_former, is_sure))
    return [each for one in alike for each in one.readings]


def _counted(group: Group, readings: list[Reading]) -> Message:
    count = len(readings)
    if group.kind == "number":
        return Message("%(count)s numbers", count=count) if count > 1 else Message("1 number")
    return Message("%(count)s constants", count=count) if count > 1 else Message("1 constant")


def _example(group: Group, each: Reading) -> Message:
    former, true = (f"{float(value or 0):.13G}" for value in (each.former, each.true))
    if group.kind == "number":
        return Message(
            "sector %(place)s has %(former)s by release 0.1, or else %(true)s",
            place=each.place,
            former=former,
            true=true,
        )
    return Message(
        "line %(place)s has the exponent %(former)s by release 0.1, or else %(true)s",
        place=each.place,
        former=former,
        true=true,
    )


def _notices(group: Group, verdicts: list[Verdict]) -> Iterator[Message]:
    if sure := _having(verdicts, is_former=True, is_sure=True):
        yield Message("rewrote %(counted)s", counted=_counted(group, sure))
    if likely := _having(verdicts, is_former=True, is_sure=False):
        example = _example(group, likely[0])
        yield Message(
            "rewrote %(counted)s on likelihood alone; %(example)s",
            counted=_counted(group, likely),
            example=example,
        )
    if left := _having(verdicts, is_former=False, is_sure=False):
        example = _example(group, left[0])
        yield Message(
            "could not decide on %(counted)s, and changed none; %(example)s",
            counted=_counted(group, left),
            example=example,
        )
    if group.packs_fields and (sure or likely):
        yield _SWAPPED_FIELDS
