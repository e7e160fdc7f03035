"""What a driver relies on: slices, pauses, the screen, the transcript and chance."""

from decimal import Decimal, getcontext
from itertools import islice

import pytest

from iskra import Disk, Machine, Row, Script, Stalled, Status
from tests.support.machine import at_prompt, disk_with, draws, printed, running, start, start_from


@pytest.mark.parametrize(
    "loop",
    [
        "10 N=N+1:GOTO 10",
        "10 FOR I=1 TO 2 STEP 0:N=N+1:NEXT I",
        "10 GOSUB 20:GOTO 10\n20 N=N+1:RETURN",
        "10 ON ERROR C$,L$ GOTO 20\n20 N=N+1:A=1/0",
    ],
)
def test_a_slice_is_bounded_and_always_makes_progress(loop):
    machine = running(loop)
    for _ in range(10):
        assert machine.advance(1) is Status.RUNNING
    assert 1 <= int(dict(machine.variables())["N"]) <= 20


def test_the_size_of_a_slice_changes_no_result():
    source = "10 FOR I=1 TO 50:GOSUB 30:NEXT I:PRINT S\n20 STOP\n30 S=S+RND(1):RETURN"
    machine = running(source, seed=0)
    while machine.advance(1) is Status.RUNNING:
        pass
    assert machine.screen.rows() == start(source)[1].screen


def test_an_end_is_reported_once_and_then_comes_the_prompt():
    machine = running("10 PRINT 1")
    assert (machine.advance(), machine.screen.rows()[1]) == (Status.ENDED, "")
    assert (machine.advance(), machine.screen.rows()[1]) == (Status.READY, ":")


def test_select_p_pauses_after_each_line():
    machine = running('10 SELECT P3:PRINT "A";:PRINT HEX(85):SELECT P:PRINT')
    assert (machine.advance(), machine.pause) == (Status.PAUSED, 1.0)
    assert machine.advance() is Status.ENDED


@pytest.mark.parametrize("statement", ["LIST", "LIST S", "LIST DC F", "MAT PRINT A"])
def test_select_p_pauses_between_the_lines_of_one_statement(statement):
    machine = running(f"10 DIM A(2):SELECT P3\n20 {statement}")
    for row in (1, 2):
        assert (machine.advance(), machine.pause, machine.screen.row) == (Status.PAUSED, 0.5, row)


def test_a_slice_prints_about_as_many_lines_as_it_has_steps():
    machine = running("10 DIM A$(10)80\n20 PRINT A$():PRINT:GOTO 20")
    machine.advance(100)
    assert 90 < len(machine.transcript.take()) < 120


@pytest.mark.parametrize(("between", "status"), [("REM", Status.KEY), ("N=N+1", Status.POLLING)])
def test_only_a_keyin_with_nothing_else_to_do_lets_the_driver_sleep(between, status):
    assert running(f"10 KEYIN A$,30,30\n20 {between}:GOTO 10\n30 END").advance() is status


def test_the_screen_wraps_late_scrolls_and_keeps_its_attributes():
    source = '10 DIM A$80:INIT("X")A$:FOR I=1 TO 30:PRINT A$:NEXT I\n'
    screen = start(source + '20 PRINT "A";HEX(120607);"BC";HEX(11);"D"')[0].machine.screen
    assert screen.rows() == ["X" * 80] * 22 + ["ABCD", ""]
    assert (screen.inverse(), screen.cursor_visible, screen.beeps) == ([(22, 1, 3)], False, 1)


def test_the_cursor_wraps_within_its_row():
    assert start('10 PRINT HEX(08);"Z";HEX(0809);"A"')[1].screen[0] == "A" + " " * 78 + "Z"


def test_a_turn_has_what_was_printed_since_its_answer_and_no_echo():
    script, turn = start('10 PRINT "A":INPUT "N",N:PRINT N;:KEYIN A$,20,20:GOTO 10\n20 END')
    assert turn.rows == ["A", "N?"]
    assert script.answer("5").rows == [" 5 A", "N?"]
    assert script.transcript[1] == Row("N? ", "5")


