"""A publisher's first steps, in a clean environment outside the checkout."""

import contextlib
import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import time
import urllib.request
import zipfile
from pathlib import Path

import pytest

import iskra
from bench.browser import serving
from diskpack.runtime.obtain import obtain_pyodide
from diskpack.runtime.usercache import UserCache
from tests.browser.driver import ROOT, Site
from tests.support.git import AUTHOR

PATIENCE_SECONDS = 120
NOT_INHERITED = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "SITE_URL")


class Publisher:
    """Runs shell commands with an empty cache, and a local server as Pyodide's address."""

    def __init__(self, home, mirror):
        self.home = home
        inherited = {k: v for k, v in os.environ.items() if k not in NOT_INHERITED}
        ours = str(Path(sys.executable).parent)
        # Only the interpreter comes from the tests' environment, never its commands.
        (home / "bin").mkdir()
        (home / "bin/python3").symlink_to(Path(sys.executable).resolve())
        others = [folder for folder in os.get_exec_path() if folder != ours]
        self.environment = inherited | AUTHOR
        self.environment |= {
            "PATH": os.pathsep.join([str(home / "bin"), *others]),
            "DISKPACK_CACHE_DIR": str(home / "cache"),
            "DISKPACK_PYODIDE_URL": mirror,
            "PIP_COMPILE": "false",  # most of what is installed is never imported
        }

    def run(self, script, **variables):
        done = subprocess.run(
            ["/bin/sh", "-ec", script],
            cwd=self.home,
            env=self.environment | {name: str(value) for name, value in variables.items()},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == 0, done.stdout
        return done.stdout

    @contextlib.contextmanager
    def serving(self, python, folder):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            address = f"127.0.0.1:{spare.getsockname()[1]}"
        command = [self.home / python, "-m", "mkdocs", "serve", "--dev-addr", address]
        with subprocess.Popen(command, cwd=self.home / folder, env=self.environment) as server:
            try:
                wait_for(f"http://{address}/", server)
                yield f"http://{address}/"
            finally:
                server.terminate()


def wait_for(url, server):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError), urllib.request.urlopen(url, timeout=PATIENCE_SECONDS):
            return
        time.sleep(0.2)
    pytest.fail("mkdocs serve did not start")


@pytest.fixture
def publisher(tmp_path, tmp_path_factory):
    mirror = tmp_path_factory.mktemp("mirror")
    for path in obtain_pyodide(None, UserCache()).values():
        shutil.copy(path, mirror)
    with serving(mirror) as url:
        yield Publisher(tmp_path, url)


@pytest.fixture
def source(tmp_path):
    """What a build of the distribution needs, less whatever git would ignore."""
    folder = tmp_path / "source"
    for name in ("plugins", "tools"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for path in filter(Path.is_file, ROOT.iterdir()):
        # In a worktree this is a file, and a copy of it would send our commit to the real branch.
        if path.name != ".git":
            shutil.copy(path, folder)
    return folder


@pytest.fixture
def play(visit):
    def play(url, path, answers, last_words):
        reader = visit(Site(url, folder=None)).load(path).run()
        reader.answer(*answers)
        reader.sees(last_words)
        assert {request.split("/")[2] for request in reader.requests} == {url.split("/")[2]}
        reader.page.close()

    return play


def test_the_tutorial_from_a_git_url_to_a_published_game(publisher, source, play):
    text = (ROOT / "docs/manual/tutorial.md").read_text()
    blocks = re.findall(r"^```sh\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)
    [gloss] = re.findall(r"^```yaml\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)
    [recorded] = re.findall(r"^````markdown\n(.*?)^````$", text, re.DOTALL | re.MULTILINE)
    serve, edit = blocks.index("mkdocs serve\n"), blocks.index("diskpack gloss\n") + 1
    second_shell = blocks[serve + 1]

    publisher.run(
        "git init -q --bare remote.git; cd source; git init -q; git add .; git commit -qmA"
    )
    publisher.run("".join(blocks[:serve]), DISKPACK=f"git+{source.as_uri()}")
    shutil.rmtree(source)
    with publisher.serving("diskpack-env/bin/python", "mydisks") as url:
        play(url, "", "1333", "YOU WIN!")

    # From here on, nothing can be fetched.
    (publisher.home / "bin/npm").symlink_to(shutil.which("false"))
    publisher.environment["DISKPACK_PYODIDE_URL"] += "nothing/"
    host = publisher.home / "host"
    with serving(host) as url:
        publisher.run("".join(blocks[serve + 1 : edit]))
        gloss_file = publisher.home / "mydisks/disks/starter/guess.en.yml"
        assert gloss_file.read_text() == re.sub(r': ".*"', ': ""', gloss)
        gloss_file.write_text(gloss)
        commands = second_shell + "".join(blocks[edit:-1])
        publisher.run(commands, REPOSITORY=publisher.home / "remote.git", ADDRESS=f"{url}mydisks/")
        assert (publisher.home / "mydisks/docs/games/guess.md").read_text().endswith(recorded)
        publisher.run("git clone -q --branch gh-pages remote.git host/mydisks")
        answers = re.findall(r"^> (.*)", text, re.MULTILINE)
        play(url, "mydisks/games/guess/?seed=1", answers, "ВЕРНО!")

    disk = iskra.Disk.blank()
    disk.save("OLD", iskra.parse_source('10 INPUT A:PRINT "TWICE";2*A').program)
    (publisher.home / "found.dsk").write_bytes(bytes(disk))
    publisher.run(blocks[-1])
    with serving(publisher.home / "found-site/site") as url:
        play(url, "disks/found/", ["21"], "TWICE 42")


def test_a_wheel_gives_a_playable_site_on_a_machine_with_no_node(publisher, source, play):
    """The tutorial installs the dependencies afresh, so here they are borrowed from the tests."""
    publisher.run(
        'python3 -m venv --without-pip env; "$PYTHON" -m pip wheel -q --no-deps ./source\n'
        'rm -r source; "$PYTHON" -m pip --python env install -q --no-deps diskpack-*.whl',
        PYTHON=sys.executable,
    )
    (packages,) = publisher.home.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = "import diskpack, iskra; print(diskpack.__path__[0]); print(iskra.__path__[0])"
    folders = publisher.run(f"env/bin/python -c '{where}'")
    assert [Path(folder).parent for folder in folders.splitlines()] == [packages] * 2
    publisher.run("env/bin/diskpack new site")
    publisher.environment["PATH"] = str(publisher.home / "env/bin")
    with publisher.serving("env/bin/python", "site") as url:
        play(url, "games/matches/", "1333", "YOU WIN!")
    (library,) = (publisher.home / "cache").rglob("library-*.zip")
    with zipfile.ZipFile(library) as modules:
        assert "decimal.py" in modules.namelist()  # as source, where Node would have compiled it
