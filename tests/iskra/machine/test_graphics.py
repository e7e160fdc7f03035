"""The graphics screen, the plotter, PLOT and picture buffers."""

import struct
import subprocess
import sys
import zlib
from fractions import Fraction
from math import floor
from random import Random

import pytest

import iskra
from iskra import Machine, Status
from iskra.basic.charset import CODES, glyphs
from iskra.machine.devices.drawing import font, strokes
from iskra.machine.devices.sheets import Sheet
from tests.support.machine import at_prompt, printed, running, start

DIM = "DIM A$(4)60,B$(4)60,C$(4)60,R$6:"
OPEN = DIM + "$OPEN A$(),B$():"
CORNER = "NPLOT A$(),10,10:DRAW A$(),12,10:DOT A$(),10,11:"
ROW = {(10, 10), (11, 10), (12, 10)}


def ell(x, y, size=1):
    """The letter L."""
    upright = {(x + across, y + up) for across in range(size) for up in range(7 * size)}
    return upright | {(x + across, y + up) for across in range(5 * size) for up in range(size)}


DRAWINGS = [
    ("PRINT /10,HEX(0D0909050C0B0C0C06);", {(1, 0), (2, 0), (3, 1), (3, 2), (3, 4)}),
    ("DATA SAVE BT /10,HEX(0B0505050506020304080A)", {(4, 4), (3, 3), (4, 2), (2, 3), (2, 2)}),
    ("PRINT /10,HEX(0102050585);1,TAB(9);", {(0, 0), (1, 1)}),
    ("PLOT <5,5,D>:PRINT /10", set()),
    ("PLOT <5,5,D>:SELECT PRINT 10:PRINT HEX(0D0C);", {(0, 1)}),
    ("PRINT /10,HEX(FF0109FF);:PRINT /10,HEX(FF0CFF);", set()),
    ("PRINT /10,HEX(0109FF);:PRINT /10,HEX(FF);HEX(0E0F);", {(1, 0)}),
    ("PRINT /10,HEX(0E0D);:PLOT <10,10,>,<2.9,,D>:PRINT HEX(03)", ROW),
    ("PLOT <7,7,U>,<1,1,R>,2<5,5,U>,0<9,9,D>,2<1,,D>", ROW),
    ("PLOT <-1E50,-1E50,U>,<1E50,1E50,D>,<-5,1,U>,1E99<-1,,D>", {(0, 0)}),
    ('PLOT <3,4,"LL">,<,,D>', ell(3, 4) | ell(10, 4) | {(15, 4)}),
    ('PLOT <2,,C>,<-10,20,S>,<,,"LL">', ell(0, 0, 2) | ell(0, 20, 2)),
    ('PLOT 2<1,,"L">', ell(1, 0) | ell(7, 0)),
    ("SELECT #1 10F,PLOT 14:PLOT <9,9,D>:PLOT #1,<,,D>", {(0, 0)}),
    (OPEN + CORNER + "DRAW B$(),99,99", ROW | {(10, 11)}),
    (OPEN + "DNPLOT A$(),9,9:DDOT A$(),1,1:DDRAW A$(),2,0", ROW),
    (OPEN + CORNER + "NDOT A$(),10,10:NDRAW A$(),11,10", {(12, 10), (10, 11)}),
    (OPEN + "SCALE A$(),2,.5:ORIGIN A$(),9,9:ORIGIN A$(),1,2:DOT A$(),3,3", {(8, 3)}),
    (OPEN + "WINDOW 100,200,50,60:FRAME A$(),5,15,0,1:DOT A$(),1,1", {(110, 60)}),
    (OPEN + "NPLOT A$(),-3,0:DRAW A$(),1,0:NPLOT A$(),9E99,9E99", {(0, 0), (1, 0)}),
    (OPEN + 'LABEL A$()2.5,1,3,"L","L":DDOT A$(),0,0', ell(0, 0, 2) | ell(11, 3, 2) | {(22, 6)}),
    (OPEN + CORNER + "$OPEN C$():DOT A$(),1,1", set()),
    (OPEN + "DOT A$(),1,1:$OPEN ,C$():DOT C$(),2,2:DOT A$(),3,3", {(1, 1), (3, 3)}),
    (OPEN + "DOT A$(),1,1:DOT B$(),2,2:$COPY B$(),10,20", {(12, 22)}),
    (OPEN + "DOT A$(),1,1:R$=STR(A$(),1,6):DRAW A$(),9,9:STR(A$(),1,6)=R$:$COPY A$()", {(1, 1)}),
    (OPEN + CORNER + "STR(A$(),49,1)=HEX(81):$LET A$()=A$()", {(10, 11)}),
    (OPEN + CORNER + "$LET A$()=0", set()),
    (OPEN + "DOT A$(),1,1:DOT B$(),2,2:$LET C$()=A$()+B$():$LET A$()=C$()", {(1, 1), (2, 2)}),
    (OPEN + "DOT B$(),2,2:$LET A$()=A$()+B$():DDOT A$(),1,0", {(2, 2), (3, 2)}),
    (OPEN + "DOT A$(),1,1:SCALE A$(),2,2:$MOVE A$(),3,1:DDOT A$(),1,0", {(7, 3), (9, 3)}),
    (OPEN + CORNER + "STRETCH A$(),10,10,.5,3", {(10, 10), (11, 10), (10, 13)}),
    (OPEN + CORNER + "SELECT D:TURN A$(),10,10,90", {(10, 10), (10, 11), (10, 12), (9, 10)}),
    (OPEN + 'NPLOT A$(),1,1:LABEL A$(),,,"L":STRETCH A$(),0,0,5,5', ell(5, 5)),
    (
        OPEN + "SCALE A$(),2,2:DOT A$(),1,1:C$()=A$():$OPEN A$():STR(A$(),1,43)=C$():"
        "DOT A$(),2,2:$COPY /10,A$()",
        {(2, 2), (4, 4)},
    ),
]
ERRORS = [
    (DIM + "DRAW A$(),1,1", "18"),
    ("DIM A$(45)253:DRAW A$(),1,1", "18"),
    ('DIM A$(45)253:LABEL A$(),,,"A"', "18"),
    ("DIM A$(45)253:$COPY A$()", "18"),
    ("DIM A$(2)21:$OPEN A$()", "02"),
    (OPEN + "FOR I=1 TO 40:DOT A$(),I,I:NEXT I", "02"),
    (OPEN + "FRAME A$(),1,1,0,1", "03"),
    (OPEN + 'LABEL A$()256,,,"A"', "18"),
    (OPEN + CORNER + "$MOVE A$(),-11,0", "18"),
    (OPEN + CORNER + "STRETCH A$(),0,0,1,9E99", "18"),
    (OPEN + CORNER + "STR(A$(),44,1)=HEX(83):$COPY A$()", "18"),
    (OPEN + "$COPY /34,A$()", "8008"),
    (DIM + "DATA LOAD BT /27,R$", "8008"),
    ("DATA SAVE BT /35,HEX(00)", "8008"),
    ("PRINT /34,1", "8008"),
]
LONG = [
    "DIM A$(250)250:A$(1)=HEX(1357):STR(A$(),3)=STR(A$(),1):DATA SAVE BT /14,A$()",
    'PLOT 1E99<-5,,"W">',
    'PLOT <200,,C>,<-1000,,S>,<1000,-999,U>,999<-1000,,"MMMMMMMMMMMMMMMMMMMM">',
    "DIM A$(250)250:$OPEN A$():STR(A$(),44,10)=HEX(85022F00FF8500000000):"
    "STR(A$(),54)=STR(A$(),44):STR(A$(),1,2)=HEX(8BEA):$COPY A$()",
]


