"""Gets Pyodide's files: from `pyodide_dir`, the cache, `npm pack` or a download, in that order."""

import hashlib
import http.client
import io
import os
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from diskpack.common.log import log
from diskpack.runtime import release
from diskpack.runtime.release import VERSION, PinnedFile
from diskpack.runtime.usercache import UserCache, read_or_none

NPM_SECONDS = 180
SILENCE_SECONDS = 30
PROGRESS_BYTES = 2_000_000

Fetched = Iterator[tuple[PinnedFile, bytes]]


class RuntimeUnavailable(Exception):
    """Pyodide cannot be had. The message says why, and what to do."""


class _SourceFailed(Exception):
    """One way of getting Pyodide did not work; the next may."""


def obtain_pyodide(pyodide_dir: Path | None, cache: UserCache) -> dict[PinnedFile, Path]:
    """Where each of the release's files is, checked against its hash."""
    if pyodide_dir is not None:
        return _from_folder(pyodide_dir)

    found = {
        file: path
        for file in release.FILES
        if (path := cache.find(_cached_name(file), partial(_is_cached_copy, file)))
    }
    failures = []
    for source in (_from_npm, _from_download):
        wanted = [file for file in release.FILES if file not in found]
        if not wanted:
            break
        try:
            for file, data in source(wanted):
                found[file] = cache.store(_cached_name(file), data)
        except _SourceFailed as failure:
            log.info(failure)
            failures.append(f"  - {failure}\n")
    if len(found) < len(release.FILES):
        raise RuntimeUnavailable(
            f"The player needs Pyodide {VERSION}, which is not in {cache.folder} yet, and:\n"
            f"{''.join(failures)}Connect to the internet and build again. Or, on a machine that is "
            f"connected, run `npm pack pyodide@{VERSION}`; unpack the result here, and name its "
            "`package` folder in the plugin's `pyodide_dir` option."
        )
    return found


def _cached_name(file: PinnedFile) -> str:
    return f"pyodide-{VERSION}/{file.name}"


def _is_cached_copy(file: PinnedFile, _path: Path, data: bytes) -> bool:
    return _fault(file, data) is None


def _fault(file: PinnedFile, data: bytes | None) -> str | None:
    if data is None:
        return f"{file.name} is missing"
    if hashlib.sha256(data).hexdigest() == file.sha256:
        return None
    if len(data) < file.size:
        return f"{file.name} has only {len(data):,} of its {file.size:,} bytes"
    return f"{file.name} has the wrong SHA-256 hash"


def _from_folder(folder: Path) -> dict[PinnedFile, Path]:
    paths = {file: folder.absolute() / file.name for file in release.FILES}
    if faults := [f for file, path in paths.items() if (f := _fault(file, read_or_none(path)))]:
        raise RuntimeUnavailable(
            f"pyodide_dir: {folder} does not hold Pyodide {VERSION}: {'; '.join(faults)}. Name the "
            f"`package` folder unpacked from `npm pack pyodide@{VERSION}`, or remove the option."
        )
    return paths


def _from_npm(wanted: list[PinnedFile]) -> Fetched:
    npm = shutil.which("npm")
    if npm is None:
        raise _SourceFailed("npm is not installed")
    log.info(f"getting Pyodide {VERSION} with npm (6.5 MB, needed only once)")
    try:
        with tarfile.open(fileobj=io.BytesIO(_npm_pack(npm))) as archive:
            for file in wanted:
                member = archive.extractfile(f"package/{file.name}")
                data = member.read(file.size + 1) if member else b""
                if fault := _fault(file, data):
                    raise _SourceFailed(f"in npm's package, {fault}")
                yield file, data
    except (tarfile.TarError, zlib.error, EOFError, KeyError) as error:
        raise _SourceFailed(f"npm's package is damaged ({error})") from error
    log.info(f"got Pyodide {VERSION}")


def _npm_pack(npm: str) -> bytes:
    # Offline, npm's own retries would hold the build up for over a minute.
    command = [npm, "pack", f"pyodide@{VERSION}", "--loglevel=error", "--fetch-retries=0"]
    with tempfile.TemporaryDirectory(prefix="diskpack-") as folder:
        try:
            subprocess.run(
                command, cwd=folder, capture_output=True, timeout=NPM_SECONDS, check=True
            )
            return (Path(folder) / f"pyodide-{VERSION}.tgz").read_bytes()
        except subprocess.CalledProcessError as error:
            reason = error.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise _SourceFailed(f"npm pack failed ({reason or 'with no message'})") from error
        except (OSError, subprocess.TimeoutExpired) as error:
            raise _SourceFailed(f"npm pack failed ({error})") from error


def _from_download(wanted: list[PinnedFile]) -> Fetched:
    base = (os.environ.get("DISKPACK_PYODIDE_URL") or release.DOWNLOAD_URL).rstrip("/")
    total = sum(file.size for file in wanted)
    done = 0
    log.info(f"downloading Pyodide {VERSION} from {base}/ (needed only once)")
    for file in wanted:
        url = f"{base}/{file.name}"
        data = b""
        try:
            with urllib.request.urlopen(url, timeout=SILENCE_SECONDS) as response:
                while len(data) <= file.size and (chunk := response.read(PROGRESS_BYTES)):
                    data += chunk
                    done += len(chunk)
                    log.info(f"{done / 1e6:4.1f} of {total / 1e6:.1f} MB")
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise _SourceFailed(f"downloading {url} failed ({error})") from error
        if fault := _fault(file, data):
            raise _SourceFailed(f"as downloaded from {base}/, {fault}")
        yield file, data
