"""The one way in to a pack's files, which keeps every path inside the disks folder."""

import os
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

import iskra
from diskpack.common import limits
from diskpack.common.faults import Place, closest
from diskpack.common.text import composed


@dataclass(frozen=True)
class PackFile:
    name: str
    """The path as messages show it."""
    data: bytes


@dataclass(frozen=True)
class Companion:
    """A program's gloss or notes: a file that a command can create and update."""

    name: str
    path: Path
    data: bytes | None
    """None if it does not exist yet."""
    hint: str = ""


class PackFolder:
    def __init__(self, path: Path, project: Path) -> None:
        self.path = path
        self._project = project
        self._bytes_read = 0
        self.source_paths: list[Path] = []
        """Of each file read, other than a companion."""

    @property
    def is_over_limit(self) -> bool:
        return self._bytes_read > limits.PACK_BYTES

    def shown(self, relative: str) -> str:
        return shown_path(self.path / relative.replace("\\", "/"), self._project)

    def read(self, written: str, place: Place, why_missing: str = "") -> PackFile:
        """Read the file that `pack.yml` names at `place`."""
        path, data = self._read(written, place)
        if data is None:
            raise place.error(f"there is no file '{written}'.{self._hint(path)}{why_missing}")
        self.source_paths.append(path)
        return PackFile(self.shown(written), data)

    def read_companion(self, written: str, place: Place) -> Companion:
        path, data = self._read(written, place)
        hint = self._hint(path) if data is None else ""
        return Companion(self.shown(written), path, data, hint)

    def _read(self, written: str, place: Place) -> tuple[Path, bytes | None]:
        try:
            path = find_path(self.path, written).resolve()
            is_inside = path.is_relative_to(self.path.parent.resolve())
            if PureWindowsPath(written).anchor or not is_inside:
                raise place.error(
                    f"'{written}' must be a relative path that stays inside the disks folder, "
                    "symbolic links included."
                )
            if path.is_dir():
                raise place.error(f"'{written}' is a folder, not a file.")
            if not path.exists():
                return path, None
            if not path.is_file():
                raise place.error(f"'{written}' is not an ordinary file.")
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except (OSError, ValueError, RuntimeError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise place.error(f"cannot read '{written}': {reason}.") from None
        if len(data) > limits.FILE_BYTES:
            raise place.error(f"'{written}' is over the limit of {limits.FILE_BYTES:,} bytes.")
        self._bytes_read += len(data)
        if self.is_over_limit:
            raise place.error(
                f"the pack's files are over the limit of {limits.PACK_BYTES:,} bytes."
            )
        return path, data

    def _hint(self, missing: Path) -> str:
        """A file of much the same name, where it was looked for or else in the pack's folder."""
        for folder in filter(Path.is_dir, (missing.parent, self.path.resolve())):
            names = [path.name for path in folder.iterdir() if path.is_file()]
            if match := closest(missing.name, names, cutoff=0.75):
                return f" Did you mean '{shown_path(folder / match, self.path.resolve())}'?"
        return ""


def find_path(folder: Path, written: str) -> Path:
    """A path that a user wrote, with each Й composed or not as the file system has it."""
    path = folder
    for part in Path(written.replace("\\", "/")).parts:
        if not os.path.lexists(path / part) and path.is_dir():
            alike = (each.name for each in path.iterdir() if composed(each.name) == composed(part))
            path /= min(alike, default=part)
        else:
            path /= part
    return path


def option_path(project: Path, written: str) -> Path:
    return find_path(project, str(Path(written.replace("\\", "/")).expanduser()))


def shown_path(path: Path, project: Path) -> str:
    """A path as messages give it: from the folder of `mkdocs.yml`, where it can be."""
    try:
        return iskra.visible(Path(os.path.relpath(path, project)).as_posix())
    except ValueError:  # On another Windows drive.
        return iskra.visible(path.as_posix())
