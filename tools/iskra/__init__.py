"""The Iskra-226: BASIC 02, its disks, and a machine that runs them."""

from iskra.basic.analysis import lines_with_code, strings_of
from iskra.basic.charset import printable
from iskra.basic.grammar import FORMS
from iskra.basic.highlight import Span, highlight
from iskra.basic.lister import list_program
from iskra.basic.source import Source, parse_source, read_source
from iskra.basic.tree import Form, Line, Program, Statement
from iskra.disk.check import DiskReport, check_disk
from iskra.disk.geometry import IMAGE_SIZE, SECTOR_SIZE, SECTORS_PER_TRACK, TRACKS
from iskra.disk.image import Disk, File
from iskra.errors import DiskError, Fault, IskraError, SourceError

__all__ = [
    "FORMS",
    "IMAGE_SIZE",
    "SECTORS_PER_TRACK",
    "SECTOR_SIZE",
    "TRACKS",
    "Disk",
    "DiskError",
    "DiskReport",
    "Fault",
    "File",
    "Form",
    "IskraError",
    "Line",
    "Program",
    "Source",
    "SourceError",
    "Span",
    "Statement",
    "check_disk",
    "highlight",
    "lines_with_code",
    "list_program",
    "parse_source",
    "printable",
    "read_source",
    "strings_of",
]
