"""Atomic file writes, and a folder lock that serialises writers."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

if sys.platform != "win32":
    import fcntl


def write_whole(path: str | os.PathLike[str], data: bytes, *, follow_link: bool = True) -> None:
    """Replace a file in one step, so that a failed or killed write leaves the old one whole.

    The file keeps its permissions. Without `follow_link`, a symbolic link is itself replaced.
    """
    try:
        old = os.stat(path, follow_symlinks=follow_link).st_mode
    except FileNotFoundError:
        old = None
    if old is None or stat.S_ISLNK(old):
        mode = None
    elif stat.S_ISREG(old):
        mode = stat.S_IMODE(old)
    else:
        with open(path, "wb") as file:  # a device or a pipe must not be replaced
            file.write(data)
        return

    target = os.path.realpath(path) if follow_link else path
    draft = os.path.join(os.path.dirname(target), f".{os.urandom(8).hex()}.part")
    try:
        with open(draft, "xb", opener=None if mode is None else _privately) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            os.chmod(draft, mode)
        os.replace(draft, target)
    except BaseException:
        with suppress(OSError):
            os.unlink(draft)
        raise


def _privately(path: str, flags: int) -> int:
    """The old file may be private, so nobody else may read its draft."""
    return os.open(path, flags, 0o600)


@contextmanager
def locked_folder(path: str | os.PathLike[str]) -> Iterator[None]:
    """Wait until no other process holds the folder, and hold it. Not every system has the lock."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            with suppress(OSError):
                folder = os.open(path, os.O_RDONLY)
                stack.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)
        yield
