"""The files of a new site: a sample game, or the pages around an existing disk."""

import datetime
import re
from pathlib import Path

import yaml

import iskra
from diskpack.common.text import composed

HERE = Path(__file__).parent

SiteFiles = dict[str, bytes]
"""Contents by path in the new site."""

RECOVERED_PACK = """\
title: {title}
image: {image}
# start: NAME # the program that the disk's page runs; by default the first
# Shown on every page. Fill in all three before you publish.
provenance:
  kind: recovered
  source: Not recorded yet # where the disk came from
  by: a person not named yet # who imaged it
  year: {year} # when; this is only the year that the site was started
"""
RECOVERED_PAGE = """\
---
disk: {disk_id}
---

<!-- Your notes on the disk go here. Each program gets a page until you write it one. -->
"""


def sample_site() -> SiteFiles:
    return _read("common") | _read("sample")


def recovered_site(name: str, image: bytes) -> SiteFiles:
    """A site for an image, whose file was called `name` less its suffix."""
    name = composed(name)
    disk_id = "-".join(re.findall(r"[^\W_]+", name.lower()))[:40] or "disk"
    # A file's name may hold bytes that are not text.
    text = name.encode(errors="replace").decode().strip() or disk_id
    title = yaml.safe_dump(text, default_style='"', allow_unicode=True, width=1000).strip()
    file = disk_id + (".dsk" if len(image) == iskra.IMAGE_SIZE else ".bin")
    pack = RECOVERED_PACK.format(title=title, image=file, year=datetime.date.today().year)
    return _read("common") | {
        f"disks/{disk_id}/{file}": image,
        f"disks/{disk_id}/pack.yml": pack.encode(),
        "docs/index.md": RECOVERED_PAGE.format(disk_id=f'"{disk_id}"').encode(),
    }


def _read(folder: str) -> SiteFiles:
    return {
        path.relative_to(HERE / folder).as_posix(): path.read_bytes()
        for path in sorted((HERE / folder).rglob("*"))
        if path.is_file()
    }
