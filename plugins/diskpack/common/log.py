"""The plugin's messages. MkDocs shows them, and counts their warnings, by the logger's name."""

import logging
from collections.abc import MutableMapping, Sequence
from typing import Any

from diskpack.common.text import visible_rows


class _Prefixed(logging.LoggerAdapter[logging.Logger]):
    def process(self, msg: object, kwargs: MutableMapping[str, Any]) -> tuple[str, Any]:
        return visible_rows(f"diskpack: {msg}"), kwargs


log = _Prefixed(logging.getLogger("mkdocs.plugins.diskpack"))

_MOST_NOTICES = 4
_MOST_NAMES = 12


def log_notices(notices: Sequence[str], file: str) -> None:
    """A long run would bury the messages that matter more, so it is cut short."""
    shown = notices if len(notices) <= _MOST_NOTICES else notices[: _MOST_NOTICES - 1]
    for notice in shown:
        log.info(notice)
    if rest := len(notices) - len(shown):
        log.info(f"{file}: and {rest} more notices; `iskra check` lists them.")


def few(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {rest} more" if rest > 0 else "")
