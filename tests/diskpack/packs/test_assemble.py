import logging
import shutil

import pytest

import iskra
from tests.support.sites import GUESS, NEW, RECOVERED

LONG = "".join(f'{number} PRINT "{"X" * 230}"\n' for number in range(1, 400))


def printed(disk, name):
    machine = iskra.Machine(disk)
    machine.load(name)
    machine.run()
    script = iskra.Script(machine)
    turns = [script.start()]
    while not turns[-1].over:
        turns.append(script.answer(""))
    return [" ".join(" ".join(turn.rows).split()) for turn in turns]


def test_each_program_is_on_the_pack_and_on_its_own_disk(site):
    site.build()
    assert [file.name for file in site.disk().files] == ["GUESS", "HELLO", "README"]
    own = site.disk("disks/demo/programs/hello.dsk")
    assert [file.name for file in own.files] == ["HELLO", "README"]
    assert own.files[0].first == 20
    assert printed(own, "HELLO") == ["HELLO"]
    assert not list((site.root / "docs").rglob("*.dsk"))


def test_readme_tells_the_provenance_a_screen_at_a_time(site):
    note = 'A "quoted" [link](https://example.org): ünïcode. ' + "More words. " * 90
    site.pack("demo", {"GUESS": GUESS}, provenance=NEW | {"note": note})
    first, second = printed(site.build().disk(), "README")
    assert "THIS DISK IS NOT A FIND. ITS PROGRAMS WERE WRITTEN IN 2026 BY A. WRITER." in first
    assert "QUOTED" in first
    assert second.endswith("MORE WORDS.")


def test_two_builds_give_the_same_images(site):
    def images():
        return {path: path.read_bytes() for path in site.build().output.rglob("*.dsk")}

    first = images()
    shutil.rmtree(site.root / ".cache")
    assert len(first) == 3
    assert images() == first


def test_all_faults_come_with_their_lines_and_the_old_site_stays(site):
    site.build()
    site.pack("demo", {"GUESS": "10 PRINT 1\n20 A=(1+*2)\n", "HELLO": "10 GOTO\n"})
    failure = site.failure()
    assert "disks/demo/guess.bas:2:9: " in failure
    assert "\n    20 A=(1+*2)\n            ^" in failure
    assert "disks/demo/hello.bas:1:" in failure
    assert (site.output / "guess/index.html").exists()


def test_a_missing_jump_is_a_fault_only_in_a_new_pack(site):
    sources = {"GUESS": "10 IF 1=2 THEN 99\n20 END\n"}
    site.pack("demo", sources)
    assert "disks/demo/guess.bas:1:16: " in site.failure()

    site.pack("demo", sources, provenance=RECOVERED)
    assert not site.build().page().select("[data-jump]")
    assert "guess.bas:1:16: " in site.logged(logging.INFO)
    assert [file.name for file in site.disk().files] == ["GUESS"]


def test_a_code_page_is_named_for_a_program_or_for_the_pack(site):
    site.write("disks/demo/guess.bas", GUESS.encode("cp866"))
    assert 'encoding: cp866    20 PRINT "УГАДАЙТЕ ЧИСЛО"' in site.failure()

    site.write("disks/demo/a.bas", GUESS.encode("koi8-r"))
    programs = [{"source": "guess.bas"}, {"source": "a.bas", "encoding": "koi8-r"}]
    site.manifest("demo", programs=programs, encoding="cp866")
    assert "".join(line.text for line in site.build().page().select(".diskpack-line")) == GUESS
    assert site.disk().load("A") == site.disk().load("GUESS")

    site.manifest("demo", programs=[{"source": "guess.bas", "encoding": "klingon"}])
    assert "klingon" in site.failure()


def test_a_full_disk_is_explained(site):
    site.pack("demo", {"GUESS": LONG, "B": LONG, "C": LONG})
    failure = site.failure()
    assert failure.startswith("disks/demo/pack.yml:")
    assert "cannot put C on the disk: the disk is full" in failure


def test_a_full_index_is_explained(site):
    # A doubled letter cancels out of the hash, so these all belong in one sector of the index.
    site.pack("demo", {letter * 2: "10 END\n" for letter in "ABCDEFGHIJKLMNOPQ"})
    assert "the index is full" in site.failure()


@pytest.mark.parametrize("name", ["ИГРА", "A/B*", "../..", "INDEX", "NUL"])
def test_no_name_decides_where_a_file_is_written(site, name):
    site.pack("demo", {name: "10 END\n", "GUESS": GUESS})
    site.build()
    slug = f"x-{name.encode().hex()}"
    assert site.disk(f"disks/demo/programs/{slug}.dsk").files[0].name == name
    assert site.page(f"disks/demo/{slug}/index.html").h1.text == name


def test_an_error_that_a_run_would_meet_is_a_notice_in_every_build(site):
    site.pack("demo", {"GUESS": "10 INPUT A\n20 GOSUB'5\n"})
    for _ in range(2):
        assert "disks/demo/guess.bas:2:4: " in site.build().logged(logging.INFO)


def test_the_listing_says_what_the_slot_dialect_renamed(site):
    site.pack("demo", {"GUESS": "10 V01=1:V0=2\n"})
    names = site.build().page().select(".diskpack-renames code")
    assert [name.text for name in names] == ["V01", "V1"]
