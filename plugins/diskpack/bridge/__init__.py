"""The Python half of the player. It runs under Pyodide, in the browser's worker.

Everything that crosses to JavaScript is plain data: dicts, lists, strings, numbers and bytes.
"""

from diskpack.bridge.host import Host

__all__ = ["Host"]
