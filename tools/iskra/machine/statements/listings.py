"""The forms of LIST: a program's lines, its cross-references, and the device table."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache, partial
from typing import TYPE_CHECKING, TypeVar

from iskra.basic import charset
from iskra.basic.lister import list_line, list_statements
from iskra.basic.scanner import MAX_LINE_NUMBER
from iskra.basic.tree import Line, Program, Variable
from iskra.machine.devices.channel import Channel
from iskra.machine.devices.keyboard import Key
from iskra.machine.devices.screen import ROWS
from iskra.machine.devices.table import KEYBOARD, Devices
from iskra.machine.state.state import Progress, State
from iskra.machine.state.status import Status
from iskra.machine.statements import dialogue
from iskra.machine.statements.behaviour import does
from iskra.machine.statements.commands import check_unprotected
from iskra.machine.statements.printing import list_rows
from iskra.machine.values.strings import String

if TYPE_CHECKING:
    from iskra.basic.xref import CrossReference

T = TypeVar("T")


@does("LIST")
def list_lines(
    state: State,
    progress: Progress,
    address: int | None = None,
    slot: Decimal | None = None,
    table: str = "",
    text: String = b"",
    first: int | None = None,
    through: str = "",
    last: int | None = None,
    paged: str = "",
) -> None:
    channel = _channel(state, address, slot)
    if table:
        _show(state, progress, channel, paged, _device_table(state.devices), str.encode)
        return
    check_unprotected(state)
    lines = state.program.between(first, last if through else first)
    if sought := bytes(text).rstrip(b" "):
        state.spend(len(lines))
        lines = [
            line for line in lines if sought in charset.to_bytes(list_statements(line.statements))
        ]
    _show(state, progress, channel, paged, lines, _listed)


does("LIST S")(partial(list_lines, paged="S"))


@does("LIST V")
def list_variables(
    state: State,
    progress: Progress,
    paged: str = "",
    address: int | None = None,
    slot: Decimal | None = None,
    first: bytes = b"",
    through: str = "",
    last: bytes = b"",
) -> None:
    check_unprotected(state)
    lowest, highest = first.decode(), (last if through else first).decode()
    lines = {
        name: (*uses.declared, *uses.set, *uses.read)
        for name, uses in _cross_reference(state.program.tree).variables.items()
        if _in_order(lowest, name, highest)
    }
    _show_index(state, progress, _channel(state, address, slot), paged, lines)


@does("LIST $")
def list_references(
    state: State,
    progress: Progress,
    paged: str = "",
    address: int | None = None,
    slot: Decimal | None = None,
    first: int = 0,
    through: str = "",
    last: int = MAX_LINE_NUMBER,
) -> None:
    check_unprotected(state)
    found = _cross_reference(state.program.tree)
    dangling = (each for each in found.missing if each.kind != "other")
    lines: dict[str, list[int]] = {}
    for each in (*found.references, *dangling):
        if first <= each.target <= last and not each.by_name:
            lines.setdefault(f"{each.target:04}", []).append(each.line)
    _show_index(state, progress, _channel(state, address, slot), paged, dict(sorted(lines.items())))


@lru_cache(maxsize=1)  # a listing that pauses is called again for each row
def _cross_reference(program: Program) -> CrossReference:
    from iskra.basic.xref import cross_reference  # late, so that the machine starts without it

    return cross_reference(program)


def _in_order(*names: str) -> bool:
    """Whether LIST V would give these names in this order. An empty one fits anywhere."""
    from iskra.basic.xref import listing_order

    variables = (Variable(name.removesuffix("()"), name.endswith("()")) for name in names if name)
    places = list(map(listing_order, variables))
    return places == sorted(places)


def _channel(state: State, address: int | None, slot: Decimal | None) -> Channel:
    return state.devices.printing(state.devices.named(address, slot), "LIST")


def _listed(line: Line) -> bytes:
    return dialogue.shown(list_line(line))


def _device_table(devices: Devices) -> list[str]:
    outputs = (
        f"{output}={channel.address:02X}({channel.width})"
        for output in ("CO", "PRINT", "LIST")
        for channel in [devices.selected[output]]
    )
    tape = f"TAPE={devices.tape_address:02X}({devices.tape_width})"
    rows = [
        " ".join((f"CI={KEYBOARD:02X}", *outputs, tape)),
        f"PLOT={devices.graphics.address:02X}",
    ]
    for number, slot in enumerate(devices.drives.slots):
        sectors = f" {slot.first:05} {slot.current:05} {slot.last:05}" if slot.disk else ""
        rows.append(f"#{number}-{slot.address:02X}{slot.drive}{sectors}")
    return rows


def _show_index(
    state: State,
    progress: Progress,
    channel: Channel,
    paged: str,
    lines: Mapping[str, Iterable[int]],
) -> None:
    """A row for each heading, which goes on under its first number if it is too wide."""
    rows = []
    for heading, numbers in lines.items():
        margin, cells = f"{heading} -", [f" {number:04}" for number in sorted(set(numbers))]
        fitting = max((channel.width - len(margin)) // len(" 0000"), 1)
        for start in range(0, len(cells), fitting):
            rows.append(margin + "".join(cells[start : start + fitting]))
            margin = " " * len(margin)
    _show(state, progress, channel, paged, rows, str.encode)


def _show(
    state: State,
    progress: Progress,
    channel: Channel,
    paged: str,
    items: Sequence[T],
    as_row: Callable[[T], bytes],
) -> None:
    """If it is paged, wait for CR/LF after each screenful."""
    keys = state.devices.keyboard
    while True:
        end = (progress.part + 1) * (ROWS - 1) if paged else len(items)
        list_rows(state, progress, channel, map(as_row, items[progress.done : end]))
        if end >= len(items):
            return
        while not keys or keys.popleft() != Key.RETURN:
            if not keys:
                state.wait(Status.KEY)
        progress.part += 1
