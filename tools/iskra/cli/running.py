"""`iskra run`: puts the disks in their drives, drives the machine, and keeps what it made."""

import os
import sys
import time
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from iskra.cli import piped
from iskra.cli.files import WrongCallError, naming, open_source, report, same_file
from iskra.cli.images import Image, holds_image, open_disk
from iskra.cli.paper import Paper
from iskra.cli.pictures import keep_pictures
from iskra.disk.migration import former_files
from iskra.errors import IskraError
from iskra.machine.machine import Machine
from iskra.machine.state.status import Status


def run(options: Namespace) -> int:
    path: Path | None = options.file
    image = path if path and holds_image(path) else None
    if options.name and not image:
        raise WrongCallError(f"{path}: only a disk image has programs to choose by name")
    paths = _drive_paths([("18F", image), ("18R", options.drive_r), *options.drive])
    if options.write and not paths:
        raise WrongCallError("--write needs a disk image to write to")
    _check_outputs(options, [*paths.values(), *([path] if path else [])])
    images = _open_drives(paths)
    machine = Machine(drives={name: each.disk for name, each in images.items()}, seed=options.seed)

    has_program = bool(path)
    if image and (options.name or images["18F"].is_lone):
        with naming(image):
            machine.load(images["18F"].find(options.name).name)
    elif path and not image:
        source = open_source(path, options.encoding)
        report(source.missing_jumps)
        machine.enter(source.program)
    else:
        has_program = False
    if has_program:
        machine.run()

    with closing(Paper(machine, options.printer)) as paper:
        try:
            status = _drive(machine, paper, has_program, options)
        finally:
            for each in dict.fromkeys(images.values()):
                each.keep_changes(options.write)
            keep_pictures(machine, options.picture, options.plotter)
    if status is Status.FAILED and has_program:
        raise IskraError(f"{path}: {machine.failure}")
    return 0


def _drive_paths(wanted: list[tuple[str, Path | None]]) -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for drive, path in wanted:
        if path and paths.setdefault(drive, path) != path:
            raise WrongCallError(f"drive {drive} cannot hold both {paths[drive]} and {path}")
    return paths


def _check_outputs(options: Namespace, taken: list[Path]) -> None:
    """Before the run, so that nobody plays for an hour and then finds that nothing is kept."""
    for option in ("printer", "picture", "plotter"):
        if output := getattr(options, option):
            if any(same_file(output, each) for each in taken):
                raise WrongCallError(f"{output}: --{option} would overwrite this file")
            with naming(output):
                output.parent.stat()
                if output.is_dir():
                    raise WrongCallError(f"{output}: Is a directory")
            taken = [*taken, output]


def _open_drives(paths: dict[str, Path]) -> dict[str, Image]:
    """One file in two drives is one disk, or one drive's writes would undo the other's."""
    opened: dict[str, Image] = {}
    for drive, path in paths.items():
        if (key := os.path.realpath(path)) not in opened:
            opened[key] = open_disk(path, hard=drive.startswith("1C"))
            report(f"{path}: {notice}" for notice in former_files(opened[key].disk))
    return {drive: opened[os.path.realpath(path)] for drive, path in paths.items()}


def _drive(machine: Machine, paper: Paper, has_program: bool, options: Namespace) -> Status:
    attended = not options.screen and sys.stdin.isatty() and sys.stdout.isatty()
    if attended:
        machine.clock = time.monotonic
        try:
            from iskra.cli import terminal
        except ImportError:
            obstacle = "this Python has no curses"
        else:
            if not (obstacle := terminal.prepare()):
                return terminal.run(machine, paper, until_over=has_program)
        report([f"{obstacle}, so the run goes line by line"])
    return piped.run(
        machine, paper, until_over=has_program, only_screen=options.screen, attended=attended
    )
