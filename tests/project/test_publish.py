"""`make publish`, against a bare repository in a temporary folder."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from publish import pages_url
from tests.support.git import AUTHOR

ROOT = Path(__file__).parents[2]
SITE_URL = "https://example.org/disks/"


def run(folder, *command):
    environment = os.environ | AUTHOR | {"SITE_URL": SITE_URL}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def git(folder, *arguments):
    done = run(folder, "git", *arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def checkout(folder, remote):
    """A repository with this project's site, which knows nothing of what the remote has."""
    for name in ("docs", "disks", "tools"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("Makefile", "mkdocs.yml"):
        shutil.copy(ROOT / name, folder)
    git(folder, "init")
    git(folder, "commit", "--allow-empty", "-m", "Start")
    git(folder, "remote", "add", "origin", remote)
    return folder


def make_publish(folder, *variables):
    # The environment that runs the tests stands in for the one that make would fill.
    return run(folder, "make", "publish", f"BIN={Path(sys.executable).parent}", "VENV=", *variables)


def test_publishing_pushes_the_site_and_a_second_checkout_builds_on_it(tmp_path):
    remote = tmp_path / "remote.git"
    git(tmp_path, "init", "--bare", remote)
    done = make_publish(checkout(tmp_path / "first", remote))
    assert done.returncode == 0, done.stderr
    files = git(remote, "ls-tree", "-r", "--name-only", "gh-pages").splitlines()
    assert {".nojekyll", "index.html", "games/bagels/index.html"} <= set(files)
    assert {".wasm", ".dsk"} <= {Path(name).suffix for name in files}
    assert f"{SITE_URL}games/bagels/" in git(remote, "show", "gh-pages:sitemap.xml")

    second = checkout(tmp_path / "second", remote)
    (second / "docs/news.txt").write_text("New")
    done = make_publish(second)
    assert done.returncode == 0, done.stderr
    assert git(remote, "show", "gh-pages:news.txt") == "New"
    assert git(remote, "rev-list", "--count", "gh-pages") == "2\n"


def test_a_site_with_a_warning_is_not_published(tmp_path):
    remote = tmp_path / "remote.git"
    git(tmp_path, "init", "--bare", remote)
    folder = checkout(tmp_path / "checkout", remote)
    (folder / "mkdocs.yml").write_text("site_name: Broken\nnav: [nowhere.md]\n")
    done = make_publish(folder)
    assert done.returncode != 0
    assert "strict mode" in done.stdout + done.stderr
    assert git(remote, "branch") == ""


def test_a_missing_remote_is_explained(tmp_path):
    done = make_publish(checkout(tmp_path, tmp_path / "unused"), "REMOTE=pages")
    assert done.returncode != 0
    assert "There is no git remote 'pages'" in done.stderr


@pytest.mark.parametrize(
    ("remote", "url"),
    [
        ("git@github.com:Club/Disks.git", "https://club.github.io/Disks/"),
        ("https://github.com/club/disks", "https://club.github.io/disks/"),
        ("ssh://git@github.com/club/old.disks.git/", "https://club.github.io/old.disks/"),
        ("https://github.com/club/Club.github.io.git", "https://club.github.io/"),
        ("https://notgithub.com/club/disks.git", None),
        ("../remote.git", None),
    ],
)
def test_the_address_of_a_github_site_comes_from_its_remote(remote, url):
    assert pages_url(remote) == url
