"""What each command but `run` does. Each returns the exit status."""

import json
import sys
from argparse import Namespace

from iskra.basic.lister import list_program
from iskra.cli.files import WrongCallError, naming, open_source, report, same_file
from iskra.cli.images import holds_image, open_disk, save_disk
from iskra.disk import opening
from iskra.disk.check import check_disk, jump_faults, unread_lines
from iskra.disk.image import Disk
from iskra.disk.migration import former_files
from iskra.errors import DiskError, SourceError


def build(options: Namespace) -> int:
    if any(same_file(path, options.output) for path in options.sources):
        raise WrongCallError(f"{options.output}: the image would overwrite a source")
    disk, faults = Disk.blank(), []
    for path in options.sources:
        try:
            source = open_source(path, options.encoding)
            report(source.missing_jumps)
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
    disk = open_disk(options.image).disk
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
    image = open_disk(options.image)
    with naming(options.image):
        file = image.find(options.name)
        program = image.disk.read(file)
    sys.stdout.write(list_program(program))
    faults = unread_lines(file.name, program)
    notices = former_files(image.disk) + jump_faults(file.name, program)
    report(f"{options.image}: {each}" for each in notices + faults)
    return 1 if faults else 0


def check(options: Namespace) -> int:
    faults: list[object] = []
    unopened = False
    for path in options.files:
        try:
            if holds_image(path):
                found = check_disk(open_disk(path).disk)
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


def migrate(options: Namespace) -> int:
    if same_file(options.image, options.output):
        raise WrongCallError(f"{options.output}: the new image would overwrite the old one")
    image = open_disk(options.image)
    disk, notices = opening.migrate(image.disk, everything=options.all)
    save_disk(options.output, disk)
    if bytes(disk) == bytes(image.disk):
        notices.append("no number was changed")
    if any("could not decide" in notice for notice in notices):
        notices.append("if release 0.1 wrote all of this disk, --all rewrites those too")
    report(f"{options.image}: {notice}" for notice in notices)
    if image.is_lone or image.is_short:
        report([f"{options.output}: this is a whole image, though {options.image} is not"])
    return 0
