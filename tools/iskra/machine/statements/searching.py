"""Finding and replacing within a string."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import islice

from iskra.machine.state.state import State
from iskra.machine.statements.behaviour import does
from iskra.machine.values.arrays import Target, place_of, store
from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import within
from iskra.machine.values.strings import RELATIONS, Field, String, assign, trimmed
from iskra.messages import Message


@does("REPLACE", lists=("sought",))
def replace(state: State, target: list[Target], field: Field, sought: list[String]) -> None:
    old, new = bytes(sought[0]), b"".join(sought[1:])
    text = bytes(field).rstrip(b" ")
    count = text.count(old) if old else 0
    if count:
        # Only so many of the replacements can land inside the field.
        assign(field, text.replace(old, new, len(field) // len(new) + 1 if new else count))
    store(place_of(target[0]), count)


@does("MAT SEARCH", lists=("sought",))
def search(
    state: State,
    source: Field,
    relation: str,
    sought: list[String],
    field: Field,
    step: Decimal | int = 1,
) -> None:
    stride = within(step, -255, 255)
    if not stride:
        raise BasicError(Code.RANGE, Message("a search cannot step by 0"))
    # A constant comes as bytes, and still has its trailing spaces.
    patterns = [trimmed(each) if isinstance(each, bytes) else bytes(each) for each in sought]
    state.spend(len(source) // abs(stride) // 4)
    room = len(field) // 2
    words = [*islice(_hits(bytes(source), relation, patterns, stride), room), 0][:room]
    field[: 2 * len(words)] = b"".join(word.to_bytes(2) for word in words)


def _hits(text: bytes, relation: str, patterns: list[bytes], stride: int) -> Iterator[int]:
    pattern, size = patterns[0], len(patterns[0])
    last = len(text) - (1 if relation == "%" else size)
    for start in range(0, last + 1, stride) if stride > 0 else range(last, -1, stride):
        piece = text[start : start + size]
        if relation == "%":
            if length := _wild_length(text, start, pattern):
                yield from (start + 1, length)
        elif relation == "*":
            if all(wanted in (found, 0x20) for wanted, found in zip(pattern, piece, strict=True)):
                yield start + 1
        elif relation == "#":
            if pattern <= piece and text[start : start + len(patterns[1])] <= patterns[1]:
                yield start + 1
        elif RELATIONS[relation](piece, pattern):
            yield start + 1


def _wild_length(text: bytes, start: int, pattern: bytes) -> int:
    """The shortest match at `start`, where byte 00 stands for any run; 0 if there is none."""
    head, *parts = pattern.split(b"\0")
    if not text.startswith(head, start):
        return 0
    end = start + len(head)
    for part in parts:
        if (found := text.find(part, end)) < 0:
            return 0
        end = found + len(part)
    return end - start
