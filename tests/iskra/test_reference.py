"""The language reference has an entry and an example for everything. The build runs them."""

import re
from pathlib import Path
from textwrap import dedent

import pytest

import iskra
from iskra.basic import terms
from iskra.basic.analysis import nodes
from iskra.basic.tree import Mark, Phrase, Text

MACHINE = Path(__file__).parents[2] / "docs/machine"
BASIC, GRAPHICS = ((MACHINE / name).read_text("utf-8") for name in ("basic.md", "graphics.md"))
ANCHOR = re.compile(r"\{#([a-z-]+)\}")
EXAMPLE = re.compile(r"^ *```iskra-run(.*)\n((?s:.*?))^ *```", re.MULTILINE)

CALLS = (*terms.NUMERIC_FUNCTIONS, terms.SUBSTRING, terms.TAB, terms.AT)
# Brackets have no name. `HEX(` is a literal and `TRN(` a part of `MAT`, but both look like calls.
FUNCTIONS = {form.anchor for form in CALLS} - {""} | {"hex", "trn"}
RUNNING = FUNCTIONS | {form.anchor for form in iskra.FORMS if iskra.runs(form)}


def used_by(example):
    program = iskra.parse_source(dedent(example).partition("---\n")[0]).program
    for node in (node for _, statement in program.statements() for node in nodes(statement)):
        if isinstance(node, Phrase):
            yield node.form.anchor
        elif isinstance(node, Text) and node.style == "hex":
            yield "hex"
        elif isinstance(node, Mark) and node.text == "TRN(":
            yield "trn"


def shown(page):
    """The anchors whose keyword is used by the example in their own entry."""
    for entry in re.split(r"\n\n(?=.+\n:   )", page):
        if example := EXAMPLE.search(entry):
            yield from set(ANCHOR.findall(entry.partition("\n")[0])) & set(used_by(example[2]))


def test_there_is_an_entry_for_each_statement_and_function_and_no_other():
    assert sorted(ANCHOR.findall(BASIC)) == sorted([*FUNCTIONS, *(f.anchor for f in iskra.FORMS)])


def test_all_that_runs_has_an_example_in_its_entry():
    assert RUNNING - {*shown(BASIC), *shown(GRAPHICS)} == set()


def test_the_index_leads_to_every_example():
    index = BASIC.partition("## Index")[2].partition("\n## ")[0]
    wanted = [f"graphics.md#{each}" for each in shown(GRAPHICS)] + [f"#{a}" for a in shown(BASIC)]
    assert sorted(re.findall(r"`\]\((.*?)\)", index)) == sorted(wanted)


@pytest.mark.parametrize("page", [BASIC, GRAPHICS], ids=["basic", "graphics"])
def test_each_example_checks_its_output_or_describes_its_picture(page):
    examples = EXAMPLE.findall(page)
    assert [text for options, text in examples if "---" not in text and "alt=" not in options] == []
