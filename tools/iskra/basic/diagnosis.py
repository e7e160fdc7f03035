"""Says why a statement does not parse, naming habits from other BASICs where it sees one."""

import re

from iskra.basic import charset
from iskra.basic.grammar import ASSIGN
from iskra.basic.scanner import LineError, Scanner, lacks
from iskra.basic.tree import Form
from iskra.messages import Message, either, joined

_QUOTED = re.compile(r""""[^"]*"|(?<!GOSUB)(?<!DEFFN)'[^']*'""")


def _write_instead(code: str, word: str = "") -> Message:
    return Message("BASIC 02 has no %(word)s; write %(code)s", word=word, code=code)


# Each is looked for in the faulty statement, in capitals and with its strings blanked.
# An empty `word` is filled in with the text that matched.
_HABITS = {
    r"ELSE": Message("BASIC 02 has no ELSE; when a condition is false, the next statement runs"),
    r"(?<=THEN) *GO *TO": Message("THEN already jumps; leave out GOTO"),
    r"(?<=THEN) *+[^0-9 ]": Message(
        "only a line number can follow THEN; "
        "put the statement on a line of its own and jump to it, or past it"
    ),
    r"(?:MID|LEFT|RIGHT)\$": Message(
        "BASIC 02 has no %(word)s; write STR(A$,start,length)", word=""
    ),
    r"CHR\$": Message("BASIC 02 has no CHR$; write HEX(41), or BIN(A$)=65"),
    r"STR\$": _write_instead("CONVERT N TO A$,(###)"),
    r"INKEY\$|^ *GET\b": Message("BASIC 02 has no %(word)s; write KEYIN A$,line,line", word=""),
    r"ASC(?= *\()": _write_instead("VAL(A$)"),
    r"INSTR(?= *\()": _write_instead('POS(A$="X")'),
    r"ATN(?= *\()": _write_instead("ARCTAN("),
    r"RND(?! *\()": Message("RND needs an argument; write RND(1)"),
    r"\bMOD\b": _write_instead("A-B*INT(A/B)"),
    r"\bNOT\b": Message("BASIC 02 has no NOT; turn the relation round"),
    r"^ *(?:CLS|HOME)\b": _write_instead("PRINT HEX(03)"),
    r"^ *LOCATE": Message("BASIC 02 has no LOCATE; write PRINT AT(row,column)"),
    r"^ *RANDOMIZE": Message("BASIC 02 has no RANDOMIZE; RND(1) already differs from run to run"),
    r"^ *(?:WHILE|WEND|DO|LOOP|REPEAT|UNTIL)\b": Message(
        "BASIC 02 has no %(word)s; loop with IF and GOTO", word=""
    ),
    r"^ *NEXT(?= *$| *\w+ *,)": Message("NEXT takes exactly one variable; write NEXT J:NEXT I"),
    r"^ *\?": Message("write PRINT in full"),
    r"^ *LINE *INPUT": _write_instead("LINPUT", word="LINE INPUT"),
    r"(?<!#)\bPI\b": Message("write #PI"),
    r"SPC(?= *\()": Message("BASIC 02 has no SPC; write TAB(column)"),
    r"(?:^| )'[^']*$": Message("a remark starts with REM, after a colon if it follows a statement"),
    r"^ *DATA *(?!LOAD|SAVE|RESAVE)(?:.*,)? *[A-Z]": Message("a string in DATA needs quotes"),
    r"\*\*": Message("write ^ for a power"),
    r"=<|=>|><|!=|==": Message("the relations are = <> < <= > >="),
    r'(?<=[$"]) *[+&]': Message(
        "strings cannot be joined; write STR(A$,LEN(A$)+1)=B$, or print them with ; between"
    ),
    r'(?<=INPUT) *"[^"]*" *;': Message("a comma, not a semicolon, follows the prompt of INPUT"),
    r"(?<!POS)\([^()]*[=<>](?=.*THEN)": Message(
        "a condition takes no brackets; it goes left to right"
    ),
    r"\{": Message("operands shown as {hh} were never decoded, and cannot be assembled"),
}
_LONG_NAME = re.compile(r"[A-Z][A-Z0-9_]+[$%]?")

