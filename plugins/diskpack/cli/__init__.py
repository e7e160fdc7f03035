"""The `diskpack` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from diskpack.cli.gloss import update_glosses
from diskpack.cli.new import new_site
from diskpack.cli.refusal import Refusal


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        if options.command == "new":
            report = new_site(options.folder, options.image)
        else:
            report = update_glosses(options.config_file)
    except Refusal as refusal:
        print(f"diskpack: {refusal}", file=sys.stderr)
        return refusal.status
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
    summary = "create or update each gloss file that a pack names"
    gloss = commands.add_parser("gloss", help=summary, description=f"{summary.capitalize()}.")
    gloss.add_argument(
        "-f", "--config-file", metavar="FILE", type=Path, help="the site's mkdocs.yml, if not here"
    )
    return parser
