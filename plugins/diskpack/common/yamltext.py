"""YAML read as text with places.

Scalars are never converted, so a program called `NO`, `007` or `1E3` keeps its name, and every
complaint can point at its line.
"""

import codecs
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

import yaml

from diskpack.common import limits
from diskpack.common.faults import Faults, Place, PublishError, suggest
from diskpack.common.log import log
from diskpack.common.text import composed

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_TEXT_TAG = yaml.resolver.BaseResolver.DEFAULT_SCALAR_TAG
_NO_BREAK_SPACE = "\u00a0"
# A comment after a value, where it was probably meant as more of the value.
_NUMBER_SIGN = re.compile(r" +(#[0-9]+)")
_SIGN_IN_PROSE = re.compile(r"(?: +(?=#\S)|(?<!:) | *\n +(?=#L[0-9]))(#.*)")
# YAML often notices these only on the next line.
_SLIPS = {
    r"\s*(- +)?\w[\w$%¤()-]*:(?!//)[^\s:][^:]*$": "Put a space after the colon.",
    r"\s*(- +)?\w[\w$%¤()-]* *=[^:]*$": "Write 'key: value', with a colon.",
    r"\s*-\w+:": "Put a space after the dash.",
}
# By what the faulty line holds; the last fits any line.
_HINTS = {
    "```": "Remove the ``` lines: they belong to Markdown.",
    "\t": "Indent with spaces, not tabs.",
    r'".*\\': "Between double quotes, \\ starts an escape: use single quotes.",
    "": "Check the indentation, and quote a value that holds ': ' or starts with a sign such as *.",
}


@dataclass(frozen=True)
class Value:
    """A YAML node. `label` is what a message calls it."""

    node: yaml.Node
    file: str
    label: str

    @property
    def place(self) -> Place:
        return Place(self.file, self.node.start_mark.line + 1, self.node.start_mark.column + 1)

    @property
    def is_empty(self) -> bool:
        node = self.node
        if not (isinstance(node, yaml.ScalarNode) and self.is_text):
            return False
        return not node.value.strip() or (not node.style and node.value in ("~", "null"))

    @property
    def is_text(self) -> bool:
        """Not a list or a mapping, nor a word after `!`, which YAML takes for a tag."""
        return isinstance(self.node, yaml.ScalarNode) and self.node.tag == _TEXT_TAG

    @property
    def is_flow(self) -> bool:
        return isinstance(self.node, yaml.CollectionNode) and bool(self.node.flow_style)

    def text(self) -> str:
        return composed(self.path())

    def path(self) -> str:
        """The text with its letters as they were saved, since a file system may tell them apart."""
        if not self.is_text:
            raise self.place.error(
                f"{self.label} must be text. "
                "Put it in quotes if it holds a colon or brackets, or starts with '!'."
            )
        return str(self.node.value).strip()

    def integer(self, low: int, high: int) -> int:
        text = self.text()
        if not (re.fullmatch(r"[0-9]{1,18}", text) and low <= int(text) <= high):
            raise self.place.error(
                f"{self.label} must be a whole number from {low} to {high}, not '{text}'."
            )
        return int(text)

    def boolean(self) -> bool:
        text = self.text()
        if text.lower() not in ("true", "false"):
            raise self.place.error(f"{self.label} must be true or false, not '{text}'.")
        return text.lower() == "true"

    def items(self, label: str) -> list["Value"]:
        if not isinstance(self.node, yaml.SequenceNode):
            raise self.place.error(f"{self.label} must be a list, each item after a '- '.")
        return [Value(item, self.file, label) for item in self.node.value]

    def pairs(self) -> list[tuple["Value", "Value"]]:
        if not isinstance(self.node, yaml.MappingNode):
            raise self.place.error(
                f"{self.label} must be made of 'key: value' lines, with a space after each colon."
            )
        keys = [Value(key, self.file, f"a key of {self.label}") for key, _ in self.node.value]
        return [
            (key, Value(value, self.file, f"'{key.text()}'"))
            for key, (_, value) in zip(keys, self.node.value, strict=True)
        ]

    def fields(
        self,
        required: Collection[str],
        optional: Collection[str],
        parents: Mapping[str, str] | None = None,
    ) -> dict[str, "Value"]:
        """A mapping with fixed keys. Empty values count as absent.

        `parents` has the keys that belong a level deeper, each with the key that it belongs under.
        """
        known = [*required, *optional]
        faults = Faults()
        found: dict[str, Value] = {}
        for key, value in self.pairs():
            name = key.text()
            if parents and name in parents:
                faults.add(key.place.error(f"indent '{name}', under '{parents[name]}'."))
            elif name not in known:
                faults.add(key.place.error(f"unknown key '{name}'. {suggest(name, known)}"))
            elif name in found:
                faults.add(key.place.error(f"'{name}' is given twice."))
            elif not value.is_empty:
                found[name] = value
        faults.raise_any()
        if missing := [f"'{name}'" for name in required if name not in found]:
            raise self.place.error(f"{self.label} needs {' and '.join(missing)}.")
        return found


