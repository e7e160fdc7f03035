"""A server behind a slow link, which all its connections share, a worker's too."""

import gzip
import threading
import time
from functools import cache
from pathlib import Path

from bench.browser import QuietHandler

BITS_PER_SECOND = 10_000_000
LATENCY_SECONDS = 0.04
PIECE_BYTES = 8192
# A sleeper wakes late. A piece that follows another within this time still leaves no gap.
SLACK_SECONDS = 0.01


@cache
def compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


def seconds_for(size: int) -> float:
    return size * 8 / BITS_PER_SECOND


class Link:
    """Carries one piece at a time, in the order of asking."""

    def __init__(self) -> None:
        self.bytes_carried = 0
        self._lock = threading.Lock()
        self._free_at = 0.0

    def carry(self, size: int) -> None:
        with self._lock:
            self.bytes_carried += size
            start = max(self._free_at, time.monotonic() - SLACK_SECONDS)
            arrival = self._free_at = start + seconds_for(size)
        time.sleep(max(0, arrival - time.monotonic()))


class SlowHandler(QuietHandler):
    """Answers as a static host does: with gzip, ten minutes of caching and lasting connections."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    link = Link()

    def do_GET(self) -> None:
        time.sleep(LATENCY_SECONDS)
        path = Path(self.translate_path(self.path))
        if path.is_dir():
            path /= "index.html"
        if not path.is_file():
            self.send_error(404)
            return
        body = compressed(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        for start in range(0, len(body), PIECE_BYTES):
            piece = body[start : start + PIECE_BYTES]
            self.link.carry(len(piece))
            self.wfile.write(piece)
