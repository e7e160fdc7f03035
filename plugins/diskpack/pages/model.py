"""Pages that show a disk, and the site's index of them."""

from dataclasses import dataclass, field

from mkdocs.structure.files import File, InclusionLevel

from diskpack.packs.model import Pack, PackedProgram
from diskpack.pages.frontmatter import FrontMatter
from diskpack.playthroughs.record import Recording


@dataclass
class DiskPage:
    """A program's page or, with no program, a pack's."""

    file: File
    pack: Pack
    program: PackedProgram | None
    front: FrontMatter = field(default_factory=FrontMatter)
    is_generated: bool = False
    recordings: list[Recording] = field(default_factory=list)

    @property
    def subject(self) -> PackedProgram | None:
        """The program that the page runs."""
        return self.program or self.pack.start

    @property
    def title(self) -> str:
        return self.front.title or (self.program.name if self.program else self.pack.manifest.title)

    @property
    def unreached(self) -> frozenset[int] | None:
        """The lines that no playthrough of this page ran, if it has any playthroughs."""
        if not (self.recordings and self.subject and self.subject.listing):
            return None
        return self.subject.listing.code_lines.difference(
            *(recording.lines_run for recording in self.recordings)
        )


def is_published(file: File) -> bool:
    return file.inclusion not in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)


class PageIndex:
    def __init__(self) -> None:
        self.by_source: dict[str, DiskPage] = {}
        self._by_subject: dict[tuple[str, str | None], DiskPage] = {}

    def add(self, page: DiskPage) -> None:
        self.by_source[page.file.src_uri] = page
        if is_published(page.file):
            name = page.program.name if page.program else None
            self._by_subject.setdefault((page.pack.id, name), page)

    def find(self, pack: Pack, program: PackedProgram | None = None) -> DiskPage | None:
        """The page that links lead to: of several, the first."""
        return self._by_subject.get((pack.id, program.name if program else None))
