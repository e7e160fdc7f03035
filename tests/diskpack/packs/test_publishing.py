"""The published image, made with no site. test_privacy.py searches whole sites."""

import pickle
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import iskra
from diskpack.packs.publishing import publish
from diskpack.packs.rules import Rules
from iskra.basic.charset import to_bytes
from iskra.disk.geometry import end_sector
from iskra.disk.records import record_sectors, sector_values
from tests.support.planted import NAMES, NEEDS, Planted

seeds = st.integers(0, 10_000)
names = st.sets(st.sampled_from(NAMES))


def found(planted, image=None, **rules):
    return planted.found_in(pickle.dumps(publish(image or bytes(planted), Rules(**rules))))


def shown_by(image):
    machine = iskra.Machine(iskra.Disk(image))
    machine.load("SHOW")
    machine.run()
    return iskra.Script(machine).start().rows


@pytest.mark.slow
@given(seeds, names, names, st.booleans())
def test_exactly_what_is_allowed_is_published(seed, listed, withheld, publishes_all):
    allowed = (set(NAMES) if publishes_all else listed) - withheld
    expected = {place for place, needs in NEEDS.items() if needs <= allowed}
    expected -= {"older file of the same name"} if "132" in withheld else set()
    rules = {"publish": tuple(listed), "withhold": tuple(withheld), "publishes_all": publishes_all}
    assert found(Planted(seed), **rules) == expected


@settings(max_examples=20)
@given(seeds)
def test_the_kinds_of_place_leave_no_byte_out(seed):
    original = bytes(Planted(seed))
    published = publish(original, Rules(publish=tuple(NAMES)))
    assert (published.image, bool(published.withheld)) == (original, False)


@settings(max_examples=20)
@given(seeds)
def test_the_index_and_the_programs_are_whole_and_a_data_file_is_empty(seed):
    planted = Planted(seed)
    published = publish(bytes(planted), Rules())
    disk = iskra.Disk(published.image)
    assert (disk.entries, disk.extent) == (planted.disk.entries, planted.disk.extent)
    assert disk.load("LIST") == planted.disk.load("LIST")
    assert shown_by(published.image) == ["NO MORE"]
    for name in ("BROKEN", "TORN"):
        with pytest.raises(iskra.DiskError):
            disk.load(name)


@pytest.mark.parametrize("size", [1, 2, 30])
def test_a_program_can_add_records_to_a_withheld_file(size):
    disk = iskra.Disk.blank()
    disk.create("A", record_sectors([b"SECRET"]), "data", size=size)
    machine = iskra.Machine(iskra.Disk(publish(bytes(disk), Rules()).image))
    text = '10 DATA LOAD DC OPEN F"A":DSKIP END:LIMITS T A,B,C:PRINT C-A'
    machine.enter(iskra.parse_source(text).program)
    machine.run()
    assert iskra.Script(machine).start().rows == [" 0"]


def test_a_mask_keeps_records_numbers_and_signs():
    disk = Planted().disk
    values = [to_bytes("Иванов И.Ъ., No 12-b{85}"), Decimal("40.5"), 7]
    disk.write_sectors(first := disk.find("132").first, [*record_sectors(values), end_sector(2)])
    masked = iskra.Disk(publish(bytes(disk), Rules(mask=("132",))).image)
    assert list(sector_values(masked.sector(first))) == [
        to_bytes("ХХХХХХ Х.X., XX 00-XХ"),
        *values[1:],
    ]
    assert shown_by(bytes(masked))[0].split()[-1] == "40.5"


def test_a_mask_wins_over_publish_and_withhold_over_a_mask():
    planted = Planted()
    of_the_file = {place for place, needs in NEEDS.items() if "132" in needs}
    masked = found(planted, publishes_all=True, mask=("132",))
    assert masked == set(NEEDS) - of_the_file - {"older file of the same name"}
    assert shown_by(publish(bytes(planted), Rules(True, (), ("132",), ("132",))).image) == [
        "NO MORE"
    ]


def test_a_scratched_file_can_be_named_unless_a_live_one_has_its_name():
    assert found(Planted(), publish=("OLD",)) == {"program", "scratched data"}
    assert found(Planted(), publish=("OLD",), withhold=("scratched",)) == {"program"}


def test_a_copy_of_a_withheld_sector_stays_out_too():
    planted = Planted()
    planted.disk.write_sectors(199, [planted.disk.sector(planted.disk.find("132").first)])
    assert found(planted, publish=("stray",)) == {"program", "stray"}
    assert publish(bytes(planted), Rules(publish=("stray",))).withheld.copies == 1


@pytest.mark.parametrize("name", ["OLD", "TEXT"])
def test_a_file_that_overlaps_others_neither_hides_a_program_nor_gives_data_away(name):
    planted = Planted()
    entry = next(each for each in planted.disk.entries if each.name.rstrip() == name.encode())
    image = bytes(planted).replace(bytes(entry), bytes(entry._replace(first=0, last=150)))
    assert found(planted, image) == {"program"}
    assert "record" not in found(planted, image, publish=(name, "spare"))
    assert iskra.Disk(publish(image, Rules()).image).load("LIST") == planted.disk.load("LIST")


@pytest.mark.parametrize("seed", range(5))
def test_a_side_with_no_catalogue_keeps_only_its_programs(seed):
    planted = Planted(seed)
    planted.disk.write_sectors(0, [bytes(256)] * planted.disk.index_sectors)
    # With no index, nothing says that a program was scratched.
    assert found(planted) == {"program", "scratched program"}
    assert found(planted, withhold=("LIST", "GONE")) == set()


@pytest.mark.parametrize("rules", [{}, {"publishes_all": True, "withhold": ("stray",)}])
def test_a_boot_side_keeps_only_its_label(rules):
    planted = Planted()
    head = bytes.fromhex("069009900790") + b"BASIC 02  01.02.84"
    image = head + planted.record("stray")[0][:232] + bytes(planted)[256:]
    assert publish(image, Rules(**rules)).image == head.ljust(iskra.IMAGE_SIZE, b"\0")


def test_the_filler_of_a_formatted_disk_is_not_called_withheld():
    disk = iskra.Disk.blank()
    disk.write_sectors(20, [b"\xe5" * 256] * 981)
    assert not publish(bytes(disk), Rules()).withheld
