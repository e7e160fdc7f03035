"""Finds the errors that a run is bound to meet, if it reaches their statements."""

import itertools
from collections.abc import Iterator
from decimal import Decimal, localcontext
from functools import cached_property
from math import prod
from typing import TYPE_CHECKING, NamedTuple

from iskra.basic import terms
from iskra.basic.analysis import nodes, text_value
from iskra.basic.parser import parse_source_line
from iskra.basic.source import Source
from iskra.basic.tree import (
    Element,
    Mark,
    Number,
    Operation,
    Phrase,
    Program,
    Statement,
    Text,
    Trait,
    Variable,
    is_string,
    variable_of,
)
from iskra.basic.uses import calls_subroutine
from iskra.errors import Fault
from iskra.machine.compile.builder import Scope
from iskra.machine.compile.compiler import Compiler
from iskra.machine.compile.expressions import Expressions
from iskra.machine.compile.plan import Stretch
from iskra.machine.compile.writer import UnitWriter, runs
from iskra.machine.constants import Constants
from iskra.machine.devices.drives import SLOTS
from iskra.machine.devices.table import Devices
from iskra.machine.state.state import State
from iskra.machine.statements import standins
from iskra.machine.values import numbers
from iskra.machine.values.faults import BasicError, Code, Failure, MissingLineError, RefusedError
from iskra.machine.values.formats import NumberFormat
from iskra.messages import Message

if TYPE_CHECKING:
    from iskra.basic.tree import Node

_STEADY = ("(", "#PI", "ABS(", "INT(", "SGN(", "SQR(", "LOG(", "EXP(", "ROUND(")
# What an operand must lie within, by its statement's keyword and its role.
_RANGES = {
    ("ROTATE", "number"): (-8, 8),
    ("RESTORE", "number"): (1, 9999),
    ("MAT SEARCH", "step"): (-255, 255),
    ("MAT REDIM", "length"): (1, 253),
    ("SCRATCH DISK", "index"): (1, 255),
}
_TAKE_ARRAYS = ("MAT SORT", "MAT MOVE")
# Another part of the program could supply what these lack.
_MISSING = (Code.UNDEFINED, Code.NO_LINE, Code.STRAY_NEXT, Code.STRAY_RETURN, Code.OUT_OF_DATA)


class Finding(NamedTuple):
    """`statement` counts from 0 in its line. `message` begins with the error's code, if any."""

    line: int
    statement: int
    message: str


def check_program(program: Program) -> list[Finding]:
    """Jumps to missing lines, and statements that cannot be decoded, are reported elsewhere."""
    with localcontext(numbers.CONTEXT):
        return list(dict.fromkeys(_Checker(program).findings()))


def check_source(source: Source) -> list[Fault]:
    """The same, placed in the file."""
    texts, lines = source.text.split("\n"), {line.number: line for line in source.program.lines}
    faults = []
    for number, index, message in check_program(source.program):
        row = source.rows[number]
        tokens = parse_source_line(text := texts[row - 1]).tokens
        starts = [
            token.start
            for before, token in itertools.pairwise(tokens)
            if (before.kind == "label" or text[before.start : before.end] == ":")
        ]
        # Counted from the end, since the slot dialect may have put a DIM in front.
        start = starts[max(index - len(lines[number].statements), -len(starts))]
        faults.append(Fault(source.file, row, start + 1, message, text))
    return faults


