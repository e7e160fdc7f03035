"""The slot dialect of hobby listings, mapped onto legal BASIC 02.

It has two-digit names, `IF c GOTO n`, and arrays of such names that need no `DIM`.
"""

from collections.abc import Iterable, Sequence

from iskra.basic.analysis import declared_variables, nodes, variables_of
from iskra.basic.parser import ParsedLine, parse_line, parse_source_line
from iskra.basic.tree import Line, Program, Statement, Variable

SLOT_ARRAY_SIZE = 500

_LEGAL_STEMS = [letter + digit for letter in "VWXYZUTSRQPONMLKJIHGFEDCBA" for digit in "0123456789"]


def parse_lines(texts: Sequence[str]) -> tuple[list[ParsedLine], dict[str, str]]:
    """Parse a program's lines. Also gives the legal name chosen for each two-digit one."""
    lines = [parse_source_line(text) for text in texts]
    stems = dict.fromkeys(stem for line in lines for stem in _stems(line))
    slots = sorted(stem for stem in stems if len(stem) > 2)
    # Names run out only in a program that has too many variables for the machine anyway.
    renames = dict(zip(slots, (stem for stem in _LEGAL_STEMS if stem not in stems), strict=False))
    if renames:
        lines = [parse_line(text, renames) for text in texts]
    return lines, renames


def declare_slot_arrays(program: Program, stems: Iterable[str]) -> Program:
    """Put a `DIM` before the first use of each renamed array that has none."""
    renamed = set(stems)
    if not renamed:
        return program
    declared = declared_variables(program)
    waiting = {
        variable
        for variable, declaration in variables_of(program).items()
        if variable.name.rstrip("$%") in renamed
        and len(declaration.dimensions) == 1
        and variable not in declared
    }
    lines = []
    for line in program.lines:
        statements: list[Statement] = []
        for statement in line.statements:
            used = [node for node in nodes(statement) if isinstance(node, Variable)]
            if arrays := [variable for variable in dict.fromkeys(used) if variable in waiting]:
                waiting.difference_update(arrays)
                sizes = ",".join(f"{array.name}({SLOT_ARRAY_SIZE})" for array in arrays)
                statements += parse_line(f"DIM {sizes}").statements
            statements.append(statement)
        lines.append(Line(line.number, tuple(statements)))
    return Program(tuple(lines))


def _stems(line: ParsedLine) -> list[str]:
    return [
        each.value.name.rstrip("$%") for each in line.tokens if isinstance(each.value, Variable)
    ]
