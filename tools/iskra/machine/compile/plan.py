"""Cuts a program into the stretches that are compiled together, and finds where each is entered."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from iskra.basic.analysis import jumps_of, nodes
from iskra.basic.tree import Number, Operation, Statement, Trait, Variable
from iskra.machine.state.layout import Layout
from iskra.machine.statements import behaviour_of
from iskra.machine.values.numbers import MAX_INTEGER

# A stretch is compiled whole when it is first reached. It grows only to keep a loop in one piece.
_USUAL_LENGTH, _GREATEST_LENGTH = 24, 64
_MOST_COUNTED_LAPS = 32  # when a slice ends inside such a loop, the rest of it runs slowly
_CONTROLLING = Trait.JUMPS | Trait.WAITS


class Loop(NamedTuple):
    """A FOR and the NEXT that most likely closes it."""

    body: int
    closing: int
    # The counter's values, if its FOR has only whole constants.
    laps: range | None


class Stretch(NamedTuple):
    """Control can arrive only at its `labels`. It keeps its `counters` in Python's locals."""

    labels: tuple[int, ...]
    end: int
    counters: tuple[Variable, ...] = ()


def _runs_alone(statement: Statement) -> bool:
    """Whether it may wait, or change the program or the variables under compiled code."""
    return bool(statement.form.traits & _CONTROLLING and behaviour_of(statement.form))


class Plan:
    """Knows what can be written as a Python `if` or loop, which is quicker than a jump to a label.

    - `skips`: each IF that only passes over statements which nothing else leads to.
    - `circles`: each label that control can come back to without passing another.
    - `counted`: by its FOR, each loop whose few laps are known beforehand. It needs no label.
    - `loops`: by its NEXT, each loop.
    - `apart`: each statement that is in no stretch, so that control leaves a stretch to reach it.
    """

    def __init__(self, layout: Layout, breakpoints: frozenset[int]) -> None:
        self._layout = layout
        statements = layout.statements[: layout.end]
        self.loops = {loop.closing: loop for loop in _loops(statements)}
        jumps = [*_jumps(layout), *((loop.closing, loop.body) for loop in self.loops.values())]
        back = [(origin, to) for origin, to in jumps if 0 <= origin - to < _GREATEST_LENGTH]
        self._looping = {address for origin, to in back for address in range(to, origin + 1)}
        joined = {address for origin, to in back for address in range(to + 1, origin + 1)}
        self._bounds = {address: each for each in _cut(layout.end, joined) for address in each}

        alone = {address for address, each in enumerate(statements) if _runs_alone(each)}
        self.apart = alone | breakpoints
        entries = {*layout.labels.values(), *(each.start for each in self._bounds.values())}
        entries |= self.apart | {address + 1 for address in self.apart}
        barriers = entries | {to for _, to in jumps}
        self.skips = {
            origin: to
            for origin, to in jumps
            if statements[origin].form.keyword == "IF"
            and origin + 1 < to <= self._bounds[origin].stop
            and barriers.isdisjoint(range(origin + 1, to))
        }
        arrivals = Counter([*entries, *(to for origin, to in jumps if origin not in self.skips)])
        self.counted = {
            loop.body - 1: loop for loop in self.loops.values() if self._is_counted(loop, arrivals)
        }
        entries = {address for address in arrivals if address - 1 not in self.counted}
        self.circles = {to for origin, to in back if entries.isdisjoint(range(to + 1, origin + 1))}
        self._labels = entries - self.apart
        # These are read by code outside any stretch, which sees only the globals.
        outside = chain(*map(nodes, layout.functions.values()), *(nodes(d) for _, d in layout.data))
        self._shared = {node for node in outside if isinstance(node, Variable)}

    def stretch(self, address: int) -> Stretch | None:
        """The one that can be entered at this address, if any can."""
        if address not in self._bounds or address not in self._labels:
            return None
        bounds = self._bounds[address]
        labels = tuple(each for each in bounds if each in self._labels)
        return Stretch(labels, bounds.stop, self._counters(bounds))

    def _is_counted(self, loop: Loop, arrivals: Counter[int]) -> bool:
        if not loop.laps or len(loop.laps) > _MOST_COUNTED_LAPS or arrivals[loop.body] != 2:
            return False  # more than its FOR and its NEXT lead to its body
        statements = self._layout.statements
        counter = statements[loop.closing]["scalar"]
        return not any(
            address + 1 in arrivals
            or self.skips.get(address, 0) > loop.closing
            or statements[address].form.traits & (Trait.OPENS | Trait.CLOSES)
            or counter in _assigned(statements[address])
            for address in range(loop.body, loop.closing)
        )

    def _counters(self, bounds: range) -> tuple[Variable, ...]:
        """The numbers that its loops assign. A local is several times quicker to store."""
        assigned: dict[Variable, None] = {}
        shared = set(self._shared)
        for address in bounds:
            statement = self._layout.statements[address]
            targets = _assigned(statement)
            if behaviour_of(statement.form):
                shared.update(targets)
            elif address in self._looping:
                assigned.update(dict.fromkeys(targets))
        return tuple(each for each in assigned if not each.is_string and each not in shared)


def _assigned(statement: Statement) -> list[Variable]:
    behaviour = behaviour_of(statement.form)
    roles = behaviour.places if behaviour else ("target", "scalar")
    return [
        node for role, node in statement.operands if role in roles and isinstance(node, Variable)
    ]


def _loops(statements: list[Statement]) -> Iterator[Loop]:
    bodies: dict[object, int] = {}
    for address, statement in enumerate(statements):
        if statement.form.keyword == "FOR" and "scalar" in statement:
            bodies[statement["scalar"]] = address + 1
        elif statement.form.keyword == "NEXT" and (body := bodies.get(statement.get("scalar"))):
            opening = statements[body - 1]
            first, last = _integer(opening["first"]), _integer(opening["last"])
            step = _integer(opening["step"]) if "step" in opening else 1
            if first is None or last is None or not step:
                yield Loop(body, address, None)
            else:
                yield Loop(body, address, range(first, last + (1 if step > 0 else -1), step))


def _integer(node: object) -> int | None:
    """The value of a constant that an integer variable could hold."""
    if isinstance(node, Operation) and node.left is None and node.operator.text == "-":
        return (size := _integer(node.right)) and -size
    if isinstance(node, Number) and node.text.isdigit() and int(node.text) <= MAX_INTEGER:
        return int(node.text)
    return None


def _jumps(layout: Layout) -> Iterator[tuple[int, int]]:
    """From where and to where control may go, other than by running on or by a NEXT."""
    for address, statement in enumerate(layout.statements[: layout.end]):
        if Trait.OPENS in statement.form.traits:
            yield address, address + 1
        for line in jumps_of(statement):
            if line in layout.starts:
                yield address, layout.starts[line]


def _cut(end: int, joined: set[int]) -> Iterator[range]:
    """An address in `joined` is in a loop with the one before it."""
    start = 0
    while start < end:
        stop = start + _USUAL_LENGTH
        while stop in joined and stop < start + _GREATEST_LENGTH:
            stop += 1
        yield range(start, min(stop, end))
        start = stop
