"""What each statement does. Importing a module here registers its statements."""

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
    machinecode,
    matrices,
    packing,
    programs,
    searching,
    selfediting,
    sorting,
    tracing,
)
from iskra.machine.statements.behaviour import BEHAVIOURS

__all__ = [
    "BEHAVIOURS",
    "catalogue",
    "commands",
    "control",
    "conversions",
    "copying",
    "datafiles",
    "devices",
    "fields",
    "inputs",
    "machinecode",
    "matrices",
    "packing",
    "programs",
    "searching",
    "selfediting",
    "sorting",
    "tracing",
]
