"""Guards against MkDocs' emptying of the site folder, which comes before any page is read."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

import iskra

_LEFT_BY_A_KILLED_BUILD = ".diskpack-last-site"  # of release 0.2, with a whole earlier site in it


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


class SiteFolder:
    """Holds the folder for one build at a time, and keeps the last site until the next is whole.

    That site waits in a temporary folder, so that no host can be handed it by mistake.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._held = ExitStack()
        self._aside: Path | None = None
        self._is_all_aside = False

    def take(self, *, emptying: bool) -> None:
        self._path.mkdir(parents=True, exist_ok=True)
        self._held.enter_context(iskra.locked_folder(self._path))
        shutil.rmtree(self._path / _LEFT_BY_A_KILLED_BUILD, ignore_errors=True)
        self._held.enter_context(iskra.exiting_on_signals())
        if emptying:
            temporary = tempfile.TemporaryDirectory(prefix="diskpack-last-site-")
            self._aside = Path(self._held.enter_context(temporary))
            self._held.callback(self._put_back)
            for entry in self._entries():
                _move(entry, self._aside)
            self._is_all_aside = True

    def keep_new_site(self) -> None:
        self._aside = None
        self.release()

    def release(self) -> None:
        self._held.close()

    def _put_back(self) -> None:
        if not self._aside:
            return
        for entry in self._entries() if self._is_all_aside else ():
            _delete(entry)
        for entry in list(self._aside.glob("[!.]*")):
            _delete(self._path / entry.name)
            _move(entry, self._path)

    def _entries(self) -> list[Path]:
        """MkDocs leaves hidden names alone."""
        return list(self._path.glob("[!.]*"))


def _move(entry: Path, folder: Path) -> None:
    """Between file systems a move is a copy, and half of one must not pass for the whole."""
    try:
        entry.rename(folder / entry.name)
    except OSError:
        is_folder = entry.is_dir() and not entry.is_symlink()
        try:
            if is_folder:
                shutil.copytree(entry, folder / entry.name, symlinks=True)
            else:
                shutil.copy2(entry, folder, follow_symlinks=False)
        except BaseException:
            _delete(folder / entry.name)
            raise
        _delete(entry)


def _delete(entry: Path) -> None:
    if entry.is_dir() and not entry.is_symlink():
        shutil.rmtree(entry)
    else:
        entry.unlink(missing_ok=True)
