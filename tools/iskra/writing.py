"""Writes a file whole or not at all.

The browser imports this with the package, so it does without pathlib, shutil and tempfile.
"""

import os
import stat
from contextlib import suppress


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