def text_of(fields: dict[str, Value], key: str) -> str:
    return fields[key].text() if key in fields else ""


def not_utf8(error: UnicodeDecodeError, file: str) -> PublishError:
    place = Place(file, error.object.count(b"\n", 0, error.start) + 1)
    return place.error("this file is not UTF-8. Save it as UTF-8.")


def exact_encoding(data: bytes) -> str:
    """Of a YAML file. It treats a byte order mark as a character, so the same bytes come back."""
    return {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(
        data[:2], "utf-8"
    )


def read_yaml(data: bytes, file: str, *, is_prose: bool = False) -> Value:
    """`is_prose` says that the values are sentences, in which any `#` may be a part of the text."""
    try:
        text = data.decode(exact_encoding(data)).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        raise not_utf8(error, file) from None
    # People close the file with `---`, as they would front matter.
    text = text.removesuffix("\x1a").rstrip().removesuffix("\n---")
    return parse_yaml(text, file, is_prose=is_prose)


def parse_yaml(text: str, file: str, label: str = "this file", *, is_prose: bool = False) -> Value:
    # Text copied from a web page is often indented with no-break spaces.
    text = text.replace(_NO_BREAK_SPACE, " ")
    try:
        _check_events(text, file, _SIGN_IN_PROSE if is_prose else _NUMBER_SIGN)
        node = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, file) from None
    except yaml.reader.ReaderError as error:
        sign = chr(error.character)
        place = Place(file, text.count("\n", 0, max(0, text.find(sign))) + 1)
        raise place.error(f"YAML cannot hold the character U+{ord(sign):04X}.") from None
    return Value(node, file, label) if node else parse_yaml("{}", file, label)


def top_level_keys(text: str) -> list[str]:
    """Of text that may be no business of ours, so with no complaint. They stop at a fault."""
    nodes = []
    depth = 0
    with suppress(yaml.YAMLError):
        for event in yaml.parse(text.replace(_NO_BREAK_SPACE, " "), _LOADER):
            if depth > limits.YAML_DEPTH or (not depth and type(event) is yaml.SequenceStartEvent):
                break
            if depth == 1 and isinstance(event, yaml.NodeEvent):
                nodes.append(getattr(event, "value", ""))
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
    return nodes[::2]


def _check_events(text: str, file: str, lost_text: re.Pattern[str]) -> None:
    """What composing would hide, or not survive: in libyaml, deep nesting overflows the stack."""
    rows = text.splitlines()
    depth = 0
    signed: list[yaml.ScalarEvent] = []
    aliases = set()
    for event in yaml.parse(text, _LOADER):
        end = event.end_mark
        assert end is not None
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        place = Place(file, end.line + 1, end.column + 1)
        if depth > limits.YAML_DEPTH:
            raise place.error(f"YAML may nest at most {limits.YAML_DEPTH} deep.")
        is_plain = isinstance(event, yaml.ScalarEvent) and not event.style
        two_rows = "\n".join(rows[end.line : end.line + 2]) if is_plain else ""
        if lost := lost_text.match(two_rows, end.column):
            advice = ", or two spaces before a comment" if lost[1].startswith("# ") else ""
            log.warning(
                f"{place}: YAML takes '{lost[1]}' for a comment. Put the value in quotes{advice}."
            )
        if isinstance(event, yaml.AliasEvent):
            aliases.add(event.anchor)
        elif isinstance(event, yaml.ScalarEvent) and (event.anchor or event.tag == "!"):
            signed.append(event)
    for event in signed:
        if event.tag == "!" or event.anchor not in aliases:
            _report_lost_sign(event, file)


def _report_lost_sign(event: yaml.ScalarEvent, file: str) -> None:
    """An anchor that nothing refers to, or a bare tag, was meant as the start of the text."""
    start = event.start_mark
    assert start is not None
    place = Place(file, start.line + 1, start.column + 1)
    lost = "'!' for a tag" if event.tag == "!" else f"'&{event.anchor}' for an anchor"
    message = f"YAML takes {lost}. Put the value in quotes."
    if not event.value:
        raise place.error(message)
    log.warning(f"{place}: {message}")


def _syntax_error(error: yaml.MarkedYAMLError, text: str, file: str) -> PublishError:
    mark = error.problem_mark
    line, column = (mark.line, mark.column) if mark else (0, 0)
    rows = dict(enumerate(text.splitlines()))
    for near in (line, line - 1):
        for pattern, advice in _SLIPS.items():
            if re.match(pattern, rows.get(near, "")):
                return Place(file, near + 1).error(f"this is not valid YAML. {advice}")
    hint = next(hint for pattern, hint in _HINTS.items() if re.search(pattern, rows.get(line, "")))
    problem = f"this is not valid YAML ({error.problem}). {hint}"
    return Place(file, line + 1, column + 1).error(problem)