def lit(sheet):
    number, width = int.from_bytes(sheet.bits() or b""), sheet.width
    marks = reversed(f"{number:b}")
    return {(width - 1 - n % width, n // width) for n, mark in enumerate(marks) if mark == "1"}


def after(program):
    machine = start(f"10 {program}")[0].machine
    assert machine.failure is None
    return machine


@pytest.mark.parametrize(("program", "dots"), DRAWINGS, ids=range(len(DRAWINGS)))
def test_draws(program, dots):
    machine = after(program)
    assert lit(machine.picture) == dots
    assert all(machine.picture.is_lit(*dot) for dot in dots)
    assert (machine.view().picture is None) == (not dots)


@pytest.mark.parametrize(("program", "code"), ERRORS, ids=range(len(ERRORS)))
def test_fails(program, code):
    assert start(f"10 {program}")[0].machine.failure.code == code


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("TRANSFORM A$() TO N()", "TRANSFORM"),
        ("$PEN A$()", "$PEN"),
        ("$LET A$()=B$(1,)", "$LET"),
        ("$COPY /0C,A$()", "$COPY"),
    ],
)
def test_what_has_no_known_meaning_is_refused_by_name(statement, named):
    failure = start(f"10 {OPEN}{statement}")[0].machine.failure
    assert (failure.code, named in failure.message) == (None, True)


