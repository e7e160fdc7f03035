"""The front matter of a page that shows a disk."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from textwrap import dedent

from diskpack.common import limits
from diskpack.common.faults import Place, closest
from diskpack.common.log import log
from diskpack.common.text import composed
from diskpack.common.yamltext import Value, parse_yaml, text_of, top_level_keys

_KEYS = (
    *("disk", "program", "title", "native_title", "credit"),
    *("description", "image", "facts", "keys", "speed"),
)
_THEME_KEYS = ("subtitle",)  # close to one of ours, but no misspelling
_BLOCK = re.compile(r"---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_TOP_LEVEL_KEY = re.compile(r"^(?:\{ *)?[\"']?(\w+)[\"']?\s*[:=]", re.MULTILINE)
_SUBJECT_KEY = re.compile(r"\b(disk|program) *:")
_DISK_LINE = re.compile(r"disk\s*:[\s\"']*(.*?)[\s\"']*")
_TOP_LINES = 10
_LAST_SPECIAL_KEY = 31


@dataclass(frozen=True)
class FrontMatter:
    title: str = ""
    native_title: str = ""
    credit: str = ""
    description: str = ""
    image: str = ""
    facts: dict[str, str] = field(default_factory=dict)
    keys: dict[int, str] = field(default_factory=dict)
    speed: int | None = None


@dataclass(frozen=True)
class Defaults:
    """A YAML file of front matter for every page in its folder."""

    text: str
    shown: str


@dataclass(frozen=True)
class Declaration:
    """What a page says that it shows, not yet looked up."""

    disk: Value
    program: Value | None
    front: FrontMatter


def read_declaration(
    source: str, file: str, disks: Container[str], defaults: Sequence[Defaults] = ()
) -> Declaration | None:
    """None for a page that shows no disk. Keys that are not ours are left to others.

    The page's own keys win over `defaults`, and later defaults over earlier ones.
    """
    block = _block(source)
    if not block:
        _refuse_stray_disk(source, file, disks)
    own = block[1] if block else ""
    # The pattern finds the keys that follow a fault of YAML, which is then ours to report.
    names = [*top_level_keys(own), *_TOP_LEVEL_KEY.findall(dedent(own))]
    if "<<" in names and {*_SUBJECT_KEY.findall(own)} - {*names}:
        raise Place(file, 2).error("write 'disk' and 'program' themselves, not through '<<'.")
    if "disk" not in names and not any("disk" in top_level_keys(each.text) for each in defaults):
        _refuse_misspelt_disk(names, file)
        return None

    layers = [_our_fields(parse_yaml(each.text, each.shown)) for each in defaults]
    # The first line stands for the opening `---`, so that places are those of the file.
    layers.append(_our_fields(parse_yaml(f"\n{own}", file, "the front matter")))
    fields = {name: value for layer in layers for name, value in layer.items()}
    if "disk" not in fields:
        raise Place(file, 2).error("'disk' needs the name of a folder in the disks folder.")

    front = FrontMatter(
        title=text_of(fields, "title"),
        native_title=text_of(fields, "native_title"),
        credit=text_of(fields, "credit"),
        description=text_of(fields, "description"),
        image=text_of(fields, "image"),
        facts={key.text(): value.text() for key, value in _pairs(layers, "facts")},
        keys={
            key.integer(0, _LAST_SPECIAL_KEY): value.text() for key, value in _pairs(layers, "keys")
        },
        speed=fields["speed"].integer(1, limits.SPEED) if "speed" in fields else None,
    )
    return Declaration(fields["disk"], fields.get("program"), front)


def front_matter(source: str) -> str:
    """The start of a page's source that is front matter, with the lines around it."""
    block = _block(source)
    return source[: block.end()] if block else ""


def _our_fields(mapping: Value) -> dict[str, Value]:
    fields: dict[str, Value] = {}
    for key, value in mapping.pairs():
        name = key.text()
        if name in fields:
            raise key.place.error(f"'{name}' is given twice.")
        if name in _KEYS and not value.is_empty:
            fields[name] = value
        elif name not in (*_KEYS, *_THEME_KEYS) and (match := closest(name, _KEYS, cutoff=0.75)):
            log.warning(f"{key.place}: unknown key '{name}'. Did you mean '{match}'?")
    return fields


def _block(source: str) -> re.Match[str] | None:
    # A page that is only front matter often lacks the last line end, which MkDocs insists on.
    return _BLOCK.match(f"{source}\n")


def _pairs(layers: list[dict[str, Value]], name: str) -> list[tuple[Value, Value]]:
    pairs = [pair for fields in layers if name in fields for pair in fields[name].pairs()]
    for key, value in pairs:
        if not value.text():
            raise key.place.error(
                f"'{key.text()}' has no value. Put a space after each colon, "
                "and quotes around a value that holds a comma."
            )
    return pairs


def _refuse_stray_disk(source: str, file: str, disks: Container[str]) -> None:
    """Front matter that MkDocs does not see as such would give a page with no game on it."""
    for number, line in enumerate(source.split("\n", _TOP_LINES)[:_TOP_LINES], 1):
        if line.lstrip().startswith(("```", "~~~", "<")):
            return
        if (found := _DISK_LINE.fullmatch(line)) and composed(found[1]) in disks:
            raise Place(file, number).error(
                "front matter must open with --- on the file's very first line, and close with ---."
            )


def _refuse_misspelt_disk(names: list[str], file: str) -> None:
    near = closest("disk", names, cutoff=0.75)
    if near and (near.lower() in ("disk", "disc") or "program" in names):
        raise Place(file, 2).error(f"unknown key '{near}'. Did you mean 'disk'?")
    if "program" in names:
        log.info(f"{file}: 'program' has no 'disk' beside it, so this is an ordinary page.")
