import shutil

import pytest

from tests.support.sites import Site


@pytest.fixture
def site(tmp_path):
    made = Site(tmp_path / "club")
    yield made
    # Each built site has its own copy of Pyodide.
    shutil.rmtree(made.output / "assets", ignore_errors=True)
