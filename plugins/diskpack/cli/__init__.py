"""The `diskpack` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from diskpack.cli.add import add_packs
from diskpack.cli.gloss import update_glosses
from diskpack.cli.new import new_site
from diskpack.cli.refusal import Refusal
from diskpack.cli.starter.packs import Told
from diskpack.common.words import ENGLISH, languages


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        if options.command == "new":
            report = new_site(options.folder, options.image, options.language)
        elif options.command == "add":
            told = Told(options.by, options.source, options.year)
            report = add_packs(options.paths, told, options.config_file)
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
    new.add_argument("--language", choices=languages(), default=ENGLISH, help="the readers'")
    summary = "add a pack to a site for each image, or for a folder of sources"
    add = commands.add_parser("add", help=summary, description=f"{summary.capitalize()}.")
    add.add_argument("paths", metavar="PATH", type=Path, nargs="+", help="it is copied, not moved")
    add.add_argument("--by", help="who recovered the disks, or wrote the sources")
    add.add_argument("--year", type=_year, help="when they did")
    add.add_argument("--source", help="where they came from; sources then count as recovered")
    summary = "create or update each gloss file that a pack names"
    gloss = commands.add_parser("gloss", help=summary, description=f"{summary.capitalize()}.")
    for command in (add, gloss):
        where = "the site's mkdocs.yml, if not here"
        command.add_argument("-f", "--config-file", metavar="FILE", type=Path, help=where)
    return parser


def _year(text: str) -> int | None:
    if text == "unknown":
        return None
    if not (text.isdecimal() and 1900 <= int(text) <= 9999):
        raise argparse.ArgumentTypeError(f"give a year from 1900 on, or 'unknown', not '{text}'")
    return int(text)
