"""Why a slice of running stopped."""

from collections.abc import Generator
from enum import Enum, auto


class Status(Enum):
    RUNNING = auto()  # the slice is used up
    PAUSED = auto()  # wait for `Machine.pause` seconds
    LINE = auto()  # a program wants a line
    POLLING = auto()  # KEYIN found no key, and the program has other things to do
    KEY = auto()  # nothing happens until a key is pressed
    ENDED = auto()
    FAILED = auto()
    READY = auto()  # the prompt waits for a line


# Whatever has to wait is a generator, which yields its reason until it can go on.
Task = Generator[Status, None, None]
# One that asks for values, and returns whether an empty entry cut it short.
Asking = Generator[Status, None, bool]
