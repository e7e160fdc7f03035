"""How a command says no."""

import os
from pathlib import Path

from diskpack.common.faults import Faults, PublishError

BAD_INPUT = 1
WRONG_CALL = 2


class Refusal(Exception):
    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def check_writable(path: Path, shown: str) -> None:
    if not os.access(path, os.W_OK):
        raise PublishError(f"{shown}: this file is write-protected.")


def stop_at(faults: Faults) -> None:
    if faults.messages:
        raise Refusal("\n\n".join([*faults.messages, "Nothing was changed."]), BAD_INPUT)
