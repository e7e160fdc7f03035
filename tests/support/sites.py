"""Small real MkDocs sites, written to a folder and built there."""

import json
import logging
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from textwrap import dedent
from urllib.parse import quote, unquote, urljoin, urlsplit

import pytest
import yaml
from bs4 import BeautifulSoup
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

import iskra

GUESS = """\
10 REM GUESS THE NUMBER
20 PRINT "УГАДАЙТЕ ЧИСЛО"
30 INPUT "ЧИСЛО",G
40 IF G=7 THEN 80
50 IF G<0 THEN 100
60 PRINT "НЕТ,   НЕ";G
70 GOTO 30
80 PRINT "ВЕРНО"
90 END
100 PRINT "СДАЛИСЬ"
110 END
"""
GUESS_GLOSS = """\
УГАДАЙТЕ ЧИСЛО: Guess the number
ЧИСЛО: Number
НЕТ, НЕ: No, not
ВЕРНО: Right
СДАЛИСЬ: You gave up
"""
NEW = {"kind": "new", "by": "A. Writer", "year": 2026}
RECOVERED = {"kind": "recovered", "by": "A. Finder", "year": 2011, "source": "A school attic"}
# One short template. Most of the time of a small Material site goes in compiling Material's.
BARE_THEME = {"name": None, "custom_dir": str(Path(__file__).with_name("theme"))}
_ADDRESS_ATTRIBUTES = (
    *("href", "xlink:href", "src", "data-image-url", "data-meanings-url"),
    *("data-image", "data-manifest", "data-source", "data-gloss"),
)


class Site:
    """Starts with the pack `demo`, of GUESS and HELLO, and a page for GUESS."""

    def __init__(self, root, theme="material"):
        self.root = Path(root)
        self.theme = theme
        self.output = self.root / "site"
        self.log = []
        self.configure()
        self.write("docs/index.md", "# Home\n\nWelcome to the club.\n")
        self.pack("demo", {"GUESS": GUESS, "HELLO": '10 PRINT "HELLO"\n'})
        self.game()

    @classmethod
    def existing(cls, root):
        site = cls.__new__(cls)
        site.root, site.output, site.log, site.theme = root, root / "site", [], "material"
        return site

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        # In one step, so that a watching server never sees half a file.
        draft = self.root / "draft"
        draft.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        draft.replace(path)
        return path

    def configure(self, **settings):
        defaults = {"site_name": "Club", "theme": self.theme, "plugins": ["search", "diskpack"]}
        self.write("mkdocs.yml", yaml.safe_dump(defaults | settings))

    def manifest(self, disk, **fields):
        fields = {"title": f"The {disk} pack", "provenance": NEW} | fields
        text = yaml.safe_dump(fields, allow_unicode=True, sort_keys=False)
        self.write(f"disks/{disk}/pack.yml", text)

    def pack(self, disk, sources, glosses=None, **fields):
        programs = []
        for number, (name, source) in enumerate(sources.items()):
            stem = name.lower() if name.isalnum() else f"program{number}"
            self.write(f"disks/{disk}/{stem}.bas", source)
            programs.append({"name": name, "source": f"{stem}.bas"})
            if name in (glosses or {}):
                self.write(f"disks/{disk}/{stem}.en.yml", glosses[name])
                programs[-1]["gloss"] = f"{stem}.en.yml"
        self.manifest(disk, programs=programs, **fields)

    def recovered(self, disk, image, **fields):
        self.write(f"disks/{disk}/found.dsk", image)
        self.manifest(disk, **({"provenance": RECOVERED, "image": "found.dsk"} | fields))

    def game(self, notes="", path="guess.md", **front_matter):
        """With no more front matter, the notes start on line 5."""
        front = yaml.safe_dump({"disk": "demo", "program": "GUESS"} | front_matter, sort_keys=False)
        self.write(f"docs/{path}", f"---\n{front}---\n{dedent(notes)}")

    def build(self, *, strict=True, dirty=False, config="mkdocs.yml"):
        self.log = []
        handler = logging.Handler()
        handler.emit = self.log.append
        logger = logging.getLogger("mkdocs")
        level = logger.level
        logger.setLevel(logging.INFO)
        logger.addHandler(handler)
        try:
            loaded = load_config(str(self.root / config), strict=strict, site_dir=str(self.output))
            loaded.plugins.on_startup(command="build", dirty=dirty)
            build(loaded, dirty=dirty)
        finally:
            logger.removeHandler(handler)
            logger.setLevel(level)
        return self

    def failure(self):
        """Build, and return what the publisher is told as the build fails."""
        with pytest.raises(Abort):
            self.build()
        return self.logged(logging.ERROR)

    def logged(self, level):
        return "\n".join(each.getMessage() for each in self.log if each.levelno == level)

    def page(self, path="guess/index.html"):
        return BeautifulSoup((self.output / path).read_text("utf-8"), "html.parser")

    def disk(self, path="disks/demo/demo.dsk"):
        return iskra.Disk((self.output / path).read_bytes())

    def search_text(self):
        index = json.loads((self.output / "search/search_index.json").read_text("utf-8"))
        return " ".join(f"{entry['title']} {entry['text']}" for entry in index["docs"])


def words(element):
    return " ".join(element.get_text().split())


class _Links(HTMLParser):
    """A page's addresses and anchors. Building its tree would take several times as long."""

    def __init__(self, path):
        super().__init__()
        self.addresses, self.anchors = set(), set()
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.addresses.update(value or "" for name, value in attrs if name in _ADDRESS_ATTRIBUTES)
        self.anchors.update(value for name, value in attrs if name == "id")


def broken_links(output, base="/"):
    """Each address in a built site, served at `base`, that leads to no file or no anchor."""
    pages = {path: _Links(path) for path in output.rglob("*.html")}

    @cache
    def anchors_at(path):
        """None, if there is no such file."""
        target = output / unquote(path + "/").removeprefix(base).strip("/")
        target = target / "index.html" if target.is_dir() else target
        if not ((path + "/").startswith(base) and target.is_file()):
            return None
        return pages[target].anchors if target in pages else set()

    broken = []
    for path, page in pages.items():
        here = base + quote(path.relative_to(output).as_posix())
        for address in page.addresses:
            url = urlsplit(urljoin(here, address))
            if url.scheme or url.netloc:
                continue
            anchors = anchors_at(url.path)
            if anchors is None or (url.fragment and unquote(url.fragment) not in anchors):
                broken.append((here, address))
    return broken
