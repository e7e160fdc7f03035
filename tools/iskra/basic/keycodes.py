"""The slot dialect's `KEYIN V10,n,n`, which gives a number the key's code, in legal BASIC 02.

The key goes into a string of the same name, and each of the two lines starts by converting it.
No line is added, so the program keeps the numbers and the jumps of its source.
"""

from collections import defaultdict
from itertools import pairwise

from iskra.basic.parser import parse_line
from iskra.basic.tree import Line, Program, Statement, Variable
from iskra.basic.uses import line_numbers


def convert_key_codes(program: Program, stem: str) -> Program:
    def is_keyin(statement: Statement) -> bool:
        return statement.form.keyword == "KEYIN" and statement["field"] == Variable(f"{stem}$")

    named: dict[bool, set[int]] = defaultdict(set)
    for _, statement in program.statements():
        named[is_keyin(statement)].update(number for number, _, _ in line_numbers(statement))
    targets = named[True]
    after_goto = {
        line.number
        for previous, line in pairwise(program.lines)
        if previous.statements and previous.statements[-1].form.keyword == "GOTO"
    }
    if targets <= after_goto - named[False]:
        before, after, conversion = "", "", f"{stem}=VAL({stem}$)"
    else:
        # A line is also reached with no key, and must then leave the number as it is.
        flag = f"{stem}%"
        before, after = f"{flag}=1", f"{flag}=0"
        conversion = f"{stem}={stem}*(1-{flag})+VAL({stem}$)*{flag}:{after}"

    lines = []
    for line in program.lines:
        statements = [*_parsed(conversion)] if line.number in targets else []
        for each in line.statements:
            statements += [*_parsed(before), each, *_parsed(after)] if is_keyin(each) else [each]
        lines.append(Line(line.number, tuple(statements)))
    return Program(tuple(lines))


def _parsed(text: str) -> tuple[Statement, ...]:
    return parse_line(text).statements
