"""A site that mkdocs-static-i18n builds in English and in Russian."""

import pytest
from bs4 import BeautifulSoup

SCRIPTED = "iskra-machine, diskpack-explorer"
NOTES = "---\ndisk: demo\nprogram: GUESS\n---\n```playthrough\n> 7\n```\n"


@pytest.mark.parametrize(
    ("layout", "path", "default"),
    [("suffix", "{name}.{language}.md", "en"), ("folder", "{language}/{name}.md", "ru")],
)
def test_each_page_is_in_its_own_language(site, layout, path, default):
    for name, text in {"index": "# 226\n", "guess": NOTES}.items():
        (site.root / f"docs/{name}.md").unlink()
        for language in ("en", "ru"):
            site.write("docs/" + path.format(name=name, language=language), text)
    languages = [
        {"locale": each, "name": each, "default": each == default} for each in ("en", "ru")
    ]
    i18n = {"docs_structure": layout, "languages": languages}
    plugins = ["search", "diskpack", {"i18n": i18n}]
    site.configure(theme="material", site_url="https://example.org/", plugins=plugins)
    site.build()

    assert [path.name for path in site.output.glob("assets/diskpack/*/words/*")] == ["ru.json"]
    folders = {each: "" if each == default else f"{each}/" for each in ("en", "ru")}
    sitemap = (site.output / "sitemap.xml").read_text()
    for language, heading, label in [
        ("en", "The sector map", "Free index entries"),
        ("ru", "Карта секторов", "Свободные записи указателя"),
    ]:
        home = site.output / folders[language]
        for address in ("guess/", "disks/demo/", "disks/demo/hello/"):
            page = BeautifulSoup((home / address / "index.html").read_text(), "html.parser")
            assert heading in [each.text for each in page.select("h2")]
            assert [each["data-language"] for each in page.select(SCRIPTED)] == [language] * 2
            meanings = page.select_one("[data-meanings-url]")["data-meanings-url"]
            assert label in (home / address / meanings).read_text()
            assert (home / address / page.select_one("iskra-machine")["data-image"]).exists()
            for link in page.select(".diskpack-catalogue a"):
                target = (home / address / link["href"] / "index.html").read_text()
                assert f'<html lang="{language}"' in target
            switches = [each["href"] for each in page.select(".md-select__link")]
            assert {(home / address / each).resolve() for each in switches} == {
                site.output / folder / address for folder in folders.values()
            }
            assert f"<loc>https://example.org/{folders[language]}{address}</loc>" in sitemap
        embedded = (home / "disks/demo/programs/guess.html").read_text()
        assert f'<html lang="{language}"' in embedded
        assert 'href="../../../guess/"' in embedded
        assert f'data-language="{language}"' in embedded
        assert 'href="disks/demo/hello/"' in (home / "index.html").read_text()
