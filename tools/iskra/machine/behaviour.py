"""The register of statements that are carried out by an ordinary function.

The function gets the core, then each operand as a keyword argument named after its role in the
grammar. If it is a generator, it is a task: it may wait, and it may change `core.next_address`.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

_GENERATOR_FLAG = 0x20  # inspect.CO_GENERATOR, without the cost of that import
_ALWAYS_LISTS = ("target", "following", "item")

F = TypeVar("F", bound=Callable[..., object])


class Behaviour(NamedTuple):
    function: Callable[..., object]
    lists: tuple[str, ...]
    per: str
    takes_control: bool

    @property
    def is_task(self) -> bool:
        return bool(self.function.__code__.co_flags & _GENERATOR_FLAG)


BEHAVIOURS: dict[str, Behaviour] = {}


def does(
    keyword: str, *, lists: tuple[str, ...] = (), per: str = "", takes_control: bool = False
) -> Callable[[F], F]:
    """Register a statement's function.

    The roles in `lists` come as lists, and so do targets and items. With `per`, the function is
    called once for each operand in that role, with the operands that follow it. One that
    `takes_control` may change the program, the variables' places, or `core.next_address`.
    """

    def register(function: F) -> F:
        BEHAVIOURS[keyword] = Behaviour(function, lists + _ALWAYS_LISTS, per, takes_control)
        return function

    return register
