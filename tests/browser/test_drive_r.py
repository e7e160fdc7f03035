"""The second drive: the pack's disk, a blank one or the reader's. What is written there is kept."""

import shutil

from playwright.sync_api import expect

from iskra import Disk, parse_source
from tests.browser.driver import LAB, published
from tests.browser.shelving import (
    on_shelf,
    programs_of,
    versions,
    wait_until_stored,
)

# An answer is written to drive R, but 0 only reads what is there.


def disk_with(name):
    disk = Disk.blank()
    disk.save(name, parse_source(f'10 PRINT "I AM {name}"', name).program)
    return bytes(disk)


def put_in_r(reader, name, contents):
    with reader.page.expect_file_chooser() as chooser:
        reader.click("open-r")
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": contents})


def has_in_r(reader, words):
    expect(reader.part("[data-drive-r-text]")).to_contain_text(words)


def give(reader, line, shown):
    reader.part("[data-keyboard]").focus()
    reader.answer(line)
    reader.sees(shown)


def save_in_r(reader, name):
    reader.part("[data-keyboard]").focus()
    reader.answer(f'SAVE DC R "{name}"')
    wait_until_stored(reader, lambda items: any(name in v["names"] for v in versions(items)))


def test_a_file_goes_in_while_the_machine_is_on_and_is_there_on_return(lab):
    reader = lab("echo/").run()
    reader.halt()
    put_in_r(reader, "mine.dsk", disk_with("MINE"))
    has_in_r(reader, "mine.dsk")
    save_in_r(reader, "ADDED")
    assert set(programs_of(reader.download("download-r"))) == {"MINE", "ADDED"}
    assert "ADDED" not in programs_of(reader.download("download"))

    reader.click("eject-r")
    has_in_r(reader, "A blank disk")
    save_in_r(reader, "OTHER")
    assert set(programs_of(reader.download("download-r"))) == {"OTHER"}

    on_shelf(reader, "mine.dsk", "insert-r").click()
    expect(
        reader.part(
            "[data-item]",
        ).filter(has_text="mine.dsk")
    ).to_contain_text("In drive R")
    reader.page.wait_for_function("Object.keys(localStorage).some(key => /drive R/.test(key))")
    reader.follow("about/").follow("echo/").run().halt()
    expect(reader.notice).to_be_hidden()
    give(reader, "PRINT HEX(03):LIST DC R", "REMOVABLE CATALOG")
    reader.sees("ADDED")
    assert "OTHER" not in reader.screen.inner_text()


def test_the_packs_disk_is_in_it_and_has_one_copy_on_the_shelf(visit, tmp_path):
    project = shutil.copytree(LAB, tmp_path / "lab")
    with (project / "disks/lab/pack.yml").open("a") as pack:
        pack.write("drive_r: data\n")
    (project / "disks/data").mkdir()
    (project / "disks/data/guest.bas").write_text('10 PRINT "FROM R":INPUT A\n')
    (project / "disks/data/pack.yml").write_text(
        "title: Data\nprovenance: {kind: new, by: A model, year: 2026}\n"
        "programs: [{name: GUEST, source: guest.bas}]\n"
    )
    with published(project, tmp_path / "site") as site:
        reader = visit(site).load("echo/").run()
        has_in_r(reader, "data, as published")
        reader.halt()
        reader.answer('LOAD DC R "GUEST"')
        save_in_r(reader, "ADDED")
        give(reader, "RUN", "FROM R")
        reader.follow("disks/data/")
        expect(reader.part("[data-label-text]")).to_have_text(
            "Your changed copy: not the published disk."
        )
        assert "ADDED" in programs_of(reader.download("download"))
