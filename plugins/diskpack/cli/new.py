"""`diskpack new`: starts a site."""

import os
import shlex
from pathlib import Path

from diskpack.cli.add import read_image
from diskpack.cli.refusal import WRONG_CALL, Refusal
from diskpack.cli.site import create_files
from diskpack.cli.starter import SiteFiles, recovered_site, sample_site


def new_site(folder: Path, image: Path | None, language: str) -> list[str]:
    """Gives the report."""
    if image:
        files = recovered_site(image.stem, read_image(image), language)
    else:
        files = sample_site(language)
    _write_site(folder, files)
    report = [f"Made a site in {folder}:", *(f"  {name}" for name in sorted(files))]
    if image:
        report.append("Before you publish it, say in pack.yml where the disk came from.")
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
