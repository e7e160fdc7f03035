"""Finds the `#L120` links in a file's Markdown, and works out the edits that make them follow.

Python-Markdown keeps no source positions. So each `#L120` in the text is given a serial number, and
the page is converted: the numbers that come out in a link's address belong to real links.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from html.parser import HTMLParser
from typing import NamedTuple

from markdown import Markdown
from mkdocs.config.defaults import MkDocsConfig

_LINES = r"#L(?P<first>0|[1-9][0-9]{0,3})(?:-L(?P<last>0|[1-9][0-9]{0,3}))?"
_FRAGMENT = re.compile(rf"{_LINES}(?![^\W_]|-)")
_ADDRESS = re.compile(rf"(?P<path>[^#]*){_LINES}(?:diskpack(?P<serial>[0-9]+))?")
# A label that is only the line's number, or the range: `[120](#L120)`, `<a href="#L120">120</a>`.
_NUMBERS = r"[`*_]*#?L?(?P<first>[0-9]+)(?: ?[-–—] ?L?(?P<last>[0-9]+))?[`*_]*"
_LABEL_BEFORE = re.compile(rf"\[{_NUMBERS}\]\(\s*(?:<[^<>]*|[^\s<>()]*)\Z")
_HREF_BEFORE = re.compile(r"<a\s[^<>]*\Z")
_LABEL_AFTER = re.compile(rf"""(?:["'][^<>]*|\s[^<>]*|)>(?:<code>)?{_NUMBERS}(?:</code>)?</a>""")
# SuperFences does not take a line such as ```playthrough seed=1 for a fence.
_FENCE_OPTIONS = re.compile(r"^([> \t]*(?:`{3,}|~{3,}) *[\w-]+)[ \t][^`\n]*$", re.MULTILINE)


class Edit(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class LineLink:
    path: str
    """The address without its fragment."""
    lines: tuple[int, ...]
    """One line, or both ends of a range."""
    labels: list[str]
    """As the reader sees them. A reference may be used any number of times."""
    fragment: re.Match[str] | None
    """In the page's text. None if the link comes from a file that the page includes."""

    def lines_after(self, moved: Mapping[int, int]) -> tuple[int, ...] | None:
        """A range goes on covering the same lines. None if the link leads to no line."""
        covered = [new for old, new in moved.items() if min(self.lines) <= old <= max(self.lines)]
        ends = sorted(covered[:1] + covered[-1:], reverse=self.lines[0] > self.lines[-1])
        return tuple(ends[: len(self.lines)]) or None

    @property
    def numeric_label(self) -> re.Match[str] | None:
        """The label in the page's text, if it only repeats the address's numbers."""
        if not self.fragment:
            return None
        text, (start, end) = self.fragment.string, self.fragment.span()
        label = _LABEL_BEFORE.search(text, text.rfind("[", 0, start), start)
        if not label and _HREF_BEFORE.search(text, text.rfind("<", 0, start), start):
            label = _LABEL_AFTER.match(text, end)
        return label if label and _numbers(label) == self.lines else None

    def edits(self, lines: tuple[int, ...]) -> Iterator[Edit]:
        for match in filter(None, (self.fragment, self.numeric_label)):
            for group, line in zip(("first", "last"), lines, strict=False):
                yield Edit(*match.span(group), str(line))


def line_links(
    text: str, markdown_in: Callable[[str], list[str]], config: MkDocsConfig
) -> list[LineLink]:
    """`text` is a whole file as it was saved, and `markdown_in` gives the parts to convert."""
    fragments = list(_FRAGMENT.finditer(text))
    numbered = edited(
        text, [Edit(each.end(), each.end(), f"diskpack{n}") for n, each in enumerate(fragments)]
    )
    markdown, anchors = _markdown(config), _Anchors()
    for part in markdown_in(numbered):
        anchors.feed(markdown.reset().convert(_FENCE_OPTIONS.sub(r"\1", part)))
        for address, _ in markdown.references.values():  # one that is not used has no label
            anchors.labels.setdefault(address, [])
    links = [
        LineLink(
            found["path"],
            _numbers(found),
            [re.sub("diskpack[0-9]+", "", label) for label in labels],
            fragments[int(found["serial"])] if found["serial"] else None,
        )
        for address, labels in anchors.labels.items()
        if (found := _ADDRESS.fullmatch(address.strip()))
    ]
    return sorted(links, key=lambda link: link.fragment.start() if link.fragment else len(text))


def edited(text: str, edits: list[Edit]) -> str:
    for start, end, new in sorted(set(edits), reverse=True):
        text = text[:start] + new + text[end:]
    return text


def as_mkdocs_reads(text: str) -> str:
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))


def _numbers(match: re.Match[str]) -> tuple[int, ...]:
    return tuple(int(number) for number in match.group("first", "last") if number)


def _markdown(config: MkDocsConfig) -> Markdown:
    """The site's own, except that it drops every fenced block, whatever its language."""
    fence = {
        "name": "*",
        "class": "",
        "validator": lambda *_: True,
        "format": lambda *_, **__: "<hr>",
    }
    return Markdown(
        extensions=[*config.markdown_extensions, "pymdownx.superfences"],
        extension_configs={
            **config.mdx_configs,
            "pymdownx.superfences": {"custom_fences": [fence]},
        },
    )


class _Anchors(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.labels: dict[str, list[str]] = {}
        """By address."""
        self._open: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("a", "area") and (address := dict(attrs).get("href")):
            self._open = self.labels.setdefault(address, [])
            self._open.append("")

    def handle_data(self, data: str) -> None:
        if self._open:
            self._open[-1] += data

    def handle_endtag(self, tag: str) -> None:
        if tag == "a":
            self._open = []
