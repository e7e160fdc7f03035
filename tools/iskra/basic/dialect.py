"""The slot dialect of hobby listings, mapped onto legal BASIC 02.

It has two-digit names, arrays of such names that need no `DIM`, a `KEYIN` that sets a number, and
some spellings of its own, which the scanner reads.
"""

from collections.abc import Iterable, Sequence
from math import prod

from iskra.basic.analysis import declared_variables, nodes, variables_of
from iskra.basic.parser import ParsedLine, parse_line, parse_source_line
from iskra.basic.tree import Line, Program, Statement, Variable

# An array with no DIM gets the first size at which all such arrays leave room for the program.
SLOT_ARRAY_SIZES = (1024, 640, 500)
_ROOM_FOR_ELEMENTS = 5200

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


def made_legal(program: Program, lines: Iterable[ParsedLine], renames: dict[str, str]) -> Program:
    """The program of these lines, with the statements that the dialect leaves out."""
    for stem in dict.fromkeys(stem for line in lines for stem in line.key_codes):
        from iskra.basic.keycodes import convert_key_codes  # late, since few programs need it

        program = convert_key_codes(program, stem)
    return _declare_arrays(program, renames.values())


def _declare_arrays(program: Program, stems: Iterable[str]) -> Program:
    """Put a `DIM` before the first use of each renamed array that has none."""
    renamed = set(stems)
    if not renamed:
        return program
    declared = declared_variables(program)
    variables = variables_of(program)
    waiting = {
        variable
        for variable, declaration in variables.items()
        if variable.name.rstrip("$%") in renamed
        and len(declaration.dimensions) == 1
        and variable not in declared
    }
    room = _ROOM_FOR_ELEMENTS - sum(prod(variables[each].dimensions) for each in declared)
    fitting = (size for size in SLOT_ARRAY_SIZES if size * len(waiting) <= room)
    size = next(fitting, SLOT_ARRAY_SIZES[-1])
    lines = []
    for line in program.lines:
        statements: list[Statement] = []
        for statement in line.statements:
            used = [node for node in nodes(statement) if isinstance(node, Variable)]
            if arrays := [variable for variable in dict.fromkeys(used) if variable in waiting]:
                waiting.difference_update(arrays)
                sizes = ",".join(f"{array.name}({size})" for array in arrays)
                statements += parse_line(f"DIM {sizes}").statements
            statements.append(statement)
        lines.append(Line(line.number, tuple(statements)))
    return Program(tuple(lines))


def _stems(line: ParsedLine) -> list[str]:
    return [
        each.value.name.rstrip("$%") for each in line.tokens if isinstance(each.value, Variable)
    ]
