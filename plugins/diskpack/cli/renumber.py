"""`diskpack renumber`: renumbers a source of the site, and updates the links to its lines."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

import iskra
from diskpack.cli.linelinks import Edit, LineLink, as_mkdocs_reads, edited, line_links
from diskpack.cli.refusal import BAD_INPUT, WRONG_CALL, Refusal
from diskpack.cli.site import Replacement, folders_of, load_site, replace_files
from diskpack.cli.sitepages import Page, SitePages, Subject
from diskpack.common.cache import Cache
from diskpack.common.faults import Faults, PublishError
from diskpack.packs.folder import find_path
from diskpack.packs.load import load_packs
from diskpack.packs.manifest import MANIFEST, Entry
from diskpack.packs.model import Pack
from diskpack.site.playthroughs.starts import survey_starts


def renumber_source(
    source: Path, start: int, step: int, config_file: Path | None, *, is_dry_run: bool
) -> list[str]:
    """Changes the source and the pages, or nothing. Gives the report."""
    config = load_site(config_file)
    disks_dir, project = folders_of(config)
    faults, cache = Faults(), Cache()
    with iskra.locked_folder(project):  # another run may be about to change the same pages
        loaded = load_packs(disks_dir, project, cache, faults, with_companions=False)
        _stop_at(faults)
        packs = {pack.id: pack for pack in filter(None, loaded.values())}
        programs = _programs_from(source, packs, project)
        for disk_id in {disk_id for disk_id, _ in programs}:
            survey_starts(packs[disk_id], cache)  # it decides which program a disk's page lists
        entry = next(iter(programs.values()))
        assert entry.source is not None
        name, old = entry.source.name, entry.source.data
        try:
            new = iskra.renumber(old, name, start, step, entry.encoding)
        except iskra.IskraError as error:
            raise Refusal(f"{error}\nNothing was changed.", BAD_INPUT) from error
        if new.data == old:
            return [f"{name}: its lines have those numbers already. Nothing was changed."]

        site = SitePages(config, project, packs, faults)
        links = _LinkChanges(new.moved)
        for page in site.pages:
            with faults.gathering():
                for link in _links_in(page, config):
                    if site.listed_at(link.path, page) in programs:
                        links.follow(link, page)
        files = [Replacement(source, name, old, new.data), *links.replacements()]
        for file in files:
            if not os.access(file.path, os.W_OK):
                faults.add(PublishError(f"{file.shown}: this file is write-protected."))
        _stop_at(faults)
        if not is_dry_run:
            replace_files(files)

    numbers = list(new.moved.values())
    report = [f"{name}: lines numbered from {numbers[0]} to {numbers[-1]}", *links.report]
    if to_check := [*new.notices, *_overlay_notices(programs, packs), *links.to_check]:
        report += ["Check these by hand:", *(f"  {each}" for each in to_check)]
    return report + ["This was a dry run. Nothing was changed."] * is_dry_run


class _LinkChanges:
    """The edits that keep links on their lines, and what to say of them."""

    def __init__(self, moved: Mapping[int, int]) -> None:
        self.report: list[str] = []
        self.to_check: list[str] = []
        self._moved = moved
        # By real path, since symbolic links can make several pages of one file.
        self._pages: dict[Path, Page] = {}
        self._edits: dict[Path, list[Edit]] = defaultdict(list)

    def follow(self, link: LineLink, page: Page) -> None:
        place, old = _place(link, page), _fragment(link.lines)
        lines = link.lines_after(self._moved)
        if lines is None:
            self.to_check.append(f"{place}: {old} led to no line, and is left as it is")
        elif lines == link.lines:
            return
        elif not link.fragment:
            self.to_check.append(
                f"{place}: in a file that it includes, change {old} to {_fragment(lines)}"
            )
        else:
            self._pages.setdefault(path := page.path.resolve(), page)
            self._edits[path] += link.edits(lines)
            self.report.append(f"{place}: {old} becomes {_fragment(lines)}")
            gone = {str(was) for was, now in zip(link.lines, lines, strict=True) if was != now}
            self.to_check += [
                f"{place}: the link to {_fragment(lines)} still reads '{label}'"
                for label in link.labels
                if gone.intersection(re.findall("[0-9]+", label)) and not link.numeric_label
            ]

    def replacements(self) -> list[Replacement]:
        return [
            Replacement(
                path, page.shown, page.text.encode(), edited(page.text, self._edits[path]).encode()
            )
            for path, page in self._pages.items()
        ]


def _programs_from(source: Path, packs: dict[str, Pack], project: Path) -> dict[Subject, Entry]:
    """Several programs, in several packs, may share one source."""
    try:
        wanted = source.stat()
    except OSError as error:
        raise Refusal(f"{iskra.visible(source)}: {error.strerror}.", WRONG_CALL) from error
    programs = {
        (pack.id, pack.program(entry.name, entry.place).name): entry
        for pack in packs.values()
        for entry in pack.manifest.entries
        if entry.source and os.path.samestat(wanted, find_path(project, entry.source.name).stat())
    }
    if not programs:
        raise Refusal(
            f"{iskra.visible(source)}: no {MANIFEST} of this site gives it as a 'source'. "
            "For a source by itself, use `iskra renumber`.",
            WRONG_CALL,
        )
    return programs


def _overlay_notices(programs: Iterable[Subject], packs: dict[str, Pack]) -> Iterator[str]:
    """A program that loads the renumbered one among its own lines depends on the old numbers."""
    for disk_id, name in programs:
        for other in packs[disk_id].programs.values():
            for load in other.listing.loads if other.listing and other.name != name else ():
                if load.is_overlay and load.among([name]):
                    yield (
                        f"the disk '{disk_id}': line {load.line} of {other.name} loads {name} as "
                        "an overlay; check that their line numbers still fit"
                    )


def _links_in(page: Page, config: MkDocsConfig) -> list[LineLink]:
    try:
        return line_links(page.text, config)
    except Exception as error:  # the site's Markdown extensions may raise anything
        raise PublishError(f"{page.shown}: Markdown cannot convert this page: {error}") from error


def _place(link: LineLink, page: Page) -> str:
    if not link.fragment:
        return page.shown
    row = as_mkdocs_reads(page.text[: link.fragment.start()]).count("\n") + 1
    return f"{page.shown}:{row}"


def _fragment(lines: tuple[int, ...]) -> str:
    return "#" + "-".join(f"L{line}" for line in lines)


def _stop_at(faults: Faults) -> None:
    if faults.messages:
        raise Refusal("\n\n".join([*faults.messages, "Nothing was changed."]), BAD_INPUT)
