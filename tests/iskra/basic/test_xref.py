"""A program's references, variables and routines, and the spans that link to them."""

import pytest

from iskra import Line, Program, cross_reference, highlight, parse_source
from iskra.basic.parser import unreadable


def xref(text):
    return cross_reference(parse_source(text.replace("|", "\n")).program)


def outline(text):
    return [(each.first, each.name, each.title, each.callers) for each in xref(text).routines]


@pytest.mark.parametrize(
    ("statement", "kinds"),
    [
        ("GOTO 20", ["jump"]),
        ("IF END THEN 20", ["jump"]),
        ("KEYIN A$,20,20", ["jump", "jump"]),
        ("ON A GOTO 20,20", ["jump", "jump"]),
        ("ON A GOSUB 20", ["call"]),
        ("ON ERROR A$,B$ GOTO 20", ["jump"]),
        ("ON ERROR A$,B$ THEN 20", ["call"]),
        ("GOSUB 20:GOSUB'1:A=FNA(1)", ["call", "call", "call"]),
        ("GOSUB'2:A=FNB(1)", []),
        ("PRINTUSING 20,1", ["image"]),
        ("RESTORE 20,20", ["data"]),
        ('LOAD DC F"A"20,20,20', ["other", "other"]),
        ("RENUMBER 20,20,20", ["other"]),
    ],
)
def test_each_kind_of_reference(statement, kinds):
    found = xref(f"10 {statement}|20 DEFFN'1:DEFFN A(X)=X")
    assert [each[:3] for each in found.references] == [(10, 20, kind) for kind in kinds]
    assert found.callers == ({20: (10,)} if {"jump", "call"} & set(kinds) else {})


def test_a_missing_line_has_no_callers():
    found = xref("10 GOTO 99")
    assert (found.references, found.callers, found.missing) == ((), {}, ((10, 99, "jump", False),))


def test_the_first_of_two_definitions_counts():
    found = xref("10 GOSUB'1:A=FNA(1)|20 DEFFN'1:DEFFN A(X)=1|30 DEFFN'1:DEFFN A(X)=2")
    assert (found.labels, found.functions, found.callers) == ({1: 20}, {"A": 20}, {20: (10,)})


def test_variables_come_in_the_order_of_list_v_with_their_sizes():
    found = xref("10 COM B$(3)8:DIM A$5|20 A1,A,B%,A0,Z(1,1),C%(1)=0:C$=A$:MAT M=ZER")
    assert [(name, *uses.declaration) for name, uses in found.variables.items()] == [
        ("B%", "integer", (), None, False),
        *((name, "real", (), None, False) for name in ("A", "A0", "A1")),
        ("A$", "string", (), 5, False),
        ("C$", "string", (), 16, False),
        ("C%()", "integer", (10,), None, False),
        ("M()", "real", (10, 10), None, False),
        ("Z()", "real", (10, 10), None, False),
        ("B$()", "string", (3,), 8, True),
    ]


def test_a_parameter_is_not_the_global_of_its_name():
    found = xref("10 DIM X(2)|20 DEFFN A(X)=X+X(Y):X=1|30 DEFFN B(Z)=Z")
    assert {name: uses[1:] for name, uses in found.variables.items()} == {
        "X": ((), (20,), ()),
        "Y": ((), (), (20,)),
        "X()": ((10,), (), (20,)),
    }


def test_an_expression_is_only_read_where_a_variable_would_be_changed():
    found = xref("10 MAT MOVE A(),L$(),N+1 TO B():ASMB ,(K),LEN(S$),M")
    assert [name for name, uses in found.variables.items() if uses.set] == ["M", "B()"]


def test_a_faulty_line_counts_as_far_as_it_runs():
    found = cross_reference(Program((Line(10, (unreadable("A=1:GOTO 10:B=("),)),)))
    assert (list(found.variables), found.callers) == (["A"], {10: (10,)})


def test_a_program_with_no_code():
    assert cross_reference(Program()).routines == ()
    assert outline("10 REM EMPTY") == [(10, "", "EMPTY", ())]


