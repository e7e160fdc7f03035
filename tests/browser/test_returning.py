"""A reader who comes back has the runtime already, and it starts while they read."""

import gzip
import hashlib
import json
import shutil

import pytest

from bench.browser import UncachedHandler, serving
from tests.browser.driver import PATIENCE_MS, Site

KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    kept[name] = (await (await caches.open(name)).keys()).map(({ url }) => url).sort();
  }
  return kept;
}"""
UNTIL_KEPT = """async (patience) => {
  const manifest = new URL(document.querySelector("iskra-machine").dataset.manifest, location.href);
  for (const end = Date.now() + patience; !(await caches.match(manifest)); ) {
    if (Date.now() > end) throw new Error("The runtime was not kept.");
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}"""
# Every other file goes missing, and the rest get one bit wrong.
SPOIL = """async (name) => {
  const cache = await caches.open(name);
  const keys = (await cache.keys()).filter(({ url }) => url.includes("sha256"));
  for (const [index, key] of keys.entries()) {
    const bytes = new Uint8Array(await (await cache.match(key)).arrayBuffer());
    bytes[bytes.length - 9] ^= 1;
    await (index % 2 ? cache.delete(key) : cache.put(key, new Response(bytes)));
  }
}"""


@pytest.fixture
def reader(visit, lab_site):
    with serving(lab_site.folder, UncachedHandler) as url:
        yield visit(Site(url, lab_site.folder))


def play(reader, path="echo/"):
    reader.requests.clear()
    reader.load(path).run().sees("SAY?")
    reader.page.evaluate(UNTIL_KEPT, PATIENCE_MS)
    return reader.page.evaluate(KEPT)


def runtime_requests(reader):
    return {url for url in reader.requests if "/pyodide-" in url}


def fetched(reader):
    """The kinds of the runtime's files that were asked for."""
    return {url.rpartition(".")[2] for url in runtime_requests(reader)}


def test_a_return_visit_starts_python_unasked_and_fetches_only_the_manifest(reader):
    play(reader)
    reader.page.mouse.move(0, 0)
    reader.requests.clear()
    with reader.page.expect_worker(lambda worker: "diskpack" in worker.url):
        reader.load("echo/")
    reader.wait("idle")
    reader.run().sees("SAY?")
    assert fetched(reader) == {"json"}


def test_someone_who_only_reads_is_given_nothing_to_keep(reader):
    for _ in range(2):
        reader.load("echo/").page.wait_for_load_state("networkidle")
    assert (fetched(reader), reader.page.evaluate(KEPT)) == (set(), {})


def test_files_that_are_badly_kept_are_downloaded(reader):
    (name,) = play(reader)
    reader.page.evaluate(SPOIL, name)
    first = runtime_requests(reader)
    play(reader)
    assert runtime_requests(reader) == first
    assert fetched(reader) == {"json", "wasm", "js", "bin"}


def test_a_browser_that_refuses_cache_storage_still_plays(reader):
    refusal = """for (const method of ["open", "match"]) {
      CacheStorage.prototype[method] = async () => { throw new DOMException("", "SecurityError"); };
    }"""
    module = next(reader.site.folder.rglob("kept.js")).read_text("utf-8")
    reader.page.context.route(
        "**/kept.js",
        lambda route: route.fulfill(body=module + refusal, content_type="text/javascript"),
    )
    reader.load("echo/").run().answer("ANYWAY")
    reader.sees("GOT 1 ANYWAY")


def test_a_new_runtime_replaces_this_sites_old_one_and_no_other_sites(visit, lab_site, tmp_path):
    for name in ("ours", "theirs"):
        shutil.copytree(lab_site.folder, tmp_path / name)
    with serving(tmp_path, UncachedHandler) as url:
        reader = visit(Site(url, tmp_path))
        play(reader, "theirs/echo/")
        before = play(reader, "ours/echo/")
        old, new = republish(tmp_path / "ours")
        after = play(reader, "ours/echo/")
    ours, theirs = sorted(before)
    assert after[theirs] == before[theirs]
    assert len(after[ours]) == len(before[ours]) == 6
    assert [sum(key.endswith(sha256) for key in after[ours]) for sha256 in (old, new)] == [0, 1]
    assert fetched(reader) == {"json", "bin"}


def republish(folder):
    """Gives the site other bytes for our modules. Returns their old hash and their new one."""
    (path,) = folder.rglob("manifest-*.json")
    manifest = json.loads(path.read_bytes())
    entry = manifest["files"]["modules"]
    modules, old = path.with_name(entry["name"]), entry["sha256"]
    data = gzip.compress(gzip.decompress(modules.read_bytes()), 1)
    modules.write_bytes(data)
    entry |= {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}
    path.with_name("manifest-2.json").write_text(json.dumps(manifest))
    page = folder / "echo/index.html"
    page.write_text(page.read_text("utf-8").replace(path.name, "manifest-2.json"), "utf-8")
    return old, entry["sha256"]
