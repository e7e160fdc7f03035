"""A build never costs the publisher a file, nor the last good site."""

import logging

import pytest

from diskpack.site.output import LastSite


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def assert_refused(site):
    before = contents(site.root)
    assert "MkDocs empties the site folder" in site.failure()
    assert contents(site.root) == before


@pytest.mark.parametrize("folder", ["disks", "disks/demo", "disks/demo/drafts", "disks/common"])
def test_a_site_folder_among_the_disks_is_refused(site, folder):
    site.write("disks/demo/drafts/next.bas", "10 END\n")
    site.write("disks/common/a.bas", "10 END\n")
    site.manifest("other", programs=[{"source": "../common/a.bas"}])
    site.output = site.root / folder
    assert_refused(site)


@pytest.mark.parametrize("option", ["disks_dir", "pyodide_dir"])
def test_an_option_inside_the_site_folder_is_refused(site, option):
    site.write("site/mine/file", "mine")
    site.configure(plugins=[{"diskpack": {option: "site/mine"}}])
    assert_refused(site)


@pytest.mark.parametrize("linked", ["disks", "disks/demo", "disks/demo/guess.bas", "docs/guess.md"])
def test_a_link_into_the_site_folder_is_refused(site, linked):
    site.output.mkdir()
    (site.root / linked).symlink_to((site.root / linked).rename(site.output / "moved"))
    assert_refused(site)


def test_the_disks_folder_may_be_the_project_itself(site):
    (site.root / "disks/demo").rename(site.root / "demo")
    site.configure(plugins=[{"diskpack": {"disks_dir": "."}}])
    assert site.build().build().disk().find("GUESS")


def test_a_fault_leaves_the_last_good_site(site):
    before = contents(site.build().output)
    for notes in ("```playthrough\nNEVER\n```", "<!-- diskpack: nonsense -->"):
        site.game(notes)
        site.failure()
        assert contents(site.output) == before

    site.game()
    site.write("site/stale.html", "")
    assert contents(site.build().output).keys() == before.keys()


def test_the_last_good_site_outlives_a_killed_build(site):
    site.write("site/index.html", "good")
    before = contents(site.output)
    LastSite(site.output).set_aside()
    site.write("site/half.html", "")
    site.game("```playthrough\nNEVER\n```")
    site.failure()
    assert contents(site.output) == before


def test_a_file_at_one_of_our_addresses_is_a_warning_unless_it_is_the_same(site):
    names = ["docs/assets/diskpack/styles/page.css", "docs/disks/demo/demo.dsk"]
    for name in names:
        site.write(name, "mine")
    site.write("docs/disks/demo/programs/hello.bas", '10 PRINT "HELLO"\n')
    warnings = site.build(strict=False).logged(logging.WARNING).split("\n")
    assert sorted(warning.split()[1] for warning in warnings) == names
    assert site.disk().find("GUESS")
