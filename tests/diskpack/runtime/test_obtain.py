"""Getting Pyodide: each source, and each way that one can fail."""

import gzip
import http.server
import json
import os
import shutil
import socket
import ssl
import subprocess
import sys
import tarfile
import threading
from pathlib import Path

import pytest

from diskpack.runtime import RuntimeUnavailable, prepare_runtime, release
from diskpack.runtime.obtain import obtain_pyodide
from diskpack.runtime.usercache import UserCache, fingerprint
from tests.support.git import AUTHOR

pytestmark = pytest.mark.usefixtures("new_machine")

GIT, OPENSSL = map(shutil.which, ("git", "openssl"))  # before the fixture empties PATH
WASM = release.WASM
NAMES = [file.name for file in release.FILES]


def obtain(folder=None):
    return obtain_pyodide(folder, UserCache())


def assert_is_pyodide(found, pyodide):
    assert sorted(path.name for path in found.values()) == sorted(NAMES)
    for path in found.values():
        assert path.read_bytes() == (pyodide / path.name).read_bytes()


def assert_cache_holds_nothing_bad(pyodide):
    for path in (UserCache().folder / f"pyodide-{release.VERSION}").iterdir():
        assert path.read_bytes() == (pyodide / path.name).read_bytes()


def install_npm(programs, body):
    """A stand-in for npm that runs this Python."""
    (programs / "npm").write_text(f"#!{sys.executable}\nimport shutil, sys\n{body}\n")
    (programs / "npm").chmod(0o755)


def install_npm_with(programs, package, keep_bytes=None):
    tarball = programs / f"pyodide-{release.VERSION}.tgz"
    with tarfile.open(tarball, "w:gz", compresslevel=1) as archive:
        archive.add(package, "package")
    tarball.write_bytes(tarball.read_bytes()[:keep_bytes])
    install_npm(programs, f"shutil.copy({str(tarball)!r}, '.')")


def test_the_first_build_downloads_with_progress_and_later_ones_ask_for_nothing(
    mirror, pyodide, caplog
):
    assert_is_pyodide(obtain(), pyodide)
    progress = [message for message in caplog.messages if message.endswith("of 13.4 MB")]
    assert len(progress) > 4
    assert progress[-1] == "diskpack: 13.4 of 13.4 MB"

    caplog.clear()
    assert_is_pyodide(obtain(), pyodide)
    assert mirror.requests == NAMES
    assert caplog.messages == []


def test_npm_comes_before_the_download(new_machine, mirror, pyodide):
    install_npm_with(new_machine, pyodide)
    assert_is_pyodide(obtain(), pyodide)
    assert mirror.requests == []


@pytest.mark.parametrize("fault", ["fails", "writes nothing", "cut off", "other files", "empty"])
def test_a_failing_npm_gives_way_to_the_download(fault, new_machine, pyodide, tmp_path, mirror):
    package = tmp_path / "package"
    package.mkdir()
    if fault == "fails":
        install_npm(new_machine, "sys.exit('npm error code ENOTFOUND')")
    elif fault == "writes nothing":
        install_npm(new_machine, "")
    elif fault == "cut off":
        install_npm_with(new_machine, pyodide, keep_bytes=1_000_000)
    else:
        for name in NAMES if fault == "other files" else []:
            (package / name).write_text("something else")
        install_npm_with(new_machine, package)
    assert_is_pyodide(obtain(), pyodide)
    assert WASM.name in mirror.requests


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (lambda data: (len(data), data[:3_000_000]), "3000000 bytes read, 6597892 more expected"),
        (lambda data: (3_000_000, data[:3_000_000]), "only 3,000,000 of its 9,597,892 bytes"),
        (lambda data: (len(data), data[:-1] + b"?"), "wrong SHA-256"),
        (lambda data: (2 * len(data), data * 2), "wrong SHA-256"),
    ],
    ids=["interrupted", "too short", "altered", "too long"],
)
def test_a_bad_download_is_not_kept_and_the_next_build_goes_on_from_it(
    reply, reason, mirror, pyodide
):
    mirror.replies[WASM.name] = reply((pyodide / WASM.name).read_bytes())
    with pytest.raises(RuntimeUnavailable, match=f"{WASM.name} .*{reason}"):
        obtain()
    assert_cache_holds_nothing_bad(pyodide)

    mirror.replies.clear()
    mirror.requests.clear()
    assert_is_pyodide(obtain(), pyodide)
    assert mirror.requests == [WASM.name, release.STOCK_LIBRARY.name]


