"""The Iskra-226: BASIC 02, its disks, and a machine that runs them."""

from typing import TYPE_CHECKING

from iskra.basic.analysis import lines_with_code, strings_of
from iskra.basic.charset import printable
from iskra.basic.grammar import FORMS
from iskra.basic.highlight import Span, highlight
from iskra.basic.lister import list_program
from iskra.basic.source import Source, parse_source, read_source, source_text
from iskra.basic.tree import Form, Line, Program, Statement, Trait
from iskra.disk.check import DiskReport, check_disk
from iskra.disk.explain import Meaning, explain_disk
from iskra.disk.geometry import IMAGE_SIZE, SECTOR_SIZE, SECTORS_PER_TRACK, TRACKS
from iskra.disk.image import Disk, File
from iskra.disk.opening import is_image, migrate, open_image
from iskra.errors import DiskError, Fault, IskraError, SourceError
from iskra.machine.compile.writer import runs
from iskra.machine.devices.keyboard import Key
from iskra.machine.devices.screen import View
from iskra.machine.devices.transcript import Row
from iskra.machine.machine import Machine
from iskra.machine.script import Script, Stalled, Turn
from iskra.machine.state.status import Status
from iskra.machine.values.faults import Failure
from iskra.writing import write_whole

if TYPE_CHECKING:
    from iskra.machine.devices.drawing.png import bits_png, view_png

__all__ = [
    "FORMS",
    "IMAGE_SIZE",
    "SECTORS_PER_TRACK",
    "SECTOR_SIZE",
    "TRACKS",
    "Disk",
    "DiskError",
    "DiskReport",
    "Failure",
    "Fault",
    "File",
    "Form",
    "IskraError",
    "Key",
    "Line",
    "Machine",
    "Meaning",
    "Program",
    "Row",
    "Script",
    "Source",
    "SourceError",
    "Span",
    "Stalled",
    "Statement",
    "Status",
    "Trait",
    "Turn",
    "View",
    "bits_png",
    "check_disk",
    "explain_disk",
    "highlight",
    "is_image",
    "lines_with_code",
    "list_program",
    "migrate",
    "open_image",
    "parse_source",
    "printable",
    "read_source",
    "runs",
    "source_text",
    "strings_of",
    "view_png",
    "write_whole",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """What a first screen does not need is imported when it is first asked for."""
        if name in ("bits_png", "view_png"):
            from iskra.machine.devices.drawing import png

            return getattr(png, name)
        raise AttributeError(f"module 'iskra' has no attribute {name!r}")
