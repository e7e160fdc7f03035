"""The register of statements that are carried out by an ordinary function.

The function gets the state, then each operand as a keyword argument named after its role in the
grammar. What else it may do depends on its form's traits:

- JUMPS: it may set the state's address or mode, and then raises `Diverted`.
- WAITS: its second argument is its `Progress`. It may call `state.wait`, and is then called again.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

_ALWAYS_LISTS = ("target", "following", "item")
_ALWAYS_PLACES = ("target", "following")

F = TypeVar("F", bound=Callable[..., None])


class Behaviour(NamedTuple):
    function: Callable[..., None]
    lists: tuple[str, ...]
    per: str
    deferred: tuple[str, ...]
    evaluates: bool
    arrays: tuple[str, ...]
    places: tuple[str, ...]


BEHAVIOURS: dict[str, Behaviour] = {}


def does(
    keyword: str,
    *,
    lists: tuple[str, ...] = (),
    per: str = "",
    deferred: tuple[str, ...] = (),
    evaluates: bool = False,
    arrays: tuple[str, ...] = (),
    places: tuple[str, ...] = (),
) -> Callable[[F], F]:
    """Register a statement's function.

    - `lists`: the roles that come as lists, as targets and items always do.
    - `deferred`: those that come as functions which give the value.
    - `arrays`: those that come as a `Reference`.
    - `places`: those that come as a `Target` does, which finds the value if it is no variable.
    - `per`: the operands are cut into parts before each in this role. The function is called for
      each part, or if it waits gets them all as `parts`. Operands before the first are common.
    - `evaluates`: it gets `evaluate`, for expressions that are not its own.
    """

    def register(function: F) -> F:
        BEHAVIOURS[keyword] = Behaviour(
            function,
            lists + _ALWAYS_LISTS,
            per,
            deferred,
            evaluates,
            arrays,
            places + _ALWAYS_PLACES,
        )
        return function

    return register
