"""The files of a pack for an image or for sources. They claim nothing that nobody has told us."""

import re
from dataclasses import dataclass
from itertools import chain, count
from pathlib import PurePath

import yaml

import iskra
from diskpack.cli.ignoring import IGNORE_FILE, ignoring
from diskpack.common.text import composed
from diskpack.packs.manifest import MANIFEST, PLACEHOLDERS, README

PackFiles = dict[str, bytes]
"""Contents by path."""

_NAME_SIZE = 8
_IMAGE_PACK = """\
title: {title}
image: {image}
# start: NAME # the program that the disk's page runs; by default one that runs alone
# Of a disk that is not new, only the index and the programs are published. For more:
# publish: [NAME, scratched, stray, spare] # or: all
# mask: [NAME] # a data file's numbers, without its text
{provenance}"""
_SOURCE_PACK = """\
title: {title}
{encoding}{provenance}programs:
{programs}"""
_PROVENANCE = {
    "recovered": """\
provenance: # shown on the disk's pages
  kind: recovered
  source: {source} # where it came from
  by: {by} # who recovered it
  year: {year} # when they did
  # written: who wrote its programs, and when
""",
    "new": """\
provenance: # shown on the disk's pages
  kind: new
  by: {by} # who wrote the programs
  year: {year} # when they did
""",
    "unknown": """\
provenance: # shown on the disk's pages
  kind: unknown # write 'recovered' for old programs, or 'new'
  source: {source} # where a recovered disk came from
  by: {by} # who recovered it, or who wrote new programs
  year: {year} # when they did
""",
}


@dataclass(frozen=True)
class Told:
    """What the command line says of the disks."""

    kind: str | None = None
    by: str | None = None
    source: str | None = None
    year: int | None = None
    encoding: str | None = None

    @property
    def kind_to_write(self) -> str:
        return self.kind or ("recovered" if self.source else "unknown")

    def provenance(self) -> str:
        kind = self.kind_to_write
        source = self.source or (PLACEHOLDERS["source"] if kind == "recovered" else "")
        template = _PROVENANCE[kind] + "  source: {source}\n" * (kind == "new" and bool(source))
        return template.format(
            by=quoted(self.by or PLACEHOLDERS["by"]),
            source=quoted(source),
            year=self.year or "unknown",
        )


def disk_id_for(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", composed(name).lower()))[:40] or "disk"


def image_pack(name: str, disk_id: str, image: bytes, told: Told, *, is_private: bool) -> PackFiles:
    file = disk_id + (".dsk" if len(image) == iskra.IMAGE_SIZE else ".bin")
    text = _IMAGE_PACK.format(title=_title(name), image=file, provenance=told.provenance())
    # The first to be written, so that the image never lies there without it.
    guard = {IGNORE_FILE: ignoring(file)} if is_private else {}
    return guard | {file: image, MANIFEST: text.encode()}


def source_pack(name: str, sources: PackFiles, told: Told) -> PackFiles:
    names = [README]
    programs = ""
    for file in sources:
        names.append(_program_name(PurePath(file).stem, names))
        programs += f"  - name: {quoted(names[-1])}\n    source: {quoted(file)}\n"
    text = _SOURCE_PACK.format(
        title=_title(name),
        encoding=f"encoding: {quoted(told.encoding)}\n" if told.encoding else "",
        provenance=told.provenance(),
        programs=programs,
    )
    return sources | {MANIFEST: text.encode()}


def _title(name: str) -> str:
    return quoted(iskra.visible(name.strip()) or disk_id_for(name))


def _program_name(stem: str, taken: list[str]) -> str:
    """As near to the file's as a disk allows."""
    name = iskra.printable(composed(stem).upper())[:_NAME_SIZE].strip() or "A"
    numbered = (f"{name[: _NAME_SIZE - len(str(number))]}{number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


def quoted(text: str) -> str:
    # A file's name may hold bytes that are not text.
    text = composed(text).encode(errors="replace").decode()
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=10_000).strip()
