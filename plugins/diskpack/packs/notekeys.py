"""What a key of a notes file refers to, in each of the ways that people write it."""

import re
from bisect import bisect_left
from collections.abc import Mapping

from diskpack.common.faults import closest
from diskpack.common.text import AS_LATIN
from diskpack.common.yamltext import Value
from diskpack.packs.model import Listing

_VARIABLE = re.compile(r"(?P<stem>[A-Z][0-9]*)(?P<type>[$%]?)(?P<array>\([^()]*\))?")
_LINES = re.compile(r"L?([0-9]{1,9})(?: *(?:[-‐‑‒–—−]+|\.\.+|…) *L?([0-9]{1,9}))?", re.IGNORECASE)


class Misfit(Exception):
    """Why a key refers to nothing in the program."""


def written_lines(key: Value) -> tuple[int, ...]:
    """One number, both ends of a range, or nothing if the key is neither."""
    found = _LINES.fullmatch(key.text())
    return tuple(int(number) for number in found.groups() if number) if found else ()


class Targets:
    """The variables and lines of one program. Each method raises `Misfit` for any other key."""

    def __init__(self, listing: Listing, program_name: str) -> None:
        self._name = program_name
        self._rows = listing.rows
        self._numbers = sorted(listing.rows)
        self._renames = listing.renames
        self._variables = {
            name: source_name(name, listing.renames) for name in listing.xref.variables
        }

    def of(self, section: str, key: Value) -> object:
        return {"variables": self.variable, "routines": self.line, "lines": self.range}[section](
            key
        )

    def variable(self, key: Value) -> str:
        """Its name in the cross-reference."""
        written = "".join(key.text().split()).upper().translate(AS_LATIN).replace("¤", "$")
        if parts := _VARIABLE.fullmatch(written):
            stem = self._renames.get(parts["stem"], parts["stem"])
            name = stem + parts["type"] + ("()" if parts["array"] else "")
            if name in self._variables:
                return name
            alike = [own for each, own in self._variables.items() if each.rstrip("$%()") == stem]
        elif all(map(_VARIABLE.fullmatch, re.split("[,;/]", written))):
            raise Misfit(f"'{key.text()}' is several variables. Give each a note of its own.")
        else:
            alike = []
        match = closest(written, alike, cutoff=0) or closest(written, self._variables.values())
        hint = f" Did you mean '{match}'?" if match else ""
        raise Misfit(f"{self._name} has no variable '{key.text()}'.{hint}")

    def line(self, key: Value) -> int:
        numbers = written_lines(key)
        if len(numbers) != 1:
            raise Misfit(f"give the number of the routine's first line, not '{key.text()}'.")
        return self._existing(numbers[0])

    def range(self, key: Value) -> tuple[int, int]:
        if not (numbers := written_lines(key)):
            raise Misfit(f"give a line such as 120 or a range such as 120-180, not '{key.text()}'.")
        first, last = numbers[0], numbers[-1]
        if first > last:
            raise Misfit(f"the range '{key.text()}' runs backwards. Did you mean {last}-{first}?")
        return self._existing(first), self._existing(last)

    def _existing(self, number: int) -> int:
        if number in self._rows:
            return number
        after = bisect_left(self._numbers, number)
        around = self._numbers[max(after - 1, 0) : after + 1]
        nearest = min(around, key=lambda line: abs(line - number), default=None)
        hint = "" if nearest is None else f" The nearest is {nearest}."
        raise Misfit(f"{self._name} has no line {number}.{hint}")


def source_name(name: str, renames: Mapping[str, str]) -> str:
    """A variable as its source writes it. Only the slot dialect differs from the disk."""
    stem = name.rstrip("$%()")
    written = next((old for old, new in renames.items() if new == stem), stem)
    return written + name.removeprefix(stem)
