"""The stack of return addresses and open loops. Compiled code has the common cases inline."""

from decimal import Decimal

from iskra.machine.values.faults import BasicError, Code
from iskra.machine.values.numbers import MAX_INTEGER, ONE, ZERO, cut


class Frame:
    """An open loop, by its counter's name; or a call, whose `body` is where it returns to.

    It never changes, so compiled code pushes the same one again. A slot is the quickest field.
    """

    __slots__ = ("body", "counter", "last", "rising", "stays_whole", "step")

    def __init__(
        self, body: int, counter: str | None = None, last: Decimal = ZERO, step: Decimal = ONE
    ) -> None:
        self.body = body
        self.counter = counter
        self.last = last
        self.step = step
        self.rising = step >= ZERO
        # An integer counter then needs neither cutting nor checking.
        self.stays_whole = (
            counter is not None
            and counter.endswith("%")
            and cut(step) == step
            and last.copy_abs() <= MAX_INTEGER
        )


class Stack:
    def __init__(self) -> None:
        self.frames = [Frame(0, "")]  # never empty, so that the top can always be read

    @property
    def open_frames(self) -> list[Frame]:
        return self.frames[1:]

    def clear(self) -> None:
        del self.frames[1:]

    def make_room(self, deepest: int, counter: str | None = None) -> None:
        """For a call; or for a loop, which replaces one on its counter in the same subroutine."""
        frames = self.frames
        if len(frames) > deepest:
            raise BasicError(Code.OUT_OF_MEMORY, "too many subroutines and loops are open")
        place = -1
        while counter and (found := frames[place].counter):
            if found == counter:
                del frames[place]
                return
            place -= 1

    def find_loop(self, counter: str) -> Frame:
        """The loop on this counter, once everything opened inside it is dropped."""
        return self._unwind(counter, Code.STRAY_NEXT)

    def leave_subroutine(self) -> int:
        self._unwind(None, Code.STRAY_RETURN)
        return self.frames.pop().body

    def _unwind(self, counter: str | None, otherwise: Code) -> Frame:
        for place in range(len(self.frames) - 1, 0, -1):
            if self.frames[place].counter == counter:
                del self.frames[place + 1 :]
                return self.frames[place]
        raise BasicError(otherwise)
