"""Works out from our own code which modules the browser needs."""

import ast
import encodings.aliases
import importlib.util
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import TypedDict

# What the worker may import. All that these import comes too.
ENTRY_MODULES = ("sitecustomize", "iskra", "diskpack.subtitles")
# `json.detect_encoding` gives the names of these codecs, so no string of ours has them.
_UNICODE_FORMS = ("8_sig", "16", "16_le", "16_be", "32", "32_le", "32_be")
ENTRY_PACKAGE = "diskpack.bridge"
LATE_NAMES_PATH = "iskra/__init__.py"
SITECUSTOMIZE = Path(__file__).with_name("lean_start.py")
SITECUSTOMIZE_PATH = "sitecustomize.py"

Sources = dict[str, bytes]
"""Python files by their path in a zip, such as `iskra/__init__.py`."""


class Needs(TypedDict):
    own: list[str]
    """Paths among the sources."""
    library: list[str]
    """Names of modules in Pyodide's library."""


def browser_sources() -> Sources:
    """Every file of ours that the browser might need."""
    diskpack = Path(__file__).parent.parent
    spec = importlib.util.find_spec("iskra")
    assert spec and spec.origin
    iskra = Path(spec.origin).parent
    patterns = [(iskra, "**/*.py")]
    ours = ("__init__.py", "narrow.py", "subtitles.py", "bridge/**/*.py")
    patterns += [(diskpack, name) for name in ours]
    return {SITECUSTOMIZE_PATH: SITECUSTOMIZE.read_bytes()} | {
        path.relative_to(package.parent).as_posix(): path.read_bytes()
        for package, pattern in patterns
        for path in sorted(package.glob(pattern))
    }


def trace_imports(sources: Sources, stock_library: Path) -> Needs:
    """Follows every import that may run, from the entry modules, wherever in a file it stands."""
    own = {module_name(path): path for path in sources}
    with zipfile.ZipFile(stock_library) as archive:
        library = {module_name(path) for path in archive.namelist() if path.endswith(".py")}

    pending = [*ENTRY_MODULES, *(name for name in own if name.startswith(ENTRY_PACKAGE))]
    pending += [f"encodings.utf_{form}" for form in _UNICODE_FORMS]
    late = _late_names(sources.get(LATE_NAMES_PATH, b""))
    reached: set[str] = set()
    while pending:
        name = pending.pop()
        if name in reached:
            continue
        reached.add(name)
        pending += [name.rpartition(".")[0], late.get(name, "")]
        if name in own:
            pending += _possible_imports(own[name], sources[own[name]])
    return Needs(
        own=sorted(own[name] for name in reached & own.keys()), library=sorted(reached & library)
    )


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _late_names(source: bytes) -> dict[str, str]:
    """The module of each name that `iskra` imports only when asked, as it tells type checkers."""
    return {
        f"iskra.{alias.name}": node.module
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.ImportFrom) and node.module
        for alias in node.names
    }


def _running_nodes(tree: ast.AST) -> Iterator[ast.AST]:
    pending = [tree]
    while pending:
        match node := pending.pop():
            case ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=otherwise):
                pending += otherwise
            case _:
                yield node
                pending += ast.iter_child_nodes(node)


def _possible_imports(path: str, source: bytes) -> Iterator[str]:
    """Names that may be modules, or late names; the caller keeps those that are."""
    package = path.rpartition("/")[0].replace("/", ".")
    for node in _running_nodes(ast.parse(source, path)):
        match node:
            case ast.Import(names=names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module=module, names=names, level=level):
                base = importlib.util.resolve_name("." * level + (module or ""), package)
                yield from (f"{base}.{alias.name}" for alias in names)
            case ast.Attribute(value=ast.Name(id="iskra"), attr=name):
                yield f"iskra.{name}"
            # A codec is imported when a string names it, as in `data.decode("koi8-r")`.
            case ast.Constant(value=str(text)) if text.isascii() and len(text) < 20:
                codec = encodings.normalize_encoding(text.lower())
                yield f"encodings.{encodings.aliases.aliases.get(codec, codec)}"
