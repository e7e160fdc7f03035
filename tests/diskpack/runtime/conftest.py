import shutil

import pytest

from bench.browser import QuietHandler, serving
from diskpack.runtime import fetch
from diskpack.runtime.obtain import obtain_pyodide
from diskpack.runtime.usercache import UserCache


@pytest.fixture(scope="session")
def pyodide(tmp_path_factory):
    """A folder with the real Pyodide files."""
    folder = tmp_path_factory.mktemp("pyodide")
    for path in obtain_pyodide(None, UserCache()).values():
        shutil.copy(path, folder)
    return folder


@pytest.fixture
def mirror(pyodide):
    """A local download address.

    `replies` overrides a file's (declared length, body). The next requests get the statuses in
    `failures`, where None drops the connection.
    """

    class Mirror(QuietHandler):
        replies = {}  # noqa: RUF012
        requests = []  # noqa: RUF012
        failures = []  # noqa: RUF012

        def do_GET(self):
            name = self.path.lstrip("/")
            self.requests.append(name)
            if self.failures:
                status = self.failures.pop(0)
                return self.send_error(status) if status else None
            if name not in self.replies:
                return super().do_GET()
            length, body = self.replies[name]
            self.send_response(200)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)
            return None

    with serving(pyodide, Mirror) as Mirror.url:
        yield Mirror


@pytest.fixture
def new_machine(tmp_path, monkeypatch, mirror, caplog):
    """An empty cache, no npm, no Node, and the local mirror. Gives the one folder on PATH."""
    programs = tmp_path / "bin"
    programs.mkdir()
    monkeypatch.setenv("PATH", str(programs))
    monkeypatch.setenv("DISKPACK_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("DISKPACK_PYODIDE_URL", mirror.url)
    monkeypatch.setattr(fetch, "RETRY", fetch.RETRY.new(backoff_factor=0))
    caplog.set_level("INFO", logger="mkdocs.plugins.diskpack")
    return programs
