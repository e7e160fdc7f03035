"""YAML read as text with places.

Scalars are never converted, so a program called `NO`, `007` or `1E3` keeps its name, and every
complaint can point at its line.
"""

import codecs
import re
from collections.abc import Collection
from dataclasses import dataclass

import yaml

from diskpack import limits
from diskpack.faults import Faults, Place, suggest

_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_NO_BREAK_SPACE = "\u00a0"
# By what the faulty line holds; the last fits any line.
_HINTS = {
    "```": "Remove the ``` lines: they belong to Markdown.",
    "\t": "Indent with spaces, not tabs.",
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
        return isinstance(node, yaml.ScalarNode) and (
            not node.value.strip() or (not node.style and node.value in ("~", "null"))
        )

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode):
            raise self.place.error(
                f"{self.label} must be text. Put it in quotes if it holds a colon or brackets."
            )
        return str(self.node.value).strip()

    def integer(self, low: int, high: int) -> int:
        text = self.text()
        if not (re.fullmatch(r"[0-9]{1,18}", text) and low <= int(text) <= high):
            raise self.place.error(
                f"{self.label} must be a whole number from {low} to {high}, not '{text}'."
            )
        return int(text)

    def items(self, label: str) -> list["Value"]:
        if not isinstance(self.node, yaml.SequenceNode):
            raise self.place.error(f"{self.label} must be a list, each item after a '- '.")
        return [Value(item, self.file, label) for item in self.node.value]

    def pairs(self) -> list[tuple["Value", "Value"]]:
        if not isinstance(self.node, yaml.MappingNode):
            raise self.place.error(f"{self.label} must be made of 'key: value' lines.")
        keys = [Value(key, self.file, f"a key of {self.label}") for key, _ in self.node.value]
        return [
            (key, Value(value, self.file, f"'{key.text()}'"))
            for key, (_, value) in zip(keys, self.node.value, strict=True)
        ]

    def fields(self, required: Collection[str], optional: Collection[str]) -> dict[str, "Value"]:
        """A mapping with fixed keys. Empty values count as absent."""
        known = [*required, *optional]
        faults = Faults()
        found: dict[str, Value] = {}
        for key, value in self.pairs():
            name = key.text()
            if name not in known:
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


def read_yaml(data: bytes, file: str) -> Value:
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        place = Place(file, data.count(b"\n", 0, error.start) + 1)
        raise place.error("this file is not UTF-8. Save it as UTF-8.") from None
    return parse_yaml(text.removesuffix("\x1a"), file)


def parse_yaml(text: str, file: str, label: str = "this file") -> Value:
    # Text copied from a web page is often indented with no-break spaces.
    text = text.replace(_NO_BREAK_SPACE, " ")
    try:
        _refuse_deep_nesting(text, file)
        node = yaml.compose(text, _LOADER)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        line, column = (mark.line, mark.column) if mark else (0, 0)
        rows = text.splitlines()
        row = rows[line] if line < len(rows) else ""
        hint = next(hint for sign, hint in _HINTS.items() if sign in row)
        problem = f"this is not valid YAML ({error.problem}). {hint}"
        raise Place(file, line + 1, column + 1).error(problem) from None
    except yaml.reader.ReaderError as error:
        sign = chr(error.character)
        place = Place(file, text.count("\n", 0, max(0, text.find(sign))) + 1)
        raise place.error(f"YAML cannot hold the character U+{ord(sign):04X}.") from None
    return Value(node, file, label) if node else parse_yaml("{}", file, label)


def _refuse_deep_nesting(text: str, file: str) -> None:
    """Composing recurses, and in libyaml it would overflow the stack; parsing does not."""
    depth = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.YAML_DEPTH:
            place = Place(file, event.start_mark.line + 1 if event.start_mark else 1)
            raise place.error(f"YAML may nest at most {limits.YAML_DEPTH} deep.")
