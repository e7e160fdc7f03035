"""Small programs, and what they print. `|` parts the lines, which are numbered 10, 20 and so on."""

import pytest

from iskra import FORMS, parse_source, runs
from tests.iskra.machine import test_drives, test_graphics, test_packing
from tests.support.machine import numbered, printed, screen, start, table

NUMBERS = table("""
    PRINT 2/3;-2/3;1/3*3 -> .6666666666667 -.6666666666667 .9999999999999
    PRINT 1234567890123+.5;-1234567890123-.5 -> 1234567890124 -1234567890124
    PRINT 9999999999999;9999999999999+1;1E-12;9.999999999E-13 -> 9999999999999 1.00000000E+13 .000000000001 9.99999999E-13
    PRINT 0*-1;100;1.50;1E3 -> 0 100 1.5 1000
    A=1E-99:B=A/10:C=A*A:IF B=0 AND A/3=0 THEN 20:STOP|PRINT A;B;C;1.25E-99/1 -> 1.00000000E-99 0 0 1.25000000E-99
    X=1|X=X/2:N=N+1:IF X>0 THEN 20:PRINT N -> 329
    PRINT -2^2;2^3^2;(-2)^3;2^-2;0^0;0^.5;10^-200;2*-3;8/2/2;1-2-3 -> -4 512 -8 .25 1 0 0 -6 2 -4
    PRINT 1^1E9;.5^1000;(-1)^1001;4^.5 -> 1 0 -1 2
    PRINT INT(-2.5);ABS(-3);SGN(-.1);SQR(2);EXP(1);LOG(10);EXP(-999) -> -3 3 -1 1.414213562373 2.718281828459 2.302585092994 0
    PRINT ROUND(2.5,0);ROUND(-2.5,0);ROUND(1250,-2);ROUND(1/3,50);ROUND(5,-1E9) -> 3 -3 1300 .3333333333333 0
    PRINT SIN(1);COS(1);TAN(1);ARCTAN(1)*4 -> .8414709848079 .5403023058681 1.557407724655 3.14159265359
    SELECT D:PRINT SIN(30);SIN(180);COS(-240);TAN(45);ARCSIN(1);ARCCOS(-1);ARCCOS(1);ARCTAN(1E99) -> .5 0 -.5 1 90 180 0 90
    SELECT G:PRINT SIN(100);ARCCOS(0) -> 1 100
    A%=2.9:B%=-2.9:LET C,D%=7.5:PRINT A%;B%;C;D%;A%/4 -> 2 -2 7.5 7 .5
    A=1:A%=2:A(1)=3:A%(1)=4:A$="5":A$(1)="6":PRINT A;A%;A(1.9);A%(1);A$;A$(1) -> 1 2 3 4 5 6
    X=5:PRINT FNA(2);X|DEFFN A(X)=X*FN1(X)|DEFFN 1(Y)=Y+X -> 14 5
    DEFFN A(X%)=X%*2:PRINT FNA(2.9) -> 4
    P=1:FOR I=1 TO 3650:P=P*1.0001:NEXT I:PRINT 1.0001^3650-P -> 0
    PRINT RND(0);RND(0) -> .9250598142006 .7496318006595
""")

