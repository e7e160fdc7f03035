"""The text of a playthrough block."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field

from diskpack.common import limits
from diskpack.common.faults import Place, suggest
from diskpack.common.text import composed, squeeze

_OPTIONS = ("seed", "title", "show", "alt")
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
    seed: int
    title: str
    show: str
    steps: list[Step]
    alt: str = ""
    """The text alternative of the last screen's picture."""

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(step.answer for step in self.steps if step.answer is not None)


def read_playthrough(options: str, lines: Sequence[str], place: Place) -> Playthrough:
    """`options` is what follows the word on the opening fence, which stands at `place`."""
    settings = _settings(composed(options), place)
    seed = settings.get("seed", "0")
    if not re.fullmatch("[0-9]{1,18}", seed) or int(seed) > limits.SEED:
        raise place.error(f"the seed must be a whole number from 0 to {limits.SEED:,}.")
    show = settings.get("show", _VIEWS[0])
    if show not in _VIEWS:
        raise place.error(f"a playthrough cannot show '{show}'. {suggest(show, _VIEWS)}")
    if len(lines) > limits.PLAYTHROUGH_LINES:
        raise place.error(f"a playthrough may have at most {limits.PLAYTHROUGH_LINES:,} lines.")

    steps = [Step(place, None)]
    for number, line in enumerate((composed(line).strip() for line in lines), place.line + 1):
        here = Place(place.file, number)
        if line.startswith(">"):
            steps.append(Step(here, line[1:].removeprefix(" ")))
        elif line:
            text = squeeze(line.removeprefix("= "))
            steps[-1].expected.append(Expectation(here, text, line.startswith("= ")))
    if len(steps) - 1 > limits.PLAYTHROUGH_ANSWERS:
        raise place.error(f"a playthrough may have at most {limits.PLAYTHROUGH_ANSWERS:,} answers.")
    return Playthrough(int(seed), settings.get("title", ""), show, steps, settings.get("alt", ""))


def _settings(options: str, place: Place) -> dict[str, str]:
    try:
        words = shlex.split(re.sub("[“”]", '"', options))
    except ValueError:
        raise place.error("the playthrough's options have an unclosed quote.") from None
    settings = {}
    for word in words:
        name, equals, value = word.partition("=")
        if name not in _OPTIONS:
            raise place.error(f"unknown playthrough option '{name}'. {suggest(name, _OPTIONS)}")
        if not equals:
            raise place.error(f"write the option as {name}=VALUE, with no spaces.")
        settings[name] = value
    return settings
