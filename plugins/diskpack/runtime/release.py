"""The one release of Pyodide that we ship, pinned by hash."""

import hashlib
import zlib
from typing import NamedTuple

VERSION = "314.0.8"
DOWNLOAD_URL = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"


class PinnedFile(NamedTuple):
    name: str
    size: int
    sha256: str

    def fault(self, data: bytes | None) -> str | None:
        """Why `data` is not this file, if it is not."""
        if data is None:
            return f"{self.name} is missing"
        if hashlib.sha256(data).hexdigest() == self.sha256:
            return None
        if len(data) < self.size:
            return f"{self.name} has only {len(data):,} of its {self.size:,} bytes"
        return f"{self.name} has the wrong SHA-256 hash"

    def matches_but_for_line_ends(self, data: bytes) -> bool:
        return zlib.crc32(data.replace(b"\r", b"")) == _CRC_WITHOUT_CARRIAGE_RETURNS[self]


LOADER = PinnedFile(
    "pyodide.mjs", 17_758, "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70"
)
GLUE = PinnedFile(
    "pyodide.asm.mjs", 1_250_259, "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972"
)
WASM = PinnedFile(
    "pyodide.asm.wasm",
    9_597_892,
    "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
)
STOCK_LIBRARY = PinnedFile(
    "python_stdlib.zip",
    2_545_550,
    "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
)
FILES = (LOADER, GLUE, WASM, STOCK_LIBRARY)
# These only explain why a file is refused. git may convert binary files too, in either direction.
_CRC_WITHOUT_CARRIAGE_RETURNS = {
    LOADER: 0xF08FE42A,
    GLUE: 0x60CFDAFC,
    WASM: 0xB2BA6B0D,
    STOCK_LIBRARY: 0x51640B48,
}

# Pyodide will not start without its lock file. This is that file less its packages: we load none.
LOCK = {
    "info": {
        "abi_version": "2026_0",
        "arch": "wasm32",
        "platform": "emscripten_5_0_3",
        "python": "3.14.2",
    },
    "packages": {},
}