STRINGS = table("""
    DIM A$3:A$="ABCDE":PRINT A$;"!":A$="Z":PRINT A$;"!" -> ABC! Z !
    A$="AB":STR(A$,2)=STR(A$,1):PRINT A$ -> AAAAAAAAAAAAAAAA
    A$="ABCD":A$,B$=STR(A$,2):PRINT A$;B$ -> BCD BCD
    A$="ABCD":A$=STR(A$,2):PRINT A$ -> BCD
    IF "A"="A  " AND "A">HEX(4100) AND "Ю"<"А" THEN 20:STOP|PRINT "OK" -> OK
    DIM A$(2,2)2:A$()="AABBCCDD":PRINT A$(2,1);LEN(A$());LEN(" ") -> CC 8 1
    PRINT NUM(" -1.5E+3 X");NUM("E5");NUM("1E");NUM(" ");VAL("A");VAL("AB",2) -> 9 0 1 0 65 16706
    PRINT POS("ABC"="C");POS("ABC"=44);POS("AAB"<>"A");POS("CBA"<42) -> 3 0 3 3
    A$,B$="X":PRINT A$;B$;'Ю$Q' -> X X ю¤q
    CONVERT " -1.5E2" TO A:CONVERT -A TO A$,(-####.#):CONVERT 1234 TO B$,(#.#^^^^):PRINT A;A$;B$ -> -150 0150.0 1.2E+03
    DIM A$2,B$2:INIT("QR")A$,B$:BIN(A$)=65:BIN(B$,2)=16963:PRINT A$;B$ -> AQBC
    DIM A$3:A$=HEX(0F0F0F):AND(A$,HEX(03)):OR(A$,10):XOR(A$,HEX(FFFF0101)):HEXPRINT A$ -> ECE01E
    DIM A$1:A$=HEX(0C):BOOL 4(A$,0A):HEXPRINT A$ -> 04
    DIM A$3:A$=HEX(01FFFF):ADD(A$,HEX(8101)):HEXPRINT A$:ADD C(A$,HEX(FF8000)):HEXPRINT A$ -> 018000 010000
    DIM A$2:A$=HEX(8001):ROTATE(A$,-1):HEXPRINT A$:ROTATE C(A$,-8):HEXPRINT A$ -> 4080 8040
    DIM A$7,B(2):B(1)=-1.29:B(2)=3:PACK(+#.#)A$ FROM B(),9:HEXPRINT A$:UNPACK(+#.#)A$ TO X,B():PRINT X;B(1);B(2) -> 11200300090020 -1.2 3 9
    DIM A$3:PACK(-#.##^^^^)A$ FROM -.00123:UNPACK(-#.##^^^^)A$ TO X:PRINT X -> -.00123
    DIM A$6:A$="ABAB":REPLACE N,A$,"B","XYZ":PRINT N;A$:REPLACE N,A$,"X":PRINT N;A$ -> 2 AXYZAX 2 AYZA
    A$="ABC":$TRAN(A$,"1A2A3C  4B")R:PRINT A$:A$=HEX(0001):$TRAN(A$,"XY"):PRINT A$ -> 1B3 XY
    DIM A$3,B$5:A$="ABC":MAT COPY A$ TO -B$:PRINT "<";B$;">":MAT COPY STR(B$,3) TO B$:PRINT B$ -> < CBA> CBA
    DIM A$6,R$8:A$="AXBAYB":MAT SEARCH A$,*"A B" TO R$:HEXPRINT R$ -> 0001000400002020
    DIM A$6,R$6:A$="AXBYYC":MAT SEARCH A$,%HEX(420043) TO R$:HEXPRINT R$ -> 000300040000
    DIM A$4,R$4:A$="A AB":B$="A":MAT SEARCH A$,=B$ TO R$:HEXPRINT R$:MAT SEARCH A$,=STR(B$,1,2) TO R$:HEXPRINT R$ -> 00010003 00010000
    DIM A$4,R$4:A$="ABCD":MAT SEARCH A$,>"B" TO R$ STEP -1:HEXPRINT R$ -> 00040003
""")

