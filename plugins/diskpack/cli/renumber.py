"""`diskpack renumber`: renumbers a source of the site, and updates what refers to its lines."""

import os
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils.meta import get_data

import iskra
from diskpack.cli.linechanges import LineChanges, TextFile
from diskpack.cli.linelinks import as_mkdocs_reads, line_links
from diskpack.cli.refusal import BAD_INPUT, WRONG_CALL, Refusal, check_writable, stop_at
from diskpack.cli.site import Replacement, folders_of, load_site, replace_files
from diskpack.cli.sitepages import Subject, WrittenPages
from diskpack.common.cache import Cache
from diskpack.common.faults import Faults, PublishError
from diskpack.common.yamltext import exact_encoding, read_yaml
from diskpack.packs.folder import Companion, find_path
from diskpack.packs.load import load_packs
from diskpack.packs.manifest import MANIFEST, Entry
from diskpack.packs.model import Pack
from diskpack.packs.notesfile import sections_of
from diskpack.site.playthroughs.starts import survey_starts


def renumber_source(
    source: Path, start: int, step: int, config_file: Path | None, *, is_dry_run: bool
) -> list[str]:
    """Changes the source, the notes and the pages, or nothing. Gives the report."""
    config = load_site(config_file)
    disks_dir, project = folders_of(config)
    faults, cache = Faults(), Cache()
    with iskra.locked_folder(project):  # another run may be about to change the same pages
        loaded = load_packs(disks_dir, project, cache, faults, with_companions=False)
        stop_at(faults)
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

        site = WrittenPages(config, project, packs, faults)
        changes = LineChanges(new.moved)
        follower = _Follower(programs, site, config, changes)
        for notes, subjects in _notes_files(packs):
            with faults.gathering():
                follower.notes(notes, subjects)
        for uri, page in site.files.items():
            with faults.gathering():
                follower.page(uri, page)
        files = [Replacement(source, name, old, new.data), *changes.replacements()]
        for file in files:
            with faults.gathering():
                check_writable(file.path, file.shown)
        stop_at(faults)
        if not is_dry_run:
            replace_files(files)

    numbers = list(new.moved.values())
    report = [f"{name}: lines numbered from {numbers[0]} to {numbers[-1]}", *changes.report]
    if to_check := [*new.notices, *_overlay_notices(programs, packs), *changes.to_check]:
        report += ["Check these by hand:", *(f"  {each}" for each in to_check)]
    return report + ["This was a dry run. Nothing was changed."] * is_dry_run


@dataclass(frozen=True)
class _Follower:
    """Finds whatever in the site refers to the lines of the renumbered programs."""

    programs: Container[Subject]
    site: WrittenPages
    config: MkDocsConfig
    changes: LineChanges

    def page(self, uri: str, file: TextFile) -> None:
        self._links(file, uri, lambda text: [get_data(as_mkdocs_reads(text))[0]])

    def notes(self, notes: Companion, subjects: list[Subject]) -> None:
        """Any program's notes may link to these lines. Links start from that program's page."""
        assert notes.data is not None
        encoding = exact_encoding(notes.data)

        def markdown_in(text: str) -> list[str]:
            pairs = sections_of(read_yaml(text.encode(encoding), notes.name))["lines"]
            return [note.text() for _, note in pairs]

        sections = sections_of(read_yaml(notes.data, notes.name))
        file = TextFile(notes.path, notes.name, notes.data.decode(encoding), encoding)
        renumbered = [each for each in subjects if each in self.programs]
        if renumbered:
            self.changes.follow_keys([*sections["routines"], *sections["lines"]], file)
        self._links(file, self.site.homes[(renumbered or subjects)[0]], markdown_in)
        if renumbered and renumbered != subjects and self.changes.edits[file.path]:
            raise PublishError(
                f"{notes.name}: a program with another source has these notes too, and its lines "
                "would stay. Give each program a notes file of its own."
            )

    def _links(self, file: TextFile, uri: str, markdown_in: Callable[[str], list[str]]) -> None:
        self.site.enter(uri)
        try:
            links = line_links(file.text, markdown_in, self.config)
        except Exception as error:  # the site's Markdown extensions may raise anything
            raise PublishError(f"{file.shown}: Markdown cannot convert it: {error}") from error
        for link in links:
            if (subject := self.site.listed_at(link.path, uri)) is None:
                self.changes.doubt_link(link, file)
            elif subject in self.programs:
                self.changes.follow_link(link, file)


def _notes_files(packs: dict[str, Pack]) -> Iterable[tuple[Companion, list[Subject]]]:
    files: dict[Path, tuple[Companion, list[Subject]]] = {}
    for pack in packs.values():
        for entry in pack.manifest.entries:
            if (notes := entry.companions.get("notes")) and notes.data:
                _, subjects = files.setdefault(notes.path, (notes, []))
                subjects.append((pack.id, pack.program(entry.name, entry.place).name))
    return files.values()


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
