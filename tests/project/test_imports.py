"""Imports keep to the layers, and name only what pyproject.toml declares."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
EXTRAS = [each for extra in PROJECT["optional-dependencies"].values() for each in extra]
OURS = {"iskra", "diskpack", "bench", "publish"}


def imported(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


def distribution(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


@pytest.mark.parametrize(
    ("folder", "ours", "requirements"),
    [
        ("tools/iskra", {"iskra"}, []),
        ("plugins", {"iskra", "diskpack"}, PROJECT["dependencies"]),
        ("tools", OURS, PROJECT["dependencies"] + EXTRAS),
        ("tests", {*OURS, "tests", "tools"}, PROJECT["dependencies"] + EXTRAS),
    ],
    ids=["iskra", "diskpack", "tools", "tests"],
)
def test_every_package_that_we_import_is_declared(folder, ours, requirements):
    declared, providers = set(map(distribution, requirements)), packages_distributions()
    names = set(imported(folder))
    assert names & ours
    assert [
        name
        for name in sorted(names - ours - sys.stdlib_module_names)
        if declared.isdisjoint(map(distribution, providers.get(name, [name])))
    ] == []


def broken_contracts(folder):
    """Import Linter looks in its working folder first."""
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    command += ["--config", ROOT / "pyproject.toml"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    broken = re.findall(r"^(.*) BROKEN", done.stdout, re.MULTILINE)
    assert bool(broken) == bool(done.returncode), done.stdout + done.stderr
    return broken


def test_imports_keep_to_the_layers():
    assert broken_contracts(ROOT) == []


@pytest.mark.parametrize(
    ("file", "module", "contract"),
    [
        ("common/text.py", "diskpack.site.head", "The layers of diskpack"),
        ("site/head.py", "mkdocs.utils", "Only the plugin's edge imports MkDocs"),
        ("site/head.py", "iskra.disk.image", "diskpack knows iskra by its public names"),
        ("packs/model.py", "diskpack.packs.load", "No circle of imports"),
    ],
)
def test_a_wrong_import_is_caught_even_for_type_checking(tmp_path, file, module, contract):
    copy = shutil.copytree(ROOT / "plugins/diskpack", tmp_path / "diskpack")
    with (copy / file).open("a") as source:
        source.write(f"if TYPE_CHECKING:\n    import {module}\n")
    assert contract in broken_contracts(tmp_path)
