import logging
import unicodedata

import pytest

from diskpack.common import limits
from tests.support.sites import GUESS, words

# As the first release read it: every later one must.
MANIFEST = """\
title: Игры
provenance:
  kind: new
  by: A. Writer
  year: 2026
  note: A note.
license: CC0
start: HELLO
programs:
  - name: GUESS
    source: guess.bas
  - name: HELLO
    source: hello.bas
"""


def edit(site, old, new):
    assert old in MANIFEST
    site.write("disks/demo/pack.yml", MANIFEST.replace(old, new))
    return site


@pytest.mark.parametrize(
    "data",
    [
        MANIFEST.encode(),
        MANIFEST.encode("utf-8-sig"),
        MANIFEST.encode("utf-16"),
        MANIFEST.replace("\n", "\r\n").encode() + b"\x1a",
        MANIFEST.replace(" ", "\u00a0").encode(),
        MANIFEST.replace("source: ", "source: .\\").replace("HELLO", "hello").encode(),
        MANIFEST.replace("name: HELLO\n    ", "").encode(),
        f"---\n{MANIFEST}---\n".replace("\n", "\r\n").encode(),
        MANIFEST.replace("name: HELLO", "name: “HELLO”").encode(),
    ],
    ids=[
        *("plain", "bom", "utf-16", "dos", "no-break spaces", "windows paths", "no name"),
        *("between dashes", "curly quotes"),
    ],
)
def test_the_same_pack_however_it_is_saved(site, data):
    site.write("disks/demo/pack.yml", data)
    page = site.build().page("disks/demo/index.html")
    assert page.h1.text == "Игры"
    assert words(page.select_one("[data-screen]")).startswith("HELLO")
    assert [file.name for file in site.disk().files] == ["GUESS", "HELLO", "README"]


@pytest.mark.parametrize("name", ["NO", "007", "1E3", "NULL", "1.10"])
def test_a_name_is_never_a_number_or_a_boolean(site, name):
    assert edit(site, "HELLO", name).build().disk().files[1].name == name


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("license", "licence", "pack.yml:7:1: unknown key 'licence'. Did you mean 'license'?"),
        ("source: hello", "sorce: hello", "13:5: unknown key 'sorce'. Did you mean 'source'?"),
        ("license: CC0", "title: Again", "7:1: 'title' is given twice."),
        (MANIFEST[MANIFEST.index("prov") : MANIFEST.index("lic")], "", "needs 'provenance'"),
        ("  by: A. Writer\n", "", "'provenance' needs 'by'."),
        ("kind: new", "kind: recovered", "a recovered disk needs 'source'"),
        ("kind: new", "kind: nwe", "3:9: unknown kind 'nwe'. Did you mean 'new'?"),
        ("2026", "soon", "'year' must be a whole number"),
        ("start: HELLO", "start: HELO", "8:8: the disk 'demo' has no program 'HELO'. Did you"),
        ("hello.bas", "helo.bas", "13:13: there is no file 'helo.bas'. Did you mean 'hello.bas'?"),
        ("name: HELLO", "name: guess", "12:11: the name GUESS is already used on line 10."),
        ("name: HELLO", "name: README", "the name README is kept for the disk's provenance."),
        ("name: HELLO", "name: MUCHTOOLONG", "12:11: cannot put MUCHTOOLONG on the disk"),
        ("name: HELLO", "name: *A*", "quote a value"),
        ("name: HELLO", "name: !GO", "12:11: 'name' must be text. Put it in quotes"),
        ("year: ", "year:", "5:1: this is not valid YAML. Put a space after the colon."),
        ("title: ", "title = ", "1:1: this is not valid YAML. Write 'key: value'"),
        ("- name: H", "-name: H", "12:1: this is not valid YAML. Put a space after the dash."),
        ("hello.bas", '"src\\hello.bas"', "use single quotes"),
        ("  note:", "note:", "6:1: indent 'note', under 'provenance'."),
        ("name: HELLO\n    source: ", "", "write this as '- source: hello.bas'."),
        ("hello.bas", "disks/demo/hello.bas", "Did you mean 'hello.bas'?"),
        ("hello.bas", "../demo", "'../demo' is a folder"),
        ("hello.bas", "found.dsk", "give it as the pack's 'image'"),
        ("  by:", "\tby:", "Indent with spaces"),
        ("title:", "```yaml\ntitle:", "Remove the ``` lines"),
        ("A note.", "A\x00note.", "6:1: YAML cannot hold the character U+0000"),
        ("A note.", "[" * 100, "YAML may nest at most 20 deep"),
        ("A note.", "\n    " + "- " * 100_000, "nest"),
        (MANIFEST[MANIFEST.index("programs") :], "", "a pack needs 'programs'"),
        (MANIFEST[MANIFEST.index("programs") :], "programs: guess.bas", "must be a list"),
        ("start: HELLO", "image: hello.bas", "so they have no 'source'"),
        (MANIFEST, "", "needs 'title' and 'provenance'"),
    ],
    ids=lambda value: value[:16],
)
def test_a_fault_is_explained(site, old, new, message):
    assert message in edit(site, old, new).failure()


