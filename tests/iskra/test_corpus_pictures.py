"""The pictures of software that nobody here wrote."""

import struct

from iskra import Status
from tests.support.corpus import corpus_disk
from tests.support.machine import start, start_from

DISK = "managem-sig.dsk"
# The time, no wiping, two menus, a curve with no number, its bounds, its points, and no changes.
CURVE = ("12,30", "0", "1", "2", "0", "0,10", "0,100", "1,1", "3,9", "5,25", "9,81", "", "")


def dots_in(sheet, xs=range(560), ys=range(256)):
    return {(x, y) for x in xs for y in ys if sheet.is_lit(x, y)}


def test_managem_draws_its_title_and_plays_to_its_end():
    script, turn = start_from(corpus_disk(DISK), "MANAGEM", "0", "4", "")
    dots = dots_in(script.machine.picture)
    rule = {(527, y) for y in range(15, 256)}
    assert rule < dots
    assert {x for x, _ in dots - rule} == set(range(537, 547))
    assert {y for _, y in dots - rule} == {y + up for y in range(15, 241, 25) for up in range(14)}
    for _ in range(2000):
        if not turn.over:
            turn = script.answer("1" if "ЗАБАСТОВКУ" in turn.rows[-1] else "")
    assert (turn.status, script.machine.stopped) == (Status.ENDED, False)
    assert script.machine.view().picture is None  # its last act is to hide the title


def test_sig1_draws_the_graph_of_typed_points():
    script, turn = start_from(corpus_disk(DISK), "SIG1", *CURVE)
    assert "ЗАПОМНИТЬ" in turn.rows[-1]
    dots = dots_in(script.machine.picture)
    axes = {(x, 30) for x in range(38, 414)} | {(38, y) for y in range(30, 239)}
    assert axes | {(131, 51), (225, 92), (319, 165), (413, 238)} < dots


def test_sig1_sends_the_same_graph_to_the_plotter():
    script, _ = start_from(corpus_disk(DISK), "SIG1", *CURVE, "0", "0", "2", "8", "1", "")
    assert script.machine.failure is None
    assert dots_in(script.machine.plotter) == dots_in(script.machine.picture) != set()


def saved_records():
    data = b"".join(bytes(sector)[3:] for sector in corpus_disk(DISK).sectors(571, 574))
    return data[data.index(0x80) :]


def test_the_picture_that_sig1_saved_can_be_drawn():
    records = saved_records()
    records = records[: records.rindex(b"\x80\0\0\0\0") + 5]
    lines = [
        f"{20 + at} STR(A$(),{44 + at})=HEX({records[at : at + 50].hex().upper()})"
        for at in range(0, len(records), 50)
    ]
    used = (43 + len(records)).to_bytes(2, "little").hex().upper()
    ending = f"2000 STR(A$(),1,2)=HEX({used}):$COPY A$()"
    machine = start("\n".join(["10 DIM A$(5)253:$OPEN A$()", *lines, ending]))[0].machine
    assert machine.failure is None
    assert {(37, 29), (308, 238), (413, 97)} < dots_in(machine.picture)


def test_our_arithmetic_gives_the_records_that_sig1_saved():
    """Its curve has 51 points over 375 dots, so every other one falls on a half."""
    source = """
    10 DIM A$(5)253:$OPEN A$():U=18/380:V=21.7/210:WINDOW 0,450,0,255:RESTORE 1,60
    20 FRAME A$(),-38*U,18+38*U,0,257.04*V:ORIGIN A$(),38*U,30*V
    30 FOR I=1 TO 10:READ X,Y:NPLOT A$(),X,Y:RESTORE 1,50
    40 FOR J=1 TO 6:READ X,Y:DDRAW A$(),X*U,Y*V:NEXT J:RESTORE 2*I+1,60:NEXT I:GOTO 70
    50 DATA -1,-1,2,0,0,2,-2,0,0,-2,1,1
    60 DATA 0,0,4,10,5,5,7,4,8,5,10,6,14,16,15,4,16,6,18,7,0
    70 FOR I=0 TO 50:DRAW A$(),.36*I,0:NEXT I:HEXPRINT STR(A$(),44,605)
    """
    ours = bytes.fromhex("".join(start(source)[1].rows[:16]))
    saved = saved_records()[15:]
    assert ours[:350] == saved[:350]
    across = [
        [x for _, x, _ in struct.iter_unpack(">Bhh", each[350:605])] for each in (ours, saved)
    ]
    assert across[0] == across[1]
