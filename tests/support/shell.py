"""Runs the commands of a page of the manual, as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path


def run_manual(page, folder, **variables):
    text = (Path(__file__).parents[2] / "docs/manual" / page).read_text()
    script = "".join(block for _, block in re.findall(r"(?ms)^(`{3,})sh\n(.*?)^\1$", text))
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    done = subprocess.run(
        ["/bin/sh", "-ec", script],
        cwd=folder,
        env=os.environ | {"PATH": path} | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
