import logging

import pytest

from diskpack.site.pages.fences import FenceFinder

FALSE_CLAIM = "```playthrough seed=1\n> 1\nNEVER PRINTED\n```\n"
each_extension = pytest.mark.parametrize("extensions", [[], ["pymdownx.superfences"]])


def found(text, extensions):
    finder = FenceFinder(["fenced_code", *extensions], {})
    return [(each.start, bool(each.mishap)) for each in finder.find(text.split("\n"))]


@each_extension
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("```text\nA\n", ""),
        ("```text\nA\n````\n", ""),
        ("```\nA\n", "```text\nB\n```"),
        ("~~~text\nA\n~~~~\n", "~~~\nB\n~~~"),
        ("~~~text\nA\n", "~~~text\nB\n~~~"),
        ("~~~text\nA\n", "~~~\nB\n~~~"),
        ("````text\nA\n```\n", "````text\nB\n````"),
    ],
)
def test_a_broken_fence_swallows_a_playthrough(extensions, before, after):
    text = f"{before}\n{FALSE_CLAIM}\n{after}"
    assert found(text, extensions) == [(before.count("\n") + 1, True)]


@each_extension
@pytest.mark.parametrize(
    "before", ["~~~text\nA\n", "~~~\nA\n~~~~\n", "```text\n  ```\n```\n", "Use ``` or ~~~.\n"]
)
def test_what_markdown_takes_for_no_open_fence_hides_nothing(extensions, before):
    assert found(f"{before}\n{FALSE_CLAIM}", extensions) == [(before.count("\n") + 1, False)]


@each_extension
@pytest.mark.parametrize("example", [FALSE_CLAIM, "```playthrough seed=1\n"])
def test_a_whole_example_is_no_business_of_ours(extensions, example):
    assert found(f"````markdown\n{example}````\n", extensions) == []


@each_extension
def test_a_closing_fence_out_of_line_does_not_swallow_the_next(extensions):
    assert found(f"```playthrough\n  ```\n{FALSE_CLAIM}", extensions) == [(0, False), (2, False)]


@each_extension
def test_a_playthrough_indented_under_text_is_not_passed_over(extensions):
    block = "    ```playthrough\n    A\n    ```"
    assert found(f"Text\n{block}", extensions) == [(1, True)]
    assert found(f"Text\n\n{block}", extensions) == []
    assert found(f"- Text\n{block}", extensions) == [(1, False)]


def test_only_superfences_has_titles_and_nested_fences():
    for example in (
        f'~~~text title="A"\n{FALSE_CLAIM}~~~',
        "- A\n\n    ~~~\n    ```playthrough\n    ```\n    ~~~",
    ):
        assert len(found(example, [])) == 1
        assert found(example, ["pymdownx.superfences"]) == []


def test_a_playthrough_is_found_after_thousands_of_unclosed_fences():
    assert found("~~~text\n" * 10_000 + FALSE_CLAIM, []) == [(10_000, False)]


def test_a_swallowed_playthrough_is_a_warning(site):
    site.game(f"```text\nA\n````\n\n{FALSE_CLAIM}")
    warning = site.build(strict=False).logged(logging.WARNING)
    assert "docs/guess.md:9:1: this playthrough is never played" in warning
