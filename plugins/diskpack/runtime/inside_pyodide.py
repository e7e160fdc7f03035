"""The half of bytecode.py that runs under Pyodide. Each function takes and returns JSON.

What this file imports lands in the library too, so it imports little.
"""

import ast
import contextlib
import importlib
import importlib.util
import json
import marshal
import sys
import zipimport

# Python imports these by itself, late, where no import statement shows it: to print an annotation
# or a traceback, to convert a huge integer, to read a zip's names or a string's escapes, and to
# rank a Counter.
IMPLICIT_MODULES = [
    "_ast_unparse",
    "_colorize",
    "_pylong",
    "encodings.ascii",
    "encodings.cp437",
    "encodings.latin_1",
    "encodings.unicode_escape",
    "heapq",
    "tokenize",
    "traceback",
]
WITHOUT_DOCSTRINGS = 2
UNCHECKED_HASH_FLAGS = (1).to_bytes(4, "little")


def compile_library(request: str) -> str:
    """Compiles what is loaded once Pyodide has started and has imported the modules asked for."""
    for name in json.loads(request) + IMPLICIT_MODULES:
        if name in sys.modules and sys.modules[name].__spec__ is None:
            del sys.modules[name]  # A stand-in, from lean_start.py.
        # Code may try a module that a browser lacks, and do without it.
        with contextlib.suppress(ImportError):
            importlib.import_module(name)

    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    # A spec's origin, unlike __file__, leaves out the modules that are frozen into the interpreter.
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    files = [spec.origin for spec in specs if spec and spec.origin]
    paths = [file.removeprefix(f"{library}/") for file in files if file.startswith(library)]
    archive = zipimport.zipimporter(library)
    sources = {path: archive.get_data(path) for path in paths}
    # `pathlib` would land in the library.
    with open(str(sys.modules["sitecustomize"].__file__), "rb") as lean_start:  # noqa: PTH123
        sources["sitecustomize.py"] = lean_start.read()
    trees = {path: _without_lines(_bare(source)) for path, source in sources.items()}
    return _answer(trees, WITHOUT_DOCSTRINGS)


def compile_sources(request: str) -> str:
    """Compiles our modules with their assertions, so that they behave as they do in the build."""
    return _answer({path: _bare(text.encode()) for path, text in json.loads(request).items()}, 0)


def _bare(source: bytes) -> ast.Module:
    """Without functions' annotations, each a function of its own, and with blank docstrings."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        match node:
            case ast.arg():
                node.annotation = None
            case ast.FunctionDef():
                node.returns = None
            case ast.Expr(value=ast.Constant(value=str()) as docstring):
                docstring.value = " "  # given none, a dataclass takes time to write its own
    return tree


def _without_lines(tree: ast.Module) -> ast.Module:
    """All on line 1. A traceback still names the library's functions, and our own lines."""
    for node in ast.walk(tree):
        if hasattr(node, "lineno"):
            vars(node).update(lineno=1, end_lineno=1, col_offset=0, end_col_offset=0)
    return tree


def _answer(trees: dict[str, ast.Module], optimize: int) -> str:
    compiled = {}
    for path, tree in sorted(trees.items()):
        code = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
        header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH_FLAGS + bytes(8)
        compiled[f"{path}c"] = (header + marshal.dumps(code)).hex()
    return json.dumps(compiled)
