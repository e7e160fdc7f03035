"""Every statement of BASIC 02: its keyword, its verb byte, the shape of its operands, its traits.

This one table drives parsing, listing, encoding, decoding and highlighting. The quoted names are
the roles by which the machine asks for an operand.
"""

from iskra.basic.shapes import Choice, Opt, Repeat, RunTime, Seq, Slot, listing
from iskra.basic.terms import (
    BYTE_OR_STRING,
    CLOSE,
    COMMA,
    EQUALS,
    OPEN,
    RELATIONS,
    TWO_BYTES,
    UNPROVEN,
    WHOLE,
    bound,
    cell,
    character,
    close_,
    comma_,
    equals_,
    field,
    hex_byte,
    item,
    jump,
    literal,
    number,
    number_format,
    open_,
    receiver,
    scalar,
    string,
    target,
    value,
)
from iskra.basic.tree import Form, Mark, Shape, Trait

INERT, DECLARES, JUMPS = Trait.INERT, Trait.DECLARES, Trait.JUMPS
OPENS, CLOSES = Trait.OPENS, Trait.CLOSES
WAITS, USES_DISK = Trait.WAITS, Trait.DISK

NOTHING = Seq()
TO, STEP, FROM, THEN = Mark("TO", "D1"), Mark("STEP", "D2"), Mark("FROM", "CA"), Mark("THEN", "D3")
ALL, END = Mark("ALL", "CB", "all"), Mark("END", "D7", "end")
DOLLAR = Opt(Mark("$", "D6", "dollar"))
TRANSFER = Choice(Mark("GOTO", "CD", "how"), Mark("GOSUB", "CC", "how"))
SEPARATOR = Choice(Mark(";", "DD", "separator"), Mark(",", "DE", "separator"))

ASSIGNMENT = Choice(
    Seq(listing(cell("target"), comma_), EQUALS, number("value")),
    Seq(listing(field("target"), comma_), EQUALS, string("value")),
)
TARGETS = listing(target, comma_)
RECEIVERS = listing(receiver("target"), comma_)
ITEMS = listing(item, COMMA)
DECLARATIONS = listing(Slot("declaration"), comma_)
PROMPT = Opt(literal("prompt"), comma_)
LABEL = Slot("label")
BYTE_OPERATION = Seq(field, comma_, BYTE_OR_STRING, close_)
FORMAT = Seq(open_, number_format, close_)

DEVICE = Seq(Mark("/", "DC DE"), hex_byte("address"))
SLOT = Seq(Mark("#", "DB"), number("slot"))
ON_DEVICE, IN_SLOT = Opt(DEVICE, COMMA), Opt(SLOT, COMMA)
VIA = Opt(Choice(SLOT, DEVICE), COMMA)
F_OR_R = Choice(Mark("F", "00", "drive"), Mark("R", "01", "drive"))
DRIVE = Choice(F_OR_R, Mark("T", "02", "drive"))
DISK, DISK_TO_WRITE = Seq(DRIVE, VIA), Seq(DRIVE, DOLLAR, VIA)
# The manual puts it after the slot or the address; on disks it is seen only before them.
LATE_DOLLAR = Opt(Mark("$", None, "dollar"))
NAME = string("name")
ROOM = Seq(OPEN, value("room"), CLOSE)
SECTOR = Seq(OPEN, value("sector"), Opt(COMMA, target("following")), CLOSE)
DISTANCE = Seq(number("count"), Opt(Mark("S", "05", "sectors")))
# The letter is a flag unless it begins the name of a string variable.
SAVED_AS = Opt(
    Choice(
        *(
            Mark(letter, code, "saved_as", unless=r"\d?\$")
            for letter, code in (("T", "D2"), ("G", "D1"), ("P", None))
        )
    )
)
THROUGH = Mark(",", "DE", "through")
LINES = Seq(Opt(UNPROVEN, bound("first")), Opt(UNPROVEN, THROUGH, Opt(bound("last"))))
LINES_AND_START = Seq(
    Opt(bound("first")), Opt(COMMA, Opt(bound("last")), Opt(COMMA, bound("start")))
)


def print_list(*printable: Shape) -> Shape:
    return Seq(Opt(Choice(*printable)), Repeat(SEPARATOR, Opt(Choice(*printable))))


def selection(word: str, code: str | None, *rest: Shape) -> Shape:
    return Seq(Mark(word, code, "selection"), *rest)


