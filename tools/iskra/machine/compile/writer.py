"""Writes one unit: control flow and assignment, which have to be fast.

The unit's body is one Python loop, which takes an item of fuel for each turn. A jump sets `at` to
a label and starts the next turn, where a tree of tests leads to that label's statements:

    for _ in fuel:
        if at < 4:
            ...                 # from label 0, running on into the next
        ...                     # from label 4
        at = 0; continue        # GOTO

What is common is quicker: a short skip is an `if`, and an innermost loop a `for` of its own.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from decimal import Decimal
from typing import TYPE_CHECKING

from iskra.basic.analysis import jumps_of
from iskra.basic.tree import (
    Form,
    Mark,
    Number,
    Setting,
    Statement,
    Trait,
    Variable,
    is_string,
    variable_of,
)
from iskra.disk.decoder import why_undecoded
from iskra.machine.compile import calls
from iskra.machine.compile.builder import Builder, Built
from iskra.machine.compile.expressions import Expressions
from iskra.machine.compile.plan import Loop, Plan, Stretch
from iskra.machine.state.layout import FINISH
from iskra.machine.state.memory import python_name
from iskra.machine.state.stack import Frame
from iskra.machine.statements.control import continue_from, finish, meet_unreadable
from iskra.machine.values import numbers, strings
from iskra.machine.values.faults import BasicError, Code, RefusedError
from iskra.messages import Message

if TYPE_CHECKING:
    from iskra.basic.tree import Node

_NEEDS_NO_CODE = Trait.INERT | Trait.DECLARES


class Unforeseen(Exception):
    """The statement was compiled for its likely case, and must start again alone."""


def runs(form: Form) -> bool:
    """Whether this emulator carries the statement out, rather than refusing it by name."""
    return form.keyword in _INLINE or calls.is_call(form) or bool(form.traits & _NEEDS_NO_CODE)


class UnitWriter:
    """In the source, `top` is the top frame. A statement's method says if the next can follow."""

    def __init__(
        self, expressions: Expressions, stretch: Stretch, plan: Plan | None, tracing: bool
    ) -> None:
        """With no `plan`, the stretch is one statement, and is written to serve every case."""
        self.expressions = expressions
        self.layout = expressions.layout
        self.subscripts = expressions.subscripts
        self.code = Builder(expressions.scope, stretch.labels[0])
        self.stretch = stretch
        self.alone = plan is None
        self.skips, self.circles = (plan.skips, plan.circles) if plan else ({}, set())
        self.loops, self.counted = (plan.loops, plan.counted) if plan else ({}, {})
        self.apart = plan.apart if plan else set()
        self.tracing = tracing
        self.faults: list[BasicError | RefusedError] = []  # those that it writes a `raise` for
        self.confined = self.alone  # so that no jump can start the next turn
        self.circling_at: int | None = None  # the label whose own `for` is open
        expressions.locals = {each: f"own_{python_name(each)}" for each in stretch.counters}

    def write(self) -> Built:
        code, own = self.code, self.expressions.locals
        circles = not self.circles.isdisjoint(self.stretch.labels)
        code.add("top = frames[-1]", *(f"{own[each]} = {python_name(each)}" for each in own))
        code.add(*["refunds = 0"] * circles)
        ending = [f"{code.assigning(python_name(each))} = {own[each]}" for each in own]
        ending += ["clock.refund(refunds)"] * circles
        with code.block("try") if ending else nullcontext(), code.block("for _ in fuel"):
            self._labels(self.stretch.labels, self.stretch.end)
        if ending:
            with code.block("finally"):
                code.add(*ending)
        code.add("state.address = at")
        return code.build("at")

    def _labels(self, labels: Sequence[int], end: int) -> None:
        half = len(labels) // 2
        if not half:
            self.subscripts.forget()
            write = self._circle if labels[0] in self.circles else self._block
            if write(labels[0], end) and end == self.stretch.end:
                self._run_on(end)
            return
        with self.code.block(f"if at < {labels[half]}"):
            self._labels(labels[:half], labels[half])
        self._labels(labels[half:], end)

    def _circle(self, label: int, end: int) -> bool:
        self.circling_at = label
        self.code.add("refunds += 1")  # for its first turn
        with self.code.block("for _ in fuel"):
            if runs_on := self._block(label, end):
                self.code.add("at = -1", "break")
        self.circling_at = None
        self.code.add(f"else: return {label}", "if at >= 0: continue" if runs_on else "continue")
        return runs_on

    def _block(self, address: int, end: int) -> bool:
        """Whether control can run on to `end`."""
        code, traced = self.code, None
        while address < end:
            statement, code.address = self.layout.statements[address], address
            if address in self.apart:
                self._run_on(address)
                return False
            if self.tracing and (number := self.layout.numbers[address]) != traced:
                code.add(f"traced.add({(traced := number)})")
            mark = code.mark()
            try:
                if not self._statement(statement):
                    return False
            except (BasicError, RefusedError) as error:
                # A fault seen while compiling counts only if the statement is reached.
                code.rewind(mark)
                self._fail(error)
                return False
            if address in self.counted:
                address, traced = self.counted[address].closing + 1, None
            else:
                address = self.skips.get(address, address + 1)
        return True

    def _statement(self, statement: Statement) -> bool:
        form = statement.form
        if "unread" in statement and not form.verb:
            self.code.add(self.expressions.call(meet_unreadable, "state", self.code.address))
            return False
        if "unread" in statement:
            raise RefusedError(why_undecoded(statement))
        if "unchecked" in statement and runs(form):
            raise RefusedError(
                Message(
                    "this emulator cannot run %(keyword)s with these operands", keyword=form.keyword
                )
            )
        self.expressions.flushing = True
        if form.keyword in _INLINE:
            return _INLINE[form.keyword](self, statement)
        if form.keyword == "INPUT" and "dollar" in statement:
            return self._read_timer(statement)
        if statement is FINISH:
            self.code.add(self.expressions.call(finish, "state", self.code.address))
            return False
        if calls.is_call(form):
            self.subscripts.forget()
            calls.write(self.code, self.expressions, statement)
            if Trait.CLOSES in form.traits:
                self.code.add("top = frames[-1]")
        elif not runs(form):
            raise RefusedError(
                Message("this emulator cannot run %(keyword)s", keyword=form.keyword)
            )
        return True

    def _let_restart(self, statement: Statement) -> None:
        """It does nothing before its arithmetic is done, so it can start again on an underflow."""
        self.expressions.flushing = self.alone or self.expressions.draws(statement)

    def _fail(self, error: BasicError | RefusedError) -> None:
        self.faults.append(error)
        arguments = (
            [error.code, error.message] if isinstance(error, BasicError) else [error.message]
        )
        made = self.expressions.call(type(error), *map(self.expressions.constant, arguments))
        self.code.add(f"raise {made}")

    def _run_on(self, address: int) -> None:
        self.code.add("clock.refund()", f"return {address}")

    def _take_step(self, address: int) -> None:
        """For a jump to `address` that does not start a turn."""
        self.code.add("for _ in fuel: break", f"else: return {address}")

    def _go(self, address: int) -> None:
        if address == self.circling_at:
            self.code.add("continue")
        elif not self.confined and address in self.stretch.labels:
            self.code.add(f"at = {address}", self._next_turn)
        else:
            self.code.add(f"return {address}")

    @property
    def _next_turn(self) -> str:
        return "continue" if self.circling_at is None else "break"

    def _jump(self, line: int, *, calling: bool = False) -> None:
        try:
            address = self.layout.address(line)
        except BasicError as error:
            self._fail(error)
            return
        if calling:
            self._push_return()
        self._go(address)

    def _push_return(self) -> None:
        frame = self.expressions.constant(Frame(returns_to=self.code.address + 1))
        self.code.add(
            "if len(frames) > deepest: stack.make_room(deepest)", f"frames.append(top := {frame})"
        )

    def _assignable(self, number: Node) -> str:
        place = self.expressions.value(number)
        is_global = isinstance(number, Variable) and number not in self.expressions.locals
        return self.code.assigning(place) if is_global else place

    def _store(self, target: Node, value: str, source: Node | None = None) -> None:
        variable = variable_of(target)
        assert variable
        if variable.is_string:
            overlaps = source is not None and variable_of(source) == variable
            copy = strings.assign_bytewise if overlaps else strings.assign
            self.code.add(self.expressions.call(copy, self.expressions.value(target), value))
        else:
            value = self.expressions.integer(value) if variable.is_integer else value
            self.code.add(f"{self._assignable(target)} = {value}")

    def _assignment(self, statement: Statement) -> bool:
        self._let_restart(statement)
        source, targets = statement["value"], statement.all("target")
        if len(targets) == 1:
            with self.subscripts.statement(assigning=targets[0]):
                self._store(targets[0], self.expressions.value(source), source)
            return True
        self.subscripts.forget()
        value = self.expressions.value(source)
        # A copy, or the first target could change the field that the next one reads.
        self.code.add(f"value = bytes({value})" if is_string(source) else f"value = {value}")
        self.expressions.flushing = True
        for target in targets:
            self._store(target, "value", source)
        return True

    def _read_timer(self, statement: Statement) -> bool:
        """A program waits by doing this in a tight loop."""
        self.subscripts.forget()
        for target in statement.all("target"):
            if is_string(target):
                raise BasicError(Code.WRONG_TYPE)
            self._store(target, self.expressions.call(Decimal, "clock.timer"))
            self.code.add("clock.reads += 1")
        return True

    def _if(self, statement: Statement) -> bool:
        self._let_restart(statement)
        with self.subscripts.statement():
            condition = self.expressions.value(statement["condition"])
        code, here, (line,) = self.code, self.code.address, jumps_of(statement)
        with code.block(f"if {condition}"):
            if here not in self.skips:
                self._jump(line)
                return True
            self._take_step(self.skips[here])
        with code.block("else"), self.subscripts.branch():
            self._block(here + 1, self.skips[here])
        return True

    def _if_end(self, statement: Statement) -> bool:
        with self.code.block("if devices.drives.met_end"):
            self._jump(*jumps_of(statement))
        return True

    def _goto(self, statement: Statement) -> bool:
        address = self.layout.address(*jumps_of(statement))
        if self.layout.numbers[self.code.address] is None:
            self.code.add(self.expressions.call(continue_from, "state", address))
        else:
            self._go(address)
        return False

    def _gosub(self, statement: Statement) -> bool:
        self._jump(*jumps_of(statement), calling=True)
        return False

    def _gosub_label(self, statement: Statement) -> bool:
        label, arguments = statement.one("label", Setting).value, statement.all("value")
        address = self.layout.labels.get(label)
        if address is None or "literal" in self.layout.statements[address]:
            raise BasicError(Code.UNDEFINED, Message("there is no DEFFN'%(label)s", label=label))
        parameters = self.layout.statements[address].all("target")
        if list(map(is_string, parameters)) != list(map(is_string, arguments)):
            raise BasicError(
                Code.INVALID,
                Message("the arguments do not match those of DEFFN'%(label)s", label=label),
            )
        for place, argument in enumerate(arguments):
            value = self.expressions.value(argument)
            self.code.add(
                f"argument{place} = {f'bytes({value})' if is_string(argument) else value}"
            )
        for place, parameter in enumerate(parameters):
            self._store(parameter, f"argument{place}")
        self._push_return()
        self._go(address)
        return False

    def _on(self, statement: Statement) -> bool:
        self._let_restart(statement)
        self.code.add(f"choice = int({self.expressions.value(statement['number'])})")
        for choice, line in enumerate(jumps_of(statement), 1):
            with self.code.block(f"if choice == {choice}"):
                self._jump(line, calling=statement.one("how", Mark).text == "GOSUB")
        return True

    def _return(self, statement: Statement) -> bool:
        self.code.add(
            "if top.returns_to is None: stack.find_call()",
            "at = frames.pop().returns_to",
            "top = frames[-1]",
        )
        if not self.confined:
            labels = self.expressions.constant(frozenset(self.stretch.labels))
            self.code.add(f"if at in {labels}: {self._next_turn}")
        self.code.add("return at")
        return False

    def _for(self, statement: Statement) -> bool:
        """Its first lap is a step like the others."""
        code, counter = self.code, statement.one("scalar", Variable)
        if code.address in self.counted:
            self._counted_loop(counter, self.counted[code.address])
            return True
        self._let_restart(statement)
        body, last, step = code.address + 1, statement["last"], statement.get("step") or Number("1")
        code.add(f"first = {self.expressions.value(statement['first'])}")
        if isinstance(last, Number) and isinstance(step, Number):
            limits = numbers.rounded(last.text), numbers.rounded(step.text)
            code.add(f"loop = {self.expressions.constant(Frame(body, counter.name, *limits))}")
        else:
            operands = map(self.expressions.value, (last, step))
            code.add(f"loop = {self.expressions.call(Frame, body, repr(counter.name), *operands)}")
        self._store(counter, "first")
        code.add(
            f"if top.counter or len(frames) > deepest: stack.make_room(deepest, {counter.name!r})",
            "frames.append(top := loop)",
        )
        self._go(body)
        return False

    def _counted_loop(self, counter: Variable, loop: Loop) -> None:
        """Nothing in it reads `top`, which stays the frame under its own."""
        assert loop.laps
        code, constant, name = self.code, self.expressions.constant, self._assignable(counter)
        values = tuple(map(Decimal, loop.laps))
        with code.block("if top.counter or len(frames) > deepest"):
            code.add(
                f"{name} = {constant(values[0])}",
                f"stack.make_room(deepest, {counter.name!r})",
                "top = frames[-1]",
            )
        code.add(f"frames.append({constant(Frame(loop.body, counter.name, *_limits(loop.laps)))})")
        self.subscripts.forget()
        outer, self.circling_at, self.confined = self.circling_at, None, True
        with code.block(f"for {name} in {constant(values)}"):
            self._take_step(loop.body)
            self._block(loop.body, loop.closing)
            if self.tracing:
                code.add(f"traced.add({self.layout.numbers[loop.closing]})")
        self.circling_at, self.confined = outer, False
        self.subscripts.forget()
        code.add("frames.pop()")

    def _next(self, statement: Statement) -> bool:
        self.subscripts.forget()
        code, counter = self.code, statement.one("scalar", Variable)
        name, constant = self._assignable(counter), self.expressions.constant
        loop, found = self.loops.get(code.address), f"stack.find_loop({counter.name!r})"
        has_lap = "value <= top.last if top.rising else value >= top.last"
        if loop is None:
            code.add(f"top = {found}", f"value = {constant(numbers.plus)}({name}, top.step)")
        else:
            other = f"top.body != {loop.body} and (top := {found}).body != {loop.body}"
            code.add(f"if {other}: raise {constant(Unforeseen)}", f"value = {name} + top.step")
            if loop.laps is not None:
                has_lap = f"value {'<=' if loop.laps.step > 0 else '>='} top.last"
        with code.block(f"if {has_lap}"):
            if loop and loop.laps is not None:
                code.add(f"{name} = value")  # whole and in range, if it has to be
            else:
                self._store(counter, "value")
            if loop:
                self._go(loop.body)
            else:
                code.add("return top.body")
        code.add("frames.pop()", "top = frames[-1]")
        return True


def _limits(laps: range) -> tuple[Decimal, Decimal]:
    """The last value and the step, as the FOR has them."""
    return Decimal(laps.stop - (1 if laps.step > 0 else -1)), Decimal(laps.step)


_INLINE: dict[str, Callable[[UnitWriter, Statement], bool]] = {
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
