"""LIFE, against a model that keeps a set of live cells and counts their neighbours."""

import random
from collections import Counter
from decimal import Decimal
from itertools import product

import pytest

from iskra import Disk, Machine, Status
from tests.support.games import SILLY_ANSWERS, Game, image_of
from tests.support.machine import draws, start_from

ROWS, COLUMNS = 22, 78
BOARD = list(product(range(ROWS), range(COLUMNS)))
GLIDER = {(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)}
GENERATIONS_PER_ANSWER = 20  # the game polls once a generation
STOP, RUN, STEP, EDGES, MENU = "X", "1", "2", "3", "0"
CHOICE = "ВАШ ВЫБОР (0-6)?"


def evolve(cells, generations=1, *, joined=False):
    for _ in range(generations):
        around = [
            (row + down, column + across)
            for row, column in cells
            for down, across in product((-1, 0, 1), repeat=2)
            if down or across
        ]
        counts = Counter((r % ROWS, c % COLUMNS) if joined else (r, c) for r, c in around)
        cells = {
            (row, column)
            for (row, column), count in counts.items()
            if (count == 3 or (count == 2 and (row, column) in cells))
            and 0 <= row < ROWS
            and 0 <= column < COLUMNS
        }
    return cells


def scatter(seed):
    return {cell for cell, draw in zip(BOARD, draws(seed), strict=False) if draw < Decimal(".3")}


def moved(cells, down, across):
    return {(row + down, column + across) for row, column in cells}


def cells_on(screen):
    return {(r, c) for r, c in BOARD if screen[r + 1][c + 1 : c + 2] == "O"}


def heading(screen):
    return " ".join(screen[0].split())


def last_screen(*answers):
    """For a run that stops by itself, whose earlier pictures `Game` would take for unread text."""
    turn = start_from(Disk(image_of("LIFE")), "LIFE", *answers)[1]
    assert not turn.over
    return turn.screen


def test_a_glider_moves_one_cell_diagonally_in_four_generations():
    game = Game("LIFE")
    game.answer(1, STOP)
    before = cells_on(game.screen)
    assert before == moved(GLIDER, 0 + 5, 18 + 5)
    game.answer(STEP, STEP, STEP, STEP)
    assert cells_on(game.screen) == moved(before, 1, 1)
    assert heading(game.screen).startswith("ПОКОЛЕНИЕ 24 ЖИВЫХ 5")


@pytest.mark.parametrize(
    ("choice", "cells"),
    [
        (2, moved({(0, 0), (0, 1), (0, 2)}, 10, 37)),
        (3, moved({(0, 1), (0, 2), (1, 0), (1, 1), (2, 1)}, 9, 37)),
    ],
)
def test_the_blinker_and_the_r_pentomino(choice, cells):
    game = Game("LIFE")
    game.answer(choice, STOP, STEP)
    assert cells_on(game.screen) == evolve(cells, GENERATIONS_PER_ANSWER + 1)


def test_the_gun_outlives_the_gliders_that_it_throws_at_the_edge():
    game = Game("LIFE")
    game.answer(4, STOP, RUN, STOP, RUN)
    at_60 = cells_on(game.screen)
    assert len(at_60) == 36 + 2 * len(GLIDER)
    game.answer(*[STOP, RUN] * 3)
    at_120 = cells_on(game.screen)
    assert at_120 == evolve(at_60, 60)
    assert at_120 == evolve(at_120, 60), "the whole board repeats, so the gun fires for ever"


@pytest.mark.parametrize("seed", range(10))
def test_a_random_board_follows_the_model_with_either_kind_of_edge(seed):
    game = Game("LIFE", seed)
    game.answer(5)
    cells = evolve(scatter(seed), GENERATIONS_PER_ANSWER)
    assert cells_on(game.screen) == cells
    assert heading(game.screen) == f"ПОКОЛЕНИЕ 20 ЖИВЫХ {len(cells)} ЗА КРАЕМ ПУСТО"

    game.answer(STOP, EDGES, RUN)
    cells = evolve(cells, GENERATIONS_PER_ANSWER, joined=True)
    assert cells_on(game.screen) == cells
    assert heading(game.screen) == f"ПОКОЛЕНИЕ 40 ЖИВЫХ {len(cells)} КРАЯ СКЛЕЕНЫ"

    game.answer(STOP, EDGES, STEP)
    assert cells_on(game.screen) == evolve(cells)


