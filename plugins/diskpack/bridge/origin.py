"""Where the program in memory came from. `protocol.js` describes an origin."""

from __future__ import annotations

from typing import Any

from iskra import Disk, IskraError, Machine, list_program


class Origin:
    """`program` is the name of the last file loaded, until the memory is cleared."""

    def __init__(self, machine: Machine, program: str | None) -> None:
        self._machine = machine
        self.program = machine.program_name or program
        self._prompt_lines = 0
        self._was_filed_at: object = None

    @property
    def is_retyped(self) -> bool:
        return self._machine.program_name is None and bool(self._machine.program.lines)

    @property
    def is_on_f(self) -> bool:
        """Whether it is the file of that name in drive F, which is the disk that the page lists."""
        name = self._machine.program_name
        return name is not None and self._is_on(self._machine.disk, name)

    def follow(self, *, after_prompt_line: bool) -> None:
        self._prompt_lines += after_prompt_line
        if name := self._machine.program_name:
            self.program = name
        elif after_prompt_line and not self.is_retyped:
            self.program = None

    def describe(self) -> dict[str, object]:
        return {
            "program": self.program,
            "isRetyped": self.is_retyped,
            "isStale": self._is_stale(),
            "promptLines": self._prompt_lines,
        }

    def in_memory(self) -> dict[str, object]:
        listing = list_program(self._machine.program)
        return {"name": self.program, "listing": listing, "seed": str(self._machine.seed)}

    def _is_stale(self) -> bool:
        """Whether it was loaded from a file that no drive has any longer."""
        name, disks = self._machine.program_name, self._machine.drives.values()
        now = (name, [(disk, disk.changes) for disk in disks])
        if name is None or now == self._was_filed_at:
            return False
        if is_filed := any(self._is_on(disk, name) for disk in disks):
            self._was_filed_at = now
        return not is_filed

    def _is_on(self, disk: Disk, name: str) -> bool:
        try:
            return disk.load(name) == self._machine.program
        except IskraError:
            return False


def in_memory_at(moment: dict[str, Any]) -> dict[str, object]:
    """For a stored game, which is not started."""
    return Origin(Machine.restore(moment["snapshot"]), moment.get("program")).in_memory()
