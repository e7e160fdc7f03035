"""The styles keep to what the oldest browsers that we support can read."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHEETS = sorted((ROOT / "plugins/diskpack/assets").rglob("*.css"))


def nested_selectors(text):
    heads = []
    for head, mark in re.findall(r"([^{};]*)([{};])", re.sub(r"/\*.*?\*/", "", text, flags=re.S)):
        if mark == "{":
            if any(not outer.startswith("@") for outer in heads):
                yield head.strip()
            heads.append(head.strip())
        elif mark == "}":
            heads.pop()


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda path: path.name)
def test_no_nested_selector_begins_with_a_letter(sheet):
    """Safari before 17.2, and Chrome before 120, drop such a rule."""
    assert [head for head in nested_selectors(sheet.read_text("utf-8")) if head[0].isalpha()] == []


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda path: path.name)
def test_user_select_has_safaris_prefix_too(sheet):
    text = sheet.read_text("utf-8")
    assert re.findall(r" user-select: (\w+)", text) == re.findall(
        r"-webkit-user-select: (\w+)", text
    )
