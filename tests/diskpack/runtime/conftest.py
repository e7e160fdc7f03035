import shutil

import pytest

from bench.browser import QuietHandler, serving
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
    """A local download address. `replies` overrides a file's (declared length, body)."""

    class Mirror(QuietHandler):
        replies = {}  # noqa: RUF012
        requests = []  # noqa: RUF012

        def do_GET(self):
            name = self.path.lstrip("/")
            self.requests.append(name)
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
    caplog.set_level("INFO", logger="mkdocs.plugins.diskpack")
    return programs
