"""Faults as `mkdocs serve` shows them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from diskpack.site.render.templates import render

_QUOTED_LINE = re.compile(r"    (.*)\n    ( *)\^")


@dataclass(frozen=True)
class _Shown:
    headline: str
    detail: str
    around_caret: tuple[str, str, str] | None
    """A quoted line, parted at its column, so that the caret goes with it as the line wraps."""


def fault_panel(messages: Sequence[str], content: str = "") -> str:
    """For a fault that `content` shows in its own place, the panel has only a link."""
    faults = [
        (_shown(message), number if f'id="diskpack-fault-{number}"' in content else None)
        for number, message in enumerate(messages)
    ]
    return render("faults", faults=faults) if faults else ""


def failed_block(message: str, number: int | None) -> str:
    """`number` is the fault's among all those of the build."""
    return render("failed_block", fault=_shown(message), number=number)


def _shown(message: str) -> _Shown:
    headline, _, detail = message.partition("\n")
    if quoted := _QUOTED_LINE.fullmatch(detail):
        line, column = quoted[1], len(quoted[2])
        parts = (line[:column].ljust(column), line[column : column + 1] or " ", line[column + 1 :])
        return _Shown(headline, "", parts)
    return _Shown(headline, re.sub(r"(?m)^    ", "", detail), None)
