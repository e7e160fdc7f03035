"""The one way in to a pack's files, which keeps every path inside the disks folder."""

import os
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from diskpack import limits
from diskpack.faults import Place, closest


@dataclass(frozen=True)
class PackFile:
    name: str
    """The path as messages show it."""
    data: bytes


@dataclass(frozen=True)
class PackFolder:
    path: Path
    project: Path

    def read(self, written: str, place: Place) -> PackFile:
        """Read the file that `pack.yml` names at `place`."""
        relative = written.replace("\\", "/")
        try:
            path = (self.path / relative).resolve()
            is_inside = path.is_relative_to(self.path.parent.resolve())
            if PureWindowsPath(written).anchor or not is_inside:
                raise place.error(
                    f"'{written}' is not a relative path that stays inside the disks folder."
                )
            if not path.is_file():
                raise place.error(f"there is no file '{written}'.{self._hint(relative)}")
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except (OSError, ValueError, RuntimeError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise place.error(f"cannot read '{written}': {reason}.") from None
        if len(data) > limits.FILE_BYTES:
            raise place.error(f"'{written}' is over the limit of {limits.FILE_BYTES:,} bytes.")
        return PackFile(shown_path(self.path / relative, self.project), data)

    def _hint(self, relative: str) -> str:
        match = closest(relative, [path.name for path in self.path.iterdir()], cutoff=0.75)
        return f" Did you mean '{match}'?" if match else ""


def shown_path(path: Path, project: Path) -> str:
    """A path as messages give it: from the folder of `mkdocs.yml`, where it can be."""
    try:
        return Path(os.path.relpath(path, project)).as_posix()
    except ValueError:  # On another Windows drive.
        return path.as_posix()
