"""However a tangle of jumps is compiled, it does what single steps do."""

from hypothesis import given, settings
from hypothesis import strategies as st

from iskra import Machine, Status, parse_source

STATEMENTS = (
    *("S=S*3+I-J:S=S-INT(S/9973)*9973", "N=N+1", "T=1E-99/(N+1)", "A(N)=1") * 2,
    *("FOR I=1 TO 3", "FOR J=4 TO 1 STEP -2", "NEXT I", "NEXT J") * 2,
    *("FOR J=1 TO 2:S=S+J:NEXT J", "FOR I=1 TO 3:N=N+1:IF N>I THEN {}:NEXT I"),
    *("IF N<5 THEN {}", "IF I=2 THEN {}", "GOTO {}", "GOSUB {}", "ON I GOSUB {},{}"),
    *("RETURN", "RETURN CLEAR"),
)


def tangle(random):
    """Errors are counted and passed over, and a run ends after 40 of them or of its lines."""
    lines = ["1 STOP:ON ERROR C$,L$ THEN 98"]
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


@settings(max_examples=60)
@given(st.randoms(use_true_random=True).map(tangle))
def test_long_slices_short_slices_and_single_steps_agree(source):
    assert outcome(source, steps=10**6) == outcome(source, steps=3) == outcome(source)
