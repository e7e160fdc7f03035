"""The `:` prompt, and the keys that halt a run and let it go on."""

from iskra.basic import charset
from iskra.basic.lister import list_statements
from iskra.basic.parser import parse_line, unreadable
from iskra.basic.tree import Line, Statement
from iskra.machine.state.state import Halt, Mode, Progress, State
from iskra.machine.statements import dialogue
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.saved import Saved
from iskra.messages import Message


def take_line(state: State) -> None:
    """Wait for one line, and store it or start it."""
    progress = state.progress = state.progress or Progress()
    state.keep_draws()
    if progress.editor is None:
        clock, steps = state.devices.clock, state.devices.clock.steps
        state.devices.console.fresh_line()
        clock.refund(clock.steps - steps)  # the line is not the program's
        state.devices.screen.control(0x05)
        state.devices.screen.put(b":")
        dialogue.open_line(state, progress)
    text = charset.spell(dialogue.read_line(state, progress)[0])
    if text.replace(" ", "") == "CONTINUE":
        resume(state)
    else:
        dialogue.run_typed(state, _store(state, text))


def halt(state: State) -> None:
    # A typed listing is worth going on with, but never in place of a halted program.
    is_listing = state.progress is not None and state.progress.editor is None
    spare = state.halted is None or state.layout.numbers[state.halted.address] is None
    if state.line is not None or state.mode is Mode.STEPPING or (is_listing and spare):
        state.halted = Halt(state.address, state.devices.screen.still(), state.progress)
    state.switch(Mode.PROMPTING)


def halt_at_breakpoint(state: State) -> None:
    keys = state.devices.keyboard
    state.halted = Halt(state.address, state.devices.screen.still(), typed_ahead=bytes(keys))
    keys.clear()
    state.switch(Mode.PROMPTING)


def resume(state: State, mode: Mode = Mode.RUNNING, *, restore_screen: bool = False) -> None:
    """A statement that waited goes on where it was, but an input does so only on its own screen."""
    if (halted := state.halted) is None:
        raise BasicError(Code.NO_LINE, Message("there is nothing to continue"))
    state.address, state.progress, state.halted, state.mode = (
        halted.address,
        halted.progress,
        None,
        mode,
    )
    state.is_leaving_halt = not halted.by_stop  # a STOP halts before the next line is reached
    if mode is Mode.RUNNING:
        state.devices.keyboard.extendleft(reversed(halted.typed_ahead))
    if restore_screen:
        state.devices.screen.put_back(Saved(halted.still))
    else:
        state.devices.console.fresh_line()
        if halted.progress and halted.progress.editor:
            state.progress = None
    state.devices.clock.pause_owed = 0.0  # the prompt's lines are not the program's
    if mode is Mode.STEPPING and state.line is not None:
        statement = list_statements([state.layout.statements[state.address]])
        dialogue.say(state, dialogue.shown(f"{state.line} {statement}"))


def _store(state: State, text: str) -> tuple[Statement, ...]:
    """Store or delete a numbered line. Gives the statements of an unnumbered one."""
    line = parse_line(text)
    statements = line.statements
    if line.error:
        dialogue.point_at(state, 1 + line.error.offset, Code.SYNTAX.digits)
        statements = () if line.number is None else (state.program.note_mistake(unreadable(text)),)
    if line.number is None:
        return statements
    state.edit(remove=[line.number], add=[Line(line.number, statements)] if statements else [])
    return ()