def test_a_typed_pattern_is_centred_in_any_notation():
    expected = evolve(moved(GLIDER, 8, 36), GENERATIONS_PER_ANSWER)
    for rows in ([".O.", "..O", "OOO"], ["010", "001", "111"], [" *", "--Ж", ',"X']):
        game = Game("LIFE")
        game.answer(6, *rows, "")
        assert cells_on(game.screen) == expected


def test_the_largest_pattern_starts_by_itself_and_long_rows_are_cut():
    chance = random.Random(1)
    rows = ["".join(chance.choices(".O", k=90)) for _ in range(18)]
    game = Game("LIFE")
    game.answer(6, *(row[:72] for row in rows[:-1]))
    assert game.screen[0].strip() == "СВОЯ ФИГУРА", "the instructions have not scrolled"
    game.answer(rows[-1])
    cells = {(r, c) for r, c in product(range(18), range(72)) if rows[r][c] == "O"}
    assert cells_on(game.screen) == evolve(moved(cells, 2, 3), GENERATIONS_PER_ANSWER)


@pytest.mark.parametrize(
    ("rows", "top", "verdict"),
    [
        (["O..", ".O.", "..O"], "ПОКОЛЕНИЕ 2 ЖИВЫХ 0", "ВСЕ ВЫМЕРЛИ."),
        (["OO", "O"], "ПОКОЛЕНИЕ 1 ЖИВЫХ 4", "ПОЛЕ ЗАСТЫЛО."),
    ],
)
def test_it_stops_when_nothing_more_can_happen(rows, top, verdict):
    for more in ([], [RUN], [STEP]):
        screen = last_screen("6", *rows, "", *more)
        assert heading(screen).startswith(top)
        assert screen[-1].endswith(verdict)


def test_a_pattern_with_no_live_cell_leads_back_to_the_menu():
    for rows in ([], ["...", "0"]):
        assert Game("LIFE").answer(6, *rows, "").endswith(CHOICE)


def test_each_generation_is_drawn_whole_and_then_pauses_once():
    machine = Machine(Disk(image_of("LIFE")), seed=3)
    machine.load("LIFE")
    machine.run()
    machine.type("5\n")
    cells = scatter(3)
    for generation in range(5):
        while (status := machine.advance()) is not Status.PAUSED:
            assert status in (Status.RUNNING, Status.POLLING)
        assert machine.pause == pytest.approx(1 / 6)
        assert heading(machine.screen.rows()).startswith(f"ПОКОЛЕНИЕ {generation} ")
        assert cells_on(machine.screen.rows()) == cells
        cells = evolve(cells)


def test_another_pattern_starts_afresh_and_leaving_is_quiet():
    game = Game("LIFE")
    game.answer(5, STOP, EDGES, MENU, 2)
    assert heading(game.screen) == "ПОКОЛЕНИЕ 20 ЖИВЫХ 3 ЗА КРАЕМ ПУСТО"
    assert game.answer(STOP, MENU, 0) == "ДО СВИДАНИЯ! ЖИЗНЬ ПРОДОЛЖАЕТСЯ."
    assert game.over
    assert game.script.machine.screen.cursor_visible


def test_the_menu_asks_again_after_a_silly_answer():
    game = Game("LIFE")
    for answer in (*SILLY_ANSWERS, "7"):
        assert game.answer(answer).endswith(CHOICE)
        assert "НУЖНА ОДНА ЦИФРА, ОТ 0 ДО 6." in game.screen


@pytest.mark.parametrize("before", [["6", "OOO"], ["2"], ["2", STOP]], ids=str)
def test_no_silly_answer_or_key_bars_the_way_back_to_the_menu(before):
    script, turn = start_from(Disk(image_of("LIFE")), "LIFE")
    for answer in SILLY_ANSWERS:
        for each in (*before, answer, "", STOP, MENU):
            # A silly answer may hold a 0, which is itself the way back.
            if each in (STOP, MENU) and CHOICE in turn.screen:
                continue
            turn = script.answer(each)
            assert not turn.over, answer
        assert CHOICE in turn.screen, answer
