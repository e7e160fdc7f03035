"""Real 1980s software and the manual's examples. They are not ours, so they live outside."""

import os
from pathlib import Path

import pytest

from iskra import Disk

CORPUS = Path(os.environ.get("ISKRA_CORPUS") or Path(__file__).parents[3] / "shared" / "corpus")


def corpus_file(name):
    path = CORPUS / name
    if not path.exists():
        pytest.skip(f"{name} is not part of the project; set ISKRA_CORPUS to the corpus's folder")
    return path


def corpus_disk(name):
    return Disk(corpus_file(name).read_bytes())