def test_the_header_and_the_records_are_in_the_array():
    program = 'NPLOT A$(),258,-1:DRAW A$(),3,4:DOT A$(),5,6:LABEL A$(),,,"Y"'
    shown = printed(f"10 {OPEN}{program}:HEXPRINT STR(A$(),1,6):HEXPRINT STR(A$(),40,29)")
    assert shown.split()[:2] == [
        "44000C000600",
        "00000000" + "800102FFFF" + "8500030004" + "8400050006" + "86090007000001020059",
    ]


def test_a_move_that_fails_changes_nothing():
    source = f"10 {OPEN}{CORNER}C$()=A$():ON ERROR E$,L$ GOTO 20:$MOVE A$(),548,0:END\n"
    assert printed(source + "20 IF STR(A$(),1)=STR(C$(),1) THEN 30:END\n30 PRINT E$")[:2] == "18"


def test_a_hidden_picture_is_kept():
    machine = after("PLOT <,,D>:PRINT /10,HEX(0E);")
    assert (machine.view().picture, machine.picture.is_lit(0, 0)) == (None, True)


def test_clear_and_reset_clear_the_picture_but_not_the_paper():
    for stop in (lambda script: script.answer("CLEAR"), lambda script: script.machine.reset()):
        script, _ = at_prompt("PLOT <,,D>,<3,,C>:PLOT /14,<,,D>")
        stop(script)
        script.machine.advance()
        script.answer('PLOT <9,9,"L">')
        assert (lit(script.machine.picture), lit(script.machine.plotter)) == (ell(9, 9), {(0, 0)})


def test_the_plotter_obeys_bytes_however_they_are_cut_and_tells_its_place():
    codes = "13 1B0201 1B00003D00003C00 12 1B00000C00000000 11 1B00000100001E80 1B0105 4C 0D"
    cut = ":".join(f"DATA SAVE BT /14,HEX({byte:02X})" for byte in bytes.fromhex(codes)[:8])
    rest = f"DATA SAVE BT /14,HEX({bytes.fromhex(codes)[8:].hex().upper()})"
    reading = "DIM A$1,B$5:DATA LOAD BT /14,A$:DATA LOAD BT /14,B$:HEXPRINT A$;B$"
    script, turn = start(f"10 {cut}\n20 {rest}\n30 {reading}")
    assert lit(script.machine.plotter) == ROW | ell(12, 5, 2)
    assert (turn.rows[0], script.machine.picture.changes) == ("008600001E00", 0)


def test_a_copy_on_the_plotter_adds_to_the_sheet():
    machine = after(OPEN + "DOT B$(),1,1:$COPY /14,B$():$COPY /14,B$(),600,300")
    assert lit(machine.plotter) == {(1, 1), (601, 301)}


def test_a_clipped_line_has_the_nearest_dots_of_the_whole_line():
    random = Random(0)
    for _ in range(3000):
        x0, y0, x1, y1 = (random.randint(-12, 24) for _ in range(4))
        sheet = Sheet(16, 9)
        sheet.x, sheet.y = x0, y0
        strokes.line(sheet, x1, y1)
        length, half = max(abs(x1 - x0), abs(y1 - y0)), Fraction(1, 2)
        parts = [Fraction(n, length or 1) for n in range(length + 1)]
        whole = {
            (floor(x0 + t * (x1 - x0) + half), floor(y0 + t * (y1 - y0) + half)) for t in parts
        }
        assert lit(sheet) == {(x, y) for x, y in whole if 0 <= x < 16 and 0 <= y < 9}


