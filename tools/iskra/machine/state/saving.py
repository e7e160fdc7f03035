"""The whole state as a snapshot's entry, and back. Each part saves itself; this joins them."""

from iskra.basic.scanner import MAX_LINE_NUMBER
from iskra.basic.tree import Statement, Variable
from iskra.machine.devices.editor import LineEditor
from iskra.machine.devices.screen import Screen
from iskra.machine.state.layout import Layout
from iskra.machine.state.program import read_line, spell_line
from iskra.machine.state.stack import Frame
from iskra.machine.state.state import Halt, Mode, Progress, State
from iskra.machine.values.angles import UNITS
from iskra.machine.values.faults import Failure
from iskra.machine.values.saved import Entry, Saved, packed


class _Places:
    """An address is saved as a line and a statement in it, which no compiler can outdate."""

    def __init__(self, layout: Layout, typed: list[int]) -> None:
        self._layout = layout
        self._typed = typed

    def save(self, address: int) -> Entry:
        if (start := self._layout.typed_start(address)) is not None:
            return {"typed": self._typed.index(start), "statement": address - start}
        if (number := self._layout.numbers[address]) is not None:
            return {"line": number, "statement": address - self._layout.starts[number]}
        return {"end": True}

    def statement(self, address: int) -> Statement:
        return self._layout.statements[address]

    def address(self, saved: Saved) -> int:
        layout = self._layout
        if saved["end"]:
            return layout.end
        if saved["typed"]:
            start = self._typed[saved["typed"].whole(0, len(self._typed) - 1)]
        else:
            saved["line"].check((number := saved["line"].whole()) in layout.starts)
            start = layout.starts[number]
        return start + saved["statement"].whole(0, len(layout.rest_of_line(start)))


def save(state: State) -> Entry:
    layout, typed, halted = state.layout, state.typed_lines(), state.halted
    places = _Places(layout, typed)
    return {
        "devices": state.devices.save(),
        "program": state.program.save(),
        "typed": [spell_line(layout.rest_of_line(start)) for start in typed],
        "memory": state.memory.save(),
        "stack": [_save_frame(frame, places) for frame in state.stack.open_frames],
        "processor": state.processor.save(),
        "tracing": state.tracing,
        "angles": state.angles.unit,
        "chance": state.chance.save(),
        "mode": state.mode.value,
        "at": None if state.at_prompt else places.save(state.address),
        "progress": _save_progress(state.progress),
        "halted": halted and _save_halt(halted, places),
        "trap": None if state.trap is None else places.save(state.trap),
        "trap_depth": state.trap_depth,
        "data_position": state.data_position,
        "failure": state.failure and state.failure._asdict(),
        "lines_run": None
        if state.lines_run is None
        else [{"name": name, "lines": sorted(lines)} for name, lines in state.lines_run.items()],
    }


def restore(state: State, saved: Saved) -> None:
    """Fill a state that is new."""
    state.devices.restore(saved["devices"])
    state.program.restore(saved["program"])
    layout = state.layout
    try:
        typed = [layout.add_typed(read_line(line.text())) for line in saved["typed"].each()]
    except ValueError:
        raise saved["typed"].damage() from None
    places = _Places(layout, typed)
    state.memory.restore(saved["memory"])
    state.stack.frames += [_frame(each, places) for each in saved["stack"].each()]
    if saved["processor"]:
        state.processor.restore(saved["processor"])
    state.tracing = bool(saved["tracing"]) and saved["tracing"].flag()
    state.angles.unit = saved["angles"].choice(UNITS)
    state.chance.restore(saved["chance"])
    state.mode = Mode(saved["mode"].choice([mode.value for mode in Mode]))
    state.address = 0 if state.at_prompt else places.address(saved["at"])
    state.progress = _progress(saved["progress"])
    if halted := saved["halted"]:
        state.halted = _halt(halted, places)
    if trap := saved["trap"]:
        state.trap = places.address(trap)
        statement = layout.statements[state.trap]
        trap.check(statement.form.keyword == "ON ERROR" and "target" in statement)
    state.trap_depth = saved["trap_depth"].whole() if saved["trap_depth"] else 0
    state.data_position = saved["data_position"].whole()
    if failure := saved["failure"]:
        line = failure["line"].whole(0, MAX_LINE_NUMBER) if failure["line"] else None
        state.failure = Failure(line, _name(failure["code"]), failure["message"].text())
    if saved["lines_run"]:
        state.lines_run = {
            _name(each["name"]): {line.whole() for line in each["lines"].each()}
            for each in saved["lines_run"].each()
        }


def _name(saved: Saved) -> str | None:
    return saved.text() if saved else None


def _save_halt(halt: Halt, places: _Places) -> Entry:
    return {
        "at": places.save(halt.address),
        "still": halt.still,
        "progress": _save_progress(halt.progress),
        "by_stop": halt.by_stop,
        "typed_ahead": packed(halt.typed_ahead),
    }


def _halt(saved: Saved, places: _Places) -> Halt:
    screen = Screen()
    screen.put_back(saved["still"])
    progress, by_stop = _progress(saved["progress"]), saved["by_stop"].flag()
    typed_ahead = saved["typed_ahead"].data() if saved["typed_ahead"] else b""
    return Halt(places.address(saved["at"]), screen.still(), progress, by_stop, typed_ahead)


def _save_frame(frame: Frame, places: _Places) -> Entry:
    loop = {"counter": frame.counter, "last_and_step": f"{frame.last} {frame.step}"}
    return {"at": places.save(frame.address), **(loop if frame.counter else {})}


def _frame(saved: Saved, places: _Places) -> Frame:
    address = places.address(saved["at"])
    if not (counter := saved["counter"]):
        return Frame(returns_to=address)
    variable = places.statement(address - 1).get("scalar")
    counter.check(isinstance(variable, Variable) and variable.name == counter.text())
    last, step = saved["last_and_step"].numbers(2)
    return Frame(address, counter.text(), last, step)


def _save_progress(progress: Progress | None) -> Entry | None:
    if progress is None:
        return None
    editor = progress.editor and progress.editor.save()
    return {"part": progress.part, "done": progress.done, "editor": editor}


def _progress(saved: Saved) -> Progress | None:
    if not saved:
        return None
    editor = LineEditor.restored(saved["editor"]) if saved["editor"] else None
    return Progress(saved["part"].whole(0, 1 << 30), saved["done"].whole(0, 1 << 30), editor)
