"""Packing and sorting, in the tables of test_statements.py."""

import random
from decimal import Decimal

import pytest

from tests.support.machine import numbered, printed, start, table

PACKING = table("""
    DIM A$13:PACK(+#.######^^^^)A$ FROM -1234.56789:PACK(+#.############^^^^)STR(A$,6) FROM 2/3:HEXPRINT A$ -> 112345670306666666666667FF
    DIM A$5:INIT(00)A$:X=1:UNPACK(-#.######^^^^)A$ TO X:PRINT X -> 0
    PACK(###^^^^)A$ FROM 1E-99:UNPACK(###^^^^)A$ TO X:PACK(.#^^^^)A$ FROM 9E99:UNPACK(.#^^^^)A$ TO Y:PRINT X;Y -> 1.00000000E-99 9.00000000E+99
    P$="+##.#":CONVERT 1.25 TO A$,(P$):PACK(P$)B$ FROM -3.5,4:UNPACK(P$)B$ TO X,Y:PRINT A$;X;Y -> +01.2 -3.5 4
    DIM A$20,S$3,B(2):INIT("*")A$:D$=HEX(002C):X%=-12:S$="AB":B(1)=.5:$PACK(D=D$)A$,N FROM X%,S$,B():PRINT A$;N -> -12,AB , .5, 0,***** 15
    DIM A$3:X=12345:$PACK(D=HEX(03))A$ FROM X:PRINT A$ -> 12
    A$="-1.5,AB,2E3":$UNPACK(D=HEX(002C))A$,N TO X,B$,Y:PRINT X;B$;Y;N -> -1.5 AB 2000 11
    A$="1,,3,":Y,Z=9:$UNPACK(D=HEX(012C))A$ TO W,Y,X,Z:PRINT W;Y;X;Z -> 1 9 3 9
    DIM B(3):A$="  1   -2":B(3)=9:$UNPACK(D=HEX(0320))A$ TO B():MAT PRINT B -> 1 -2 9
    DIM A$8:X=-12.349:Y=7:F$=HEX(520360025001):$PACK(F=F$)A$ FROM X,X,Y:HEXPRINT A$:$UNPACK(F=F$)A$ TO X,Y,Z:PRINT X;Y;Z -> 01234D00127C2020 -12.34 12 7
    DIM A$9:X=-1.2:F$=HEX(210331034103):$PACK(F=F$)A$ FROM X,X,X:HEXPRINT A$:$UNPACK(F=F$)A$ TO P,Q,R:PRINT P;Q;R -> 2D3132F0F1D25051B2 -1.2 -1.2 -1.2
    DIM A$6:X=5:F$=HEX(200230024002):$PACK(F=F$)A$ FROM X,X,X:HEXPRINT A$ -> 2B35F0C550A5
    DIM A$12:INIT("*")A$:S$="ABCD":X=-.5:F$=HEX(A00300021005):$PACK(F=F$)A$ FROM S$,X:PRINT A$:$UNPACK(F=F$)A$,N TO T$,Y:PRINT T$;Y;N -> ABC**-.5 ** ABC -.5 10
    DIM A$1:X=-.01:$PACK(F=HEX(5001))A$ FROM X:HEXPRINT A$ -> 0C
    DIM A$(4)10,S$2:X=-1/3:Y%=7:S$="ДА":$PACK A$(),N FROM X,Y%,S$:$UNPACK A$() TO P,Q,T$:PRINT N;P;Q;T$ -> 18 -.3333333333333 7 ДА
    DIM A$(2)4,S$1:S$="Q":$PACK A$()<3,4> FROM S$:HEXPRINT A$():$UNPACK A$()<3,4> TO T$:PRINT T$ -> 2020400151202020 Q
    DIM A$2:A$="AB":X=1:Y=100:ON ERROR C$,L$ GOTO 20:$PACK(F=HEX(60016001))A$ FROM X,Y|PRINT C$;A$ -> 18 AB
""")

