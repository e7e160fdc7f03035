"""The text of a playthrough block."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field

from diskpack.common import limits
from diskpack.common.faults import Place, suggest
from diskpack.common.text import composed, squeeze

OPTIONS = ("seed", "title", "show", "alt")
_VIEWS = ("transcript", "screen")


@dataclass(frozen=True)
class Expectation:
    place: Place
    text: str
    whole_row: bool


@dataclass
class Step:
    """An answer (None at the start), and what the program must print before the next."""

    place: Place
    answer: str | None
    expected: list[Expectation] = field(default_factory=list)


@dataclass(frozen=True)
class Playthrough:
    kind: str
    """What messages call it: a playthrough, or an example."""
    seed: int
    title: str
    show: str
    """Empty unless the author chose."""
    steps: list[Step]
    alt: str = ""
    """The text alternative of the last screen's picture."""

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(step.answer for step in self.steps if step.answer is not None)

    @property
    def says_anything(self) -> bool:
        return bool(self.answers or self.steps[0].expected)


def read_playthrough(options: str, lines: Sequence[str], place: Place) -> Playthrough:
    """`options` is what follows the word on the opening fence, which stands at `place`."""
    kind = "playthrough"
    return playthrough_of(read_settings(options, place, kind, OPTIONS), lines, place, kind)


def playthrough_of(
    settings: dict[str, str], lines: Sequence[str], place: Place, kind: str, skipped: int = 0
) -> Playthrough:
    """`skipped` is how many other lines stand between the fence and these."""
    seed = settings.get("seed", "0")
    if not re.fullmatch("[0-9]{1,18}", seed) or int(seed) > limits.SEED:
        raise place.error(f"the seed must be a whole number from 0 to {limits.SEED:,}.")
    show = settings.get("show", "")
    if "show" in settings and show not in _VIEWS:
        raise place.error(f"the {kind} cannot show '{show}'. {suggest(show, _VIEWS)}")
    if len(lines) > limits.PLAYTHROUGH_LINES:
        raise place.error(f"the {kind} may have at most {limits.PLAYTHROUGH_LINES:,} lines.")

    steps = [Step(place, None)]
    first = place.line + 1 + skipped
    for number, line in enumerate((composed(line).strip() for line in lines), first):
        here = Place(place.file, number)
        if line.startswith(">"):
            steps.append(Step(here, line[1:].removeprefix(" ")))
        elif line:
            text = squeeze(line.removeprefix("= "))
            steps[-1].expected.append(Expectation(here, text, line.startswith("= ")))
    if len(steps) - 1 > limits.PLAYTHROUGH_ANSWERS:
        raise place.error(f"the {kind} may have at most {limits.PLAYTHROUGH_ANSWERS:,} answers.")
    return Playthrough(
        kind, int(seed), settings.get("title", ""), show, steps, settings.get("alt", "")
    )


def read_settings(options: str, place: Place, kind: str, names: Sequence[str]) -> dict[str, str]:
    try:
        words = shlex.split(re.sub("[“”]", '"', composed(options)))
    except ValueError:
        raise place.error(f"the {kind}'s options have an unclosed quote.") from None
    settings: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not equals and name not in names and settings.keys() & {"title", "alt"}:
            raise place.error('put quotes around a value with spaces, as in title="Two words".')
        if name not in names:
            raise place.error(f"unknown {kind} option '{name}'. {suggest(name, names)}")
        if not equals:
            raise place.error(f"write the option as {name}=VALUE, with no spaces.")
        settings[name] = value
    return settings
