"""Finds the pages that show a disk, and generates those that nobody wrote."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from diskpack.faults import Faults, PublishError, suggest
from diskpack.packs.model import Pack
from diskpack.pages.frontmatter import read_declaration
from diskpack.pages.model import DiskPage, PageIndex, is_published
from diskpack.sitefiles import put
from diskpack.yamltext import not_utf8


def find_page(file: File, shown: str, packs: dict[str, Pack | None]) -> DiskPage | None:
    try:
        source = file.content_string
    except OSError:
        return None  # MkDocs reports this itself.
    except UnicodeDecodeError as error:
        file.content_string = ""  # MkDocs would stop at it too, with a traceback.
        raise not_utf8(error, shown) from None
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
    return DiskPage(file, pack, found, declaration.front)


def generate_pages(
    pack: Pack, index: PageIndex, files: Files, config: MkDocsConfig, faults: Faults
) -> None:
    # A written `nav` is the publisher's choice; these pages are then reached from the catalogue.
    inclusion = InclusionLevel.NOT_IN_NAV if config.nav else InclusionLevel.INCLUDED
    taken = {file.dest_uri: file for file in files if is_published(file)}
    for program in (None, *pack.published):
        if index.find(pack, program):
            continue
        uri = f"{pack.folder_uri}/{program.slug if program else 'index'}.md"
        file = File.generated(config, uri, content="")
        if written := taken.get(file.dest_uri):
            faults.add(
                PublishError(
                    f"{written.src_uri}: the disk '{pack.id}' needs this address. "
                    "Move the page, or give it the front matter of the page that belongs here."
                )
            )
            continue
        put(files, file, inclusion)
        index.add(DiskPage(file, pack, program, is_generated=True))
