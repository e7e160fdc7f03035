"""Results of pure functions, kept by the content of their arguments.

A key covers the function, every argument, the code of both packages and the templates, so no result
can outlive what it was made from. A result that the moment had a hand in, such as a run cut short
by the clock, says so with a true `is_momentary`, and serves only the build that made it.
"""

import hashlib
import io
import pickle
import sys
import zlib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple, cast

import iskra
from diskpack.common import words

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_ISKRA_RECORDS = (
    *(iskra.View, iskra.Load, iskra.File, iskra.Message),
    *(iskra.CrossReference, iskra.Reference, iskra.Routine, iskra.Storage, iskra.VariableUses),
)


class Cache:
    def __init__(self) -> None:
        self._earlier: dict[bytes, object] = {}
        self._used: dict[bytes, object] = {}
        self._stored: set[bytes] = set()
        self.computed: Counter[Callable[..., object]] = Counter()

    def call(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """`function(*arguments)`. An argument is bytes, or has a `repr` that says all of it."""
        return self._call("", function, *arguments)

    def worded(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """As `call`, for a result that is in the reader's language."""
        return self._call(words.language(), function, *arguments)

    def _call(
        self, language: str, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        name = f"{language}:{function.__module__}.{function.__qualname__}"
        digest = hashlib.sha256(name.encode())
        for argument in arguments:
            data = argument if isinstance(argument, bytes) else ascii(argument).encode()
            digest.update(b"%d:" % len(data))
            digest.update(data)
        key = digest.digest()
        if key not in self._used:
            if key in self._earlier:
                self._used[key] = self._earlier[key]
            else:
                self._used[key] = function(*arguments)
                self.computed[function] += 1
        return cast(Result, self._used[key])

    def begin_build(self) -> None:
        self._earlier |= self._lasting()
        self._used = {}
        self.computed.clear()

    def drop_unused(self) -> None:
        self._earlier = {}

    def load(self, path: Path) -> None:
        # A damaged pickle can raise anything, and all that it costs is time.
        with suppress(Exception):
            version, data = path.read_bytes().split(b"\n", 1)
            if version == _code_version():
                self._earlier = dict(_DataUnpickler(io.BytesIO(zlib.decompress(data))).load())
                self._stored = set(self._earlier)

    def save(self, path: Path) -> None:
        # Results that are no longer used must go: they may show what is now withheld.
        if not self.computed and self._stored == self._used.keys():
            return
        results = _code_version() + b"\n" + zlib.compress(pickle.dumps(self._lasting()), 1)
        # A read-only project still builds.
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            # A link here came with the project, and could point at any file of the user's.
            iskra.write_whole(path.with_name(".gitignore"), b"*\n", follow_link=False)
            iskra.write_whole(path, results, follow_link=False)

    def _lasting(self) -> dict[bytes, object]:
        return {
            key: result
            for key, result in self._used.items()
            if not getattr(result, "is_momentary", False)
        }


class _DataUnpickler(pickle.Unpickler):
    """Makes only plain data and our own records, since the file lies in the user's project."""

    def find_class(self, module: str, name: str) -> Any:
        found = getattr(sys.modules.get(module), name, None)
        is_ours = is_dataclass(found) and getattr(found, "__module__", "").startswith("diskpack.")
        if not (is_ours or found in _ISKRA_RECORDS):
            raise pickle.UnpicklingError(f"{module}.{name} is not a cached record")
        return found


@cache
def _code_version() -> bytes:
    digest = hashlib.sha256(sys.version.encode())
    for package in (Path(iskra.__file__).parent, Path(__file__).parents[1]):
        wording = [*package.glob("site/templates/*"), *package.glob("locales/*")]
        for file in sorted([*package.rglob("*.py"), *wording]):
            digest.update(file.read_bytes())
    return digest.hexdigest().encode()
