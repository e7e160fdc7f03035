import pytest

from diskpack.subtitles import Subtitles

GLOSS = {
    "ГОД": "Year",
    "ГОД БЫЛ ПЛОХОЙ": "It was a bad year",
    " КРЫСЫ СЪЕЛИ ": "Rats ate",
    "БУШЕЛЕЙ.": "bushels.",
    "Д": "Y",
    "ВЫСОТА ### МИЛЬ, СКОРОСТЬ -####.##": "Height ### miles, speed -####.##",
    "#### ФУТОВ": "#### feet",
    "ОСТАЛОСЬ ##": "Left",
    "OK": "OK",
}


@pytest.mark.parametrize(
    ("row", "english"),
    [
        ("ГОД 3", "Year 3"),
        ("ГОД БЫЛ ПЛОХОЙ", "It was a bad year"),
        ("  КРЫСЫ   СЪЕЛИ 200 БУШЕЛЕЙ.", "Rats ate 200 bushels."),
        ("ГОД-3", "Year-3"),
        ("ГОД? Д", "Year? Y"),
        ("ВЫСОТА  37 МИЛЬ, СКОРОСТЬ -  39.86", "Height 37 miles, speed -39.86"),
        ("ВЫСОТА ### МИЛЬ, СКОРОСТЬ     .50", "Height ### miles, speed .50"),
        ("ВЫСОТА     МИЛЬ, СКОРОСТЬ 1", "Height     miles, speed 1"),
        ("КРЫСЫ СЪЕЛИ   12  ГОД   3", "Rats ate      12  Year  3"),
        (" 1474 ФУТОВ", "1474 feet"),
        ("ОСТАЛОСЬ 12", "Left 12"),
        ("ОСТАЛОСЬ ГОД", "Left Year"),
        ("ОСТАЛОСЬ ДЕНЬ", "Left ДЕНЬ"),
        ("КРЫСЫ СЪЕЛИ ФУТОВ", "Rats ate feet"),
        ("ВЫСОТА ГОД БЫЛ ПЛОХОЙ МИЛЬ, СКОРОСТЬ Д", "Height It was a bad year miles, speed Y"),
        ("2  . +K+ .  . <*> *     ГОД 3", "Year 3"),
        ("10  -3.5  20.25     ГОД 3", "10  -3.5  20.25     Year 3"),
        ("------ ГОД 3 ------", "------ Year 3 ------"),
        ("OK . . . . . .     ГОД 3", "OK . . . . . .     Year 3"),
        ("ГОДЫ ДА", None),
        ("OK 12", None),
        ("", None),
    ],
)
def test_row(row, english):
    assert Subtitles(GLOSS).translate(row) == english


def test_english_is_not_a_pattern():
    assert Subtitles({"(А*) ##": r"\1 \g<0> ##"}).translate("(А*) 5") == r"\1 \g<0> 5"
