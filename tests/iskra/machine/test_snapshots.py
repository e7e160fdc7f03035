"""A copy of a machine does exactly what the original would."""

import json
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from iskra import Disk, IskraError, Key, Machine, Script, Status, parse_source
from iskra.machine import snapshot
from tests.support.games import CLASSICS, image_of
from tests.support.generated import programs
from tests.support.machine import at_prompt, disk_with, running, start

SAMPLES = Path(__file__).with_name("samples")
GAMES = sorted(path.stem.upper() for path in CLASSICS.glob("*.bas"))
TYPED = ("1\n", "2\n", "3", "7\n", "\n", "4,5\n", "A", "Д\n", "50\n", "CONTINUE\n", "RUN\n")
AT_THE_PROMPT = ("SELECT P1:LIST\n", "FOR I=1 TO 2:GOSUB 20:NEXT I\n", "25 PRINT RND(1)\n")
# Every kind of state at once: it is in a loop and a call, with a trap, a file and half an answer.
BUSY = """
10 COM C$3:DIM A(3,2),B$(4)2,W%(2):MAT REDIM A(2,2),B$(2)3:SELECT D,LIST 0C(40)
20 DATA SAVE DC OPEN R#1,(9)"D":DATA SAVE DC #1,RND(1):READ X:DATA 5,6:PRINT /0C,"P";
30 ON ERROR C$,L$ THEN 70:FOR I=9 TO 1 STEP -4.5:GOSUB 50:NEXT I
40 DBACKSPACE #1,BEG:DATA LOAD DC #1,Y:READ X:PRINT Y;RND(1);SIN(30);X;C$:MAT PRINT A;:END
50 PRINT HEX(12);I;HEX(11):MAT INPUT A:X=1/0
70 RETURN
"""
# Both sheets, a live buffer, half a plotter's command, and statements that last many slices.
DRAWING = """
10 DIM A$(9)99,R$4:$OPEN A$():WINDOW 9,409,5,205:FRAME A$(),0,2,0,2:SELECT PLOT 14
20 PLOT <2,,C>,<1,3,S>,3<RND(1)*9,2,"ПЕРО">:DATA SAVE BT /14,HEX(121B000025)
30 FOR I=1 TO 9:DRAW A$(),RND(1),RND(1):LABEL A$()2,,,I:NEXT I:PRINT /10,HEX(0E0B0506);
40 DATA SAVE BT /14,HEX(00001100):DATA LOAD BT /14,R$:INPUT N:DATA LOAD BT /14,R$
50 $MOVE A$(),RND(1)/9,0:$COPY A$():$LET A$()=A$()+A$():$COPY /10,A$(),9,9:GOTO 10
"""


def busy():
    script, _ = start(BUSY, "1,2,3")
    script.machine.type("4")
    script.machine.advance()
    return script.machine


def seen(machine):
    """All that a driver can learn, without the disks."""
    return (
        *(machine.view(), machine.screen.beeps, machine.screen.changes, machine.printer.take()),
        *(machine.transcript.take(), machine.transcript.current, machine.variables()),
        *(machine.steps, machine.pause, machine.failure, machine.line, machine.seed),
        *(machine.program_name, machine.lines_run, machine.disk.changes),
        *(machine.picture.changes, machine.plotter.changes, machine.plotter.bits()),
    )


def act(machine, random, typed):
    """One thing that a driver might do."""
    roll = random.random()
    if roll < 0.3:
        machine.type(random.choice(typed))
    elif roll < 0.35:
        machine.press(random.choice([0, 1, 15, *Key]))
    elif roll < 0.42:
        as_left = partial(machine.resume, restore_screen=True)
        random.choice([machine.halt, machine.halt, machine.resume, as_left])()
    elif roll < 0.43:
        random.choice([machine.run, machine.reset])()
    else:
        return machine.advance(random.choice([1, 2, 5, 30, 300]))
    return None


def check_copies(original, random, typed, actions):
    """The copy is itself copied again and again, and must keep up with the original."""
    copy = Machine.restore(original.snapshot())
    for _ in range(actions):
        if random.random() < 0.3:
            copy = Machine.restore(copy.snapshot())
        seed = random.random()
        assert act(copy, Random(seed), typed) == act(original, Random(seed), typed)
        if random.random() < 0.5:
            assert seen(copy) == seen(original)
    assert (seen(copy), copy.program) == (seen(original), original.program)
    assert bytes(copy.disk) == bytes(original.disk)
    assert bytes(copy.removable) == bytes(original.removable)


@pytest.mark.slow
@settings(max_examples=60)
@given(programs, st.randoms(use_true_random=True))
def test_a_copy_of_a_generated_program_keeps_up(text, random):
    lines = [line.partition(" ") for line in text.splitlines()]
    typed = [f"RUN {number}\n" for number, _, _ in lines] + [f"{rest}\n" for _, _, rest in lines]
    machine = running(text, seed=1, trace=True)
    check_copies(machine, random, [*TYPED, *AT_THE_PROMPT, *typed], 80)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_a_copy_of_a_game_keeps_up(name):
    machine = Machine(Disk(image_of(*GAMES)), seed=3)
    machine.load(name)
    machine.run()
    check_copies(machine, Random(name), TYPED, 300)


