"""However a tangle of jumps is compiled, it does what single steps do."""

import gc
from decimal import InvalidOperation
from types import FunctionType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iskra import Machine, Status, parse_source
from iskra.machine.devices.channel import Channel
from tests.support.machine import at_prompt, printed, running

STATEMENTS = (
    *("S=S*3+I-J:S=S-INT(S/9973)*9973", "N=N+1", "T=1E-99/(N+1)", "A(N)=1") * 2,
    *("FOR I=1 TO 3", "FOR J=4 TO 1 STEP -2", "NEXT I", "NEXT J") * 2,
    *("FOR J=1 TO 2:S=S+J:NEXT J", "FOR I=1 TO 3:N=N+1:IF N>I THEN {}:NEXT I"),
    *("IF N<5 THEN {}", "IF I=2 THEN {}", "GOTO {}", "GOSUB {}", "ON I GOSUB {},{}"),
    *("B(J+1)=M+1:S=S+A(B(J+1))", "IF B(2)<A(B(2)+1) THEN {}", "C(I+1,M+1)=S:S=S-C(M+1,I+1)"),
    *("RETURN", "RETURN CLEAR", "FOR C%=-1 TO 1:S=S+C%:IF S<9 THEN {}:NEXT C%"),
    *("FOR I=J TO 3", "FOR C%=3 TO 1 STEP -1", "NEXT C%", "FOR J=1 TO 3:J=J+1:NEXT J"),
    *("A(M+1)=A(M+1)+K:S=S+A(M+2)", "IF A(M+1)>A(M+2) THEN {}", "A(I)=A(J)+K:S=S+FNA(M)") * 2,
    *("S=S+A(M+1)+A(A(M+1))", "IF A(A(I))>A(I) THEN {}"),
    *("M=M+1:M=M-5*INT(M/5)", "M,A(M+1)=2", "M=SGN(A(M+1))", 'CONVERT "3" TO M') * 2,
)


def tangle(random):
    """Errors are counted and passed over, and a run ends after 40 of them or of its lines."""
    lines = ["1 STOP:ON ERROR C$,L$ THEN 98:DEFFN A(M)=A(M+2)"]
    lines.append("2 FOR I=1 TO 10:A(I)=I*I:NEXT I")
    for number in range(10, 22):
        chosen = ":".join(random.choices(STATEMENTS, k=random.randint(1, 3)))
        jumps = random.choices(range(10, 22), k=9)
        lines.append(f"{number} K=K+1:IF K>40 THEN 99:{chosen.format(*jumps)}")
    return "\n".join([*lines, "97 GOTO 10", "98 K=K+1:IF K>40 THEN 99:RETURN", "99 END"])


def outcome(source, steps=None):
    machine = Machine()
    machine.enter(parse_source(source).program)
    machine.run()
    machine.advance()
    machine.advance()
    go = machine.resume if steps else machine.halt
    go()
    while (status := machine.advance(steps or 1)) not in (Status.ENDED, Status.FAILED):
        if status is Status.READY:
            go()
    return status, machine.variables()


@pytest.mark.slow
@settings(max_examples=120)
@given(st.randoms(use_true_random=True).map(tangle))
def test_long_slices_short_slices_and_single_steps_agree(source):
    assert outcome(source, steps=10**6) == outcome(source, steps=3) == outcome(source)


@pytest.mark.parametrize(
    ("source", "result"),
    [
        ("10 B=1.000001:N=7:A=B^7-B^N:PRINT A", "0"),
        ("10 B=3:A=-B^2+(B^2+1)^2/B^2^1:PRINT INT(A)", "2"),
        ("10 I=1:B(1)=3:A(3)=7:X=B(I):Y=A(B(I)):Z=B(I):PRINT X;Y;Z", "3 7 3"),
        ('10 I=1:B(1)=3:A$="ABC":X=VAL(STR(A$,B(I))):Y=B(I):PRINT X;Y', "67 3"),
        ("10 B=1E-60:A=B^2+1:PRINT A", "1"),
        ("10 DEFFN F(X)=X*X:A=FNF(1E-60)+FNF(2):PRINT A", "4"),
        ('10 A$="A":DIM B$2:B$="A":IF A$<>B$ OR A$<>"A  " OR "A"=" A" THEN 10:PRINT 1', "1"),
        ('10 A$="AБ":IF STR(A$,3,1)<>" " OR STR(A$,2,1)<=STR(A$,1,1) THEN 10:PRINT 1', "1"),
        ('10 ON ERROR C$,L$ GOTO 20:IF STR(A$,0,1)=" " THEN 10\n20 PRINT L$', "0010"),
    ],
)
def test_a_short_cut_gives_what_the_long_way_does(source, result):
    assert printed(source) == result


