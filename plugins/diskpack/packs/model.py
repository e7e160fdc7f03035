"""A pack as the pages see it: plain data, most of it fit for the cache."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import iskra
from diskpack.common.faults import Place, suggest
from diskpack.packs.manifest import README, Manifest


@dataclass(frozen=True)
class Listing:
    """A program's text, and what the pages need to know of its tree."""

    text: str
    rows: dict[int, int]
    """The row of `text`, from 1, that holds each BASIC line."""
    strings: list[tuple[int, str]]
    shown_strings: list[tuple[int, str]]
    """Without those that are only compared."""
    code_lines: frozenset[int]
    disk_lines: frozenset[int]
    """Lines that may look at a disk."""
    statements: dict[str, str]
    """The keyword of each statement used, and its anchor in the reference."""
    notices: tuple[str, ...] = ()
    missing_jumps: tuple[str, ...] = ()
    renames: dict[str, str] = field(default_factory=dict)
    """From a name of the slot dialect to the one that the disk has."""

    @classmethod
    def of(
        cls,
        program: iskra.Program,
        text: str,
        rows: dict[int, int],
        notices: tuple[str, ...] = (),
        missing_jumps: tuple[str, ...] = (),
        renames: dict[str, str] | None = None,
    ) -> "Listing":
        forms = [(number, statement.form) for number, statement in program.statements()]
        return cls(
            text=text,
            rows=rows,
            strings=iskra.strings_of(program),
            shown_strings=iskra.shown_strings_of(program),
            code_lines=iskra.lines_with_code(program),
            disk_lines=frozenset(line for line, form in forms if iskra.Trait.DISK in form.traits),
            statements=dict(sorted({form.keyword: form.anchor for _, form in forms}.items())),
            notices=notices,
            missing_jumps=missing_jumps,
            renames=renames or {},
        )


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

    @property
    def name(self) -> str:
        return self.file.name


@dataclass
class Pack:
    id: str
    manifest: Manifest
    image: bytes
    programs: dict[str, PackedProgram]
    """In disk order."""

    @cached_property
    def disk(self) -> iskra.Disk:
        return iskra.Disk(self.image)

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.image).hexdigest()

    @property
    def published(self) -> list[PackedProgram]:
        """The programs that get a page: all but the provenance."""
        is_new = self.manifest.provenance.is_new
        return [each for each in self.programs.values() if not (is_new and each.name == README)]

    @cached_property
    def start(self) -> PackedProgram | None:
        if start := self.manifest.start:
            return self.program(start.text(), start.place)
        return next((each for each in self.programs.values() if each.listing), None)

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
        return f"{self.folder_uri}/{self.id}.dsk"

    @property
    def meanings_uri(self) -> str:
        return f"{self.folder_uri}/meanings.json"

    @property
    def gloss_uri(self) -> str | None:
        has_gloss = any(program.gloss for program in self.programs.values())
        return f"{self.folder_uri}/gloss.json" if has_gloss else None

    def program_uri(self, program: PackedProgram, suffix: str) -> str:
        return f"{self.folder_uri}/programs/{program.slug}{suffix}"
