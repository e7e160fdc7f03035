"""The block that says where else a program is."""

import pytest

import iskra
from tests.support.corpus import corpus_file
from tests.support.sites import BARE_THEME, GUESS, Site, broken_links, words

CHANGED = GUESS.replace("G=7", "G<8").replace("110 END\n", '120 PRINT "<B>"\n')
LONG = "".join(f'{n} PRINT "LINE {n}"\n' for n in range(1, 91))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("copies"), BARE_THEME)
    site.pack("demo", {"GUESS": GUESS, "LONG": LONG, "LONGER": LONG.replace("LINE 7", "ROW 7")})
    spaced = GUESS.replace("G=7", "G = 7").replace("GOTO 30", "GOTO30")
    longest = LONG.replace("LINE 1", "ROW 1").replace("LINE 2", "ROW 2")
    site.pack("other", {"SPACED": spaced, "CHANGED": CHANGED, "LONGEST": longest}, title="<i>")
    disk = iskra.Disk.blank()
    for name in ("FOUND", "SECRET"):
        disk.save(name, iskra.parse_source(GUESS).program)
    site.recovered("attic", bytes(disk), withhold=["SECRET"])
    return site.build()


def differences(near):
    return [(words(each.dt), each.a["href"], words(each.dd)) for each in near.select("[data-side]")]


def test_the_same_listing_is_found_under_any_name_or_spacing_unless_it_is_withheld(built):
    same = built.page().select("[data-copies=same] li")
    assert [words(each) for each in same] == ["SPACED on “<i>”", "FOUND on “The attic pack”"]
    assert same[0].a["href"] == "../disks/other/spaced/"
    assert broken_links(built.output) == []


def test_a_near_copy_shows_each_differing_line_with_links_to_both_pages(built):
    [near] = built.page().select("[data-copies=near]")
    assert near.details.has_attr("open")
    assert differences(near) == [
        ("Here", "#L40", "40 IF G=7THEN80"),
        ("There", "../disks/other/changed/#L40", "40 IF G<8THEN80"),
        ("Only here", "#L110", "110 END"),
        ("Only there", "../disks/other/changed/#L120", '120 PRINT "<B>"'),
    ]
    assert [each.text for each in near.select("mark")] == ["=7", "<8"]
    [back] = built.page("disks/other/changed/index.html").select("[data-copies=near]")
    assert words(back.p).startswith("A near copy is SPACED on this disk.")
    assert "2 more programs have the same listing as that one." in words(back)


def test_a_long_difference_is_folded_and_cut_short_and_follows_a_shorter_one(built):
    first, second = built.page("disks/demo/long/index.html").select("[data-copies=near]")
    assert words(first.p) == "A near copy is LONGER on this disk."
    assert (words(second.summary), len(second.select("dl"))) == ("22 lines differ", 20)
    assert "2 more lines differ" in words(second)
    assert not second.details.has_attr("open")


def test_the_block_is_not_searched(built):
    assert "near copy" not in built.search_text()


def test_the_readme_of_a_new_disk_is_no_copy(site):
    site.pack("twin", {"TWIN": "10 END\n"}, title="The demo pack")
    site.write("docs/readme.md", "---\ndisk: demo\nprogram: README\n---\n")
    assert not site.build().page("readme/index.html").select(".diskpack-copies, #copies")


def test_a_dirty_build_follows_a_change_on_another_disk(site):
    site.game("<!-- diskpack: copies -->\n\n## Notes\n")
    site.pack("other", {"TWIN": GUESS})
    assert [each["id"] for each in site.build().page().select("h2")][:2] == ["copies", "notes"]
    twin = "disks/other/twin/index.html"
    assert site.page(twin).select("[data-copies=same]")
    site.write("disks/demo/guess.bas", CHANGED)
    assert site.build(dirty=True, strict=False).page(twin).select("[data-copies=near]")
    site.write("disks/other/twin.bas", LONG)
    assert not site.build(dirty=True, strict=False).page().select(".diskpack-copies, #copies")


@pytest.mark.slow
def test_the_payrolls_two_versions_differ_in_one_line(site):
    site.recovered("pay", corpus_file("stipendiya.dsk").read_bytes())
    site.game(disk="pay", program="S2")
    [near] = site.build().page().select("[data-copies]")
    assert words(near.p) == "A near copy is S2* on this disk."
    assert [href.partition("#")[2] for _, href, _ in differences(near)] == ["L9000", "L9000"]
    assert [each.text for each in near.select("mark")] == ["*", "*", "*"]


@pytest.mark.slow
def test_a_fragment_in_text_form_is_found_in_its_tokenised_program(site):
    for disk in ("headless", "managem-sig"):
        site.recovered(disk, corpus_file(f"{disk}.dsk").read_bytes())
    site.game(disk="headless", program="FRAG009")
    [near] = site.build().page().select("[data-copies]")
    assert words(near) == (
        "A near copy is SIG1 on “The managem-sig pack”. Only lines 675 to 9905 are compared, "
        "since a fragment lacks the rest. They are the same in both."
    )


def test_slot_programs_are_compared_under_the_names_that_their_pages_show(site):
    game = "".join(f'{n} V{n}=1:PRINT "THIS IS LINE {n}"\n' for n in range(20, 30))
    site.pack("demo", {"GUESS": game, "LATER": "10 V01=2\n" + game.replace("V25=1", "V25=2")})
    [near] = site.build().page().select("[data-copies=near]")
    assert [text for _, _, text in differences(near)] == [
        "10 V01=2",
        '25 V25=1:PRINT "THIS IS LINE 25"',
        '25 V25=2:PRINT "THIS IS LINE 25"',
    ]
