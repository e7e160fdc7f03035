import contextlib

import pytest

from bench.browser import chromium
from tests.browser.driver import LAB, LAPTOP, ROOT, Reader, published

DISABLED_FEATURES = [
    # For each new context these start renderers that no test uses, and double its cost.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    "SpareRendererForSitePerProcess",
    # Our list takes the place of Playwright's own, which has these.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades"),
    *("HttpsFirstBalancedModeAutoEnable", "LensOverlay", "MediaRouter", "PaintHolding"),
    *("SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning", "AimEnabled"),
    *("AvoidCorsURLLoaderRestartOnRedirect", "OptimizationHints", "NetworkTimeServiceQuerying"),
    "PreconnectToSearch",
]
FLAGS = [
    f"--disable-features={','.join(DISABLED_FEATURES)}",
    # Most workers are gone before an optimised Python would repay its compiling.
    "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering",
]

FORGET = """async () => {
  const player = document.querySelector("script[src$='player/index.js']").src;
  // The game that has just been left is stored when the worker replies.
  const { connection } = await import(new URL("engine/connection.js", player));
  if (connection.booted) await connection.request("stop", "player");
  await new Promise((resolve) => setTimeout(resolve));
  localStorage.clear();
  sessionStorage.clear();
  const { databaseOf } = await import(new URL("shelf/database.js", player));
  const stores = ["items", "contents", "games"];
  await databaseOf("/some/where/").transact(stores, async (transaction) => {
    for (const store of stores) {
      for (const key of await transaction.keys(store)) transaction.delete(store, key);
    }
  });
}"""


@pytest.fixture(scope="session")
def browser():
    with chromium(FLAGS) as browser:
        yield browser


@pytest.fixture(scope="session")
def lab_site(tmp_path_factory):
    with published(LAB, tmp_path_factory.mktemp("lab")) as site:
        yield site


@pytest.fixture(scope="session")
def classics_site(tmp_path_factory):
    with published(ROOT, tmp_path_factory.mktemp("classics")) as site:
        yield site


@pytest.fixture
def visit(browser):
    """Gives a new reader of a site, with nothing cached, stored or started."""
    readers = []
    with contextlib.ExitStack() as contexts:

        def new_reader(site, **options):
            context = browser.new_context(**{"viewport": LAPTOP} | options)
            readers.append(Reader(contexts.enter_context(context), site))
            return readers[-1]

        yield new_reader
    assert [error for reader in readers for error in reader.errors] == []


@pytest.fixture
def newcomer(visit, lab_site):
    return visit(lab_site)


@pytest.fixture(scope="session")
def warm_tab(browser, lab_site):
    with browser.new_context(viewport=LAPTOP) as context:
        yield Reader(context, lab_site).load("about/")


@pytest.fixture
def lab(warm_tab):
    """Goes to a page of the lab in a tab that tests share, so that Python starts only once.

    A test undoes what it changes in the tab, or takes a `newcomer` instead.
    """
    yield warm_tab.follow
    warm_tab.follow("about/")
    warm_tab.page.evaluate(FORGET)
    errors, warm_tab.errors[:] = list(warm_tab.errors), []
    assert errors == []
