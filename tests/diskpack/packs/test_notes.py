import logging

import pytest

import iskra
from diskpack.common.cache import Cache
from diskpack.common.faults import Faults
from diskpack.packs.load import load_packs
from diskpack.packs.notes import LineNote, Notes

SOURCE = """\
10 DIM G(5),C$(2),C(2)
20 S$="123":A=1:A12=2:C=0:B1%=3
120 GOSUB 3040:END
3040 REM COUNT
3060 G(1)=A:RETURN
"""
NOTES = """\
variables:            # plain text
  S$: The secret,
    as three digits
  G(): The guesses so far  # a comment
  A: ""
routines:
  3040: No
lines:
  3040-3060: |
    Counts.

    # And returns
  20: "`S$` is #1."
"""
READ = Notes(
    {"S$": "The secret, as three digits", "G()": "The guesses so far"},
    {3040: "No"},
    (LineNote(20, 20, "`S$` is #1."), LineNote(3040, 3060, "Counts.\n\n# And returns")),
)


@pytest.fixture
def read(site, caplog):
    """The notes, and each warning or error without the file's name."""
    site.write("disks/demo/guess.bas", SOURCE)
    site.manifest("demo", programs=[{"source": "guess.bas", "notes": "n.yml"}])

    def read(text):
        site.write("disks/demo/n.yml", text if isinstance(text, bytes) else text.encode())
        faults = Faults()
        pack = load_packs(site.root / "disks", site.root, Cache(), faults)["demo"]
        warnings = [each.message for each in caplog.records if each.levelno == logging.WARNING]
        said = [each.split("n.yml:")[-1] for each in [*warnings, *faults.messages]]
        return pack and pack.programs["GUESS"].notes, said

    return read


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_each_kind_of_note_is_read(read, encoding, line_end):
    assert read(NOTES.replace("\n", line_end).encode(encoding)) == (READ, [])


def test_an_image_s_programs_have_notes_too(site, read):
    disk = iskra.Disk.blank()
    disk.save("GUESS", iskra.parse_source(SOURCE).program)
    site.recovered("demo", bytes(disk), programs=[{"name": "GUESS", "notes": "n.yml"}])
    assert read(NOTES) == (READ, [])


@pytest.mark.parametrize(
    "text", ["", "variables:\nlines: ~\n", 'variables:\n  Z: ""\n  Y: # later\nlines:\n  7:\n']
)
def test_an_empty_value_is_no_note_and_no_warning(read, text):
    assert read(text) == (Notes(), [])


@pytest.mark.parametrize(
    ("key", "name"),
    [
        *[("s$", "S$"), ("S¤", "S$"), ("S $", "S$"), ("G(5)", "G()"), ("G( )", "G()")],
        *[("G(I,J)", "G()"), ("а", "A"), ("С¤()", "C$()"), ("В1%", "B1%"), ("C", "C")],
        *[("C()", "C()"), ("A12", "V0"), ("V0", "V0")],
    ],
)
def test_a_variable_as_people_type_it(read, key, name):
    assert read(f"variables:\n  {key}: Note\n") == (Notes(variables={name: "Note"}), [])


@pytest.mark.parametrize("key", ["0120-3060", "120 - 3060", "120–3060", "L120-L3060", "120..3060"])
def test_a_range_as_people_type_it(read, key):
    assert read(f"Lines:\n  {key}: Note\n") == (Notes(lines=(LineNote(120, 3060, "Note"),)), [])


@pytest.mark.parametrize(
    ("section", "key", "warning"),
    [
        ("variables", "G", "GUESS has no variable 'G'. Did you mean 'G()'?"),
        ("variables", "S", "GUESS has no variable 'S'. Did you mean 'S$'?"),
        ("variables", "A12$", "GUESS has no variable 'A12$'. Did you mean 'A12'?"),
        ("variables", "Z", "GUESS has no variable 'Z'."),
        ("variables", "A, C", "'A, C' is several variables. Give each a note of its own."),
        ("routines", "3041", "GUESS has no line 3041. The nearest is 3040."),
        ("routines", "10-20", "give the number of the routine's first line, not '10-20'."),
        ("lines", "5", "GUESS has no line 5. The nearest is 10."),
        ("lines", "20-9999", "GUESS has no line 9999. The nearest is 3060."),
        ("lines", "120-20", "the range '120-20' runs backwards. Did you mean 20-120?"),
        ("lines", "10,20", "give a line such as 120 or a range such as 120-180, not '10,20'."),
    ],
)
def test_a_note_that_does_not_fit_is_left_out_with_a_warning(read, section, key, warning):
    assert read(f"{section}:\n  {key}: Note\n") == (Notes(), [f"2:3: {warning}"])


def test_the_first_of_two_notes_is_kept(read):
    assert read("lines:\n  20: One\n  020: Two\n") == (
        Notes(lines=(LineNote(20, 20, "One"),)),
        ["3:3: '020' already has a note, on line 2 of this file."],
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("lines:\n  20: Goes to #L120\n", "2:14: YAML takes '#L120' for a comment. Put the value"),
        ("lines:\n  20: #1 is open\n", "2:6: YAML takes '#1 is open' for a comment."),
        ("lines:\n  20: Each # is a digit\n", "in quotes, or two spaces before a comment."),
        ("lines:\n  20: Goes to\n    #L120 next\n", "YAML takes '#L120 next' for a comment."),
        ("variables:\n  S$:Note\n  A: Note\n", "2:1: this is not valid YAML. Put a space after"),
        ("lines:\n  20: [See]\n", "2:7: '20' must be text. Put it in quotes"),
        ("lines:\n  20: `S$` is set\n", "quote a value that"),
        ("lines:\n  20: Note: this\n", "quote a value that"),
        ("variable:\n  A: Note\n", "1:1: unknown section 'variable'. Did you mean 'variables'?"),
        ("variables:\nA: Note\n", "2:1: indent 'A', under 'variables', 'routines' or 'lines'."),
        ("lines:\n  10: A\nlines:\n  20: B\n", "3:1: 'lines' is given twice."),
        ("lines:\n  - 10: A\n", "2:3: 'lines' must be made of 'key: value' lines"),
    ],
)
def test_what_yaml_would_misread_is_reported(read, text, message):
    (said,) = read(text)[1]
    assert message in said
