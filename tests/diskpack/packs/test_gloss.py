import json
import logging

from diskpack.common.cache import Cache
from diskpack.common.faults import Faults
from diskpack.packs.load import load_packs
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


def test_a_remark_s_english_is_for_the_listing_only(site):
    source = '10 REM N$ - ИМЯ\n20 REM ЕЩЕ\n30 PRINT "ДА";" ЕЩ";"Е"\n40 REM БЕЗ ПЕРЕВОДА\n'
    gloss = "N$ - ИМЯ: N$ is the name\nЕЩЕ: More\nДА: Yes\nЕЩ: ЕЩ\nЕ: Е\n"
    site.pack("demo", {"GUESS": source}, {"GUESS": gloss})
    site.game("```playthrough\nДА ЕЩЕ\n```\n")
    published = json.loads((site.build().output / "disks/demo/gloss.json").read_bytes())
    assert published == {"GUESS": {"ДА": "Yes", "ЕЩ": "ЕЩ", "Е": "Е"}}
    assert site.page().select_one("[data-subtitles]").text.split()[:2] == ["Yes", "ЕЩЕ"]
    assert site.page().select_one(".diskpack-gloss").text == "Yes ЕЩЕ"
    pack = load_packs(site.root / "disks", site.root, Cache(), Faults())["demo"]
    assert pack.programs["GUESS"].gloss["N¤ - ИМЯ"] == "N$ is the name"


def test_remarks_alone_give_the_player_no_gloss(site):
    site.pack("demo", {"GUESS": "10 REM ИМЯ\n"}, {"GUESS": "ИМЯ: Name\n"})
    assert not (site.build().output / "disks/demo/gloss.json").exists()
