"""Coverage-guided fuzzing, with Atheris installed:

python -m tests.iskra.fuzz source|image FOLDER -max_total_time=600
"""

import random
import sys
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["iskra"]):
    from iskra import IMAGE_SIZE, Disk, DiskError, parse_source
    from tests.support.generated import Writer
    from tests.support.invariants import check_image, check_run, check_source


def fuzz_source(data):
    if program := check_source(data):
        check_run(program)


def fuzz_image(data):
    check_image(data.ljust(IMAGE_SIZE, b"\0"))


def image_start(text):
    disk = Disk.blank(index_sectors=1)
    with suppress(DiskError):
        disk.save("A", parse_source(text).program)
    return bytes(disk).rstrip(b"\0")


if __name__ == "__main__":
    target, folder = sys.argv.pop(1), Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for seed in range(300):
        text = Writer(random.Random(seed)).line(10) or ""
        (folder / str(seed)).write_bytes(
            text.encode() if target == "source" else image_start(text or "1 END")
        )
    atheris.Setup(sys.argv, {"source": fuzz_source, "image": fuzz_image}[target])
    atheris.Fuzz()
