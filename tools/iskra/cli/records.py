"""`iskra records`: a data file's records, one to a row."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from itertools import zip_longest

from iskra.cli.files import naming, report
from iskra.cli.images import open_disk
from iskra.disk.datafile import Record, read_records, records_csv
from iskra.errors import DiskError


def records(options: Namespace) -> int:
    image = open_disk(options.image)
    with naming(options.image):
        file = image.find(options.name)
        found = read_records(image.disk, file)
        if image.disk.is_foreign(file) and not any(record.values for record in found):
            raise DiskError(f"{file.name} is not in the machine's format, so it has no records")
    if options.csv:
        sys.stdout.buffer.write(records_csv(found))
    else:
        sys.stdout.writelines(_aligned(found))
    sys.stdout.flush()
    place = f"{options.image}: {file.name}"
    faults = [
        f"{place}, record {number}, {fault}"
        for number, record in enumerate(found, 1)
        for fault in record.faults
    ]
    report([f"{place} is scratched"] * file.scratched + [f"{place} has no records"] * (not found))
    report(faults)
    return 1 if faults else 0


def _aligned(found: list[Record]) -> Iterator[str]:
    rows = [["?" if each is None else str(each) for each in record.values] for record in found]
    widths: list[int] = []
    for row in rows:
        widths[: len(row)] = map(max, zip_longest(widths[: len(row)], map(len, row), fillvalue=0))
    for record, row in zip(found, rows, strict=True):
        cells = (
            text.ljust(width) if isinstance(value, str) else text.rjust(width)
            for value, text, width in zip(record.values, row, widths, strict=False)
        )
        yield "  ".join(cells).rstrip() + "\n"
