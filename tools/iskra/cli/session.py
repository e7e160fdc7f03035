"""A running machine, and all that keeps what it makes as it goes."""

from collections.abc import Iterable

from iskra.cli.files import report
from iskra.cli.images import Image
from iskra.cli.keeping import WriteBack
from iskra.cli.paper import Paper
from iskra.cli.recorder import Recorder
from iskra.machine.devices.transcript import Row
from iskra.machine.machine import Machine
from iskra.machine.state.status import Status


class Session:
    """`notices` wait for `tell`, since a full screen has no room for standard error."""

    def __init__(
        self, machine: Machine, paper: Paper, written: Iterable[Image], recorder: Recorder | None
    ) -> None:
        self.machine = machine
        self.recorder = recorder
        self.notices: list[str] = []
        self._paper = paper
        self._write_backs = [WriteBack(image, self.notices) for image in written]

    @property
    def failed(self) -> bool:
        return any(each.failed for each in self._write_backs)

    def advance(self, steps: int) -> tuple[Status, list[Row]]:
        """One slice, and the rows that it finished."""
        status = self.machine.advance(steps)
        for each in self._write_backs:
            each.collect()
        self._paper.collect()
        rows = self.machine.transcript.take()
        if self.recorder:
            self.recorder.saw(status, rows)
        return status, rows

    def flush(self) -> None:
        """Before a wait that may never end."""
        for each in self._write_backs:
            each.flush()

    def tell(self) -> None:
        report(self.notices)
        self.notices.clear()
