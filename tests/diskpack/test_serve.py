"""The real `mkdocs serve`, in a process of its own."""

import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest
from bs4 import BeautifulSoup

from tests.support.sites import GUESS

PATIENCE = 120


class Server:
    def __init__(self, port, log):
        self.port = port
        self.log = log

    def wait_for(self, text, selector, path="guess/"):
        deadline = time.monotonic() + PATIENCE
        url = f"http://127.0.0.1:{self.port}/{path}"
        while time.monotonic() < deadline:
            with (
                suppress(URLError),
                build_opener(ProxyHandler({})).open(url, None, PATIENCE) as got,
            ):
                page = BeautifulSoup(got.read(), "html.parser")
                if any(text in element.text for element in page.select(selector)):
                    return page
            time.sleep(0.2)
        pytest.fail(f"{url} never showed {text}:\n{self.log.read_text()}")


@contextmanager
def serving(site, *options):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    log = site.root.parent / "serve.log"
    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", f"127.0.0.1:{port}"]
    with log.open("w") as output:
        process = subprocess.Popen([*command, *options], cwd=site.root, stderr=output)
    try:
        yield Server(port, log)
    finally:
        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(5)
        process.kill()


@pytest.mark.parametrize("option", ["--strict", "--dirty", "--clean"])
def test_a_fault_shows_in_the_browser_until_it_is_mended(site, option):
    site.game("```playthrough\n> 7\nВЕРНО\n```")
    site.write("disks/demo/guess.bas", "10 A=(1+*2)\n")
    with serving(site, option) as server:
        server.wait_for("disks/demo/guess.bas:1:9: ", ".diskpack-faults")
        server.wait_for("10 A=(1+*2)", ".diskpack-faults", path="")
        page = server.wait_for("will be played once", ".diskpack-failed")
        assert page.select_one(".diskpack-quoted mark").previous_sibling == "10 A=(1+"

        site.write("disks/demo/guess.bas", GUESS.replace("G=7", "G=8"))
        page = server.wait_for('expected "ВЕРНО"', ".diskpack-faults")
        assert "НЕТ,   НЕ 7" in page.select_one(page.select_one(".diskpack-faults a")["href"]).text
        assert "```" not in page.text

        site.write("disks/demo/guess.bas", GUESS)
        assert not server.wait_for("G=7", ".diskpack-source").select(".diskpack-faults")
        assert not server.wait_for("Home", "h1", path="").select(".diskpack-faults")


def test_a_generated_page_stays_to_show_a_fault(site):
    """MkDocs gives its 404 page no means to reload, so a reader sent there would be stuck."""
    path = "disks/demo/hello/"
    site.write("docs/index.md", "# Home\n\n[Hello](disks/demo/hello.md)\n")
    with serving(site, "--strict") as server:
        server.wait_for("HELLO", ".diskpack-source", path)
        site.write("disks/demo/hello.bas", '10 PRINT "<I ID=X>\n')
        assert not server.wait_for("<I ID=X>", ".diskpack-faults", path).select("#X")
        site.write("disks/demo/hello.bas", '10 PRINT "MENDED"\n')
        server.wait_for("MENDED", ".diskpack-source", path)


@pytest.mark.parametrize("theme", ["material"])
def test_an_edit_is_one_rebuild_of_only_what_changed(site):
    site.game("```playthrough\n> 7\nВЕРНО\n```")
    # With the whole project watched, any file that a build wrote would start the next.
    with serving(site, "--watch", ".") as server:
        server.wait_for("G=7", ".diskpack-source")
        (site.root / "disks/demo/hello.bas").write_text('10 PRINT "EDITED"\n')
        server.wait_for("EDITED", ".diskpack-source", path="disks/demo/hello/")
        time.sleep(2)
        builds = [row for row in server.log.read_text().split("\n") if "programs assembled" in row]
    assert builds[1].endswith("programs assembled: 1; runs played: 1")
    # The two watchers may each report the edit.
    assert len(builds) <= 3
    assert not (site.root / ".cache").exists()
