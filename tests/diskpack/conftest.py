import shutil

import pytest

from tests.support.sites import BARE_THEME, Site


@pytest.fixture
def theme():
    """A test that depends on what a real theme does gives another, by a parameter or a fixture."""
    return BARE_THEME


@pytest.fixture
def site(tmp_path, theme):
    made = Site(tmp_path / "club", theme)
    yield made
    # Each built site has its own copy of Pyodide.
    shutil.rmtree(made.output / "assets", ignore_errors=True)
