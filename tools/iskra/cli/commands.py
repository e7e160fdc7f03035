"""What each command does. Each returns the exit status."""

import json
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from iskra.basic.lister import list_program
from iskra.basic.source import Source
from iskra.cli import piped
from iskra.cli.files import (
    WrongCallError,
    is_image,
    naming,
    open_disk,
    open_source,
    report,
    same_file,
    save_disk,
)
from iskra.cli.paper import Paper
from iskra.disk.check import check_disk, jump_faults, unread_lines
from iskra.disk.image import Disk, File
from iskra.errors import DiskError, IskraError, SourceError
from iskra.machine.machine import Machine
from iskra.machine.state.status import Status


def build(options: Namespace) -> int:
    if any(same_file(path, options.output) for path in options.sources):
        raise WrongCallError(f"{options.output}: the image would overwrite a source")
    disk, faults = Disk.blank(), []
    for path in options.sources:
        try:
            source = _source_with_notices(path, options.encoding)
            with naming(path):
                file = disk.save(path.stem.upper(), source.program)
        except (SourceError, DiskError) as error:
            faults.append(error)
            continue
        if file.form == "text":
            report([f"{path}: saved in text form, since a statement has no known translated form"])
    report(faults)
    if not faults:
        save_disk(options.output, disk)
    return 1 if faults else 0


def catalog(options: Namespace) -> int:
    disk = open_disk(options.image)
    if options.json:
        print(json.dumps([file._asdict() for file in disk.files], ensure_ascii=False, indent=2))
    else:
        print(f"{'NAME':8}  {'TYPE':7}  {'FORM':10}  FIRST   LAST")
        for file in disk.files:
            flags = "  scratched" * file.scratched + "  protected" * file.protected
            kind = f"{file.name:8}  {file.type:7}  {file.form or '':10}"
            print(f"{kind}  {file.first:5}  {file.last:5}{flags}")
    if disk.kind != "catalogued":
        report([f"{options.image}: this side is {disk.kind.replace('boot', 'a boot side')}"])
    return 0


def list_(options: Namespace) -> int:
    disk = open_disk(options.image)
    with naming(options.image):
        file = _find(disk, options.name)
        program = disk.read(file)
    sys.stdout.write(list_program(program))
    faults = unread_lines(file.name, program)
    report(f"{options.image}: {each}" for each in jump_faults(file.name, program) + faults)
    return 1 if faults else 0


def check(options: Namespace) -> int:
    faults: list[object] = []
    unopened = False
    for path in options.files:
        try:
            if is_image(path):
                found = check_disk(open_disk(path))
                faults += [f"{path}: {fault}" for fault in found.faults + found.missing_jumps]
            else:
                source = open_source(path, options.encoding)
                faults += source.missing_jumps
                with naming(path):
                    Disk.blank().save("CHECK", source.program)
        except SourceError as error:
            faults += sorted(error.faults + error.missing_jumps)
        except DiskError as error:
            faults.append(error)
        except WrongCallError as error:
            faults.append(error)
            unopened = True
    report(faults)
    return 2 if unopened else 1 if faults else 0


def run(options: Namespace) -> int:
    path: Path | None = options.file
    image = path if path and is_image(path) else None
    if options.name and not image:
        raise WrongCallError(f"{path}: only a disk image has programs to choose by name")
    if options.write and not (image or options.drive_r):
        raise WrongCallError("--write needs a disk image to write to")
    for each in (path, options.drive_r):
        if each and options.printer and same_file(each, options.printer):
            raise WrongCallError(f"{each}: the printer's output would overwrite this file")
    second: Path | None = options.drive_r
    if image and second and same_file(image, second):
        second = image  # one disk in both drives, or one drive's writes would undo the other's
    disks = {each: open_disk(each) for each in (image, second) if each}
    machine = Machine(
        disks[image] if image else None,
        removable=disks[second] if second else None,
        seed=options.seed,
    )
    if image and options.name:
        with naming(image):
            machine.load(_find(machine.disk, options.name).name)
    elif path and not image:
        machine.enter(_source_with_notices(path, options.encoding).program)
    has_program = bool(options.name or (path and not image))
    if has_program:
        machine.run()
    with closing(Paper(machine, options.printer)) as paper:
        try:
            status = _drive(machine, paper, has_program, options.screen)
        finally:
            _keep_disks(disks, options.write)
    if status is Status.FAILED and has_program:
        raise IskraError(f"{path}: {machine.failure}")
    return 0


def _drive(machine: Machine, paper: Paper, has_program: bool, only_screen: bool) -> Status:
    attended = not only_screen and sys.stdin.isatty() and sys.stdout.isatty()
    if attended:
        try:
            from iskra.cli import terminal
        except ImportError:
            obstacle = "this Python has no curses"
        else:
            if not (obstacle := terminal.prepare()):
                return terminal.run(machine, paper, until_over=has_program)
        report([f"{obstacle}, so the run goes line by line"])
    return piped.run(
        machine, paper, until_over=has_program, only_screen=only_screen, attended=attended
    )


def _keep_disks(disks: dict[Path, Disk], write: bool) -> None:
    for path, disk in disks.items():
        if disk.changes and write:
            save_disk(path, disk)
        elif disk.changes:
            report([f"{path}: the changes to this disk were not kept; --write keeps them"])


def _source_with_notices(path: Path, encoding: str | None) -> Source:
    source = open_source(path, encoding)
    report(source.missing_jumps)
    return source


def _find(disk: Disk, name: str) -> File:
    """Names are nearly always in capitals, so one typed in lower case is tried that way too."""
    return disk.find(name if any(file.name == name for file in disk.files) else name.upper())
