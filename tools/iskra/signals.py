"""Lets a command clean up when it is told to end."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_ENDINGS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]


@contextmanager
def exiting_on_signals() -> Iterator[Callable[[], None]]:
    """A `kill` or a closed terminal raises `SystemExit`, once, so that cleanup runs undisturbed.

    Gives a function that ignores those signals for the rest of the block. A signal that is already
    handled or ignored, as under `nohup`, is left alone.
    """
    is_main_thread = threading.current_thread() is threading.main_thread()
    ours = [
        each for each in _ENDINGS if is_main_thread and signal.getsignal(each) is signal.SIG_DFL
    ]

    def ignore() -> None:
        for number in ours:
            signal.signal(number, signal.SIG_IGN)

    def end(number: int, _frame: object) -> None:
        ignore()
        raise SystemExit(128 + number)

    try:
        for number in ours:
            signal.signal(number, end)
        yield ignore
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)
