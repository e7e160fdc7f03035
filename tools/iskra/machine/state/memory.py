"""The variables, and the finite memory that they share with the program and the stack."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import reduce
from itertools import groupby
from math import prod
from typing import Any

from iskra.basic import charset
from iskra.basic.analysis import common_variables, declared_variables, variables_of
from iskra.basic.dialect import SLOT_ARRAY_SIZES
from iskra.basic.scanner import MAX_STRING, MEMORY
from iskra.basic.tree import Declaration, Program, Variable
from iskra.disk.variables import ARRAY_OVERHEAD
from iskra.machine.values.arrays import NumberArray, StringArray
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import ZERO, free_format
from iskra.machine.values.saved import Entry, Saved, packed
from iskra.machine.values.strings import blank_field
from iskra.messages import Grouped, Message, either

FRAME_SIZE = 8  # for each return address and each open loop
MAX_ELEMENTS = 7999
_ENTRY_SIZE = 4
_MOST_SHOWN = 100
_RUN_OF_ESCAPES = re.compile(r"(\{..\})\1{3,}")
_NAME = re.compile(r"[A-Z][0-9]{0,2}[$%]?")


def python_name(variable: Variable) -> str:
    kind = "text" if variable.is_string else "whole" if variable.is_integer else "real"
    return f"{kind}{'s' * variable.is_array}_{variable.name.rstrip('$%')}"


def is_python_name(name: str) -> bool:
    return name.startswith(("text", "whole", "real"))


class Variables:
    """The variables that some lines name: all of them, the `stated` by DIM or COM, the `common`."""

    def __init__(self, program: Program) -> None:
        self.declarations = variables_of(program)
        self.common = set(common_variables(program))
        self.stated = declared_variables(program)


class Memory:
    """`namespace` is the globals of the compiled code, where each variable has its Python name."""

    def __init__(self) -> None:
        self.namespace: dict[str, Any] = {}
        self.declarations: dict[Variable, Declaration] = {}
        self.common: set[Variable] = set()
        self.program_size = 0
        self._set_free(MEMORY)

    def allot(self, variables: Variables) -> None:
        """Make room for new variables, and for stated ones whose declared size has changed."""
        self._recount()
        for variable, declaration in variables.declarations.items():
            old = self.declarations.get(variable)
            if old and (old == declaration or variable not in variables.stated):
                continue
            room = self.free + (_size(old) if old else 0)
            if prod(declaration.dimensions) > MAX_ELEMENTS:
                message = Message(
                    "%(variable)s is over the limit of %(most)s elements",
                    variable=variable,
                    most=Grouped(MAX_ELEMENTS),
                )
                raise BasicError(Code.OUT_OF_MEMORY, message)
            if _size(declaration) > room:
                message = Message(
                    "there is no room for %(variable)s in the memory's %(memory)s bytes",
                    variable=variable,
                    memory=Grouped(MEMORY),
                )
                raise BasicError(Code.OUT_OF_MEMORY, message)
            self.declarations[variable] = declaration
            self.namespace[python_name(variable)] = _fresh(declaration)
            self._set_free(room - _size(declaration))

    def erase(self, doomed: Callable[[Variable], bool]) -> None:
        for variable in list(filter(doomed, self.declarations)):
            del self.declarations[variable], self.namespace[python_name(variable)]
            self.common.discard(variable)
        self._recount()

    def erase_ordinary(self) -> None:
        self.erase(lambda variable: variable not in self.common)

    def shown(self) -> list[tuple[str, str]]:
        """Each variable's name and value, for a person to read."""
        return sorted(
            (str(variable), _shown(self.namespace[python_name(variable)]))
            for variable in self.declarations
        )

    def misfit(self, subscript: int, arrays: Iterable[Variable]) -> Message:
        """Say which of these arrays a subscript is outside."""
        present = (
            Declaration(array, self.namespace[python_name(array)].dimensions)
            for array in arrays
            if array in self.declarations
        )
        shapes = [each for each in present if not 1 <= subscript <= min(each.dimensions)]
        if not shapes:
            return Message("subscript out of range")
        names = reduce(either, (each.variable.name + each.sizes for each in shapes))
        message = Message(
            "subscript out of range: %(subscript)s is outside %(names)s",
            subscript=format(Decimal(subscript), ".13g"),
            names=names,
        )
        sizes = [n for n in SLOT_ARRAY_SIZES if any(each.dimensions == (n,) for each in shapes)]
        if subscript > 0 and sizes:
            return Message(
                "%(cause)s; the slot dialect gives %(slot_array_size)s elements to an array "
                "with no DIM, so write a DIM with as many as it needs",
                cause=message,
                slot_array_size=sizes[0],
            )
        return message

    def save(self) -> Entry:
        variables = [
            {
                "name": variable.name,
                "dimensions": list(declaration.dimensions),
                "length": declaration.length,
                "common": variable in self.common,
                **_save_value(self.namespace[python_name(variable)]),
            }
            for variable, declaration in self.declarations.items()
        ]
        return {"program_size": self.program_size, "variables": variables}

    def restore(self, saved: Saved) -> None:
        self.program_size = saved["program_size"].whole(0, MEMORY)
        room = MEMORY
        for each in saved["variables"].each():
            declaration = _saved_declaration(each)
            variable, room = declaration.variable, room - _size(declaration)
            each.check(room >= 0)
            self.declarations[variable] = declaration
            self.namespace[python_name(variable)] = _restored(_fresh(declaration), each)
            if each["common"].flag():
                self.common.add(variable)
        self._recount()

    def _recount(self) -> None:
        self._set_free(MEMORY - self.program_size - sum(map(_size, self.declarations.values())))

    def _set_free(self, free: int) -> None:
        self.free = free
        self.deepest = self.namespace["deepest"] = free // FRAME_SIZE


