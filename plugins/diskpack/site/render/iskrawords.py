"""What `iskra` says of a disk, in the reader's language.

`iskra` speaks English alone, so its sentences are recognised here by their shapes.
"""

import re
from functools import cache

from diskpack.common import words
from diskpack.common.words import N_

DAMAGE_SHAPES = (
    N_("its first line is damaged"),
    N_("the line after %(number)s is damaged"),
    N_("line %(number)s does not end where its length says"),
    N_("its variable tables are damaged"),
    N_("its first sector is not the header of a program"),
    N_("it has no end sector"),
    N_("it has no end sector: its sector %(number)s is neither program nor end"),
    N_("its first line has no number"),
    N_("the line after %(number)s has no number"),
    N_("the sector holds no record"),
    N_("the record is damaged"),
    N_("a number in the record is damaged"),
    N_(
        "the record's numbers make sense only as release 0.1 stored them; %(command)s rewrites them"
    ),
    N_("%(name)s (sector %(number)s): %(cause)s"),
)
_SHAPES = (
    *DAMAGE_SHAPES,
    # The parts of a sector.
    N_("The sector's marker"),
    N_("Left over"),
    N_("In no file"),
    N_("Not in the machine's format"),
    N_("Unused"),
    N_("A program with a damaged header"),
    N_("Damaged: %(cause)s"),
    N_("After the last line"),
    N_("Before a line"),
    N_("The sizes of the variable tables"),
    N_("The table of shapes: arrays and string lengths"),
    N_("The variable table: code names a variable by number"),
    N_("The catalogue's header"),
    N_("A damaged index entry"),
    N_("The index entry of %(name)s"),
    N_("Free index entries"),
    N_("The program's header"),
    N_("The end of the file"),
    N_("Data that is in no record"),
    N_("Not in the machine's format"),
    N_("A data record"),
    # The labels of its bytes.
    N_("program sector"),
    N_("not decoded"),
    N_("zeros"),
    N_("filled at run time"),
    N_("line %(number)s%(punctuation)s"),
    N_("end"),
    N_("shapes: %(number)s bytes"),
    N_("variables: %(number)s bytes"),
    N_("COM variables: %(number)s bytes"),
    N_("%(number)s is %(name)s"),
    N_("damaged"),
    N_("of no variable"),
    N_("length %(number)s"),
    N_("whole array"),
    N_("prefix"),
    N_("assignment"),
    N_("DEFFN' text"),
    N_("a whole record"),
    N_("a record's first sector"),
    N_("a record's middle sector"),
    N_("a record's last sector"),
    N_("index of %(number)s sectors"),
    N_("first free sector %(number)s"),
    N_("first sector %(number)s"),
    N_("last sector %(number)s"),
    N_("unused"),
    N_("scratched"),
    N_("live"),
    N_("program"),
    N_("data"),
    N_("%(number)s free"),
    N_("header"),
    N_("text form"),
    N_("translated form"),
    N_("text form, protected"),
    N_("translated form, protected"),
    N_("end mark"),
    N_("the file's sector %(number)s"),
)


def reworded(english: str) -> str:
    """A text of no known shape stays as it is."""
    if words.language() == words.ENGLISH:
        return english
    for shape, pattern in _patterns():
        if found := pattern.fullmatch(english):
            values = found.groupdict()
            if "cause" in values:
                values["cause"] = reworded(values["cause"])
            return words.translations().gettext(shape) % values
    return english


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    def group(value: re.Match[str]) -> str:
        return f"(?P<{value[1]}>{'[0-9A-F]+' if value[1] == 'number' else '.*'})"

    return [
        (shape, re.compile(re.sub(r"%\\\((\w+)\\\)s", group, re.escape(shape))))
        for shape in _SHAPES
    ]
