"""The variables, and the finite memory that they share with the program and the stack."""

from collections.abc import Callable
from math import prod
from typing import Any

from iskra.basic import charset
from iskra.basic.analysis import common_variables, declared_variables, variables_of
from iskra.basic.tree import Declaration, Program, Variable
from iskra.disk.variables import ARRAY_OVERHEAD, element_size
from iskra.machine.arrays import NumberArray, StringArray
from iskra.machine.faults import BasicError, Code
from iskra.machine.numbers import ZERO, free_format
from iskra.machine.strings import blank_field

MEMORY = 64 * 1024
FRAME_SIZE = 8  # for each return address and each open loop
MAX_ELEMENTS = 7999
_ENTRY_SIZE = 4
_MOST_SHOWN = 100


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
        self.free = MEMORY

    def allot(self, variables: Variables) -> None:
        """Make room for new variables, and for stated ones whose declared size has changed."""
        self._recount()
        for variable, declaration in variables.declarations.items():
            old = self.declarations.get(variable)
            if old and (old == declaration or variable not in variables.stated):
                continue
            room = self.free + (_size(old) if old else 0)
            if prod(declaration.dimensions) > MAX_ELEMENTS or _size(declaration) > room:
                raise BasicError(Code.OUT_OF_MEMORY, f"there is no room for {variable}")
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

    def _recount(self) -> None:
        self._set_free(MEMORY - self.program_size - sum(map(_size, self.declarations.values())))

    def _set_free(self, free: int) -> None:
        self.free = free
        self.namespace["deepest"] = free // FRAME_SIZE


def _size(declaration: Declaration) -> int:
    elements = prod(declaration.dimensions) * element_size(declaration)
    return _ENTRY_SIZE + elements + ARRAY_OVERHEAD * declaration.variable.is_array


def _fresh(declaration: Declaration) -> object:
    variable, width = declaration.variable, element_size(declaration)
    if not variable.is_array:
        return blank_field(width) if variable.is_string else ZERO
    if variable.is_string:
        return StringArray(declaration.dimensions, width)
    return NumberArray(declaration.dimensions, variable.is_integer)


def _shown(value: Any) -> str:
    if isinstance(value, NumberArray | StringArray):
        items = value.values if isinstance(value, NumberArray) else list(value.places())
        return ", ".join(map(_shown, items[:_MOST_SHOWN])) + ", …" * (len(items) > _MOST_SHOWN)
    if isinstance(value, memoryview):
        return '"' + charset.spell(bytes(value).rstrip(b" ")) + '"'
    return free_format(value).decode().strip()
