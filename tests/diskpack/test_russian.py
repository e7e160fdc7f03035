"""A Russian site has no English of ours."""

import json
import re

import pytest
from bs4 import BeautifulSoup, Comment

import iskra
from diskpack.common.words import ngettext, speaking
from tests.support.russian import english_in, in_russian

OURS = "[class^=diskpack-], iskra-machine, h2"
SPOKEN = ("aria-label", "title", "alt", "data-empty", "data-unreached")


def found_image():
    """A program of each form, a scratched file, data, and a sector in no file."""
    source = """10 COM B$(2)4:DIM A(3):MAT A=ZER:ON A(1) GOTO 20,30
    20 DATA SAVE DC OPEN F(3)"D":DATA SAVE DC 1,"A":DATA SAVE DC END
    30 SAVE DC F"P":SAVE DC F"Q":SCRATCH F"Q"
    """
    disk = iskra.Disk.blank()
    disk.replace("MAKE", iskra.parse_source(source, "MAKE").program)
    machine = iskra.Machine(disk)
    machine.type('LOAD DC F"MAKE"\nRUN\n')
    for _ in range(50):
        machine.advance(1000)
    assert len(machine.disk.files) == 4
    machine.disk.write_sectors(900, [b"\x07" * 256])
    return bytes(machine.disk)


@pytest.mark.parametrize(
    "theme", [{"name": "material", "language": "ru"}, {"name": "mkdocs", "locale": "ru"}]
)
def test_no_english_is_left(site, theme):
    in_russian(site, **theme)
    provenance = {"kind": "recovered", "by": "Б. Хранитель", "year": 2011, "source": "Чердак"}
    site.recovered("found", found_image(), title="Находка", provenance=provenance, publish=["D"])
    site.build()
    texts = []
    for path in site.output.rglob("index.html"):
        page = BeautifulSoup(path.read_text(), "html.parser")
        texts += [each["content"] for each in page.select("meta[property='og:description']")]
        for subtitle in page.select("[data-subtitles] > *, .modal, footer"):
            subtitle.extract()
        for block in page.select(OURS):
            texts += [each for each in block.find_all(string=True) if type(each) is not Comment]
            texts += [each.get(name, "") for each in [block, *block.find_all()] for name in SPOKEN]
    for path in site.output.rglob("meanings.json"):
        meanings = json.loads(path.read_text())
        places = {place for sector in meanings["sectors"] for run in sector for place in run[2:4]}
        texts += [meanings["texts"][place] for place in places]
    assert {"Карта секторов", "Запись данных", "Запустить"} <= set(texts)
    assert english_in(texts) == set()


def test_plurals():
    with speaking("ru"):
        said = [ngettext("%(num)s byte", "%(num)s bytes", count) for count in (21, 22, 256_256)]
    assert said == ["21 байт", "22 байта", "256\N{NO-BREAK SPACE}256 байт"]


def test_a_damaged_program_is_explained_in_russian(site):
    in_russian(site)
    disk = iskra.Disk(found_image())
    disk.write_sectors(disk.find("P").last, [b"\x07" * 256])
    provenance = {"kind": "recovered", "by": "Б. Хранитель", "year": 2011, "source": "Чердак"}
    site.recovered("found", bytes(disk), title="Находка", provenance=provenance)
    site.build()
    pages = "".join(path.read_text() for path in site.output.rglob("index.html"))
    assert re.search(r"P \(сектор \d+\): нет концевого сектора", pages)
