"""The cross-reference of real programs, against a scan of their listings that shares no code."""

import re
from collections import defaultdict

import pytest

from iskra import cross_reference, list_program, open_image, read_source
from tests.support.corpus import corpus_disk, corpus_file

FILES = [
    *("bam.dsk", "stipendiya.dsk", "managem-sig.dsk", "region-snake.dsk"),
    *("slot-classics.dsk", "slot-snake.dsk", "slot-snake.bas", "headless.dsk"),
    *("slot-bagels.bas", "STAT04.file", "STAT04.bas"),
]
# Text that names nothing: a remark, an image, or a string. The ' of a label opens no string.
PROSE = re.compile(
    r"""(?:^|(?<=:))(?:REM[^:]*|%(?:(?!:[A-Z]{4}|:[A-Z]\d?[$%]?=).)*)|"[^"]*"|HEX\(\w*\)"""
    r"""|(?<!GOSUB)(?<!DEFFN)(?<!\$GIO )'[^']*'"""
)
# Keywords, with the letters after them that are no variables: drives, flags and hex digits.
WORDS = re.compile(
    r"""^SELECT.*|^BOOL\ .|^(?:DATA\ \w+\ (?:DA|BA|DC\ OPEN)|(?:LOAD|LIST)\ DC|SCRATCH(?:\ DISK)?
    |LIMITS|VERIFY|COPY|MOVE)\ [FRT]|^SAVE\ DC\ [FRT]\$?[TGP]?(?!\d?\$)|^DEFFN\ .|^CLEAR\ [VNP]
    |^(?:MAT\ [A-Z]{2,}|DATA\ (?:SAVE|LOAD)\ \w\w(?:\ CLOSE)?|ADD\ C|ROTATE\ C|ON\ ERROR)
    |^RETURN\ CLEAR|^IF\ END|^COM\ CLEAR|^\$?[A-Z]{2,}
    |THEN|GOTO|GOSUB|STEP|FROM|TO|AND|XOR|OR|END|BEG|ALL|ZER|CON|IDN|TRN|INV|FN.|\#PI|LS=
    |(?:ARC)?(?:SIN|COS|TAN)\(|(?:ABS|INT|RND|SGN|SQR|LOG|EXP|ROUND|POS|LEN|NUM|VAL|STR|TAB|AT)\(
    |(?<![A-Z\d])[\d.]+(?:E-?\d+)?""",
    re.VERBOSE,
)
# Other operands that look like variables, by the statements that have them.
NOT_NAMES = {
    r"PRINT|DATA|LIST|LOAD|SAVE|COPY|PLOT|\$COPY|\$GIO|SCRATCH|VERIFY|LIMITS": (
        r"(?:(?<=^PRINT )|(?<=^PRINTUSING )|(?<=[ FRT$']))/[\dA-F]{2}(?![$(])"
    ),
    r"SAVE DC": r"(?<=,)[TGP](?=[(~])",
    r"COPY|MOVE": r"(?<=TO)[FRT]",
    r"INIT": r"(?<=^INIT \()[\dA-F]{2}(?=\))",
    r"AND|OR|XOR|ADD|BOOL": r"(?<=,)[\dA-F]{2}(?=\)$)",
    r"\$TRAN": r"(?<=\))[\dA-F]{0,2}R?$",
    r"\$PACK|\$UNPACK": r"(?<=PACK \()[DF](?==)",
    r"DSKIP|DBACKSPACE": r"(?<=[\w)%])S$",
    r"PLOT": r"(?<=,)[UDRSC](?=>)",
    r".*POS\(": r"(?<=[=<>])(?:[A-F][\dA-F]|\d[A-F])(?=\))",
}
NAME = re.compile(r"([A-Z]\d?[$%]?)(\(?)")
# These see a statement with only its targets' outer level: subscripts and positions are blanked.
# The group `set` is written, `both` is also read, and everything else is only read.
WRITERS = [
    r"(?:DIM|COM) (?P<declared>.*)",
    r"(?:LET |FOR |MAT )?(?P<set>(?:STR|[A-Z](?![A-Z]))[^=]*)=.*INV.*,(?P<set2>.*)",
    r"(?:LET |FOR |MAT )?(?P<set>(?:STR\(|[A-Z](?![A-Z]))[^=]*)=.*",
    r"(?:INPUT|READ|KEYIN|MAT (?:READ|INPUT|REDIM)|\$OPEN|DEFFN'\d+)(?P<set>.*)",
    r"(?:NEXT|LINPUT|ASMB ,)(?P<both>.*)",
    r"ON ERROR(?P<set>.*)",
    r"(?:BIN\(|\$LET )(?P<set>[^=]*)=.*",
    r"INIT \(.*?\)(?P<set>.*)",
    r"(?:PACK\(.*?\)|\$PACK (?:\(.*?\))?)(?P<set>.*)FROM.*",
    r"MAT MOVE .*,.*,(?P<both>[A-Z]\d?%?)TO(?P<set>.*)",
    r"\$UNPACK [^,]*,(?P<set2>[A-Z]\d?%?)TO(?P<set>.*)",
    r"(?:CONVERT|\$?UNPACK|MAT [A-Z]{4}).*?TO(?P<set>.*?)(?:STEP.*|,\(.*)?",
    r"(?:AND|OR\b|XOR|ADD|BOOL|ROTATE|\$TRAN)[^(]*\((?P<both>[^,]*),.*",
    r"REPLACE (?P<set>[^,]*),(?P<both>[^,]*),.*",
    r"DATA LOAD [DB]A [^(]*\([^,]*?(?:,(?P<set2>[^,]*?))?\)(?P<set>.*)",
    r"(?:DATA SAVE [DB]A) [^(]*\([^,]*,(?P<set>[^,]*?)\).*",
    r"DATA LOAD (?:DC|BT) (?!OPEN)(?:[#/][^,]*,)?(?P<set>.*)",
    r"LIMITS .(?:[#/][^,]*,)?(?:[^,]*[$~][^,]*,)?(?P<set>.*)",
    r"SAVE (?!D[AC] )(?P<set>.*)",
    r"\$GIO .*[~$][^,]*,(?P<both>.*)",
    r"(?:FRAME|ORIGIN|SCALE) (?P<set>[^,]*),.*",
    r"(?:D?NPLOT|D?DRAW|D?DOT|\$MOVE|TURN|STRETCH|LABEL) (?P<both>[A-Z]\d?\$\(.).*",
]
JUMPS = re.compile(r"(?:THEN|GOTO|GOSUB|^RUN) ?([\d,]+)$|^KEYIN .*,(\d+,\d+)$")
OTHERS = re.compile(r"^PRINTUSING (?:/[^,]*,)?(\d+)|^RESTORE .*,(\d+)$")


