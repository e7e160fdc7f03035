"""The slot dialect of hobby listings, mapped onto legal BASIC 02.

It has two-digit names, arrays of such names that need no `DIM`, a `KEYIN` that sets a number, and
some spellings of its own, which the scanner reads.
"""

from collections.abc import Iterable, Sequence
from math import prod

from iskra.basic.analysis import declared_variables, nodes, variables_of
from iskra.basic.lister import list_program
from iskra.basic.parser import ParsedLine, parse_line, parse_source_line
from iskra.basic.scanner import MEMORY
from iskra.basic.tree import Declaration, Line, Program, Statement, Variable

# An array with no DIM gets the first size at which all such arrays leave room for the program.
SLOT_ARRAY_SIZES = (1024, 640, 500)
_RESERVE = 4096  # for the tables of variables, and the stack
_MOST_BYTES_PER_CHARACTER = 1.5  # of a listing, once it is tokenised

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
    if not waiting:
        return program
    others = (each for variable, each in variables.items() if variable not in waiting)
    size = _array_size(program, others, sum(variables[each].element_size for each in waiting))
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


def _array_size(program: Program, others: Iterable[Declaration], width: int) -> int:
    """`width` is the bytes that one element of every array with no DIM takes."""
    free = MEMORY - sum(prod(each.dimensions) * each.element_size for each in others)
    room = free - _RESERVE - int(len(list_program(program)) * _MOST_BYTES_PER_CHARACTER)
    least = SLOT_ARRAY_SIZES[-1]
    if least * width > free:
        return max(room // width, 1)
    # The room is a cautious estimate, so the least size may fit even where it seems not to.
    return next((size for size in SLOT_ARRAY_SIZES if size * width <= room), least)


def _stems(line: ParsedLine) -> list[str]:
    return [
        each.value.name.rstrip("$%") for each in line.tokens if isinstance(each.value, Variable)
    ]
