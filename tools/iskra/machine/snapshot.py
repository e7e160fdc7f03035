"""A snapshot's bytes: a signature, a version, a checksum, and the state as compressed JSON."""

import json
import struct
import zlib

from iskra.errors import IskraError
from iskra.machine.values.saved import Entry, Saved
from iskra.messages import Message

VERSION = 1

_SIGNATURE = b"ISKRA-226 SNAPSHOT"
_HEAD = struct.Struct(f">{len(_SIGNATURE)}sHI")
_MOST_BYTES = 256 << 20


def write(state: Entry) -> bytes:
    body = zlib.compress(json.dumps(state, separators=(",", ":")).encode(), level=1)
    return _HEAD.pack(_SIGNATURE, VERSION, zlib.crc32(body)) + body


def read(data: bytes) -> Saved:
    if len(data) < _HEAD.size or not data.startswith(_SIGNATURE):
        raise IskraError(Message("this is not a snapshot of a machine"))
    (_, version, checksum), body = _HEAD.unpack_from(data), data[_HEAD.size :]
    if version != VERSION:
        raise IskraError(
            Message(
                "the snapshot is of version %(found)s, and this release reads %(version)s",
                found=version,
                version=VERSION,
            )
        )
    if checksum != zlib.crc32(body):
        raise IskraError(
            Message("the snapshot is damaged: it is cut short, or its bytes have changed")
        )
    try:
        return Saved(json.loads(zlib.decompressobj().decompress(body, _MOST_BYTES)))
    except (zlib.error, ValueError, RecursionError):
        raise IskraError(Message("the snapshot is damaged: it holds no state")) from None
