"""`diskpack new`: starts a site."""

import os
import shlex
from pathlib import Path

from diskpack.cli.add import NewPacks
from diskpack.cli.refusal import WRONG_CALL, Refusal
from diskpack.cli.site import create_files
from diskpack.cli.starter import SiteFiles, sample_site, site_around
from diskpack.cli.starter.packs import Told


def new_site(folder: Path, found: Path | None, told: Told, language: str) -> list[str]:
    """Gives the report."""
    if not found and told != Told():
        raise Refusal("those options describe the disk of --from, and there is none.", WRONG_CALL)
    packs = NewPacks([found], told, folder / "disks", folder) if found else None
    if packs and not packs.ids:
        raise Refusal(f"{packs.report[0]}. Nothing was changed.", WRONG_CALL)
    files = site_around(packs.files, language) if packs else sample_site(language)
    _write_site(folder, files)
    report = [f"Made a site in {folder}:", *(f"  {name}" for name in sorted(files))]
    report += packs.finish() if packs else []
    return [*report, "To see it:", f"  cd {shlex.quote(str(folder))}", "  mkdocs serve"]


def _write_site(folder: Path, files: SiteFiles) -> None:
    """Writes all of the files or none."""
    if taken := [name for name in files if os.path.lexists(folder / name)]:
        message = (
            f"{folder} already has {', '.join(taken)}. Nothing was changed; choose another DIR."
        )
        raise Refusal(message, WRONG_CALL)
    if not os.path.lexists(folder / ".gitignore"):
        files = files | {".gitignore": b"/site/\n"}
    create_files(folder, files)
