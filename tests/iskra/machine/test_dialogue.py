"""The `:` prompt, and the keys that control a run."""

import pytest

from iskra import Key, Status, list_program
from tests.support.machine import at_prompt, disk_with, running, start


def rows_after(*typed, disk=None):
    """What the last of these lines printed, without the next prompt."""
    return [row for row in at_prompt(*typed, disk=disk)[1].rows if row != ":"]


def settle(machine):
    while (status := machine.advance()) not in (Status.READY, Status.LINE):
        assert status is not Status.RUNNING
    return [row.text for row in machine.transcript.take()]


def test_the_banner_and_the_prompt():
    assert at_prompt()[1].screen[:3] == ["READY BASIC 02 05.10.84", ":", ""]


def test_lines_are_stored_replaced_and_deleted():
    typed = ("30 END", "10 A=1", "20 A=2", "10 print 5", "20")
    assert rows_after(*typed, "LIST") == ["10 PRINT 5", "30 END"]
    assert rows_after(*typed, "LIST 20,") == ["30 END"]
    assert rows_after(*typed, "CLEAR P 30", "LIST") == ["10 PRINT 5"]


def test_a_bad_line_is_pointed_at_but_kept_even_through_a_save():
    assert rows_after("10 FOR I=1 T 2") == [" " * 12 + "^ERR 06"]
    saved = ("10 FOR I=1 T 2", 'SAVE DC F T"A"', "CLEAR", 'LOAD DC F"A"')
    assert rows_after(*saved, "RUN") == ["10 FOR I=1 T 2", "   ^ERR 12"]


def test_a_bad_line_runs_up_to_its_mistake():
    line = '10 B=2:PRINT B;":":A$=1:PRINT 3'
    assert rows_after(line, "RUN") == [" 2 :", "10 A¤=1:PRINT 3", "   ^ERR 12"]
    assert rows_after(line, "RUN", "LIST") == [line.replace("$", "¤")]


def test_a_typed_line_goes_on_after_it_changes_the_program():
    line = 'SAVE DC F"A":CLEAR:LOAD DC F"A":RENUMBER 10,5:LIST:CLEAR P:LIST:PRINT 2'
    assert rows_after("10 PRINT 1", line)[-2:] == ["5 PRINT 1", " 2"]
    assert rows_after('LOAD DC F"A":RUN', disk=disk_with(A="10 PRINT 1")) == [" 1"]


def test_a_load_that_cannot_start_leaves_the_program_as_it_was():
    typed, disk = ("20 PRINT 2", 'LOAD DC F"A",,99'), disk_with(A="10 PRINT 1")
    assert rows_after(*typed, disk=disk)[-1] == "^ERR 11"
    assert rows_after(*typed, "LIST", disk=disk) == ["20 PRINT 2"]


def test_typed_declarations():
    assert rows_after("COM X", "X=5:Y=6", "10 PRINT X;Y", "RUN") == [" 5  0"]
    assert rows_after("10 DIM A(5):A(5)=7", "RUN", "DIM A(20)", "PRINT A(5)") == [" 7"]
    assert rows_after("A(1,1)=1", "10 A(2)=3:PRINT A(2)", "RUN 10", "RUN") == [" 3"]


def test_an_array_takes_only_its_own_number_of_subscripts():
    for line in ("DIM A(2,2):A(1)=1", "DIM A$(2,2):PRINT A$(1)", "DIM A(2):A(1,1)=1"):
        assert rows_after(line)[-1] == "^ERR 18"


def test_a_full_stack_does_not_outlast_its_error():
    program = ("10 GOSUB 10", "RUN")
    assert rows_after(*program, "FOR I=1 TO 2:PRINT I:NEXT I") == [" 1", " 2"]
    assert rows_after(*program, "CONTINUE") == ["^ERR 11"]


def test_immediate_statements_share_the_programs_variables_and_subroutines():
    program = ("10 A=6:STOP", "20 PRINT A*I;:RETURN")
    assert rows_after(*program, "RUN", "FOR I=1 TO 2:GOSUB 20:NEXT I") == [" 6  12"]


def test_run_resets_values_but_run_from_a_line_keeps_them():
    program = ("10 COM C", "20 A=A+1:C=C+1:PRINT A;C", "RUN")
    assert rows_after(*program, "RUN") == [" 1  2"]
    assert rows_after(*program, "RUN 20") == [" 2  2"]
    assert rows_after("RUN")[-1] == "^ERR 23"


