"""YAML's own signs, and letters in two pieces."""

import logging
from unicodedata import normalize

import pytest

from tests.support.sites import words


def name_program(site, name):
    path = site.root / "disks/demo/pack.yml"
    path.write_text(path.read_text().replace("name: HELLO", f"name: {name}"))


@pytest.mark.parametrize("name", ["&GO", "!", "!GO", "*GO", "{GO}", "[GO]", "!!int 5"])
def test_a_name_that_yaml_would_lose_is_refused(site, name):
    name_program(site, name)
    failure = site.failure()
    assert failure.startswith("disks/demo/pack.yml:9:")
    assert "quote" in failure


@pytest.mark.parametrize("name", ["&GO ON", "! GO"])
def test_a_lost_first_word_is_a_warning(site, name):
    name_program(site, name)
    assert "pack.yml:9:9: YAML takes" in site.build(strict=False).logged(logging.WARNING)


@pytest.mark.parametrize(
    "front",
    [
        "{disk: demo, program: GUESS}",
        "{title: A,\n  'program': GUESS, disk: demo}",
        "? disk\n: demo\nprogram: GUESS",
        "mine: &it GUESS\n!!str disk: demo\nprogram: *it",
    ],
)
def test_front_matter_in_any_style(site, front):
    site.write("docs/guess.md", f"---\n{front}\n---\n".encode())
    assert site.build().page().select_one(".diskpack-source")["data-program"] == "GUESS"


@pytest.mark.parametrize(
    ("front", "message"),
    [
        ("{disk: demo", "not valid YAML"),
        ("{disc: demo}", "Did you mean 'disk'?"),
        ("<<: {disk: demo}", "not through '<<'"),
        ("disk: demo\nprogram: &GUESS", "'&GUESS' for an anchor"),
    ],
)
def test_front_matter_that_would_be_misread_is_refused(site, front, message):
    site.write("docs/guess.md", f"---\n{front}\n---\n")
    assert message in site.failure()


@pytest.mark.parametrize(("stored", "named"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_letter_is_the_same_in_one_piece_or_two(site, stored, named):
    def write(name, text):
        site.write(normalize(stored, name), normalize(named, text))

    write("мой/бой/свой/бой.bas", '10 INPUT A$:PRINT "МОЙ ";A$\n')
    write("мой/бой/бой.yml", "МОЙ: My\n")
    write(
        "мой/бой/pack.yml",
        "title: A\nprovenance: {kind: new, by: B, year: 2026}\n"
        "programs: [{source: свой/бой.bas, gloss: бой.yml}]\n",
    )
    write("docs/guess.md", "---\ndisk: бой\nprogram: БОЙ\n---\n```playthrough\n> Й\n= МОЙ Й\n```")
    site.configure(plugins=[{"diskpack": {"disks_dir": normalize(named, "мой")}}])
    assert "МОЙ Й My Й" in words(site.build().page().select_one(".diskpack-playthrough"))
