"""What the worker calls: requests from the page, time for the machine, and frames to draw."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from diskpack.bridge import files
from diskpack.bridge.frames import Frame, Framer
from diskpack.bridge.origin import in_memory_at
from diskpack.bridge.session import Session
from iskra import IskraError, Message, SourceError


class Host:
    """Holds the one machine that a worker runs at a time."""

    def __init__(self) -> None:
        self._session: Session | None = None
        self._framer: Framer | None = None
        self._requests: dict[str, Callable[..., object]] = {
            "start": self._start,
            "stop": self._stop,
            "keep": self._keep,
            "control": self._control,
            "compare": files.compare,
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
        """Run briefly. Give the seconds until more is due, or None if only a request can help."""
        return self._session.work() if self._session else None

    def frame(self) -> Frame | None:
        """What the page has not yet been shown, if there is anything."""
        return self._framer.take() if self._framer else None

    def _start(self, launch: dict[str, Any]) -> bool:
        """Say whether an Undo had to leave the disk as it is."""
        self._stop()
        self._session = Session(launch)
        self._framer = Framer(self._session, launch.get("gloss") or {})
        return self._session.has_newer_disk

    def _keep(self) -> dict[str, object] | None:
        if self._session is None or self._framer is None:
            return None
        now, past = self._session.history.take(is_replaying=self._session.replay.is_followed)
        return {
            "now": now,
            "past": past,
            "mark": None if self._session.is_borrowed else self._session.mark,
            "still": self._framer.still(),
            "isOver": self._session.at_run == "start" and self._session.machine.line is None,
        }

    def _stop(self) -> None:
        self._session = self._framer = None

    def _control(self, name: str, *arguments: object) -> object:
        if self._session is None or self._framer is None:
            return None
        self._framer.insist()
        return getattr(self._session, name)(*arguments)
