"""The machine's speed, natively and under Pyodide."""

from importlib.util import find_spec
from pathlib import Path

from bench import machine_rows
from bench.browser import run_python


def main() -> None:
    peer = find_spec("pcbasic")
    if peer is None:
        print('PC-BASIC is left out; .venv/bin/pip install ".[bench]" adds it')
    machine_rows.print_rows("native")
    folders = [Path(__file__).parent, *([Path(peer.origin).parent] if peer and peer.origin else [])]
    files = {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for folder in folders
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }
    source = "from bench.machine_rows import print_rows; print_rows('Pyodide')"
    print(run_python(source, files, stock_library=True).rstrip())
    machine_rows.print_scaling()


if __name__ == "__main__":
    main()
