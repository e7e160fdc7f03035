"""The manual says what the package has."""

import re
from pathlib import Path

import iskra

DOCS = Path(__file__).parents[2] / "docs"


def test_the_api_page_names_everything_public_and_its_example_runs():
    page = (DOCS / "manual/python.md").read_text(encoding="utf-8")
    assert [name for name in iskra.__all__ if not re.search(rf"`{name}\b", page)] == []
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(example, {})
