"""The machine's speed, natively and under Pyodide."""

from importlib.util import find_spec
from pathlib import Path

from bench import machine_rows
from bench.browser import run_python
from iskra import Disk, read_source

CLASSICS = Path(__file__).parents[2] / "disks" / "classics"


def main() -> None:
    peer = find_spec("pcbasic")
    if peer is None:
        print('PC-BASIC is left out; .venv/bin/pip install ".[bench]" adds it')
    image = _classics()
    machine_rows.print_rows("native")
    machine_rows.print_drawings("native")
    machine_rows.print_snapshots("native", image)
    folders = [Path(__file__).parent, *([Path(peer.origin).parent] if peer and peer.origin else [])]
    files = {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for folder in folders
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }
    source = (
        "from bench.machine_rows import *; print_rows('Pyodide'); print_drawings('Pyodide')\n"
        "print_snapshots('Pyodide', Path('classics.dsk').read_bytes())"
    )
    print(run_python(source, files | {"classics.dsk": image}, stock_library=True).rstrip())
    machine_rows.print_scaling()


def _classics() -> bytes:
    disk = Disk.blank()
    for path in sorted(CLASSICS.glob("*.bas")):
        disk.save(path.stem.upper(), read_source(path.read_bytes(), path.name).program)
    return bytes(disk)


if __name__ == "__main__":
    main()
