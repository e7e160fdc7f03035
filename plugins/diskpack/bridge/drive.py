"""Keeps the disk in the machine in step with the reader's copy, which others write to as well."""

from __future__ import annotations

from typing import TypedDict

from iskra import Disk


class Mark(TypedDict):
    """The copy as a game last knew it. `era` counts the changes that came from outside the game."""

    era: int
    checksum: int


def _checksum(image: bytes) -> int:
    from zlib import crc32  # a first screen does not need it

    return crc32(image)


class Drive:
    def __init__(self, disk: Disk, image: bytes, version: str | None, last: Mark | None) -> None:
        """`image` is the reader's copy at `version`, and `last` is what the game knew of it."""
        self._disk = disk
        self._copy = image
        self._changes = disk.changes
        self.version = version
        self.era = last["era"] + (last["checksum"] != _checksum(image)) if last else 0

    @property
    def mark(self) -> Mark:
        return {"era": self.era, "checksum": _checksum(self._copy)}

    def go_back(self, era: int | None) -> bool:
        """Make the copy what the machine's disk was in `era`, or else give the machine the copy.

        Say whether the copy was left as it is only because it has others' work on it.
        """
        if bytes(self._disk) == self._copy:
            return False
        if era == self.era:
            self._changes = -1  # so that the old disk counts as written
            return False
        self._load()
        return era is not None

    def insert(self, image: bytes, version: str | None) -> None:
        """A write that the page has not yet had must not be lost, so it is left to cross this."""
        if self._disk.changes == self._changes:
            self.era += image != self._copy
            self._copy, self.version = image, version
            self._load()

    def take_written(self) -> bytes | None:
        if self._disk.changes == self._changes:
            return None
        self._changes, self._copy = self._disk.changes, bytes(self._disk)
        return self._copy

    def _load(self) -> None:
        # In place, so that the program's open files stay open.
        self._disk.write_sectors(0, list(Disk(self._copy).sectors(0)))
        self._changes = self._disk.changes
