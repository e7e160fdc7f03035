"""The emulator's runtime, which a build gets only once a pack or an example needs it."""

from collections.abc import Mapping
from pathlib import Path

from diskpack.common.faults import Faults, PublishError
from diskpack.runtime import Runtime, RuntimeUnavailable, prepare_runtime


class SiteRuntime:
    def __init__(self, pyodide_dir: Path | None, faults: Faults) -> None:
        self._pyodide_dir = pyodide_dir
        self._faults = faults
        self._runtime: Runtime | None = None

    @property
    def files(self) -> Mapping[str, Path]:
        """There are none until it has been prepared."""
        return self._runtime.files if self._runtime else {}

    def prepare(self) -> str:
        """Gives the address of its manifest."""
        if not self._runtime:
            try:
                self._runtime = prepare_runtime(self._pyodide_dir)
            except RuntimeUnavailable as error:
                self._runtime = Runtime({}, "")
                self._faults.add(PublishError(str(error)))
        return self._runtime.manifest