CONTROL = table("""
    FOR I=5 TO 1:PRINT I:NEXT I:PRINT I -> 5 5
    FOR I=3 TO 1 STEP -1:PRINT I:NEXT I:FOR I%=1 TO 4 STEP 1.5:PRINT I%:NEXT I% -> 3 2 1 1 2 3
    N=3:FOR I=1 TO N:N=9:I=I+1:PRINT I:NEXT I -> 2 4
    FOR I=1 TO 2:FOR J=1 TO 9:PRINT I;J:NEXT I -> 1 1 2 1
    FOR I=1 TO 2:N=N+1:IF N<20000 THEN 10:PRINT N -> 20000
    FOR J=1 TO 9|FOR I=1 TO 2:FOR J=1 TO 1:NEXT J:PRINT I:NEXT I -> 1 2
    FOR I=1 TO 2:GOSUB 20:NEXT I:GOTO 30|FOR J=1 TO 5:PRINT I:RETURN|REM -> 1 2
    IF 1=1 XOR 2=2 THEN 20:PRINT "A"|IF 1=2 AND 1=2 OR 1=1 THEN 30:PRINT "B"|PRINT "C" -> A C
    FOR I=0 TO 3:ON I GOSUB 20,30:NEXT I:GOTO 40|PRINT "A":RETURN|PRINT "B":RETURN|REM -> A B
    A=1:B=2:GOSUB'7(B,A,"X"):GOTO 30|DEFFN'7(A,B,C$):PRINT A;B;C$:RETURN|REM -> 2 1 X
    GOSUB 20:PRINT "NO"|GOSUB 30|RETURN CLEAR ALL:ON ERROR C$,L$ GOTO 40:RETURN|PRINT C$ -> 25
    ON ERROR C$,L$ GOSUB 30:PRINT 6/D|GOTO 40|D=2:RETURN|PRINT C$;L$ -> 3 03 0010
    FOR I=1 TO 2:GOSUB 20:NEXT I:GOTO 50|ON ERROR C$,L$ GOTO 40:GOSUB 30:PRINT "NO"|A=1/0|PRINT I:RETURN|REM -> 1 2
    ON ERROR C$,L$ THEN 30:A(11)=1:PRINT C$|GOTO 40|RETURN|REM -> 18
    A=4:READ N,A(N),B$,C:PRINT A(2);B$;C|DATA 2,-7,"X",A -> -7 X 4
    RESTORE 2,30:READ A:RESTORE:READ B:PRINT A;B|DATA 1|DATA 2,3 -> 3 1
    IF 1=2 THEN 999:PRINT "OK" -> OK
    STOP "HERE"#:PRINT "NO" -> STOP HERE 10
    END -> END PROGRAM FREE SPACE-65530
    COM A:A=1:B=2:CLEAR N:PRINT A;B:CLEAR V:PRINT A -> 1 0 0
    N=N+1:PRINT N:IF N=1 THEN 20:STOP|RUN 10 -> 1 2 STOP
""")

MATRICES = table("""
    DIM A(2,2),B(2,2),C(2,2):MAT READ A:MAT B=INV(A),D:MAT C=A*B:MAT PRINT B;C;:PRINT D|DATA 1,2,3,4 -> -2 1 1.5 -.5 1 0 0 1 -2
    DIM A(2,3),B(3,3):MAT READ A:MAT B=TRN(A):MAT PRINT B;:PRINT B(3,1)|DATA 1,2,3,4,5,6 -> 1 4 2 5 3 6 3
    DIM A(2),B(2),C%(2):MAT A=CON:MAT B=(2.5)*A:MAT A=A+B:MAT C%=A-B:MAT B=A:MAT PRINT B;C% -> 3.5 3.5 1 1
    DIM A(2,2),V(2),W(2):MAT READ A,V:MAT W=A*V:MAT PRINT W|DATA 1,2,3,4,1,1 -> 3 7
    DIM A(4):A(4)=9:MAT A=ZER(2):MAT PRINT A:MAT REDIM A(4):PRINT A(4) -> 0 0 9
    DIM A$(2)4:A$()="ABCDEFGH":MAT REDIM A$(4)2:PRINT A$(3) -> EF
    MAT A=IDN(2,2):MAT PRINT A; -> 1 0 0 1
""")