def test_an_underflow_beside_a_function_that_draws_costs_no_extra_draw():
    program = "10 DEFFN R(X)=RND(1):DEFFN F(X)=FNR(X)\n20 A=FNF(1)+{}*1E-60:PRINT A;RND(1)"
    assert printed(program.format("1E-60")) == printed(program.format("0"))


def steps_taken(source, size):
    machine = running(source)
    while machine.advance(size) not in (Status.ENDED, Status.FAILED):
        pass
    return machine.steps


@pytest.mark.slow
@settings(max_examples=60)
@given(st.randoms(use_true_random=True).map(tangle))
def test_steps_do_not_depend_on_the_slice(source):
    source = source.replace("STOP:", "")
    assert len({steps_taken(source, size) for size in (1, 2, 7, 100_000)}) == 1


@pytest.mark.parametrize("size", [1, 7, 2000, 100_000])
@pytest.mark.parametrize(
    ("source", "steps"),
    [
        ("10 A=1:B=2", 0),
        ("10 GOTO 20\n20 IF 1=1 THEN 40\n30 A=1\n40 IF 1=2 THEN 10", 2),
        ("10 FOR I=1 TO 3:A=I:NEXT I:FOR I=1 TO 5000:NEXT I", 5003),
        ("10 FOR I=1 TO 1000:GOSUB 20:NEXT I:GOTO 30\n20 RETURN\n30 REM", 3001),
        ("10 PRINT:PRINT HEX(8585)", 4),
        ("10 DIM A(100):MAT A=ZER", 25),
        ("10 ON ERROR C$,L$ GOTO 20:A=1/0\n20 A=1E-99/9", 1),
    ],
)
def test_a_step_is_a_jump_a_lap_or_a_printed_line(source, steps, size):
    assert steps_taken(source, size) == steps


def test_a_slice_of_jumps_is_no_longer_than_asked():
    machine = running("10 FOR I=1 TO 3:GOSUB 20:NEXT I:GOTO 10\n20 IF I=2 THEN 30:A=1\n30 RETURN")
    for size in (1, 2, 3, 500):
        before = machine.steps
        machine.advance(size)
        assert size - 2 <= machine.steps - before <= size


def test_compiled_code_outlives_no_shape():
    typed = ("10 A(5)=7:PRINT A(5)", "RUN", "DIM A(3,3)", "RUN 10")
    assert at_prompt(*typed)[1].rows[-1].strip() == "^ERR 18"


@pytest.mark.parametrize("bug", [IndexError, KeyError, ZeroDivisionError, InvalidOperation])
def test_a_bug_of_ours_is_not_the_programs_error(monkeypatch, bug):
    def broken(*_):
        raise bug

    monkeypatch.setattr(Channel, "number", broken)
    with pytest.raises(bug):
        printed("10 ON ERROR C$,L$ GOTO 20:PRINT 1\n20 REM")


def test_stepping_round_a_loop_makes_no_more_code():
    def functions():
        gc.collect()
        return sum(isinstance(each, FunctionType) for each in gc.get_objects())

    def step(times):
        for _ in range(times):
            machine.halt()
            assert machine.advance() is Status.READY

    machine = running("10 N=N+1:GOTO 10")
    step(5)
    before = functions()
    step(200)
    assert (functions(), machine.variables()) == (before, [("N", "102")])
