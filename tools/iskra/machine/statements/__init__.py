"""What each statement does. Importing a module here registers its statements."""

from iskra.basic.tree import Form, Trait
from iskra.machine.statements import (
    catalogue,
    commands,
    control,
    conversions,
    copying,
    datafiles,
    devices,
    fields,
    inputs,
    listings,
    machinecode,
    matrices,
    packing,
    programs,
    searching,
    selfediting,
    sorting,
    tracing,
)
from iskra.machine.statements.behaviour import BEHAVIOURS, Behaviour

__all__ = [
    "behaviour_of",
    "catalogue",
    "commands",
    "control",
    "conversions",
    "copying",
    "datafiles",
    "devices",
    "fields",
    "inputs",
    "listings",
    "machinecode",
    "matrices",
    "packing",
    "programs",
    "searching",
    "selfediting",
    "sorting",
    "tracing",
]


def behaviour_of(form: Form) -> Behaviour | None:
    """None if no function carries the statement out."""
    if Trait.DRAWS in form.traits:
        # Imported late, so that a program that never draws starts without it.
        from iskra.machine.statements import graphics  # noqa: F401
    return BEHAVIOURS.get(form.keyword)
