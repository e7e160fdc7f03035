"""The Python-Markdown extension that puts our blocks in a page.

It flags the lines that look like a marker or one of our fences, and leaves the site's own Markdown
to decide what they are. Those that end up in code or in a comment are examples, and get their text
back. The rest become blocks, whose HTML goes in after every other extension has finished.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from textwrap import dedent, indent
from xml.etree.ElementTree import Element, SubElement

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from markdown.util import ETX, STX, AtomicString

from diskpack.common.faults import Place
from diskpack.site.extension.places import Places
from diskpack.site.extension.syntax import Candidate, after_lead, find_candidates
from diskpack.site.pages.model import Source

# A flag is a candidate's number in Unicode's noncharacters, which no text has a use for.
_FLAG_DIGITS = "".join(map(chr, range(0xFDD0, 0xFDDA)))
_FLAG = re.compile(f"[{_FLAG_DIGITS}]+")
_TOKEN = re.compile(rf"{STX}diskpack(\d+){ETX}")
_TOKEN_LINE = re.compile(rf"^(.*){_TOKEN.pattern}", re.MULTILINE)
_FILLED = re.compile(rf"<div>{_TOKEN.pattern}</div>|{_TOKEN.pattern}")
_RAW_EXAMPLE = re.compile(r"<!--.*?-->|<(pre|script|template|textarea)\b.*?</\1>", re.DOTALL)
_HIGHLIGHTERS = ("markdown.extensions.codehilite", "pymdownx.superfences")


@dataclass(frozen=True)
class Block:
    html: str
    heading: str = ""


@dataclass(frozen=True)
class Layout:
    placed: list[Block]
    """One for each candidate that the page asked for, in order."""
    opening: list[Block] = field(default_factory=list)
    """These follow the page's title."""
    closing: list[Block] = field(default_factory=list)


Located = Sequence[tuple[Candidate, Place]]


@dataclass(frozen=True)
class Conversion:
    """The page that a `Markdown` was made for."""

    source: Source
    lay_out: Callable[[Located, Located], Layout]
    """It is given the real candidates, and those that a broken fence has turned into code."""


class BlocksExtension(Extension):
    def __init__(
        self, project: Path, conversion_of: Callable[[Markdown], Conversion | None]
    ) -> None:
        super().__init__()
        self._project = project
        self._conversion_of = conversion_of

    def extendMarkdown(self, md: Markdown) -> None:
        if not (page := self._conversion_of(md)):
            return
        state = _State(page, Places(page.source, self._project, md))
        # After snippets (32), and before the earliest of the fence extensions (31.25).
        md.preprocessors.register(_FlagLines(md, state), "diskpack_flag", 31.5)
        # After fences (25), and before raw HTML (20).
        md.preprocessors.register(_Tokenise(md, state), "diskpack_tokenise", 24)
        # After indented code (80). One that is indented under text waits for lists to take it.
        md.parser.blockprocessors.register(_Place(md, " {0,3}"), "diskpack", 79)
        md.parser.blockprocessors.register(_Place(md, " *"), "diskpack_indented", 11)
        # After footnotes (50), and before code is highlighted (30) or headings are read (5).
        md.treeprocessors.register(_LayOut(md, state), "diskpack", 35)
        md.postprocessors.register(_Fill(md, state), "diskpack", -100)


@dataclass
class _State:
    """What the steps of one conversion share."""

    page: Conversion
    places: Places
    candidates: list[Candidate] = field(default_factory=list)
    unfenced: set[int] = field(default_factory=set)
    html: dict[int, str] = field(default_factory=dict)


class _Step:
    def __init__(self, md: Markdown, state: _State) -> None:
        self.md = md
        self.state = state


class _FlagLines(_Step, Preprocessor):
    """No fence extension takes a flagged line for a fence, so none misreads our options."""

    def run(self, lines: list[str]) -> list[str]:
        extensions = self.md.registeredExtensions
        unhighlighted = not any(type(each).__module__ in _HIGHLIGHTERS for each in extensions)
        self.state.candidates = list(find_candidates(lines, with_listings=unhighlighted))
        flagged = list(lines)
        for number, candidate in enumerate(self.state.candidates):
            flag = "".join(_FLAG_DIGITS[int(digit)] for digit in str(number))
            for index in range(candidate.start, candidate.start + len(candidate.lines)):
                text = after_lead(lines[index])
                if index == candidate.start or text.startswith(("```", "~~~")):
                    flagged[index] = lines[index].removesuffix(text) + flag + text
        return flagged


