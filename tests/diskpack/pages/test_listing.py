"""A listing explains itself, with no script."""

import json
import logging

import pytest
from bs4 import BeautifulSoup

import iskra
from diskpack.site.render.code import LineWriter
from tests.support.corpus import corpus_disk, corpus_file
from tests.support.sites import BARE_THEME, Site, broken_links, words

SOURCE = """\
10 REM ---- ГЛАВНАЯ ----
20 DIM A(3,2),B$5:DEFFN X(Y)=Y+N
30 INPUT N:GOSUB'7(FNX(N)):IF N>6THEN30
40 PRINTUSING 90,A(1,1):RESTORE 1,95:MAT A=ZER:LOAD DC F"HELLO"
50 REM *** КЛAССИФИКАТОР/СЧЕТ <B>
60 DEFFN'7(M):READ A(M,1),B$:GOSUB 80:RETURN
80 PRINT "ИТОГО":RETURN
90 %###
95 DATA 1,"А"
"""
GLOSS = "ИТОГО: Total\nА: A\n---- ГЛАВНАЯ ----: Main\n"
NOTES = """\
variables:
  A(): Scores, <b>raw</b>
routines:
  80: Print the <total>
  90: Tables
lines:
  30-40: "Loops while `N>6`, see [80](#L80). <div><!-- is S*(I)*2."
  40: "#1 *overlaps* [home](index.md#home)."
"""


def annotate(site, source=SOURCE, notes=NOTES):
    site.pack("demo", {"GUESS": source, "HELLO": '10 PRINT "HELLO"\n'}, {"GUESS": GLOSS})
    manifest = site.root / "disks/demo/pack.yml"
    manifest.write_text(manifest.read_text().replace("  gloss:", "  notes: n.yml\n  gloss:"))
    site.write("disks/demo/n.yml", notes)
    return site


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return annotate(Site(tmp_path_factory.mktemp("listing"))).build()


@pytest.fixture(scope="module")
def page(built):
    return built.page()


@pytest.mark.parametrize("extensions", [["attr_list"], ["markdown.extensions.extra"], []])
def test_a_keyword_links_to_its_entry_if_the_reference_has_one(site, extensions):
    site.pack("demo", {"GUESS": "10 DIM A$(9):DRAW A$(),1,SIN(1):PRINT COS(1)\n"})
    site.game("<!-- diskpack: statements -->")
    site.configure(markdown_extensions=extensions)
    site.write("docs/machine/basic.md", "`PRINT`{#print} `SIN(e)`{: #sin } `DRAW`{#draw}")
    site.write("docs/machine/graphics.md", "`DRAW B,x,y`{#draw}")
    page = site.build().page()
    wanted = [
        ("DRAW", "../machine/graphics/#draw"),
        ("SIN", "../machine/basic/#sin"),
        ("PRINT", "../machine/basic/#print"),
    ]
    assert links(page.select_one("#L10")) == [("10", "#L10"), *(wanted if extensions else [])]
    assert page.select("#L10 a:not([tabindex='-1'])") == []
    assert (wanted[0] in links(page.select_one(".diskpack-statements"))) == bool(extensions)


def links(element):
    return [(link.text, link["href"]) for link in element.select("a")]


def lines(element):
    assert all(href == f"#L{text}" for text, href in links(element))
    return [int(text) for text, _ in links(element)]


def test_lines_link_back_to_their_callers(page):
    callers = {each["data-from"]: lines(each) for each in page.select("[data-from]")}
    assert callers == {"20": [30], "30": [30], "60": [30], "80": [60]}


def test_every_kind_of_reference_is_a_link(built, page):
    assert links(page.select_one("#L30"))[1:] == [
        *(("7", "#L60"), ("FN", "#L20"), ("X", "#L20"), ("30", "#L30"))
    ]
    assert links(page.select_one("#L40"))[1:] == [
        *(("90", "#L90"), ("95", "#L95"), ('"HELLO"', "../disks/demo/hello/"))
    ]
    assert broken_links(built.output) == []


