"""Random BASIC, written from the grammar's own shapes, so that no statement is left out."""

from hypothesis import strategies

from iskra import FORMS
from iskra.basic import terms
from iskra.basic.shapes import Choice, Opt, Repeat, Seq
from iskra.basic.source import parse_source
from iskra.basic.tree import Mark
from iskra.errors import SourceError

NUMERALS = ["0", "1", "1", "2", "3", "10", "99", "100", "7999", "8000", ".5", "0.25", "5.", "1.50"]
NUMERALS += ["1E6", "2.5E-3", "9E99", "1E-99", "1234567890123"]
LITERALS = ['"A"', '""', '"ДА: REM"', "'Ab\"'", "HEX(00FF85)", '"12"', '"##.#"', '"{07}"']
DECLARATIONS = "5 DIM V(12),M%(3,3),N(3,3),T$(4)8,B2$30,P$(2)99"
LINES = range(10, 90, 10)


class Writer:
    def __init__(self, random):
        self.random = random
        self.depth = 0

    def program(self):
        lines = (self.line(number) for number in LINES)
        return "".join(f"{line}\n" for line in (DECLARATIONS, *lines) if line)

    def line(self, number):
        for _ in range(5):
            forms = self.random.choices(FORMS, k=self.random.randint(1, 2))
            text = f"{number} " + ":".join(map(self.phrase, forms))
            try:
                parse_source(text)
            except SourceError:  # too long, or two operands ran together
                continue
            return text
        return None

    def phrase(self, form):
        return form.listed + self.shape(form.shape)

    def shape(self, shape):
        if isinstance(shape, Mark):
            return shape.text
        if isinstance(shape, Choice):
            return self.shape(self.random.choice(shape.alternatives))
        if isinstance(shape, Seq):
            most = 2 if isinstance(shape, Repeat) else 1
            times = self.random.randint(0, most) if isinstance(shape, Opt) else 1
            return "".join(self.shape(part) for _ in range(times) for part in shape.parts)
        return self.slot(shape.kind)

    def slot(self, kind):
        options = SLOTS[kind]
        self.depth += 1
        option = options[0] if self.depth > 4 else self.random.choice(options)
        text = option(self) if callable(option) else self.fill(option)
        self.depth -= 1
        return text

    def fill(self, template):
        parts = template.split("`")
        return "".join(self.slot(part) if n % 2 else part for n, part in enumerate(parts))


def _one_of(choices):
    return lambda writer: str(writer.random.choice(choices))


def _function(writer):
    return writer.phrase(writer.random.choice(terms.NUMERIC_FUNCTIONS))


SLOTS = {
    "number": [
        *[_one_of(NUMERALS)] * 5,
        *["`cell`", "`cell`", "-`number`", _function, _function],
        *(f"`number`{operator}`number`" for operator in "+-*/^"),
    ],
    "string": [_one_of(LITERALS), "`field`"],
    "literal": [_one_of(LITERALS)],
    "value": ["`number`", "`string`"],
    "item": ["`value`", "V()", "M%()"],
    "condition": ["`number`<`number`", "`string`>=`string`", "`condition` XOR `condition`"],
    "scalar": ["A", "B1", "C%"],
    "cell": ["A", "`scalar`", "V(`number`)", "M%(`number`,`number`)"],
    "field": ["A$", "B2$", "T$()", "T$(`number`)", "STR(`field`,`number`)", "STR(A$,2,3)"],
    "target": ["`cell`", "`field`"],
    "receiver": ["`target`", "V()"],
    "string_array": ["T$()", "P$()"],
    "number_array": ["V()", "M%()"],
    "array_name": ["V", "M%", "N", "N", "T$"],
    "variable_name": ["A", "S", "C%", "T$()"],
    "declaration": ["V(12)", "M%(3,3)", "N(3,3)", "T$(4)8", "B2$30", "A"],
    "datum": [_one_of(NUMERALS), "-1", "`literal`", "A"],
    "tab": ["TAB(`number`)"],
    "at": ["AT(`number`,`number`)", "AT(1,2,`number`)"],
    "jump": [_one_of(LINES)],
    "bound": [_one_of(LINES)],
    "label": ["0", "200"],
    "width": ["0", "1", "40", "300"],
    "digit": ["0", "1", "9"],
    "hex_byte": ["05", "0C", "18", "FF"],
    "mask": ["0F"],
    "hex_digit": ["0", "B"],
    "character": ["A", "7"],
    "number_format": ["##", "+#.##", "-##.#^^^^", ".#", "+"],
    "remark": ["", " IT'S \"ЗДЕСЬ", " {3A} "],
    "rest": [" ##: ДА +#.#^^^^"],
    "unchecked": ["", '1,"A:B"'],
}

programs = strategies.randoms(use_true_random=True).map(lambda random: Writer(random).program())
