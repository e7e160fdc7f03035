"""What earlier releases stored opens in a real browser. tests/player looks at every record."""

import gzip
import json
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from bench.browser import serving
from tests.browser.driver import LAB, Site

SAMPLES = LAB.parent / "samples"
RELEASED = json.loads((SAMPLES / "release-0.1.json").read_text("utf-8"))
STORE = "records => Object.assign(localStorage, records)"
FILL = """(sample) => new Promise((resolve, reject) => {
  const { name, version, stores } = JSON.parse(sample, (_, value) =>
    value?.$bytes ? Uint8Array.from(atob(value.$bytes), (char) => char.charCodeAt(0)) : value,
  );
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [title, records] of Object.entries(stores)) {
      const store = request.result.createObjectStore(title);
      for (const [key, value] of Object.entries(records)) store.put(value, key);
    }
  };
  request.onsuccess = () => resolve(request.result.close());
  request.onerror = () => reject(request.error);
})"""


@pytest.mark.parametrize("site_path", RELEASED["storage"])
def test_a_stored_disk_is_found_from_pages_of_any_depth(visit, lab_site, site_path, tmp_path):
    folder = tmp_path / f"host{unquote(site_path)}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.symlink_to(lab_site.folder)
    with serving(tmp_path / "host") as origin:
        reader = visit(Site(origin + site_path[1:], folder)).load("about/")
        reader.page.evaluate(STORE, RELEASED["storage"][site_path])
        for page in ("", "dice/", "disks/lab/menu/"):
            expect(reader.load(page).label).to_contain_text("Your changed copy")


def test_the_switches_and_the_numbers_of_release_0_1(lab, warm_tab):
    numbers = json.loads((SAMPLES / "numbers-0.1.json").read_text("utf-8"))
    warm_tab.page.evaluate(STORE, RELEASED["storage"]["/some/where/"] | numbers)
    reader = lab("dice/")
    expect(reader.part("[data-action=mute]")).to_have_attribute("aria-pressed", "true")
    expect(reader.part("[data-action=subtitles]")).to_have_attribute("aria-pressed", "false")
    reader.run().answer("2")
    reader.sees("KEPT 4093 -13.5  11  9.00000000E+99  1000000000000")


def test_a_game_in_database_1_goes_on(newcomer):
    sample = gzip.decompress((SAMPLES / "database-1.json.gz").read_bytes()).decode()
    newcomer.load("about/").page.evaluate(FILL, sample)
    newcomer.load("dice/").sees("ADD? 40")
    newcomer.run().answer("00")
    newcomer.sees("SUM 4321")