ADDRESS = hex_byte("address")
WIDTH = Opt(Mark("(", "EB"), Slot("width"), close_)
SELECTION = Choice(
    selection("#", "00", Slot("digit"), ADDRESS, Opt(F_OR_R)),
    selection("DISK", "0A", ADDRESS, Opt(F_OR_R)),
    selection("LIST", "06", ADDRESS, WIDTH),
    selection("PRINT", "07", ADDRESS, WIDTH),
    selection("PLOT", "08", ADDRESS),
    selection("TAPE", "09", ADDRESS, WIDTH),
    selection("CI", "0B", ADDRESS),
    selection("CO", "0C", ADDRESS, WIDTH),
    selection("INPUT", None, ADDRESS),
    selection("D", "01"),
    selection("R", "02"),
    selection("G", "03"),
    selection("P", "05", Opt(Slot("digit"))),
)


def matrix(role: str) -> Shape:
    return Seq(WHOLE, Slot("array_name", role))


def operation(text: str, code: str | None) -> Mark:
    return Mark(text, code, "operation")


SIZE = Seq(OPEN, number("size"), Opt(COMMA, number("size")), CLOSE)
RESIZED = Seq(matrix("matrix"), Opt(SIZE, Opt(number("length"))))
MATRIX_VALUE = Choice(
    Seq(
        Choice(operation("ZER", "EF"), operation("CON", "F0"), operation("IDN", "EE")),
        Opt(UNPROVEN, SIZE),
    ),
    Seq(operation("TRN(", None), matrix("source"), close_),
    Seq(operation("INV(", None), matrix("source"), close_, Opt(comma_, cell("target"))),
    Seq(operation("(", None), number("factor"), Mark(")*", None), matrix("source")),
    Seq(
        matrix("source"),
        Opt(
            Choice(operation("+", "EA"), operation("-", None), operation("*", None)),
            matrix("source"),
        ),
    ),
)
SOUGHT = string("sought")
SEARCH_FOR = Choice(
    Seq(Choice(*RELATIONS, Mark("*", None, "relation"), Mark("%", None, "relation")), SOUGHT),
    Seq(Mark("#", None, "relation"), SOUGHT, comma_, SOUGHT),
)
FIELD_FORMAT = Seq(OPEN, Choice(Mark("F", "01"), Mark("D", "02")), EQUALS, string, CLOSE, field)

ASSIGN = Form("assignment", "36", ASSIGNMENT, listed="")
# A line that was stored though it could not be read; the machine keeps those too.
UNREADABLE = Form("unreadable", None, NOTHING, listed="")