def test_a_number_lost_to_a_comment_is_a_warning(site):
    edit(site, "A note.", "Диск #3 # a true comment").build(strict=False)
    assert site.logged(logging.WARNING) == (
        "diskpack: disks/demo/pack.yml:6:13: YAML takes '#3' for a comment. "
        "Put the value in quotes."
    )


def test_a_name_may_be_written_as_the_screen_shows_it(site):
    site.pack("demo", {"A¤": GUESS}, start="A¤")
    site.game(program="a¤")
    assert site.build().page().h1.text == "A$"


def test_letters_that_macos_stores_in_two_parts(site):
    apart = unicodedata.normalize("NFD", "бой")
    site.write(f"disks/{apart}/{apart}.bas", GUESS)
    site.manifest(apart, programs=[{"source": f"{apart}.bas"}])
    site.game(disk="бой", program="БОЙ")
    assert site.build().disk("disks/бой/бой.dsk").files[0].name == "БОЙ"


def test_an_old_encoding_is_not_guessed(site):
    site.write("disks/demo/pack.yml", MANIFEST.encode("cp1251"))
    assert "pack.yml:1:1: this file is not UTF-8" in site.failure()


@pytest.mark.parametrize(
    "path", ["../../own.bas", "..\\..\\own.bas", "{}", "C:\\a.bas", "link.bas"]
)
def test_no_path_leaves_the_disks_folder(site, path):
    outside = site.write("own.bas", "10 END\n")
    (site.root / "disks/demo/link.bas").symlink_to(outside)
    assert "inside the disks folder" in edit(site, "hello.bas", path.format(outside)).failure()


def test_packs_may_share_a_source(site):
    site.write("disks/common/hello.bas", "10 END\n")
    assert edit(site, "hello.bas", "../common/hello.bas").build().disk().find("HELLO")


def test_an_oversized_file_is_refused(site):
    site.write("disks/demo/hello.bas", b"\n" * (limits.FILE_BYTES + 1))
    assert "'hello.bas' is over the limit of 1,048,576 bytes" in site.failure()


def test_a_misnamed_manifest_is_noticed(site):
    (site.root / "disks/demo/pack.yml").rename(site.root / "disks/demo/pack.yaml")
    assert site.failure() == "disks/demo/pack.yaml: name it pack.yml."


def test_a_manifest_with_no_folder_of_its_own_is_noticed(site):
    (site.root / "disks/demo/pack.yml").rename(site.root / "disks/pack.yml")
    assert site.failure().startswith("disks/pack.yml: move it and its files into a folder")


def test_a_site_with_no_disks_is_told_so(site):
    (site.root / "docs/guess.md").unlink()
    site.configure(plugins=[{"diskpack": {"disks_dir": "nowhere"}}])
    assert "no folder in 'nowhere' has a pack.yml" in site.build(strict=False).logged(
        logging.WARNING
    )
