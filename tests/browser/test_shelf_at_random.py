"""Two tabs act in a seeded order. All that was saved and not deleted is still there."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.browser.shelving import (
    asking,
    choose,
    link_to,
    open_shelf,
    reachable,
    reload,
    run_edit,
    save_at_prompt,
    second_tab,
    stored,
    wait_until_stored,
)

WORD = re.compile(r"W\d{3}")


def edit(tab, word, chance):
    run_edit(tab, word)
    return word


def draft(tab, word, chance):
    """Typed under whatever the editor holds, since to type over a draft is to delete it."""
    if not tab.part("[data-editor]").is_visible():
        tab.click("editor")
    editor = tab.part("[data-editor]")
    expect(editor).to_be_enabled()
    before = {each["id"] for item in stored(tab) for each in item["drafts"]}
    editor.fill(f"{editor.input_value()}\n9{word[1:]} REM {word}")
    wait_until_stored(
        tab, lambda items: {each["id"] for item in items for each in item["drafts"]} - before
    )
    expect(tab.label).to_be_visible()
    tab.click("revert")  # or the next edit would be typed over it
    return word


def save(tab, word, chance):
    tab.run()
    if tab.player.get_attribute("data-state") != "ready":
        tab.halt()
    save_at_prompt(tab, word)
    return word


def open_file(tab, word, chance):
    choose(tab, f"{word}.bas", asking(word).encode())
    tab.sees(f"{word}?")
    return word


def follow_link(tab, word, chance):
    tab.page.evaluate("link => { location.hash = link; }", link_to(asking(word), name=word))
    expect(tab.label).to_contain_text(word)
    return word


def go_back(tab, word, chance):
    if tab.label.is_visible():
        tab.part("[data-action=revert]").dblclick()


def put_back(tab, word, chance):
    open_shelf(tab)
    if buttons := tab.part("[data-row-of=version] [data-shelf-action=insert]").all():
        chance.choice(buttons).click()


def reload_half_way(tab, word, chance):
    """What was under way may be lost, but nothing else."""
    choose(tab, "late.bas", asking("LATE").encode())
    reload(tab)


def delete(tab, chance):
    """Gives the words that went with an item."""
    open_shelf(tab)
    item = (
        f"[data-item='{chance.choice(tab.part('[data-item]').all()).get_attribute('data-item')}']"
    )
    gone = set(WORD.findall(reachable(tab, item)))
    tab.part(f"{item} [data-row-of=item] [data-shelf-action=delete]").click()
    tab.part("[data-shelf-action=confirm]").click()
    expect(tab.part(item)).to_have_count(0)
    return gone


def settle(tab):
    """Share takes its turn after all that the tab has begun."""
    tab.click("share")
    tab.click("close-share")


@pytest.mark.parametrize("seed", [1, 2])
def test_all_that_was_saved_and_not_deleted_can_be_reached(newcomer, seed):
    chance = random.Random(seed)
    tabs = [newcomer.load("dice/"), second_tab(newcomer).load(chance.choice(["dice/", "echo/"]))]
    acts = [edit, save, save, draft, open_file, follow_link, go_back, put_back] * 2
    acts += [reload_half_way, reload_half_way, delete]
    chance.shuffle(acts)
    kept = set()
    for number, act in enumerate([edit, *acts]):
        tab = chance.choice(tabs)
        print(number, tabs.index(tab), act.__name__)
        if act is delete:
            kept -= delete(tab, chance)
        else:
            kept.add(act(tab, f"W{number:03}", chance))
        for each in tabs:
            settle(each)
    kept.discard(None)
    assert len(kept) > 5
    assert kept - set(WORD.findall(reachable(reload(tabs[0])))) == set()