FILES = table("""
    DIM A(30):A(30)=-1.5E-20:B%=-7999:DATA SAVE DC OPEN F(9)"D":DATA SAVE DC A(),B%,"ДА":DATA SAVE DC END|MAT A=ZER:DATA LOAD DC OPEN F"D":DATA LOAD DC A(),B,C$:LIMITS F"D",P,Q,U,T:PRINT A(30);B;C$;P;Q;U;T -> -1.50000000E-20 -7999 ДА 20 28 4 2
    DATA SAVE DC OPEN R(9)"D":DATA SAVE DC 1:DATA SAVE DC 2:DATA SAVE DC END:DBACKSPACE BEG|DATA LOAD DC A:IF END THEN 30:PRINT A:GOTO 20|DATA SAVE DC 3:DBACKSPACE 1:DATA LOAD DC A:PRINT A -> 1 2 3
    DIM A(30):DATA SAVE DC OPEN F#2,(9)"D":DATA SAVE DC #2,A():DATA SAVE DC #2,7:DATA SAVE DC #2,END|DBACKSPACE #2,9S:DSKIP #2,1:LIMITS T#2,P,Q,C:PRINT C:DSKIP #2,END:LIMITS T#2,P,Q,C:PRINT C:DSKIP #2,99S:LIMITS T#2,P,Q,C:PRINT C -> 22 23 28
    DATA SAVE DC OPEN F(2)"D":DATA SAVE DC 7:DATA SAVE DC END:DBACKSPACE BEG:DATA LOAD DC A,B:IF END THEN 20:STOP|DBACKSPACE BEG:DSKIP END:LIMITS T P,Q,C:PRINT A;Q;C -> 7 21 21
    SELECT #1 18R:DATA SAVE DC OPEN T#1,(2)"D":LIMITS R"D",A,B,C,T:LIMITS F"D",A,B,C,U:PRINT T;U -> 2 0
    DATA SAVE DC OPEN F(2)"D":SCRATCH F"D":LIMITS F"D",A,B,C,T:DATA SAVE DC OPEN F("D")"E":LIMITS F"E",A,B,C:PRINT T;A;C -> 4 20 1
    DATA SAVE DC OPEN F(2)"D":DATA SAVE DC CLOSE ALL:LIMITS T A,B,C:PRINT A;B;C -> 0 0 0
    DATA SAVE DA F(100,N)1.5,"X":DATA SAVE DA F(N)END:DATA LOAD DA F(HEX(0064),N$)A,B$:DATA LOAD DA F(N$)C:IF END THEN 20:STOP|PRINT N;A;B$ -> 101 1.5 X
    DIM A$(4)64:DATA SAVE DA R(9)1,-1234.567890123:DATA LOAD BA R(9)A$():HEXPRINT STR(A$(),1,22) -> 8B000800100000000000000008341278561290033100
    DIM A$(4)64:DATA SAVE BA F(1000,N)"AB":DATA LOAD BA F(1000)A$():HEXPRINT STR(A$(),1,3):PRINT N -> 414200 1001
    SCRATCH DISK R END=500:SAVE DC R G(2)"P"10,10:SCRATCH R"P":LIST DC R -> REMOVABLE CATALOG INDEX SECTORS = 00024 END CAT.AREA = 00500 CURRENT END = 00028 NAME TYPE START END USED P SP 00024 00028 00003
    A=1:B=2:COM CLEAR B:SAVE DC F T"P"30:LOAD DC F"P"|STOP|PRINT A;B -> 1 0
    SAVE DA F(500,N)30,30:PRINT N:LOAD DA F(500)10,20|STOP|PRINT "THERE" -> 503 THERE
    SAVE DC F"P"30,40:LOAD DC F"P"30,,40|REM|PRINT "NO"|PRINT "YES":LIST 20 -> YES 20 REM
    SAVE DC F#1,$T"P"10,10:LIMITS F"P",A,B,C,T:PRINT T -> 1
    DATA SAVE BT /05,"AB":DATA SAVE BT /05,"C" -> ABC
""")

