"""The stack of return addresses and open loops. Compiled code has the common cases inline."""

from decimal import Decimal

from iskra.machine.faults import BasicError, Code

# A loop's counter, last value, step, body and direction; then a bit for each counter that may be
# open in its subroutine. A call has no counter, and its body is where it returns to.
Frame = tuple[str | None, Decimal | None, Decimal | None, int, bool, int]

_BOTTOM: Frame = ("", None, None, 0, False, 0)


def call_frame(address: int) -> Frame:
    return (None, None, None, address, False, 0)


def overflow() -> None:
    raise BasicError(Code.OUT_OF_MEMORY, "too many subroutines and loops are open")


class Stack:
    def __init__(self) -> None:
        self.frames = [_BOTTOM]  # never empty, so that the top can always be read

    def clear(self) -> None:
        del self.frames[1:]

    def drop_loop(self, counter: str) -> None:
        """A new FOR replaces a loop on its counter that was left open in the same subroutine."""
        place = len(self.frames) - 1
        while self.frames[place][0] and self.frames[place][0] != counter:
            place -= 1
        if self.frames[place][0]:
            del self.frames[place]

    def find_loop(self, counter: str) -> Frame:
        """The loop on this counter, once everything opened inside it is dropped."""
        return self._unwind(counter, Code.STRAY_NEXT)

    def leave_subroutine(self) -> int:
        self._unwind(None, Code.STRAY_RETURN)
        return self.frames.pop()[3]

    def _unwind(self, counter: str | None, otherwise: Code) -> Frame:
        for place in range(len(self.frames) - 1, 0, -1):
            if self.frames[place][0] == counter:
                del self.frames[place + 1 :]
                return self.frames[place]
        raise BasicError(otherwise)
