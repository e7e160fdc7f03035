"""Keeps a disk in the machine in step with the reader's copy, which others write to as well."""

from __future__ import annotations

from typing import Any

from iskra import Disk, Machine

Mark = dict[str, Any]
"""The copy as a game last knew it: its `checksum`, and its generation, which is stored as `era`."""


def _checksum(image: bytes) -> int:
    from zlib import crc32  # a first screen does not need it

    return crc32(image)


def image_or_blank(image: bytes) -> bytes:
    """The page has no bytes for a blank disk."""
    return bytes(image) or bytes(Disk.blank())


class Drive:
    """`generation` counts the changes to the copy that came from outside the game."""

    def __init__(
        self, machine: Machine, name: str, image: bytes, version: str | None, last: Mark | None
    ) -> None:
        """`image` is the reader's copy at `version`, and `last` is what the game knew of it."""
        self._machine = machine
        self._name = name
        self._copy = image
        self._version = version
        self._changes = self._disk.changes
        self._is_undone = False
        self.generation = last["era"] + (last["checksum"] != _checksum(image)) if last else 0

    @property
    def _disk(self) -> Disk:
        return self._machine.drives[self._name]

    @property
    def _is_shared(self) -> bool:
        """Whether this is drive R with the very disk of drive F, which then reports all writes."""
        return self._name != "18F" and self._disk is self._machine.disk

    @property
    def _has_unreported_write(self) -> bool:
        return not self._is_shared and (self._is_undone or self._disk.changes != self._changes)

    @property
    def mark(self) -> Mark:
        return {"era": self.generation, "checksum": _checksum(self._copy)}

    def go_back(self, generation: int | None) -> bool:
        """Make the copy what the machine's disk was then, or else give the machine the copy.

        Say whether the copy was left as it is only because it has others' work on it.
        """
        if self._is_shared:
            self._load()
        if bytes(self._disk) == self._copy:
            return False
        self._is_undone = generation == self.generation
        if not self._is_undone:
            self._load()
        return generation is not None and not self._is_undone

    def insert(self, image: bytes, version: str | None) -> None:
        """Declines while there is a write to report, so the page saves that as a conflict copy."""
        if not self._has_unreported_write:
            self.generation += image != self._copy
            self._copy, self._version = image, version
            self._load()

    def share_with_f(self) -> None:
        """Declines as `insert` does."""
        if not (self._is_shared or self._has_unreported_write):
            self._machine.insert(self._name, self._machine.disk)

    def take_written(self) -> dict[str, object] | None:
        if not self._has_unreported_write:
            return None
        self._changes, self._copy = self._disk.changes, bytes(self._disk)
        is_undone, self._is_undone = self._is_undone, False
        return {"image": self._copy, "version": self._version, "isUndo": is_undone}

    def _load(self) -> None:
        copy = Disk(self._copy)
        if copy.size == self._disk.size and not self._is_shared:
            # In place, so that the program's open files stay open.
            self._disk.write_sectors(0, list(copy.sectors(0)))
        else:
            self._machine.insert(self._name, copy)
        self._changes = self._disk.changes
