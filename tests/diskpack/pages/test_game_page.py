import hashlib
import re

import pytest

from tests.support.sites import GUESS, GUESS_GLOSS, NEW, Site, broken_links, words

NOTES = """
## Notes

See [line 80](#L80).

<!-- diskpack: statements -->
<!-- diskpack: coverage -->

```playthrough
> 3
> 7
```

<!-- diskpack: unreached -->
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("game"))
    site.configure(site_url="https://example.org/club/", validation={"anchors": "warn"})
    site.pack(
        "demo",
        {"HELLO": '10 PRINT "HELLO"\n', "GUESS": GUESS},
        {"GUESS": GUESS_GLOSS},
        license="CC0",
        provenance=NEW | {"note": "Never run on *hardware*."},
    )
    site.game(
        NOTES,
        title="Guess",
        native_title="Угадай",
        credit="Folk, 1970",
        description='Find the "number".',
        facts={"tries": 12},
    )
    site.write("docs/machine/basic.md", "# BASIC\n\n<!-- diskpack: grammar -->\n")
    return site.build()


@pytest.fixture(scope="module")
def page(built):
    return built.page()


def test_the_blocks_come_in_order(page):
    selectors = [
        *("h1", ".diskpack-native-title", ".diskpack-credit", ".diskpack-description"),
        *(".diskpack-facts", "iskra-machine", ".diskpack-downloads", "#notes"),
        *("#what-this-disk-is-not", ".diskpack-provenance", "#the-sector-map"),
        *(".diskpack-sectors", "#the-source", ".diskpack-source"),
    ]
    assert page.select(", ".join(selectors)) == [page.select_one(each) for each in selectors]


def test_the_facts_come_from_the_build(built, page):
    sectors = built.disk().find("GUESS").sectors
    facts = words(page.select_one(".diskpack-facts"))
    assert facts == f"disk The demo pack sectors {sectors} source lines 11 tries 12"
    assert page.select_one(".diskpack-facts a")["href"] == "../disks/demo/"


def test_the_player_shows_the_real_first_screen(page):
    screen = page.select_one("iskra-machine [data-screen]")
    assert "УГАДАЙТЕ ЧИСЛО" in screen.text
    assert "Guess the number" in page.select_one("iskra-machine").text


def test_each_download_has_its_checksum(built, page):
    links = page.select(".diskpack-downloads a[download]")
    assert [link.text for link in links] == [
        "The image, 256,256 bytes",
        "GUESS on a disk of its own",
    ]
    for link in links:
        image = (built.output / "guess" / link["href"]).read_bytes()
        assert hashlib.sha256(image).hexdigest() in link.parent.text
    assert "CC0" in page.select_one(".diskpack-license").text


def test_the_listing_is_the_source(built, page):
    assert "".join(line.text for line in page.select(".diskpack-line")) == GUESS
    link = page.select_one(".diskpack-source a[download]")
    assert (built.output / "guess" / link["href"]).read_text("utf-8") == GUESS


def test_jumps_link_to_their_lines(page):
    assert [link["href"] for link in page.select("[data-jump]")] == ["#L80", "#L100", "#L30"]
    assert page.select_one('.diskpack-source [data-line="80"]')["id"] == "L80"


def test_a_string_carries_its_english(page):
    assert page.select_one("#L60 [data-english]")["data-english"] == "No, not"


def test_the_map_covers_the_disk_and_picks_out_the_program(built, page):
    regions = page.select("g.diskpack-region")
    spans = [range(int(each["data-first"]), int(each["data-last"]) + 1) for each in regions]
    assert [sector for span in spans for sector in span] == list(range(1001))
    assert [each["data-kind"] for each in regions] == ["index", *["program"] * 3, "free"]
    (current,) = page.select("g[data-current]")
    assert int(current["data-first"]) == built.disk().find("GUESS").first
    names = [cell.text for cell in page.select(".diskpack-catalogue tbody th")]
    assert names == ["HELLO", "GUESS", "README"]
    assert page.select_one(".diskpack-catalogue [aria-current] td").text == "tokenised"


def test_coverage_is_stated_marked_and_named(page):
    assert "80% of the program: 8 of its 10 lines" in words(page.select_one(".diskpack-coverage"))
    assert [row["data-line"] for row in page.select("[data-unreached]")] == ["100", "110"]
    assert words(page.select_one(".diskpack-unreached")) == "No playthrough runs lines 100–110."


def test_statements_link_to_the_reference(page):
    links = {link.text: link["href"] for link in page.select(".diskpack-statements a")}
    assert list(links) == ["END", "GOTO", "IF", "INPUT", "PRINT", "REM"]
    assert links["PRINT"] == "../machine/basic/#print"


def test_the_grammar_table(built):
    rows = [words(row) for row in built.page("machine/basic/index.html").select("tbody tr")]
    assert {"PRINT yes yes", "REWIND no no", "BOOL yes yes"} <= set(rows)


def test_provenance_is_on_every_page(built, page):
    for path in built.output.rglob("*.html"):
        (block,) = built.page(path).select(".diskpack-provenance")
        assert re.search("not a find.* 2026 by A. Writer", words(block)), path
    assert page.select_one(".diskpack-provenance em").text == "hardware"
    link = built.page("404.html").select_one(".diskpack-provenance a")
    assert link["href"] == "/club/disks/demo/"


def test_search_has_the_names_and_not_the_bulk(built):
    text = built.search_text()
    assert all(wanted in text for wanted in ("Guess", "Угадай", "Folk"))
    assert not any(bulk in text for bulk in ("GOTO", "256,256", "A. Writer"))
    assert "SHA-256" not in text


def test_every_page_has_a_link_preview(built, page):
    def description(html):
        return html.select_one('meta[property="og:description"]')["content"]

    assert description(page) == 'Find the "number".'
    assert page.select_one('meta[name="description"]')["content"] == 'Find the "number".'
    assert description(built.page("index.html")) == "Welcome to the club."
    assert "HELLO" in description(built.page("disks/demo/hello/index.html"))


def test_a_link_preview_shows_the_screen_unless_the_page_names_a_picture(site):
    def image(path):
        return site.page(path).select_one('meta[property="og:image"]')["content"]

    site.configure(site_url="https://example.org/club/")
    site.game(image="art/guess.png")
    site.build()
    assert image("guess/index.html") == "https://example.org/club/art/guess.png"
    drawn = image("disks/demo/hello/index.html").removeprefix("https://example.org/club/")
    assert (site.output / drawn).read_bytes()[16:24] == (1120).to_bytes(4) + (512).to_bytes(4)


def test_a_page_with_no_picture_has_the_sites_own_in_its_link_preview(site):
    site.write("docs/news/today.md", "# Today")
    site.write("docs/news/photo.md", "---\nimage: ../art/a photo.png\n---\n# Photo")
    site.build()
    home, today, photo = (
        site.page(f"{path}index.html").select_one('meta[property="og:image"]')["content"]
        for path in ("", "news/today/", "news/photo/")
    )
    assert (site.output / home).read_bytes()[16:24] == (1120).to_bytes(4) + (512).to_bytes(4)
    assert (today, photo) == (f"../../{home}", "../../art/a%20photo.png")


def test_only_the_reference_lacks_its_anchors(built):
    broken = broken_links(built.output, "/club/")
    assert all("#" in address and "#L" not in address for _, address in broken)
    assert ("/club/guess/index.html", "../machine/basic/#print") in broken
