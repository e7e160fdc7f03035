"""Builds Python functions from lines of source. A program's own text never goes into them."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, NamedTuple

FILE_NAME = "<BASIC>"


@lru_cache(maxsize=2048)  # most of an edited program gives the same source again
def _compiled(source: str) -> CodeType:
    module = compile(source, FILE_NAME, "exec")
    return next(constant for constant in module.co_consts if isinstance(constant, CodeType))


class Scope:
    """The globals that generated code needs. Any object is named, and never spelt in the source."""

    def __init__(self, prefix: str) -> None:
        """With a `prefix` of their own, the names clash with those of no other scope."""
        self._prefix = prefix
        self._names: dict[tuple[type, Hashable], str] = {}

    def constant(self, value: Hashable) -> str:
        return self._names.setdefault((type(value), value), f"{self._prefix}_{len(self._names)}")

    def call(self, function: Callable[..., object], *arguments: object) -> str:
        return f"{self.constant(function)}({', '.join(map(str, arguments))})"

    def function(self, source: str) -> str:
        """The name of the function that one `def` or `lambda` makes."""
        return self.constant(_compiled(source))

    def install(self, namespace: dict[str, Any]) -> None:
        for (_, value), name in self._names.items():
            # Python tunes code to its globals, so each namespace gets a copy.
            namespace[name] = (
                FunctionType(value.replace(), namespace) if isinstance(value, CodeType) else value
            )


class Built(NamedTuple):
    """A function that belongs to no machine yet, and the address for each of its line numbers."""

    name: str
    scope: Scope
    addresses: dict[int, int]

    def install(self, namespace: dict[str, Any]) -> Any:
        self.scope.install(namespace)
        return namespace[self.name]


class Builder:
    """The body of one function. Each line is marked with the `address` that it was written for."""

    def __init__(self, scope: Scope, address: int) -> None:
        self.scope = scope
        self.address = address
        self._lines: list[tuple[str, int]] = []
        self._indent = " "
        self._assigned: dict[str, None] = {}

    def add(self, *lines: str) -> None:
        for line in lines:
            self._lines.append((self._indent + line, self.address))

    def assigning(self, name: str) -> str:
        """Note that this global is assigned to."""
        self._assigned[name] = None
        return name

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.add(f"{head}:")
        outer, count = self._indent, len(self._lines)
        self._indent += " "
        try:
            yield
            if len(self._lines) == count:
                self.add("pass")
        finally:
            self._indent = outer

    def mark(self) -> int:
        return len(self._lines)

    def rewind(self, mark: int) -> None:
        del self._lines[mark:]

    def build(self, parameters: str) -> Built:
        head = [f"def unit({parameters}):", *(f" global {name}" for name in self._assigned)]
        source = "\n".join([*head, *(line for line, _ in self._lines)])
        addresses = {n: address for n, (_, address) in enumerate(self._lines, len(head) + 1)}
        return Built(self.scope.function(source), self.scope, addresses)
