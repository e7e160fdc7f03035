"""Keeps a disk in the machine in step with the reader's copy, which others write to as well."""

from __future__ import annotations

from typing import TypedDict

from iskra import Disk, Machine


class Mark(TypedDict):
    """The copy as a game last knew it. `era` counts the changes that came from outside the game."""

    era: int
    checksum: int


def _checksum(image: bytes) -> int:
    from zlib import crc32  # a first screen does not need it

    return crc32(image)


def image_or_blank(image: bytes) -> bytes:
    """The page has no bytes for a blank disk."""
    return bytes(image) or bytes(Disk.blank())


class Drive:
    def __init__(
        self, machine: Machine, name: str, image: bytes, version: str | None, last: Mark | None
    ) -> None:
        """`image` is the reader's copy at `version`, and `last` is what the game knew of it."""
        self._machine = machine
        self._name = name
        self._copy = image
        self._changes = self._disk.changes
        self.version = version
        self.era = last["era"] + (last["checksum"] != _checksum(image)) if last else 0

    @property
    def _disk(self) -> Disk:
        return self._machine.drives[self._name]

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
        copy = Disk(self._copy)
        if copy.size == self._disk.size:
            # In place, so that the program's open files stay open.
            self._disk.write_sectors(0, list(copy.sectors(0)))
        else:
            self._machine.insert(self._name, copy)
        self._changes = self._disk.changes
