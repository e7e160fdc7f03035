"""Gets Pyodide's files: from `pyodide_dir`, the cache, `npm pack` or a download, in that order."""

from functools import partial
from pathlib import Path

from diskpack.common.log import log
from diskpack.runtime import release
from diskpack.runtime.release import VERSION, PinnedFile
from diskpack.runtime.usercache import UserCache, read_or_none


class RuntimeUnavailable(Exception):
    """Pyodide cannot be had. The message says why, and what to do."""


def obtain_pyodide(pyodide_dir: Path | None, cache: UserCache) -> dict[PinnedFile, Path]:
    """Where each of the release's files is, checked against its hash."""
    if pyodide_dir is not None:
        return _from_folder(pyodide_dir)

    found = {
        file: path
        for file in release.FILES
        if (path := cache.find(_cached_name(file), partial(_is_cached_copy, file)))
    }
    if len(found) == len(release.FILES):
        return found

    from diskpack.runtime import fetch  # slow to import, and needed only once

    failures = []
    for source in (fetch.from_npm, fetch.from_download):
        wanted = [file for file in release.FILES if file not in found]
        if not wanted:
            break
        try:
            for file, data in source(wanted):
                found[file] = cache.store(_cached_name(file), data)
        except fetch.SourceFailed as failure:
            log.info(failure)
            failures.append(failure)
    if len(found) < len(release.FILES):
        reasons = "".join(f"  - {failure}\n" for failure in failures)
        raise RuntimeUnavailable(
            f"The player needs Pyodide {VERSION}, which is not in {cache.folder} yet, and:\n"
            f"{reasons}{failures[-1].advice} Or, on another "
            f"machine, run `npm pack pyodide@{VERSION}`; unpack the result here, and name its "
            "`package` folder in the plugin's `pyodide_dir` option."
        )
    return found


def _cached_name(file: PinnedFile) -> str:
    return f"pyodide-{VERSION}/{file.name}"


def _is_cached_copy(file: PinnedFile, _path: Path, data: bytes) -> bool:
    return file.fault(data) is None


def _from_folder(folder: Path) -> dict[PinnedFile, Path]:
    paths = {file: folder.absolute() / file.name for file in release.FILES}
    contents = {file: read_or_none(path) for file, path in paths.items()}
    faults = {file: fault for file, data in contents.items() if (fault := file.fault(data))}
    if converted := [f.name for f in faults if f.matches_but_for_line_ends(contents[f] or b"")]:
        raise RuntimeUnavailable(
            f"pyodide_dir: in {folder}, the line ends of {', '.join(converted)} have been "
            "converted, most likely by git. Put a file named .gitattributes in that folder, with "
            f"the line `* -text`. Then unpack `npm pack pyodide@{VERSION}` there again, and commit "
            "the folder."
        )
    if faults:
        reasons = "; ".join(faults.values())
        raise RuntimeUnavailable(
            f"pyodide_dir: {folder} does not hold Pyodide {VERSION}: {reasons}. Name the "
            f"`package` folder unpacked from `npm pack pyodide@{VERSION}`, or remove the option."
        )
    return paths
