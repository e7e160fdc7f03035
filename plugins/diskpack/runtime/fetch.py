"""The two ways to fetch Pyodide's files from elsewhere: `npm pack`, and a download."""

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
from pathlib import Path

from diskpack.common.log import log
from diskpack.runtime import release
from diskpack.runtime.release import VERSION, PinnedFile

NPM_SECONDS = 180
SILENCE_SECONDS = 30
PROGRESS_BYTES = 2_000_000

Fetched = Iterator[tuple[PinnedFile, bytes]]


class SourceFailed(Exception):
    """One way of getting Pyodide did not work; the next may."""


def from_npm(wanted: list[PinnedFile]) -> Fetched:
    npm = shutil.which("npm")
    if npm is None:
        raise SourceFailed("npm is not installed")
    log.info(f"getting Pyodide {VERSION} with npm (6.5 MB, needed only once)")
    try:
        with tarfile.open(fileobj=io.BytesIO(_npm_pack(npm))) as archive:
            for file in wanted:
                member = archive.extractfile(f"package/{file.name}")
                data = member.read(file.size + 1) if member else b""
                if fault := file.fault(data):
                    raise SourceFailed(f"in npm's package, {fault}")
                yield file, data
    except (tarfile.TarError, zlib.error, EOFError, KeyError) as error:
        raise SourceFailed(f"npm's package is damaged ({error})") from error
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
            raise SourceFailed(f"npm pack failed ({reason or 'with no message'})") from error
        except (OSError, subprocess.TimeoutExpired) as error:
            raise SourceFailed(f"npm pack failed ({error})") from error


def from_download(wanted: list[PinnedFile]) -> Fetched:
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
            raise SourceFailed(f"downloading {url} failed ({error})") from error
        if fault := file.fault(data):
            raise SourceFailed(f"as downloaded from {base}/, {fault}")
        yield file, data