_WANTED = {
    "number": Message("a number"),
    "string": Message("a string"),
    "value": Message("a value"),
    "item": Message("a value"),
    "datum": Message("a number or a quoted string"),
    "condition": Message("a condition"),
    "relation": Message("a relation such as = or <"),
    "cell": Message("a numeric variable"),
    "scalar": Message("a numeric variable"),
    "field": Message("a string variable"),
    "target": Message("a variable"),
    "receiver": Message("a variable"),
    "declaration": Message("a variable"),
    "variable_name": Message("a variable"),
    "array_name": Message("an array's name"),
    "string_array": Message("a whole array of strings, such as A$()"),
    "number_array": Message("a whole array of numbers, such as A()"),
    "literal": Message("a quoted string"),
    "jump": Message("a line number"),
    "bound": Message("a line number"),
    "label": Message("a label from 0 to 255"),
    "hex_byte": Message("two hex digits"),
    "mask": Message("two hex digits"),
    "hex_digit": Message("a hex digit"),
    "digit": Message("a digit"),
    "width": Message("a width"),
    "character": Message("a letter or a digit"),
    "number_format": Message("a format such as ###.##"),
    "end": Message("the end of the statement"),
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
        return LineError(
            error.offset, Message("%(cause)s (a colon ends a remark)", cause=error.message)
        )
    return error


def _foreign_character(statement: str, begin: int) -> LineError | None:
    for offset, character in enumerate(statement, begin):
        if latin := charset.LOOK_ALIKES.get(character.upper()):
            return LineError(
                offset,
                Message(
                    '"%(character)s" is a Cyrillic letter that looks like the Latin "%(latin)s"; '
                    "keywords and names are Latin, and text goes in quotes",
                    character=character,
                    latin=latin,
                ),
            )
        if character not in charset.CODES and character not in "{}_":
            return LineError(offset, lacks(character))
        if not character.isascii():
            return LineError(
                offset, Message("keywords and names are Latin; Cyrillic text goes in quotes")
            )
    return None


def _habit(statement: str, begin: int) -> LineError | None:
    for pattern, advice in _HABITS.items():
        if found := re.search(pattern, statement):
            spaces = len(found[0]) - len(found[0].lstrip())
            values = {name: value or found[0].strip() for name, value in advice.values.items()}
            return LineError(begin + found.start() + spaces, Message(advice.template, **values))
    return None


def _long_name(statement: str, begin: int, offset: int, form: Form) -> LineError | None:
    """A word that the parser gave up inside is a long name, or a keyword misspelt."""
    for word in _LONG_NAME.finditer(statement):
        if not word.start() < offset < word.end() + (word[0] == form.keyword):
            continue
        assigned = re.match(r" *(\(.*\))? *=", statement[word.end() :])
        if word.start() == 0 and not assigned:
            if form is ASSIGN:
                return LineError(begin, Message("BASIC 02 has no statement %(word)s", word=word[0]))
            return None
        return LineError(
            begin + word.start(),
            Message(
                "%(word)s is not a name in BASIC 02; a name is one letter and at most one digit",
                word=word[0],
            ),
        )
    return None


def _expectation(scanner: Scanner, form: Form) -> Message:
    wanted = dict.fromkeys(
        kind if kind.startswith('"') else _WANTED.get(kind, "") for kind in scanner.expected
    )
    *others, last = [phrase for phrase in wanted if phrase] or [Message("something else")]
    choices = either(joined(", ", others), last) if others else last
    subject = Message("this assignment") if form is ASSIGN else form.keyword
    if found := scanner.text[scanner.offset(scanner.furthest) :].strip()[:20]:
        return Message(
            "%(subject)s needs %(choices)s here, not %(found)s",
            subject=subject,
            choices=choices,
            found=found,
        )
    return Message(
        "%(subject)s needs %(choices)s here, but the line ends", subject=subject, choices=choices
    )
