"""Finds our markers and fences in a page, and lets Markdown say which are only examples.

An extension of Markdown would know no line numbers, and could not give a page its headings. So the
page is converted once beforehand, with a numbered tag above each fence and marker: a tag that comes
out in code or in a comment stood above an example.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from markdown import Markdown
from pymdownx.superfences import highlight_validator  # type: ignore[import-untyped]

from diskpack.common.faults import closest

_FENCE = re.compile(r"\s*(`{3,}+(?=[^`]*$)|~{3,})([\s{.]*([\w+-]*)(.*))")
_MARKER = re.compile(r"\s*<!--\s*diskpack\s*:(.*)-->\s*", re.IGNORECASE)
_TAG = re.compile(r"diskpacktag(\d+)x")
_EXAMPLE = re.compile(r"<!--.*?-->|<pre\b.*?</pre>", re.DOTALL)
_ENDS_WITH_TAG = re.compile(rf"{_TAG.pattern}\s*(</\w+>)+$")
_PROSE = re.compile(r"\s*[^\s#<]")
_TAB_STOP = 4
_SUPERFENCES = "pymdownx.superfences"
_HIGHLIGHTERS = (_SUPERFENCES, "pymdownx.highlight", "pymdownx.extra", "codehilite")


@dataclass(frozen=True)
class Marker:
    start: int
    end: int
    name: str


@dataclass(frozen=True)
class Fence:
    start: int
    end: int
    """`start + 1`, if nothing closes it."""
    marks: str
    language: str
    options: str
    mishap: str = ""
    """Why it is an example, where the author cannot have meant one."""

    @property
    def is_closed(self) -> bool:
        return self.end > self.start + 1


class FenceFinder:
    def __init__(self, extensions: list[Any], configs: Mapping[str, Mapping[str, Any]]) -> None:
        """The arguments are those of the site's own Markdown."""
        # An extension that is an object belongs to another plugin, and counts what it converts.
        names = [each for each in extensions if isinstance(each, str)]
        self._highlights = not any(name.endswith(_HIGHLIGHTERS) for name in names)
        self._markdown = _structure_only(names, configs)

    def find(self, lines: list[str]) -> Iterator[Marker | Fence]:
        """In order. Each covers `lines[start:end]`."""
        fences = _fences(lines)
        ours: dict[int, Marker | Fence] = {
            start: fence for start, fence in fences.items() if self._is_ours(fence)
        }
        for start, line in enumerate(lines):
            if marker := _MARKER.fullmatch(line):
                ours[start] = Marker(start, start + 1, marker[1].strip().lower())
        if not ours:
            return
        html = self._markdown.reset().convert(_tagged(lines, fences, ours))
        uses = Counter(indent_of(lines[start]) + each.marks for start, each in fences.items())
        for example in _EXAMPLE.findall(html):
            starts = list(map(int, _TAG.findall(example)))
            mishap = _mishap(example, starts, lines, uses) if starts else ""
            for found in filter(None, (ours.pop(start, None) for start in starts)):
                if mishap and isinstance(found, Fence) and found.language == "playthrough":
                    ours[found.start] = replace(found, end=found.start + 1, mishap=mishap)
        end = 0
        for start in sorted(ours):
            if start >= end:
                yield ours[start]
                end = ours[start].end

    def _is_ours(self, fence: Fence) -> bool:
        if fence.language == "iskra":
            return self._highlights and fence.end > fence.start + 2
        return _is_like_playthrough(fence.language)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())].expandtabs(_TAB_STOP)


@lru_cache(maxsize=64)
def _is_like_playthrough(language: str) -> bool:
    return bool(closest(language, ["playthrough"], cutoff=0.8))


def _structure_only(names: list[str], configs: Mapping[str, Mapping[str, Any]]) -> Markdown:
    """The site's Markdown, less what takes time or runs code and moves no block."""
    names = [name for name in names if not name.endswith("codehilite")]
    if _SUPERFENCES in names:
        # With no `format`, a fence takes the same options and is plain code.
        settings = configs.get(_SUPERFENCES, {})
        custom = [{"name": "*", "class": "", "validator": highlight_validator}]
        custom += [
            {key: value for key, value in fence.items() if key != "format"}
            for fence in settings.get("custom_fences", ())
        ]
        configs = {**configs, _SUPERFENCES: {**settings, "custom_fences": custom}}
    markdown = Markdown(extensions=names, extension_configs=configs)
    for name in ("inline", "toc"):
        markdown.treeprocessors.deregister(name, strict=False)
    return markdown


def _fences(lines: list[str]) -> dict[int, Fence]:
    """Each line that looks like a fence, as it would be if it opened one."""
    fences = {}
    closings: dict[str, int] = {}
    for start in reversed(range(len(lines))):
        if found := _FENCE.fullmatch(lines[start]):
            marks, header, language, options = found.groups()
            # Either fence extension lets braces hold the options, or the language as well.
            end = closings.get(marks, start) + 1
            fences[start] = Fence(start, end, marks, language.lower(), options.strip("{} \t"))
            if not header.strip():
                closings[marks] = start
    return fences


def _tagged(lines: list[str], fences: dict[int, Fence], ours: dict[int, Marker | Fence]) -> str:
    tagged = list(lines)
    tags = set(ours)
    for start, fence in fences.items():
        indent = indent_of(lines[start])
        if not fence.is_closed and lines[start].strip() != fence.marks:
            # Markdown would search the rest of the page for the end of each.
            tagged[start] = f"{indent}text"
            continue
        tags.add(start)
        if start in ours:
            # Our options, and a closing fence that is out of line, are more than Markdown takes.
            tagged[start] = f"{indent}{fence.marks}text"
            if abs(len(indent_of(lines[fence.end - 1])) - len(indent)) < _TAB_STOP:
                tagged[fence.end - 1] = indent + fence.marks
    for start in tags:
        tagged[start] = f"\n{indent_of(tagged[start])}diskpacktag{start}x\n\n{tagged[start]}"
    return "\n".join(tagged)


def _mishap(example: str, starts: list[int], lines: list[str], uses: Counter[str]) -> str:
    """What made an example by accident, if anything did. `starts` are its tagged lines."""
    if _ENDS_WITH_TAG.search(example):
        # It is fenced, and holds a fence like the one that closes it, or the page has one to spare.
        *inside, closing = (indent_of(lines[start]) + lines[start].strip() for start in starts)
        if uses[closing] % 2 or any(line.startswith(closing) for line in inside):
            return "a fence above it is open. Close each with exactly the marks that opened it"
    elif example.startswith("<pre") and starts[0]:
        # Indented code does not begin in the middle of a paragraph.
        above, first = lines[starts[0] - 1 : starts[0] + 1]
        if _PROSE.match(above) and len(indent_of(first)) - len(indent_of(above)) >= _TAB_STOP:
            return "it is indented under a line of text. Line it up with that text"
    return ""
