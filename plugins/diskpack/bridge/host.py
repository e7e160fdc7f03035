"""What the worker calls: requests from the page, time for the machine, and frames to draw."""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic
from typing import Any

from diskpack.bridge import files
from diskpack.bridge.frames import Frame, Framer
from diskpack.bridge.origin import in_memory_at
from diskpack.bridge.session import Session
from iskra import IskraError, Message, SourceError

# A machine that the reader has just addressed goes before all that are only busy.
_AT_ONCE = 0.0


class Host:
    """Holds the worker's machines, which take turns. The page names a slot for each."""

    def __init__(self) -> None:
        self._machines: dict[str, tuple[Session, Framer]] = {}
        self._due: dict[str, float] = {}  # when each that has work to do should go on
        self._unshown: set[str] = set()  # those that have worked since their last frame
        self._requests: dict[str, Callable[..., object]] = {
            "start": self._start,
            "stop": self._stop,
            "keep": self._keep,
            "control": self._control,
            "compare": files.compare,
            "examine": files.examine,
            "in memory at": in_memory_at,
            "install": files.install,
            "listing": files.listing,
            "migrate": files.migrate,
            "open": files.open_file,
            "programs": files.programs,
        }

    def request(self, name: str, arguments: list[Any]) -> dict[str, object]:
        """Give the request's `value`, or the `refusal` and `faults` to show the reader."""
        try:
            return {"value": self._requests[name](*arguments)}
        except IskraError as error:
            faults = error.faults if isinstance(error, SourceError) else ()
            return {"refusal": Message.as_data(error.message), "faults": files.places(faults)}

    def work(self) -> float | None:
        """Run the machine that has waited longest, briefly.

        Give the seconds until more is due, or None if only a request can help.
        """
        if self._due:
            slot = min(self._due, key=self._due.__getitem__)
            del self._due[slot]
            self._unshown.add(slot)
            if (rest := self._machines[slot][0].work()) is not None:
                self._due[slot] = monotonic() + rest
        return max(0.0, min(self._due.values()) - monotonic()) if self._due else None

    def frames(self) -> dict[str, Frame] | None:
        """What the page has not yet been shown of each machine, if there is anything."""
        slots, self._unshown = self._unshown, set()
        return {slot: frame for slot in slots if (frame := self._machines[slot][1].take())} or None

    def _start(self, slot: str, launch: dict[str, Any]) -> bool:
        """Say whether an Undo had to leave the disk as it is."""
        self._stop(slot)
        session = Session(launch)
        self._machines[slot] = session, Framer(session, launch.get("gloss") or {})
        self._due[slot] = _AT_ONCE
        return session.has_newer_disk

    def _keep(self, slot: str) -> dict[str, object] | None:
        if slot not in self._machines:
            return None
        session, framer = self._machines[slot]
        now, past = session.history.take(is_replaying=session.replay.is_followed)
        return {
            "now": now,
            "past": past,
            "mark": None if session.is_borrowed else session.mark,
            "still": framer.still(),
            "isOver": session.at_run == "start" and session.machine.line is None,
        }

    def _stop(self, slot: str) -> None:
        self._machines.pop(slot, None)
        self._due.pop(slot, None)
        self._unshown.discard(slot)

    def _control(self, slot: str, name: str, *arguments: object) -> object:
        if slot not in self._machines:
            return None
        session, framer = self._machines[slot]
        framer.insist()
        self._due[slot] = _AT_ONCE
        return getattr(session, name)(*arguments)
