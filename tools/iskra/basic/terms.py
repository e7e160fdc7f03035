"""The grammar's small parts: punctuation, slots, operators and functions."""

from iskra.basic.shapes import Choice, Opt, Seq, Slot
from iskra.basic.tree import Form, Mark, Shape

COMMA, EQUALS, OPEN, CLOSE = Mark(",", "DE"), Mark("=", "D9"), Mark("(", "EB"), Mark(")", "D0")
# Punctuation that the translated form leaves out.
comma_, equals_, open_, close_ = Mark(",", ""), Mark("=", ""), Mark("(", ""), Mark(")", "")
WHOLE, NO_SUBSCRIPTS = Mark("", "E0"), Mark("()", "")
# No disk shows how what follows is translated: it is read by analogy, but never written.
UNPROVEN = Mark("", None)

number, string, value, item = Slot("number"), Slot("string"), Slot("value"), Slot("item")
cell, field, target, receiver = Slot("cell"), Slot("field"), Slot("target"), Slot("receiver")
scalar, literal, number_format = Slot("scalar"), Slot("literal"), Slot("number_format")
jump, bound = Slot("jump", use="jump"), Slot("bound", use="other")
hex_byte, character = Slot("hex_byte"), Slot("character")


def _marks(table: str, role: str = "") -> tuple[Mark, ...]:
    words = table.split()
    return tuple(Mark(text, code, role) for text, code in zip(words[::2], words[1::2], strict=True))


SIGNS = _marks("+ EA  - E9")
PRODUCTS = _marks("* DF  / DC")
POWERS = _marks("^ E0")
RELATIONS = _marks("<> D5  <= D6  >= D8  < D7  > D4  = D9", "relation")
CONNECTIVES = _marks("AND E7  OR E6  XOR E5")

# A string comes first, or B1$ would be taken for the byte B1.
BYTE_OR_STRING: Shape = Choice(string("operand"), Seq(Mark("", "DE"), hex_byte("operand")))
TWO_BYTES = Opt(COMMA, Mark("2", "DB", "wide"))

_OF_ONE_NUMBER = "ABS INT RND SGN SQR LOG EXP SIN COS TAN ARCSIN ARCCOS ARCTAN"

SUBSTRING = Form(
    "STR(", "E1", Seq(field, comma_, number("start"), Opt(COMMA, number("length")), CLOSE)
)
USER_FUNCTION = Form("FN", "F0", Seq(character("name"), open_, number, CLOSE), listed="FN")
NUMERIC_FUNCTIONS = (
    Form("(", "EB", Seq(number, CLOSE)),
    Form("#PI", "F1", Seq(), listed="#PI"),
    USER_FUNCTION,
    Form("ROUND(", "D8", Seq(number, COMMA, number("places"), CLOSE)),
    Form("POS(", "EC", Seq(string, Choice(*RELATIONS), BYTE_OR_STRING, close_)),
    Form("LEN(", "ED", Seq(string, close_)),
    Form("NUM(", "EE", Seq(string, close_)),
    Form("VAL(", "EF", Seq(string, TWO_BYTES, close_)),
    *(
        Form(f"{name}(", f"{code:X}", Seq(number, CLOSE))
        for code, name in enumerate(_OF_ONE_NUMBER.split(), 0xF2)
    ),
)
TAB = Form("TAB(", "DF", Seq(number, CLOSE))
AT = Form(
    "AT(", "D5", Seq(number("row"), COMMA, number("column"), Opt(COMMA, number("blanks")), close_)
)