EDITING = table("""
    DIM A$30:INIT("*")A$:SAVE A$20,30:PRINT STR(A$,1,6);STR(A$,8,6);VAL(STR(A$,14));STR(A$,15,2)|A=1|B=2 -> 20 A=130 B=2 133 **
    A=5:A$="020 PRINT A;B":STR(A$,14)=HEX(85):LOAD A$20,20|STOP -> 5 0
    DIM A$30:A$="30 DIM B( 50),C$3":STR(A$,18)=HEX(85):LOAD A$30,30,20|B(50)=7:C$="ABCDE":PRINT B(50);C$:GOTO 40|REM|REM -> 7 ABC
    A$="15 PRINT 15":STR(A$,12)=HEX(85):FOR I=1 TO 2:GOSUB 30:NEXT I:GOTO 50|STOP|LOAD A$15,20,40|PRINT I:RETURN|REM -> 1 2
    ON ERROR C$,L$ GOTO 30:A$="10 A=1/0":STR(A$,9)=HEX(85):LOAD A$10,10|STOP|PRINT C$;L$ -> 03 0010
    A$="20 A= =1":STR(A$,9)=HEX(85):ON ERROR C$,L$ GOTO 30:LOAD A$20,20|REM|SAVE B$20,20:PRINT C$;B$ -> 12 20 A= =1
    INPUT $A:FOR I=1 TO 500:NEXT I:SELECT P3:PRINT:SELECT P:INPUT $B:PRINT A;A-B -> 2147483648 1501
    TRACE:S=1:FOR K=2 TO 3:S,T%=S*1.5:NEXT K:GOSUB 20:TRACE OFF:A=1:GOTO 30|A$(1)="X":RETURN|REM -> S= 1 K= 2 S= 1.5 T%= 1 NEXT K= 3 S= 2.25 T%= 2 NEXT END K TRANSFER TO 20 A¤()=X TRANSFER TO 10
    TRACE:A=RND(1):IF A=0 THEN 10:TRACE OFF:PRINT A -> A= .8416660236956 .8416660236956
    $GIO 'HEX(F57FF069F6FF),A$:INIT(00)A$:ASMB A$*:PRINT "OK" -> OK
""")

LAYOUT = table("""
    A$=HEX(05):SELECT PRINT 0C,#3 05:PRINT /05,"A";:PRINT /05:PRINT /A$,"B":PRINT #3:PRINT #3,#PI -> A/B//_3.14159265359
    PRINT 1;-2;"A":PRINT ,"B",,"C" -> _1_-2_A/________________B_______________________________C
    PRINT "0123456789ABCDEF","X" -> 0123456789ABCDEFX
    PRINT "ABC";TAB(1);"D";TAB(6);"E";TAB(99);"F" -> ABCD__E/F
    SELECT PRINT 05(8):PRINT "ABCDE";123;"FGHIJ" -> ABCDE/_123_FGH/IJ
    PRINT "ABCDEF":PRINT AT(1,2,3);"X";AT(0,6);"Y" -> AX__EY
    PRINT "AB";HEX(0D);"C";HEX(0A);"D";HEX(0C09);"E";HEX(85851F);"F" -> CB_E/_D/F
    PRINT "GONE";HEX(03);"AB";HEX(01);"C";HEX(80) -> C
    HEXPRINT "A";TAB(4);"B","C";:PRINT "!" -> 41__42/43!
    PRINTUSING 20,-1.239,.5,1000,"ABCDEF"|%+#.## ##.# ### <###>: -> -1.23__0.5_###_<ABC>:
    PRINTUSING "A#B",1,2;3;:PRINTUSING "!#?" -> A1B/A2BA3B!
    PRINTUSING "-##.#^^^^ #^^^^",-.00123,0 -> -12.3E-04_0E+00
    DIM A(2,2):MAT PRINT A -> _0_______________0/_0_______________0
""")

