"""The `diskpack` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

import iskra
from diskpack.cli.add import add_packs
from diskpack.cli.companions import update_companions
from diskpack.cli.new import new_site
from diskpack.cli.refusal import Refusal
from diskpack.cli.renumber import renumber_source
from diskpack.cli.starter.packs import Told
from diskpack.common.text import visible_rows
from diskpack.common.words import ENGLISH, languages
from diskpack.packs.manifest import KINDS


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        if options.command == "new":
            report = new_site(options.folder, options.found, _told(options), options.language)
        elif options.command == "add":
            report = add_packs(options.paths, _told(options), options.config_file)
        elif options.command == "renumber":
            report = renumber_source(
                options.source,
                options.start,
                options.step,
                options.config_file,
                is_dry_run=options.dry_run,
            )
        else:
            report = update_companions(options.command, options.config_file)
    except Refusal as refusal:
        print(visible_rows(f"diskpack: {refusal}"), file=sys.stderr)
        return refusal.status
    # A name that the terminal cannot show must not turn a success into a crash.
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(map(iskra.visible, report)).encode(encoding, "replace").decode(encoding))
    return 0


def _told(options: argparse.Namespace) -> Told:
    return Told(options.kind, options.by, options.source, options.year, options.encoding)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(iskra.visible(message))  # it may quote a file's name


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="diskpack", description="Publish Iskra-226 disks with MkDocs.")
    parser.add_argument("--version", action="version", version=f"diskpack {version('diskpack')}")
    commands = parser.add_subparsers(dest="command", required=True)
    summary = "make a working site, with one small game or a disk of your own"
    new = commands.add_parser("new", help=summary, description=f"{summary.capitalize()}.")
    new.add_argument("folder", metavar="DIR", type=Path, help="where; no file is overwritten")
    new.add_argument(
        "--from", dest="found", metavar="PATH", type=Path, help="an image, or a folder of sources"
    )
    new.add_argument("--language", choices=languages(), default=ENGLISH, help="the readers'")
    summary = "add a pack to a site for each image, or for a folder of sources"
    add = commands.add_parser("add", help=summary, description=f"{summary.capitalize()}.")
    add.add_argument("paths", metavar="PATH", type=Path, nargs="+", help="it is copied, not moved")
    for command in (new, add):
        command.add_argument("--kind", choices=KINDS, help="whether the programs are new or old")
        command.add_argument("--by", help="who recovered them, or wrote new ones")
        command.add_argument("--year", type=_year, help="when they did")
        command.add_argument("--source", help="where they came from; it implies --kind recovered")
        command.add_argument("--encoding", metavar="NAME", help="of sources that are not Unicode")
    summary = "create or update each gloss file that a pack names"
    gloss = commands.add_parser("gloss", help=summary, description=f"{summary.capitalize()}.")
    summary = "create or update each notes file that a pack names"
    notes = commands.add_parser("notes", help=summary, description=f"{summary.capitalize()}.")
    summary = "renumber a source of a site, and update its notes and the links to its lines"
    renumber = commands.add_parser("renumber", help=summary, description=f"{summary.capitalize()}.")
    renumber.add_argument("source", metavar="A.bas", type=Path, help="it is rewritten in place")
    renumber.add_argument("--start", type=int, default=10, metavar="N", help="by default, 10")
    renumber.add_argument("--step", type=int, default=10, metavar="N", help="by default, 10")
    renumber.add_argument("--dry-run", action="store_true", help="report, and change nothing")
    for command in (add, gloss, notes, renumber):
        where = "the site's mkdocs.yml, if not here"
        command.add_argument("-f", "--config-file", metavar="FILE", type=Path, help=where)
    return parser


def _year(text: str) -> int | None:
    if text == "unknown":
        return None
    if not (text.isdecimal() and 1900 <= int(text) <= 9999):
        raise argparse.ArgumentTypeError(f"give a year from 1900 on, or 'unknown', not '{text}'")
    return int(text)
