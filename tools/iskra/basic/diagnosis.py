"""Says why a statement does not parse, naming habits from other BASICs where it sees one."""

import re

from iskra.basic import charset
from iskra.basic.grammar import ASSIGN
from iskra.basic.scanner import LineError, Scanner, lacks
from iskra.basic.tree import Form

_LOOK_ALIKES = dict(zip("АВЕКМНОРСТУХ", "ABEKMHOPCTYX", strict=True))
_QUOTED = re.compile(r""""[^"]*"|(?<!GOSUB)(?<!DEFFN)'[^']*'""")

# Each is looked for in the faulty statement, in capitals and with its strings blanked.
_HABITS = {
    r"ELSE": "BASIC 02 has no ELSE; when a condition is false, the next statement runs",
    r"(?<=THEN) *GO *TO": "THEN already jumps; leave out GOTO",
    r"(?<=THEN) *+[^0-9 ]": "only a line number can follow THEN; "
    "put the statement on a line of its own and jump to it, or past it",
    r"(?:MID|LEFT|RIGHT)\$": "BASIC 02 has no {}; write STR(A$,start,length)",
    r"CHR\$": "BASIC 02 has no CHR$; write HEX(41), or BIN(A$)=65",
    r"STR\$": "BASIC 02 has no STR$; write CONVERT N TO A$,(###)",
    r"INKEY\$|^ *GET\b": "BASIC 02 has no {}; write KEYIN A$,line,line",
    r"ASC(?= *\()": "BASIC 02 has no ASC; write VAL(A$)",
    r"INSTR(?= *\()": 'BASIC 02 has no INSTR; write POS(A$="X")',
    r"ATN(?= *\()": "BASIC 02 has no ATN; write ARCTAN(",
    r"RND(?! *\()": "RND needs an argument; write RND(1)",
    r"\bMOD\b": "BASIC 02 has no MOD; write A-B*INT(A/B)",
    r"\bNOT\b": "BASIC 02 has no NOT; turn the relation round",
    r"^ *(?:CLS|HOME)\b": "BASIC 02 has no {}; write PRINT HEX(03)",
    r"^ *LOCATE": "BASIC 02 has no LOCATE; write PRINT AT(row,column)",
    r"^ *RANDOMIZE": "BASIC 02 has no RANDOMIZE; RND(1) already differs from run to run",
    r"^ *(?:WHILE|WEND|DO|LOOP|REPEAT|UNTIL)\b": "BASIC 02 has no {}; loop with IF and GOTO",
    r"^ *NEXT(?= *$| *\w+ *,)": "NEXT takes exactly one variable; write NEXT J:NEXT I",
    r"^ *\?": "write PRINT in full",
    r"^ *LINE *INPUT": "BASIC 02 has no LINE INPUT; write LINPUT",
    r"(?<!#)\bPI\b": "write #PI",
    r"SPC(?= *\()": "BASIC 02 has no SPC; write TAB(column)",
    r"(?:^| )'[^']*$": "a remark starts with REM, after a colon if it follows a statement",
    r"^ *DATA *(?!LOAD|SAVE|RESAVE)(?:.*,)? *[A-Z]": "a string in DATA needs quotes",
    r"\*\*": "write ^ for a power",
    r"=<|=>|><|!=|==": "the relations are = <> < <= > >=",
    r'(?<=[$"]) *[+&]': "strings cannot be joined; "
    "write STR(A$,LEN(A$)+1)=B$, or print them with ; between",
    r'(?<=INPUT) *"[^"]*" *;': "a comma, not a semicolon, follows the prompt of INPUT",
    r"(?<!POS)\([^()]*[=<>](?=.*THEN)": "a condition takes no brackets; it goes left to right",
    r"\{": "operands shown as {{hh}} were never decoded, and cannot be assembled",
}
_LONG_NAME = re.compile(r"[A-Z][A-Z0-9_]+[$%]?")

