"""`iskra xref`: a program's cross-reference, as text or as JSON."""

import json
import textwrap
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator

from iskra.basic.tree import Program
from iskra.basic.xref import CrossReference, Storage, cross_reference
from iskra.cli.files import WrongCallError, naming, open_source, report
from iskra.cli.images import holds_image, open_disk
from iskra.disk.check import jump_faults, unread_lines

_WIDTH = 80
_KINDS = {
    "call": "called from",
    "jump": "jumped to from",
    "image": "format for",
    "data": "restored by",
    "other": "named by",
}


def xref(options: Namespace) -> int:
    program, renames, faults = _open_program(options)
    found = cross_reference(program)
    if options.json:
        print(
            json.dumps(
                _as_json(found) | ({"renames": renames} if renames else {}), ensure_ascii=False
            )
        )
    else:
        sections = {"ROUTINES": _routines, "LINES": _lines, "VARIABLES": _variables}
        texts = ["\n".join([name, *rows(found)]) for name, rows in sections.items()]
        if renames:
            texts.append("\n".join(["RENAMED", *(f"{a} is {b}" for a, b in renames.items())]))
        print("\n\n".join(texts))
    report(faults)
    return 1 if faults else 0


def _open_program(options: Namespace) -> tuple[Program, dict[str, str], list[str]]:
    """Also names the statements that cannot be read, which the cross-reference will lack."""
    path = options.file
    if not holds_image(path):
        if options.name:
            raise WrongCallError(f"{path}: only a disk image has programs to choose by name")
        source = open_source(path, options.encoding)
        report(source.missing_jumps)
        return source.program, source.renames, []
    image = open_disk(path)
    with naming(path):
        file = image.find(options.name)
        program = image.disk.read(file)
    report(f"{path}: {each}" for each in jump_faults(file, program))
    return (
        program,
        image.renames(file),
        [f"{path}: {each}" for each in unread_lines(file.name, program)],
    )


def _as_json(found: CrossReference) -> dict[str, object]:
    return {
        "lines": found.callers,
        "variables": {
            name: {"set": uses.set, "read": uses.read, "declared": uses.declared}
            | uses.declaration._asdict()
            for name, uses in found.variables.items()
        },
        "routines": [each._asdict() for each in found.routines],
        "labels": found.labels,
        "functions": found.functions,
        "references": [each._asdict() for each in found.references],
    }


def _routines(found: CrossReference) -> Iterator[str]:
    for routine in found.routines:
        yield "  ".join(filter(None, (f"{routine.first:6}", routine.name, routine.title)))
        yield from _numbers("", "from", routine.callers)


def _lines(found: CrossReference) -> Iterator[str]:
    sources: defaultdict[int, defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for each in found.references:
        sources[each.target][each.kind].append(each.line)
    for target, kinds in sorted(sources.items()):
        for place, kind in enumerate(sorted(kinds, key=list(_KINDS).index)):
            yield from _numbers("" if place else str(target), _KINDS[kind], kinds[kind])


def _variables(found: CrossReference) -> Iterator[str]:
    for name, uses in found.variables.items():
        yield f"{name:>6}  {_described(uses.declaration)}"
        for use, lines in (("declared", uses.declared), ("set", uses.set), ("read", uses.read)):
            yield from _numbers("", use, lines)


def _described(storage: Storage) -> str:
    words = ["common"] * storage.common + [storage.type]
    if storage.dimensions:
        words.append(f"array ({','.join(map(str, storage.dimensions))})")
    return " ".join(words) + (f", length {storage.length}" if storage.length else "")


def _numbers(head: str, label: str, lines: Iterable[int]) -> list[str]:
    """No rows if there are no lines."""
    start = f"{head:>6}  {label} "
    numbers = " ".join(map(str, dict.fromkeys(lines)))
    return textwrap.wrap(numbers, _WIDTH, initial_indent=start, subsequent_indent=" " * len(start))
