"""A pack as the pages see it: plain data, most of it fit for the cache."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

import iskra
from diskpack.common.faults import Place, suggest
from diskpack.common.text import squeeze
from diskpack.packs.datafiles import DataFile
from diskpack.packs.manifest import README, Manifest
from diskpack.packs.notes import Notes
from diskpack.packs.suite import Suite
from diskpack.packs.withheld import Withheld


@dataclass(frozen=True)
class Listing:
    """A program's text, and what the pages need to know of its tree."""

    text: str
    listed: str
    """As the machine lists it, however the source was spaced and in whichever form it is stored."""
    rows: dict[int, int]
    """The row of `text`, from 1, that holds each BASIC line."""
    strings: list[tuple[int, str]]
    shown_strings: list[tuple[int, str]]
    """Without those that are only compared."""
    xref: iskra.CrossReference
    remarks: list[tuple[int, str]]
    code_lines: frozenset[int]
    disk_lines: frozenset[int]
    """Lines that may look at a disk."""
    statements: dict[str, str]
    """The keyword of each statement used, and its anchor in the reference."""
    loads: tuple[iskra.Load, ...]
    hands_over: bool
    """Whether it may leave variables or files to a program that it loads."""
    notices: tuple[str, ...] = ()
    missing_jumps: tuple[str, ...] = ()
    renames: dict[str, str] = field(default_factory=dict)
    """From a name of the slot dialect to the one that the disk has."""

    def __repr__(self) -> str:
        """For the cache's keys: the rest follows from the text, and a set prints in any order."""
        return f"Listing({self.text!r})"

    @property
    def edition(self) -> str:
        """It changes with the text, so that a stored game can tell."""
        return hashlib.sha256(self.text.encode()).hexdigest()[:12]

    @classmethod
    def of_source(cls, source: iskra.Source) -> "Listing":
        listing = cls.of(source.program, source.text, source.rows)
        if not source.renames:
            return listing
        # One more variable shifts the legal names of the rest, which would hide a near copy.
        listed = iskra.list_program(source.as_written)
        return replace(listing, listed=listed, renames=source.renames)

    @classmethod
    def of(cls, program: iskra.Program, text: str, rows: dict[int, int]) -> "Listing":
        forms = [(number, statement.form) for number, statement in program.statements()]
        return cls(
            text=text,
            listed=iskra.list_program(program),
            rows=rows,
            strings=iskra.strings_of(program),
            shown_strings=iskra.shown_strings_of(program),
            xref=iskra.cross_reference(program),
            remarks=iskra.remarks_of(program),
            code_lines=iskra.lines_with_code(program),
            disk_lines=frozenset(line for line, form in forms if iskra.Trait.DISK in form.traits),
            statements=dict(sorted({form.keyword: form.anchor for _, form in forms}.items())),
            loads=tuple(iskra.loads_of(program)),
            hands_over=any(_outlasts_a_load(form) for _, form in forms),
        )


def _outlasts_a_load(form: iskra.Form) -> bool:
    uses_data_files = iskra.Trait.DISK in form.traits and form.keyword.startswith("DATA")
    return uses_data_files or form.keyword == "COM"


@dataclass
class PackedProgram:
    file: iskra.File
    slug: str
    """Names its files in the site."""
    listing: Listing | None
    damage: str = ""
    """Why there is no listing."""
    own_image: bytes | None = None
    gloss: dict[str, str] = field(default_factory=dict)
    """The English of strings and of remarks, by their squeezed text."""
    notes: Notes = field(default_factory=Notes)

    @property
    def name(self) -> str:
        return self.file.name

    @property
    def is_fragment(self) -> bool:
        return self.file.form == "fragment"

    @property
    def can_run(self) -> bool:
        return self.listing is not None and not self.is_fragment

    @property
    def stem(self) -> str:
        """Names its downloads. A browser replaces the signs that a file's name cannot have."""
        return self.slug if self.slug == self.name.lower() else self.name

    @cached_property
    def subtitles(self) -> dict[str, str]:
        """The gloss without its remarks, which never reach the screen."""
        strings = {squeeze(text) for _, text in self.listing.strings} if self.listing else set()
        return {text: english for text, english in self.gloss.items() if text in strings}


