"""Finds what a page's front matter says that it shows."""

from diskpack.common.faults import PublishError, suggest
from diskpack.packs.model import Pack
from diskpack.site.pages.frontmatter import read_declaration
from diskpack.site.pages.model import DiskPage, Document


def find_page(
    document: Document, source: str, shown: str, packs: dict[str, Pack | None]
) -> DiskPage | None:
    """`shown` is the page's path as messages give it."""
    declaration = read_declaration(source, shown, packs)
    if declaration is None:
        return None
    disk, program = declaration.disk, declaration.program
    if disk.text() not in packs:
        raise disk.place.error(f"there is no disk '{disk.text()}'. {suggest(disk.text(), packs)}")
    pack = packs[disk.text()]
    if pack is None:
        raise PublishError  # The pack's own faults are already gathered.
    found = pack.program(program.text(), program.place) if program else None
    return DiskPage(document, pack, found, declaration.front)
