"""The commands that have no module of their own. Each returns the exit status."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator

from iskra.basic import renumbering
from iskra.basic.source import MAX_SOURCE_BYTES
from iskra.cli.files import WrongCallError, naming, open_source, read_start, report, save
from iskra.cli.images import holds_image, open_disk
from iskra.cli.outputs import Kind, Output, check_outputs, check_writable
from iskra.cli.replacing import check_holds_only, check_is_one_of
from iskra.disk import opening
from iskra.disk.check import check_disk, jump_faults, unread_lines
from iskra.disk.image import Disk
from iskra.errors import DiskError, EncodingError, SourceError
from iskra.machine.checking import check_program, check_source


def build(options: Namespace) -> int:
    check_outputs([Output("-o", options.output, Kind.IMAGE)], options.sources)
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
            report([f"{path}: saved in text form, since a statement has no known tokenised form"])
    report(faults)
    if faults:
        return 1
    if not options.force:
        check_holds_only(options.output, {file.name for file in disk.files})
    save(options.output, bytes(disk))
    return 0


def catalog(options: Namespace) -> int:
    image = open_disk(options.image)
    disk = image.disk
    if options.json:
        print(json.dumps([file._asdict() for file in disk.files], ensure_ascii=False, indent=2))
    else:
        print(f"{'NAME':8}  {'TYPE':7}  {'FORM':10}  FIRST   LAST")
        for file in disk.files:
            flags = "  scratched" * file.scratched + "  protected" * file.protected
            form = "tokenised" if file.form == "translated" else file.form or ""
            kind = f"{file.name:8}  {file.type:7}  {form:10}"
            print(f"{kind}  {file.first:5}  {file.last:5}{flags}")
    image.report_fragments(disk.files)
    if any(file.form == "slot" for file in disk.files):
        report([f"{options.image}: 'slot' is a hobby assembler's format, not the machine's own"])
    if disk.kind != "catalogued":
        report([f"{options.image}: this side is {disk.kind.replace('boot', 'a boot side')}"])
    return 0


def list_(options: Namespace) -> int:
    image = open_disk(options.image)
    with naming(options.image):
        file = image.find(options.name)
        program = image.disk.read(file)
    sys.stdout.write(image.disk.listing(file))
    faults = unread_lines(file.name, program)
    notices = jump_faults(file, program)
    report(f"{options.image}: {each}" for each in notices + faults)
    return 1 if faults else 0


def check(options: Namespace) -> int:
    faults: list[object] = []
    unopened = False
    for path in options.files:
        try:
            if holds_image(path):
                image = open_disk(path)
                image.report_fragments(image.disk.files)
                faults += [f"{path}: {fault}" for fault in _disk_faults(image.disk)]
            else:
                source = open_source(path, options.encoding)
                faults += sorted([*source.missing_jumps, *check_source(source)])
                with naming(path):
                    Disk.blank().save("CHECK", source.program)
        except (EncodingError, DiskError) as error:
            faults.append(error)
        except SourceError as error:
            faults += sorted(error.faults + error.missing_jumps)
        except WrongCallError as error:
            faults.append(error)
            unopened = True
    report(faults)
    return 2 if unopened else 1 if faults else 0


def _disk_faults(disk: Disk) -> Iterator[str]:
    found = check_disk(disk)
    yield from found.faults + found.missing_jumps
    for file in disk.files:
        # A fragment's declarations may be among its lost lines.
        if file.type == "program" and not file.scratched and file.form != "fragment":
            try:
                findings = check_program(disk.read(file))
            except DiskError:
                continue  # `check_disk` has named it
            yield from (f"{file.name}, line {each.line}: {each.message}" for each in findings)


def renumber(options: Namespace) -> int:
    path = options.source
    if holds_image(path):
        raise WrongCallError(f"{path}: this is a disk; `iskra list` gives a program's source")
    with naming(path):
        data = read_start(path, MAX_SOURCE_BYTES)
    if options.write:
        check_writable(path)
    new = renumbering.renumber(data, str(path), options.start, options.step, options.encoding)
    if not options.write:
        # Sent to a file, it keeps its encoding and its line ends.
        sys.stdout.buffer.write(new.text.encode() if sys.stdout.isatty() else new.data)
        sys.stdout.flush()
    elif new.data != data:
        save(path, new.data)
    report(new.notices)
    return 0


def migrate(options: Namespace) -> int:
    check_outputs([Output("-o", options.output, Kind.IMAGE)], [options.image])
    image = open_disk(options.image, convert=False)
    disk, notices = opening.migrate(image.disk, everything=options.all)
    if not options.force:
        other_way, _ = opening.migrate(image.disk, everything=not options.all)
        check_is_one_of(options.output, [image.disk, disk, other_way])
    save(options.output, bytes(disk))
    if bytes(disk) == bytes(image.disk):
        notices.append("no number was changed")
    report(f"{options.image}: {notice}" for notice in notices)
    if image.is_lone or image.is_short:
        report([f"{options.output}: this is a whole image, though {options.image} is not"])
    return 0
