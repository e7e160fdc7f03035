"""A headless run of a program, kept as plain data. Nothing here judges it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import process_time

import iskra
from diskpack.common import limits
from diskpack.common.cache import Cache
from diskpack.packs.model import Pack, PackedProgram

REFUSED = "refused"
"""Stands for the code of a failure that has none: a statement that the emulator cannot run."""
_INK, _PAPER = (0, 0, 0), (255, 255, 255)


@dataclass(frozen=True)
class TranscriptRow:
    printed: str
    typed: str = ""
    key: str | None = None
    """An answer that the machine took without echo."""


@dataclass(frozen=True)
class Recording:
    turns: tuple[tuple[str, ...], ...]
    """The rows printed at the start and after each answer, as far as the program went."""
    screen: iskra.View
    halfway_screen: iskra.View
    transcript: tuple[TranscriptRow, ...]
    lines_run: frozenset[int]
    trouble: str
    """What went wrong in the last turn, if anything did."""
    is_momentary: bool
    """The clock stopped the run, so another try may well go further."""
    has_failed: bool
    """It stopped at an error of the program's, and not at a limit of ours."""
    failed_line: int | None
    """That error's line, unless it is in a program from a disk."""
    paper: str
    plotted: bytes | None
    """The plotter's sheet, as a PNG."""


def record_program(
    pack: Pack, program: PackedProgram, seed: int, answers: tuple[str, ...], cache: Cache
) -> Recording:
    """The run as it goes on the pack's disk. That of a suite's part begins where the suite does.

    A run that never looks at a disk is the same on the program's own, and there it stays in the
    cache while the pack's other programs change.
    """
    start = pack.start_for(program)
    if program.own_image and program.listing and start is program:
        alone = cache.call(record, program.own_image, program.name, seed, answers)
        if not alone.lines_run & program.listing.disk_lines:
            return alone
    drive_r = pack.drive_r.image if pack.drive_r else None
    return cache.call(record, pack.image, program.name, seed, answers, drive_r, start.name)


def record(
    image: bytes,
    name: str,
    seed: int,
    answers: tuple[str, ...],
    drive_r: bytes | None = None,
    start: str | None = None,
) -> Recording:
    """The lines counted are those of `name`, even where the run begins with `start`."""
    removable = iskra.Disk(drive_r) if drive_r else None
    machine = iskra.Machine(iskra.Disk(image), removable=removable, seed=seed, trace=True)
    return play(machine, partial(machine.load, start or name), answers, counted=name)


def play(
    machine: iskra.Machine,
    load: Callable[[], None],
    answers: tuple[str, ...],
    *,
    counted: str | None = None,
    allowed_error: str = "",
) -> Recording:
    script = iskra.Script(machine, seconds=limits.TURN_SECONDS)
    turns: list[tuple[str, ...]] = []
    turn_starts: list[int] = []
    halfway: iskra.View | None = None
    trouble, is_late = "", False
    began = turn_began = process_time()
    try:
        load()
        machine.run()
        for answer in (None, *answers):
            if answer is not None and not script.goes_on(answer):
                break
            turn_starts.append(len(script.transcript))
            turn = script.start() if answer is None else script.answer(answer)
            if len(turns) == (len(answers) + 1) // 2:
                halfway = machine.view()
            turns.append(tuple(turn.rows))
            trouble = _trouble(machine, turn, len(script.transcript), allowed_error)
            turn_began = process_time()
            # One step can be a product of matrices, so counting them does not bound the time.
            if not trouble and turn_began - began > limits.PLAYTHROUGH_SECONDS:
                trouble = f"the run is over the limit of {limits.PLAYTHROUGH_SECONDS} seconds"
                is_late = True
            if trouble:
                break
    except iskra.IskraError as error:
        turns.append(())
        trouble = str(error)
        is_late = process_time() - turn_began >= limits.TURN_SECONDS
    transcript = () if trouble else _transcript(script.transcript, answers, turn_starts[1:])
    screen, failure, sheet = machine.view(), machine.failure, machine.plotter
    dots = sheet.bits()
    return Recording(
        turns=tuple(turns),
        screen=screen,
        halfway_screen=halfway or screen,
        transcript=transcript,
        lines_run=frozenset(machine.lines_run.get(counted, ())),
        trouble=trouble,
        is_momentary=is_late,
        has_failed=failure is not None,
        failed_line=failure.line if failure and machine.program_name is None else None,
        paper=machine.printer.take(),
        plotted=dots and iskra.bits_png(dots, sheet.width, sheet.height, lit=_INK, dark=_PAPER),
    )


def _trouble(
    machine: iskra.Machine, turn: iskra.Turn, transcript_rows: int, allowed_error: str
) -> str:
    failure = machine.failure if turn.status is iskra.Status.FAILED else None
    if failure and (failure.code or REFUSED) != allowed_error:
        return f"the program failed in line {failure.line}: {failure.message}"
    if machine.steps > limits.PLAYTHROUGH_STEPS:
        return f"the run is over the limit of {limits.PLAYTHROUGH_STEPS:,} steps"
    if transcript_rows > limits.TRANSCRIPT_ROWS:
        return f"the transcript is over the limit of {limits.TRANSCRIPT_ROWS:,} rows"
    return ""


def _transcript(
    rows: list[iskra.Row], answers: tuple[str, ...], starts: list[int]
) -> tuple[TranscriptRow, ...]:
    """The rows, with a note of each answer that left no echo, such as a special key."""
    shared = {row: TranscriptRow(row.printed, row.typed) for row in set(rows)}
    transcript = [shared[row] for row in rows]
    for answer, start in reversed(list(zip(answers, starts, strict=False))):
        # The echo lands on the row that was unfinished when the answer came.
        if not any(row.typed for row in rows[max(0, start - 1) : start + 1]):
            transcript.insert(start, TranscriptRow("", key=answer))
    return tuple(transcript)
