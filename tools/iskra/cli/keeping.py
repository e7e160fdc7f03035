"""`--write`: keeps a disk in its file as it changes, and never over anyone else's change."""

import os
import time
from itertools import count
from pathlib import Path

from iskra.cli.files import read_start
from iskra.cli.images import Image
from iskra.cli.outputs import is_protected
from iskra.writing import locked_folder, write_whole

# So many writes may come at once; after them, one a second.
_BURST = 20


class WriteBack:
    """`failed` says that the image's own file lacks changes that it should have had."""

    def __init__(self, image: Image, notices: list[str]) -> None:
        self._image = image
        self._notices = notices
        self._path, self._stored = image.path, image.data
        self._changes = image.disk.changes
        self._pending: bytes | None = None
        self._rested_at = 0.0
        self._trouble = ""
        self._is_displaced = False

    @property
    def failed(self) -> bool:
        return self._is_displaced or self._pending is not None

    def collect(self) -> None:
        """Call it between slices, when no statement has half written the disk."""
        disk = self._image.disk
        if disk.changes != self._changes:
            self._pending, self._changes = bytes(disk), disk.changes
        if self._rested_at - time.monotonic() < _BURST:
            self.flush()

    def flush(self) -> None:
        """A write that fails is tried again later, so that the run need not be lost with it."""
        if self._pending is None:
            return
        self._rested_at = max(self._rested_at, time.monotonic()) + 1
        try:
            # Another run must not write between our look and our write, which replaces the file.
            with locked_folder(Path(os.path.realpath(self._path)).parent):
                self._write(self._pending)
        except OSError as error:
            trouble = f"{self._path}: the changes are not kept: {error.strerror or error}"
        else:
            trouble, self._pending = "", None
        if trouble != self._trouble:
            self._notices.append(trouble or f"{self._path}: the changes are kept again")
            self._trouble = trouble

    def _write(self, data: bytes) -> None:
        if data == self._stored:
            return
        image, path = self._image, self._path
        is_first = self._stored is image.data
        stays = is_first and image.is_lone
        reason = "a lone program stays as it is" if stays else self._obstacle(data)
        if reason:
            path = self._name_beside()
        elif is_first and image.is_converted and path.is_file():
            # The old bytes are the only evidence on any numbers that were left in doubt.
            write_whole(kept := self._name_beside(), image.data)
            self._notices.append(f"{path}: the disk as release 0.1 left it is in {kept}")
        write_whole(path, data)
        if reason:
            self._notices.append(f"{self._path}: {reason}; the changed disk is in {path}")
            self._is_displaced |= not stays
        elif is_first and image.is_short:
            self._notices.append(f"{path}: it was cut short, and is now written at its whole size")
        self._path, self._stored = path, data

    def _name_beside(self) -> Path:
        names = (Path(f"{self._image.path}{f'.{n}' * (n > 1)}.dsk") for n in count(1))
        return next(name for name in names if not os.path.lexists(name))

    def _obstacle(self, data: bytes) -> str:
        path = self._path
        if not path.exists():
            return "it was moved or deleted"
        if is_protected(path):
            return "it is write-protected"
        # It holds `data` already if a signal came just after the last try.
        if path.is_file() and read_start(path, len(data)) not in (self._stored, data):
            return "something else has changed it"
        return ""