class _Checker:
    def __init__(self, program: Program) -> None:
        self.state = State(Devices({}), seed=0)
        self.state.edit(add=program.lines)
        self.layout = self.state.layout
        self.compiler = Compiler(self.state)
        statements = self.layout.statements
        self.keywords = {each.form.keyword for each in statements}
        self.counters = {each.get("scalar") for each in statements if each.form.keyword == "FOR"}
        self.calls = any(
            each.form.keyword == "DEFFN'"  # a special key can call it
            or calls_subroutine(each)
            or (Trait.OPENS in each.form.traits and "unread" in each)
            for each in statements
        )
        self.reshaped = {
            node
            for each in statements
            if each.form.uses.get("matrix") == "set"
            for node in each.all("matrix")
        }
        self.edits_itself = "LOAD" in self.keywords
        self.has_parts = self.edits_itself or any(
            each.form.keyword.startswith("LOAD") and ("first" in each or "last" in each)
            for each in statements
        )

    def findings(self) -> Iterator[Finding]:
        try:
            self.state.allot()
        except BasicError as error:
            yield Finding(next(iter(self.layout.starts)), 0, _message(error))
            return
        for address, number in enumerate(self.layout.numbers):
            statement = self.layout.statements[address]
            if number is None or "unread" in statement:
                continue
            try:
                self._check(statement, address)
            except (BasicError, RefusedError) as error:
                if not (self.has_parts and getattr(error, "code", None) in _MISSING):
                    yield Finding(number, address - self.layout.starts[number], _message(error))

    def _check(self, statement: Statement, address: int) -> None:
        keyword, found = statement.form.keyword, nodes(statement)
        if keyword == "NEXT" and statement["scalar"] not in self.counters:
            raise BasicError(
                Code.STRAY_NEXT, Message("there is no FOR %(counter)s", counter=statement["scalar"])
            )
        if keyword == "RETURN" and not self.calls:
            raise BasicError(Code.STRAY_RETURN, Message("there is no GOSUB to return from"))
        if keyword.endswith("READ"):
            self._check_read(statement)
        if keyword == "MAT":
            _check_matrices(statement)
        if Trait.INERT in statement.form.traits and keyword != "DEFFN":
            return
        for node in found[1:]:
            self._check_node(node)
        self._check_ranges(statement)
        self._check_conversion(statement)
        self._check_shapes(statement)
        if keyword in ("$GIO", "ASMB") and "code" in statement:
            self._check_machine_code(keyword, statement["code"])
        has_function = any(type(node) is Phrase and node.form.keyword == "FN" for node in found)
        looks_up = keyword in ("GOSUB'", "PRINTUSING", *_TAKE_ARRAYS) or has_function
        if looks_up or "unchecked" in statement or not runs(statement.form):
            self._compile(address)

    def _compile(self, address: int) -> None:
        """The compiler knows what a statement needs from the rest of the program."""
        expressions = Expressions(Scope("check"), self.layout)
        writer = UnitWriter(expressions, Stretch((address,), address + 1), None, tracing=False)
        writer.write()
        for fault in writer.faults:
            if not isinstance(fault, MissingLineError):
                raise fault

    def _check_read(self, statement: Statement) -> None:
        kinds = {is_string(datum) for _, datum in self.layout.data}
        if not kinds:
            raise BasicError(Code.OUT_OF_DATA, Message("there is no DATA to read"))
        for target in statement.all("target") + statement.all("matrix"):
            if is_string(target) not in kinds and not self.has_parts:
                if is_string(target):
                    raise BasicError(Code.WRONG_TYPE, Message("no DATA has a string to read"))
                raise BasicError(Code.WRONG_TYPE, Message("no DATA has a number to read"))

    def _check_node(self, node: "Node") -> None:
        if type(node) is Element:
            self._check_subscripts(node)
        elif type(node) is Text and node.style == "number_format":
            NumberFormat.of(node.data)
        elif type(node) is Operation and node.left and node.operator.text in "+-*/^":
            if node.operator.text == "/" and self._constant(node.right) == 0:
                raise BasicError(Code.MATHS, Message("division by zero"))
            self._constant(node)
        elif type(node) is Phrase and node.form is terms.SUBSTRING:
            places = (node["start"], *node.all("length"))
            has_known_size = self._is_sized(node["field"])
            if has_known_size and None not in map(self._constant, places):
                self.compiler.evaluate(node)
        elif type(node) is Phrase and node.form in terms.NUMERIC_FUNCTIONS:
            self._constant(node)

    def _is_sized(self, node: "Node") -> bool:
        """In a suite, a variable with no DIM may be another program's common one."""
        chains = any(keyword.startswith("LOAD") for keyword in self.keywords)
        is_own = node in self.layout.variables.stated or not chains
        return type(node) is Variable and is_own and not self.edits_itself

    def _check_subscripts(self, element: Element) -> None:
        declaration = self.layout.variables.declarations[element.array]
        may_grow = not self._is_sized(element.array) or element.array in self.reshaped
        for subscript, size in zip(element.subscripts, declaration.dimensions, strict=False):
            value = self._constant(subscript)
            if value is not None and (value < 1 or (int(value) > size and not may_grow)):
                name = element.array.name + declaration._replace(length=None).sizes
                raise BasicError(
                    Code.RANGE,
                    Message(
                        "the subscript %(subscript)s is outside %(name)s",
                        subscript=int(value),
                        name=name,
                    ),
                )

    def _check_ranges(self, statement: Statement) -> None:
        keyword = statement.form.keyword
        for slot in map(self._constant, statement.all("slot")):
            numbers.within(slot or 0, 0, SLOTS - 1)
        if keyword == "BIN(":
            highest = 65535 if "wide" in statement else 255
            numbers.within(self._constant(statement["number"]) or 0, 0, highest)
        for role, node in statement.operands:
            bounds = _RANGES.get((keyword, role))
            if bounds and (constant := self._constant(node)) is not None:
                is_zero = not numbers.within(constant, *bounds)
                if is_zero and keyword == "MAT SEARCH":
                    raise BasicError(Code.RANGE, Message("a search cannot step by 0"))
        if keyword in ("assignment", "LET", "FOR"):
            variables = map(variable_of, statement.all("target") + statement.all("scalar"))
            if any(variable and variable.is_integer for variable in variables):
                value = statement.get("value") or statement["first"]
                numbers.integer(self._constant(value) or numbers.ZERO)

    def _check_conversion(self, statement: Statement) -> None:
        keyword = statement.form.keyword
        if keyword == "PACK(" and any(map(is_string, statement.all("item"))):
            raise BasicError(Code.WRONG_TYPE, Message("PACK takes numbers"))
        if keyword != "CONVERT":
            return
        text, layout = statement.get("string"), statement.get("number_format")
        if type(text) is Text and numbers.parse_number(text_value(text)) is None:
            raise BasicError(Code.BAD_NUMBER)
        if type(layout) is Text and layout.style == "number_format":
            value = self._constant(statement["number"])
            if value is not None and NumberFormat.of(layout.data).show(value, fill="0") is None:
                raise BasicError(Code.RANGE, Message("the number does not fit the format"))

    def _check_shapes(self, statement: Statement) -> None:
        """A new shape for one array of numbers; a string's room depends on its length too."""
        matrices, sizes = statement.all("matrix"), statement.all("size")
        if len(matrices) != 1 or not sizes or is_string(array := matrices[0]):
            return
        if type(array) is not Variable or array not in self.layout.variables.stated:
            return
        declared = self.layout.variables.declarations[array].dimensions
        if len(sizes) != len(declared):
            raise BasicError(Code.RANGE, Message("an array keeps its number of dimensions"))
        shape = [int(each) for each in map(self._constant, sizes) if each is not None]
        if shape and (min(shape) < 1 or prod(shape) > prod(declared)) and not self.has_parts:
            raise BasicError(Code.RANGE, Message("the new shape does not fit the array's storage"))

    def _check_machine_code(self, keyword: str, code: "Node") -> None:
        if type(code) is Text:
            values = [text_value(code)]
        elif (variable := variable_of(code)) and self._is_private(variable):
            values = self._constants.values(code)
        else:
            return
        find = standins.for_gio if keyword == "$GIO" else standins.for_asmb
        if values and all(find(value) is None for value in values):
            raise RefusedError(
                Message(
                    "this emulator cannot run %(keyword)s: it has no substitute for this routine",
                    keyword=keyword,
                )
            )

    def _is_private(self, variable: Variable) -> bool:
        """Whether it keeps its declared shape, and only this program's own lines can set it."""
        is_shared = self.has_parts or variable in self.layout.variables.common
        return self._is_sized(variable) and not is_shared and variable not in self.reshaped

    @cached_property
    def _constants(self) -> Constants:
        return Constants(self.layout.statements, self.compiler)

    def _constant(self, node: "Node") -> Decimal | None:
        """Its value, if that is the same on every run and in every unit of angle."""
        if type(node) is Number:
            return numbers.rounded(node.text)
        for part in nodes(node):
            if type(part) is Variable or (
                type(part) is Phrase and part.form.keyword not in _STEADY
            ):
                return None
        value: Decimal = self.compiler.evaluate(node)
        return value


def _check_matrices(statement: Statement) -> None:
    result, sources = statement["matrix"], statement.all("source")
    if any(map(is_string, (result, *sources))):
        raise BasicError(Code.INVALID, Message("matrix arithmetic takes arrays of numbers"))
    operations = [mark.text for mark in statement.each("operation", Mark)]
    if operations in (["*"], ["TRN("]) and result in sources:
        raise BasicError(Code.INVALID, Message("the result cannot also be on the right"))


def _message(error: BasicError | RefusedError) -> str:
    code = error.code.digits if isinstance(error, BasicError) else None
    return Failure(None, code, error.message).in_full
