"""Finds markers and fences in Markdown, leaving alone those that are only examples.

This reads the text rather than extend Python-Markdown, so that it knows line numbers and works the
same whichever fence extension a site has.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})[\s{.]*([\w+-]*)(.*)")
_MARKER = re.compile(r"\s*<!--\s*diskpack\s*:(.*)-->\s*", re.IGNORECASE)
_CONTAINER = re.compile(r"\s*(!!!|\?\?\?\+?|===[!+]*|[-*+:]|\d+[.)]|\[\^.+\]:)\s")
_TAB_STOP = 4


@dataclass(frozen=True)
class Marker:
    start: int
    end: int
    name: str


@dataclass(frozen=True)
class Fence:
    start: int
    end: int
    language: str
    options: str
    body: list[str] | None
    """None if the fence is never closed."""


def scan(lines: list[str]) -> Iterator[Marker | Fence]:
    """Each covers `lines[start:end]`."""
    index = 0
    while index < len(lines):
        line = lines[index]
        end = index + 1
        if marker := _MARKER.fullmatch(line):
            if not _is_indented_code(lines, index):
                yield Marker(index, end, marker[1].strip().lower())
        elif fence := _FENCE.fullmatch(line):
            closing = next(
                (at for at in range(end, len(lines)) if lines[at].strip() == fence[1]), None
            )
            body = None if closing is None else lines[end:closing]
            end = end if closing is None else closing + 1
            if not _is_indented_code(lines, index):
                # Either fence extension lets braces hold the options, or the language as well.
                yield Fence(index, end, fence[2].lower(), fence[3].strip("{} \t"), body)
        elif line.startswith("<!--"):
            end = next((at + 1 for at in range(index, len(lines)) if "-->" in lines[at]), end)
        index = end


def indent_of(line: str) -> int:
    expanded = line.expandtabs(_TAB_STOP)
    return len(expanded) - len(expanded.lstrip(" "))


def _is_indented_code(lines: list[str], index: int) -> bool:
    """Indented further than the list item, admonition or tab around it accounts for."""
    indent = indent_of(lines[index])
    if indent < _TAB_STOP:
        return False
    for above in range(index - 1, -1, -1):
        line = lines[above]
        if line.strip() and indent_of(line) <= indent - _TAB_STOP:
            is_child = _CONTAINER.match(line) and indent - indent_of(line) < 2 * _TAB_STOP
            return not is_child or _is_indented_code(lines, above)
    return True
