"""Keeps what the printer prints, as it comes: the machine itself holds only so many lines."""

from pathlib import Path
from tempfile import SpooledTemporaryFile

from iskra.cli.files import naming, report, show
from iskra.machine.machine import Machine

_IN_MEMORY = 1 << 20


class Paper:
    """With no `path`, it goes to standard error when the run is over."""

    def __init__(self, machine: Machine, path: Path | None) -> None:
        self._printer = machine.printer
        self._path = path
        self._name = path or Path("the printer's output")
        with naming(self._name):
            self._file = path.open("ab") if path else SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
            self._has_older_text = bool(path and path.is_file() and path.stat().st_size)

    def collect(self) -> None:
        self._write(self._printer.take_lines())

    def close(self) -> None:
        with naming(self._name), self._file as file:
            self._write(self._printer.take())
            if self._has_older_text:
                report([f"{self._path}: nothing was printed, so this file is as it was"])
            if not self._path and file.tell():
                file.seek(0)
                report(["the printer's output, which --printer FILE would keep:"])
                show(line.decode().rstrip("\n") for line in file)

    def _write(self, text: str) -> None:
        if not text:
            return
        with naming(self._name):
            if self._has_older_text:
                self._file.truncate(0)
                self._has_older_text = False
            self._file.write(text.encode())
            self._file.flush()
