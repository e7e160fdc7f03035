"""The user's cache folder.

A file appears there whole or not at all, and is checked against its hash each time it is used.
So builds can share the folder without locks, and a damaged file is simply made again.
"""

import atexit
import contextlib
import functools
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import platformdirs

import iskra
from diskpack.common.log import log

KEEP_UNUSED_SECONDS = 30 * 24 * 60 * 60


def fingerprint(*parts: bytes) -> str:
    """A short name for some content."""
    return hashlib.sha256(b"".join(hashlib.sha256(p).digest() for p in parts)).hexdigest()[:16]


def read_or_none(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


class UserCache:
    def __init__(self) -> None:
        chosen = os.environ.get("DISKPACK_CACHE_DIR")
        self.folder = Path(chosen or platformdirs.user_cache_dir("diskpack")).absolute()

    def find(self, pattern: str, is_sound: Callable[[Path, bytes], bool]) -> Path | None:
        """The first file that matches a glob pattern and whose content passes the check."""
        for folder in (self.folder, _overflow_folder(self.folder)):
            with contextlib.suppress(OSError):
                for path in sorted(folder.glob(pattern)):
                    if (data := read_or_none(path)) is not None and is_sound(path, data):
                        return path
        return None

    def store(self, name: str, data: bytes) -> Path:
        try:
            return _put(self.folder / name, data)
        except OSError as error:
            overflow = _overflow_folder(self.folder)
            if not any(overflow.iterdir()):
                log.info(
                    f"cannot write to {self.folder} ({error.strerror}), so this build's "
                    "runtime will not be kept. Set DISKPACK_CACHE_DIR to a folder you can write to."
                )
            return _put(overflow / name, data)

    def derive(self, name: str, inputs: str, make: Callable[[], bytes]) -> Path:
        """The file that `make` gives for these inputs, made only if it is not here yet.

        Its own name is `name` with a fingerprint of its content, which suits a browser's cache.
        """
        stem, suffix = name.split(".")
        found = self.find(
            f"derived/{inputs}/{stem}-*.{suffix}",
            lambda path, data: path.stem.endswith(fingerprint(data)),
        )
        if found:
            with contextlib.suppress(OSError):
                os.utime(found.parent)
            return found
        data = make()
        self._drop_unused()
        return self.store(f"derived/{inputs}/{stem}-{fingerprint(data)}.{suffix}", data)

    def _drop_unused(self) -> None:
        with contextlib.suppress(OSError):
            for entry in (self.folder / "derived").iterdir():
                if time.time() - entry.stat().st_mtime > KEEP_UNUSED_SECONDS:
                    shutil.rmtree(entry)


@functools.cache
def _overflow_folder(_cache_folder: Path) -> Path:
    """Takes what a read-only or full cache folder refuses, until this process ends."""
    folder = tempfile.mkdtemp(prefix="diskpack-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _put(path: Path, data: bytes) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    iskra.write_whole(path, data, follow_link=False)
    return path