def test_an_error_shows_the_line_from_the_failing_statement_and_continue_retries_it():
    program = ("100 A=1:PRINT 6/D:PRINT 7", "RUN")
    assert rows_after(*program) == ["100 PRINT 6/D:PRINT 7", "    ^ERR 03"]
    assert rows_after(*program, "D=2", "CONTINUE") == [" 3", " 7"]


def test_continue_goes_on_after_stop_or_from_an_immediate_goto_but_not_after_an_edit():
    program = ("10 STOP:PRINT 1", "20 PRINT 2", "RUN")
    assert rows_after(*program, "CONTINUE") == [" 1", " 2"]
    assert rows_after(*program, "GOTO 20") == []
    assert rows_after(*program, "GOTO 20", "CONTINUE") == [" 2"]
    assert rows_after(*program, "30 REM", "CONTINUE") == ["^ERR 11"]
    assert rows_after(*program, "CLEAR V", "CONTINUE") == ["^ERR 11"]


def test_renumber_moves_the_references():
    program = ("1 ON A GOTO 3,7", "3 PRINTUSING 7:GOTO 99", "7 %A")
    assert rows_after(*program, "RENUMBER 3,100,5", "LIST") == [
        "1 ON AGOTO100,105",
        "100 PRINTUSING 105:GOTO 99",
        "105 %A",
    ]
    assert rows_after(*program, "RENUMBER 3,0")[-1] == "^ERR 18"


def test_list_s_waits_after_each_screen():
    script, turn = at_prompt(*(f"{n} REM" for n in range(1, 31)), "LIST S")
    assert (turn.rows[-1], turn.status) == ("23 REM", Status.KEY)
    assert script.answer("").rows[-2:] == ["30 REM", ":"]


def test_load_merges_and_runs_only_when_told_where():
    disk = disk_with(A="20 PRINT 2")
    assert rows_after("10 PRINT 1", 'LOAD DC F"A"', "RUN", disk=disk) == [" 1", " 2"]
    assert rows_after("10 PRINT 1", 'LOAD DC F"A",,20', disk=disk) == [" 2"]


def test_a_protected_program_runs_but_neither_lists_nor_saves():
    loaded = ("10 PRINT 1", 'SAVE DC F P"A"', "CLEAR", 'LOAD DC F"A"')
    assert rows_after(*loaded, "RUN") == [" 1"]
    assert rows_after(*loaded, "LIST")[-1] == "^ERR 44"
    assert rows_after(*loaded, 'SAVE DC F"B"')[-1] == "^ERR 44"
    assert rows_after(*loaded, "CLEAR", "10 REM", "LIST") == ["10 REM"]


def test_what_does_not_fit_in_memory_leaves_the_prompt_usable():
    assert rows_after("DIM A(7999),B(7999)", "PRINT 1") == [" 1"]
    program = ("10 DIM A(7999),B(7999)", "20 B(1)=1", "RUN")
    assert rows_after(*program, "PRINT 1") == [" 1"]
    assert rows_after(*program, "GOSUB 20")[-1].strip() == "^ERR 02"


def test_a_program_too_long_for_memory_is_error_01():
    script, _ = start("\n".join(f"{n} REM{'X' * 240}" for n in range(300)))
    assert script.machine.failure.code == "01"


def test_a_special_key_at_the_prompt_calls_its_subroutine():
    assert rows_after("10 STOP", "20 DEFFN'2:PRINT 2:RETURN", "RUN", "{2}") == [" 2"]


def test_halt_step_and_continue():
    script, _ = start("10 INPUT A:PRINT A\n20 PRINT 2:PRINT 3")
    machine = script.machine
    machine.halt()
    assert (settle(machine), machine.line) == (["?"], 10)
    machine.halt()
    machine.type("7\n")
    assert settle(machine) == [":", "10 INPUT A", "? 7"]
    machine.halt()
    assert (settle(machine), machine.line) == ([":", "10 PRINT A", " 7"], 20)
    assert machine.variables() == [("A", "7")]
    machine.resume()
    assert (settle(machine), machine.line) == ([":", " 2", " 3"], None)


def test_halt_stops_an_endless_loop_and_reset_keeps_memory():
    machine = at_prompt("10 N=N+1:GOTO 10")[0].machine
    machine.type("RUN\n")
    assert machine.advance() is Status.RUNNING
    machine.halt()
    assert (machine.advance(), machine.line) == (Status.READY, 10)
    machine.reset()
    machine.advance()
    assert (machine.screen.rows()[1:3], machine.line) == ([":", ""], None)
    assert list_program(machine.program) == "10 N=N+1:GOTO 10\n"
    assert int(dict(machine.variables())["N"]) > 1000


