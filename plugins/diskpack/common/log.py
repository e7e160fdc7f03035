"""The plugin's messages. MkDocs shows them, and counts their warnings, by the logger's name."""

import logging
from collections.abc import MutableMapping
from typing import Any


class _Prefixed(logging.LoggerAdapter[logging.Logger]):
    def process(self, msg: object, kwargs: MutableMapping[str, Any]) -> tuple[str, Any]:
        return f"diskpack: {msg}", kwargs


log = _Prefixed(logging.getLogger("mkdocs.plugins.diskpack"))
