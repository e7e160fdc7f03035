"""Compares a playthrough with the recording of its run."""

from collections.abc import Callable
from functools import partial

from diskpack.common.faults import Place, PublishError
from diskpack.common.text import squeeze
from diskpack.site.playthroughs.block import Expectation, Playthrough
from diskpack.site.playthroughs.record import Recording
from iskra import View


def check(
    playthrough: Playthrough,
    play: Callable[[tuple[str, ...]], Recording],
    place_of_line: Callable[[int], Place] | None = None,
) -> Recording:
    """Raises at the first difference. `play` gives the run for some answers."""
    mismatch = partial(_mismatch, playthrough.kind)
    recording = play(playthrough.answers)
    for count, (step, printed) in enumerate(zip(playthrough.steps, recording.turns, strict=False)):
        when = "at the start" if step.answer is None else f'after the answer "{step.answer}"'
        if count == len(recording.turns) - 1 and recording.trouble:
            message = f"{when}, {recording.trouble.rstrip('.')}."
            line = recording.failed_line
            place = place_of_line(line) if place_of_line and line is not None else step.place
            raise mismatch(place, message, recording.screen)
        if missed := _first_missed(step.expected, printed):
            what = "a row of only " if missed.whole_row else ""
            message = f'expected {what}"{missed.text}" {when}.'
            raise mismatch(missed.place, message, play(playthrough.answers[:count]).screen)
    if len(playthrough.steps) > len(recording.turns):
        unused = playthrough.steps[len(recording.turns)]
        raise mismatch(unused.place, "the program ended before this answer.", recording.screen)
    return recording


def _first_missed(expected: list[Expectation], printed: tuple[str, ...]) -> Expectation | None:
    rows = [squeeze(row) for row in printed]
    index = column = 0
    for expectation in expected:
        while index < len(rows):
            found = rows[index].find(expectation.text, column)
            if found >= 0 and (not expectation.whole_row or rows[index] == expectation.text):
                column = found + len(expectation.text)
                break
            index, column = index + 1, 0
        else:
            return expectation
    return None


def _mismatch(kind: str, place: Place, message: str, screen: View) -> PublishError:
    rows = "\n".join(screen.rows).rstrip().split("\n")
    picture = "\n".join(f"    | {row}" for row in rows)
    return place.error(f"{kind}: {message} The screen was:\n{picture}")
