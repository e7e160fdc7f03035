import itertools
import logging
import pickle
import re
import zlib
from pathlib import PurePath

import pytest

import iskra
from diskpack.common import cache, limits
from diskpack.site.playthroughs import record
from tests.support.sites import GUESS

PLAYTHROUGH = "```playthrough\n> 7\nВЕРНО\n```"


def work(site):
    """How many programs a build assembles, and how many runs it plays."""
    found = re.search(r"assembled: (\d+); runs played: (\d+)", site.build().logged(logging.INFO))
    return int(found[1]), int(found[2])


def test_only_what_changed_is_done_again(site):
    site.game(PLAYTHROUGH)
    assert work(site) == (3, 3)
    page = site.page()
    assert work(site) == (0, 0)
    assert site.page() == page
    site.write("disks/demo/hello.bas", '10 PRINT "BYE"\n')
    assert work(site) == (1, 1)


def test_a_changed_source_is_the_only_one_parsed_again(site, monkeypatch):
    site.build()
    parsed, read_source = [], iskra.read_source
    monkeypatch.setattr(iskra, "read_source", lambda *a: parsed.append(a[1]) or read_source(*a))
    site.write("disks/demo/hello.bas", '10 PRINT "ONLY THIS"\n')
    site.build()
    assert parsed == ["disks/demo/hello.bas"]


def test_no_stale_check_passes(site):
    site.game(PLAYTHROUGH)
    site.build()
    site.game(PLAYTHROUGH.replace("ВЕРНО", "НЕТ"))
    assert 'expected "НЕТ"' in site.failure()
    site.game(PLAYTHROUGH)
    site.write("disks/demo/guess.bas", GUESS.replace("G=7", "G=8"))
    assert 'expected "ВЕРНО"' in site.failure()


@pytest.mark.parametrize(
    ("source", "expected"),
    [('10 LOAD DC F"HELLO"\n', "ONE"), ('10 LIMITS F"README",A,B,C:PRINT A\n', "26")],
)
def test_a_run_that_reads_the_disk_depends_on_all_of_it(site, source, expected):
    site.pack("demo", {"GUESS": source, "HELLO": '10 PRINT "ONE"\n'})
    site.game(f"```playthrough\n= {expected}\n```")
    site.build()
    site.write("disks/demo/hello.bas", "".join(f'{n} PRINT "{"X" * 70}"\n' for n in range(9)))
    assert f'"{expected}"' in site.failure()


def test_other_code_starts_afresh(site, monkeypatch):
    first = work(site)
    monkeypatch.setattr(cache, "_code_version", lambda: b"next")
    assert work(site) == first


@pytest.mark.parametrize("damage", ["cut short", "foreign class"])
def test_a_damaged_cache_is_ignored(site, damage):
    first = work(site)
    path = site.root / ".cache/plugin/diskpack/results"
    version, data = path.read_bytes().split(b"\n", 1)
    foreign = pickle.loads(zlib.decompress(data)) | {b"key": PurePath("a")}
    data = data[:-9] if damage == "cut short" else zlib.compress(pickle.dumps(foreign))
    path.write_bytes(version + b"\n" + data)
    assert work(site) == first


def test_a_cache_that_cannot_be_written_is_no_fault(site):
    site.write(".cache", "a file in the way")
    assert work(site) == work(site)


@pytest.mark.parametrize("limit", ["PLAYTHROUGH_SECONDS", "TURN_SECONDS"])
def test_a_busy_moment_does_not_fail_later_builds(site, monkeypatch, limit):
    site.write("disks/demo/guess.bas", '10 FOR I=1 TO 9000:NEXT I:PRINT "DONE"\n')
    with monkeypatch.context() as busy:
        busy.setattr(limits, limit, -1)
        assert "as GUESS starts" in site.build().logged(logging.INFO)
    site.game("```playthrough\nDONE\n```")
    assert "as GUESS starts" not in site.build().logged(logging.INFO)


def test_a_run_that_the_clock_stopped_serves_one_build_of_a_server(site, monkeypatch):
    run = (record.record, bytes(site.build().disk()), "GUESS", 0, ("1",) * 9)
    kept = cache.Cache()
    with monkeypatch.context() as busy:
        busy.setattr(record, "process_time", itertools.count().__next__)
        assert "seconds" in kept.call(*run).trouble
    assert "seconds" in kept.call(*run).trouble
    kept.begin_build()
    assert kept.call(*run).trouble == ""


def test_a_run_that_never_ends_is_still_kept(site, monkeypatch):
    monkeypatch.setattr(limits, "TURN_SECONDS", 600)
    site.write("disks/demo/guess.bas", "10 GOTO 10\n")
    assert "runs on and on" in site.build().logged(logging.INFO)
    assert work(site) == (0, 0)


def test_a_recording_is_frozen_all_through(site):
    made = [record.record(bytes(site.build().disk()), "GUESS", 0, ("1", "7")) for _ in range(2)]
    assert len(set(made)) == 1, "only what cannot change has a hash"
    with pytest.raises(AttributeError):
        made[0].trouble = "none"


def test_a_link_in_the_cache_folder_is_not_written_through(site):
    precious = site.write("precious", "mine")
    folder = site.root / ".cache/plugin/diskpack"
    folder.mkdir(parents=True)
    for name in ("results", ".gitignore"):
        (folder / name).symlink_to(precious)
    site.build()
    assert precious.read_text() == "mine"
    assert work(site) == (0, 0)


def test_a_cross_reference_is_read_back_from_the_file(tmp_path):
    program = iskra.parse_source("10 DIM A$(2)3:GOSUB 20\n20 REM WORK\n30 RETURN").program
    first, second = cache.Cache(), cache.Cache()
    found = first.call(iskra.cross_reference, program)
    first.save(tmp_path / "cache")
    second.load(tmp_path / "cache")
    assert second.call(iskra.cross_reference, program) == found
    assert not second.computed


def test_a_second_build_computes_nothing(site):
    site.pack("demo", {"GUESS": "".join(f"{n * n} PRINT\n" for n in range(1, 99))})
    results = site.build().root / ".cache/plugin/diskpack/results"
    written = results.stat().st_mtime_ns
    site.build()
    assert results.stat().st_mtime_ns == written
