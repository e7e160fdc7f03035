"""Every statement of BASIC 02: its keyword, its verb byte, the shape of its operands, its traits.

This one table drives parsing, listing, encoding, decoding and highlighting. The quoted names are
the roles by which the machine asks for an operand. An operand is only read, unless it is marked
with `sets`, `updates` or `used_as`; the cross-reference comes from those marks.
"""

from iskra.basic.shapes import (
    Choice,
    Ending,
    Former,
    Opt,
    Repeat,
    RunTime,
    Seq,
    Slot,
    Tolerated,
    listing,
    sets,
    updates,
)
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
from iskra.basic.tree import Form, Mark, Shape, Trait, Use
from iskra.messages import Message

INERT, DECLARES, JUMPS = Trait.INERT, Trait.DECLARES, Trait.JUMPS
OPENS, CLOSES = Trait.OPENS, Trait.CLOSES
WAITS, DRAWS, USES_DISK = Trait.WAITS, Trait.DRAWS, Trait.DISK

NOTHING, ENDING = Seq(), Ending()
TO, STEP, FROM, THEN = Mark("TO", "D1"), Mark("STEP", "D2"), Mark("FROM", "CA"), Mark("THEN", "D3")
ALL, END = Mark("ALL", "CB", "all"), Mark("END", "D7", "end")
DOLLAR = Opt(Mark("$", "D6", "dollar"))
TRANSFER = Choice(Mark("GOTO", "CD", "how"), Mark("GOSUB", "CC", "how"))
SEPARATOR = Choice(Mark(";", "DD", "separator"), Mark(",", "DE", "separator"))

CELL = sets(cell("target"))
ASSIGNMENT = Choice(
    Seq(listing(CELL, comma_), EQUALS, number("value")),
    Seq(listing(sets(field("target")), comma_), EQUALS, string("value")),
)
TARGETS = listing(sets(target), comma_)
RECEIVERS = listing(sets(receiver("target")), comma_)
ITEMS = listing(item, COMMA)
DECLARATIONS = listing(Slot("declaration", use="declare"), comma_)
PROMPT = Opt(literal("prompt"), comma_)
LABEL = Slot("label")
BYTE_OPERATION = Seq(updates(field), comma_, BYTE_OR_STRING, close_)
FORMAT = Seq(Choice(number_format, field("number_format")), close_)


def device(role: str) -> Shape:
    # A string comes first, or B1$ would be taken for the address B1.
    return Seq(Mark("/", "DC"), Choice(field(role), Seq(Mark("", "DE"), hex_byte(role))))


def slot(role: str) -> Shape:
    return Seq(Mark("#", "DB"), number(role))


def drive(role: str, letters: str = "FRT") -> Shape:
    return Choice(*(Mark(letter, f"{code:02}", role) for code, letter in enumerate(letters)))


DEVICE, SLOT = device("address"), slot("slot")
ON_DEVICE, IN_SLOT = Opt(DEVICE, COMMA), Opt(SLOT, COMMA)
WAY = Choice(SLOT, DEVICE)
VIA = Opt(WAY, COMMA)
F_OR_R, DRIVE = drive("drive", "FR"), drive("drive")
DISK, DISK_TO_WRITE = Seq(DRIVE, VIA), Seq(DRIVE, DOLLAR, VIA)
# The manual puts it after the slot or the address; on disks it is seen only before them.
LATE_DOLLAR = Opt(Mark("$", None, "dollar"))
NAME = string("name")
ROOM = Seq(OPEN, value("room"), CLOSE)
SECTOR = Seq(OPEN, value("sector"), Opt(COMMA, sets(target("following"))), CLOSE)
DISTANCE = Seq(number("count"), Opt(Mark("S", "05", "sectors")))
# The letter is a flag unless it begins the name of a string variable.
SAVED_AS = Opt(
    Choice(
        *(
            Mark(letter, code, "saved_as", unless=r"\d?\$")
            for letter, code in (("T", "D2"), ("G", "D1"), ("P", "D3"))
        )
    )
)
THROUGH = Mark(",", "DE", "through")
TO_LINE = Opt(UNPROVEN, THROUGH, Opt(bound("last")))
LINES = Seq(Opt(UNPROVEN, bound("first")), TO_LINE)
BOTH_LINES = Seq(bound("first"), THROUGH, bound("last"))
SECTORS = Seq(open_, number("first"), COMMA, number("last"), close_)

