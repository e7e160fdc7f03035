import os
import stat

import pytest

from iskra import write_whole

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old"
    path.write_bytes(b"old")
    return path


def test_a_new_file_gets_the_usual_permissions_whatever_its_name(old):
    new = old.with_name("n" * 255)
    write_whole(new, b"new")
    assert (new.read_bytes(), new.stat().st_mode) == (b"new", old.stat().st_mode)


def test_a_file_keeps_its_permissions_and_its_draft_is_private(old, monkeypatch):
    drafts = []
    monkeypatch.setattr(os, "fsync", lambda file: drafts.append(os.fstat(file).st_mode & 0o777))
    old.chmod(0o640)
    write_whole(old, b"new")
    assert (old.read_bytes(), old.stat().st_mode & 0o777, drafts) == (b"new", 0o640, [0o600])


@pytest.mark.parametrize(("follow", "target"), [(True, b"new"), (False, b"old")])
def test_a_link_is_followed_unless_the_caller_forbids(old, follow, target):
    link = old.with_name("link")
    link.symlink_to(old)
    write_whole(link, b"new", follow_link=follow)
    assert (link.is_symlink(), link.read_bytes(), old.read_bytes()) == (follow, b"new", target)


def test_a_pipe_is_written_to_and_stays(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"new")
        assert reader.read() == b"new"
    assert stat.S_ISFIFO(pipe.stat().st_mode)


@pytest.mark.parametrize("step", ["fsync", "chmod", "replace"])
@pytest.mark.parametrize("error", [OSError, KeyboardInterrupt])
def test_a_failure_at_any_step_leaves_only_the_old_file(old, monkeypatch, step, error):
    def fail(*arguments):
        raise error

    with monkeypatch.context() as patch, pytest.raises(error):
        patch.setattr(os, step, fail)
        write_whole(old, b"new")
    assert {path: path.read_bytes() for path in old.parent.iterdir()} == {old: b"old"}