def test_with_no_source_the_error_says_what_was_tried_and_what_to_do(mirror, monkeypatch):
    monkeypatch.setenv("DISKPACK_PYODIDE_URL", f"{mirror.url}elsewhere")
    with pytest.raises(RuntimeUnavailable) as error:
        prepare_runtime(None)
    for words in (
        "npm is not installed",
        "404",
        f"npm pack pyodide@{release.VERSION}",
        "pyodide_dir",
    ):
        assert words in str(error.value)


def failure(folder=None):
    with pytest.raises(RuntimeUnavailable) as error:
        obtain(folder)
    return str(error.value)


@pytest.mark.parametrize("failures", [[503], [429, 502, 500, 504], [None]], ids=str)
def test_a_request_that_fails_is_made_again(failures, mirror, pyodide):
    mirror.failures += failures
    assert_is_pyodide(obtain(), pyodide)
    assert mirror.requests == NAMES[:1] * len(failures) + NAMES


@pytest.mark.parametrize(("status", "requests"), [(503, 5), (404, 1)])
def test_a_server_that_goes_on_failing_is_not_blamed_on_the_connection(status, requests, mirror):
    mirror.failures += [status] * 10
    message = failure()
    assert f"failed ({status} " in message
    assert "Connect to the internet" not in message
    assert len(mirror.requests) == requests


def test_an_address_that_does_not_answer_is_blamed_on_the_connection(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DISKPACK_PYODIDE_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert "Connection refused)\nConnect to the internet" in failure()


@pytest.mark.parametrize("is_compressed", [False, True])
def test_a_download_stops_once_it_is_too_long(is_compressed, mirror, caplog):
    body = bytes(30_000_000)
    if is_compressed:
        body = gzip.compress(body)

        def end_headers(self):
            self.send_header("Content-Encoding", "gzip")
            super(mirror, self).end_headers()

        mirror.end_headers = end_headers
    mirror.replies[NAMES[0]] = (len(body), body)
    assert "wrong SHA-256" in failure()
    assert [each for each in caplog.messages if "of 13.4" in each] == ["diskpack:  2.0 of 13.4 MB"]


def test_a_certificate_failure_is_named_and_its_advice_works(
    mirror, pyodide, tmp_path, monkeypatch
):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=mirror -addext subjectAltName=IP:127.0.0.1"
    )
    command = [OPENSSL, *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    monkeypatch.chdir(pyodide)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), mirror) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setenv("DISKPACK_PYODIDE_URL", f"https://127.0.0.1:{server.server_port}")
        try:
            message = failure()
            monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
            assert_is_pyodide(obtain(), pyodide)
        finally:
            server.shutdown()
    assert "the certificate of https://127.0.0.1" in message
    assert "could not be verified (self" in message
    assert "REQUESTS_CA_BUNDLE" in message
    assert "Connect to the internet" not in message


def test_only_a_build_that_downloads_imports_requests():
    build = "import sys, diskpack.plugin, diskpack.runtime as r\n"
    build += "r.prepare_runtime(None); print('requests' in sys.modules)"
    command = [sys.executable, "-c", build]
    assert [subprocess.check_output(command, text=True) for _ in range(2)] == ["True\n", "False\n"]


