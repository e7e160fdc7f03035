"""`iskra run`: puts the disks in their drives, drives the machine, and keeps what it made."""

import os
import re
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from iskra.basic.tree import Program
from iskra.cli import piped
from iskra.cli.files import WrongCallError, naming, open_source, report, save
from iskra.cli.images import Image, holds_image, open_disk
from iskra.cli.outputs import Kind, Output, check_outputs, check_writable, is_protected
from iskra.cli.paper import Paper
from iskra.cli.pictures import keep_pictures
from iskra.cli.recorder import Recorder
from iskra.cli.session import Session
from iskra.machine.machine import Machine
from iskra.machine.recording import Unrepeatable
from iskra.machine.script import Script
from iskra.machine.state.status import Status
from iskra.signals import exiting_on_signals

_OUTPUTS = {"printer": Kind.PAPER, "picture": Kind.PNG, "plotter": Kind.PNG, "record": Kind.BLOCK}


def run(options: Namespace) -> int:
    path: Path | None = options.file
    image = path if path and holds_image(path) else None
    if options.name and not image:
        raise WrongCallError(f"{path}: only a disk image has programs to choose by name")
    paths = _drive_paths([("18F", image), ("18R", options.drive_r), *options.drive])
    outputs = [(f"--{name}", getattr(options, name), kind) for name, kind in _OUTPUTS.items()]
    check_outputs(
        (Output(*each) for each in outputs if each[1]), filter(None, [path, *paths.values()])
    )
    drives = _open_drives(paths)
    images = list(dict.fromkeys(drives.values()))
    if options.write:
        _check_written(images)
    machine = Machine(drives={name: each.disk for name, each in drives.items()}, seed=options.seed)

    program: str | Program | None = None
    renames: dict[str, str] = {}
    if image and (options.name or drives["18F"].is_lone):
        with naming(image):
            file = drives["18F"].find(options.name)
            machine.load(program := file.name)
            renames = drives["18F"].renames(file)
    elif path and not image:
        source = open_source(path, options.encoding)
        report(source.missing_jumps)
        machine.enter(program := source.program)
        renames = source.renames
    loaded = machine.program_name
    recorder = _recorder(machine, program) if options.record else None
    has_program = program is not None
    if has_program:
        machine.run()

    with closing(Paper(machine, options.printer)) as paper, exiting_on_signals() as ignore_signals:
        session = Session(machine, paper, images if options.write else [], recorder)
        try:
            status = _drive(session, has_program, options)
        finally:
            ignore_signals()  # they may end the run, but not the saving of its work
            session.flush()
            session.tell()
            report(
                f"{each.path}: the changes to this disk were not kept; --write keeps them"
                for each in images
                if each.disk.changes and not options.write
            )
            keep_pictures(machine, options.picture, options.plotter)
            faults = _keep_recording(recorder, options.record) if recorder else []
    if status is Status.FAILED and has_program:
        faults.insert(0, f"{path}: {machine.failure}")
    report(faults)
    if options.variables:
        report(_variables(machine, renames if machine.program_name == loaded else {}))
    return 2 if session.failed else 1 if faults else 0


def _drive_paths(wanted: list[tuple[str, Path | None]]) -> dict[str, Path]:
    paths: dict[str, Path] = {}
    for drive, path in wanted:
        if path and paths.setdefault(drive, path) != path:
            raise WrongCallError(f"drive {drive} cannot hold both {paths[drive]} and {path}")
    return paths


def _open_drives(paths: dict[str, Path]) -> dict[str, Image]:
    """One file in two drives is one disk, or one drive's writes would undo the other's."""
    opened: dict[str, Image] = {}
    for drive, path in paths.items():
        if (key := os.path.realpath(path)) not in opened:
            opened[key] = open_disk(path, hard=drive.startswith("1C"))
    return {drive: opened[os.path.realpath(path)] for drive, path in paths.items()}


def _check_written(images: list[Image]) -> None:
    """A protected disk may stand beside one that is not, to be read."""
    if not images:
        raise WrongCallError("--write needs a disk image to write to")
    unprotected = [each for each in images if each.is_lone or not is_protected(each.path)]
    for image in unprotected or images:
        if not image.is_lone and image.path.is_file():
            check_writable(image.path)


def _recorder(machine: Machine, program: str | Program | None) -> Recorder:
    if program is None:
        raise WrongCallError("--record needs a program: a source, or a disk and a NAME")
    if not 0 <= machine.seed <= Script.MOST_SEED:
        raise WrongCallError(f"--record needs a seed from 0 to {Script.MOST_SEED}")
    return Recorder(machine, program)


def _keep_recording(recorder: Recorder, path: Path) -> list[str]:
    try:
        save(path, recorder.block().encode())
    except Unrepeatable as error:
        return [f"{path}: the run was not recorded: {error}"]
    return []


def _variables(machine: Machine, renames: dict[str, str]) -> Iterator[str]:
    written = {legal: own for own, legal in renames.items()}
    for name, value in machine.variables():
        stem = re.split("[$%(]", name)[0]
        own = f" ({name.replace(stem, written[stem])} in the source)" if stem in written else ""
        yield f"{name}{own} = {value}"


def _drive(session: Session, has_program: bool, options: Namespace) -> Status:
    attended = not options.screen and sys.stdin.isatty() and sys.stdout.isatty()
    if attended:
        session.machine.clock = time.monotonic
        try:
            from iskra.cli import terminal
        except ImportError:
            obstacle = "this Python has no curses"
        else:
            if not (obstacle := terminal.prepare()):
                return terminal.run(session, until_over=has_program)
        report([f"{obstacle}, so the run goes line by line"])
    return piped.run(session, until_over=has_program, only_screen=options.screen, attended=attended)
