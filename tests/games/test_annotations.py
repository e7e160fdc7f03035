"""Every game is annotated in full. The site's strict build finds notes that no longer fit."""

from itertools import pairwise

import pytest
import yaml

from iskra import cross_reference, read_source
from tests.support.games import CLASSICS


def read_yaml(name):
    return yaml.safe_load((CLASSICS / name).read_text("utf-8"))


def analysis_of(game):
    path = CLASSICS / game["source"]
    return cross_reference(read_source(path.read_bytes(), path.name).program)


GAMES = [program for program in read_yaml("pack.yml")["programs"] if program["name"] != "MENU"]
pytestmark = pytest.mark.parametrize("game", GAMES, ids=lambda game: game["name"])


def test_every_variable_has_a_meaning(game):
    meanings = read_yaml(game["notes"])["variables"]
    assert {name for name in meanings if meanings[name]} == set(analysis_of(game).variables)


def test_every_routine_has_a_title(game):
    titles = read_yaml(game["notes"])["routines"]
    firsts = [routine.first for routine in analysis_of(game).routines]
    assert firsts
    assert [line for line in firsts if not titles.get(line)] == []


def test_line_notes_are_in_order_and_do_not_overlap(game):
    ranges = [str(key).split("-") for key in read_yaml(game["notes"])["lines"]]
    assert ranges
    assert [(a, b) for a, b in pairwise(ranges) if int(a[-1]) >= int(b[0])] == []