def programs_in(name):
    data = corpus_file(name).read_bytes()
    if name.endswith(".bas"):
        return {name: read_source(data, name).program}
    disk, _ = open_image(data)
    return {file.name: disk.read(file) for file in disk.files if file.type == "program"}


def statements_in(listing):
    for row in listing.splitlines():
        number, _, text = row.partition(" ")
        for statement in PROSE.sub("~", text).split(":"):
            yield int(number), statement.strip()


def blanked(found):
    return " " * len(found[0])


def outer_level(statement):
    """Blank the subscripts of arrays and the positions of STR(, and their closing brackets."""
    kept, brackets = [], []
    for place, character in enumerate(statement):
        is_hidden = "hidden" in brackets
        if character == "(":
            before = statement[:place]
            is_array = re.search(r"(?:(?:^|[^A-Z]|TO)[A-Z]\d?|[$%])$", before)
            is_keyword = re.fullmatch(r"(?:DATA \w+ .A .\$?|ADD C|ROTATE C|BOOL .)", before)
            kind = "hidden" if is_array and not is_keyword else "plain"
            brackets.append("STR" if before.endswith("STR") else kind)
        elif character == "," and brackets[-1:] == ["STR"]:
            brackets[-1], is_hidden = "hidden", True
        elif character == ")" and brackets:
            brackets.pop()
        kept.append(" " if is_hidden else character)
    return "".join(kept)


def variables_in(statement):
    """Each variable's name, with "declared", "set" or "read"."""
    names, outer = statement, outer_level(statement)
    for start, operand in NOT_NAMES.items():
        if re.match(start, statement):
            names = re.sub(operand, blanked, names)
    names = WORDS.sub(blanked, names)
    parameter = re.match(r"DEFFN .\((\w+%?)\)", statement)
    writer = next(filter(None, (re.fullmatch(each, outer) for each in WRITERS)), None)
    is_matrix = re.match(r"MAT (?:[A-Z]\d?%?=|READ|INPUT|PRINT)", statement)
    for found in NAME.finditer(names):
        place = found.start()
        before = statement[:place]
        is_outside = before.count("(") == before.count(")") or before.endswith(("TRN(", "INV("))
        is_whole = is_matrix and is_outside and not re.search(r"INV.*,$|[\w$]\([^()]*\)$", before)
        name = found[1] + "()" * bool(found[2] or is_whole)
        groups = writer.groupdict() if writer and outer[place] != " " else ()
        use = next((each for each in groups if place in range(*writer.span(each))), "read")
        if statement.startswith("MAT REDIM") and outer[:place].rsplit(",")[-1].count("("):
            use = "read"  # it is a length, after the sizes
        if not (parameter and name == parameter[1]):
            for each in ("set", "read") if use == "both" else (use.rstrip("2"),):
                yield name, each


def scan(listing):
    statements = list(statements_in(listing))
    lines, defined = {line for line, _ in statements}, {}
    for line, statement in statements:
        if found := re.match(r"DEFFN('\d+| .)", statement):
            defined.setdefault(found[1].strip(), line)
    facts = defaultdict(set)
    for line, statement in statements:
        for fact, pattern in (("caller", JUMPS), ("user", OTHERS)):
            if found := pattern.search(statement):
                targets = map(int, found[found.lastindex].split(","))
                facts[fact] |= {(line, target) for target in targets if target in lines}
        for label, function in re.findall(r"GOSUB('\d+)|(?<!DEF)FN(.)\(", statement):
            if (label or function) in defined:
                facts["caller"].add((line, defined[label or function]))
        for name, use in variables_in(statement):
            facts[use].add((line, name))
    return facts


def analysed(program):
    found = cross_reference(program)
    return {
        "caller": {(line, target) for target, lines in found.callers.items() for line in lines},
        "user": {each[:2] for each in found.references if each.kind in ("image", "data")},
        **{
            use: {(n, name) for name, uses in found.variables.items() for n in getattr(uses, use)}
            for use in ("declared", "set", "read")
        },
    }


@pytest.mark.parametrize("name", FILES)
def test_the_cross_reference_agrees_with_a_scan_of_the_listing(name):
    programs = programs_in(name)
    assert programs
    differences = []
    for title, program in programs.items():
        scanned = scan(list_program(program))
        for fact, pairs in analysed(program).items():
            differences += [(title, fact, *pair, pair in pairs) for pair in pairs ^ scanned[fact]]
    assert differences == []


def test_what_a_reader_of_the_payroll_would_ask():
    found = cross_reference(corpus_disk("stipendiya.dsk").load("S1"))
    assert found.callers[found.labels[100]] == (146,)
    setting = (320, 360, 520, 850, 970, 1410, 1506, 2040, 2070, 2140, 2160)
    assert found.variables["R1()"].set == setting
