"""Pages that show a disk, and the site's index of them."""

from dataclasses import dataclass, field

import iskra
from diskpack.common.words import _
from diskpack.packs.datafiles import DataFile
from diskpack.packs.model import Pack, PackedProgram
from diskpack.site.pages.frontmatter import Defaults, FrontMatter
from diskpack.site.playthroughs.record import Recording


@dataclass(frozen=True)
class Source:
    """A page's Markdown file, as it was saved."""

    uri: str
    shown: str
    """Its path as messages give it."""
    text: str
    is_published: bool = True
    defaults: tuple[Defaults, ...] = ()


@dataclass(frozen=True)
class DiskPage:
    """A program's page, a data file's or, with neither, a pack's."""

    uri: str
    """Its source's path among the docs."""
    pack: Pack
    program: PackedProgram | None
    front: FrontMatter = field(default_factory=FrontMatter)
    is_generated: bool = False
    is_published: bool = True
    recordings: tuple[Recording, ...] = ()
    """Those of its playthroughs, once its Markdown has been converted."""
    converted_title: str = ""
    """The title that it then has in the site, which its heading or the `nav` may have given."""
    data_file: DataFile | None = None

    @property
    def shown(self) -> PackedProgram | DataFile | None:
        return self.program or self.data_file

    @property
    def subject(self) -> PackedProgram | None:
        """The program that the page runs."""
        return None if self.data_file else self.program or self.pack.start

    @property
    def name(self) -> str:
        """Of the file that it shows. A pack's page has none."""
        return (self.shown.name or self.shown.slug) if self.shown else ""

    @property
    def title(self) -> str:
        if self.data_file and self.data_file.file.scratched:  # A live file may have its name.
            return self.name + _(", scratched")
        return self.front.title or self.name or self.pack.manifest.title

    @property
    def summary(self) -> str:
        """For a page that has no words of its own."""
        pack_title = self.pack.manifest.title
        if self.program and self.program.is_fragment:
            return _(
                "A fragment of a BASIC 02 program for the Iskra-226, from %(disk)s.",
                disk=pack_title,
            )
        if self.program:
            return _(
                "%(name)s, a BASIC 02 program for the Iskra-226, from %(disk)s.",
                name=self.program.name,
                disk=pack_title,
            )
        if self.data_file:
            return _(
                "%(name)s, a data file for the Iskra-226, from %(disk)s.",
                name=self.name,
                disk=pack_title,
            )
        return _("%(disk)s, a disk for the Iskra-226.", disk=pack_title)

    @property
    def unreached(self) -> frozenset[int] | None:
        """The lines that no playthrough of this page ran, if it has any playthroughs."""
        if not (self.recordings and self.subject and self.subject.listing):
            return None
        return self.subject.listing.code_lines.difference(
            *(recording.lines_run for recording in self.recordings)
        )


class PageIndex:
    def __init__(self) -> None:
        self.by_source: dict[str, DiskPage] = {}
        self._by_subject: dict[tuple[str, iskra.File | None], str] = {}

    def add(self, page: DiskPage) -> None:
        """It replaces an earlier value for the same source."""
        self.by_source[page.uri] = page
        if page.is_published:
            self._by_subject.setdefault(_key(page.pack, page.shown), page.uri)

    @property
    def homes(self) -> list[DiskPage]:
        """The pages that links lead to."""
        return [self.by_source[uri] for uri in self._by_subject.values()]

    def find(self, pack: Pack, shown: PackedProgram | DataFile | None = None) -> DiskPage | None:
        """The page that links lead to: of several, the first."""
        uri = self._by_subject.get(_key(pack, shown))
        return self.by_source[uri] if uri else None

    def unwritten(self, pack: Pack) -> list[tuple[str, PackedProgram | None]]:
        """The pages that the pack still lacks: the path of each, and its program."""
        return [
            (pack.page_uri(program), program)
            for program in (None, *pack.published)
            if not self.find(pack, program)
        ]


def _key(pack: Pack, shown: PackedProgram | DataFile | None) -> tuple[str, iskra.File | None]:
    return pack.id, shown.file if shown else None