LISTED_ON = Opt(UNPROVEN, WAY, Choice(COMMA, ENDING))
LISTED_LINES = Seq(Opt(Mark("*", None), string("text")), LINES)
# The letter is a flag unless it begins a variable's name, or a range starts with it.
PAGED = Opt(Mark("S", None, "paged", unless=r"[$%(,]|\d"))
NAMES = Seq(Opt(Slot("variable_name", "first")), Opt(THROUGH, Opt(Slot("variable_name", "last"))))


def lines_and(start: Slot) -> Shape:
    return Seq(Opt(bound("first")), Opt(COMMA, Opt(bound("last")), Opt(COMMA, start)))


FOREIGN = bound.used_as("foreign")
LINES_AND_START, OVERLAY = lines_and(bound("start")), lines_and(FOREIGN("start"))


def then(way: Shape, operand: Shape) -> Shape:
    """A slot or an address, and an operand; either may be missing, and the comma with it."""
    return Choice(Seq(way, Opt(COMMA, operand)), Opt(Tolerated(comma_), operand))


def to_disk(operand: Shape) -> Shape:
    return Seq(TO, drive("to_drive"), then(Choice(slot("to_slot"), device("to_address")), operand))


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
    selection("PLOT", "08", ADDRESS, WIDTH),
    selection("TAPE", "09", ADDRESS, WIDTH),
    selection("CI", "0B", ADDRESS),
    selection("CO", "0C", ADDRESS, WIDTH),
    selection("INPUT", None, ADDRESS),
    selection("D", "01"),
    selection("R", "02"),
    selection("G", "03"),
    selection("P", "05", Opt(Slot("digit"))),
)


def matrix(role: str, use: Use = "read") -> Shape:
    return Seq(WHOLE, Slot("array_name", role, use))


def operation(text: str, code: str | None) -> Mark:
    return Mark(text, code, "operation")


SIZE = Seq(OPEN, number("size"), Opt(COMMA, number("size")), CLOSE)
NEW_MATRIX = matrix("matrix", "set")
RESIZED = Seq(NEW_MATRIX, Opt(SIZE, Opt(number("length"))))
MATRIX_VALUE = Choice(
    Seq(Choice(operation("ZER", "EF"), operation("CON", "F0"), operation("IDN", "EE")), Opt(SIZE)),
    Seq(operation("TRN(", "EC EB"), matrix("source"), CLOSE),
    Seq(operation("INV(", "ED EB"), matrix("source"), CLOSE, Opt(COMMA, CELL)),
    Seq(operation("(", "EB"), number("factor"), Mark(")*", "D0 DF"), matrix("source")),
    Seq(
        matrix("source"),
        Opt(
            Choice(operation("+", "EA"), operation("-", "E9"), operation("*", "DF")),
            matrix("source"),
        ),
    ),
)
SOUGHT = string("sought")
SEARCH_FOR = Choice(
    Seq(Choice(*RELATIONS, Mark("*", "DF", "relation"), Mark("%", "DA", "relation")), SOUGHT),
    Seq(Mark("#", "DB", "relation"), SOUGHT, COMMA, SOUGHT),
)

STRINGS, NUMBERS = Slot("string_array"), Slot("number_array")
LEFT, RIGHT = Mark("<", "D7"), Mark(">", "D4")
PART = Seq(number("start"), COMMA, number("length"))
PACKING = Choice(Mark("D", "01", "kind"), Mark("F", "02", "kind"))


