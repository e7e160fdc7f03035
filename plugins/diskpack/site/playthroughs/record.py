"""A headless run of a program, kept as plain data. Nothing here judges it."""

from dataclasses import dataclass
from sys import intern
from time import process_time

import iskra
from diskpack.common import limits
from diskpack.common.cache import Cache
from diskpack.common.log import log
from diskpack.packs.model import Pack, PackedProgram


@dataclass(frozen=True)
class Moment:
    """What followed the start or an answer."""

    printed: tuple[str, ...]
    screen: iskra.View


@dataclass(frozen=True)
class TranscriptRow:
    printed: str
    typed: str = ""
    key: str | None = None
    """An answer that the machine took without echo."""


@dataclass(frozen=True)
class Recording:
    moments: tuple[Moment, ...]
    """Fewer than the answers plus one, if the program stopped early."""
    transcript: tuple[TranscriptRow, ...]
    lines_run: frozenset[int]
    trouble: str
    """What went wrong in the last moment, if anything did."""
    is_momentary: bool
    """The clock stopped the run, so another try may well go further."""


def record_program(
    pack: Pack, program: PackedProgram, seed: int, answers: tuple[str, ...], cache: Cache
) -> Recording:
    """The run as it goes on the pack's disk.

    A run that never looks at a disk is the same on the program's own, and there it stays in the
    cache while the pack's other programs change.
    """
    if program.own_image and program.listing:
        alone = cache.call(record, program.own_image, program.name, seed, answers)
        if not alone.lines_run & program.listing.disk_lines:
            return alone
    return cache.call(record, pack.image, program.name, seed, answers)


def note_failed_starts(pack: Pack, cache: Cache) -> None:
    """One notice for all: most of an old suite's programs cannot start without the others."""
    troubles = {
        program.name: trouble
        for program in pack.published
        if program.listing and (trouble := record_program(pack, program, 0, (), cache).trouble)
    }
    if troubles:
        first, *others = troubles
        more = f". These do not start well either: {', '.join(others)}" if others else ""
        log.info(f"the disk '{pack.id}': as {first} starts, {troubles[first]}{more}.")


def record(image: bytes, name: str, seed: int, answers: tuple[str, ...]) -> Recording:
    machine = iskra.Machine(iskra.Disk(image), seed=seed, trace=True)
    script = iskra.Script(machine, seconds=limits.TURN_SECONDS)
    moments: list[Moment] = []
    turn_starts: list[int] = []
    pictures: dict[bytes, bytes] = {}
    trouble, is_late = "", False
    began = turn_began = process_time()
    try:
        machine.load(name)
        machine.run()
        for answer in (None, *answers):
            if answer is not None and not script.goes_on(answer):
                break
            turn_starts.append(len(script.transcript))
            turn = script.start() if answer is None else script.answer(answer)
            moments.append(Moment(tuple(turn.rows), _view(machine, pictures)))
            trouble = _trouble(machine, turn, len(script.transcript))
            turn_began = process_time()
            # One step can be a product of matrices, so counting them does not bound the time.
            if not trouble and turn_began - began > limits.PLAYTHROUGH_SECONDS:
                trouble = f"the run is over the limit of {limits.PLAYTHROUGH_SECONDS} seconds"
                is_late = True
            if trouble:
                break
    except iskra.IskraError as error:
        moments.append(Moment((), _view(machine, pictures)))
        trouble = str(error)
        is_late = process_time() - turn_began >= limits.TURN_SECONDS
    transcript = () if trouble else _transcript(script.transcript, answers, turn_starts[1:])
    lines_run = frozenset(machine.lines_run.get(name, ()))
    return Recording(tuple(moments), transcript, lines_run, trouble, is_momentary=is_late)


def _view(machine: iskra.Machine, pictures: dict[bytes, bytes]) -> iskra.View:
    view = machine.view()
    # Most rows and pictures outlast a turn, and the cache then stores each once.
    picture = view.picture and pictures.setdefault(view.picture, view.picture)
    return view._replace(rows=tuple(map(intern, view.rows)), picture=picture)


def _trouble(machine: iskra.Machine, turn: iskra.Turn, transcript_rows: int) -> str:
    if turn.status is iskra.Status.FAILED and machine.failure:
        return f"the program failed in line {machine.failure.line}: {machine.failure.message}"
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
