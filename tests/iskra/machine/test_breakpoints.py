"""A breakpoint halts a program before its line, and changes nothing else."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iskra import Machine, Status
from tests.iskra.machine.test_compiler import tangle
from tests.support.machine import disk_with, numbered, running

OVER = (Status.ENDED, Status.FAILED)


def with_breakpoints(program, *lines):
    machine = running(numbered(program), seed=1)
    machine.set_breakpoints({None: lines})
    return machine


def halts(machine, size=2000, *, prompting=False):
    """Run to the end. Gives the line and the variables at each halt."""
    found = []
    while (status := machine.advance(size)) not in OVER:
        assert status not in (Status.READY, Status.LINE, Status.KEY)
        if status is Status.HALTED:
            found.append((machine.line, dict(machine.variables())))
            assert not prompting or machine.advance(size) is Status.READY
            machine.resume(restore_screen=True)
    return found


@pytest.mark.parametrize("size", [1, 2, 2000])
@pytest.mark.parametrize(
    ("program", "line", "expected"),
    [
        ("I=5|I=6", 10, "10:0"),
        ("FOR I=1 TO 3|A=I|NEXT I", 20, "20:1 20:2 20:3"),
        ("FOR I=1 TO 2|A=I|NEXT I", 30, "30:1 30:2"),
        ("FOR I=1 TO 3:NEXT I", 10, "10:0"),
        ("I=I+1:IF I<3 THEN 10", 10, "10:0 10:1 10:2"),
        ("FOR I=1 TO 99|IF I<>70 THEN 40|A=I|NEXT I", 30, "30:70"),
        ("I=1:GOSUB 20:END|REM A|DATA 1|I=2:RETURN", 20, "40:1"),
        ("I=1:GOSUB'5:END|DEFFN'5:RETURN", 20, "20:1"),
        ("ON ERROR C$,L$ GOTO 20:I=4:I=1/0|I=0", 20, "20:4"),
        ("I=1E-60|I=I*I|I=1", 30, "30:0"),
        ("SELECT P1:I=1:PRINT|PRINT|I=2", 20, "20:1"),
        ("TRACE:FOR I=1 TO 2|NEXT I", 20, "20:1 20:2"),
        ("FOR I=1 TO 2|KEYIN A$,30,30|NEXT I", 20, "20:1 20:2"),
        ("I=1|REM LAST", 20, ""),
        ("I=1|I=2", 15, ""),
    ],
)
def test_it_halts_each_time_before_the_line_runs(program, line, expected, size):
    found = halts(with_breakpoints(program, line), size)
    assert " ".join(f"{at}:{variables['I']}" for at, variables in found) == expected


@pytest.mark.slow
@settings(max_examples=60)
@given(st.randoms(use_true_random=True), st.sampled_from([1, 3, 5000]), st.booleans())
def test_it_changes_no_output_random_number_or_step(random, size, prompting):
    source = tangle(random).replace("STOP:", "").replace("N=N+1", "N=N+1:PRINT RND(1);")
    plain, halting = running(source, seed=1), running(source, seed=1)
    halting.set_breakpoints({None: random.sample([2, *range(10, 22), 97, 98], 4)})
    halts(plain)
    halts(halting, size, prompting=prompting)
    assert halting.steps == plain.steps
    assert (halting.view(), halting.variables()) == (plain.view(), plain.variables())
    assert prompting or halting.transcript.take() == plain.transcript.take()


@pytest.mark.parametrize("line", [10, 20, 30, 40, 50, 60])
def test_it_changes_nothing_inside_a_counted_loop_or_a_skip(line):
    program = "FOR I=1 TO 4|IF I=2 THEN 50|A=A+RND(1)|PRINT A;|NEXT I|PRINT I"
    plain, halting = with_breakpoints(program), with_breakpoints(program, line)
    assert not halts(plain)
    assert halts(halting, prompting=True)
    assert (halting.steps, halting.view()) == (plain.steps, plain.view())


def test_it_can_be_set_and_cleared_while_the_program_runs():
    machine = with_breakpoints("I=I+1|J=I|GOTO 10")
    assert machine.advance() is Status.RUNNING
    machine.set_breakpoints({None: [20]})
    assert (machine.advance(), machine.line) == (Status.HALTED, 20)
    values = dict(machine.variables())
    assert int(values["I"]) == int(values["J"]) + 1 > 1000
    machine.set_breakpoints({})
    machine.resume()
    assert machine.advance() is Status.RUNNING


def test_it_belongs_to_one_program():
    machine = Machine(disk_with(ONE='10 A=1\n20 LOAD DC F "TWO"', TWO="10 B=2\n20 B=3"))
    machine.set_breakpoints({"TWO": [20], None: [10]})
    machine.load("ONE")
    machine.run()
    assert halts(machine) == [(20, {"B": "2"})]
    assert machine.breakpoints == {"TWO": {20}, None: {10}}


@pytest.mark.parametrize("size", [1, 2000])
def test_a_typed_continue_and_a_step_both_leave_it(size):
    def settle():
        while machine.advance(size) is not Status.READY:
            pass
        return machine.line, machine.variables()

    machine = with_breakpoints("I=I+1|GOTO 10", 10)
    assert settle() == (10, [("I", "0")])
    machine.type("CONTINUE\n")
    assert settle() == (10, [("I", "1")])
    machine.halt()
    assert settle() == (20, [("I", "2")])


def test_an_input_halts_before_it_asks_and_not_when_it_is_answered():
    machine = with_breakpoints("INPUT A|PRINT A", 10)
    assert machine.advance() is Status.HALTED
    machine.resume()
    assert machine.advance() is Status.LINE
    machine.type("5\n")
    assert machine.advance() is Status.ENDED


def test_the_line_after_a_stop_still_halts():
    machine = with_breakpoints("STOP|A=1", 20)
    assert machine.advance() is Status.ENDED
    machine.resume()
    assert halts(machine) == [(20, {"A": "0"})]


def test_a_snapshot_keeps_the_halt_and_the_keys_typed_ahead_but_no_breakpoint():
    machine = with_breakpoints("INPUT A|INPUT B|PRINT A+B", 20, 30)
    machine.type("1\n30\n")
    assert [machine.advance(), machine.advance()] == [Status.HALTED, Status.READY]
    restored = Machine.restore(machine.snapshot())
    assert (restored.line, restored.breakpoints) == (20, {})
    restored.set_breakpoints({None: [20]})
    restored.resume(restore_screen=True)
    assert restored.advance() is Status.ENDED
    assert restored.screen.rows()[:3] == ["? 1", "? 30", " 31"]
