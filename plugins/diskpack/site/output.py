"""Guards against MkDocs' emptying of the site folder, which comes before any page is read."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

# MkDocs leaves hidden names alone, and a move within the folder copies nothing.
_ASIDE = ".diskpack-last-site"


def lies_in(path: Path, folder: Path) -> bool:
    """As it is written or where its links lead, and however the file system spells the two."""
    ways = {Path(os.path.normpath(path.absolute())), Path(os.path.realpath(path))}
    for place in {each for way in ways for each in (way, *way.parents)}:
        with suppress(OSError):
            if place.samefile(folder):
                return True
    return False


def with_links(folders: Iterable[Path]) -> Iterator[Path]:
    """Each folder, and each symbolic link in it."""
    for folder in folders:
        yield folder
        yield from filter(Path.is_symlink, folder.rglob("*"))


class LastSite:
    """The last good site, set aside until the next is known to have no fault."""

    def __init__(self, site_dir: Path) -> None:
        self._site_dir = site_dir
        self._aside = site_dir / _ASIDE

    def set_aside(self) -> None:
        # If it is there already, a killed build left it, and it is still the last good one.
        if not self._aside.exists() and (entries := self._entries()):
            self._aside.mkdir()
            for entry in entries:
                entry.rename(self._aside / entry.name)

    def put_back(self) -> None:
        if not self._aside.exists():
            return
        for entry in self._entries():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            else:
                entry.unlink()
        for entry in list(self._aside.iterdir()):
            entry.rename(self._site_dir / entry.name)
        self._aside.rmdir()

    def discard(self) -> None:
        if self._aside.exists():
            shutil.rmtree(self._aside)

    def _entries(self) -> list[Path]:
        return list(self._site_dir.glob("[!.]*"))