SORTING = table("""
    DIM A$(4)1,W$(4)2,L$(6)2:A$()="CABA":MAT SORT A$() TO W$(),L$():HEXPRINT L$():PRINT A$() -> 000200040003000100002020 CABA
    DIM A$(2,2)1,W$(4)2,L$(4)2,B$(5)2:A$()="DCBA":MAT SORT A$() TO W$(),L$():MAT MOVE A$(),L$(1) TO B$(2):PRINT "<";B$();">" -> < A B C D >
    DIM A(7),K$(7)8:MAT READ A:MAT CONVERT A() TO K$():FOR I=1 TO 7:HEXPRINT K$(I):NEXT I|DATA 0,1,123,.05,-.05,-1,-123 -> 8000000000000000 9001000000000000 9021230000000000 8975000000000000 1024999999999999 0998999999999999 0978769999999999
    DIM A%(1),K$(1)3:A%(1)=1234:MAT CONVERT A%() TO K$():HEXPRINT K$() -> 903123
    DIM A(3),B%(3),L$(3)2:MAT READ A:L$()=HEX(000300010002):N=2:MAT MOVE A(),L$(1),N TO B%(1):MAT PRINT B%:PRINT N|DATA 1.5,2,3 -> 3 1 0 2
    DIM A(3),B(3),L$(3)2:MAT A=CON:L$()=HEX(000300010000):N%=9:MAT MOVE A(),L$(2),N% TO B(1):PRINT N% -> 1
    DIM A(3),B(3),L$(3)2:MAT A=CON:L$()=HEX(000300010002):N(1)=9:MAT MOVE A(),L$(1),N(1) TO B(2):PRINT N(1);B(1) -> 2 0
    DIM A$(2)3,B$(2)2,L$(2)2:A$()="ABCDEF":L$()=HEX(00020001):MAT MOVE A$()(2,2),L$(1) TO B$(1):PRINT B$() -> EFBC
    DIM A(2),B(2,2),C(1,2):MAT A=CON:MAT C=TRN(A):MAT B=A*C:MAT PRINT /05,B; -> 1 1 1 1
""")

ERRORS = table("""
    P$="X":PACK(P$)A$ FROM 1 -> 12
    X=100:$PACK(F=HEX(6001))A$ FROM X -> 18
    X=10:$PACK(F=HEX(5001))A$ FROM X -> 18
    X=10:$PACK(F=HEX(1002))A$ FROM X -> 18
    $PACK(F=HEX(6011))A$ FROM X -> 18
    F$=HEX(6001):$PACK(F=F$)A$ FROM X,Y -> 18
    $PACK(F=HEX(7001))A$ FROM X -> 18
    $UNPACK(F=HEX(5000))A$ TO X -> 18
    $PACK A$ FROM X,Y -> 18
    A$="1,":$UNPACK(D=HEX(002C))A$ TO X,Y -> 18
    A$="X":$UNPACK(D=HEX(002C))A$ TO X -> 20
    A$=HEX(1A):$UNPACK(F=HEX(6001))A$ TO X -> 20
    $UNPACK(F=HEX(5002))A$ TO X -> 20
    A$=HEX(2BB2):$UNPACK(F=HEX(2002))A$ TO X -> 20
    INIT(00)A$:$UNPACK A$ TO X -> 20
    $PACK(F=HEX(A002))A$ FROM X -> 43
    $PACK A$ FROM X:$UNPACK A$ TO B$ -> 43
    DIM A(3),K$(2)8:MAT CONVERT A() TO K$() -> 18
    DIM A$(3),W$(3)2,L$(2)2:MAT SORT A$() TO W$(),L$() -> 18
    DIM A(2),B(2),L$(1)2:L$(1)=HEX(0003):MAT MOVE A(),L$(1) TO B(1) -> 18
    DIM A(2),B$(2),L$(1)2:L$(1)=HEX(0001):MAT MOVE A(),L$(1) TO B$(1) -> 43
""")

PRINTING = PACKING + SORTING


@pytest.mark.parametrize(("program", "expected"), PRINTING, ids=lambda text: text[:40])
def test_prints(program, expected):
    assert printed(numbered(program)) == expected


@pytest.mark.parametrize(("program", "code"), ERRORS, ids=lambda text: text[:40])
def test_fails(program, code):
    assert start(numbered(program))[0].machine.failure.code == code


def test_numbers_of_every_size_and_sign_sort_into_their_order():
    chance = random.Random(1)
    numbers = ["0", "1E-99", "-1E-99", "9E99", "-9E99", "1", "-1", "1.000000000001"]
    numbers += [f"{chance.randint(-999, 999)}E{chance.randint(-12, 9)}" for _ in range(52)]
    program = (
        "DIM A(60),B(60),K$(60)8,W$(60)2,L$(60)2:MAT READ A:MAT CONVERT A() TO K$()"
        "|MAT SORT K$() TO W$(),L$():MAT MOVE A(),L$(1) TO B(1):FOR I=1 TO 60:PRINT B(I);:NEXT I"
        + "".join(f"|DATA {number}" for number in numbers)
    )
    assert list(map(Decimal, printed(numbered(program)).split())) == sorted(map(Decimal, numbers))


@pytest.mark.parametrize("way", ["/0C", "#1"])
def test_a_matrix_prints_on_the_device_that_it_names(way):
    script, turn = start(f"10 SELECT #10C:DIM A(2):MAT PRINT {way},A:PRINT 5")
    assert (script.machine.printer.take().split(), turn.rows) == (["0", "0"], [" 5"])
