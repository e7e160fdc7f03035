"""The stack of return addresses and open loops. Compiled code has the common cases inline."""

from decimal import Decimal

from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import ONE, ZERO
from iskra.messages import Message


class Frame:
    """An open loop, with its `body` and its `counter`'s name; or a call, with `returns_to`.

    It never changes, so compiled code pushes the same one again. A slot is the quickest field.
    """

    __slots__ = ("body", "counter", "last", "returns_to", "rising", "step")

    def __init__(
        self,
        body: int | None = None,
        counter: str | None = None,
        last: Decimal = ZERO,
        step: Decimal = ONE,
        returns_to: int | None = None,
    ) -> None:
        self.body = body
        self.counter = counter
        self.last = last
        self.step = step
        self.rising = step >= ZERO
        self.returns_to = returns_to

    @property
    def address(self) -> int:
        """Where it sends control."""
        return self.body or self.returns_to or 0


class Stack:
    def __init__(self) -> None:
        self.frames = [Frame(counter="")]  # never empty, so that the top can always be read

    @property
    def open_frames(self) -> list[Frame]:
        return self.frames[1:]

    def clear(self, keeping: int = 0) -> None:
        del self.frames[1 + keeping :]

    def make_room(self, deepest: int, counter: str | None = None) -> None:
        """For a call; or for a loop, which replaces one on its counter in the same subroutine."""
        frames = self.frames
        if len(frames) > deepest:
            raise BasicError(Code.OUT_OF_MEMORY, Message("too many subroutines and loops are open"))
        place = -1
        while counter and (found := frames[place].counter):
            if found == counter:
                del frames[place]
                return
            place -= 1

    def find_loop(self, counter: str) -> Frame:
        """The loop on this counter, once everything opened inside it is dropped."""
        return self._unwind(counter, Code.STRAY_NEXT)

    def find_call(self) -> Frame:
        """The latest call, once the loops opened since are dropped."""
        return self._unwind(None, Code.STRAY_RETURN)

    def _unwind(self, counter: str | None, otherwise: Code) -> Frame:
        for place in range(len(self.frames) - 1, 0, -1):
            if self.frames[place].counter == counter:
                del self.frames[place + 1 :]
                return self.frames[place]
        raise BasicError(otherwise)
