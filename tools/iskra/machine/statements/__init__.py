"""What each statement does. Importing a module here registers its statements."""

from iskra.machine.behaviour import BEHAVIOURS
from iskra.machine.statements import (
    catalogue,
    commands,
    control,
    conversions,
    datafiles,
    devices,
    fields,
    inputs,
    matrices,
    programs,
    searching,
)

__all__ = [
    "BEHAVIOURS",
    "catalogue",
    "commands",
    "control",
    "conversions",
    "datafiles",
    "devices",
    "fields",
    "inputs",
    "matrices",
    "programs",
    "searching",
]
