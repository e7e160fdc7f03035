"""A whole source file becomes a program, or all of its faults at once."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from iskra.basic import charset
from iskra.basic.analysis import missing_jumps, nodes, variables_of
from iskra.basic.dialect import made_legal, parse_lines
from iskra.basic.parser import ParsedLine, parse_source_line
from iskra.basic.scanner import MAX_LINE_NUMBER, MAX_VARIABLES
from iskra.basic.textfile import decode_source, tidy
from iskra.basic.tree import Declaration, Element, Line, Program, Variable
from iskra.errors import Fault, SourceError
from iskra.messages import Message

MAX_SOURCE_BYTES = 512 * 1024


@dataclass(frozen=True)
class Source:
    """A source file that assembles. `rows` gives each BASIC line's line in `text`, from 1."""

    file: str
    text: str
    program: Program
    rows: dict[int, int]
    notices: tuple[str, ...]
    missing_jumps: tuple[Fault, ...]
    renames: dict[str, str] = field(default_factory=dict)  # from the slot dialect to legal names

    @property
    def as_written(self) -> Program:
        """With the slot dialect's own names, and nothing added. It is for listing, not running."""
        texts = (text.rstrip(charset.SPACES) for text in self.text.split("\n"))
        lines = {each.number: each.statements for each in map(parse_source_line, texts)}
        return Program(tuple(Line(number, lines[number]) for number in sorted(self.rows)))


def read_source(data: bytes, file: str, encoding: str | None = None) -> Source:
    """Parse a file's bytes, which are Unicode unless their encoding is given."""
    _check_size(len(data), file)
    return _SourceParser(decode_source(data, file, encoding), file).parse()


def source_text(data: bytes, file: str = "<source>", encoding: str | None = None) -> str:
    """The text of a source file, whether or not it assembles."""
    _check_size(len(data), file)
    return tidy(decode_source(data, file, encoding))


def parse_source(text: str, file: str = "<source>") -> Source:
    _check_size(len(text), file)
    return _SourceParser(text, file).parse()


def _check_size(size: int, file: str) -> None:
    if size > MAX_SOURCE_BYTES:
        message = Message(
            "the file is over %(size)s KB, twice what a whole disk holds",
            size=MAX_SOURCE_BYTES // 1024,
        )
        raise SourceError([Fault(file, 1, 1, message)])


class _SourceParser:
    def __init__(self, text: str, file: str) -> None:
        self.file = file
        self.text = tidy(text)
        self.texts = [line.rstrip(charset.SPACES) for line in self.text.split("\n")]
        self.rows: dict[int, int] = {}
        self.lines: dict[int, ParsedLine] = {}

    def parse(self) -> Source:
        rows = [row for row, text in enumerate(self.texts, 1) if text]
        if not rows:
            raise SourceError([self.fault(1, 0, Message("the file has no BASIC lines"))])
        if len(rows) > MAX_LINE_NUMBER + 1:
            raise SourceError(
                [self.fault(rows[-1], 0, Message("a program has at most 10,000 lines"))]
            )
        parsed, renames = parse_lines([self.texts[row - 1] for row in rows])
        faults = [f for row, line in zip(rows, parsed, strict=True) for f in self.add(row, line)]
        lines = (Line(number, line.statements) for number, line in sorted(self.lines.items()))
        program = made_legal(Program(tuple(lines)), parsed, renames)
        jumps = sorted(
            self.fault_at(
                number,
                ("jump", target),
                Message("there is no line %(target)s to jump to", target=target),
            )
            for number, target in set(missing_jumps(program))
        )
        if faults := faults + list(self.variable_faults(program)):
            raise SourceError(faults, jumps)
        notice = Message("%(file)s: slot dialect converted to BASIC 02", file=self.file)
        if renames:
            notice = Message("%(notice)s; `iskra xref` gives the new names", notice=notice)
        notices = (notice,) if renames or any(line.used_dialect for line in parsed) else ()
        return Source(self.file, self.text, program, self.rows, notices, tuple(jumps), renames)

    def add(self, row: int, line: ParsedLine) -> Iterator[Fault]:
        if self.texts[row - 1].lstrip(charset.SPACES)[0] not in "0123456789":
            yield self.fault(row, 0, Message("a line must begin with its number, from 0 to 9999"))
        elif line.error:
            yield self.fault(row, line.error.offset, line.error.message)
        if line.number in self.rows:
            message = Message(
                "line number %(number)s is used twice; first on line %(row)s of the file",
                number=line.number,
                row=self.rows[line.number],
            )
            yield self.fault(row, 0, message)
        elif line.number is not None:
            self.rows[line.number] = row
            self.lines[line.number] = line
            if not line.statements and not line.error:
                yield self.fault(
                    row,
                    0,
                    Message("line %(number)s is empty; write %(number)s REM", number=line.number),
                )

    def variable_faults(self, program: Program) -> Iterator[Fault]:
        variables = variables_of(program)
        surplus = list(variables)[MAX_VARIABLES : MAX_VARIABLES + 1]
        for number, statement in program.statements():
            for node in nodes(statement):
                if isinstance(node, Declaration) and node != variables[node.variable]:
                    message = Message(
                        "%(variable)s is declared twice, with different sizes",
                        variable=node.variable,
                    )
                    yield self.fault_at(number, ("variable", node.variable), message)
                elif isinstance(node, Element):
                    rank = len(variables[node.array].dimensions)
                    if len(node.subscripts) != rank:
                        message = (
                            Message("%(array)s takes one subscript", array=node.array)
                            if rank == 1
                            else Message("%(array)s takes two subscripts", array=node.array)
                        )
                        yield self.fault_at(number, ("variable", node.array), message)
                elif isinstance(node, Variable) and node in surplus:
                    surplus.clear()
                    message = Message(
                        "%(variable)s is one variable too many; a program has %(most)s",
                        variable=node,
                        most=MAX_VARIABLES,
                    )
                    yield self.fault_at(number, ("variable", node), message)

    def fault_at(self, number: int, token: tuple[str, object], message: Message) -> Fault:
        tokens = self.lines[number].tokens
        start = next((each.start for each in tokens if (each.kind, each.value) == token), 0)
        return self.fault(self.rows[number], start, message)

    def fault(self, row: int, offset: int, message: Message) -> Fault:
        return Fault(self.file, row, offset + 1, message, self.texts[row - 1][:400])
