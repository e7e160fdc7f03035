"""The files of a pack for an image or for sources. They claim nothing that nobody has told us."""

import re
from dataclasses import dataclass
from itertools import chain, count
from pathlib import PurePath

import yaml

import iskra
from diskpack.common.text import composed
from diskpack.packs.manifest import MANIFEST, PLACEHOLDERS, README

PackFiles = dict[str, bytes]
"""Contents by path."""

_NAME_SIZE = 8
_IMAGE_PACK = """\
title: {title}
image: {image}
# start: NAME # the program that the disk's page runs; by default one that runs alone
# withhold: [NAME, scratched, stray, spare] # personal data, to empty before publishing
{provenance}"""
_SOURCE_PACK = """\
title: {title}
{provenance}programs:
{programs}"""
_RECOVERED = """\
provenance: # shown on the disk's pages
  kind: recovered
  source: {source} # where it came from
  by: {by} # who recovered it
  year: {year} # when they did
  # written: who wrote its programs, and when
"""
_NEW = """\
provenance: # shown on the disk's pages
  kind: new # for old programs, write 'recovered' and add a 'source'
  by: {by} # who wrote the programs
  year: {year} # when they did
"""


@dataclass(frozen=True)
class Told:
    """What the command line says of the provenance."""

    by: str | None = None
    source: str | None = None
    year: int | None = None

    def into(self, template: str) -> str:
        return template.format(
            by=_quoted(self.by or PLACEHOLDERS["by"]),
            source=_quoted(self.source or PLACEHOLDERS["source"]),
            year=self.year or "unknown",
        )


def disk_id_for(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", composed(name).lower()))[:40] or "disk"


def image_pack(name: str, disk_id: str, image: bytes, told: Told) -> PackFiles:
    file = disk_id + (".dsk" if len(image) == iskra.IMAGE_SIZE else ".bin")
    title = _quoted(name.strip() or disk_id)
    text = _IMAGE_PACK.format(title=title, image=file, provenance=told.into(_RECOVERED))
    return {file: image, MANIFEST: text.encode()}


def source_pack(name: str, sources: PackFiles, told: Told) -> PackFiles:
    names = [README]
    programs = ""
    for file in sources:
        names.append(_program_name(PurePath(file).stem, names))
        programs += f"  - name: {_quoted(names[-1])}\n    source: {_quoted(file)}\n"
    provenance = told.into(_RECOVERED if told.source else _NEW)
    title = _quoted(name.strip() or disk_id_for(name))
    text = _SOURCE_PACK.format(title=title, provenance=provenance, programs=programs)
    return sources | {MANIFEST: text.encode()}


def _program_name(stem: str, taken: list[str]) -> str:
    """As near to the file's as a disk allows."""
    name = iskra.printable(composed(stem).upper())[:_NAME_SIZE].strip() or "A"
    numbered = (f"{name[: _NAME_SIZE - len(str(number))]}{number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)


def _quoted(text: str) -> str:
    # A file's name may hold bytes that are not text.
    text = composed(text).encode(errors="replace").decode()
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=10_000).strip()
