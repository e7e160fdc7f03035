"""Far past a limit, a build is refused within 1 GB of memory."""

import resource
import subprocess
import sys

import pytest

from diskpack.common import limits


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def refusal(site):
    command = [sys.executable, "-m", "mkdocs", "build"]
    done = subprocess.run(command, cwd=site.root, preexec_fn=cap, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("10 END\n", "pack.yml:7:1: cannot put P"),
        ("x" * limits.FILE_BYTES, "the pack's files are over the limit of 4,194,304 bytes"),
    ],
    ids=["small", "large"],
)
def test_thousands_of_programs(site, source, message):
    site.write("disks/demo/a.bas", source)
    site.manifest("demo", programs=[{"name": f"P{n}", "source": "a.bas"} for n in range(5000)])
    assert message in refusal(site)


def test_a_file_larger_than_memory(site):
    path = site.root / "disks/demo/hello.bas"
    with path.open("wb") as file:
        file.truncate(2 << 30)
    assert "'hello.bas' is over the limit of 1,048,576 bytes" in refusal(site)
    path.unlink()


def test_aliases_that_multiply(site):
    levels = "".join(f", &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]" for n in range(15))
    site.manifest("demo")
    with (site.root / "disks/demo/pack.yml").open("a") as file:
        file.write(f"programs: [&a0 [x]{levels}]\n")
    assert "a program must be made of 'key: value' lines" in refusal(site)
