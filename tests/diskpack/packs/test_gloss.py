import json
import logging

from tests.support.sites import GUESS, GUESS_GLOSS


def test_the_player_gets_the_gloss(site):
    site.pack("demo", {"GUESS": GUESS + '120 PRINT "NO CYRILLIC"\n'}, {"GUESS": GUESS_GLOSS})
    gloss = json.loads((site.build().output / "disks/demo/gloss.json").read_bytes())
    assert gloss["GUESS"]["НЕТ, НЕ"] == "No, not"


def test_what_does_not_pair_up_is_a_warning_in_every_build(site):
    gloss = GUESS_GLOSS.replace("СДАЛИСЬ", "СДАЛИС") + "ВЕРНО: Correct\n"
    site.pack("demo", {"GUESS": GUESS}, {"GUESS": gloss})
    for _ in range(2):
        assert site.build(strict=False).logged(logging.WARNING).split("\n") == [
            'diskpack: disks/demo/guess.en.yml:5:1: GUESS has no string "СДАЛИС".'
            ' Did you mean "СДАЛИСЬ"?',
            'diskpack: disks/demo/guess.en.yml:6:1: "ВЕРНО" already has a different English.',
            'diskpack: disks/demo/guess.en.yml: no English for "СДАЛИСЬ" (GUESS, line 100).',
        ]


def test_english_that_yaml_would_convert_stays_text(site):
    site.pack("demo", {"GUESS": '10 PRINT "НЕТ"\n'}, {"GUESS": "НЕТ: No\n"})
    assert site.build().page().select_one("#L10 [data-english]")["data-english"] == "No"


def test_a_field_lost_to_a_yaml_comment_is_a_warning(site):
    gloss = '"ЕЩЕ ## МИЛЬ": Another ## miles\n'
    site.pack("demo", {"GUESS": "10 %ЕЩЕ ## МИЛЬ\n"}, {"GUESS": gloss})
    assert "1:16: the English has no ## field" in site.build(strict=False).logged(logging.WARNING)
