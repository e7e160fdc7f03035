"""A program's table of contents. BASIC has no routines as such, so calls and remarks mark them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from iskra.basic import charset
from iskra.basic.tree import Line, Program, Statement, Text

_ORNAMENT = "-*=#+<>.!/%"
# One sign alone may belong to the words, as in "A%" or "/NOTE/", unless it is an asterisk.
_LEADING_ORNAMENT = re.compile(rf"(?:[{_ORNAMENT}]{{2,}} ?|[*=#] ?|[{_ORNAMENT}] )*")
_WORD = re.compile(r"[^\W\d]{2}")
_MOST_HEADING_WORDS = 7


class Routine(NamedTuple):
    first: int
    """The line of its opening remark, if remarks lead into it. It runs up to the next routine."""
    entries: tuple[int, ...]
    """The lines that control enters by."""
    name: str
    """Such as `DEFFN'100` or `FNX`, or empty."""
    title: str
    """Its opening remark without ornament, or empty."""
    callers: tuple[int, ...]
    """The lines that call an entry, or jump to one from outside the routine."""
    title_line: int | None = None
    """The line of the remark that the title comes from."""


class _Remark(NamedTuple):
    line: int
    words: str
    is_ornamented: bool


class _Opening(NamedTuple):
    """A line of code with the remark lines before it: a place where a routine could start."""

    lines: list[Line]
    remarks: list[_Remark]  # those with words

    @property
    def first(self) -> int:
        return self.lines[0].number

    @property
    def is_ornamented(self) -> bool:
        return any(remark.is_ornamented for remark in self.remarks)


def routines_of(
    program: Program,
    callers: Mapping[int, tuple[int, ...]],
    calls: Set[tuple[int, int]],
    names: Mapping[int, str],
) -> tuple[Routine, ...]:
    """`calls` has each GOSUB's or FN's line and target. `names` is by the defining line."""
    if not program.lines:
        return ()
    entered = {program.lines[0].number, *names, *(target for _, target in calls)}
    starts = _starts(list(_openings(program)), entered, callers)
    ends = [*(each.first for each in starts[1:]), program.lines[-1].number + 1]
    routines = []
    for opening, end in zip(starts, ends, strict=True):
        numbers = [line.number for line in opening.lines]
        arrivals = [
            (caller, target)
            for target in numbers
            for caller in callers.get(target, ())
            if (caller, target) in calls or not opening.first <= caller < end
        ]
        entries = sorted({*entered.intersection(numbers), *(target for _, target in arrivals)})
        title = _title(opening, set(entries))
        routines.append(
            Routine(
                opening.first,
                tuple(entries) or (opening.first,),
                names.get(numbers[-1], ""),
                title.words if title else "",
                tuple(sorted({caller for caller, _ in arrivals})),
                title.line if title else None,
            )
        )
    return tuple(routines)


def _starts(
    openings: list[_Opening], entered: Set[int], callers: Mapping[int, tuple[int, ...]]
) -> list[_Opening]:
    """What is called or has a heading, and other remarks that are jumped to from elsewhere."""
    titled = [each for each in openings if each.remarks]
    # Where an author ornaments the headings, plain remarks are only comments.
    ornamented = sum(each.is_ornamented for each in titled)
    has_plain_headings = ornamented < 2 or 4 * ornamented < len(titled)
    firsts = [
        each.first
        for each in openings
        if each.is_ornamented
        or (has_plain_headings and _is_plain_heading(each))
        or any(line.number in entered for line in each.lines)
    ]
    jumped_to = [
        each.first
        for each in titled
        for line in each.lines
        for caller in callers.get(line.number, ())
        if bisect_right(firsts, caller) != bisect_right(firsts, each.first)
    ]
    chosen = {*firsts, *jumped_to}
    return [each for each in openings if each.first in chosen]


def _is_plain_heading(opening: _Opening) -> bool:
    """A few words on a line of their own, which are no formula and no disabled statement."""
    if len(opening.remarks) != 1 or opening.remarks[0].line == opening.lines[-1].number:
        return False
    words = opening.remarks[0].words
    return len(words.split()) <= _MOST_HEADING_WORDS and not re.search(r"[=$;]|\(\)", words)


def _openings(program: Program) -> Iterator[_Opening]:
    opening, follows_rule = _Opening([], []), False
    for line in program.lines:
        text = _remark_text(line.statements[0]) if line.statements else ""
        words, is_ornamented = _without_ornament(text)
        is_ornamented |= follows_rule
        follows_rule = not words and len(text) > 3
        if words and is_ornamented and opening.remarks and not opening.is_ornamented:
            yield opening  # a heading does not belong with the comments above it
            opening = _Opening([], [])
        opening.lines.append(line)
        if words:
            opening.remarks.append(_Remark(line.number, words, is_ornamented))
        if any("remark" not in statement for statement in line.statements):
            yield opening
            opening, follows_rule = _Opening([], []), False
    # Remarks at the very end head nothing, but a short program may have nothing else.
    if opening.lines:
        yield opening if opening.first == program.lines[0].number else _Opening(opening.lines, [])


def _title(opening: _Opening, entries: Set[int]) -> _Remark | None:
    """The remark that is entered, or the heading, or the first; or else one beside a DEFFN."""
    if opening.remarks:
        return min(
            opening.remarks, key=lambda each: (each.line not in entries, not each.is_ornamented)
        )
    match opening.lines[-1].statements:
        case (definition, remark, *_) if definition.form.keyword.startswith("DEFFN"):
            beside = _Remark(opening.lines[-1].number, *_without_ornament(_remark_text(remark)))
            return beside if beside.words else None
    return None


def _remark_text(statement: Statement) -> str:
    remark = statement.get("remark")
    text = charset.glyphs(remark.data) if isinstance(remark, Text) else ""
    return " ".join(text.replace("¤", "$").split())  # as a listing spells it


def _without_ornament(text: str) -> tuple[str, bool]:
    """A remark's words, if it has any, and whether ornament came before them."""
    if not _WORD.search(text):
        return "", False
    start, end = _ornament_size(text), len(text) - _ornament_size(text[::-1])
    words = text[start:end].strip()
    if words.count('"') == 2 and words[0] == words[-1] == '"':
        words = _without_ornament(words[1:-1].strip())[0]
    return words, start > 2 or (start > 0 and end < len(text))


def _ornament_size(text: str) -> int:
    found = _LEADING_ORNAMENT.match(text)
    return found.end() if found else 0
