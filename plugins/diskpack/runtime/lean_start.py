"""Runs first in the browser, as `sitecustomize`, and spares Pyodide work that we have no use for.

As it starts, Pyodide imports an event loop, a package installer and colours for tracebacks. The
worker only ever calls Python and waits for the answer, and it installs nothing. So `runPythonAsync`
and `loadPackage` do not work here.
"""

import sys
from collections import UserString
from types import ModuleType


def _stand_in(name: str, **attributes: object) -> None:
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name]).update(attributes)


def _defer(name: str) -> None:
    """Lets `import name` succeed, and does the work if the module is ever used."""

    def load(attribute: str) -> object:
        # Tools that look over all modules ask for names like __file__.
        if attribute.startswith("__") and attribute != "__path__":
            raise AttributeError(attribute)
        if sys.modules[name].__spec__ is None:
            del sys.modules[name]
        return getattr(__import__(name), attribute)

    _stand_in(name, __getattr__=load)


if sys.platform == "emscripten":
    _defer("_colorize")
    _defer("asyncio")
    _stand_in("pyodide.webloop", _initialize_event_loop=lambda: None)
    _stand_in(
        "pyodide._package_loader",
        # Pyodide calls __str__ on these from JavaScript, where a plain str would have none.
        SITE_PACKAGES=UserString("/lib/site-packages"),
        DSO_DIR=UserString("/usr/lib"),
        init_loaded_packages=lambda: None,
    )
