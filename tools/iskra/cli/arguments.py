"""The command line's arguments, and its exit status: 0 done, 1 a fault, 2 a wrong call."""

import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from iskra.cli import commands
from iskra.cli.files import WrongCallError
from iskra.errors import IskraError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    options = _parser().parse_args(arguments)
    try:
        status: int = options.command(options)
        sys.stdout.flush()
    except IskraError as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, WrongCallError) else 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has had enough; without this, Python complains again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="iskra", description="BASIC 02 and the disks of the Iskra-226.")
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
    listing.add_argument("name", metavar="NAME")

    run = command("run", commands.run, "run a program, or give the machine's prompt")
    run.add_argument("file", nargs="?", type=Path, metavar="A.bas|X.dsk")
    run.add_argument("name", nargs="?", metavar="NAME", help="the program of the disk to run")
    run.add_argument("--seed", type=int, metavar="N", help="the seed of RND(1)")
    run.add_argument("--screen", action="store_true", help="print only the last screen")
    run.add_argument("--write", action="store_true", help="keep changes to the disks")
    run.add_argument("--drive-r", type=Path, metavar="Y.dsk", help="the disk in drive R")
    run.add_argument("--printer", type=Path, metavar="FILE", help="where printer output goes")

    check = command("check", commands.check, "find faults without running")
    check.add_argument("files", nargs="+", type=Path, metavar="A.bas|X.dsk")

    for each in (build, run, check):
        each.add_argument("--encoding", help="of the sources, if it is not to be detected")
    return parser