ERRORS = table("""
    PRINT 1/0 -> 03
    A=0/0 -> 03
    A=9E99*10 -> 03
    A=SQR(-1) -> 03
    A=LOG(0) -> 03
    A=(-8)^.5 -> 03
    A=0^-1 -> 03
    A=ARCSIN(2) -> 03
    SELECT D:A=TAN(90) -> 03
    A%=8000 -> 03
    DIM A(3,3),B(3,3):MAT READ A:MAT B=INV(A)|DATA 1,2,3,4,5,6,7,8,9 -> 03
    GOSUB 10 -> 02
    FOR I=1 TO 2:GOSUB 10 -> 02
    DIM A(7999),B(7999) -> 02
    DIM A$(9999,9999)253 -> 02
    A=FNA(1):DEFFN A(X)=FNB(X):DEFFN B(X)=FNA(X) -> 02
    ON ERROR C$,L$ GOTO 20:GOSUB 10|GOSUB 20 -> 02
    A=FNZ(1) -> 08
    GOSUB'9 -> 08
    GOTO 99 -> 11
    PRINTUSING 10,1 -> 11
    ON ERROR C$,L$ GOTO 20:SAVE DC F"A"20:LOAD DC F"A",,99|REM -> 11
    ON ERROR C$,L$ GOTO 99:A=1/0 -> 11
    GOSUB'1("A")|DEFFN'1(A) -> 12
    DIM A(2,2):MAT A=A*A -> 12
    A(0)=1 -> 18
    A=B(-1) -> 18
    A(1E50)=1 -> 18
    A(1,11)=1 -> 18
    A$(11)="A" -> 18
    A$=STR(B$,10,8) -> 18
    BIN(A$)=256 -> 18
    CONVERT 100 TO A$,(##) -> 18
    DIM A(4):MAT REDIM A(5) -> 18
    DIM A(2),B(3):MAT A=A+B -> 18
    DATA LOAD BA F(1001)A$ -> 18
    CONVERT "1X" TO A -> 20
    REM:SAVE DC F"A"99:LOAD DC F"A" -> 23
    SAVE A$:REM MORE THAN SIXTEEN -> 18
    A$=HEX(4185):LOAD A$ -> 06
    LOAD A$20,20,99 -> 11
    RETURN -> 25
    RETURN CLEAR -> 25
    ON ERROR C$,L$ GOTO 30:GOSUB 20|A=1/0|ON ERROR:RETURN -> 25
    NEXT I -> 26
    READ A -> 27
    READ A:DATA "X" -> 43
    SAVE DC F"A":SAVE DC F"A" -> 71
    DATA SAVE DC OPEN F(1)"A":SCRATCH F"A":SAVE DC F("A")"B" -> 72
    DATA LOAD DC OPEN F"A" -> 73
    DATA SAVE DC 1 -> 73
    ON ERROR C$,L$ GOTO 20:LOAD DC F"A"|REM -> 73
    DATA SAVE DC OPEN F(2000)"A" -> 74
    DATA SAVE DC OPEN F(2)"A":DATA SAVE DC 1:DATA SAVE DC 2 -> 74
    LIST DC F/1C, -> 8008
    DATA LOAD DA F(500)A -> 8008
    ON ERROR C$,L$ GOTO 20:ON ERROR:A=1/0|REM -> 03
""")