def packed(buffer: Slot) -> Shape:
    return Seq(
        Choice(
            Seq(OPEN, PACKING, EQUALS, string("layout"), CLOSE, buffer),
            Seq(buffer, Opt(LEFT, PART, RIGHT)),
        ),
        Opt(COMMA, sets(cell("count"))),
    )


BUFFER = STRINGS("buffer")
PICTURE = updates(BUFFER)
ACTIONS = (Mark(letter, f"{code:X}", "action") for code, letter in enumerate("UDRSC", 0xE5))
PLOT_GROUP = Seq(
    *(Mark("", "", "group"), Opt(number("count")), LEFT),
    *(Opt(number("x")), COMMA, Opt(number("y")), COMMA, Opt(Choice(string("text"), *ACTIONS))),
    RIGHT,
)


def coordinates(*roles: str) -> Shape:
    return Seq(*(part for role in roles for part in (COMMA, number(role))))


def let_buffer(role: str, use: Use = "read") -> Shape:
    partial = Seq(Slot("array_name", role, use), open_, number("unknown"), COMMA, CLOSE)
    return Choice(STRINGS(role).used_as(use), partial)


POINT = Seq(PICTURE, coordinates("x", "y"))
UNITS = Seq(sets(BUFFER), coordinates("x", "y"))

ASSIGN = Form(Message("assignment"), "36", ASSIGNMENT, listed="")
# A line that was stored though it could not be read; the machine keeps those too.
UNREADABLE = Form("unreadable", None, NOTHING, listed="")

