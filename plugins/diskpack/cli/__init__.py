"""The `diskpack` command."""

import argparse
import contextlib
import os
import shlex
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

import iskra
from diskpack.cli.starter import SiteFiles, recovered_site, sample_site
from diskpack.common import limits
from diskpack.packs.existing import open_floppy

BAD_DISK = 1
WRONG_CALL = 2


class _Refusal(Exception):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        files = _recovered_files(options.image) if options.image else sample_site()
        _write_site(options.folder, files)
    except _Refusal as refusal:
        print(f"diskpack: {refusal}", file=sys.stderr)
        return refusal.status

    report = [f"Made a site in {options.folder}:", *(f"  {name}" for name in sorted(files))]
    if options.image:
        report.append("Before you publish it, say in pack.yml where the disk came from.")
    report += ["To see it:", f"  cd {shlex.quote(str(options.folder))}", "  mkdocs serve"]
    # A name that the terminal cannot show must not turn a success into a crash.
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(report).encode(encoding, "replace").decode(encoding))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="diskpack", description="Publish Iskra-226 disks with MkDocs."
    )
    parser.add_argument("--version", action="version", version=f"diskpack {version('diskpack')}")
    commands = parser.add_subparsers(dest="command", required=True)
    summary = "make a working site, with one small game or a disk of your own"
    new = commands.add_parser("new", help=summary, description=f"{summary.capitalize()}.")
    new.add_argument("folder", metavar="DIR", type=Path, help="where; no file is overwritten")
    new.add_argument(
        "--from", dest="image", metavar="X.dsk", type=Path, help="start from this image or program"
    )
    return parser


def _recovered_files(path: Path) -> SiteFiles:
    try:
        with path.open("rb") as file:
            image = file.read(limits.FILE_BYTES)
    except OSError as error:
        raise _Refusal(f"{path}: {error.strerror}", WRONG_CALL) from error
    try:
        _, notices = open_floppy(image)
    except iskra.DiskError as error:
        raise _Refusal(f"{path}: {error}", BAD_DISK) from error
    for notice in notices:
        print(f"diskpack: {path}: {notice}", file=sys.stderr)
    return recovered_site(path.stem, image)


def _write_site(folder: Path, files: SiteFiles) -> None:
    """Writes all of the files or none."""
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        message = (
            f"{folder} already has {', '.join(taken)}. Nothing was changed; choose another DIR."
        )
        raise _Refusal(message, WRONG_CALL)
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
        raise _Refusal(message, WRONG_CALL) from error
