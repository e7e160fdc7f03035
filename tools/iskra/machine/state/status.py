"""Why a slice of running stopped."""

from enum import Enum, auto


class Status(Enum):
    RUNNING = auto()  # the slice is used up
    PAUSED = auto()  # wait for `Machine.pause` seconds
    LINE = auto()  # a program wants a line
    POLLING = auto()  # KEYIN found no key, and the program has other things to do
    KEY = auto()  # nothing happens until a key is pressed
    HALTED = auto()  # at a breakpoint; the prompt comes next
    ENDED = auto()
    FAILED = auto()
    READY = auto()  # the prompt waits for a line
