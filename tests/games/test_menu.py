import pytest
import yaml

from iskra import Disk
from tests.support.games import CLASSICS, SILLY_ANSWERS, Game, image_of
from tests.support.machine import start_from

GAMES = ("LIFE", "LUNAR", "HAMURABI", "WUMPUS", "BAGELS", "DEPTH", "STARTREK", "PFB", "GUNNER")
NUMBERED = list(enumerate(GAMES, 1))


def test_the_pack_starts_with_the_menu_and_holds_its_games_in_order():
    pack = yaml.safe_load((CLASSICS / "pack.yml").read_text("utf-8"))
    assert pack["start"] == "MENU"
    assert [program["name"] for program in pack["programs"]] == ["MENU", *GAMES]


@pytest.mark.parametrize(("number", "name"), NUMBERED)
def test_a_number_starts_its_game_as_if_it_were_run_alone(number, name):
    menu = Game("MENU", seed=3, beside=GAMES)
    menu.answer(number)
    assert menu.script.machine.program_name == name
    assert menu.screen == Game(name, seed=3).screen


def test_the_menu_leaves_a_seeds_chance_to_the_game():
    menu = Game("MENU", seed=375, beside=("BAGELS",))
    assert "ВЫ УГАДАЛИ!" in menu.answer("", 1, 5, "907")


@pytest.mark.parametrize(("number", "name"), NUMBERED)
def test_a_missing_game_is_named(number, name):
    assert Game("MENU").answer(number) == f"НА ЭТОМ ДИСКЕ НЕТ ИГРЫ {name}\nНОМЕР ИГРЫ?"


@pytest.mark.parametrize(
    ("name", "change"),
    [("BAGELS", 'SCRATCH F "BAGELS"'), ("PFB", 'DATA SAVE DC OPEN F (3) "BAGELS"')],
)
def test_a_scratched_game_or_a_data_file_of_its_name_counts_as_missing(name, change):
    _, turn = start_from(Disk(image_of("MENU", name)), "MENU", "0", change, "RUN", "5")
    assert turn.screen[21] == "НА ЭТОМ ДИСКЕ НЕТ ИГРЫ BAGELS"


def test_a_silly_answer_is_explained_and_leaves_the_list_in_place():
    menu = Game("MENU")
    games = menu.screen[:21]
    for answer in [*SILLY_ANSWERS, "10"]:
        assert menu.answer(answer) == "НАБЕРИТЕ ЦИФРУ ОТ 0 ДО 9.\nНОМЕР ИГРЫ?"
        assert menu.screen[:21] == games


def test_zero_leaves_for_basic_and_run_comes_back():
    menu = Game("MENU")
    first = menu.screen
    assert "RUN" in menu.answer(0)
    assert menu.over
    assert menu.script.answer("RUN").screen == first