@dataclass
class Pack:
    id: str
    manifest: Manifest
    image: bytes
    programs: dict[str, PackedProgram]
    """In disk order."""
    data_files: list[DataFile] = field(default_factory=list, repr=False)
    """The published ones, whole or masked, in disk order."""
    original: bytes = field(default=b"", repr=False)
    """The publisher's `image` as a whole disk, with all that is withheld."""
    withheld: Withheld = field(default_factory=Withheld)
    is_converted: bool = False
    """Whether numbers of release 0.1 were mended in `image`."""
    offers_original: bool = False
    """Whether `original` is published too, as it is when converting is all that `image` did."""
    gained_readme: bool = False
    """Whether one was added to an existing image."""
    drive_r: "Pack | None" = field(default=None, repr=False, compare=False)
    """None where that drive has a blank disk."""
    suite: Suite = field(default_factory=Suite)
    """Empty until its programs have been tried."""

    @cached_property
    def disk(self) -> iskra.Disk:
        return iskra.Disk(self.image)

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.image).hexdigest()

    @cached_property
    def original_sha256(self) -> str | None:
        """Of the publisher's file, where the published image is not simply that file."""
        original = self.manifest.image
        if original and original.data != self.image and not self.offers_original:
            return hashlib.sha256(original.data).hexdigest()
        return None

    @property
    def was_made_whole(self) -> bool:
        """Whether the publisher's file was an image cut short, or a lone program."""
        original = self.manifest.image
        return original is not None and len(original.data) != len(self.image)

    @cached_property
    def is_slot_disk(self) -> bool:
        """Whether it has programs in the slot assembler's format, which no real machine loads."""
        return any(file.form == "slot" for file in (*self.disk.files, *self.withheld.files))

    @property
    def published(self) -> list[PackedProgram]:
        """The programs that get a page: all but the provenance."""
        is_new = self.manifest.provenance.is_new
        return [each for each in self.programs.values() if not (is_new and each.name == README)]

    @property
    def fragments(self) -> list[PackedProgram]:
        """Those of `published` that are only the remains of a program."""
        return [each for each in self.published if each.is_fragment]

    @property
    def whole_programs(self) -> list[PackedProgram]:
        return [each for each in self.published if not each.is_fragment]

    @property
    def start(self) -> PackedProgram | None:
        if start := self.manifest.start:
            return self.program(start.text(), start.place)
        if name := self.suite.start:
            return self.programs[name]
        return next((each for each in self.programs.values() if each.can_run), None)

    def start_for(self, program: PackedProgram) -> PackedProgram:
        """The program to run for this one: itself, unless it is a part of a suite."""
        return self.programs[self.suite.start_for(program.name) or program.name]

    def program(self, name: str, place: Place) -> PackedProgram:
        for spelling in (name, name.upper()):
            # The disk knows other ways to write a name, such as ¤ for $.
            with suppress(iskra.IskraError):
                if found := self.programs.get(self.disk.find(spelling).name):
                    return found
        raise place.error(
            f"the disk '{self.id}' has no program '{name}'. {suggest(name, self.programs)}"
        )

    # Where the pack's files go in the site.

    @property
    def folder_uri(self) -> str:
        return f"disks/{self.id}"

    @property
    def image_uri(self) -> str:
        return f"{self.folder_uri}/{self.id}{'.converted' * self.offers_original}.dsk"

    @property
    def original_uri(self) -> str:
        return f"{self.folder_uri}/{self.id}.dsk"

    @property
    def meanings_uri(self) -> str:
        return f"{self.folder_uri}/meanings.json"

    @property
    def gloss_uri(self) -> str | None:
        has_gloss = any(program.subtitles for program in self.programs.values())
        return f"{self.folder_uri}/gloss.json" if has_gloss else None

    def page_uri(self, file: PackedProgram | DataFile | None) -> str:
        """The source of its generated page, or of the pack's own."""
        return f"{self.folder_uri}/{file.slug if file else 'index'}.md"

    def csv_uri(self, data: DataFile) -> str:
        return f"{self.folder_uri}/data/{data.slug}.csv"

    def program_uri(self, program: PackedProgram, suffix: str) -> str:
        return f"{self.folder_uri}/programs/{program.slug}{suffix}"