def test_the_transcript_keeps_what_the_screen_loses():
    _, turn = start('10 PRINT AT(5,1);"A";AT(5,4);"B";AT(5,1);"C";HEX(03);"D"')
    assert turn.rows == ["A  B", "C", "D"]


@pytest.mark.parametrize("loop", ["10 GOTO 10", "10 PRINT 1:GOTO 10", "10 SELECT P1:PRINT:GOTO 10"])
def test_a_script_gives_up_on_a_program_that_never_asks(loop):
    with pytest.raises(Stalled):
        Script(running(loop)).start()


def test_the_printers_output_is_captured():
    source = '10 SELECT PRINT 0C(4),LIST 0C:PRINT "ABCDE":LIST 20\n20 PRINT /05,1'
    script, turn = start(source)
    assert (script.machine.printer.take(), turn.rows) == ("ABCD\nE\n20 PRINT /05,1\n", [" 1"])
    assert script.machine.printer.take() == ""


def test_a_carriage_return_adds_no_empty_line_to_the_paper():
    script, _ = start('10 PRINT /0C,"A";HEX(0D0A);"B";HEX(0D);"C";HEX(0D)')
    assert script.machine.printer.take() == "A\nB\nC\n"


def test_a_seed_gives_the_same_sequence_in_every_release():
    source = "10 PRINT RND(1);RND(-5)"
    assert printed(source, seed=0) == ".8416660236956 .6522195151729"
    assert list(map(Decimal, printed(source, seed=412).split())) == list(islice(draws(412), 2))
    assert len({Machine().seed for _ in range(5)}) > 1


def test_an_underflow_does_not_draw_twice():
    assert printed("10 A=RND(1)*1E-99*1E-9:PRINT RND(1)") == printed("10 A=RND(1):PRINT RND(1)")


def test_tracing_follows_a_chain():
    machine = Machine(disk_with(A='10 GOTO 30\n20 END\n30 LOAD DC F"B"', B="5 END"), trace=True)
    machine.load("A")
    machine.run()
    Script(machine).start()
    assert machine.lines_run == {"A": {10, 30}, "B": {5}}


def test_an_edited_program_is_no_longer_the_files():
    script, _ = start_from(disk_with(A="10 PRINT 1"), "A", "PRINT 2", "RUN")
    assert script.machine.program_name == "A"
    script.answer("20 REM")
    assert script.machine.program_name is None


def test_a_programs_text_never_becomes_python_and_the_hosts_context_is_untouched():
    text = "');raise SystemExit #\\"
    assert start(f'10 PRINT "{text}"')[1].rows == [text]
    assert getcontext().prec == 28


def test_a_live_clock_drives_the_timer_and_a_copy_goes_on_from_its_reading():
    now = [50.0]
    script = Script(running("10 INPUT $A:PRINT 2^31-A:INPUT B:GOTO 10", clock=lambda: now[0]))
    assert script.start().rows[0] == " 0"
    now[0] += 1.5
    assert script.answer("1").rows[0] == " 3000"
    assert Script(Machine.restore(script.machine.snapshot())).answer("1").rows[0] == " 3001"


@pytest.mark.parametrize(
    ("source", "answer", "goes_on"),
    [
        ("10 STOP:PRINT 1", " continue", True),
        ("10 STOP:PRINT 1", "1", False),
        ("10 END", "CONTINUE", False),
        ("10 A=1/0", "CONTINUE", False),
        ("10 INPUT A", "1", True),
    ],
)
def test_only_continue_after_a_stop_outlasts_the_end_of_a_run(source, answer, goes_on):
    assert start(source)[0].goes_on(answer) is goes_on


def test_a_files_line_that_cannot_be_decoded_is_named_as_that_and_no_trap_hides_it():
    disk = Disk.blank()
    at_prompt("10 ON ERROR C$,L$ GOTO 30", "20 SELECT WHAT", "30 REM", 'SAVE DC F"A"', disk=disk)
    failure = start_from(disk, "A")[0].machine.failure
    assert str(failure) == "line 20: this emulator cannot decode this line"
