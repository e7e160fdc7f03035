"""Works the shelf as a reader would, and looks at what the browser has stored."""

import base64
import json
import time
import zlib

from playwright.sync_api import expect

from iskra import Disk, list_program
from tests.browser.driver import PATIENCE_MS, Reader

STORED = """async (store) => {
  const image = new URL(document.querySelector("iskra-machine").dataset.image, location);
  const sitePath = new URL("../..", image).pathname;
  const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const database = await result(indexedDB.open(`diskpack:${sitePath}`));
  const values = await result(database.transaction(store).objectStore(store).getAll());
  database.close();
  return store === "items" ? values : values.map((value) => value.length ?? 0);
}"""
# While `sessionStorage.failure` names an error, the browser stores nothing.
FAIL_STORAGE = """{
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...values) {
    if (sessionStorage.failure) throw new DOMException("", sessionStorage.failure);
    return put.apply(this, values);
  };
}"""


def link_to(source, name="DICE", seed="1"):
    shared = json.dumps({"name": name, "source": source, "seed": seed}).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(shared, wbits=-15)).decode().rstrip("=")
    return f"#iskra=1.{packed}"


def share(reader):
    reader.click("share")
    field = reader.part("[data-share-link]")
    expect(field).to_be_visible()
    return field.input_value()


def choose(reader, name, contents):
    with reader.page.expect_file_chooser() as chooser:
        reader.click("open")
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": contents})


def second_tab(reader):
    other = Reader(reader.page.context, reader.site)
    other.page.on("pageerror", lambda error: reader.errors.append(error))
    return other


def reload(reader):
    reader.page.reload()
    return reader.settle()


def asking(word):
    """A program that can be told from any other, on the screen and on a disk."""
    return f'10 INPUT "{word}",A\n20 GOTO 10\n'


def run_edit(reader, word):
    reader.edit(asking(word))
    reader.sees(f"{word}?")
    reader.wait("input")


def stored(reader, store="items"):
    """The items in IndexedDB, or the sizes of their contents."""
    return reader.page.evaluate(STORED, store)


def wait_until_stored(reader, holds):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not holds(items := stored(reader)):
        assert time.monotonic() < deadline, items
        reader.page.wait_for_timeout(30)


def versions(items):
    return [version for item in items for version in item["versions"]]


def save_at_prompt(reader, name):
    reader.answer(f'SAVE DC F "{name}"')
    wait_until_stored(reader, lambda items: any(name in v["names"] for v in versions(items)))


def open_shelf(reader):
    """With every earlier version in sight."""
    if not reader.part("[data-shelf]").is_visible():
        reader.click("shelf")
    expect(reader.part("[data-item]")).not_to_have_count(0)
    while (closed := reader.part("[data-shelf] details:not([open]) summary")).count():
        closed.first.click()


def on_shelf(reader, title, action):
    """The button of the newest row that has this title."""
    open_shelf(reader)
    row = reader.part("[data-row-of]").and_(reader.page.get_by_label(title)).first
    return row.locator(f"[data-shelf-action={action}]")


def programs_of(path):
    disk = Disk(path.read_bytes())
    live = [file for file in disk.files if file.type == "program" and not file.scratched]
    return {file.name: list_program(disk.read(file)) for file in live}


def reachable(reader, within="[data-shelf]"):
    """The names and texts of all that the shelf's Download buttons give."""
    open_shelf(reader)
    texts = []
    for button in reader.part(f"{within} [data-shelf-action=download]").all():
        with reader.page.expect_download() as download:
            button.click()
        path = download.value.path()
        is_text = download.value.suggested_filename.endswith(".bas")
        texts.append(path.read_text("utf-8") if is_text else repr(programs_of(path)))
        reader.page.wait_for_timeout(100)  # Chromium drops downloads past ten a second
    return "\n".join(texts)
