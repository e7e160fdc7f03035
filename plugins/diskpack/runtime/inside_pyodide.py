"""The half of bytecode.py that runs under Pyodide. Each function takes and returns JSON."""

import base64
import contextlib
import importlib
import importlib.util
import json
import marshal
import sys
import zipfile

# Python imports these by itself, late, where no import statement shows it: to print a syntax tree
# or an annotation, to convert a huge integer, and to read a zip's names or a string's escapes.
IMPLICIT_MODULES = [
    "_ast_unparse",
    "_pylong",
    "encodings.ascii",
    "encodings.cp437",
    "encodings.latin_1",
    "encodings.unicode_escape",
]
WITHOUT_DOCSTRINGS = 2
UNCHECKED_HASH_FLAGS = (1).to_bytes(4, "little")


def compile_library(request: str) -> str:
    """Compiles what is loaded once Pyodide has started and has imported the modules asked for."""
    for name in json.loads(request) + IMPLICIT_MODULES:
        # Code may try a module that a browser lacks, and do without it.
        with contextlib.suppress(ImportError):
            importlib.import_module(name)

    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    # A spec's origin, unlike __file__, leaves out the modules that are frozen into the interpreter.
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    files = [spec.origin for spec in specs if spec and spec.origin]
    paths = [file.removeprefix(f"{library}/") for file in files if file.startswith(library)]
    with zipfile.ZipFile(library) as archive:
        return _answer({path: archive.read(path) for path in paths}, WITHOUT_DOCSTRINGS)


def compile_sources(request: str) -> str:
    """Compiles our modules unoptimised, so that they behave just as they do in the build."""
    return _answer({path: text.encode() for path, text in json.loads(request).items()}, 0)


def _answer(sources: dict[str, bytes], optimize: int) -> str:
    compiled = {}
    for path, source in sorted(sources.items()):
        code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
        header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH_FLAGS + bytes(8)
        compiled[f"{path}c"] = base64.b64encode(header + marshal.dumps(code)).decode()
    return json.dumps(compiled)
