"""Has Python's garbage collector run seldom during a build.

A build makes a great many small objects and keeps most of them, so the usual pace spends a
twentieth of its time in looking them over again and again. It spends more still on its last look
as the process ends, when nothing is left to gain.
"""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 300_000


@contextmanager
def collecting_seldom() -> Iterator[None]:
    atexit.unregister(gc.freeze)  # an earlier build's
    atexit.register(gc.freeze)
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
