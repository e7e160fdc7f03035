"""Getting Pyodide: each source, and each way that one can fail."""

import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from diskpack.runtime import RuntimeUnavailable, prepare_runtime, release
from diskpack.runtime.obtain import obtain_pyodide
from diskpack.runtime.usercache import UserCache

pytestmark = pytest.mark.usefixtures("new_machine")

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
        (lambda data: (len(data), data[:3_000_000]), "only 3,000,000 of its 9,597,892 bytes"),
        (lambda data: (len(data), data[:-1] + b"?"), "wrong SHA-256"),
        (lambda data: (2 * len(data), data * 2), "wrong SHA-256"),
    ],
    ids=["interrupted", "altered", "too long"],
)
def test_a_bad_download_is_not_kept_and_the_next_build_goes_on_from_it(
    reply, reason, mirror, pyodide
):
    mirror.replies[WASM.name] = reply((pyodide / WASM.name).read_bytes())
    with pytest.raises(RuntimeUnavailable, match=f"{WASM.name} has .*{reason}"):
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


def test_the_type_checker_reads_the_pinned_version():
    package = json.loads((Path(__file__).parents[3] / "package.json").read_text())
    assert package["devDependencies"]["pyodide"] == release.VERSION
