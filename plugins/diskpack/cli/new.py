"""`diskpack new`: starts a site."""

import contextlib
import os
import shlex
import sys
from pathlib import Path

import iskra
from diskpack.cli.refusal import BAD_INPUT, WRONG_CALL, Refusal
from diskpack.cli.starter import SiteFiles, recovered_site, sample_site
from diskpack.common import limits
from diskpack.packs.existing import open_floppy


def new_site(folder: Path, image: Path | None) -> list[str]:
    """Gives the report."""
    files = _recovered_files(image) if image else sample_site()
    _write_site(folder, files)
    report = [f"Made a site in {folder}:", *(f"  {name}" for name in sorted(files))]
    if image:
        report.append("Before you publish it, say in pack.yml where the disk came from.")
    return [*report, "To see it:", f"  cd {shlex.quote(str(folder))}", "  mkdocs serve"]


def _recovered_files(path: Path) -> SiteFiles:
    try:
        with path.open("rb") as file:
            image = file.read(limits.FILE_BYTES)
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}", WRONG_CALL) from error
    try:
        _, notices = open_floppy(image)
    except iskra.DiskError as error:
        raise Refusal(f"{path}: {error}", BAD_INPUT) from error
    for notice in notices:
        print(f"diskpack: {path}: {notice}", file=sys.stderr)
    return recovered_site(path.stem, image)


def _write_site(folder: Path, files: SiteFiles) -> None:
    """Writes all of the files or none."""
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        message = (
            f"{folder} already has {', '.join(taken)}. Nothing was changed; choose another DIR."
        )
        raise Refusal(message, WRONG_CALL)
    if not os.path.lexists(folder / ".gitignore"):
        files = files | {".gitignore": b"/site/\n"}
    try:
        with contextlib.ExitStack() as undo:
            for name, data in files.items():
                path = folder / name
                for parent in reversed(path.parents):
                    if not parent.is_dir():
                        parent.mkdir()
                        undo.callback(parent.rmdir)
                with path.open("xb") as file:
                    undo.callback(path.unlink)
                    file.write(data)
            undo.pop_all()
    except OSError as error:
        message = f"cannot make {error.filename or folder}: {error.strerror}. Nothing was changed."
        raise Refusal(message, WRONG_CALL) from error
