"""Writes one unit: control flow and assignment, which have to be fast.

The unit's body is a Python loop, so that a jump back to its start is `continue`. A jump forward
is an `if`, and an innermost FOR is a loop of its own. Each takes one item of fuel.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, NoReturn

from iskra.basic.analysis import jumps_of
from iskra.basic.shapes import Mark
from iskra.basic.tree import (
    Form,
    Number,
    Setting,
    Statement,
    Trait,
    Variable,
    is_string,
    variable_of,
)
from iskra.machine.compile import calls
from iskra.machine.compile.builder import Builder
from iskra.machine.compile.expressions import Expressions
from iskra.machine.state.layout import FINISH
from iskra.machine.state.memory import python_name
from iskra.machine.state.stack import Frame
from iskra.machine.statements.control import continue_from, finish
from iskra.machine.values import numbers, strings
from iskra.machine.values.faults import BasicError, Code, RefusedError

if TYPE_CHECKING:
    from iskra.basic.tree import Node

_LONGEST_STRETCH = 40
_FOLLOWED_AT_ONCE = 12
_MOST_FOLLOWED = 4
_NEEDS_NO_CODE = Trait.INERT | Trait.DECLARES
_MAY_NOT_RETURN = Trait.JUMPS | Trait.WAITS


class Style(Enum):
    SINGLE = auto()  # one statement, for HALT/STEP
    PLAIN = auto()
    HOT = auto()  # what a jump leads to is written in its place, which saves a call of a unit


def runs(form: Form) -> bool:
    """Whether this emulator carries the statement out, rather than refusing it by name."""
    keyword = form.keyword
    return keyword in _INLINE or calls.is_call(keyword) or bool(form.traits & _NEEDS_NO_CODE)


def _raise(error: Exception) -> NoReturn:
    raise error.with_traceback(None)


class UnitWriter:
    """Each statement's method gives the address to go on from, or None if control never does."""

    def __init__(
        self, expressions: Expressions, entry: int, style: Style, underflowing: set[int]
    ) -> None:
        self.expressions = expressions
        self.layout = expressions.layout
        self.offsets = expressions.offsets
        self.code = Builder(expressions.scope, entry)
        self.entry = entry
        self.single = style is Style.SINGLE
        self.underflowing = underflowing
        self.may_loop = not self.single
        self.jumps_to_follow = _MOST_FOLLOWED * (style is Style.HOT)
        self.likely_return: int | None = None
        self.tracing = expressions.scope.namespace["traced"] is not None

    def write(self) -> tuple[Callable[[], Any], dict[int, int]]:
        with self.code.block("for _ in fuel"):
            self._stretch(self.entry, 1 if self.single else _LONGEST_STRETCH)
        return self.code.build()

    def _stretch(self, address: int, length: int) -> None:
        self.offsets.forget()
        end = min(address + length, len(self.layout.statements))
        if self._block(address, end):
            self._fall_through(end)

    def _block(self, address: int, end: int) -> bool:
        """Whether control can reach `end` by no jump."""
        while address < end:
            self.code.address, mark = address, self.code.mark()
            try:
                following = self._statement(self.layout.statements[address], end)
            except (BasicError, RefusedError) as error:
                # A fault seen while compiling counts only if the statement is reached.
                self.code.rewind(mark)
                self._trace()
                self._fail(error)
                return False
            if following is None:
                return False
            if following == self.entry:
                self._fall_through(following)
                return False
            address = following
        return True

    def _statement(self, statement: Statement, end: int) -> int | None:
        form, following = statement.form, self.code.address + 1
        self._trace()
        if "unread" in statement and not form.verb:
            raise BasicError(Code.INVALID, "this statement cannot be read")
        if "unread" in statement:
            raise RefusedError(f"this emulator cannot decode the operands of {form.keyword}")
        self.expressions.flushing = True
        if form.keyword in _INLINE:
            return _INLINE[form.keyword](self, statement, end)
        if statement is FINISH:
            self.code.add(self.expressions.call(finish, "state", self.code.address))
            return None
        if calls.is_call(form.keyword):
            self.offsets.forget()
            calls.write(self.code, self.expressions, statement)
            if form.traits & _MAY_NOT_RETURN:  # so what follows may never need compiling
                self._fall_through(following)
                return None
        elif not runs(form):
            raise RefusedError(f"this emulator cannot run {form.keyword}")
        return following

    def _let_restart(self, statement: Statement) -> None:
        """It does nothing before its arithmetic is done, so it can start again on an underflow."""
        slow = self.single or self.code.address in self.underflowing
        self.expressions.flushing = slow or self.expressions.draws(statement)

    def _trace(self) -> None:
        number = self.layout.numbers[self.code.address]
        if self.tracing and number is not None:
            self.code.add(f"traced.add({number})")

    def _fail(self, error: Exception) -> None:
        self.code.add(self.expressions.call(_raise, self.expressions.constant(error)))

    def _leave(self, address: int) -> None:
        self.code.add(
            "continue" if address == self.entry and self.may_loop else f"return {address}"
        )

    def _fall_through(self, address: int) -> None:
        self.code.add("clock.refund()")
        self._leave(address)

    def _take_step(self, address: int) -> None:
        """For a jump to `address` that stays within the unit."""
        self.code.add("for _ in fuel: break", f"else: return {address}")

    def _follow(self, address: int) -> None:
        if address == self.entry or not self.may_loop or not self.jumps_to_follow:
            self._leave(address)
            return
        self.jumps_to_follow -= 1
        here = self.code.address
        self._take_step(address)
        self._stretch(address, _FOLLOWED_AT_ONCE)
        self.code.address = here

    def _jump(self, line: int, *, calling: bool = False) -> None:
        try:
            address = self.layout.address(line)
        except BasicError as error:
            self._fail(error)
            return
        if calling:
            self._push_return()
        self._leave(address)

    def _push_return(self) -> None:
        frame = self.expressions.constant(Frame(self.code.address + 1))
        self.code.add(
            "if len(frames) > deepest: stack.make_room(deepest)", f"frames.append({frame})"
        )

    def _call(self, address: int) -> None:
        self._push_return()
        outer, self.likely_return = self.likely_return, self.code.address + 1
        self._follow(address)
        self.likely_return = outer

    def _store(self, target: Node, value: str, source: Node | None = None) -> None:
        place, variable = self.expressions.value(target), variable_of(target)
        assert variable
        if variable.is_string:
            overlaps = source is not None and variable_of(source) == variable
            copy = strings.assign_bytewise if overlaps else strings.assign
            self.code.add(self.expressions.call(copy, place, value))
            return
        if variable.is_integer:
            value = self.expressions.integer(value)
        if variable.is_array:
            self.code.add(f"{place} = {value}")
        else:
            self.code.assign_global(place, value)

    def _assignment(self, statement: Statement, end: int) -> int:
        self._let_restart(statement)
        source, targets = statement["value"], statement.all("target")
        if len(targets) == 1:
            with self.offsets.statement(assigning=targets[0]):
                self._store(targets[0], self.expressions.value(source), source)
            return self.code.address + 1
        self.offsets.forget()
        value = self.expressions.value(source)
        # A copy, or the first target could change the field that the next one reads.
        self.code.add(f"value = bytes({value})" if is_string(source) else f"value = {value}")
        self.expressions.flushing = True
        for target in targets:
            self._store(target, "value", source)
        return self.code.address + 1

    def _if(self, statement: Statement, end: int) -> int:
        self._let_restart(statement)
        with self.offsets.statement():
            condition = self.expressions.value(statement["condition"])
        following, (line,) = self.code.address + 1, jumps_of(statement)
        address = self.layout.starts.get(line, -1)
        skips = following < address <= end and address != self.entry
        with self.code.block(f"if {condition}"):
            if skips:
                self._take_step(address)
            else:
                self._jump(line)
        if not skips:
            return following
        with self.code.block("else"), self.offsets.branch():
            self._block(following, address)
        return address

    def _if_end(self, statement: Statement, end: int) -> int:
        with self.code.block("if devices.drives.met_end"):
            self._jump(*jumps_of(statement))
        return self.code.address + 1

    def _goto(self, statement: Statement, end: int) -> None:
        address = self.layout.address(*jumps_of(statement))
        if self.layout.numbers[self.code.address] is None:
            self.code.add(self.expressions.call(continue_from, "state", address))
        else:
            self._follow(address)

    def _gosub(self, statement: Statement, end: int) -> None:
        self._call(self.layout.address(*jumps_of(statement)))

    def _gosub_label(self, statement: Statement, end: int) -> None:
        label, arguments = statement.one("label", Setting).value, statement.all("value")
        address = self.layout.labels.get(label)
        if address is None or "literal" in self.layout.statements[address]:
            raise BasicError(Code.UNDEFINED, f"there is no DEFFN'{label}")
        parameters = self.layout.statements[address].all("target")
        if list(map(is_string, parameters)) != list(map(is_string, arguments)):
            raise BasicError(Code.INVALID, f"the arguments do not match those of DEFFN'{label}")
        for place, argument in enumerate(arguments):
            value = self.expressions.value(argument)
            self.code.add(
                f"argument{place} = {f'bytes({value})' if is_string(argument) else value}"
            )
        for place, parameter in enumerate(parameters):
            self._store(parameter, f"argument{place}")
        self._call(address)

    def _on(self, statement: Statement, end: int) -> int:
        self._let_restart(statement)
        self.code.add(f"choice = int({self.expressions.value(statement['number'])})")
        for choice, line in enumerate(jumps_of(statement), 1):
            with self.code.block(f"if choice == {choice}"):
                self._jump(line, calling=statement.one("how", Mark).text == "GOSUB")
        return self.code.address + 1

    def _return(self, statement: Statement, end: int) -> None:
        self.code.add(
            "body = frames.pop().body if frames[-1].counter is None else stack.leave_subroutine()"
        )
        likely, self.likely_return = self.likely_return, None
        self._go_on_at("body", self.entry if likely is None else likely)
        self.likely_return = likely

    def _go_on_at(self, address: str, likely: int | None) -> None:
        """Jump to an address that is known only as it runs."""
        if likely is not None:
            with self.code.block(f"if {address} == {likely}"):
                self._follow(likely)
        self.code.add(f"return {address}")

    def _for(self, statement: Statement, end: int) -> int:
        self._let_restart(statement)
        self.offsets.forget()
        code, counter = self.code, statement.one("scalar", Variable)
        body, last, step = code.address + 1, statement["last"], statement.get("step") or Number("1")
        code.add(f"first = {self.expressions.value(statement['first'])}")
        known = None
        if isinstance(last, Number) and isinstance(step, Number):
            limits = numbers.rounded(last.text), numbers.rounded(step.text)
            known = Frame(body, counter.name, *limits)
            code.add(f"loop = {self.expressions.constant(known)}")
        else:
            operands = map(self.expressions.value, (last, step))
            code.add(f"loop = {self.expressions.call(Frame, body, repr(counter.name), *operands)}")
        self._store(counter, "first")
        with code.block("if frames[-1].counter or len(frames) > deepest"):
            code.add(f"stack.make_room(deepest, {counter.name!r})")
        code.add("frames.append(loop)")
        closing = self.layout.end_of_simple_loop(code.address, end)
        if closing is None:
            self._take_step(body)
            return body
        self._simple_loop(counter, known, closing)
        return closing + 1

    def _simple_loop(self, counter: Variable, known: Frame | None, closing: int) -> None:
        """Nothing in such a loop can touch its frame, so `loop` stays true."""
        code, body = self.code, self.code.address + 1
        outer, self.may_loop = self.may_loop, False
        with code.block("for _ in fuel"):
            self._block(body, closing)
            code.address = closing
            self._trace()
            with code.block(f"if {self._has_lap(counter, known)}"):
                self._step(counter, known)
            with code.block("else"):
                code.add("frames.pop()", "break")
        code.add(f"else: return {body}")
        self.may_loop = outer
        self.offsets.forget()

    def _next(self, statement: Statement, end: int) -> int:
        self.offsets.forget()
        code, counter = self.code, statement.one("scalar", Variable)
        code.add(
            "loop = frames[-1]",
            f"if loop.counter != {counter.name!r}: loop = stack.find_loop({counter.name!r})",
        )
        with code.block(f"if {self._has_lap(counter, None)}"):
            self._step(counter, None)
            self._go_on_at("loop.body", self.layout.likely_body(code.address))
        code.add("frames.pop()")
        self.offsets.forget()
        return code.address + 1

    def _has_lap(self, counter: Variable, known: Frame | None) -> str:
        """Whether the loop has another lap, for which the counter will be `value`."""
        name = python_name(counter)
        if self.single or self.code.address in self.underflowing:
            self.code.add(f"value = {self.expressions.call(numbers.plus, name, 'loop.step')}")
        else:
            self.code.add(f"value = {name} + loop.step")
        # A step that is written as a constant has no sign.
        return "value <= loop.last" + ("" if known else " if loop.rising else value >= loop.last")

    def _step(self, counter: Variable, known: Frame | None) -> None:
        value = "value"
        if counter.is_integer and not (known and known.stays_whole):
            value = (
                f"value if loop.stays_whole else {self.expressions.call(numbers.integer, value)}"
            )
        self.code.assign_global(python_name(counter), value)


_INLINE: dict[str, Callable[[UnitWriter, Statement, int], int | None]] = {
    "assignment": UnitWriter._assignment,
    "LET": UnitWriter._assignment,
    "IF": UnitWriter._if,
    "IF END THEN": UnitWriter._if_end,
    "GOTO": UnitWriter._goto,
    "GOSUB": UnitWriter._gosub,
    "GOSUB'": UnitWriter._gosub_label,
    "ON": UnitWriter._on,
    "RETURN": UnitWriter._return,
    "FOR": UnitWriter._for,
    "NEXT": UnitWriter._next,
}
