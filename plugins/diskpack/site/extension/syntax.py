"""What our markers and fences look like. Whether one is only an example is not decided here."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from diskpack.common.faults import closest

MARKER, LISTING, PLAYTHROUGH, EXAMPLE = "<!--", "iskra", "playthrough", "iskra-run"

# An included file may bring its byte order mark, and a block may share a line with a list's bullet.
_LEAD = re.compile(r"[\s\ufeff]*+(?:(?:[-*+]|\d+\.)\s+)?")
_FENCE = re.compile(
    _LEAD.pattern + r"""(`{3,}+(?=[^`]*$|(?:[^`"]|"[^"]*")*+$)|~{3,})[\s{.]*"""
    r"(iskra run\b|[\w+-]*)(.*)"
)
_MARKER = re.compile(_LEAD.pattern + r"<!--\s*diskpack\s*:(.*)-->\s*", re.IGNORECASE)
_TAB_STOP = 4


@dataclass(frozen=True)
class Candidate:
    start: int
    lines: tuple[str, ...]
    """A marker has one, and so has a fence that nothing closes. The first has no bullet."""
    kind: str
    """`MARKER`, or a fence's language."""
    argument: str
    """A marker's name, or a fence's options."""
    follows_broken_fence: bool = False
    """If it turns out to be inside a fence, the author cannot have meant that."""

    @property
    def body(self) -> tuple[str, ...]:
        return self.lines[1:-1]


def find_candidates(lines: Sequence[str], *, with_listings: bool = True) -> Iterator[Candidate]:
    found: list[tuple[Candidate, str]] = []
    outer = ""  # The indentation and marks of another fence that seems to be open.
    broken = {""}
    resume = 0
    for start, line in enumerate(lines):
        if start < resume:
            continue
        fence = _FENCE.fullmatch(line)
        if outer and line.strip():
            text = line.expandtabs(_TAB_STOP).rstrip()
            if text == outer:
                outer = ""
                continue
            if text.startswith(outer):
                broken.add(outer)
            elif not text.startswith(_indent(outer)):
                broken.add(outer)
                outer = ""
        if marker := _MARKER.fullmatch(line):
            found.append(
                (Candidate(start, (_unbulleted(line),), MARKER, marker[1].strip().lower()), outer)
            )
        elif fence and _is_ours(language := fence[2].lower(), with_listings):
            end = _end_of_fence(lines, start, fence[1], outer)
            if language != LISTING or end > start + 2:
                # Either fence extension lets braces hold the options, or the language as well.
                options = fence[3].strip("{} \t")
                own = (_unbulleted(line), *lines[start + 1 : end])
                found.append((Candidate(start, own, language, options), outer))
            resume = end
        elif fence and not outer:
            outer = _indent(_unbulleted(line)) + fence[1]
    broken.add(outer)
    return (replace(each, follows_broken_fence=around in broken) for each, around in found)


def after_lead(line: str) -> str:
    return _LEAD.sub("", line, count=1)


def _unbulleted(line: str) -> str:
    lead = line.removesuffix(text := after_lead(line)).replace("\ufeff", "")
    return " " * len(lead.expandtabs(_TAB_STOP)) + text


def _indent(line: str) -> str:
    return line.removesuffix(line.lstrip()).expandtabs(_TAB_STOP)


@lru_cache(maxsize=64)
def _is_ours(language: str, with_listings: bool) -> bool:
    """A misspelt playthrough or example is ours too, so that it is reported and not passed over."""
    if language == LISTING:
        return with_listings
    return bool(closest(language, [PLAYTHROUGH, EXAMPLE], cutoff=0.8))


def _end_of_fence(lines: Sequence[str], start: int, marks: str, outer: str) -> int:
    """Just after its closing line, which may be a little out of line; else after its opening."""
    column = len(_indent(_unbulleted(lines[start])))
    for index in range(start + 1, len(lines)):
        line = lines[index].expandtabs(_TAB_STOP).rstrip()
        if line.lstrip().startswith(marks) or (outer and line == outer):
            is_in_line = abs(len(_indent(line)) - column) < _TAB_STOP
            return index + 1 if is_in_line and line.lstrip() == marks else start + 1
    return start + 1
