"""Output that is more than a list of items: values set into an image, and listings."""

from collections.abc import Iterable
from decimal import Decimal

from iskra.machine.devices.channel import Channel
from iskra.machine.state.state import Progress, State
from iskra.machine.values.formats import FIELD, NumberFormat
from iskra.machine.values.strings import String


def list_rows(state: State, progress: Progress, channel: Channel, rows: Iterable[bytes]) -> None:
    """Print the rows that are not yet `progress.done`, pausing after each if SELECT P asks."""
    for row in rows:
        state.spend(10)
        channel.line(row)
        progress.done += 1
        state.pause_if_owed()


def print_using(channel: Channel, image: String, *items: Decimal | String | str) -> None:
    """`items` has the values and, as `str`, the separators between them."""
    parts = FIELD.split(bytes(image))  # text and fields in turn, with text at both ends
    channel.text(parts[0])
    place, separator = 1, ""
    for item in items:
        if isinstance(item, str):
            separator = item
            continue
        if len(parts) > 1:
            if place == len(parts):
                if separator == ",":
                    channel.new_line()
                channel.text(parts[0])
                place = 1
            channel.text(_filled(parts[place], item) + parts[place + 1])
            place += 2
        separator = ""
    if separator != ";":
        channel.new_line()


def _filled(field: bytes, value: Decimal | String) -> bytes:
    if isinstance(value, Decimal):
        return NumberFormat.of(field).show(value, fill=" ") or field
    return bytes(value[: len(field)]).ljust(len(field))