def test_the_outline_prefers_a_note_to_a_translation_and_that_to_the_remark(page):
    rows = [
        [words(cell) for cell in row.select("th, td")]
        for row in page.select("[data-outline] tbody tr")
    ]
    assert rows == [
        ["10", "FNX Main", "30"],
        ["50", "DEFFN'7 КЛAССИФИКАТОР/СЧЕТ <B>", "30"],
        ["80", "Print the <total>", "60"],
        ["90", "Tables", ""],
    ]


def test_the_index_has_each_variables_type_size_and_lines(page):
    rows = {row["data-variable"]: row.select("td") for row in page.select("[data-variable]")}
    assert list(rows) == ["M", "N", "B$", "A()"]
    about, sets, reads = rows["A()"]
    assert words(about) == "Scores, <b>raw</b> 3 × 2 × real; DIM 20"
    assert (lines(sets), lines(reads)) == ([40, 60], [40])
    assert words(rows["B$"][0]) == "string, 5 bytes; DIM 20"


def test_a_use_of_a_variable_is_tagged_but_a_functions_parameter_is_not(page):
    assert [each.text for each in page.select("#L20 var")] == ["A", "B$", "N"]
    assert [each.get("data-name") for each in page.select("#L40 var")] == [None, "A()"]


def test_notes_follow_their_lines_and_stay_text(page):
    noted = [each for each in page.select(".diskpack-passage") if each.select("[data-note]")]
    assert [[row["id"] for row in each.select("[data-line]")] for each in noted] == [
        ["L30"],
        ["L40"],
    ]
    first = noted[0].select_one("[data-note]")
    assert words(first) == "30–40 Loops while N>6, see 80. <div><!-- is S*(I)*2."
    assert (first.code.text, lines(first)) == ("N>6", [80])
    assert links(noted[1].select_one("[data-note]")) == [("home", "../#home")]
    assert words(noted[1].select_one("[data-note] p")) == "#1 overlaps home."


def test_a_notes_link_to_a_missing_line_is_a_warning(site):
    annotate(site, notes="lines:\n  10: See [a](#L20-L45) and [b](#L30).\n")
    warning = site.build(strict=False).logged(logging.WARNING)
    assert warning.endswith("n.yml:2:7: this note links to line 45, which GUESS does not have.")


def test_a_long_list_may_break_after_its_commas_and_a_dead_jump_says_so():
    write = LineWriter(lambda span: None, {}).write
    assert "<wbr>" not in write("10 ON A GOTO 1,2:READ A,B")
    assert write("10 READ " + ",".join(["A(1,2)"] * 9)).count(",<wbr>") == 8
    assert 'title="There is no such line"' in write("10 GOTO 5")


def layouts(line):
    """The readable text, and the exact one."""
    html = LineWriter(lambda span: None, {}).write(line)
    texts = []
    for hidden in ("u", "i"):
        soup = BeautifulSoup(f"<pre>{html}</pre>", "html.parser")
        for element in soup.select(hidden):
            element.decompose()
        texts.append(soup.text)
    return texts


@pytest.mark.parametrize(
    ("exact", "readable"),
    [
        ("10 IF N>6THEN197", "10 IF N>6 THEN 197"),
        ("10FORI=1TOK1STEP-2:NEXTI", "10 FOR I=1 TO K1 STEP -2: NEXT I"),
        ('10 IF A(1)=BANDC$="A:B"THEN5', '10 IF A(1)=B AND C$="A:B" THEN 5'),
        ("10 GOSUB'7(FNX(1)):DIM A$(8)20", "10 GOSUB'7(FNX(1)): DIM A$(8)20"),
        ("10 PACK(##)A$FROMA:REMTO{20}", "10 PACK(##) A$ FROM A: REMTO"),
        ("10 SELECT #018F", "10 SELECT #0 18 F"),
        ("10 %A:B ##", "10 %A:B ##"),
        ("10 PRINT 1: PRINT )(A", "10 PRINT 1: PRINT )(A"),
    ],
)
def test_the_readable_layout(exact, readable):
    assert layouts(exact) == [readable, exact]


@pytest.mark.slow
def test_the_readable_layout_of_a_real_program_is_the_same_program():
    listing = iskra.list_program(corpus_disk("bam.dsk").load("BAM9")).splitlines()
    readable, exact = zip(*map(layouts, listing), strict=True)
    assert list(exact) == listing
    spaced, tight = (
        iskra.parse_source("\n".join(each).replace("{20}\n", "\n")).program
        for each in (readable, exact)
    )
    assert spaced == tight