def test_a_huge_letter_is_clipped():
    machine = after('PLOT <1E9,,C>,<-999999998,-2E9,"L">')
    assert lit(machine.picture) == {(x, y) for x in (0, 1) for y in range(256)}


@pytest.mark.parametrize("program", LONG, ids=range(len(LONG)))
def test_a_long_drawing_takes_many_short_slices(program):
    machine = running(f"10 {program}")
    machine.advance(20_000)
    for _ in range(5):
        before = machine.steps
        assert machine.advance(100) is Status.RUNNING
        assert 0 < machine.steps - before < 200


@pytest.mark.parametrize(("program", "dots"), DRAWINGS, ids=range(len(DRAWINGS)))
def test_slices_and_snapshots_change_neither_the_dots_nor_the_steps(program, dots):
    whole = running(f"10 {program}")
    assert whole.advance(10**6) is Status.ENDED
    for size in (1, 7):
        machine = running(f"10 {program}")
        while machine.advance(size) is Status.RUNNING:
            machine = Machine.restore(machine.snapshot()) if size == 7 else machine
        assert (machine.view(), machine.steps) == (whole.view(), whole.steps)


def test_a_damaged_buffer_gives_only_the_machines_errors():
    random, codes = Random(0), set()
    uses = ["$COPY A$()", "$LET B$()=A$()+A$()", "TURN A$(),9,9,.1", "$MOVE A$(),1,1"]
    uses += ["DDRAW A$(),1,1", 'LABEL A$(),,,"A"', "STRETCH A$(),1,1,2,2", "ORIGIN A$(),1,1"]
    for _ in range(300):
        damage = f"STR(A$(),{random.randint(1, 70)},1)=HEX({random.randrange(256):02X})"
        program = f'10 {OPEN}{CORNER}LABEL A$(),,,"AB"\n20 {damage}:{random.choice(uses)}'
        failure = start(program)[0].machine.failure
        codes.add(failure and failure.code)
    assert {None, "18"} <= codes <= {None, "18", "02"}


def test_every_character_has_a_letter_of_its_own_within_its_alphabet():
    characters = set(glyphs(bytes(CODES.values()))) - {" "}
    assert all(font.runs(each) for each in characters)
    assert all(row < 7 and end <= 5 for each in characters for row, _, end in font.runs(each))
    for alphabet in (filter(str.isascii, characters), (c for c in characters if not c.isascii())):
        shapes = list(map(font.runs, alphabet))
        assert len(set(shapes)) == len(shapes)


def white_in(png):
    width, height = struct.unpack_from(">II", png, 16)
    data, stride = zlib.decompress(png.partition(b"IDAT")[2][:-16]), 1 + (width + 7) // 8
    rows = [data[start + 1 : start + stride] for start in range(0, len(data), stride)][::-1]
    dots = {(x, y) for x in range(width) for y in range(height) if rows[y][x // 8] << x % 8 & 128}
    return (width, height), dots


def test_a_png_has_the_text_in_register_with_the_picture():
    view = after('PLOT <559,255,U>,<,,D>:PRINT " L";HEX(12);" ";HEX(11)').view()
    view = view._replace(rows=view.rows[:1])
    inverse = {(x, y) for x in range(14, 21) for y in range(238, 248)}
    assert white_in(iskra.view_png(view)) == ((560, 256), {(559, 255)} | ell(8, 240) | inverse)


def test_a_png_of_any_width_can_be_enlarged():
    dots = {(x, y) for x in (4, 5) for y in (2, 3)}
    assert white_in(iskra.bits_png(b"\x20\0", 3, 2, scale=2)) == ((6, 4), dots)
    with pytest.raises(ValueError, match="take 2 bytes"):
        iskra.bits_png(b"\0", 3, 2)


def test_a_program_that_never_draws_imports_nothing_that_draws():
    source = """
import sys, iskra
machine = iskra.Machine()
machine.enter(iskra.parse_source("10 SELECT PLOT 14:PRINT 1").program)
machine.run(), machine.advance(), machine.view(), machine.plotter.bits(), machine.snapshot()
print([name for name in sys.modules if name.endswith((".drawing", ".graphics", "values.buffer"))])
"""
    assert subprocess.check_output([sys.executable, "-c", source], text=True) == "[]\n"