_WANTED = {
    "number": "a number",
    "string": "a string",
    "value": "a value",
    "item": "a value",
    "datum": "a number or a quoted string",
    "condition": "a condition",
    "relation": "a relation such as = or <",
    "cell": "a numeric variable",
    "scalar": "a numeric variable",
    "field": "a string variable",
    "target": "a variable",
    "receiver": "a variable",
    "declaration": "a variable",
    "array_name": "an array's name",
    "string_array": "a whole array of strings, such as A$()",
    "number_array": "a whole array of numbers, such as A()",
    "literal": "a quoted string",
    "jump": "a line number",
    "bound": "a line number",
    "label": "a label from 0 to 255",
    "hex_byte": "two hex digits",
    "mask": "two hex digits",
    "hex_digit": "a hex digit",
    "digit": "a digit",
    "width": "a width",
    "character": "a letter or a digit",
    "number_format": "a format such as ###.##",
    "end": "the end of the statement",
}


def diagnose(scanner: Scanner, start: int, form: Form) -> LineError:
    """The fault of the statement that begins at position `start`."""
    begin, offset = scanner.offset(start), scanner.offset(scanner.furthest)
    blanked = _QUOTED.sub(lambda found: f'"{" " * (len(found[0]) - 2)}"', scanner.plain[begin:])
    statement = blanked.partition(":")[0]
    error = (
        _foreign_character(statement, begin)
        or _habit(statement, begin)
        or _long_name(statement, begin, offset - begin, form)
        or LineError(offset, _expectation(scanner, form))
    )
    earlier = [token.kind for token in scanner.tokens if token.end <= begin]
    if earlier[-2:] == ["comment", "operator"]:
        return LineError(error.offset, f"{error.message} (a colon ends a remark)")
    return error


def _foreign_character(statement: str, begin: int) -> LineError | None:
    for offset, character in enumerate(statement, begin):
        if latin := _LOOK_ALIKES.get(character.upper()):
            return LineError(
                offset,
                f'"{character}" is a Cyrillic letter that looks like the Latin "{latin}"; '
                "keywords and names are Latin, and text goes in quotes",
            )
        if character not in charset.CODES and character not in "{}_":
            return LineError(offset, lacks(character))
        if not character.isascii():
            return LineError(offset, "keywords and names are Latin; Cyrillic text goes in quotes")
    return None


def _habit(statement: str, begin: int) -> LineError | None:
    for pattern, advice in _HABITS.items():
        if found := re.search(pattern, statement):
            spaces = len(found[0]) - len(found[0].lstrip())
            return LineError(begin + found.start() + spaces, advice.format(found[0].strip()))
    return None


def _long_name(statement: str, begin: int, offset: int, form: Form) -> LineError | None:
    """A word that the parser gave up inside is a long name, or a keyword misspelt."""
    for word in _LONG_NAME.finditer(statement):
        if not word.start() < offset < word.end() + (word[0] == form.keyword):
            continue
        assigned = re.match(r" *(\(.*\))? *=", statement[word.end() :])
        if word.start() == 0 and not assigned:
            if form is ASSIGN:
                return LineError(begin, f"BASIC 02 has no statement {word[0]}")
            return None
        return LineError(
            begin + word.start(),
            f"{word[0]} is not a name in BASIC 02; a name is one letter and at most one digit",
        )
    return None


def _expectation(scanner: Scanner, form: Form) -> str:
    wanted = dict.fromkeys(
        kind if kind.startswith('"') else _WANTED.get(kind, "") for kind in scanner.expected
    )
    *others, last = [phrase for phrase in wanted if phrase] or ["something else"]
    choices = f"{', '.join(others)} or {last}" if others else last
    found = scanner.text[scanner.offset(scanner.furthest) :].strip()
    instead = f"not {found[:20]}" if found else "but the line ends"
    return (
        f"{'this assignment' if form is ASSIGN else form.keyword} needs {choices} here, {instead}"
    )
