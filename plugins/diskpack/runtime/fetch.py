"""The two ways to fetch Pyodide's files from elsewhere: `npm pack`, and a download."""

import io
import os
import shutil
import ssl
import subprocess
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

from diskpack.common.log import log
from diskpack.runtime import release
from diskpack.runtime.release import VERSION, PinnedFile

NPM_SECONDS = 180
SILENCE_SECONDS = 30
PROGRESS_BYTES = 2_000_000
RETRY = Retry(
    total=4,
    other=0,  # a certificate that has failed once would fail again
    backoff_factor=0.5,
    status_forcelist=(408, 429, 500, 502, 503, 504),
    raise_on_status=False,
    respect_retry_after_header=False,  # it could hold a build up for hours
)
_TRY_LATER = "Build again later, or set DISKPACK_PYODIDE_URL to the address of another copy."

Fetched = Iterator[tuple[PinnedFile, bytes]]


class SourceFailed(Exception):
    """One way of getting Pyodide did not work; the next may."""

    def __init__(self, reason: str, advice: str = _TRY_LATER) -> None:
        super().__init__(reason)
        self.advice = advice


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
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=RETRY))
        for file in wanted:
            url = f"{base}/{file.name}"
            data = b""
            try:
                with session.get(url, stream=True, timeout=SILENCE_SECONDS) as response:
                    response.raise_for_status()
                    for chunk in response.iter_content(PROGRESS_BYTES):
                        data += chunk
                        done += len(chunk)
                        log.info(f"{done / 1e6:4.1f} of {total / 1e6:.1f} MB")
                        if len(data) > file.size:
                            break
            except (OSError, ValueError) as error:
                raise _download_failure(url, error) from error
            if fault := file.fault(data):
                raise SourceFailed(f"as downloaded from {base}/, {fault}")
            yield file, data


def _download_failure(url: str, error: Exception) -> SourceFailed:
    cause: BaseException = error
    while inner := cause.__cause__ or (not cause.__suppress_context__ and cause.__context__):
        cause = inner  # requests and urllib3 each wrap the error that says what happened
    if isinstance(cause, ssl.SSLCertVerificationError):
        return SourceFailed(
            f"the certificate of {url} could not be verified ({cause.verify_message})",
            "Check this computer's date. If your network or mirror has its own certificate "
            "authority, set REQUESTS_CA_BUNDLE to the file with that authority's certificate.",
        )
    reason = f"downloading {url} failed ({cause})"
    if isinstance(error, requests.ConnectionError):
        return SourceFailed(reason, "Connect to the internet and build again.")
    return SourceFailed(reason)
