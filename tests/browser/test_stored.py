"""Version 1 of the database, and format 1 of a stored game, open whole.

The sample is all that the lab (commit ecbedad) left in IndexedDB. Its reader ran a shared link on
ECHO's page, opened a source on LOOPS's, edited DICE twice, gave the second edit three numbers to
add up and save, typed a fourth, and left an edit of SLOW unrun. Never make it again with a later
release.
"""

import gzip

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAB
from tests.browser.shelving import asking, on_shelf, open_shelf, programs_of, reachable

SAMPLE = gzip.decompress((LAB.parent / "samples/database-1.json.gz").read_bytes()).decode()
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
ADDING = '10 INPUT "ADD",A\n20 S = S + A: DATA SAVE DA F(900) S\n30 PRINT "SUM";S: GOTO 10\n'
PLAYED = ["ADD? 1", "SUM 1", "ADD? 20", "SUM 21", "ADD? 300", "SUM 321"]


@pytest.fixture
def returner(newcomer):
    newcomer.load("about/").page.evaluate(FILL, SAMPLE)
    return newcomer


def test_every_item_version_and_draft_opens(returner):
    reader = returner.load("dice/")
    reader.click("editor")
    expect(reader.part("[data-editor]")).to_have_value(ADDING)
    open_shelf(reader)
    expect(reader.part("[data-item]")).to_have_count(3)
    found = reachable(reader)
    assert [word for word in ("SHARED", "OPENED", "FIRST", "ADD") if word not in found] == []

    reader.follow("slow/").click("editor")
    expect(reader.part("[data-editor]")).to_have_value("10 REM ЧЕРНОВИК")
    reader.follow("loops/")
    expect(reader.label).to_contain_text("mine.bas")
    assert list(programs_of(reader.download("download")).values()) == [asking("OPENED")]
    on_shelf(reader, "GIFT", "insert").click()
    expect(reader.label).to_contain_text("shared link")
    reader.run().sees("SHARED?")


def test_the_game_goes_on_and_its_answers_are_taken_back_with_the_disk(returner):
    reader = returner.load("dice/")
    expect(reader.part("[data-game]")).to_contain_text("as you left it")
    reader.sees("ADD? 40")
    assert reader.rows() == [*PLAYED, "ADD? 40"]
    reader.run().answer("00")
    reader.sees("SUM 4321")
    for left in (6, 4, 2):
        reader.click("undo")
        reader.wait("input")
        assert reader.rows()[:-1] == PLAYED[:left]
    reader.halt()
    reader.answer("DATA LOAD DA F(900) D", 'PRINT "ON DISK";D;"!"')
    reader.sees("ON DISK 1 !")