@pytest.mark.parametrize(("anchor", "is_sound"), [("L20-L60", True), ("L20-L70", False)])
def test_a_link_to_a_range_needs_both_its_ends(site, anchor, is_sound):
    site.configure(validation={"anchors": "warn"})
    annotate(site).write("docs/index.md", f"[See](guess.md#{anchor})")
    assert (anchor in site.build(strict=False).logged(logging.WARNING)) != is_sound


def test_a_dirty_build_follows_the_notes(site):
    annotate(site).build().write("disks/demo/n.yml", "lines:\n  10: Changed.\n")
    assert "Changed." in site.build(strict=False, dirty=True).page().select_one("[data-note]").text


def test_a_slot_dialects_variable_is_indexed_by_its_own_name(site):
    page = (
        annotate(site, "10 A12=1:PRINT A12\n", "variables: {A12: One}\n").build(strict=False).page()
    )
    (row,) = page.select("[data-variable]")
    assert (row.th.text, row["data-meaning"]) == ("A12", "One")
    assert [each.text for each in page.select("var")] == ["A12", "A12"]


def search_entries(site):
    index = json.loads((site.output / "search/search_index.json").read_text("utf-8"))
    return {entry["location"]: entry for entry in index["docs"]}


def test_search_has_each_line_with_words_and_names_the_disk(built):
    entries = search_entries(built)
    assert [each[7:] for each in entries if each.startswith("guess/#L")] == [
        *("L10", "L20", "L30", "L40", "L50", "L80", "L90")
    ]
    assert entries["guess/"]["title"] == "GUESS <small>· The demo pack</small>"
    assert entries["guess/#L80"]["text"] == "ИТОГО · Total · Print the &lt;total&gt;"
    assert entries["guess/#L20"]["text"] == "A(): Scores, &lt;b&gt;raw&lt;/b&gt;"
    assert {"классификатор", "счет", "счёт"} <= set(entries["guess/#L50"]["spellings"].split())


def test_mkdocs_own_search_has_them_as_plain_text(site):
    site.configure(theme=BARE_THEME)
    entry = search_entries(annotate(site).build())["guess/#L80"]
    assert (entry["title"], entry["text"]) == ("demo/GUESS:80", "ИТОГО · Total · Print the <total>")


def test_a_page_that_is_kept_out_of_search_keeps_its_lines_out(site):
    site.configure(theme="material")
    annotate(site).game(search={"exclude": True})
    assert "ИТОГО" not in site.build().search_text()


@pytest.mark.slow
def test_the_payrolls_pages_answer_a_historians_questions(site):
    site.recovered("pay", corpus_file("stipendiya.dsk").read_bytes())
    page = site.build().page("disks/pay/sector-036/index.html")
    (routine,) = (row for row in page.select("[data-outline] tr") if "DEFFN'100" in row.text)
    assert lines(routine) == [3000, 146]
    sets = page.select('[data-variable="R1()"] td')[1]
    assert lines(sets) == [320, 360, 520, 850, 970, 1410, 1506, 2040, 2070, 2140, 2160]
    assert "БИНАРНОГО ПОИСКА" in search_entries(site)["disks/pay/sector-036/#L12"]["text"]


@pytest.mark.parametrize(
    ("drive", "in_r"),
    [
        ({"drive_r": "other"}, ["../disks/other/hello/", "../disks/other/extra/"]),
        ({"drive_r": "blank"}, []),
        ({}, []),
    ],
)
def test_a_load_from_drive_r_links_to_the_disk_in_that_drive(site, drive, in_r):
    hello = '10 PRINT "HELLO"\n'
    loads = '10 END\n20 LOAD DC F"HELLO":LOAD DC R"HELLO":LOAD DC R"EXTRA":LOAD DC F"EXTRA"\n'
    site.pack("demo", {"GUESS": loads, "HELLO": hello}, **drive)
    site.pack("other", {"HELLO": hello, "EXTRA": hello})
    found = [href for _, href in links(site.build().page().select_one("#L20"))[1:]]
    assert found == ["../disks/demo/hello/", *in_r]