# fmt: off
FORMS: tuple[Form, ...] = (
    Form("REM", "56", Slot("remark"), INERT, listed="REM"),
    Form("%", "3F", Slot("rest", "image"), INERT, listed="%"),
    ASSIGN,
    Form("LET", "35", ASSIGNMENT),
    Form("DIM", "46", DECLARATIONS, DECLARES),
    Form("COM", "4E", DECLARATIONS, DECLARES),
    Form("COM CLEAR", "37", Opt(receiver("variable").used_as("declare"))),
    Form("DATA", "29", listing(Slot("datum"), comma_), INERT, trailer=2),
    Form("READ", "44", TARGETS),
    Form("RESTORE", "51", Seq(Opt(number), Opt(COMMA, jump.used_as("data")))),
    Form("DEFFN", "5A", Seq(character("name"), RunTime(2), open_, scalar.used_as("parameter"),
                            close_, equals_, number), INERT),

    Form("GOTO", "21", jump, JUMPS),
    Form("IF", "24", Seq(Slot("condition"), THEN, jump), JUMPS),
    Form("ON", "26", Seq(number, TRANSFER, listing(jump, comma_)), JUMPS | OPENS),
    Form("GOSUB", "22", jump.used_as("call"), JUMPS | OPENS),
    Form("RETURN", "5E", NOTHING, JUMPS | CLOSES),
    Form("RETURN CLEAR", "30", Opt(ALL), CLOSES),
    Form("DEFFN'", "27", Seq(LABEL, RunTime(4), Opt(open_, TARGETS, close_)), DECLARES),
    Form(Message("DEFFN' text"), "3A", Seq(LABEL, RunTime(4), listing(literal, Mark(";", ""))),
         INERT, listed="DEFFN'"),
    Form("GOSUB'", "23", Seq(LABEL, Opt(open_, listing(value, COMMA), close_)), JUMPS | OPENS),
    Form("FOR", "57", Seq(sets(scalar), equals_, number("first"), TO, number("last"),
                          Opt(STEP, number("step"))), OPENS),
    Form("NEXT", "52", updates(scalar), JUMPS | CLOSES),
    Form("STOP", "42", Seq(Opt(literal("text")), Opt(Mark("#", "DB", "numbered"))), JUMPS),
    Form("END", "59", NOTHING, JUMPS),
    Form("ON ERROR", "34", Opt(sets(field("target")), comma_, sets(field("target")),
                               Choice(TRANSFER, Mark("THEN", "D3", "how")), jump)),

    Form("PRINT", "4C", Seq(Opt(WAY, Choice(COMMA, ENDING)),
                            print_list(Slot("tab"), Slot("at"), value))),
    Form("PRINTUSING", "28", Seq(ON_DEVICE, Choice(string("image"),
                                                   Seq(Mark("", "E7"), jump.used_as("image"))),
                                 Repeat(SEPARATOR, Opt(value)))),
    Form("HEXPRINT", "50", print_list(Slot("tab"), string("value"))),
    Form("INPUT", "41", Seq(DOLLAR, PROMPT, TARGETS), WAITS),
    Form("LINPUT", "06 24", Seq(PROMPT, Opt(Mark("-", "E9", "unmarked")), updates(field)), WAITS),
    Form("KEYIN", "25", Seq(sets(field), comma_, jump("ordinary"), comma_, jump("special")),
         JUMPS | WAITS),
    Form("SELECT", "54", listing(SELECTION, COMMA)),

    Form("CONVERT", "47", Choice(Seq(string, TO, CELL),
                                 Seq(number, TO, sets(field), comma_, open_, FORMAT))),
    Form("INIT", "64", Seq(open_, BYTE_OR_STRING, close_, listing(sets(field), comma_))),
    Form("BIN(", "4B", Seq(sets(field), TWO_BYTES, close_, equals_, number)),
    Form("AND(", "43", BYTE_OPERATION),
    Form("OR(", "61", BYTE_OPERATION),
    Form("XOR(", "62", BYTE_OPERATION),
    Form("BOOL", "45", Seq(Slot("hex_digit", "table"), open_, BYTE_OPERATION)),
    Form("ADD", "4A", Seq(open_, BYTE_OPERATION)),
    Form("ADD C", "63", Seq(open_, BYTE_OPERATION)),
    Form("ROTATE", "4D", Seq(Opt(Mark("C", "D4", "carry")), OPEN, updates(field), COMMA, number,
                             CLOSE)),
    Form("PACK(", "48", Seq(FORMAT, sets(field), FROM, ITEMS)),
    Form("UNPACK(", "5D", Seq(FORMAT, field, TO, Choice(
        Seq(listing(sets(receiver("target")), COMMA), ENDING), Former(RECEIVERS)))),
    Form("$PACK", "06 0D", Seq(packed(sets(field)), FROM, Choice(
        Seq(listing(receiver("item"), comma_), ENDING), Former(ITEMS)))),
    Form("$UNPACK", "06 0E", Seq(packed(field), TO, RECEIVERS)),
    Form("REPLACE", "06 26", Seq(CELL, COMMA, updates(field), COMMA, SOUGHT, Opt(COMMA, SOUGHT))),
    Form("$TRAN(", "06 0C", Seq(updates(field), COMMA, string("table"), CLOSE,
                                Opt(Slot("mask")),
                                Opt(Mark("R", "DE 00", "pairs")))),
    Form("MAT COPY", "06 06", Seq(Opt(Mark("-", "E9", "read_back")), field("source"), TO,
                                  Opt(Mark("-", "E9", "write_back")), sets(field))),
    Form("MAT SEARCH", "06 0A", Seq(field("source"), COMMA, SEARCH_FOR, TO, sets(field),
                                    Opt(STEP, number("step")))),

    Form("MAT", "06 01", Seq(NEW_MATRIX, EQUALS, MATRIX_VALUE)),
    Form("MAT REDIM", "06 02", listing(Seq(NEW_MATRIX, SIZE, Opt(number("length"))), COMMA)),
    Form("MAT READ", "06 03", listing(RESIZED, COMMA)),
    Form("MAT INPUT", "06 04", listing(RESIZED, COMMA), WAITS),
    Form("MAT PRINT", "06 05", Seq(VIA, matrix("matrix"), Repeat(SEPARATOR, Opt(matrix("matrix")))),
         WAITS),
    Form("MAT CONVERT", "06 07", Seq(NUMBERS("source"), TO, sets(STRINGS("result")), Opt(SIZE))),
    Form("MAT SORT", "06 0B", Seq(field("source"), TO, sets(field("work")), COMMA,
                                  sets(field("locators")))),
    Form("MAT MOVE", "06 09", Seq(receiver("source"), Opt(OPEN, PART, CLOSE), COMMA,
                                  field("locators"), Opt(COMMA, updates(number("count"))), TO,
                                  sets(receiver("result")))),
    Form("MAT MERGE", "06 08", Seq(STRINGS("source"), TO, updates(STRINGS("control")), COMMA,
                                   sets(STRINGS("work")), COMMA, sets(STRINGS("locators")))),

    Form("SCRATCH DISK", "82", Seq(DISK, Opt(Mark("LS", "06"), EQUALS, number("index"), COMMA),
                                   END, EQUALS, number("last")), USES_DISK),
    Form("SCRATCH", "81", Seq(DISK, listing(NAME, COMMA)), USES_DISK),
    Form("SAVE DC", "80", Seq(DISK_TO_WRITE, LATE_DOLLAR, SAVED_AS, Opt(ROOM), NAME, LINES),
         USES_DISK),
    Form("LOAD DC", "7D", Seq(DISK, NAME, OVERLAY), JUMPS | USES_DISK),
    Form("LIST DC", "7C", Seq(DRIVE, Opt(WAY, Choice(COMMA, UNPROVEN)),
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
    Form("LIMITS", "7B", Seq(DISK, Opt(NAME, comma_), CELL, comma_, CELL, comma_, CELL,
                             Opt(comma_, CELL)), USES_DISK),
    Form("DATA SAVE DA", "6F", Seq(DISK_TO_WRITE, SECTOR, Choice(END, ITEMS)), USES_DISK),
    Form("DATA LOAD DA", "71", Seq(DISK, SECTOR, RECEIVERS), USES_DISK),
    Form("DATA SAVE BA", "6E", Seq(DISK_TO_WRITE, SECTOR, string), USES_DISK),
    Form("DATA LOAD BA", "70", Seq(DISK, SECTOR, sets(field)), USES_DISK),
    Form("SAVE DA", "73", Seq(UNPROVEN, DISK_TO_WRITE, SAVED_AS, SECTOR, LINES), USES_DISK),
    Form("LOAD DA", "72", Seq(UNPROVEN, DISK, SECTOR, OVERLAY), JUMPS | USES_DISK),
    Form("VERIFY", "83", Seq(DRIVE, then(WAY, SECTORS)), USES_DISK),
    Form("COPY", "6D", Seq(DISK, Opt(SECTORS), to_disk(Seq(open_, number("sector"), close_))),
         USES_DISK),
    Form("MOVE", "7E", Seq(DISK, Opt(NAME), to_disk(ROOM)), USES_DISK),
    Form("MOVE END", "7F", Seq(DISK, EQUALS, number("last")), USES_DISK),
    Form("DATA SAVE BT", "68", Seq(VIA, string), WAITS),
    Form("DATA LOAD BT", "66", Seq(VIA, sets(field)), WAITS),

    Form("RUN", "2F", Opt(UNPROVEN, jump), JUMPS),
    Form("LIST", "2E", Choice(Seq(DEVICE, COMMA, bound("first"), TO_LINE),
                              Seq(LISTED_ON, Choice(Mark("%", None, "table"), LISTED_LINES))),
         WAITS),
    Form("LIST S", "33", Seq(LISTED_ON, LISTED_LINES), WAITS),
    Form("LIST V", None, Seq(PAGED, LISTED_ON, NAMES), WAITS),
    Form("LIST $", None, Seq(Opt(Mark("S", None, "paged")), LISTED_ON, LINES), WAITS),
    Form("CLEAR", "2C", Opt(Choice(Mark("V", "11", "what"), Mark("N", "12", "what"),
                                   Seq(Mark("P", "14", "what"), Choice(BOTH_LINES, LINES)))),
         JUMPS),
    Form("RENUMBER", "2B", Seq(Opt(UNPROVEN, bound("first")),
                               Opt(UNPROVEN, COMMA, Opt(FOREIGN("new")),
                                   Opt(COMMA, FOREIGN("step")))),
         JUMPS),
    Form("TRACE", "5F", NOTHING, JUMPS),
    Form("TRACE OFF", "38", NOTHING),
    # With no string, these two are for tape.
    Form("LOAD", "2D", Choice(Seq(Mark("", "DD"), field, LINES_AND_START), Slot("unchecked")),
         JUMPS),
    Form("SAVE", "2A", Choice(Seq(Mark("", "DD"), sets(field), LINES_AND_START),
                              Slot("unchecked"))),

    # Machine code may change any variable that it is given.
    Form("$GIO", "40", Choice(
        Seq(Mark("'", "D5", "native"), VIA, Tolerated(open_), string("code"),
            Opt(comma_, updates(field)), Tolerated(close_)),
        Seq(VIA, open_, string("code"), Opt(comma_, updates(field)), close_,
            Opt(updates(field("buffer")))))),
    Form("ASMB", "06 25", Choice(Seq(field("code"), Mark("*", "DF")),
                                 Seq(Opt(updates(item("unknown"))),
                                     Repeat(COMMA, Opt(updates(item("argument"))))))),

    Form("PLOT", "06 00", Seq(VIA, listing(PLOT_GROUP, COMMA)), WAITS | DRAWS),
    Form("$OPEN", "06 0F", Seq(Opt(Mark(",", "DE", "hidden")), listing(sets(BUFFER), COMMA)),
         DRAWS),
    Form("WINDOW", "06 23", Seq(number("x0"), coordinates("x1", "y0", "y1")), DRAWS),
    Form("FRAME", "06 1D", Seq(sets(BUFFER), coordinates("x0", "x1", "y0", "y1")), DRAWS),
    Form("ORIGIN", "06 10", UNITS, DRAWS),
    Form("SCALE", "06 11", UNITS, DRAWS),
    Form("NPLOT", "06 19", POINT, DRAWS),
    Form("DNPLOT", "06 18", POINT, DRAWS),
    Form("DRAW", "06 15", POINT, DRAWS),
    Form("DDRAW", "06 14", POINT, DRAWS),
    Form("DOT", "06 13", POINT, DRAWS),
    Form("DDOT", "06 12", POINT, DRAWS),
    Form("NDOT", "06 16", POINT, DRAWS),
    Form("NDRAW", "06 17", POINT, DRAWS),
    Form("$MOVE", "06 1A", POINT, WAITS | DRAWS),
    Form("TURN", "06 1B", Seq(POINT, coordinates("angle")), WAITS | DRAWS),
    Form("STRETCH", "06 1C", Seq(POINT, coordinates("kx", "ky")), WAITS | DRAWS),
    Form("LABEL", "06 1E", Seq(PICTURE, Opt(number("size")), COMMA, Opt(number("gx")), COMMA,
                               Opt(number("gy")), COMMA, listing(value, COMMA)),
         WAITS | DRAWS),
    Form("$COPY", "06 1F", Seq(VIA, BUFFER, Opt(coordinates("x", "y"))), WAITS | DRAWS),
    Form("$LET", "06 22", Seq(let_buffer("result", "set"), EQUALS, Choice(
        Mark("0", "E9", "zero"), listing(let_buffer("buffer"), Mark("+", "EA")))),
         WAITS | DRAWS),
    Form("TRANSFORM", "06 20", Seq(BUFFER, TO, sets(NUMBERS)), DRAWS),
    Form("$PEN", "06 21", PICTURE, DRAWS),

    # Tape. Only the keyword and the verb are known, so what follows is kept as it was typed.
    Form("DATA LOAD", "39", Slot("unchecked")),
    Form("DATA SAVE", "49", Slot("unchecked")),
    Form("DATA RESAVE", "5B", Slot("unchecked")),
    Form("REWIND", "53", Slot("unchecked")),
    Form("BACKSPACE", "55", Slot("unchecked")),
    Form("SKIP", "58", Slot("unchecked")),
)
# fmt: on
