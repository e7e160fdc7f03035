"""The command line's arguments, and its exit status: 0 done, 1 a fault, 2 a wrong call."""

import io
import os
import sys
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from iskra.cli import commands, records, running, search, xref
from iskra.cli.files import WrongCallError, abandon, report
from iskra.errors import IskraError, visible
from iskra.machine.devices.drives import DRIVES

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    _prepare_streams()
    options = _options(sys.argv[1:] if arguments is None else arguments)
    try:
        status: int = options.command(options)
        sys.stdout.flush()
    except IskraError as error:
        report([error])
        return 2 if isinstance(error, WrongCallError) else 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        abandon(sys.stdout)  # the reader has had enough
        return 0
    except OSError as error:
        abandon(sys.stdout)
        report([f"standard input or output failed: {error.strerror or error}"])
        return 2
    return status


def _prepare_streams() -> None:
    """They are UTF-8 in every locale, and one that was closed is empty."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _encoding(name: str) -> str:
    try:
        "A".encode(name)
    except (LookupError, ValueError):
        raise ArgumentTypeError(
            f"{name} is not a text encoding; try utf-8, koi8-r, cp1251 or cp866"
        ) from None
    return name


def _drive(word: str) -> tuple[str, Path]:
    drive, _, path = word.partition("=")
    if drive.upper() not in DRIVES or not path:
        raise ArgumentTypeError(f"write it as 1CF=X.dsk; the drives are {', '.join(DRIVES)}")
    return drive.upper(), Path(path)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(visible(message))  # it may quote a file's name


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version  # late, since it slows every start

        print(f"iskra {version('diskpack')}")
        parser.exit()


def _options(words: Sequence[str]) -> Namespace:
    parser = _Parser(prog="iskra", description="BASIC 02 and the disks of the Iskra-226.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, function: Callable[[Namespace], int], summary: str) -> ArgumentParser:
        added = subparsers.add_parser(name, help=summary, description=summary.capitalize() + ".")
        added.set_defaults(command=function)
        return added

    build = command("build", commands.build, "assemble sources into a disk image")
    build.add_argument("sources", nargs="+", type=Path, metavar="A.bas")
    build.add_argument("-o", "--output", required=True, type=Path, metavar="X.dsk")

    catalog = command("catalog", commands.catalog, "show the files on a disk")
    catalog.add_argument("image", type=Path, metavar="X.dsk")
    catalog.add_argument("--json", action="store_true", help="as a list of objects")

    listing = command("list", commands.list_, "list a program of a disk")
    listing.add_argument("image", type=Path, metavar="X.dsk")
    listing.add_argument("name", nargs="?", metavar="NAME", help="a lone program needs none")

    reading = command("records", records.records, "show the records of a data file")
    reading.add_argument("image", type=Path, metavar="X.dsk")
    reading.add_argument("name", metavar="NAME")
    reading.add_argument("--csv", action="store_true", help="for a spreadsheet")

    crossing = command("xref", xref.xref, "show a program's jumps, routines and variables")
    crossing.add_argument("file", type=Path, metavar="A.bas|X.dsk")
    crossing.add_argument("name", nargs="?", metavar="NAME", help="the program of the disk")
    crossing.add_argument("--json", action="store_true", help="as one object")

    finding = command("search", search.search, "find the program lines that contain some text")
    finding.add_argument("text", metavar="TEXT", help="put -- before text that starts with -")
    finding.add_argument("files", nargs="+", type=Path, metavar="A.bas|X.dsk")

    run = command("run", running.run, "run a program, or give the machine's prompt")
    run.add_argument("file", nargs="?", type=Path, metavar="A.bas|X.dsk")
    run.add_argument("name", nargs="?", metavar="NAME", help="the program of the disk to run")
    run.add_argument("--seed", type=int, metavar="N", help="the seed of RND(1)")
    run.add_argument("--screen", action="store_true", help="print only the last screen")
    run.add_argument("--write", action="store_true", help="keep changes to the disks")
    run.add_argument("--drive-r", type=Path, metavar="Y.dsk", help="the disk in drive R")
    run.add_argument("--printer", type=Path, metavar="FILE", help="where printer output goes")
    run.add_argument("--picture", type=Path, metavar="X.png", help="keep the last screen")
    run.add_argument("--plotter", type=Path, metavar="X.png", help="keep the plotter's sheet")
    run.add_argument("--record", type=Path, metavar="FILE", help="keep the run as a playthrough")
    run.add_argument("--variables", action="store_true", help="print the variables after the run")
    run.add_argument(
        "--drive",
        type=_drive,
        action="append",
        default=[],
        metavar="1CF=X.dsk",
        help=f"the disk in any of the drives {', '.join(DRIVES)}",
    )

    migrate = command("migrate", commands.migrate, "convert the numbers that release 0.1 stored")
    migrate.add_argument("image", type=Path, metavar="OLD.dsk")
    migrate.add_argument("-o", "--output", required=True, type=Path, metavar="NEW.dsk")
    migrate.add_argument("--all", action="store_true", help="if release 0.1 wrote all of it")

    check = command("check", commands.check, "find errors without running")
    check.add_argument("files", nargs="+", type=Path, metavar="A.bas|X.dsk")

    renumber = command("renumber", commands.renumber, "give a source's lines new numbers")
    renumber.add_argument("source", type=Path, metavar="A.bas")
    renumber.add_argument("--start", type=int, default=10, metavar="N", help="by default, 10")
    renumber.add_argument("--step", type=int, default=10, metavar="N", help="by default, 10")
    renumber.add_argument("--write", action="store_true", help="rewrite the file, and do not print")

    for each in (build, migrate):
        each.add_argument("--force", action="store_true", help="replace any image with the output")
    for each in (build, crossing, finding, run, check, renumber):
        each.add_argument("--encoding", type=_encoding, help="of sources that are not Unicode")
    if words and words[0] == "search" and "--" in words:
        return parser.parse_args(words)  # intermixed parsing loses the --
    # Only a command's own parser can take an option between two files or names.
    if words and words[0] in subparsers.choices:
        return subparsers.choices[words[0]].parse_intermixed_args(words[1:])
    return parser.parse_args(words)
