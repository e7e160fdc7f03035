"""The grammar's marks of what a statement sets and reads, against what the machine does."""

import pytest

from iskra import FORMS, cross_reference, parse_source, runs
from iskra.basic.shapes import Slot
from iskra.basic.tree import variable_of
from iskra.machine.state.memory import python_name
from iskra.machine.values.arrays import NumberArray, StringArray
from tests.support.machine import disk_with, start

# The variables are common, so that they outlast the loading of a program.
SETUP = """
1 COM A(2,2),B(2,2),M(2,2),A$(4)2,L$(5)2,M$(4)2,W$(4)2,G$(4)60,H$(4)60,E$(4)60
2 COM I,J,K,L,M,N,O,P,S,Z,A$,B$,C$,D$,F$,M$,N$,P$,Q$,R$1,T$,Z$
3 I=1:J=2:K=50:S=700:A$="12":B$="1":C$="##":D$=HEX(002C):F$="DATA":P$="PROG":R$=HEX(18):Z$=HEX(05)
4 MAT A=IDN:MAT B=CON:A$(1)="B":A$(2)="A":L$()=HEX(000200010000):T$=HEX(333053544F5085)
5 L=15:$OPEN ,H$():DRAW H$(),5,7:$PACK Q$ FROM K
6 DATA SAVE DC OPEN F(9)F$:DATA SAVE DC 3,4:DATA SAVE DC END:DBACKSPACE BEG
7 DATA SAVE DA F(S)3,4:SAVE DA F(S+50)30,30
8 DATA 3,4,5,6
"""
# The variables that samples may set, with two ways to fill each beforehand.
FILLINGS = {
    **{name: (f"{name}=7", f"{name}=1") for name in "MNOP"},
    **{name: (f'{name}="XYZ1XYZXYZXYZXYZ"', f'{name}="1uvwuvwuvwuvwuvw"') for name in ("M$", "N$")},
    **{name: (f'INIT("X"){name}', f'INIT("u"){name}') for name in ("M$()", "W$()", "E$()")},
    "M()": ("MAT M=(7)*B", "MAT M=(8)*B"),
    "G$()": ("$OPEN ,G$():DRAW G$(),9,9", "$OPEN ,G$():SCALE G$(),2,2:DOT G$(),3,4:DOT G$(),5,6"),
}
# Each is `[what runs before it | ]line 20[ < answer]...`.
SAMPLES = """
M,M(I,J)=K
STR(M$,I,J),N$=A$
LET M=K
COM CLEAR K
READ M,M(I,J)
RESTORE I
DATA K
IF I=J THEN 30
ON I GOTO 30
GOSUB'1(K,A$):DEFFN'1(M,M$)
FOR M=I TO J STEP I
N=M:FOR M=N TO 20 | NEXT M
ON ERROR M$,N$ GOTO 30:PRINT 1/0
PRINT /Z$,TAB(I);AT(I,J);K;FNA(I):DEFFN A(M)=J
SELECT #105 | PRINT #I,K
PRINTUSING /Z$,C$,K
HEXPRINT TAB(I);A$
INPUT M,M$ < 3,A
INPUT $M
LINPUT M$ < !
KEYIN M$,30,30:GOTO 20 < !
CONVERT A$ TO M
CONVERT K TO M$,(C$)
INIT(A$)M$,M$()
BIN(M$)=K
AND(M$,A$)
OR(M$,A$)
XOR(M$,A$)
BOOL 6(M$,A$)
ADD(M$,A$)
ADD C(M$,A$)
ROTATE(M$,I)
PACK(C$)M$ FROM K
UNPACK(C$)Z$ TO M
$PACK (D=D$)M$,M FROM K,A$
$PACK M$<I,L> FROM K
$UNPACK (D=D$)A$,N TO M
$UNPACK Q$<I,L> TO M
REPLACE M,M$,STR(B$,1,1),A$
$TRAN(M$,L$())01
MAT COPY A$ TO M$
MAT SEARCH A$,=B$ TO M$ STEP I
MAT M=INV(A),N
MAT M=(K)*A
MAT M=ZER(I,J)
MAT REDIM M(I,J),M$(J)I
MAT READ M(I,J)
RESTORE ,40 | MAT READ M$(I)J
MAT INPUT M(I,I),M$(I)J < 3 < A
SELECT #105 | MAT PRINT #I,A
MAT PRINT /Z$,A
MAT CONVERT A() TO M$()
MAT SORT A$() TO W$(),M$()
MAT MOVE A$()(I,I),L$(),M TO M$()
LIST /Z$,*A$30,30
LIST S /Z$,*A$30,30
LIST V /Z$,Y
LIST $ /Z$,40
SELECT #105 | LIST #I,30:LIST S #I,30:LIST V #I,Y:LIST $ #I,40
SAVE M$30,30
LOAD T$30,30
SCRATCH DISK F@LS=J,END=S
SCRATCH F@F$
SAVE DC F@(J)A$
LOAD DC F@P$
LIST DC F@F$
DATA SAVE DC OPEN F@(J)A$
DATA LOAD DC OPEN F@F$
DATA SAVE DC #Z,K
DATA SAVE DC CLOSE #Z
DATA LOAD DC #Z,M,M(I,J)
DSKIP #Z,I
DSKIP 1 | DBACKSPACE #Z,I
LIMITS F@F$,M,N,O,P
DATA SAVE DA F@(S,M)K
DATA LOAD DA F@(S,M$)M,N
DATA SAVE BA F@(S,M)A$
DATA LOAD BA F@(S,M)M$()
SAVE DA F@(S,M)
S=S+50 | LOAD DA F@(S,M)
VERIFY F@(I,J)
COPY F@(I,J) TO R@(K)
MOVE F@F$ TO R@(K)
MOVE END F@=S
DATA SAVE BT /Z$,A$
SELECT #105 | DATA SAVE BT #I,A$
Z$=HEX(01) | DATA LOAD BT /Z$,STR(M$,1,2) < AB
SELECT #101 | DATA LOAD BT #I,STR(M$,1,2) < AB
Z$=HEX(10) | PLOT /Z$,J<I,J,A$>
SELECT #110 | PLOT #I,<I,J,D>
Z$=HEX(10) | $COPY /Z$,H$(),I,J
SELECT #110 | $COPY #I,H$()
$OPEN E$()
$LET G$()=H$()
WINDOW I,K,J,S
FRAME G$(),I,K,J,S
ORIGIN G$(),I,J
SCALE G$(),K,K
NPLOT G$(),I,J
DNPLOT G$(),I,J
DRAW G$(),I,J
DDRAW G$(),I,J
DOT G$(),I,J
DDOT G$(),I,J
NDOT G$(),I,J
NDRAW G$(),I,J
$MOVE G$(),I,J
SELECT D | TURN G$(),I,J,K
STRETCH G$(),I,J,J,J
LABEL G$()I,J,J,A$
"""
# A disk statement is tried with a slot and with an address in place of its @.
CASES = list(
    dict.fromkeys(row.replace("@", way) for row in SAMPLES.split("\n") for way in ("#Z,", "/R$,"))
)[1:]
CONSTANT_SLOTS = {
    *("jump", "bound", "label", "literal", "number_format", "remark", "rest", "unchecked"),
    *("character", "digit", "hex_byte", "hex_digit", "mask", "width", "declaration"),
    "variable_name",
}
# Machine code can do anything, and the emulator refuses these operands of other statements.
NOT_RUN = {"$GIO", "ASMB", ("$LET", "unknown"), ("MAT CONVERT", "size")}
WORK_SPACE = {"W$()"}  # the real MAT SORT writes to it, but the emulator has no need to


