"""Lays a page out: Markdown for the title and headings, and a slot for each block.

Blocks go into their slots only after the search plugin has read the page. So listings stay out of
any theme's index, and nothing from a disk passes through Markdown or another plugin's templating.
"""

import re
from collections.abc import Callable
from functools import partial
from html import escape

from diskpack.common.faults import Faults, Place, PublishError, suggest
from diskpack.common.log import log
from diskpack.common.text import squeeze
from diskpack.common.words import _
from diskpack.site.pages.fences import Fence, FenceFinder, Marker, indent_of
from diskpack.site.pages.model import DiskPage
from diskpack.site.playthroughs.block import read_playthrough
from diskpack.site.playthroughs.check import check
from diskpack.site.render.blocks import Blocks
from diskpack.site.render.faults import failed_block

HEADING_SLOT = "<!--diskpack-heading-->"
_SLOT = re.compile(r"(<p>\s*)?<!--diskpack-slot (\d+)-->(?(1)\s*</p>)")
TITLE = re.compile(
    r"(?:[ \t]*\n|<!--(?!\s*diskpack)(?>(?s:.*?)-->))*(?P<heading>#(?!#).*|.+\n=+ *)(\n|$)"
)
"""A heading that opens the notes, after any blank lines and comments."""
_MARKERS = (
    *("player", "downloads", "programs", "provenance", "sectors", "source"),
    *("statements", "coverage", "unreached", "grammar", "suite"),
)


class Composition:
    def __init__(
        self, blocks: Blocks, page: DiskPage | None, faults: Faults, *, is_held: bool = False
    ) -> None:
        """A page is held when a fault, gathered already, hides which disk it shows."""
        self._blocks = blocks
        self._page = page
        self._faults = faults
        self._is_held = is_held
        self._slots: list[Callable[[], str]] = []
        self._placed: set[str] = set()
        self.faults_in_place: list[str] = []

    def expand(self, markdown: str, start: Place, finder: FenceFinder) -> str:
        """`start` is where the Markdown begins in its file."""
        lines = markdown.split("\n")
        output: list[str] = []
        copied = 0
        for found in finder.find(lines):
            place = Place(start.file, start.line + found.start)
            if isinstance(found, Fence) and found.mishap:
                log.warning(f"{place}: this playthrough is never played, since {found.mishap}.")
                continue
            try:
                text = self._expanded(found, lines[found.start + 1 : found.end - 1], place)
            except PublishError as error:
                text = self._failed(error)
            indent = indent_of(lines[found.start])
            output += lines[copied : found.start]
            output += ["", *(indent + line for line in text.split("\n")), ""]
            copied = found.end
        body = "\n".join(output + lines[copied:])
        return self._frame(body, self._page) if self._page else body

    def fill(self, html: str) -> str:
        return _SLOT.sub(lambda slot: self._slots[int(slot[2])](), html)

    def _expanded(self, found: Marker | Fence, body: list[str], place: Place) -> str:
        if isinstance(found, Marker):
            return "" if self._is_held else self._marker(found.name, place)
        if found.language == "iskra":
            return self._slot(partial(self._blocks.fence, body))
        if found.language != "playthrough":
            raise place.error(f"'{found.language}' is never played. Write 'playthrough'.")
        if self._is_held:
            message = "This playthrough will be played once the site's fault is mended."
            return self._slot(partial(failed_block, message, None))
        return self._playthrough(found, body, place)

    def _failed(self, error: PublishError) -> str:
        self._faults.add(error)
        self.faults_in_place.append(str(error))
        return self._slot(partial(failed_block, str(error), len(self.faults_in_place) - 1))

    def _frame(self, body: str, page: DiskPage) -> str:
        """The title, and around the notes each block that no marker has placed."""
        if title := TITLE.match(body):
            heading, body = title["heading"], body[title.end() :]
        else:
            heading = f"# {_literal(page.title)}"
        before = ["suite", "player"] if page.program else ["player", "suite", "programs"]
        after = ["provenance", "sectors", "source"] if page.program else ["sectors", "provenance"]
        parts = [heading, HEADING_SLOT, self._block("facts", page)]
        parts += [self._block(name, page) for name in before if name not in self._placed]
        parts.append(body)
        parts += [self._block(name, page) for name in after if name not in self._placed]
        return "\n\n".join(parts) + "\n"

    def _marker(self, name: str, place: Place) -> str:
        if name not in _MARKERS:
            raise place.error(f"unknown marker '{name}'. {suggest(name, _MARKERS)}")
        if name in self._placed:
            raise place.error(f"the marker '{name}' is already on this page.")
        self._placed.add(name)
        if name == "grammar":
            return self._slot(self._blocks.grammar)
        if not self._page:
            raise place.error(f"the marker '{name}' needs 'disk' in the page's front matter.")
        return self._block(name, self._page)

    def _block(self, name: str, page: DiskPage) -> str:
        heading = {
            "provenance": page.pack.manifest.provenance.heading,
            "sectors": _("The sector map"),
            "source": _("The source"),
            "programs": _("The programs") if page.pack.published else None,
            "suite": _("What loads what") if not page.program and page.pack.suite.loaders else None,
        }.get(name)
        slot = self._slot(partial(getattr(self._blocks, name), page))
        if name == "player":
            return f"{slot}\n\n{self._slot(partial(self._downloads_unless_placed, page))}"
        return f"## {heading}\n\n{slot}" if heading else slot

    def _downloads_unless_placed(self, page: DiskPage) -> str:
        return "" if "downloads" in self._placed else self._blocks.downloads(page)

    def _playthrough(self, fence: Fence, body: list[str], place: Place) -> str:
        page = self._page
        if not fence.is_closed:
            raise place.error("this playthrough has no closing fence.")
        if not (page and page.subject):
            raise place.error("a playthrough needs 'disk' and 'program' in the front matter.")
        playthrough = read_playthrough(fence.options, body, place)
        recording = self._blocks.record(page, playthrough.seed, playthrough.answers)
        check(playthrough, recording)
        page.recordings.append(recording)
        return self._slot(partial(self._blocks.playthrough, page, playthrough, recording))

    def _slot(self, render: Callable[[], str]) -> str:
        self._slots.append(render)
        return f"<!--diskpack-slot {len(self._slots) - 1}-->"


def _literal(text: str) -> str:
    """Markdown that shows exactly this text."""
    return re.sub(r"[^\w ,.-]|_", lambda sign: f"&#{ord(sign[0])};", squeeze(text))


def theme_text(text: str) -> str:
    """Text for `page.meta`, which themes write into HTML as it is."""
    return escape(squeeze(text), quote=False).replace('"', "&quot;")