def test_a_call_after_opening_remarks_belongs_to_their_routine():
    found = xref("10 GOSUB 120:GOSUB'1:END|100 REM *****|110 REM * SORT *|120 DEFFN'1:RETURN")
    assert found.routines[1:] == ((100, (120,), "DEFFN'1", "SORT", (10,), 110),)


def test_where_headings_are_ornamented_plain_remarks_are_comments():
    assert outline(
        "10 REM GAME|20 REM A IS THE SCORE|30 REM -- PLAY --|40 A=1|50 REM TRY AGAIN|"
        "60 IF A=1 THEN 50:GOTO 90|70 REM == LOSE ==|80 A=0|90 REM SAY GOODBYE|99 GOTO 90"
    ) == [
        (10, "", "GAME", ()),
        (30, "", "PLAY", ()),
        (70, "", "LOSE", ()),
        (90, "", "SAY GOODBYE", (60,)),
    ]


def test_elsewhere_a_short_remark_is_a_heading():
    assert outline(
        "10 A=1|20 REM PAY THE WAGES|30 A=2|40 REM A=3|50 A=4|"
        "60 REM THIS ONE IS A WHOLE SENTENCE ABOUT THE CODE|70 A=5|80 REM THE END"
    ) == [(10, "", "", ()), (20, "", "PAY THE WAGES", ())]


def test_an_error_handler_and_the_text_of_a_key_are_no_routines():
    text = "10 ON ERROR A$,B$ THEN 20|20 RETURN|30 DEFFN'1\"RUN\"|40 DEFFN'2:REM HELP"
    assert outline(text) == [(10, "", "", ()), (40, "DEFFN'2", "HELP", ())]


@pytest.mark.parametrize(
    ("remark", "title"),
    [
        (" ---- AGAIN? ----", "AGAIN?"),
        ("***ВВОД  A$", "ВВОД A$"),
        ('"ПОИСК"', "ПОИСК"),
        ('"*** ПОИСК ***"', "ПОИСК"),
        (" * * * SET N% * * *", "SET N%"),
        (' TASK "ONE" /PART 2/', 'TASK "ONE" /PART 2/'),
        ("**", ""),
    ],
)
def test_a_title_loses_its_ornament(remark, title):
    assert outline(f"10 REM{remark}") == [(10, "", title, ())]


@pytest.mark.parametrize(
    ("line", "spans"),
    [
        ("GOSUB' 7(8)", [("7", 7, "call-label")]),
        ("DEFFN'7", []),
        ("PRINT fn x(SIN(1))", [("fn", "X", "call-function"), ("x", "X", "call-function")]),
        ("DEFFN A(X)=X+Y:MAT X=ZER", [("Y", "Y", ""), (":", None, "separator"), ("X", "X()", "")]),
        ('LOAD DC R"AB"', [('"AB"', "AB", "program-in-r")]),
        ('LOAD DC F"AB "10,20,30', [('"AB "', "AB", "program"), ("10", 10, ""), ("20", 20, "")]),
        ('SAVE DC F"AB"', [('"AB"', "AB", "")]),
        ("RESTORE 1,20", [("20", 20, "")]),
        (
            'PRINT ":":REM A{3A}',
            [('":"', ":", ""), (":", None, "separator"), (" A{3A}", " A:", "remark")],
        ),
        ("A=(", [("A", "A", "")]),
    ],
)
def test_spans_say_what_they_refer_to(line, spans):
    assert [span[1:4] for span in highlight(line) if span.value or span.role] == spans


@pytest.mark.parametrize(
    ("line", "anchors"),
    [
        ("10 print a t(1,2);# pi;FNA(SIN(1))", ["print", "at", "pi", "sin"]),
        ("ON A GOTO 1:DSKIP END:END", ["on", "dskip", "end"]),
        ("IF A=1 AND B=2 THEN 5:AND(A$,01)", ["if", "and"]),
        ("DEFFN'1:DEFFN'2\"A\"", ["deffn-label", "deffn-label-text"]),
        ("STR(A$,1)=B$:REM PRINT", ["str", "rem"]),
        ("10 %##", ["image"]),
        ("PRINT (", []),
    ],
)
def test_keywords_and_functions_name_their_entries(line, anchors):
    assert [span.anchor for span in highlight(line) if span.anchor] == anchors