def _size(declaration: Declaration) -> int:
    elements = prod(declaration.dimensions) * declaration.element_size
    return _ENTRY_SIZE + elements + ARRAY_OVERHEAD * declaration.variable.is_array


def _fresh(declaration: Declaration) -> object:
    variable, width = declaration.variable, declaration.element_size
    if not variable.is_array:
        return blank_field(width) if variable.is_string else ZERO
    if variable.is_string:
        return StringArray(declaration.dimensions, width)
    return NumberArray(declaration.dimensions, variable.is_integer)


def _save_value(value: object) -> Entry:
    """An array has a present shape, and keeps what a smaller shape has hidden."""
    if isinstance(value, NumberArray):
        numbers = " ".join(map(str, value.values + value.spare))
        return {"value": numbers, "shape": list(value.dimensions)}
    if isinstance(value, StringArray):
        return {
            "value": packed(value.storage),
            "shape": list(value.dimensions),
            "width": value.width,
        }
    return {"value": packed(value) if isinstance(value, memoryview) else str(value)}


def _saved_declaration(saved: Saved) -> Declaration:
    saved["name"].check(_NAME.fullmatch(name := saved["name"].text()))
    dimensions = _saved_sizes(saved["dimensions"])
    length = saved["length"].whole(1, MAX_STRING) if saved["length"] else None
    return Declaration(Variable(name, is_array=bool(dimensions)), dimensions, length)


def _saved_sizes(saved: Saved) -> tuple[int, ...]:
    sizes = tuple(size.whole(1, MEMORY) for size in saved.each())
    saved.check(len(sizes) <= 2)
    return sizes


def _restored(fresh: object, saved: Saved) -> object:
    value = saved["value"]
    try:
        if isinstance(fresh, NumberArray):
            fresh.values = value.numbers(len(fresh.values))
            fresh.reshape(_saved_sizes(saved["shape"]))
        elif isinstance(fresh, StringArray):
            fresh.storage[:] = value.data(len(fresh.storage), len(fresh.storage))
            fresh.reshape(_saved_sizes(saved["shape"]), saved["width"].whole(1, MAX_STRING))
        elif isinstance(fresh, memoryview):
            fresh[:] = value.data(len(fresh), len(fresh))
        else:
            return value.numbers(1)[0]
    except BasicError:
        raise saved["shape"].damage() from None
    return fresh


def _shown(value: Any) -> str:
    if isinstance(value, NumberArray | StringArray):
        items = value.values if isinstance(value, NumberArray) else list(value.places())
        parts = []
        for text, run in groupby(map(_shown, items[:_MOST_SHOWN])):
            count = len(list(run))
            parts += [f"{text} ×{count}"] if "{" in text and count > 1 else [text] * count
        return ", ".join(parts) + ", …" * (len(items) > _MOST_SHOWN)
    if isinstance(value, memoryview):
        spelt = charset.spell(bytes(value).rstrip(b" "))
        return '"' + _RUN_OF_ESCAPES.sub(lambda run: f"{run[1]}×{len(run[0]) // 4}", spelt) + '"'
    return free_format(value).decode().strip()
