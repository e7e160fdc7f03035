"""A program that edits itself: SAVE lists lines into a string, and LOAD enters them from one."""

from iskra.basic import charset
from iskra.basic.lister import list_line
from iskra.basic.parser import parse_line, unreadable
from iskra.basic.scanner import MEMORY
from iskra.basic.tree import Line, Program
from iskra.disk.textform import NEW_LINE
from iskra.machine.state.layout import Layout
from iskra.machine.state.memory import Variables
from iskra.machine.state.stack import Frame
from iskra.machine.state.state import Diverted, State
from iskra.machine.statements import dialogue
from iskra.machine.statements.behaviour import does
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.strings import Field
from iskra.messages import Message

_STEPS_PER_EDIT = 1000


@does("SAVE")
def save(
    state: State,
    field: Field,
    first: int | None = None,
    last: int | None = None,
    start: int | None = None,
) -> None:
    lines = state.program.between(first, last)
    state.spend(10 * len(lines))
    text = b"".join(charset.to_bytes(list_line(line)) + NEW_LINE for line in lines)
    if len(text) > len(field):
        raise BasicError(
            Code.RANGE,
            Message("the string is shorter than the listing's %(length)s bytes", length=len(text)),
        )
    field[: len(text)] = text


@does("LOAD")
def load(
    state: State,
    field: Field,
    first: int | None = None,
    last: int | None = None,
    start: int | None = None,
) -> None:
    """Unlike a chain, it keeps the variables, the trap, and the loops and calls that are open."""
    running, typed = state.line is not None, dialogue.still_typed(state)
    entered = _lines_in(state, bytes(field))
    added = [line for line in entered if line.statements]
    deleted = state.program.between(first, last) if running or (first, last) != (None, None) else []
    removed = {line.number for line in (*deleted, *entered)}
    remaining = state.program.lines.keys() - removed | {line.number for line in added}
    # Refused before anything changes, so that the failing statement is still there to show.
    if start is not None and start not in remaining:
        raise BasicError(Code.NO_LINE, Message("there is no line %(start)s", start=start))
    variables = Variables(Program(tuple(added)))
    state.memory.allot(variables)
    state.memory.common |= variables.common

    state.spend(_STEPS_PER_EDIT)
    old, frames, trap = state.layout, state.stack.open_frames, state.trap
    state.edit(remove=removed, add=added)
    new = state.layout
    state.memory.program_size = min(new.size, MEMORY)
    state.stack.frames += filter(None, (_moved(frame, old, new, removed) for frame in frames))
    if trap is not None:
        state.trap = new.add_typed((old.statements[trap],))  # its own line may be gone
    if running or start is not None:
        state.go_to(_line_from(new, (first or 0) if start is None else start))
    else:
        dialogue.run_typed(state, typed)
    if new.size > MEMORY:
        raise BasicError(Code.PROGRAM_TOO_LARGE)
    raise Diverted


def _lines_in(state: State, text: bytes) -> list[Line]:
    """One with a mistake is kept as it is, as a typed one would be."""
    lines = {}
    for row in map(charset.spell, filter(bytes.strip, text.split(NEW_LINE)[:-1])):
        line = parse_line(row)
        if line.number is None:
            raise BasicError(
                Code.SYNTAX, Message("a line in the string has no number: %(text)s", text=row[:30])
            )
        statements = (
            (state.program.note_mistake(unreadable(row)),) if line.error else line.statements
        )
        lines[line.number] = Line(line.number, statements)
    return list(lines.values())


def _line_from(layout: Layout, number: int) -> int:
    """The address of the first line from this number on."""
    return next((start for line, start in layout.starts.items() if line >= number), layout.end)


def _moved(frame: Frame, old: Layout, new: Layout, removed: set[int]) -> Frame | None:
    """If its line is gone, a loop is dropped, and a call returns to the next line."""
    opening = max(frame.address - 1, 0)
    number, typed = old.numbers[opening], old.typed_start(frame.address)
    if typed is not None:
        address = new.add_typed(tuple(old.rest_of_line(typed))) + frame.address - typed
    elif number is None or number in removed:
        if frame.counter:
            return None
        address = _line_from(new, (number or 0) + 1)
    else:
        address = new.starts[number] + frame.address - old.starts[number]
    if frame.counter:
        return Frame(address, frame.counter, frame.last, frame.step)
    return Frame(returns_to=address)