def slots_of(shape):
    if isinstance(shape, Slot):
        yield shape
    for part in getattr(shape, "parts", getattr(shape, "alternatives", ())):
        yield from slots_of(part)


def parts_of(case):
    before, _, rest = case.rpartition(" | ")
    line, *answers = rest.split(" < ")
    return before, line, answers


def program_of(case):
    return parse_source(f"20 {parts_of(case)[1]}").program


def cells_of(machine):
    """Each variable, as a list of its smallest parts."""
    memory, cells = machine._state.memory, {}
    for variable in memory.declarations:
        value = memory.namespace[python_name(variable)]
        if isinstance(value, NumberArray):
            parts = [value.dimensions, *value.values, *value.spare]
        elif isinstance(value, StringArray):
            parts = [value.dimensions, *value.storage]
        else:
            parts = list(value) if variable.is_string else [value]
        cells[str(variable)] = parts
    return cells


def observe(case, refilled=None):
    """The variables before line 20 and after it, and the last screen."""
    before, line, answers = parts_of(case)
    fillings = [ways[name == refilled] for name, ways in FILLINGS.items()]
    source = f'{SETUP}10 {":".join(fillings)}\n11 {before}:STOP\n20 {line}\n30 STOP\n40 DATA "A"'
    script, _ = start(source, disk=disk_with(PROG="30 STOP"))
    old = cells_of(script.machine)
    for answer in ("CONTINUE", *answers):
        turn = script.answer(answer)
    assert script.machine.failure is None
    assert turn.over
    return old, cells_of(script.machine), turn.screen


def former_value_matters(case, name):
    (old, new, screen), (other_old, other_new, other_screen) = observe(case), observe(case, name)
    cells = zip(old[name], new.pop(name), other_old[name], other_new.pop(name), strict=True)
    is_carried = any(b != d and (a, c) != (b, d) for a, b, c, d in cells)
    return is_carried or screen != other_screen or new != other_new


@pytest.mark.parametrize("case", CASES)
def test_a_statement_sets_and_reads_what_the_grammar_says(case):
    variables = cross_reference(program_of(case)).variables
    old, new, _ = observe(case)
    changed = {name for name in old if old[name] != new.get(name)}
    assert {name for name, uses in variables.items() if uses.set} - WORK_SPACE == changed
    for name, uses in variables.items():
        if name in changed:
            assert bool(uses.read) == former_value_matters(case, name), name
        else:
            assert uses.read or uses.declared or name in WORK_SPACE


def test_every_operand_that_can_be_a_variable_has_a_sample():
    sampled = {
        (statement.form.keyword, role)
        for case in CASES
        for _, statement in program_of(case).statements()
        for role, node in statement.operands
        if variable_of(node) or role in ("condition", "tab", "at")
    }
    wanted = {
        (form.keyword, slot.role)
        for form in FORMS
        for slot in slots_of(form.shape)
        if runs(form) and form.keyword not in NOT_RUN and slot.kind not in CONSTANT_SLOTS
    }
    assert wanted - sampled - NOT_RUN == set()


def test_slots_that_share_a_role_agree_on_its_use():
    assert [
        (form.keyword, slot.role)
        for form in FORMS
        for slot in slots_of(form.shape)
        if slot.use != form.uses[slot.role]
    ] == []
