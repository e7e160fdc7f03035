"""The manual says what the package has."""

import re
from pathlib import Path

import iskra

DOCS = Path(__file__).parents[2] / "docs"


def test_the_reference_has_an_entry_for_each_statement_and_function_and_no_other():
    anchors = re.findall(r"\{#([a-z-]+)\}", (DOCS / "machine/basic.md").read_text(encoding="utf-8"))
    functions = "abs sgn sqr exp log int round sin cos tan arcsin arccos arctan pi rnd"
    functions += " hex str len num val pos tab at trn"
    assert sorted(anchors) == sorted([*(form.anchor for form in iskra.FORMS), *functions.split()])


def test_the_api_page_names_everything_public_and_its_example_runs():
    page = (DOCS / "manual/python.md").read_text(encoding="utf-8")
    assert [name for name in iskra.__all__ if not re.search(rf"`{name}\b", page)] == []
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(example, {})
