"""The Iskra-226: BASIC 02, its disks, and a machine that runs them."""

from importlib import import_module
from typing import TYPE_CHECKING

from iskra.basic.analysis import lines_with_code, remarks_of, shown_strings_of, strings_of
from iskra.basic.charset import LOOK_ALIKES, printable
from iskra.basic.grammar import FORMS
from iskra.basic.lister import list_program
from iskra.basic.tree import Form, Line, Program, Statement, Trait
from iskra.disk.geometry import IMAGE_SIZE, SECTOR_SIZE, SECTORS_PER_TRACK, TRACKS
from iskra.disk.image import Disk, File
from iskra.errors import DiskError, EncodingError, Fault, IskraError, SourceError, visible
from iskra.machine.compile.writer import runs
from iskra.machine.devices.keyboard import Key
from iskra.machine.devices.screen import View
from iskra.machine.devices.transcript import Row
from iskra.machine.machine import Machine
from iskra.machine.script import Script, Stalled, Turn
from iskra.machine.state.status import Status
from iskra.machine.values.faults import Failure
from iskra.messages import Message

if TYPE_CHECKING:
    from iskra.basic.highlight import Span, highlight
    from iskra.basic.loads import Load, loads_of
    from iskra.basic.renumbering import Renumbered, renumber
    from iskra.basic.routines import Routine
    from iskra.basic.source import Source, parse_source, read_source, source_text
    from iskra.basic.xref import CrossReference, Reference, Storage, VariableUses, cross_reference
    from iskra.disk.check import DiskReport, check_disk
    from iskra.disk.datafile import Record, read_records, records_csv
    from iskra.disk.excerpts import Excerpts
    from iskra.disk.explain import Meaning, explain_disk
    from iskra.disk.opening import convert_numbers, fragment_notices, is_image, migrate, open_image
    from iskra.machine.checking import Finding, check_program, check_source
    from iskra.machine.devices.drawing.png import bits_png, view_png
    from iskra.machine.recording import Unrepeatable, record_playthrough
    from iskra.signals import exiting_on_signals
    from iskra.writing import locked_folder, write_whole

__all__ = [
    "FORMS",
    "IMAGE_SIZE",
    "LOOK_ALIKES",
    "SECTORS_PER_TRACK",
    "SECTOR_SIZE",
    "TRACKS",
    "CrossReference",
    "Disk",
    "DiskError",
    "DiskReport",
    "EncodingError",
    "Excerpts",
    "Failure",
    "Fault",
    "File",
    "Finding",
    "Form",
    "IskraError",
    "Key",
    "Line",
    "Load",
    "Machine",
    "Meaning",
    "Message",
    "Program",
    "Record",
    "Reference",
    "Renumbered",
    "Routine",
    "Row",
    "Script",
    "Source",
    "SourceError",
    "Span",
    "Stalled",
    "Statement",
    "Status",
    "Storage",
    "Trait",
    "Turn",
    "Unrepeatable",
    "VariableUses",
    "View",
    "bits_png",
    "check_disk",
    "check_program",
    "check_source",
    "convert_numbers",
    "cross_reference",
    "exiting_on_signals",
    "explain_disk",
    "fragment_notices",
    "highlight",
    "is_image",
    "lines_with_code",
    "list_program",
    "loads_of",
    "locked_folder",
    "migrate",
    "open_image",
    "parse_source",
    "printable",
    "read_records",
    "read_source",
    "record_playthrough",
    "records_csv",
    "remarks_of",
    "renumber",
    "runs",
    "shown_strings_of",
    "source_text",
    "strings_of",
    "view_png",
    "visible",
    "write_whole",
]

# What a first screen does not need is imported when it is first asked for.
_LATE = {
    "basic.highlight": ("Span", "highlight"),
    "basic.loads": ("Load", "loads_of"),
    "basic.renumbering": ("Renumbered", "renumber"),
    "basic.routines": ("Routine",),
    "basic.source": ("Source", "parse_source", "read_source", "source_text"),
    "basic.xref": ("CrossReference", "Reference", "Storage", "VariableUses", "cross_reference"),
    "disk.check": ("DiskReport", "check_disk"),
    "disk.datafile": ("Record", "read_records", "records_csv"),
    "disk.excerpts": ("Excerpts",),
    "disk.explain": ("Meaning", "explain_disk"),
    "disk.opening": ("convert_numbers", "fragment_notices", "is_image", "migrate", "open_image"),
    "machine.checking": ("Finding", "check_program", "check_source"),
    "machine.devices.drawing.png": ("bits_png", "view_png"),
    "machine.recording": ("Unrepeatable", "record_playthrough"),
    "signals": ("exiting_on_signals",),
    "writing": ("locked_folder", "write_whole"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LATE.items():
            if name in names:
                globals()[name] = getattr(import_module(f"iskra.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'iskra' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
