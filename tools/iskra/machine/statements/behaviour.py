"""The register of statements that are carried out by an ordinary function.

The function gets the state, then each operand as a keyword argument named after its role in the
grammar. What else it may do depends on its form's traits:

- JUMPS: it may set the state's address or mode, and then raises `Diverted`.
- WAITS: its second argument is its `Progress`. It may call `state.wait`, and is then called again.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

_ALWAYS_LISTS = ("target", "following", "item")

F = TypeVar("F", bound=Callable[..., None])


class Behaviour(NamedTuple):
    function: Callable[..., None]
    lists: tuple[str, ...]
    per: str
    deferred: tuple[str, ...]
    evaluates: bool


BEHAVIOURS: dict[str, Behaviour] = {}


def does(
    keyword: str,
    *,
    lists: tuple[str, ...] = (),
    per: str = "",
    deferred: tuple[str, ...] = (),
    evaluates: bool = False,
) -> Callable[[F], F]:
    """Register a statement's function.

    The roles in `lists` come as lists, and so do targets and items. Those in `deferred` come as
    functions that give the value. With `per`, the operands are cut into parts before each in that
    role, and the function is called for each part; one that waits gets them all, as `parts`. One
    that `evaluates` gets `evaluate`, for expressions that are not its own.
    """

    def register(function: F) -> F:
        BEHAVIOURS[keyword] = Behaviour(function, lists + _ALWAYS_LISTS, per, deferred, evaluates)
        return function

    return register
