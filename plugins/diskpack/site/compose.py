"""Decides which blocks a page has and where they go, and checks its playthroughs and examples."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from diskpack.common.faults import Faults, Place, PublishError, closest, suggest
from diskpack.common.log import log
from diskpack.common.words import _
from diskpack.packs.model import Pack
from diskpack.site.extension import Block, Layout, Located
from diskpack.site.extension.syntax import EXAMPLE, LISTING, MARKER, PLAYTHROUGH, Candidate
from diskpack.site.html import delimited
from diskpack.site.pages.model import DiskPage
from diskpack.site.playthroughs.block import read_playthrough
from diskpack.site.playthroughs.check import check
from diskpack.site.playthroughs.example import Example, read_example, run_example
from diskpack.site.playthroughs.record import Recording
from diskpack.site.render.blocks import Blocks
from diskpack.site.render.example import example_html
from diskpack.site.render.faults import failed_block

_MARKERS = (
    *("player", "downloads", "programs", "provenance", "sectors", "source"),
    *("statements", "coverage", "unreached", "grammar", "suite", "disks", "copies"),
)
_OF_THE_SITE = ("grammar", "disks")
_PLAYED = {PLAYTHROUGH: "playthrough", EXAMPLE: "example"}
_Around = tuple[tuple[str, ...], tuple[str, ...]]
# The blocks that a page has before and after its notes, unless a marker places them.
_AROUND_A_PROGRAM: _Around = (
    ("suite", "player"),
    ("provenance", "copies", "data", "sectors", "source"),
)
_AROUND_A_DATA_FILE = (("records",), ("provenance", "downloads", "sectors"))
_AROUND_A_PACK: _Around = (("player", "suite", "programs", "data"), ("sectors", "provenance"))


class Composition:
    """One conversion of a page's Markdown."""

    def __init__(
        self, blocks: Blocks, page: DiskPage | None, faults: Faults, *, is_held: bool
    ) -> None:
        """A page is held when a fault, gathered already, hides which disk it shows."""
        self._blocks = blocks
        self._page = page
        self._faults = faults
        self._is_held = is_held
        self._placed: set[str] = set()
        self._recordings: list[Recording] = []
        self.example_disks: dict[str, Pack] = {}
        """Those that examples use, apart from the page's own."""

    def whole_page(self, wanted: Located, swallowed: Located) -> Layout:
        for candidate, place in swallowed:
            if noun := _PLAYED.get(candidate.kind):
                log.warning(
                    f"{place}: this {noun} is never played, since a fence above it is open. "
                    "Close each fence with exactly the marks that opened it."
                )
        # The listing and the coverage show what the playthroughs ran, so all are played first.
        makers = [self._read(*each) for each in wanted]
        borrowed = [self._provenance_of(pack) for pack in self.example_disks.values()]
        if not self._page:
            return Layout([make() for make in makers], closing=borrowed)
        self._page = replace(self._page, recordings=tuple(self._recordings))
        self._blocks.site.pages.add(self._page)
        opening, closing = _AROUND_A_PROGRAM if self._page.program else _AROUND_A_PACK
        if self._page.data_file:
            opening, closing = _AROUND_A_DATA_FILE
        return Layout(
            [make() for make in makers],
            [self._block(name) for name in ("heading", "facts", *opening) if self._is_free(name)],
            [self._block(name) for name in closing if self._is_free(name)] + borrowed,
        )

    def excerpt(self, wanted: Located) -> Layout:
        """Part of the page that is shown in another, as a blog's index does. It has fences only."""
        return Layout(
            [Block("") if each.kind == MARKER else self._read(each, at)() for each, at in wanted]
        )

    def _read(self, candidate: Candidate, place: Place) -> Callable[[], Block]:
        try:
            if candidate.kind == MARKER:
                return self._marker(candidate.argument, place)
            html = self._fence(candidate, place)
        except PublishError as error:
            self._faults.add(error)
            html = failed_block(str(error), self._faults.messages.index(error.messages[0]))
        return partial(Block, delimited("fence", html))

    def _marker(self, name: str, place: Place) -> Callable[[], Block]:
        if self._is_held:
            return partial(Block, "")
        if name not in _MARKERS:
            raise place.error(f"unknown marker '{name}'. {suggest(name, _MARKERS)}")
        if name in self._placed:
            raise place.error(f"the marker '{name}' is already on this page.")
        if name not in _OF_THE_SITE and not self._page:
            raise place.error(f"the marker '{name}' needs 'disk' in the page's front matter.")
        self._placed.add(name)
        return partial(self._block, name)

    def _is_free(self, name: str) -> bool:
        return name not in self._placed

    def _block(self, name: str) -> Block:
        if not (page := self._page) or name in _OF_THE_SITE:
            return Block(delimited(name, getattr(self._blocks, name)()))
        html = getattr(self._blocks, name)(page)
        if name == "player" and self._is_free("downloads"):
            html += self._blocks.downloads(page)
        heading = {
            "provenance": page.pack.manifest.provenance.heading,
            "copies": _("Copies") if html else "",
            "data": _("The data files") if html else "",
            "sectors": _("The sector map"),
            "source": _("The source"),
            "programs": _("The programs") if page.pack.published else "",
            "suite": _("What loads what") if not page.program and page.pack.suite.loaders else "",
        }.get(name, "")
        return Block(delimited(name, html), heading)

    def _fence(self, fence: Candidate, place: Place) -> str:
        page = self._page
        if fence.kind == LISTING:
            return self._blocks.fence(fence.body)
        if not (noun := _PLAYED.get(fence.kind)):
            meant = closest(fence.kind, _PLAYED)
            raise place.error(f"'{fence.kind}' is never played. Write '{meant}'.")
        if self._is_held:
            return failed_block(f"This {noun} will be played once the fault is fixed.", None)
        if len(fence.lines) == 1:
            raise place.error(f"this {noun} has no closing fence.")
        if fence.kind == EXAMPLE:
            return self._example(read_example(fence.argument, fence.body, place))
        if not (page and page.subject):
            raise place.error("a playthrough needs 'disk' and 'program' in the front matter.")
        playthrough = read_playthrough(fence.argument, fence.body, place)
        recording = check(playthrough, partial(self._blocks.record, page, playthrough.seed))
        self._recordings.append(recording)
        return self._blocks.playthrough(page, playthrough, recording)

    def _example(self, example: Example) -> str:
        site, pack = self._blocks.site, None
        if example.disk:
            packs = {each.id: each for each in site.packs}
            if not (pack := packs.get(example.disk)):
                advice = suggest(example.disk, packs)
                raise example.place.error(f"there is no disk '{example.disk}'. {advice}")
            if not (self._page and self._page.pack is pack):
                self.example_disks[pack.id] = pack
        result = run_example(example, pack, site.cache)
        return example_html(example, result, pack, self._blocks.links)

    def _provenance_of(self, pack: Pack) -> Block:
        html = delimited("provenance", self._blocks.provenance(DiskPage("", pack, None)))
        return Block(html, _("About the disk “%(disk)s”", disk=pack.manifest.title))
