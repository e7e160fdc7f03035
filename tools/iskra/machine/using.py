"""PRINTUSING: values set into the fields of an image."""

from decimal import Decimal

from iskra.machine.output import Channel
from iskra.machine.pictures import FIELD, Picture
from iskra.machine.strings import String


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
        return Picture.of(field).show(value, fill=" ") or field
    return bytes(value[: len(field)]).ljust(len(field))
