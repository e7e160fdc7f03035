"""Keep offline, in the engines that are not Chromium's."""

from tests.browser.driver import LAB, published
from tests.engines.conftest import WINDOW
from tests.engines.tab import Tab

KEPT = "iskra-machine[data-offline=kept]"


def test_a_kept_site_plays_and_searches_with_its_server_stopped(engine, tmp_path):
    with engine() as driver:
        driver.set_window_size(*WINDOW)
        with published(LAB, tmp_path) as site:
            tab = Tab(driver, site).load("dice/")
            tab.click("offline")
            tab.until(lambda: tab.find(KEPT))
        # Firefox's driver reloads as Shift does, past any service worker.
        tab.evaluate("() => { document.body.id = 'left-behind'; location.reload(); }")
        tab.until(lambda: not tab.find("#left-behind") and tab.find(KEPT))
        tab.load("echo/?seed=1").run().answer("HELLO")
        tab.sees("GOT 1 HELLO")
        tab.find(".md-search__input")[0].send_keys("loops")
        tab.until(lambda: tab.find('.md-search-result__item > a[href$="/loops/"]'))
