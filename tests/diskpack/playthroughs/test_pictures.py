"""Pictures in stills, and going on after a STOP."""

import hashlib

from tests.support.sites import broken_links

DRAWS = '10 PLOT <,,R>,<100,50,D>\n20 INPUT "MORE",A\n30 PLOT <100,,D>\n40 INPUT "MORE",A\n'
STOPS = '10 STOP "LOOK"\n20 PRINT "AFTER"\n'


def build(site, source, block):
    site.pack("demo", {"GUESS": source})
    site.game(f"```playthrough {block}\n```\n")
    return site


def test_each_still_has_its_picture_as_a_file_named_by_its_content(site):
    build(site, DRAWS, 'show=screen alt="A <roof>"\n> 1').build()
    site.build()  # from the cache, into an emptied folder
    first, last = site.page().select("img.iskra-picture")
    (card,) = site.page("disks/demo/index.html").select(".diskpack-card img")
    assert [first["alt"], last["alt"]] == ["A picture drawn by GUESS", "A <roof>"]
    assert card["alt"] == first["alt"]
    assert not card.find_parent(attrs={"aria-hidden": "true"})
    files = list((site.output / "assets/diskpack/pictures").iterdir())
    assert len(files) == 2
    assert all(hashlib.sha256(file.read_bytes()).hexdigest()[:16] == file.stem for file in files)
    assert broken_links(site.output) == []


def test_a_program_that_never_draws_has_no_picture(site):
    assert not site.build().page().select(".iskra-picture")
    assert not (site.output / "assets/diskpack/pictures").exists()


def test_continue_goes_on_after_a_stop(site):
    page = build(site, STOPS, "\nSTOP LOOK\n> CONTINUE\nAFTER").build().page()
    assert page.select("samp")[-1].text == "AFTER"


def test_any_other_answer_after_a_stop_finds_the_program_ended(site):
    assert "ended before this answer" in build(site, STOPS, "\n> RUN").failure()