def test_a_damaged_cache_is_mended(mirror, pyodide):
    obtain()[WASM].write_bytes(b"damaged")
    assert_is_pyodide(obtain(), pyodide)
    assert mirror.requests == [*NAMES, WASM.name]


def test_a_cache_that_cannot_be_written_does_not_stop_the_build(
    tmp_path, monkeypatch, mirror, pyodide, caplog
):
    # Permissions do not bind root, but nobody can make a folder inside a file.
    (tmp_path / "file").touch()
    monkeypatch.setenv("DISKPACK_CACHE_DIR", str(tmp_path / "file/cache"))
    assert all(path.is_file() for path in prepare_runtime(None).files.values())
    assert_is_pyodide(obtain(), pyodide)
    assert mirror.requests == NAMES
    assert caplog.text.count("Set DISKPACK_CACHE_DIR") == 1


def test_builds_at_once_all_get_the_same_whole_runtime(pyodide):
    build = (
        "import hashlib, diskpack.runtime as r\n"
        "for name, path in r.prepare_runtime(None).files.items():\n"
        "    print(name, hashlib.sha256(path.read_bytes()).hexdigest())"
    )
    command = [sys.executable, "-c", build]
    builds = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    outputs = {process.communicate()[0] for process in builds}
    assert [process.returncode for process in builds] == [0, 0, 0]
    assert len(outputs) == 1
    assert WASM.sha256 in outputs.pop()
    assert_cache_holds_nothing_bad(pyodide)


def test_pyodide_dir_comes_first(pyodide, mirror):
    assert obtain(pyodide)[WASM] == pyodide / WASM.name
    assert mirror.requests == []


def test_a_wrong_pyodide_dir_is_refused_with_all_its_faults(pyodide, tmp_path):
    folder = shutil.copytree(pyodide, tmp_path / "copy")
    (folder / WASM.name).unlink()
    (folder / release.LOADER.name).write_bytes(bytes(release.LOADER.size))
    with pytest.raises(RuntimeUnavailable, match=r"mjs has the wrong SHA.*wasm is missing"):
        obtain(folder)


@pytest.mark.parametrize(
    ("attributes", "converted"),
    [("", NAMES[:2]), ("* text eol=crlf", NAMES), ("* text eol=lf", NAMES[2:])],
    ids=["autocrlf", "all to CRLF", "all to LF"],
)
def test_a_pyodide_dir_that_git_converted_is_explained_and_the_advice_works(
    attributes, converted, pyodide, tmp_path
):
    def git(*arguments):
        command = [GIT, "-c", "core.autocrlf=true", "-c", "core.compression=0", *arguments]
        subprocess.run(command, cwd=site, env=os.environ | AUTHOR, check=True, capture_output=True)

    def commit_and_check_out():
        shutil.copytree(pyodide, folder, dirs_exist_ok=True)
        git("add", ".")
        git("commit", "-m", "Add Pyodide")
        shutil.rmtree(folder)
        git("checkout", ".")

    site = tmp_path / "site"
    folder = site / "package"
    site.mkdir()
    git("init")
    (site / ".gitattributes").write_text(attributes)
    commit_and_check_out()
    message = failure(folder)
    assert f"line ends of {', '.join(converted)} have been converted, most likely by git" in message

    (folder / ".gitattributes").write_text(message.split("`")[1])
    commit_and_check_out()
    assert_is_pyodide(obtain(folder), pyodide)


def test_the_runtime_has_one_manifest_and_its_name_follows_its_content():
    runtime = prepare_runtime(None)
    assert [uri for uri in runtime.files if uri.endswith(".json")] == [runtime.manifest]
    assert fingerprint(runtime.files[runtime.manifest].read_bytes()) in runtime.manifest


def test_the_type_checker_reads_the_pinned_version():
    package = json.loads((Path(__file__).parents[3] / "package.json").read_text())
    assert package["devDependencies"]["pyodide"] == release.VERSION
