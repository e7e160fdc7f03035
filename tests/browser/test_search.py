"""Material's own search, on the index as the plugin amends it."""

import pytest
import yaml
from playwright.sync_api import expect

import iskra
from tests.browser.driver import LAPTOP, ROOT, Reader, published
from tests.support.sites import Site

ASK = """async ([site, queries]) => {
  const { search } = JSON.parse(document.querySelector("#__config").textContent);
  const worker = new Worker(new URL(search, location.href));
  const ask = (type, data) => new Promise((resolve) => {
    worker.onmessage = (message) => resolve(message.data.data);
    worker.postMessage({ type, data });
  });
  const index = await (await fetch(`${site}search/search_index.json`)).json();
  await ask(0, { ...index, options: {} });
  const firsts = [];
  for (const query of queries) firsts.push((await ask(2, query)).items[0]?.[0].location ?? null);
  return firsts;
}"""


def first_results(reader, queries):
    found = reader.page.evaluate(ASK, [reader.site.url, list(queries)])
    return dict(zip(queries, found, strict=True))


@pytest.fixture(scope="module")
def reader(browser, classics_site):
    with browser.new_context(viewport=LAPTOP) as context:
        reader = Reader(context, classics_site).load("")
        expect(reader.page.locator(".md-search-result__meta")).to_have_text(
            "Type to start searching"
        )
        yield reader
        assert reader.errors == []


@pytest.mark.parametrize("name", ["bagels", "Жизнь"])
def test_a_reader_finds_a_game_by_either_name(reader, name):
    page = reader.page
    page.locator(".md-search__input").clear()
    page.locator(".md-search__input").press_sequentially(name)
    page.keyboard.press("End")  # Material searches as a key comes up, and Cyrillic sends none.
    game = {"bagels": "bagels", "Жизнь": "life"}[name]
    expect(page.locator(f'.md-search-result__item > a[href$="games/{game}/"]')).to_be_visible()


def test_every_title_finds_its_game_first(reader):
    wanted = {}
    for path in ROOT.glob("docs/games/*.md"):
        front = yaml.safe_load(path.read_text("utf-8").split("---")[1])
        for title in (front["title"], front.get("native_title", front["program"])):
            wanted[title] = wanted[title.replace("ё", "е")] = f"games/{path.stem}/"
    assert first_results(reader, wanted) == wanted


def test_a_keyword_finds_its_entry_in_the_reference_first(reader):
    anchors = {form.keyword.rstrip("("): form.anchor for form in iskra.FORMS}
    anchors |= {"RND": "rnd", "STR": "str", "SIN": "sin"}
    wanted = {word: f"machine/basic/#{anchor}" for word, anchor in anchors.items()}
    found = first_results(reader, wanted)
    assert found == wanted


def test_an_archives_exact_names_come_first_and_words_lead_to_their_line(visit, tmp_path):
    project = Site(tmp_path / "project")
    disk = iskra.Disk.blank()
    disk.create("ОТЧЕТ", [bytes(iskra.SECTOR_SIZE)] * 3, "data")
    project.recovered("found", bytes(disk))
    source = "10 REM BAM, BAM0 AND BAM1\n"
    project.pack("bam", dict.fromkeys(["BAM00", "BAM1", "BAM0", "BAM"], source), title="BAM")
    project.pack("other", {"POISK": "10 END\n20 REM ШАГ БИНАРНОГО ПОИСКА\n"})
    wanted = {"отчет": "disks/found/", "отчёт": "disks/found/"}
    wanted |= {name: f"disks/bam/{name.lower()}/" for name in ("BAM", "BAM0", "BAM00", "BAM1")}
    wanted["бинарного поиска"] = "disks/other/poisk/#L20"
    with published(project.root, tmp_path / "served") as site:
        assert first_results(visit(site).load(""), wanted) == wanted


def test_mkdocs_own_search_finds_a_russian_word_on_an_english_site(visit, tmp_path):
    project = Site(tmp_path / "project", theme={"name": "readthedocs", "highlightjs": False})
    with published(project.root, tmp_path / "served") as site:
        page = visit(site).page
        page.goto(f"{site.url}search.html?q=угадайте")
        expect(page.locator('#mkdocs-search-results a[href$="guess/#L20"]')).to_be_visible()
