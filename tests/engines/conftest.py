"""Firefox and WebKit, which Selenium drives. `make engines` installs them and runs these tests.

Neither optimises WebAssembly here: no worker lasts long enough to repay that.
"""

import contextlib
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver

from tests.browser.conftest import FORGET
from tests.browser.driver import LAB, ROOT, published
from tests.engines.tab import Tab

WINDOW = (1283, 877)  # odd, so that the type's size is a fraction
FIREFOX_FOLDER = ROOT / ".cache/firefox/bin"


@contextlib.contextmanager
def firefox():
    """The one that `make` installed, or the one on PATH; with neither, Selenium fetches its own."""
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("javascript.options.wasm_optimizingjit", False)
    if (FIREFOX_FOLDER / "geckodriver").exists():
        options.binary_location = str(FIREFOX_FOLDER / "FirefoxApp/firefox")
    path = shutil.which("geckodriver", path=f"{FIREFOX_FOLDER}{os.pathsep}{os.environ['PATH']}")
    with webdriver.Firefox(options, webdriver.FirefoxService(path)) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    """It has no headless mode, so it gets a display of its own."""
    path = shutil.which("WebKitWebDriver")
    assert path, "WebKit's driver is not installed; `make engines` installs it"
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
    options.add_argument("--automation")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as display:
        try:
            environment = os.environ | {"DISPLAY": f":{int(display.stdout.readline())}"}
            environment["JSC_useOMGJIT"] = "false"
            service = webdriver.WebKitGTKService(path, env=environment)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            display.terminate()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with published(LAB, tmp_path_factory.mktemp("lab")) as site:
        yield site


@pytest.fixture(scope="session", params=[firefox, webkit])
def engine(request):
    return request.param


@pytest.fixture
def tab(engine, site):
    """A browser for a test that loads pages: WebKit keeps their workers, and is slower for each."""
    with engine() as driver:
        driver.set_window_size(*WINDOW)
        yield Tab(driver, site)


@pytest.fixture(scope="session")
def warm_tab(engine, site):
    with engine() as driver:
        yield Tab(driver, site).load("about/")


@pytest.fixture
def lab(warm_tab):
    """Goes to a page of the lab in a tab that tests share, so that Python starts only once."""
    warm_tab.driver.set_window_size(*WINDOW)
    yield warm_tab.follow
    warm_tab.follow("about/").evaluate(FORGET)
