"""A program's cross-reference: its jumps and calls, the uses of each variable, and its routines."""

from collections import defaultdict
from typing import Literal, NamedTuple

from iskra.basic.analysis import common_variables, undeclared, variables_of
from iskra.basic.parser import as_far_as_readable
from iskra.basic.routines import Routine, routines_of
from iskra.basic.tree import (
    DEFAULT_STRING,
    Declaration,
    LineUse,
    Program,
    Setting,
    Statement,
    Trait,
    Use,
    Variable,
)
from iskra.basic.uses import Names, called_label, function_name, line_numbers, parameter_of


class Reference(NamedTuple):
    """`by_name` is true for `GOSUB'` and `FN`, which do not give their target's number."""

    line: int
    target: int
    kind: LineUse
    by_name: bool = False


class Storage(NamedTuple):
    """A variable's type and size, declared or implied. Only a string has a `length`."""

    type: Literal["integer", "real", "string"]
    dimensions: tuple[int, ...]
    length: int | None
    common: bool


class VariableUses(NamedTuple):
    """Sorted line numbers. A line can be in more than one of the three."""

    declaration: Storage
    declared: tuple[int, ...]
    set: tuple[int, ...]
    read: tuple[int, ...]


class CrossReference(NamedTuple):
    references: tuple[Reference, ...]
    """Every reference to a line that exists, in program order."""
    callers: dict[int, tuple[int, ...]]
    """The sorted lines that jump to each line or call it."""
    labels: dict[int, int]
    """The line of each `DEFFN'n`."""
    functions: dict[str, int]
    """The line of each `DEFFN X`."""
    variables: dict[str, VariableUses]
    """By name, such as `R1()`, in the order of `LIST V`."""
    routines: tuple[Routine, ...]
    missing: tuple[Reference, ...] = ()
    """References by number to lines that do not exist, the ends of ranges included."""


def cross_reference(program: Program) -> CrossReference:
    """A statement that cannot be read adds nothing."""
    walk = _Walk(Program(tuple(map(as_far_as_readable, program.lines))))
    numbers = {line.number for line in program.lines}
    named = walk.references()
    references = tuple(each for each in named if each.target in numbers)
    sources: defaultdict[int, dict[int, None]] = defaultdict(dict)
    for each in references:
        if each.kind in ("jump", "call"):
            sources[each.target][each.line] = None
    callers = {target: tuple(lines) for target, lines in sorted(sources.items())}
    calls = walk.gosubs | {(each.line, each.target) for each in references if each.by_name}
    return CrossReference(
        references,
        callers,
        dict(sorted(walk.labels.items())),
        dict(sorted(walk.functions.items())),
        walk.variables(),
        routines_of(walk.program, callers, calls, walk.names),
        tuple(each for each in named if each.target not in numbers),
    )


class _Walk:
    """What one pass over the statements finds. Of two definitions the first counts, as in a run."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.labels: dict[int, int] = {}
        self.functions: dict[str, int] = {}
        self.names: dict[int, str] = {}  # of the subroutine or function that a line defines
        self.gosubs: set[tuple[int, int]] = set()  # ON ERROR's handler makes no routine
        # A label or a function may be defined after its call, so it is looked up at the end.
        self._references: list[Reference | tuple[int, int | str]] = []
        self._declarations: dict[Variable, Declaration] = {}
        self._uses: defaultdict[Variable, list[tuple[int, Use]]] = defaultdict(list)
        for line, statement in program.statements():
            self._add(line, statement)

    def _add(self, line: int, statement: Statement) -> None:
        names = Names(statement)
        for variable, use in names.variables:
            self._uses[variable].append((line, use))
        self._references += [(line, name) for name in names.functions]
        for target, _, kind in line_numbers(statement):
            if kind:
                self._references.append(Reference(line, target, kind))
            if kind == "call" and Trait.OPENS in statement.form.traits:
                self.gosubs.add((line, target))
        roles = statement.form.uses
        if "declaration" in roles:
            for declaration in statement.each("declaration", Declaration):
                self._declarations.setdefault(declaration.variable, declaration)
        elif "label" in roles and "label" in statement:
            self._add_label(line, statement)
        elif parameter_of(statement) and (name := function_name(statement)) not in self.functions:
            self.functions[name] = line
            self.names.setdefault(line, f"FN{name}")

    def _add_label(self, line: int, statement: Statement) -> None:
        label = statement.one("label", Setting).value
        if called_label(statement) is not None:
            self._references.append((line, label))
        elif label not in self.labels:
            self.labels[label] = line
            if Trait.INERT not in statement.form.traits:  # a special key's text is no subroutine
                self.names.setdefault(line, f"DEFFN'{label}")

    def references(self) -> list[Reference]:
        found = []
        for each in self._references:
            if isinstance(each, Reference):
                found.append(each)
                continue
            line, name = each
            target = self.labels.get(name) if isinstance(name, int) else self.functions.get(name)
            if target is not None:
                found.append(Reference(line, target, "call", by_name=True))
        return found

    def variables(self) -> dict[str, VariableUses]:
        sizes, common = self._declarations, set(common_variables(self.program))
        if any(each.is_array and each not in sizes for each in self._uses):
            sizes = variables_of(self.program)
        return {
            str(variable): VariableUses(
                _storage(sizes.get(variable) or undeclared(variable), variable in common),
                self._lines(variable, "declare"),
                self._lines(variable, "set", "update"),
                self._lines(variable, "read", "update"),
            )
            for variable in sorted(self._uses, key=listing_order)
        }

    def _lines(self, variable: Variable, *uses: Use) -> tuple[int, ...]:
        return tuple({line: None for line, use in self._uses[variable] if use in uses})


def listing_order(variable: Variable) -> tuple[bool, bool, bool, str]:
    """Integers, reals and strings, and then arrays of each; each kind from A to Z9."""
    stem = variable.name.rstrip("$%")
    return variable.is_array, variable.is_string, not variable.is_integer, stem


def _storage(declaration: Declaration, common: bool) -> Storage:
    variable, dimensions, length = declaration
    if variable.is_string:
        return Storage("string", dimensions, length or DEFAULT_STRING, common)
    return Storage("integer" if variable.is_integer else "real", dimensions, None, common)
