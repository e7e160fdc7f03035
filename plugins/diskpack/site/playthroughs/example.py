"""An `iskra-run` fence: a program in the page, and a playthrough of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from textwrap import dedent

import iskra
from diskpack.common.cache import Cache
from diskpack.common.faults import Place, PublishError, quote_fault
from diskpack.common.text import composed
from diskpack.packs.model import Pack
from diskpack.site.playthroughs.block import OPTIONS, Playthrough, playthrough_of, read_settings
from diskpack.site.playthroughs.check import check
from diskpack.site.playthroughs.record import REFUSED, Recording, play

_SYNTAX, _NO_SUCH_LINE = "syntax", "11"
_RULE = re.compile(r"\s*-{3,}\s*")
_ERROR = re.compile(rf"(?:ERR *)?(\d{{1,4}})|{_SYNTAX}|{REFUSED}", re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Example:
    place: Place
    source: str
    """As it stands in the page, from the line after the fence."""
    playthrough: Playthrough
    disk: str
    error: str
    """The one that it means to show, if any."""

    @property
    def code(self) -> str:
        return dedent(self.source).strip("\n")


def read_example(options: str, lines: Sequence[str], place: Place) -> Example:
    settings = read_settings(options, place, "example", (*OPTIONS, "disk", "error"))
    rule = next((row for row, line in enumerate(lines) if _RULE.fullmatch(line)), len(lines))
    for row, line in enumerate(lines[:rule], place.line + 1):
        if line.lstrip().startswith(">"):
            raise Place(place.file, row).error("put a line of --- between the program and answers.")
    source = composed("\n".join(line.rstrip() for line in lines[:rule]))
    if not source.strip():
        raise place.error("this example has no program.")
    playthrough = playthrough_of(settings, lines[rule + 1 :], place, "example", skipped=rule + 1)
    return Example(place, source, playthrough, settings.get("disk", ""), _error(settings, place))


def _error(settings: dict[str, str], place: Place) -> str:
    if "error" not in settings:
        return ""
    if not (found := _ERROR.fullmatch(settings["error"])):
        raise place.error(f"give an error's code, as in error=03, or '{_SYNTAX}' or '{REFUSED}'.")
    return found[1].zfill(2) if found[1] else found[0].lower()


def run_example(example: Example, pack: Pack | None, cache: Cache) -> Recording | iskra.Fault:
    """Its checked run, or else the syntax error that it declares."""
    image = pack.image if pack else None
    drive_r = pack.drive_r.image if pack and pack.drive_r else None
    seed, declared = example.playthrough.seed, example.error

    def run(answers: tuple[str, ...]) -> Recording:
        return cache.call(record_example, example.source, image, drive_r, seed, declared, answers)

    try:
        recording = check(example.playthrough, run, partial(_place_of_line, example))
    except iskra.SourceError as error:
        if example.error == _SYNTAX and not example.playthrough.says_anything:
            return error.faults[0]
        _assemble_in_page(example)  # It fails again, with the places in the page.
        raise
    if example.error and not recording.has_failed:
        raise example.place.error(f"example: it declares error={example.error}, but has no error.")
    return recording


def record_example(
    source: str,
    image: bytes | None,
    drive_r: bytes | None,
    seed: int,
    error: str,
    answers: tuple[str, ...],
) -> Recording:
    program = _assemble(source, error).program
    disk, removable = (iskra.Disk(each) if each else None for each in (image, drive_r))
    machine = iskra.Machine(disk, removable=removable, seed=seed)
    return play(machine, partial(machine.enter, program), answers, allowed_error=error)


def _assemble(source: str, error: str, file: str = "") -> iskra.Source:
    parsed = iskra.parse_source(source, file)
    if parsed.missing_jumps and error != _NO_SUCH_LINE:
        raise iskra.SourceError(parsed.missing_jumps)
    return parsed


def _assemble_in_page(example: Example) -> iskra.Source:
    """Its rows and faults have the page's line numbers, which a cached run must not depend on."""
    place = example.place
    try:
        return _assemble("\n" * place.line + example.source, example.error, place.file)
    except iskra.SourceError as error:
        raise PublishError(*map(quote_fault, error.faults)) from None


def _place_of_line(example: Example, number: int) -> Place:
    rows = _assemble_in_page(example).rows
    return Place(example.place.file, rows.get(number, example.place.line))
