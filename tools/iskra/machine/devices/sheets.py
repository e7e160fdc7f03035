"""The graphics screen and the plotter's sheet, as plain data. `drawing` puts dots on them."""

from iskra.machine.values.saved import Entry, Saved, packed

DISPLAY, PLOTTER = 0x10, 0x14
WIDTH, HEIGHT = 560, 256
GAP = (2, 0)
STEPS_PER_DOT = 6
REPORT_SIZE = 6

_FARTHEST = 10**250  # beyond any sum of products of two of the machine's numbers
_AS_DIGITS, _AS_DOTS = bytes.maketrans(b"\0\1", b"01"), bytes.maketrans(b"01", b"\0\1")


class Sheet:
    """Dots and a pen. (0, 0) is the bottom left, and the pen may be far outside."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.changes = 0
        self._dots = bytearray()  # a byte for each, top row first; empty until it is drawn on
        self._bits: tuple[int, bytes | None] = (0, None)
        self.reset()

    def reset(self) -> None:
        self.x = self.y = 0
        self.pen_down = self.hidden = False
        self.size, self.gap = 1, GAP

    def is_lit(self, x: int, y: int) -> bool:
        inside = self._dots and 0 <= x < self.width and 0 <= y < self.height
        return bool(inside and self._dots[(self.height - 1 - y) * self.width + x])

    def bits(self) -> bytes | None:
        """A bit for each dot, top row first and high bit leftmost. None if there is none to see."""
        if self._bits[0] != self.changes:
            self._bits = (self.changes, self._packed())
        return None if self.hidden else self._bits[1]

    def dots_to_change(self) -> bytearray:
        self.changes += 1
        if not self._dots:
            self._dots = bytearray(self.width * self.height)
        return self._dots

    def hide(self, hidden: bool) -> None:
        if hidden != self.hidden:
            self.changes += bool(self._dots)
            self.hidden = hidden

    def clear(self) -> None:
        self.changes += bool(self._dots)
        self._dots = bytearray()
        self.x = self.y = 0

    def save(self) -> Entry:
        return {
            "dots": packed(self._packed() or bytes(len(self._dots) // 8)),
            "changes": self.changes,
            "hidden": self.hidden,
            "pen": [self.x, self.y],
            "pen_down": self.pen_down,
            "size": self.size,
            "gap": list(self.gap),
        }

    def restore(self, saved: Saved) -> None:
        count = self.width * self.height
        if bits := saved["dots"].data():
            saved["dots"].check(len(bits) * 8 == count)
            self._dots[:] = f"{int.from_bytes(bits):0{count}b}".encode().translate(_AS_DOTS)
        self.changes, self.hidden = saved["changes"].whole(), saved["hidden"].flag()
        self._bits = (self.changes, self._packed())
        (self.x, self.y), self.gap = _pair(saved["pen"]), _pair(saved["gap"])
        self.pen_down, self.size = saved["pen_down"].flag(), saved["size"].whole(1, _FARTHEST)

    def _packed(self) -> bytes | None:
        if 1 not in self._dots:
            return None
        return int(self._dots.translate(_AS_DIGITS), 2).to_bytes(len(self._dots) // 8)


class Plotter(Sheet):
    """Its pen moves by steps, which are finer than the dots."""

    def __init__(self) -> None:
        super().__init__(704, 496)

    def reset(self) -> None:
        super().reset()
        self.spare_steps = (0, 0)  # how far the pen is from the middle of its dot
        self.unfinished = b""  # the start of a command whose other bytes are still to come
        self.reported = 0  # the bytes of its position that have been read

    def save(self) -> Entry:
        return super().save() | {
            "spare_steps": list(self.spare_steps),
            "unfinished": packed(self.unfinished),
            "reported": self.reported,
        }

    def restore(self, saved: Saved) -> None:
        super().restore(saved)
        self.spare_steps = _pair(saved["spare_steps"], STEPS_PER_DOT)
        self.unfinished = saved["unfinished"].data()
        self.reported = saved["reported"].whole(0, REPORT_SIZE - 1)


class Graphics:
    """Both sheets, and what SELECT PLOT, WINDOW and $OPEN have chosen."""

    def __init__(self) -> None:
        self.picture = Sheet(WIDTH, HEIGHT)
        self.plotter = Plotter()
        self.forget_choices()

    def forget_choices(self) -> None:
        self.address = DISPLAY
        self.window_x, self.window_y = (0, WIDTH - 1), (0, HEIGHT - 1)
        self.live: str | None = None  # the name of the array that is drawn as it is filled

    def reset(self) -> None:
        """Ink stays on paper."""
        self.picture.clear()
        self.picture.reset()
        self.plotter.reset()

    def save(self) -> Entry:
        return {
            "picture": self.picture.save(),
            "plotter": self.plotter.save(),
            "address": self.address,
            "window_x": list(self.window_x),
            "window_y": list(self.window_y),
            "live": self.live,
        }

    def restore(self, saved: Saved) -> None:
        self.picture.restore(saved["picture"])
        self.plotter.restore(saved["plotter"])
        self.address = saved["address"].whole(0, 255)
        self.window_x, self.window_y = _pair(saved["window_x"]), _pair(saved["window_y"])
        self.live = saved["live"].text() if saved["live"] else None


def _pair(saved: Saved, farthest: int = _FARTHEST) -> tuple[int, int]:
    both = [each.whole(-farthest, farthest) for each in saved.each()]
    saved.check(len(both) == 2)
    return both[0], both[1]
