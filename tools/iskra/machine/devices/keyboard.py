"""The keys, and those that are pressed but not yet read."""

from collections import deque
from enum import IntEnum

SPECIAL_KEYS = 32


class Key(IntEnum):
    """The keys that type no character. Special keys are just their numbers, 0 to 31."""

    RETURN = 0x85
    BACKSPACE = 0x89
    RECALL = 0x9B
    INSERT = 0x9C
    DELETE = 0x9D
    ERASE = 0x9E
    LINE_ERASE = 0x9F
    UP = 0xAA
    FIVE_LEFT = 0xAB
    LEFT = 0xAC
    RIGHT = 0xAD
    FIVE_RIGHT = 0xAE
    DOWN = 0xAF


class Keyboard(deque[int]):
    """The codes of the keys that wait to be read."""