class _Tokenise(_Step, Preprocessor):
    """Each candidate that no fence has taken becomes one line, a token."""

    def run(self, lines: list[str]) -> list[str]:
        self.state.unfenced = set()
        output, index = [], 0
        while index < len(lines):
            line = lines[index]
            if self.state.candidates and (flag := _FLAG.search(line)):
                number = int("".join(str(_FLAG_DIGITS.index(digit)) for digit in flag[0]))
                self.state.unfenced.add(number)
                line = line[: flag.start()].replace("\ufeff", "") + _token(number)
                index += len(self.state.candidates[number].lines) - 1
            output.append(line)
            index += 1
        return output


class _Place(BlockProcessor):
    """Gives a token an element of its own, even with no blank line around it."""

    def __init__(self, md: Markdown, indentation: str) -> None:
        super().__init__(md.parser)
        self._line = re.compile(rf"(?:^|\n){indentation}({_TOKEN.pattern})(?:\n|$)")

    def test(self, parent: Element, block: str) -> bool:
        return STX in block and bool(self._line.search(block))

    def run(self, parent: Element, blocks: list[str]) -> None:
        before, token, _, after = self._line.split(blocks.pop(0), 1)
        if before:
            self.parser.parseBlocks(parent, [before])
        SubElement(parent, "div").text = token
        if after:
            blocks.insert(0, after)


class _LayOut(_Step, Treeprocessor):
    def run(self, root: Element) -> None:
        state = self.state
        wanted = sorted(state.unfenced - self._restore_examples(root))
        swallowed = [
            number
            for number, candidate in enumerate(state.candidates)
            if candidate.follows_broken_fence and number not in state.unfenced
        ]
        located = list(zip(state.candidates, state.places.of(state.candidates), strict=True))
        layout = state.page.lay_out([located[n] for n in wanted], [located[n] for n in swallowed])

        blocks = dict(zip(wanted, layout.placed, strict=True))
        state.html = {number: block.html for number, block in blocks.items()}
        headings = {_token(n): block.heading for n, block in blocks.items() if block.heading}
        for parent in list(root.iter()) if headings else ():
            for index, child in reversed(list(enumerate(parent))):
                if child.tag == "div" and child.text in headings:
                    parent.insert(index, _element("h2", headings[child.text]))
        if layout.opening:
            # Comments may stand above the title, and MkDocs looks for it in the first element.
            title = root.findall("h1")[:1]
            rest = [each for each in root if each not in title]
            root[:] = [*title, *self._elements(layout.opening), *rest]
        root.extend(self._elements(layout.closing))

    def _restore_examples(self, root: Element) -> set[int]:
        examples = set()

        def text_of(token: re.Match[str]) -> str:
            examples.add(number := int(token[2]))
            text = dedent("\n".join(self.state.candidates[number].lines).expandtabs(4))
            return token[1] + indent(text, " " * len(token[1])).lstrip()

        def as_code(token: re.Match[str]) -> str:
            return escape(text_of(token), quote=False)

        def as_raw(example: re.Match[str]) -> str:
            return _TOKEN_LINE.sub(text_of, example[0])

        for code in (*root.iter("pre"), *root.iter("code")):
            if code.text and STX in code.text:
                code.text = AtomicString(_TOKEN_LINE.sub(as_code, code.text))
        stash = self.md.htmlStash.rawHtmlBlocks
        for index, raw in enumerate(stash):
            if isinstance(raw, str) and STX in raw:
                stash[index] = _RAW_EXAMPLE.sub(as_raw, raw)
        return examples

    def _elements(self, blocks: list[Block]) -> list[Element]:
        elements = []
        for block in blocks:
            number = len(self.state.candidates) + len(self.state.html)
            self.state.html[number] = block.html
            elements += [_element("h2", block.heading)] if block.heading else []
            elements.append(_element("div", _token(number)))
        return elements


class _Fill(_Step, Postprocessor):
    def run(self, text: str) -> str:
        text = _FLAG.sub("", text) if self.state.candidates else text
        return _FILLED.sub(
            lambda token: self.state.html.get(int(token[1] or token[2]), token[0]), text
        )


def _token(number: int) -> str:
    return f"{STX}diskpack{number}{ETX}"


def _element(tag: str, text: str) -> Element:
    element = Element(tag)
    element.text = text
    return element
