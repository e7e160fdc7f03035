"""Keeps what the printer prints, as it comes: the machine itself holds only so many lines."""

from pathlib import Path
from tempfile import SpooledTemporaryFile

from iskra.cli.files import naming, report
from iskra.machine.machine import Machine

_IN_MEMORY = 1 << 20


class Paper:
    """With no `path`, it goes to standard error when the run is over."""

    def __init__(self, machine: Machine, path: Path | None) -> None:
        self._printer = machine.printer
        self._path = path
        self._name = path or Path("the printer's output")
        with naming(self._name):
            self._file = path.open("wb") if path else SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115

    def collect(self) -> None:
        if lines := self._printer.take_lines():
            with naming(self._name):
                self._file.write(lines.encode())
                self._file.flush()

    def close(self) -> None:
        with naming(self._name), self._file as file:
            file.write(self._printer.take().encode())
            if not self._path and file.tell():
                file.seek(0)
                report(["the printer's output, which --printer FILE would keep:"])
                report(line.decode().rstrip("\n") for line in file)
