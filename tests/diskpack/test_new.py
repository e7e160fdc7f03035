"""`diskpack new`, called in this process. tests/browser/test_new_site.py installs and plays it."""

import os

import pytest
import yaml
from mkdocs.commands.build import build
from mkdocs.config import load_config

import iskra
from diskpack.cli import main
from diskpack.cli.starter import sample_site

MATCHES = iskra.read_source(sample_site()["disks/starter/matches.bas"], "matches.bas").program


def tree(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def built(folder, strict=True):
    build(load_config(str(folder / "mkdocs.yml"), strict=strict))
    return folder / "site"


def image_with_a_program():
    disk = iskra.Disk.blank()
    disk.save("ИГРА", iskra.parse_source('10 PRINT "ПРИВЕТ"').program)
    return bytes(disk)


def play(*answers):
    machine = iskra.Machine()
    machine.enter(MATCHES)
    machine.run()
    script = iskra.Script(machine)
    return [script.start(), *map(script.answer, answers)][-1]


def test_the_new_site_builds_with_no_warning(tmp_path, capsys):
    folder = tmp_path / "new folder" / "сайт"
    assert main(["new", str(folder)]) == 0
    assert f"cd '{folder}'\n  mkdocs serve" in capsys.readouterr().out
    assert "YOU WIN!" in (built(folder) / "games/matches/index.html").read_text()


@pytest.mark.parametrize("from_image", [False, True])
def test_a_russian_site(tmp_path, from_image):
    (tmp_path / "a.dsk").write_bytes(image_with_a_program())
    options = ["--from", str(tmp_path / "a.dsk")] if from_image else []
    assert main(["new", str(tmp_path / "сайт"), "--language", "ru", *options]) == 0
    build(load_config(str(tmp_path / "сайт/mkdocs.yml"), strict=not from_image))
    home = (tmp_path / "сайт/site/index.html").read_text()
    assert "Мои диски для «Искры-226»" in home
    assert ("1 программа: ИГРА" if from_image else "Карта секторов") in home
    assert from_image or "Спички" in home


@pytest.mark.parametrize(
    ("answers", "row"),
    [
        (["1", "3", "3", "3"], "YOU WIN!"),
        (["3", "3", "3"], "I WIN."),
        (["1", ""], "PLEASE TYPE 1, 2 OR 3."),
        (["1.5"], "PLEASE TYPE 1, 2 OR 3."),
        (["MANY"], "PLEASE TYPE 1, 2 OR 3."),
        (["3", "3", "3", "YES"], "MATCHES"),
    ],
)
def test_the_sample_game(answers, row):
    assert row in play(*answers).rows


def test_the_sample_game_ends_when_asked():
    assert play("3", "3", "3", "N").status is iskra.Status.ENDED


@pytest.mark.parametrize(
    ("name", "disk_id", "title"),
    [
        ("Club Disk #2.DSK", "club-disk-2", "Club Disk #2"),
        ("игры: {{ 1 }}.dsk", "игры-1", "игры: {{ 1 }}"),
        ("1987.dsk", "1987", "1987"),
        ("--.img", "disk", "--"),
        (os.fsdecode(b"old\xff.dsk"), "old", "old?"),
    ],
)
def test_a_site_from_an_image_publishes_it_byte_for_byte(
    name, disk_id, title, tmp_path, capsys, caplog
):
    image = image_with_a_program()
    (tmp_path / name).write_bytes(image)
    assert main(["new", str(tmp_path), "--from", str(tmp_path / name)]) == 0
    assert "where the disk came from" in capsys.readouterr().out
    pack = yaml.safe_load((tmp_path / "disks" / disk_id / "pack.yml").read_bytes())
    assert (pack["title"], pack["provenance"]["kind"]) == (title, "unknown")

    assert pack["provenance"]["year"] == "unknown"

    site = built(tmp_path, strict=False)
    assert "origin is not stated" in caplog.text
    assert image in [path.read_bytes() for path in site.rglob("*.dsk")]
    assert any("ПРИВЕТ" in page.read_text() for page in site.rglob("*.html"))


@pytest.mark.parametrize(
    ("content", "status", "words"),
    [
        (None, 2, "No such file"),
        (b"", 1, "256,256"),
        (b"10 PRINT", 1, "256,256"),
        (bytes(iskra.IMAGE_SIZE * 2), 1, "two sides"),
        (bytes(iskra.IMAGE_SIZE * 3), 1, "larger than a disk image"),
    ],
    ids=["missing", "empty", "a listing", "two sides", "a hard disk"],
)
def test_a_bad_image_is_refused_and_nothing_is_made(content, status, words, tmp_path, capsys):
    image = tmp_path / "x.dsk"
    if content is not None:
        image.write_bytes(content)
    assert main(["new", str(tmp_path / "site"), "--from", str(image)]) == status
    message = capsys.readouterr().err
    assert message.startswith(f"diskpack: {image}: ")
    assert words in message
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("in_the_way", ["mkdocs.yml", "docs/index.md", "docs", "docs/games"])
def test_a_file_in_the_way_leaves_the_folder_as_it_was(in_the_way, tmp_path, capsys):
    (tmp_path / in_the_way).parent.mkdir(exist_ok=True)
    (tmp_path / in_the_way).write_text("mine")
    before = tree(tmp_path)
    assert main(["new", str(tmp_path)]) == 2
    assert in_the_way in capsys.readouterr().err
    assert tree(tmp_path) == before


def test_other_files_in_the_folder_are_left_alone(tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    assert main(["new", str(tmp_path)]) == 0
    assert (tmp_path / ".gitignore").read_text() == "mine"
    assert (tmp_path / "mkdocs.yml").is_file()


def test_the_sample_takes_no_provenance_but_its_own(tmp_path, capsys):
    assert main(["new", str(tmp_path / "site"), "--kind", "recovered"]) == 2
    assert "--from" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("arguments", [[], ["new"], ["old", "site"]])
def test_a_wrong_call_exits_with_2(arguments):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    assert stop.value.code == 2
