"""Writes the Python source of one unit: control flow and assignment, which have to be fast."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from iskra.basic.analysis import jumps_of, nodes
from iskra.basic.shapes import Mark
from iskra.basic.tree import Form, Phrase, Setting, Statement, Variable, is_string, variable_of
from iskra.machine import calls, numbers, strings
from iskra.machine.faults import BasicError, Code, RefusedError
from iskra.machine.layout import FINISH
from iskra.machine.memory import python_name
from iskra.machine.stack import call_frame, overflow
from iskra.machine.statements import BEHAVIOURS

if TYPE_CHECKING:
    from iskra.basic.tree import Node
    from iskra.machine.compiler import Compiler

_DEFINITIONS = ("REM", "%", "DIM", "COM", "DATA", "DEFFN", "DEFFN'", "DEFFN' text")
# These do nothing before their arithmetic is done, so after an underflow they can start again.
_RESTARTABLE = ("assignment", "LET", "IF", "ON", "FOR", "NEXT")
_KEEP_OFFSETS = ("assignment", "LET", "IF")
_MOST_FOLLOWED = 48
_FOLLOWED_AT_ONCE = 12


def runs(form: Form) -> bool:
    """Whether this emulator carries the statement out, rather than refusing it by name."""
    return form.keyword in (*_DEFINITIONS, *_WITH_BLOCKS, *_INLINE, *calls.INLINE, *BEHAVIOURS)


def _raise(error: Exception) -> None:
    raise error.with_traceback(None)


class UnitWriter:
    def __init__(self, compiler: Compiler, entry: int, laps: bool) -> None:
        self.core = compiler.core
        self.expressions = compiler.expressions
        self.offsets = compiler.expressions.offsets
        self.layout = compiler.layout
        self.underflowing = compiler.underflowing
        self.entry = self.address = entry
        self.may_loop, self.loops = laps, False
        self.room_to_follow = _MOST_FOLLOWED * compiler.is_hot
        self.lines: list[tuple[int, str, int]] = []
        self.depth = 0
        self.assigned: dict[str, None] = {}

    def write(self, end: int) -> tuple[str, list[int]]:
        """The source, and for each of its lines the address of the statement it belongs to."""
        self.offsets.forget()
        self._block(self.entry, end)
        self.emit(f"return {end}")
        head = ["def unit():"] + [f" global {name}" for name in self.assigned]
        head += [" for _ in fuel:"] * self.loops
        body = [" " * (1 + self.loops + depth) + text for depth, text, _ in self.lines]
        addresses = [self.entry] * len(head) + [address for _, _, address in self.lines]
        return "\n".join([*head, *body, f" return {self.entry}"]), addresses

    def emit(self, *lines: str) -> None:
        self.lines += [(self.depth, text, self.address) for text in lines]

    def _block(self, address: int, end: int) -> None:
        while address < end:
            if address == self.entry and self.lines:
                self.emit(self._go(address))
                return
            self.address, statement = address, self.layout.statements[address]
            count = len(self.lines)
            keeps_offsets = statement.form.keyword in _KEEP_OFFSETS
            if not keeps_offsets:
                self.offsets.forget()
            try:
                following = self._statement(statement, end)
            except (BasicError, RefusedError) as error:
                # A fault seen while compiling counts only if the statement is reached.
                del self.lines[count:]
                self.emit(self._failure(error))
                return
            if following is None:
                return
            if not keeps_offsets:  # it may have held blocks of its own
                self.offsets.forget()
            address = following

    def _statement(self, statement: Statement, end: int) -> int | None:
        """Write a statement, and give the address to go on from, or None if control never does."""
        keyword, address = statement.form.keyword, self.address
        self._trace()
        if "unread" in statement and not statement.form.verb:
            raise BasicError(Code.INVALID, "this statement cannot be read")
        if "unread" in statement:
            raise RefusedError(f"this emulator cannot decode the operands of {keyword}")
        self.expressions.flushing = (
            keyword not in _RESTARTABLE or address in self.underflowing or self._draws(statement)
        )
        if statement is FINISH:
            self.emit(f"core.finish({address})")
        elif keyword in _WITH_BLOCKS:
            return _WITH_BLOCKS[keyword](self, statement, end)
        elif keyword in _INLINE:
            _INLINE[keyword](self, statement)
        elif not runs(statement.form):
            raise RefusedError(f"this emulator cannot run {keyword}")
        elif keyword not in _DEFINITIONS:
            self.emit(*calls.source(self.expressions, statement, address))
        leaves = statement is FINISH or keyword in ("GOTO", "GOSUB", "GOSUB'", "RETURN")
        return None if leaves or calls.takes_control(keyword) else address + 1

    def _draws(self, statement: Statement) -> bool:
        """Whether it may call RND, and so would not do the same if it started again."""
        called = _functions_in(statement)
        if "FN" in called:
            called = called.union(*map(_functions_in, self.layout.functions.values()))
        return "RND(" in called

    def _trace(self) -> None:
        number = self.layout.numbers[self.address]
        if self.core.traced is not None and number is not None:
            self.emit(f"core.traced.add({number})")

    def _failure(self, error: Exception) -> str:
        return self.expressions.call(_raise, self.expressions.constant(error))

    def _go(self, address: int) -> str:
        if address == self.entry and self.may_loop:
            self.loops = True
            return "continue"
        return f"return {address}"

    def _follow(self, address: int) -> None:
        """Go there. In a hot program, write the code found there in place, and save a dispatch."""
        if address == self.entry or not self.may_loop or self.room_to_follow <= 0:
            self.emit(self._go(address))
            return
        here, end = self.address, min(address + _FOLLOWED_AT_ONCE, len(self.layout.statements))
        self.room_to_follow -= _FOLLOWED_AT_ONCE
        self._block(address, end)
        self.emit(self._go(end))
        self.address = here

    def _jump(self, line: int) -> str:
        try:
            return self._go(self.layout.address(line))
        except BasicError as error:
            return self._failure(error)

    def _push_return(self) -> list[str]:
        return [self._check_depth(), f"frames.append({call_frame(self.address + 1)})"]

    def _check_depth(self) -> str:
        return f"if len(frames) > deepest: {self.expressions.call(overflow)}"

    def _store(self, target: Node, value: str, source: Node | None = None) -> str:
        place, variable = self.expressions.value(target), variable_of(target)
        assert variable
        if variable.is_string:
            overlaps = source is not None and variable_of(source) == variable
            copy = strings.assign_bytewise if overlaps else strings.assign
            return self.expressions.call(copy, place, value)
        if not variable.is_array:
            self.assigned[place] = None
        if variable.is_integer:
            value = self.expressions.integer(value)
        return f"{place} = {value}"

    def _assignment(self, statement: Statement) -> None:
        source, targets = statement["value"], statement.all("target")
        if len(targets) == 1:
            with self.offsets.statement(assigning=targets[0]):
                self.emit(self._store(targets[0], self.expressions.value(source), source))
            return
        self.offsets.forget()
        value = self.expressions.value(source)
        # A copy, or the first target could change the field that the next one reads.
        self.emit(f"value = bytes({value})" if is_string(source) else f"value = {value}")
        self.expressions.flushing = True
        self.emit(*(self._store(target, "value", source) for target in targets))

    def _if(self, statement: Statement, end: int) -> int:
        with self.offsets.statement():
            condition = self.expressions.value(statement["condition"])
        following, (line,) = self.address + 1, jumps_of(statement)
        address = self.layout.starts.get(line, -1)
        if not following < address <= end:
            self.emit(f"if {condition}: {self._jump(line)}")
            return following
        self.emit(f"if not {condition}:", " pass")
        self.depth += 1
        with self.offsets.branch():
            self._block(following, address)
        self.depth -= 1
        return address

    def _if_end(self, statement: Statement) -> None:
        self.emit(f"if core.drives.met_end: {self._jump(*jumps_of(statement))}")

    def _goto(self, statement: Statement) -> None:
        (line,) = jumps_of(statement)
        if self.layout.numbers[self.address] is None:
            self.emit(f"core.continue_from({self.layout.address(line)})")
        else:
            self._follow(self.layout.address(line))

    def _gosub(self, statement: Statement) -> None:
        address = self.layout.address(*jumps_of(statement))
        self.emit(*self._push_return())
        self._follow(address)

    def _gosub_label(self, statement: Statement) -> None:
        label, arguments = statement.one("label", Setting).value, statement.all("value")
        address = self.layout.labels.get(label)
        if address is None or "literal" in self.layout.statements[address]:
            raise BasicError(Code.UNDEFINED, f"there is no DEFFN'{label}")
        parameters = self.layout.statements[address].all("target")
        if list(map(is_string, parameters)) != list(map(is_string, arguments)):
            raise BasicError(Code.INVALID, f"the arguments do not match those of DEFFN'{label}")
        for place, argument in enumerate(arguments):
            value = self.expressions.value(argument)
            self.emit(f"argument{place} = " + (f"bytes({value})" if is_string(argument) else value))
        self.emit(*(self._store(each, f"argument{n}") for n, each in enumerate(parameters)))
        self.emit(*self._push_return())
        self._follow(address)

    def _on(self, statement: Statement) -> None:
        calling = statement.one("how", Mark).text == "GOSUB"
        self.emit(f"choice = int({self.expressions.value(statement['number'])})")
        for choice, line in enumerate(jumps_of(statement), 1):
            push = self._push_return() if calling and line in self.layout.starts else []
            self.emit(
                f"if choice == {choice}:", *(f" {text}" for text in (*push, self._jump(line)))
            )

    def _return(self, statement: Statement) -> None:
        self.emit(
            "body = frames.pop()[3] if frames[-1][0] is None else core.stack.leave_subroutine()",
            f"if body == {self.entry}: {self._go(self.entry)}",
            "return body",
        )

    def _for(self, statement: Statement, end: int) -> int:
        counter, value = statement.one("scalar", Variable), self.expressions.value
        name, body, step = python_name(counter), self.address + 1, statement.get("step")
        bit = self.expressions.constant(self.layout.counter_bit(counter))
        self.emit(
            f"first, last = {value(statement['first'])}, {value(statement['last'])}",
            f"step = {value(step) if step else self.expressions.constant(numbers.ONE)}",
            f"rising = {'step >= 0' if step else True}",
            self._store(counter, "first"),
            self._check_depth(),
            f"if frames[-1][5] & {bit}: core.stack.drop_loop({name!r})",
            f"frames.append(({name!r}, last, step, {body}, rising, frames[-1][5] | {bit}))",
        )
        closing = self.layout.end_of_simple_loop(self.address, end)
        if closing is None:
            return body
        # Nothing in such a loop can touch its frame, so the locals above stay true.
        outer, self.may_loop = self.may_loop, False
        self.emit("for _ in fuel:")
        self.depth += 1
        self._block(body, closing)
        self.address = closing
        self._trace()
        self.expressions.flushing = closing in self.underflowing
        self.emit(*self._stepping(counter), " continue", "frames.pop()", "break")
        self.depth -= 1
        self.emit(f"else: return {body}")
        self.may_loop = outer
        return closing + 1

    def _next(self, statement: Statement) -> None:
        counter = statement.one("scalar", Variable)
        name = python_name(counter)
        self.emit(
            "counter, last, step, body, rising, _ = frames[-1]",
            f"if counter != {name!r}:",
            f" counter, last, step, body, rising, _ = core.stack.find_loop({name!r})",
            *self._stepping(counter),
        )
        if (likely := self.layout.likely_body(self.address)) is not None:
            self.emit(f" if body == {likely}:")
            self.depth += 2
            self._follow(likely)
            self.depth -= 2
        self.emit(" return body", "frames.pop()")

    def _stepping(self, counter: Variable) -> list[str]:
        """Opens the block that runs if the loop has another lap, with the counter stepped."""
        name, flushing = python_name(counter), self.expressions.flushing
        stepped = (
            self.expressions.call(numbers.plus, name, "step") if flushing else f"{name} + step"
        )
        return [
            f"value = {stepped}",
            "if value <= last if rising else value >= last:",
            f" {self._store(counter, 'value')}",
        ]


def _functions_in(statement: Statement) -> set[str]:
    return {node.form.keyword for node in nodes(statement) if isinstance(node, Phrase)}


_WITH_BLOCKS = {"IF": UnitWriter._if, "FOR": UnitWriter._for}
_INLINE: dict[str, Callable[[UnitWriter, Statement], None]] = {
    "assignment": UnitWriter._assignment,
    "LET": UnitWriter._assignment,
    "IF END THEN": UnitWriter._if_end,
    "GOTO": UnitWriter._goto,
    "GOSUB": UnitWriter._gosub,
    "GOSUB'": UnitWriter._gosub_label,
    "ON": UnitWriter._on,
    "RETURN": UnitWriter._return,
    "NEXT": UnitWriter._next,
}
