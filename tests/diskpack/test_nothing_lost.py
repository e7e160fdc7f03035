"""A build never costs the publisher a file, nor the last good site."""

import errno
import logging
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from mkdocs.exceptions import PluginError

from diskpack.site.assets import asset_uri

# A hook that tells the test when the build is under way, and then waits for its word.
WAITING = """\
def on_env(env, **_):
    print("under way", flush=True)
    input()
"""


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def assert_refused(site):
    before = contents(site.root)
    assert "MkDocs empties the site folder" in site.failure()
    assert contents(site.root) == before


@pytest.mark.parametrize("folder", ["disks", "disks/demo", "disks/demo/drafts", "disks/common"])
def test_a_site_folder_among_the_disks_is_refused(site, folder):
    site.write("disks/demo/drafts/next.bas", "10 END\n")
    site.write("disks/common/a.bas", "10 END\n")
    site.manifest("other", programs=[{"source": "../common/a.bas"}])
    site.output = site.root / folder
    assert_refused(site)


@pytest.mark.parametrize("option", ["disks_dir", "pyodide_dir"])
def test_an_option_inside_the_site_folder_is_refused(site, option):
    site.write("site/mine/file", "mine")
    site.configure(plugins=[{"diskpack": {option: "site/mine"}}])
    assert_refused(site)


@pytest.mark.parametrize("linked", ["disks", "disks/demo", "disks/demo/guess.bas", "docs/guess.md"])
def test_a_link_into_the_site_folder_is_refused(site, linked):
    site.output.mkdir()
    (site.root / linked).symlink_to((site.root / linked).rename(site.output / "moved"))
    assert_refused(site)


def test_the_disks_folder_may_be_the_project_itself(site):
    (site.root / "disks/demo").rename(site.root / "demo")
    site.configure(plugins=[{"diskpack": {"disks_dir": "."}}])
    assert site.build().build().disk().find("GUESS")


@pytest.mark.parametrize("theme", ["material"])
def test_a_fault_leaves_the_last_good_site(site):
    before = contents(site.build().output)
    for notes in ("```playthrough\nNEVER\n```", "<!-- diskpack: nonsense -->"):
        site.game(notes)
        site.failure()
        assert contents(site.output) == before

    site.game()
    site.write("site/stale.html", "")
    assert contents(site.build().output).keys() == before.keys()


def start_build(site):
    command = [sys.executable, "-m", "mkdocs", "build", "-q"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    environment = os.environ | {"TMPDIR": str(site.root.parent)}
    return subprocess.Popen(command, cwd=site.root, env=environment, text=True, **pipes)


@pytest.fixture
def waiting(site):
    site.write("site/index.html", "good")
    site.write("site/disks/old.dsk", "old")
    site.write("wait.py", WAITING)
    site.configure(hooks=["wait.py"], theme="mkdocs")
    return site


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_killed_build_hides_nothing_in_the_site_folder(waiting, ending):
    before = contents(waiting.output)
    waiting.write("site/.diskpack-last-site/disks/older.dsk", "left by release 0.2")
    with start_build(waiting) as build:
        assert build.stdout.readline() == "under way\n"
        build.send_signal(ending)
        assert build.wait() != 0
    assert contents(waiting.output) == (before if ending == signal.SIGTERM else {})


def test_two_builds_at_once_take_turns(waiting):
    with start_build(waiting) as first:
        assert first.stdout.readline() == "under way\n"
        with start_build(waiting) as second:
            second.stdin.write("\n")
            second.stdin.flush()
            with pytest.raises(subprocess.TimeoutExpired):
                second.wait(3)
            first.communicate("\n")
            assert (first.returncode, second.wait()) == (0, 0)
    assert waiting.disk().find("GUESS")


@pytest.mark.parametrize("is_one_file_system", [True, False])
def test_a_full_disk_is_named_and_leaves_the_last_good_site(site, monkeypatch, is_one_file_system):
    def failing(number):
        def fail(*_):
            raise OSError(number, os.strerror(number))

        return fail

    site.write("site/disks/old.dsk", "old")
    before = contents(site.output)
    monkeypatch.setattr("mkdocs.utils.write_file", failing(errno.ENOSPC))
    if not is_one_file_system:
        monkeypatch.setattr(Path, "rename", failing(errno.EXDEV))
    with pytest.raises(PluginError, match="could not be built: No space left on device"):
        site.build()
    assert contents(site.output) == before


def test_a_file_at_one_of_our_addresses_is_a_warning_unless_it_is_the_same(site):
    names = [f"docs/{asset_uri('styles/page.css')}", "docs/disks/demo/demo.dsk"]
    for name in names:
        site.write(name, "mine")
    site.write("docs/disks/demo/programs/hello.bas", '10 PRINT "HELLO"\n')
    warnings = site.build(strict=False).logged(logging.WARNING).split("\n")
    assert sorted(warning.split()[1] for warning in warnings) == names
    assert site.disk().find("GUESS")
