"""What the build writes so that a reader can keep the site."""

import hashlib
import json
import struct

import pytest

from diskpack.site.offline import inventory
from tests.support.sites import BARE_THEME, Site

LATE_WRITER = """
from pathlib import Path
from mkdocs.plugins import event_priority

@event_priority(-100)
def on_post_build(config):
    Path(config.site_dir, "late.txt").write_text("late")
"""


@pytest.fixture
def site(tmp_path):
    return Site(tmp_path, BARE_THEME)


def listed(site):
    summary = json.loads((site.output / "diskpack-offline.json").read_bytes())
    return summary, json.loads((site.output / summary["list"]).read_bytes())


def test_the_list_describes_each_file_as_it_is_published(site):
    site.write("late.py", LATE_WRITER)
    site.configure(hooks=["late.py"])
    site.write("docs/план б.md", "# План\n")
    for name in ("CNAME", "_headers", "app.js.map"):
        site.write(f"docs/{name}", "for others")
    site.build()
    site.write("site/.git/config", "MkDocs leaves hidden names alone")
    summary, found = listed(site.build())
    files = found["files"]
    assert {"late.txt", "план б/index.html", "search/search_index.json"} < set(files)
    assert not {"CNAME", "_headers", "app.js.map", ".git/config"} & set(files)
    for path, entry in files.items():
        content = (site.output / path).read_bytes()
        assert len(content) == entry["size"]
        assert hashlib.sha256(content).hexdigest().startswith(entry["sha256"])
    assert summary["size"] == sum(entry["size"] for entry in files.values())
    mark = site.page().select_one("meta[name=diskpack-page]")["content"]
    assert files["guess/index.html"]["mark"] == mark != files["index.html"]["mark"]


def test_the_version_changes_only_with_the_site(site, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000000000")  # for the sitemap
    first = listed(site.build())
    assert listed(site.build()) == first
    site.game("New notes.")
    assert listed(site.build())[0]["version"] != first[0]["version"]


def test_a_large_archive_is_divided_by_disk(site, monkeypatch):
    monkeypatch.setattr(inventory, "LARGE_SITE", 1000)
    site.pack("demo", {"GUESS": "10 END\n"}, drive_r="data")
    site.pack("data", {"OTHER": "10 STOP\n"})
    site.game("![A box](<фото 1.png>) [A scan](scan.pdf)")
    for name in ("фото 1.png", "scan.pdf", "essay.md"):
        site.write(f"docs/{name}", "text")
    summary, found = listed(site.build())
    paths = {*found["shared"], *found["disks"]["demo"]["paths"]}
    assert {"index.html", "guess/index.html", "фото 1.png", "disks/demo/demo.dsk"} < paths
    assert {path for path, entry in found["files"].items() if entry.get("runtime")} < paths
    assert [path for path in paths if path.startswith("disks/data/")] == ["disks/data/data.dsk"]
    assert not {"scan.pdf", "essay/index.html"} & paths
    size = sum(found["files"][path]["size"] for path in paths)
    assert summary["size"] + summary["disks"]["demo"] == size


def test_the_web_manifest_has_icons_of_the_sizes_that_it_states(site):
    assert site.build().page().select_one("[rel=manifest]")["href"] == "../diskpack.webmanifest"
    manifest = json.loads((site.output / "diskpack.webmanifest").read_bytes())
    assert (manifest["name"], manifest["start_url"]) == ("Club", "./")
    sizes = {
        icon["sizes"]: struct.unpack_from(">II", (site.output / icon["src"]).read_bytes(), 16)
        for icon in manifest["icons"]
    }
    assert sizes == {"192x192": (192, 192), "512x512": (512, 512)}


def test_a_site_keeps_its_own_web_manifest(site):
    site.write("own/main.html", "<head><link href=own.json rel=manifest></head>{{ page.content }}")
    site.configure(theme={"name": None, "custom_dir": "own"})
    assert [link["href"] for link in site.build().page().select("[rel=manifest]")] == ["own.json"]
    assert not (site.output / "diskpack.webmanifest").exists()


def test_one_option_turns_it_all_off(site):
    site.build().configure(plugins=[{"diskpack": {"offline": False}}])
    page = site.build().page()
    assert page.select("[data-action=offline], [rel=manifest], [name=diskpack-page]") == []
    assert list(site.output.glob("diskpack*")) == []