def test_a_line_is_edited_with_the_keys():
    script, _ = start('10 A$="ABCDEF":LINPUT A$:PRINT A$')
    machine = script.machine
    machine.press(Key.LINE_ERASE)
    for key in (Key.RECALL, Key.DELETE, Key.RIGHT, Key.INSERT, ord("x"), Key.RIGHT, Key.RIGHT):
        machine.press(key)
    for key in (Key.ERASE, Key.BACKSPACE):
        machine.press(key)
    assert script.answer("ё").screen[:2] == ["*BxCЕ", "BxCЕ"]


def test_a_long_line_wraps_and_scrolls_while_it_is_typed():
    script, _ = start("10 DIM A$200:PRINT AT(24,1);:INPUT A$:PRINT LEN(A$)")
    assert script.answer("X" * 100).screen[-4:] == ["? " + "X" * 78, "X" * 22, " 100", ""]


def test_the_controls_act_before_any_advance():
    machine = running("10 PRINT 1\n20 PRINT 2")
    machine.halt()
    assert (settle(machine), machine.line) == ([], 10)
    machine.resume()
    machine.halt()
    assert (settle(machine), machine.line) == ([":"], 10)
    machine.resume()
    assert settle(machine) == [":", " 1", " 2"]


@pytest.mark.parametrize("where", ["10 {}", "{}"])
@pytest.mark.parametrize("statement", ["LIST", "LIST S", "LIST DC F", "MAT PRINT A;A"])
def test_continue_after_a_halt_in_a_listing_goes_on_where_it_was(statement, where):
    def rows(halting):
        machine = at_prompt("1 REM", "2 REM", "3 DIM A(3):MAT READ A:DATA 1,2,3", "RUN")[0].machine
        machine.type(f"SELECT P1\n{where.format(statement)}\n" + "RUN\n" * (where != "{}"))
        while machine.advance() is not Status.PAUSED:
            pass
        while halting and machine.advance() is Status.PAUSED:
            machine.halt()
            assert machine.advance() is Status.READY
            machine.resume()
        return [row for row in settle(machine) if row != ":"]

    assert rows(halting=True) == rows(halting=False)


def test_a_halt_in_a_typed_listing_does_not_lose_the_halted_program():
    machine = start("10 STOP:PRINT 7\n20 REM")[0].machine
    machine.type("SELECT P1:LIST\n")
    assert machine.advance() is Status.PAUSED
    machine.halt()
    machine.resume()
    assert settle(machine)[-1] == " 7"


@pytest.mark.parametrize("statement", ["INPUT B,A(RND(1)*9+1)", "MAT INPUT A(RND(1)+2)"])
def test_waiting_draws_no_extra_chance(statement):
    source = f"10 {statement}:PRINT RND(1)"
    ahead = running(source, seed=0)
    ahead.type("1,2\n")
    assert start(source, "1", "2")[1].rows[-1] == settle(ahead)[-1]


def test_going_on_can_put_the_programs_screen_back_and_keeps_what_was_set_at_the_prompt():
    script, _ = start('10 PRINT AT(20,9);HEX(1206);"MAP":INPUT "N",A,B:PRINT A;B;C', "1")
    machine = script.machine
    machine.type("2")
    machine.advance()
    before = machine.view()
    machine.halt()
    machine.type("LIST\nLIST\nC=7\n")
    settle(machine)
    machine.resume(restore_screen=True)
    assert (machine.advance(), machine.view()) == (Status.LINE, before)
    machine.type("3\n")
    assert settle(machine) == ["? 23", " 1  23  7"]


@pytest.mark.parametrize("statement", ["STOP", "A=1/D"])
def test_the_screen_that_is_put_back_is_without_the_machines_message(statement):
    machine = start(f'10 PRINT "A";:{statement}:PRINT "B"', "D=1")[0].machine
    machine.resume(restore_screen=True)
    assert (machine.advance(), machine.view().rows[:2]) == (Status.ENDED, ("AB", ""))


def test_runs_of_bytes_with_no_glyph_are_counted_among_the_variables():
    machine = start('10 DIM F$(9)20,G$(2)1:INIT(00)F$():STR(F$(1),2,1)="A"')[0].machine
    assert machine.variables() == [("F$()", '"{00}A{00}×18", "{00}×20" ×8'), ("G$()", '"", ""')]