@pytest.mark.parametrize("seed", range(12))
def test_a_copy_with_every_kind_of_state_keeps_up(seed):
    check_copies(busy(), Random(seed), [*TYPED, *AT_THE_PROMPT], 100)


@pytest.mark.parametrize("seed", range(6))
def test_a_copy_that_is_drawing_keeps_up(seed):
    check_copies(running(DRAWING, seed=seed), Random(seed), [*TYPED, "CLEAR N\n"], 120)


def test_a_copy_in_a_paced_list_lists_the_rest():
    machine = running("10 SELECT P1:LIST\n20 REM\n30 REM")
    assert machine.advance() is Status.PAUSED
    assert Script(Machine.restore(machine.snapshot())).start().screen[1:3] == ["20 REM", "30 REM"]


def test_a_copy_shares_nothing_with_the_original_but_keeps_one_disk_in_two_drives():
    disk = disk_with(A="10 PRINT 1")
    copy = Machine.restore(Machine(disk, removable=disk, seed=-(10**30)).snapshot())
    assert (copy.disk is copy.removable, copy.disk is disk, copy.seed) == (True, False, -(10**30))


def test_a_copy_keeps_lines_that_cannot_be_read_and_a_programs_protection():
    typed = ("10 PRINT 1:A$=1", "20 FOR I", 'SAVE DC F P"A"', "CLEAR", 'LOAD DC F"A"', "30 REM")
    original = at_prompt(*typed)[0].machine
    script = Script(Machine.restore(original.snapshot()))
    assert script.machine.program == original.program
    assert script.answer("RUN").rows == [" 1", "10 A¤=1", "   ^ERR 12"]
    assert script.answer("LIST").rows[-1] == "^ERR 44"


def test_a_snapshot_of_version_1_goes_on():
    script = Script(Machine.restore((SAMPLES / "version-1.snapshot").read_bytes()))
    script.answer("")
    assert script.answer("5,6,7,8").rows[:3] == [
        " .8416660236956  .6522195151729  .5  6 03",
        " 5  6",
        " 7  8",
    ]
    assert script.answer("LIST /05,%").rows[0].endswith("LIST=0C(40) TAPE=08(256)")


def test_any_change_of_the_bytes_is_refused():
    data, random = busy().snapshot(), Random(0)
    damaged = [data[:size] for size in range(0, len(data), 7)] + [data + b"\0", bytes(len(data))]
    for place in range(len(data)):
        changed = bytearray(data)
        changed[place] ^= 1 << random.randrange(8)
        damaged.append(changed)
    for each in damaged:
        with pytest.raises(IskraError, match="snapshot"):
            Machine.restore(each)


def test_a_later_version_is_named():
    data = busy().snapshot()
    with pytest.raises(IskraError, match="version 9"):
        Machine.restore(data[:19] + b"\x09" + data[20:])


def places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def test_a_state_that_is_whole_but_wrong_is_refused_or_runs_in_the_machines_terms():
    state = json.loads(zlib.decompress(busy().snapshot()[24:]))
    random, refused = Random(0), 0
    wrong = [None, True, -1, 0, 1, 3, 10**6, 1.5, "", "A", "NaN", "AAAA", "?x y z", [], [0], {}]
    for holder, key in list(places_in(state)):
        right = holder[key]
        for holder[key] in random.sample(wrong, 5):
            refused += 1
            with suppress(IskraError):
                machine = Machine.restore(snapshot.write(state))
                refused -= 1
                machine.type("\n1,2,3,4\nRUN\n")
                for _ in range(6):
                    machine.advance()
                machine.snapshot()
        holder[key] = right
    assert refused > 500


def test_wrong_sheets_are_refused_or_drawn_on_in_the_machines_terms():
    state = json.loads(zlib.decompress(start(DRAWING)[0].machine.snapshot()[24:]))
    refused = 0
    for holder, key in list(places_in(state["devices"]["graphics"])):
        right = holder[key]
        for holder[key] in (True, -1, 10**30, "AAAA", [0]):
            try:
                machine = Machine.restore(snapshot.write(state))
            except IskraError:
                refused += 1
            else:
                machine.type("1\n")
                machine.advance()
        holder[key] = right
    assert refused > 100


def test_a_snapshot_names_places_by_line_and_holds_the_program_as_basic():
    machine = Machine()
    machine.enter(parse_source("10 A=1:GOSUB 20:END\n20 INPUT B").program)
    machine.run()
    machine.advance()
    state = json.loads(zlib.decompress(machine.snapshot()[24:]))
    assert state["program"]["listing"] == "10 A=1\tGOSUB 20\tEND \n20 INPUT B"
    assert state["at"] == {"line": 20, "statement": 0}
    assert state["stack"] == [{"at": {"line": 10, "statement": 2}}]