# fmt: off
_DESCRIBED = (
    Form("REM", "56", Slot("remark"), INERT, listed="REM"),
    Form("%", "3F", Slot("rest", "image"), INERT, listed="%"),
    ASSIGN,
    Form("LET", "35", ASSIGNMENT),
    Form("DIM", "46", DECLARATIONS, DECLARES),
    Form("COM", "4E", DECLARATIONS, DECLARES),
    Form("COM CLEAR", "37", Opt(receiver("variable"))),
    Form("DATA", "29", listing(Slot("datum"), comma_), INERT, trailer=2),
    Form("READ", "44", TARGETS),
    Form("RESTORE", "51", Seq(Opt(number), Opt(COMMA, jump))),
    Form("DEFFN", "5A", Seq(character("name"), RunTime(2), open_, scalar, close_, equals_, number),
         INERT),

    Form("GOTO", "21", jump, JUMPS),
    Form("IF", "24", Seq(Slot("condition"), THEN, jump), JUMPS),
    Form("ON", "26", Seq(number, TRANSFER, listing(jump, comma_)), JUMPS | OPENS),
    Form("GOSUB", "22", jump, JUMPS | OPENS),
    Form("RETURN", "5E", NOTHING, JUMPS | CLOSES),
    Form("RETURN CLEAR", "30", Opt(ALL), CLOSES),
    Form("DEFFN'", "27", Seq(LABEL, RunTime(4), Opt(open_, TARGETS, close_)), DECLARES),
    Form("DEFFN' text", "3A", Seq(LABEL, RunTime(4), listing(literal, Mark(";", None))), INERT,
         listed="DEFFN'"),
    Form("GOSUB'", "23", Seq(LABEL, Opt(open_, listing(value, COMMA), close_)), JUMPS | OPENS),
    Form("FOR", "57", Seq(scalar, equals_, number("first"), TO, number("last"),
                          Opt(STEP, number("step"))), OPENS),
    Form("NEXT", "52", scalar, JUMPS | CLOSES),
    Form("STOP", "42", Seq(Opt(literal("text")), Opt(Mark("#", None, "numbered"))), JUMPS),
    Form("END", "59", NOTHING, JUMPS),
    Form("ON ERROR", "34", Opt(field("target"), comma_, field("target"),
                               Choice(TRANSFER, Mark("THEN", "D3", "how")), jump)),

    Form("PRINT", "4C", Seq(ON_DEVICE, print_list(Slot("tab"), Slot("at"), value))),
    Form("PRINTUSING", "28", Seq(ON_DEVICE, Choice(string("image"), Seq(Mark("", "E7"), jump)),
                                 Repeat(SEPARATOR, Opt(value)))),
    Form("HEXPRINT", "50", print_list(Slot("tab"), string("value"))),
    Form("INPUT", "41", Seq(DOLLAR, PROMPT, TARGETS), WAITS),
    Form("LINPUT", "06 24", Seq(PROMPT, Opt(Mark("-", "E9", "unmarked")), field), WAITS),
    Form("KEYIN", "25", Seq(field, comma_, jump("ordinary"), comma_, jump("special")),
         JUMPS | WAITS),
    Form("SELECT", "54", listing(SELECTION, COMMA)),

    Form("CONVERT", "47", Choice(Seq(string, TO, cell("target")),
                                 Seq(number, TO, field, comma_, FORMAT))),
    Form("INIT", "64", Seq(open_, BYTE_OR_STRING, close_, listing(field, comma_))),
    Form("BIN(", "4B", Seq(field, TWO_BYTES, close_, equals_, number)),
    Form("AND(", "43", BYTE_OPERATION),
    Form("OR(", "61", BYTE_OPERATION),
    Form("XOR(", "62", BYTE_OPERATION),
    Form("BOOL", "45", Seq(UNPROVEN, Slot("hex_digit", "table"), open_, BYTE_OPERATION)),
    Form("ADD", "4A", Seq(open_, BYTE_OPERATION)),
    Form("ADD C", "63", Seq(open_, BYTE_OPERATION)),
    Form("ROTATE", "4D", Seq(Opt(Mark("C", "D4", "carry")), OPEN, field, COMMA, number, CLOSE)),
    Form("PACK(", "48", Seq(number_format, close_, field, FROM, ITEMS)),
    Form("UNPACK(", "5D", Seq(number_format, close_, field, TO, RECEIVERS)),
    Form("REPLACE", "06 26", Seq(cell("target"), COMMA, field, COMMA, SOUGHT,
                                 Opt(COMMA, SOUGHT))),
    Form("$TRAN(", "06 0C", Seq(field, COMMA, string("table"), CLOSE,
                                Opt(Slot("mask")),
                                Opt(Mark("R", "DE 00", "pairs")))),
    Form("MAT COPY", "06 06", Seq(Opt(Mark("-", "E9", "read_back")), field("source"), TO,
                                  Opt(Mark("-", "E9", "write_back")), field)),
    Form("MAT SEARCH", "06 0A", Seq(field("source"), COMMA, SEARCH_FOR, TO, field,
                                    Opt(STEP, number("step")))),

    Form("MAT", "06 01", Seq(matrix("matrix"), EQUALS, MATRIX_VALUE)),
    Form("MAT REDIM", "06 02", listing(Seq(matrix("matrix"), SIZE, Opt(number("length"))), COMMA)),
    Form("MAT READ", "06 03", Seq(UNPROVEN, listing(RESIZED, COMMA))),
    Form("MAT INPUT", "06 04", Seq(UNPROVEN, listing(RESIZED, COMMA)), WAITS),
    Form("MAT PRINT", "06 05", Seq(UNPROVEN, matrix("matrix"),
                                   Repeat(SEPARATOR, Opt(matrix("matrix")))), WAITS),

    Form("SCRATCH DISK", "82", Seq(DISK, Opt(Mark("LS", "06"), EQUALS, number("index"), COMMA),
                                   END, EQUALS, number("last")), USES_DISK),
    Form("SCRATCH", "81", Seq(DISK, listing(NAME, COMMA)), USES_DISK),
    Form("SAVE DC", "80", Seq(DISK_TO_WRITE, LATE_DOLLAR, SAVED_AS, Opt(ROOM), NAME, LINES),
         USES_DISK),
    Form("LOAD DC", "7D", Seq(DISK, NAME, LINES_AND_START), JUMPS | USES_DISK),
    Form("LIST DC", "7C", Seq(DRIVE, Opt(Choice(SLOT, DEVICE), Choice(COMMA, UNPROVEN)),
                              Opt(NAME)), WAITS | USES_DISK),
    Form("DATA SAVE DC OPEN", "78", Seq(DISK_TO_WRITE, ROOM, NAME), USES_DISK),
    Form("DATA LOAD DC OPEN", "75", Seq(DISK, NAME), USES_DISK),
    Form("DATA SAVE DC", "76", Seq(DOLLAR, IN_SLOT,
                                   Choice(END, Mark("CLOSE", None, "close"), ITEMS)), USES_DISK),
    Form("DATA SAVE DC CLOSE", "77", Opt(Choice(ALL, SLOT)), USES_DISK),
    Form("DATA LOAD DC", "74", Seq(IN_SLOT, RECEIVERS), USES_DISK),
    Form("IF END THEN", "1E", jump, JUMPS | USES_DISK),
    Form("DSKIP", "7A", Seq(IN_SLOT, Choice(END, DISTANCE)), USES_DISK),
    Form("DBACKSPACE", "79", Seq(IN_SLOT, Choice(Mark("BEG", "D6", "end"), DISTANCE)), USES_DISK),
    Form("LIMITS", "7B", Seq(DISK, Opt(NAME, comma_), cell("target"), comma_, cell("target"),
                             comma_, cell("target"), Opt(comma_, cell("target"))), USES_DISK),
    Form("DATA SAVE DA", "6F", Seq(DISK_TO_WRITE, SECTOR, Choice(END, ITEMS)), USES_DISK),
    Form("DATA LOAD DA", "71", Seq(DISK, SECTOR, RECEIVERS), USES_DISK),
    Form("DATA SAVE BA", "6E", Seq(DISK_TO_WRITE, SECTOR, string), USES_DISK),
    Form("DATA LOAD BA", "70", Seq(DISK, SECTOR, field), USES_DISK),
    Form("SAVE DA", "73", Seq(UNPROVEN, DISK_TO_WRITE, SAVED_AS, SECTOR, LINES), USES_DISK),
    Form("LOAD DA", "72", Seq(UNPROVEN, DISK, SECTOR, LINES_AND_START), JUMPS | USES_DISK),
    Form("DATA SAVE BT", "68", Seq(VIA, string)),
    Form("DATA LOAD BT", "66", Seq(VIA, field), WAITS),

    Form("RUN", "2F", Opt(UNPROVEN, jump), JUMPS),
    Form("LIST", "2E", LINES, WAITS),
    Form("LIST S", "33", LINES, WAITS),
    Form("CLEAR", "2C", Opt(Choice(Mark("V", "11", "what"), Mark("N", "12", "what"),
                                   Seq(Mark("P", "14", "what"), LINES))), JUMPS),
    Form("RENUMBER", "2B", Seq(Opt(UNPROVEN, bound("first")),
                               Opt(UNPROVEN, COMMA, Opt(bound("new")), Opt(COMMA, bound("step")))),
         JUMPS),

    # Real programs show how these are written, but no source says what they do.
    Form("$GIO", "40", Seq(Opt(Mark("'", "D5")), VIA, open_, string, Opt(comma_, field), close_)),
    Form("ASMB", "06 25", Choice(Seq(field, Mark("*", "DF")),
                                 Seq(Opt(item), Repeat(COMMA, Opt(item))))),
    Form("$PACK", "06 0D", Seq(FIELD_FORMAT, FROM, ITEMS)),
    Form("$UNPACK", "06 0E", Seq(FIELD_FORMAT, TO, RECEIVERS)),
    Form("MAT SORT", "06 0B", Seq(field, TO, field, COMMA, field)),
    Form("MAT MOVE", "06 09", Seq(receiver, COMMA, field, Opt(COMMA, number), TO, receiver)),
    Form("LOAD", "2D", Choice(Seq(Mark("", "DD"), field, LINES_AND_START), Slot("unchecked")),
         JUMPS),
    Form("SAVE", "2A", Choice(Seq(Mark("", "DD"), field, LINES_AND_START), Slot("unchecked"))),
)
# fmt: on

# Only the keyword and the verb of these are known, so what follows is kept as it was typed.
_UNDESCRIBED = """
    PLOT=0600, $OPEN=060F, DOT=0613, DDRAW=0614, DRAW=0615, NPLOT=0619, $MOVE=061A, TURN=061B,
    STRETCH=061C, FRAME=061D, LABEL=061E, $COPY=061F, $LET=0622, WINDOW=0623,
    DATA LOAD=39, DATA SAVE=49, DATA RESAVE=5B, REWIND=53, BACKSPACE=55, SKIP=58,
    TRACE=5F, TRACE OFF=38, RES=5C, LIST RES=65
"""
_UNDESCRIBED_ON_DISK = "COPY=6D, MOVE=7E, MOVE END=7F, VERIFY=83"

FORMS: tuple[Form, ...] = (
    *_DESCRIBED,
    *(
        Form(keyword.strip(), verb, Slot("unchecked"), traits)
        for entries, traits in ((_UNDESCRIBED, Trait.NONE), (_UNDESCRIBED_ON_DISK, USES_DISK))
        for keyword, verb in (entry.split("=") for entry in entries.split(","))
    ),
)
