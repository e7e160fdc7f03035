"""Plays answers on a fresh machine, and writes the playthrough block that checks that run."""

from collections import Counter
from collections.abc import Iterable, Mapping

from iskra.basic import charset
from iskra.basic.tree import Program
from iskra.disk.image import Disk
from iskra.errors import IskraError
from iskra.machine.devices.transcript import Row
from iskra.machine.machine import Machine
from iskra.machine.script import SPACE, Script, Stalled, Turn, key_of
from iskra.machine.state.status import Status
from iskra.messages import Grouped, Message

_LINES_A_TURN = 3
_FREE_SPACE = "FREE SPACE"  # END prints it, and any edit of the program changes it
_NO_KEY = "{}"  # the machine has no braces, and an empty answer would be RETURN


class Unrepeatable(IskraError):
    """No playthrough can repeat a run."""


def record_playthrough(
    disk: Disk,
    program: str | Program,
    seed: int,
    answers: Iterable[str],
    *,
    drives: Mapping[str, Disk] | None = None,
    transcript: Iterable[Row] | None = None,
    picture: bytes | None = None,
) -> str:
    """The block, with its fences. The disks are as the run found them, and are not changed.

    Given the `transcript` or the last `picture` of a live run, the block must repeat that too.
    """
    if not 0 <= seed <= Script.MOST_SEED:
        raise Unrepeatable(
            Message("a playthrough's seed is from 0 to %(most)s", most=Script.MOST_SEED)
        )
    script = Script(started(program, seed, {"18F": disk, **(drives or {})}))
    try:
        turns = _play(script, list(answers))
    except Stalled as error:
        raise Unrepeatable(error.message) from None
    if transcript is not None and (row := _parting(transcript, script, turns[-1])):
        raise Unrepeatable(
            Message(
                'played again, the run parts at "%(row)s"; %(cause)s',
                row=row,
                cause=_cause(script, turns),
            )
        )
    if picture is not None and picture != script.machine.picture.bits():
        raise Unrepeatable(
            Message(
                "played again, the run draws another picture; %(cause)s",
                cause=_cause(script, turns),
            )
        )
    return "\n".join([f"```playthrough seed={seed}", *_lines(turns), "```\n"])


def copies_of(drives: Mapping[str, Disk]) -> dict[str, Disk]:
    """One disk in two drives is still one."""
    copies = {id(disk): Disk(bytes(disk)) for disk in drives.values()}
    return {name: copies[id(disk)] for name, disk in drives.items()}


def started(program: str | Program, seed: int, drives: Mapping[str, Disk]) -> Machine:
    """A machine that runs the program on copies of the disks."""
    machine = Machine(drives=copies_of(drives), seed=seed)
    if isinstance(program, str):
        machine.load(program)
    else:
        machine.enter(program)
    machine.run()
    return machine


def _play(script: Script, answers: list[str]) -> list[Turn]:
    if len(answers) > Script.MOST_ANSWERS:
        raise Unrepeatable(
            Message("a playthrough has at most %(most)s answers", most=Grouped(Script.MOST_ANSWERS))
        )
    turns = [_checked(script, script.start())]
    for answer in answers:
        written = _written(answer, turns[-1].status)
        if not script.goes_on(written):
            raise Unrepeatable(
                Message(
                    'the program is over before the answer "%(written)s"; %(cause)s',
                    written=written,
                    cause=_cause(script, turns),
                )
            )
        turns.append(_checked(script, script.answer(written)))
    return turns


def _checked(script: Script, turn: Turn) -> Turn:
    if turn.status is Status.FAILED and (failure := script.machine.failure):
        raise Unrepeatable(
            Message("a playthrough cannot hold a failure: %(cause)s", cause=failure.in_full)
        )
    if script.machine.steps > Script.MOST_STEPS:
        raise Unrepeatable(
            Message("a playthrough has at most %(most)s steps", most=Grouped(Script.MOST_STEPS))
        )
    if len(script.transcript) > Script.MOST_ROWS:
        raise Unrepeatable(
            Message("a playthrough prints at most %(most)s rows", most=Grouped(Script.MOST_ROWS))
        )
    return turn


def _written(answer: str, status: Status) -> str:
    """The same keys, in characters that Markdown and the block's reader leave as they are."""
    if key_of(answer) is not None:
        return answer.strip()
    if "\n" in answer or "\r" in answer:
        raise Unrepeatable(
            Message("the answer %(answer)s is more than one line", answer=repr(answer))
        )
    text = charset.spell(charset.keystrokes(answer.replace(SPACE, " ")))
    if answer and not text and status in (Status.KEY, Status.POLLING):
        return _NO_KEY
    return (kept := text.rstrip()) + SPACE * (len(text) - len(kept))


def _parting(live: Iterable[Row], script: Script, last: Turn) -> str:
    """The first row that differs, if any. A live run may be left sooner, or idle for longer."""
    seen, played = _shown(live), _shown(script.transcript)
    shorter = min(len(seen), len(played))
    same = next((n for n in range(shorter) if seen[n] != played[n]), shorter)
    idles = last.status is Status.POLLING or (last.over and seen[same:].startswith("\n:"))
    if same == len(seen) or (same == len(played) and idles):
        return ""
    return seen[seen.rfind("\n", 0, same + 1) + 1 :].partition("\n")[0].strip()


def _shown(rows: Iterable[Row]) -> str:
    """Without the prompt after a STOP, where CONTINUE may be a key or a word."""
    texts = (row.text for row in rows)
    return "\n".join(text for text in texts if text.replace(" ", "") not in ("", ":", ":CONTINUE"))


def _cause(script: Script, turns: list[Turn]) -> Message:
    if script.machine.timer_reads:
        return Message("the program reads the timer, and a playthrough has no real clock")
    if any(turn.status is Status.POLLING for turn in turns):
        return Message(
            "the program polls for keys, and a playthrough cannot time them as a hand does"
        )
    return Message("a playthrough has only answers, with no halt, edit or command between them")


def _lines(turns: list[Turn]) -> Iterable[str]:
    """A printed row always follows `=`, so that it cannot be read as an answer or as a fence."""
    printed = [[" ".join(row.split()) for row in turn.rows if row.strip()] for turn in turns]
    counts = Counter(row for rows in printed for row in set(rows))
    for turn, rows in zip(turns, printed, strict=True):
        if turn.answer is not None:
            yield f"> {turn.answer}".rstrip()
        yield from (f"= {row}" for row in _telling(rows, counts))


def _telling(rows: list[str], counts: Counter[str]) -> list[str]:
    """Words before rules, and what few turns print before what all do; then the first and last."""
    rows = [row for row in dict.fromkeys(rows) if not row.startswith(_FREE_SPACE)]
    worded = [row for row in rows if any(map(str.isalnum, row))] or rows
    chosen = sorted(worded[:1] + worded[:0:-1], key=counts.__getitem__)[:_LINES_A_TURN]
    return [row for row in rows if row in chosen]
