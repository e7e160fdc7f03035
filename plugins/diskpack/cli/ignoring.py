"""Keeps an original out of git when its pack does not publish all of it."""

import re
import shutil
import subprocess
from pathlib import Path

import iskra
from diskpack.cli.refusal import WRONG_CALL, Refusal
from diskpack.packs.existing import open_floppy
from diskpack.packs.publishing import publish
from diskpack.packs.rules import Rules

IGNORE_FILE = ".gitignore"


def is_private(image: bytes) -> bool:
    """Whether some of it stays out of the site until `pack.yml` says otherwise."""
    return bool(publish(bytes(open_floppy(image)[0]), Rules()).withheld)


def ignoring(name: str) -> bytes:
    """The lines that keep a file of this name, in the same folder, out of git."""
    pattern = re.sub(r"[\r\n]", "?", re.sub(r"[\\*?\[ ]", r"\\\g<0>", name))
    text = f"# An original disk, of which the site publishes only a part.\n/{pattern}\n"
    return text.encode(errors="surrogateescape")


def ignore_where_it_lies(path: Path, project: Path) -> list[str]:
    """The file that was copied may itself be within reach of `git add`. Gives the report."""
    path, project = path.resolve(), project.resolve()
    tops = (folder for folder in (project, *project.parents) if (folder / ".git").exists())
    if not (path.is_file() and path.is_relative_to(next(tops, project))):
        return []
    file, lines = path.with_name(IGNORE_FILE), ignoring(path.name)
    try:
        old = file.read_bytes() if file.exists() else b""
        if lines not in old:
            iskra.write_whole(file, old + b"\n" * (old[-1:] not in b"\n") + lines)
    except OSError as error:
        message = f"cannot write {file}: {error.strerror}. Keep {path.name} out of git yourself."
        raise Refusal(iskra.visible(message), WRONG_CALL) from error
    if _is_tracked(path):
        return [f"{path}: git has this original already. Take it out with `git rm --cached`."]
    return [f"{file}: it now keeps {path.name} out of git"]


def _is_tracked(path: Path) -> bool:
    command = ["git", "--literal-pathspecs", "ls-files", "--", path.name]
    has_git = shutil.which("git") is not None
    return has_git and bool(subprocess.run(command, cwd=path.parent, capture_output=True).stdout)
