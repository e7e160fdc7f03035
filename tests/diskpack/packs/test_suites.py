"""Programs that load each other, and a second disk in drive R."""

import logging

import pytest

import iskra
from tests.support.corpus import corpus_file
from tests.support.sites import GUESS, broken_links, words

SUITE = {
    "PART": '10 COM N\n20 PRINT "SHARE";12/N\n30 IF N=9 THEN 50\n40 END\n50 LOAD DC F"LOST"\n',
    "OTHER": GUESS,
    "MAIN": '10 COM N\n20 INPUT "HOW MANY",N\n30 LOAD DC F"PART"\n',
}


def nodes(element):
    return [words(each) for each in element.select(".diskpack-node")]


@pytest.mark.parametrize(
    ("source", "loaded"),
    [
        ('10 LOAD DC F"A.1"', ["A.1"]),
        ('10 N$="B":PRINT "A.1":LOAD DC F N$', ["B"]),
        ('10 M$="B":N$=M$:LOAD DC F N$', ["B"]),
        ('10 READ N$(1):LOAD DC F N$(I)\n20 DATA "A.1",5,"B"', ["A.1", "B"]),
        ("10 GOSUB'1(2,\"B\")\n20 DEFFN'1(K,N$):LOAD DC F N$", ["B"]),
        ('10 N$="A.":CONVERT K TO STR(N$,3,1),(#):LOAD DC F N$', ["A.1", "A.2"]),
        ('10 DIM N$16:N$="A.2     B":LOAD DC F STR(N$,K,8)', ["A.2", "B"]),
        ("10 INPUT N$:LOAD DC F N$", []),
    ],
)
def test_what_a_statement_may_load(source, loaded):
    (load,) = iskra.loads_of(iskra.parse_source(source).program)
    assert load.among(["A.1", "A.2", "AB1", "B"]) == loaded


def test_a_part_shows_no_crash_and_says_where_to_start(site):
    site.pack("suite", SUITE)
    home = site.build().page("disks/suite/index.html")
    part = site.page("disks/suite/part/index.html")
    for page in (home, part):
        assert page.select_one("iskra-machine")["data-program"] == "MAIN"
        assert "^ERR" not in page.text
    assert [nodes(row) for row in home.select(".diskpack-diagram > div")] == [
        ["MAIN", "PART"],
        ["PART"],
    ]
    assert "Part of a suite: start from MAIN" in words(home.select(".diskpack-card")[-1])
    told = words(part.select_one(".diskpack-suite"))
    assert "Start from MAIN" in told
    assert "Loaded by MAIN Loads LOST (not on this disk)" in told
    assert "SHARE" in part.select_one("#L20").text
    assert not site.page("disks/suite/other/index.html").select(".diskpack-suite")
    assert "starts" not in site.logged(logging.INFO)
    assert broken_links(site.output) == []


def test_a_playthrough_of_a_part_begins_at_the_start(site):
    site.pack("suite", SUITE)
    notes = "```playthrough\nHOW MANY\n> 4\nSHARE 3\n```\n\n<!-- diskpack: unreached -->"
    site.game(notes, disk="suite", program="PART")
    page = site.build().page()
    assert page.select_one(".diskpack-unreached a")["href"] == "#L50"


def test_a_start_that_is_a_part_gives_way(site):
    site.pack("suite", SUITE, start="PART")
    page = site.build().page("disks/suite/index.html")
    assert page.select_one("iskra-machine")["data-program"] == "MAIN"
    assert "so its page runs MAIN" in site.logged(logging.INFO)


def test_a_menu_does_not_hide_a_fault_in_what_it_loads(site):
    site.pack("games", {"MENU": '10 INPUT A:LOAD DC F"BAD"\n', "BAD": "10 PRINT 1/0\n"})
    assert "^ERR" in site.build().page("disks/games/bad/index.html").text
    assert "as BAD starts" in site.logged(logging.INFO)
    assert not site.page("disks/games/index.html").select(".diskpack-suite")


@pytest.mark.slow
def test_bam(site):
    site.recovered("bam", corpus_file("bam.dsk").read_bytes())
    page = site.build().page("disks/bam/index.html")
    assert page.select_one("iskra-machine")["data-program"] == "BAM0"
    assert nodes(page.select_one(".diskpack-diagram > div")) == ["BAM0", "BAM", "S/BAM01"]
    assert len(page.select(".diskpack-card-part")) == 17
    assert not any("^ERR" in each.read_text() for each in site.output.glob("disks/bam/*/*.html"))


def test_the_counts_of_programs_are_explained(site):
    site.pack("games", {"MENU": GUESS, "A": GUESS, "B": GUESS}, start="MENU")
    page = site.build().page("disks/games/index.html")
    assert "programs 3" in words(page.select_one(".diskpack-facts"))
    assert len(page.select(".diskpack-card")) == 2
    note = words(page.select_one(".diskpack-uncarded"))
    assert "One more program, MENU" in note
    assert "also lists README" in note


def test_drive_r_holds_another_pack(site):
    site.pack("front", {"GO": '10 LOAD DC R"HELLO"\n'}, drive_r="demo")
    site.game("```playthrough\n= HELLO\n```", disk="front", program="GO")
    player = site.build().page().select_one("iskra-machine")
    assert player["data-drive-r"] == "../disks/demo/demo.dsk"
    assert player["data-drive-r-disk"] == "demo"

    site.pack("demo", {"HELLO": '10 PRINT "CHANGED"\n'})
    assert 'expected a row of only "HELLO"' in site.failure()


def test_drive_r_blank_or_unsaid(site):
    site.pack("front", {"GO": '10 DATA SAVE DC OPEN R(5)"A":PRINT "DONE"\n'}, drive_r="blank")
    player = site.build().page("disks/front/index.html").select_one("iskra-machine")
    assert "DONE" in player.text
    assert (player["data-drive-r"], player.get("data-drive-r-disk")) == ("blank", None)
    assert not site.page().select("[data-drive-r]")


@pytest.mark.parametrize("wanted", ["dem", "front"])
def test_drive_r_must_be_another_pack(site, wanted):
    site.pack("front", {"GO": GUESS}, drive_r=wanted)
    assert f"there is no other disk '{wanted}' for drive R" in site.failure()
