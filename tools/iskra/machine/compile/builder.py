"""Builds Python functions from lines of source. A program's own text never goes into them."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

FILE_NAME = "<BASIC>"


@lru_cache(maxsize=2048)  # a restart, or the next playthrough, compiles the same source again
def _compiled(source: str) -> CodeType:
    module = compile(source, FILE_NAME, "exec")
    return next(constant for constant in module.co_consts if isinstance(constant, CodeType))


class Scope:
    """The globals of generated code. Any object is named there, rather than spelt in the source."""

    def __init__(self, namespace: dict[str, Any], prefix: str) -> None:
        """With a `prefix` of its own, a function's source does not depend on what came before."""
        self.namespace = namespace
        self._prefix = prefix
        self._names: dict[tuple[type, Hashable], str] = {}

    def constant(self, value: Hashable) -> str:
        key = (type(value), value)
        if key not in self._names:
            self._names[key] = f"{self._prefix}_{len(self._names)}"
            self.namespace[self._names[key]] = value
        return self._names[key]

    def call(self, function: Callable[..., object], *arguments: object) -> str:
        return f"{self.constant(function)}({', '.join(map(str, arguments))})"

    def function(self, source: str) -> Callable[..., Any]:
        """From one `def` or `lambda`. Python tunes code to its globals, so each gets a copy."""
        return FunctionType(_compiled(source).replace(), self.namespace)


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

    def build(self, parameters: str) -> tuple[Callable[..., Any], dict[int, int]]:
        """The function, and the address for each of its line numbers."""
        head = [f"def unit({parameters}):", *(f" global {name}" for name in self._assigned)]
        source = "\n".join([*head, *(line for line, _ in self._lines)])
        addresses = {n: address for n, (_, address) in enumerate(self._lines, len(head) + 1)}
        return self.scope.function(source), addresses
