"""`diskpack add`."""

import pytest
import yaml

import iskra
from diskpack.cli import main
from tests.support.corpus import corpus_file
from tests.support.sites import GUESS, Site, broken_links

TOLD = ["--by", "A. Finder: #1", "--source", "An attic", "--year", "2011"]


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def image(name):
    disk = iskra.Disk.blank()
    disk.save(name, iskra.parse_source(GUESS).program)
    return bytes(disk)


def add(site, *arguments):
    return main(["add", "-f", str(site.root / "mkdocs.yml"), *map(str, arguments)])


def manifest(site, disk):
    return yaml.safe_load((site.root / "disks" / disk / "pack.yml").read_bytes())


def test_each_image_gets_a_pack_and_nothing_is_replaced(site, capsys):
    paths = [site.write("in/Demo.dsk", image("A")), site.write("in/box/demo.DSK", image("B"))]
    before = tree(site.root)
    assert add(site, paths[0], paths[1].parent, *TOLD) == 0
    assert before.items() <= tree(site.root).items()
    assert manifest(site, "demo-2")["provenance"] == {
        "kind": "recovered",
        "by": "A. Finder: #1",
        "source": "An attic",
        "year": 2011,
    }
    assert bytes(site.build().disk("disks/demo-3/demo-3.dsk")) == image("B")

    before = tree(site.root)
    assert add(site, paths[0]) == 0
    assert "it is the disk 'demo-2' already" in capsys.readouterr().out
    assert tree(site.root) == before


def test_a_folder_of_sources_is_one_pack(site):
    for name in ("long name one.bas", "long name two.BAS", "readme.bas", "игра.bas", "notes.txt"):
        site.write(f"My Games/{name}", GUESS)
    assert add(site, site.root / "My Games", "--by", "Me") == 0
    assert manifest(site, "my-games")["provenance"] == {
        "kind": "new",
        "by": "Me",
        "year": "unknown",
    }
    names = [file.name for file in site.build().disk("disks/my-games/my-games.dsk").files]
    assert names == ["LONG NAM", "LONG NA2", "README2", "ИГРА", "README"]


def test_a_folder_among_the_disks_gains_only_its_manifest(site):
    folder = site.write("disks/Mine/a.bas", GUESS).parent
    assert add(site, folder, *TOLD) == 0
    assert sorted(path.name for path in folder.iterdir()) == ["a.bas", "pack.yml"]
    assert manifest(site, "Mine")["provenance"]["kind"] == "recovered"


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        ("missing.dsk", 2, "No such file"),
        ("disks/demo/guess.bas", 1, "give `diskpack add` their folder"),
        ("docs", 1, "holds no .bas source"),
        ("disks/demo", 2, "is a pack already"),
    ],
)
def test_one_bad_path_adds_nothing(site, capsys, path, status, message):
    good = site.write("good.dsk", image("A"))
    before = tree(site.root)
    assert add(site, good, site.root / path) == status
    assert message in capsys.readouterr().err
    assert tree(site.root) == before


def test_a_whole_archive_builds_strictly(tmp_path):
    first, *rest = [
        corpus_file(name)
        for name in ("bam.dsk", "stipendiya.dsk", "region-snake.dsk", "managem-sig.dsk")
    ]
    root = tmp_path / "archive"
    assert main(["new", str(root), "--from", str(first)]) == 0
    site = Site.existing(root)
    assert add(site, *rest, corpus_file("STAT04.file"), *TOLD) == 0
    pack = root / "disks/bam/pack.yml"
    told = pack.read_text().replace("a person not named yet", "A. Finder")
    pack.write_text(told.replace("Not recorded yet", "An attic") + "withhold: [scratched]\n")

    site.build()
    assert len(list(site.output.glob("disks/*/sector-*/index.html"))) == 28
    assert not any("^ERR" in path.read_text() for path in site.output.rglob("index.html"))
    assert broken_links(site.output) == []