ANSWERED = [
    ("INPUT A,B$,C$:PRINT A;B$;C$", [' 1 ,  X Y,"Z,"'], '? 1 , X Y,"Z," 1 X Y Z,'),
    ("INPUT A$,B$:PRINT A$;B$", ["hex(41),'я',9"], "? HEX(41),'Я',9 A я"),
    ("A=1:B=2:INPUT A,B:PRINT A;B", ["5", ""], "? 5 ? 5 2"),
    (
        "INPUT A,B%:PRINT A;B%",
        ["1,9000", "1E200", "2.5"],
        "? 1,9000 ^ERR 29 ? 1E200 ^ERR 29 ? 2.5 1 2",
    ),
    ("INPUT N,A(N):PRINT A(3)", ["3,4"], "? 3,4 4"),
    ('DIM A$5:A$="ABC":LINPUT "P",A$:PRINT A$;"!"', [", "], "P*, C , C !"),
    ("DIM A$3:LINPUT -A$:PRINT A$", ["ABCDEF"], "ABC ABC"),
    ("DIM A(2),B(1):MAT INPUT A,B:MAT PRINT A;B", ["1,2", "3"], "? 1,2 ? 3 1 2 3"),
    ("DIM A(2),B(1):MAT INPUT A,B:MAT PRINT A;B", ["1", ""], "? 1 ? 1 0 0"),
    (
        "KEYIN A$,20,30:GOTO 10|PRINT VAL(A$):GOTO 10|PRINT -VAL(A$)",
        ["AB", "", "{5}"],
        "65 66 133 -5",
    ),
    ("N=N+1:KEYIN A$,20,20:GOTO 10|PRINT N", ["X"], "20"),
    ('INPUT "N",A:PRINT A:STOP|DEFFN\'3:PRINT "HELP":RETURN', ["{3}", "1"], "N? HELP N? 1 1 STOP"),
    ('INPUT A:PRINT A|DEFFN\'1"4";"2";HEX(0D)', ["{1}"], "? 42 42"),
    ("ON ERROR C$,L$ GOTO 20:INPUT A|PRINT C$", ["{1}"], "? 08"),
    ("DIM A$2:DATA LOAD BT /01,A$:PRINT A$", ["XY"], "XY"),
    ("LIST S 10,10:CLEAR P 10|REM", [], "10 LIST S 10,10:CLEAR P10"),
    ("A=1:GOTO 20|LIST V:LIST $", [], "A - 0010 0020 - 0010"),
    ("RENUMBER|REM", ["LIST 20"], ":LIST 20 20 REM :"),
]

PRINTING = NUMBERS + STRINGS + CONTROL + MATRICES + FILES + EDITING


@pytest.mark.parametrize(("program", "expected"), PRINTING, ids=lambda text: text[:40])
def test_prints(program, expected):
    assert printed(numbered(program)) == expected


@pytest.mark.parametrize(("program", "expected"), LAYOUT, ids=lambda text: text[:40])
def test_lays_out(program, expected):
    assert screen(numbered(program)).replace(" ", "_").replace("\n", "/") == expected


@pytest.mark.parametrize(("program", "answers", "expected"), ANSWERED, ids=range(len(ANSWERED)))
def test_takes_answers(program, answers, expected):
    assert printed(numbered(program), *answers) == expected


@pytest.mark.parametrize(("program", "code"), ERRORS, ids=lambda text: text[:40])
def test_fails(program, code):
    script, turn = start(numbered(program))
    assert script.machine.failure.code == code
    assert turn.rows[-1].strip() == f"^ERR {code}"


@pytest.mark.parametrize(
    ("statement", "named"),
    [
        ("$GIO /34,(HEX(01),A$)", "$GIO"),
        ("ASMB A$*", "ASMB"),
        ("DATA SAVE A$", "DATA SAVE"),
        ("ASMB ,76000,A", "ASMB"),
        ('LOAD "TAPE"', "LOAD"),
        ("MAT MERGE A$() TO B$(),C$(),D$()", "MAT MERGE"),
        ("MAT CONVERT A() TO B$()(1,2)", "MAT CONVERT"),
        ("DATA SAVE BT /33,A$", "DATA SAVE BT: this emulator has no device 33"),
        ("SELECT CO 10", "device 10 (the graphics screen)"),
    ],
)
def test_what_it_cannot_do_it_refuses_by_name_and_no_trap_hides(statement, named):
    script, turn = start(f'10 ON ERROR C$,L$ GOTO 30:PRINT "BEFORE"\n20 {statement}\n30 REM')
    assert turn.rows[0] == "BEFORE"
    assert (script.machine.failure.line, script.machine.failure.code) == (20, None)
    assert named in script.machine.failure.message


def test_every_statement_that_runs_has_a_program_above():
    programs = [case[0] for case in PRINTING + LAYOUT + ERRORS + ANSWERED]
    programs += [case[0] for case in test_packing.PRINTING + test_drives.PRINTING]
    programs += [case[0] for case in test_graphics.DRAWINGS]
    used = {
        statement.form
        for program in programs
        for _, statement in parse_source(numbered(program)).program.statements()
    }
    assert [form for form in FORMS if runs(form) and form not in used] == []
