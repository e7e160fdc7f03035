"""The browser's modules import one way, for their JSDoc types too."""

import graphlib
import re

from tests.browser.driver import ROOT

ASSETS = (ROOT / "plugins/diskpack/assets").resolve()
# A folder may import from those after it.
FOLDERS = [
    *(".", "example", "explorer", "listing", "player", "player/workbench", "player/input"),
    *("player/view", "player/model", "player/shelf", "player/engine", "offline"),
    *("runtime", "common"),
]
IMPORTS = {
    module: [
        (module.parent / address).resolve()
        for address in re.findall(r'"(\.\.?/[^"]+\.js)"', module.read_text("utf-8"))
    ]
    for module in ASSETS.rglob("*.js")
}


def rank(module):
    return FOLDERS.index(module.parent.relative_to(ASSETS).as_posix())


def test_no_folder_imports_from_one_above_it():
    pairs = [(module, used) for module in IMPORTS for used in IMPORTS[module]]
    assert [(module, used) for module, used in pairs if rank(used) < rank(module)] == []


def test_no_modules_import_each_other_in_a_circle():
    in_order = graphlib.TopologicalSorter(IMPORTS).static_order()  # it raises at a circle
    assert set(in_order) == set(IMPORTS)
