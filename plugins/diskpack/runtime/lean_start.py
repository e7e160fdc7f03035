"""Runs first in the browser, as `sitecustomize`, and spares Pyodide work that we have no use for.

As it starts, Pyodide imports an event loop, a package installer, and tools for reading sources and
for tracebacks, and it writes help for its functions. The worker only ever calls Python and waits
for the answer, and it installs nothing. So `runPythonAsync` and `loadPackage` do not work here.
"""

import gc
import sys
from collections import UserString
from types import ModuleType

_FLAG_NAMES = "OPTIMIZED NEWLOCALS VARARGS VARKEYWORDS NESTED GENERATOR NOFREE COROUTINE"
_CODE_FLAGS = {
    1 << bit: name
    for bit, name in enumerate([*_FLAG_NAMES.split(), "ITERABLE_COROUTINE", "ASYNC_GENERATOR"])
}


def _stand_in(name: str, **attributes: object) -> None:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(attributes)


def _defer(name: str, **attributes: object) -> None:
    """Lets `import name` succeed, and does the work when more than `attributes` is wanted."""

    def load(attribute: str) -> object:
        # Tools that look over all modules ask for names like __file__.
        if attribute.startswith("__") and attribute != "__path__":
            raise AttributeError(attribute)
        if sys.modules[name].__spec__ is None:
            del sys.modules[name]
        return getattr(__import__(name), attribute)

    _stand_in(name, __getattr__=load, **attributes)


if sys.platform == "emscripten":
    # Starting makes many objects and no garbage.
    gc.set_threshold(100_000)
    _defer("_colorize")
    _defer("asyncio")
    _defer("dis", COMPILER_FLAG_NAMES=_CODE_FLAGS)  # all that `inspect` needs, to be imported
    _defer("tokenize", generate_tokens=lambda _: ())  # `runPython` only seeks a final semicolon
    _defer("traceback", print_exception=sys.excepthook)  # Pyodide only makes it the hook
    _stand_in("_pyodide.docstring", get_cmeth_docstring=lambda function: function.__name__)
    _stand_in("pyodide.webloop", _initialize_event_loop=lambda: None)
    _stand_in(
        "pyodide._package_loader",
        # Pyodide calls __str__ on these from JavaScript, where a plain str would have none.
        SITE_PACKAGES=UserString("/lib/site-packages"),
        DSO_DIR=UserString("/usr/lib"),
        init_loaded_packages=lambda: None,
    )
