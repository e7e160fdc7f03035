"""`diskpack add`."""

import shutil
import subprocess

import pytest
import yaml

import iskra
from diskpack.cli import main
from diskpack.cli.starter import sample_site
from tests.support.planted import Planted
from tests.support.sites import GUESS, Site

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
    assert add(site, site.root / "My Games", "--by", "Me", "--kind", "new") == 0
    assert manifest(site, "my-games")["provenance"] == {
        "kind": "new",
        "by": "Me",
        "year": "unknown",
    }
    names = [file.name for file in site.build().disk("disks/my-games/my-games.dsk").files]
    assert names == ["LONG NAM", "LONG NA2", "README2", "ИГРА", "README"]


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ([], "unknown"),
        (["--by", "Me", "--year", "2026"], "unknown"),
        (["--source", "An attic"], "recovered"),
        (["--kind", "recovered"], "recovered"),
        (["--kind", "new", "--source", "My desk"], "new"),
    ],
)
@pytest.mark.parametrize("path", ["in/a.dsk", "in/a"])
def test_both_commands_write_only_the_kind_that_they_are_told(site, tmp_path, path, options, kind):
    site.write("in/a.dsk", image("A"))
    site.write("in/a/a.bas", GUESS)
    assert add(site, site.root / path, *options) == 0
    assert main(["new", str(tmp_path / "new"), "--from", str(site.root / path), *options]) == 0
    assert manifest(site, "a") == manifest(Site.existing(tmp_path / "new"), "a")
    assert manifest(site, "a")["provenance"]["kind"] == kind
    assert ("My desk" in options) == (manifest(site, "a")["provenance"].get("source") == "My desk")


def test_sources_in_a_code_page_need_its_name(site, capsys):
    folder = site.write("old/a.bas", '10 PRINT "МЕНЮ"'.encode("koi8-r")).parent
    site.write("old/b.bas", '10 PRINT "ЮНИКОД"')
    assert add(site, folder, *TOLD) == 1
    assert '--encoding koi8-r   10 PRINT "МЕНЮ"' in capsys.readouterr().err
    assert add(site, folder, *TOLD, "--encoding", "klingon") == 1
    assert add(site, folder, *TOLD, "--encoding", "koi8-r") == 0
    disk = site.build().disk("disks/old/old.dsk")
    assert [iskra.strings_of(disk.load(name))[0][1] for name in "AB"] == ["МЕНЮ", "ЮНИКОД"]


def test_git_takes_no_original_that_holds_more_than_is_published(site, capsys):
    site.write("in/.gitignore", "mine")
    paths = [
        site.write("in/the [1*] side.dsk", bytes(Planted())),
        site.write("in/b.dsk", image("B")),
    ]
    made = site.write("in/made.dsk", bytes(Planted(1)))
    assert add(site, *paths, *TOLD) == add(site, made, "--kind", "new", "--by", "Me") == 0
    script = "git init -q; git add .; git ls-files '*.dsk'"
    done = subprocess.run(script, shell=True, cwd=site.root, capture_output=True, text=True)
    assert done.stdout.split() == [
        "disks/b/b.dsk",
        "disks/made/made.dsk",
        "in/b.dsk",
        "in/made.dsk",
    ]
    assert (site.root / "in/.gitignore").read_text().startswith("mine\n")

    assert add(site, made, *TOLD) == 0
    assert "made.dsk: git has this original already" in capsys.readouterr().out

    (site.root / "disks/the-1-side/the-1-side.dsk").unlink()
    assert "If this is a clone, the image may have been kept out of git" in site.failure()


def test_a_files_name_cannot_command_the_terminal(site, capsys):
    path = site.write("a\x1b[2J.dsk", image("A")[:9000])
    assert (add(site, path, *TOLD), add(site, f"{path}\n")) == (0, 2)
    shutil.move(site.root / "disks/a-2j", site.root / "disks/a\x1b[2J")
    said = "".join([*capsys.readouterr(), *(each.getMessage() for each in site.build().log)])
    assert ("\x1b" in said, said.count(r"a\x1b[2J") >= 4) == (False, True)


def cards(site):
    return [each["data-disk"] for each in site.build().page("index.html").select("a[data-disk]")]


@pytest.mark.parametrize("home", ["the sample's", "the sample's with CRLF", "of --from", "none"])
def test_both_commands_lead_to_a_front_page(tmp_path, capsys, home):
    for name in ("side2", "side10"):
        (tmp_path / f"{name}.dsk").write_bytes(image(name.upper()))
    options = ["--from", str(tmp_path / "side10.dsk"), *TOLD] * (home == "of --from")
    assert main(["new", str(tmp_path / "new"), *options]) == 0
    site = Site.existing(tmp_path / "new")
    index = site.root / "docs/index.md"
    if "CRLF" in home:
        index.write_bytes(index.read_bytes().replace(b"\n", b"\r\n"))
    elif home == "none":
        index.unlink()
    assert add(site, *tmp_path.glob("*.dsk"), *TOLD) == 0
    assert "To show the disks" not in capsys.readouterr().out
    assert cards(site) == ["side2", "side10", *["starter"] * (not options)]


@pytest.mark.parametrize("name", ["index.md", "README.md", "index.ru.md"])
def test_a_home_page_of_the_publishers_is_left_alone(site, capsys, name):
    (site.root / "docs/index.md").unlink()
    site.write(f"docs/{name}", sample_site()["docs/index.md"] + b"Mine.")
    before = tree(site.root / "docs")
    assert add(site, site.write("a.dsk", image("A")), *TOLD) == 0
    assert tree(site.root / "docs") == before
    assert "add the line <!-- diskpack: disks -->" in capsys.readouterr().out


def test_what_is_passed_over_in_a_folder_is_named(site, capsys):
    for name in ("a.dsk", "b.img", "c.img", "more/d.dsk"):
        site.write(f"box/{name}", image(name[-5].upper()))
    assert add(site, site.root / "box", site.root / "box/c.img", *TOLD) == 0
    assert f": {site.root}/box/b.img, {site.root}/box/more. If one" in capsys.readouterr().out


def test_a_folder_among_the_disks_gains_only_its_manifest(site):
    folder = site.write("disks/Mine/a.bas", GUESS).parent
    assert add(site, folder, *TOLD) == 0
    assert sorted(path.name for path in folder.iterdir()) == ["a.bas", "pack.yml"]
    assert manifest(site, "Mine")["provenance"]["kind"] == "recovered"


@pytest.mark.parametrize(
    ("path", "status", "message"),
    [
        ("missing.dsk", 2, "No such file"),
        ("disks/demo/guess.bas", 1, "give their folder"),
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
